"""The forms in which boards come, and in which their results go back."""

from __future__ import annotations

import math
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from collections.abc import Set as AbstractSet
from numbers import Integral, Number
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._notices import Notice

if TYPE_CHECKING:
    from ._native import _Boards

Errors = Literal["raise", "coerce"]

SIDES = range(4, 17)
CELL_COUNTS = [side * side for side in SIDES]


class Input(ABC):
    """An argument that holds one board or many."""

    #: The rows of one native call. They bound the memory that is needed on the way.
    stride = 1 << 15
    #: How its boards are read. It gathers their notices, and the faults that are coerced.
    reading: _native.Reading

    def __init__(self, source: Any, name: str, size: int, is_one: bool = False) -> None:
        self.source, self.name, self.size, self.is_one = source, name, size, is_one

    @abstractmethod
    def objects(self, rows: slice) -> Any:
        """These rows, as a native call takes them."""

    def part(self, rows: slice = slice(0, 1)) -> _Boards:
        return self.objects(rows), None if self.is_one else rows.start, self.reading

    @property
    def notices(self) -> tuple[Notice, ...]:
        """Those of the rows that have been read."""
        return tuple(map(Notice._make, self.reading.notices()))

    def place(self, row: int) -> str:
        return self.name if self.is_one else f"row {row} of {self.name}"

    def column(self, values: NDArray[Any], name: str) -> Any:
        """A value for each board, in the form of the input."""
        return values.tolist()[0] if self.is_one else values


class Array(Input):
    """Integers, which are read where they are."""

    stride = 1 << 18

    def __init__(self, source: Any, name: str, array: NDArray[Any]) -> None:
        is_one = side_of(array.shape) is not None and not is_arrow(source)
        side = side_of(array.shape if is_one else array.shape[1:])
        if side is None:
            shapes = "(81,), (9, 9), (n, 81) or (n, 9, 9), or the like for a side from 4 to 16"
            raise ValueError(f"{name}: expected the shape {shapes}, found {array.shape}")
        if array.dtype.kind not in "iu":
            raise ValueError(f"{name}: expected an array of integers, found {array.dtype}")
        super().__init__(source, name, 1 if is_one else len(array), is_one)
        self.array, self.side = array, side
        cells = array.reshape(self.size, side, side, 1).view(np.uint8)
        is_little = array.dtype.isnative == (sys.byteorder == "little")
        self._bytes = cells if is_little else cells[..., ::-1]

    def objects(self, rows: slice) -> Any:
        return self._bytes[rows], self.array.dtype.kind == "i"

    def column(self, values: NDArray[Any], name: str) -> Any:
        if is_a(self.source, "pandas", "DataFrame") and not self.is_one:
            return series(self.source, values, name)
        if is_arrow(self.source):
            return Arrow(self.source, self.name).column(values, name)
        is_tensor = is_a(self.source, "torch", "Tensor") and values.dtype != object
        return self.like(values) if is_tensor and not self.is_one else super().column(values, name)

    def like(self, array: NDArray[Any]) -> Any:
        """The array as the kind of object that the input is."""
        if is_a(self.source, "torch", "Tensor"):
            return sys.modules["torch"].from_numpy(array)
        if is_a(self.source, "pandas", "DataFrame"):
            frame = type(self.source)(array, self.source.index, self.source.columns, copy=False)
            return frame.astype(self.source.dtypes) if is_nullable(self.source) else frame
        if is_arrow(self.source):
            arrow = sys.modules["pyarrow"]
            cells = arrow.FixedSizeListArray.from_arrays(array.reshape(-1), self.side**2)
            tensors = arrow.ExtensionArray.from_storage(self.source.type, cells)
            return (
                tensors if is_a(self.source, "pyarrow", "Array") else arrow.chunked_array([tensors])
            )
        if is_a(self.source, "pandas", "Series"):
            return series(self.source, array, self.source.name)
        return array


class Items(Input):
    """A sequence of objects, each a board."""

    def objects(self, rows: slice) -> list[Any]:
        return list(self.source[rows])

    def column(self, values: NDArray[Any], name: str) -> Any:
        return values.tolist()[0] if self.is_one else values.tolist()

    def pack(self, boards: list[Any]) -> Any:
        """Some of the resulting boards, as they are kept until all are there."""
        return boards

    def join(self, packs: list[Any]) -> Any:
        boards = [board for pack in packs for board in pack]
        return boards[0] if self.is_one else boards


class Strings(Items):
    """A NumPy array of strings or other objects."""

    def objects(self, rows: slice) -> list[Any]:
        return self.source[rows].tolist()  # type: ignore[no-any-return]

    def column(self, values: NDArray[Any], name: str) -> Any:
        return values

    def join(self, packs: list[Any]) -> Any:
        return np.fromiter((board for pack in packs for board in pack), object, self.size)


class Series(Strings):
    def objects(self, rows: slice) -> list[Any]:
        return self.source.iloc[rows].tolist()  # type: ignore[no-any-return]

    def column(self, values: NDArray[Any], name: str) -> Any:
        return series(self.source, values, name)

    def join(self, packs: list[Any]) -> Any:
        # A category cannot hold new boards.
        dtype = None if self.source.dtype == "category" else self.source.dtype
        return type(self.source)(super().join(packs), self.source.index, dtype, self.source.name)


class Arrow(Items):
    def __init__(self, source: Any, name: str) -> None:
        super().__init__(source, name, len(source))
        self._arrow = sys.modules["pyarrow"]
        is_coded = self._arrow.types.is_dictionary(source.type)
        self._type = source.type.value_type if is_coded else source.type
        if self._arrow.types.is_struct(self._type):
            self._type = self._arrow.string()

    def objects(self, rows: slice) -> list[Any]:
        return self.source[rows].to_pylist()  # type: ignore[no-any-return]

    def column(self, values: NDArray[Any], name: str) -> Any:
        kind = self._arrow.string() if values.dtype == object else None
        array = self._arrow.array(values, kind)
        is_whole = isinstance(self.source, self._arrow.Array) or not isinstance(
            array, self._arrow.Array
        )
        return array if is_whole else self._arrow.chunked_array([array])

    def pack(self, boards: list[Any]) -> Any:
        return self._arrow.array(boards, self._type)

    def join(self, packs: list[Any]) -> Any:
        whole = self._arrow.chunked_array(packs, self._type)
        return whole.combine_chunks() if isinstance(self.source, self._arrow.Array) else whole


def side_of(shape: tuple[int, ...]) -> int | None:
    """That of one board of this shape: its cells, or its rows."""
    side = math.isqrt(math.prod(shape))
    return side if side in SIDES and shape in [(side * side,), (side, side)] else None


def adapt(
    source: Any,
    name: str,
    ignore_rules: bool = False,
    variant: str | None = None,
    errors: Errors = "raise",
) -> Input:
    """Tells the form of an argument, and says how it is to be read."""
    if errors not in ("raise", "coerce"):
        raise ValueError(f"errors: expected raise or coerce, found {errors!r}")
    rows, rules = _form_of(source, name), None if variant is None else str(variant)
    rows.reading = _native.Reading(name, rules, bool(ignore_rules), errors == "coerce")
    return rows


def _form_of(source: Any, name: str) -> Input:
    if isinstance(source, (str, bytes, dict)):
        return Items([source], name, 1, is_one=True)
    if is_arrow(source) and is_a(source.type, "pyarrow", "FixedShapeTensorType"):
        return Array(source, name, tensor_cells(source, name))
    if is_arrow(source):
        return Arrow(source, name)
    if is_nullable(source):
        return Array(source, name, source.to_numpy(np.int64, na_value=0))
    if is_a(source, "pandas", "Series") and (source.dtype.kind not in "iu" or len(source) != 81):
        return Series(source, name, len(source))
    if isinstance(source, np.ma.MaskedArray) and source.mask.any():
        raise ValueError(f"{name}: some cells are masked: make them blanks with filled(0)")
    if (
        hasattr(source, "__array__")
        or hasattr(source, "__array_interface__")
        or isinstance(source, (memoryview, bytearray))
    ):
        array = np.asarray(source)
        if array.dtype.kind not in "OSTU":
            return Array(source, name, array)
        if array.ndim == 0 or is_one_board(array):
            return Items([array.tolist()], name, 1, is_one=True)
        if hasattr(source, "columns") and array.ndim == 2 and array.shape[1] != 81:
            return _records(source, name)
        return Strings(array, name, len(array))
    if not isinstance(source, Iterable) or isinstance(source, (Mapping, AbstractSet)):
        raise ValueError(f"{name}: expected one board or many, found {type(source).__name__}")
    items = source if isinstance(source, (list, tuple)) else list(source)
    return (
        Items([items], name, 1, is_one=True)
        if is_one_board(items)
        else Items(items, name, len(items))
    )


def _records(table: Any, name: str) -> Input:
    """The rows of a table, whose other columns may state rules."""
    names = list(getattr(table, "column_names", table.columns))
    if len(set(names)) < len(names):
        raise ValueError(f"{name}: the column {max(names, key=names.count)!r} is repeated")
    if hasattr(table, "to_struct_array"):
        return Arrow(table.to_struct_array(), name)
    if not is_a(table, "pandas", "DataFrame"):
        raise ValueError(f"{name}: expected one column of the table, found all {len(names)}")
    rows = np.array(table.to_dict("records"), object)
    return Series(series(table, rows, "puzzle"), name, len(rows))


def adapt_one(
    source: Any, name: str, ignore_rules: bool = False, variant: str | None = None
) -> Input:
    """An argument that must be a single board."""
    rows = adapt(source, name, ignore_rules, variant)
    if rows.size != 1:
        raise ValueError(f"{name}: expected one board, found {rows.size}")
    return rows


def is_arrow(source: Any) -> bool:
    return is_a(source, "pyarrow", "Array") or is_a(source, "pyarrow", "ChunkedArray")


def tensor_cells(source: Any, name: str) -> NDArray[Any]:
    whole = source if is_a(source, "pyarrow", "Array") else source.combine_chunks()
    order = source.type.permutation or []
    if whole.null_count or list(order) != sorted(order):
        raise ValueError(f"{name}: tensors must not be null, nor have their axes permuted")
    cells: NDArray[Any] = whole.storage.flatten().fill_null(0).to_numpy()
    return cells.reshape(len(whole), *source.type.shape)


def is_nullable(source: Any) -> bool:
    """Whether it is a frame of integers that can have pd.NA, which is a blank."""
    if not is_a(source, "pandas", "DataFrame"):
        return False
    are_integers = all(dtype.kind in "iu" for dtype in source.dtypes)
    return are_integers and not all(isinstance(dtype, np.dtype) for dtype in source.dtypes)


def is_one_board(items: Any) -> bool:
    """Whether the items are cells or rows of cells, and not boards."""
    if len(items) == 0 or (len(items) not in (9, 81) and isinstance(items[0], Integral)):
        return len(items) > 0
    first: Any = items[0]
    if len(items) == 16 and all(isinstance(row, str) and len(row) == 16 for row in items):
        # Sixteen boards of 4x4 look like the rows of one of 16x16, but for their digits.
        return not set("".join(items)) <= set(".01234")
    are_rows = len(items) in SIDES and is_sized(first, len(items)) and is_cell(first[0])
    return are_rows or (len(items) in CELL_COUNTS and all(map(is_cell, items)))


def is_cell(item: Any) -> bool:
    is_missing = item is None or type(item).__name__ == "NAType"
    return is_missing or isinstance(item, Number) or (isinstance(item, str) and len(item) <= 2)


def is_sized(item: Any, size: int) -> bool:
    return isinstance(item, (str, list, tuple, np.ndarray)) and len(item) == size


def is_a(source: Any, module: str, name: str) -> bool:
    """`isinstance`, without importing what the caller has not."""
    return module in sys.modules and isinstance(source, getattr(sys.modules[module], name, ()))


def series(source: Any, values: NDArray[Any], name: str) -> Any:
    return sys.modules["pandas"].Series(values, source.index, name=name, copy=False)
