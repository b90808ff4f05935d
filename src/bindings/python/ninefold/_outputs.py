"""Room for resulting boards, which go back in the form of the input."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ._board import trusted
from ._inputs import CELL_COUNTS, SIDES, Array, Input, Items, is_cell

if TYPE_CHECKING:
    from ._native import _Output

_DIGITS = bytes.maketrans(b".0123456789ABCDEFG", bytes([0, *range(17)]))


def room_in(array: NDArray[Any]) -> _Output:
    """The first axis counts its boards."""
    return array.reshape(-1).view(np.uint8), array.itemsize, math.prod(array.shape[1:])


def _has_rows(item: Any) -> bool:
    return len(item) in SIDES and not is_cell(item[0]) and hasattr(item[0], "__len__")


def _may_be_a_board(item: Any) -> bool:
    if isinstance(item, (str, bytes, dict)):
        return True
    return hasattr(item, "__len__") and (len(item) in CELL_COUNTS or _has_rows(item))


class ArrayOutput:
    """An array of the input's shape and type, which is written in place."""

    def __init__(self, rows: Array) -> None:
        self._rows = rows
        self._boards = np.empty((rows.size, rows.side**2), rows.array.dtype.newbyteorder("="))

    def room(self, rows: slice) -> _Output:
        return room_in(self._boards[rows])

    def finish(self) -> Any:
        return self._rows.like(self._boards.reshape(self._rows.array.shape))


class ItemOutput:
    """Objects like the input's first, which are written as text."""

    def __init__(self, rows: Items, keeps_blank: bool) -> None:
        self._rows, self._packs, self._lines = rows, list[Any](), list[Any]()
        # The first rows may be malformed, and tell nothing.
        first = (item for item in rows.objects(slice(0, 100)) if _may_be_a_board(item))
        model = next(first, "")
        self._model = "" if isinstance(model, dict) else model
        self._blank = "0" if keeps_blank and "0" in str(self._model)[:81] else "."

    def room(self, rows: slice) -> _Output:
        self._pack()
        return self._lines, self._blank

    def finish(self) -> Any:
        self._pack()
        return self._rows.join(self._packs)

    def _pack(self) -> None:
        """Converts what was written into the last room."""
        boards, self._lines = self._lines, []
        if self._rows.is_one or not isinstance(self._model, str):
            boards = [line and self._converted(line) for line in boards]
        self._packs += [self._rows.pack(boards)] if boards else []

    def _converted(self, line: str) -> Any:
        model, side = self._model, math.isqrt(len(line))
        if isinstance(model, bytes):
            return line.encode()
        # Neither a link nor a board that is no square fits into rows.
        if isinstance(model, str) or "/" in line or side * side != len(line):
            return trusted(line)
        is_square = _has_rows(model)
        if is_square and isinstance(model[0], str):
            cells: Any = line
        elif isinstance(model[0][0] if is_square else model[0], str):
            cells = list(line)
        else:
            cells = list(line.encode().translate(_DIGITS))
        board = [cells[at : at + side] for at in range(0, len(line), side)] if is_square else cells
        is_array = isinstance(model, np.ndarray) and model.dtype.kind in "iu"
        return np.array(board, model.dtype) if is_array else board


def output_like(rows: Input, keeps_blank: bool = False) -> ArrayOutput | ItemOutput:
    """With `keeps_blank`, text that has 0 for a blank gets that back, and not a dot."""
    if isinstance(rows, Array):
        return ArrayOutput(rows)
    assert isinstance(rows, Items)
    return ItemOutput(rows, keeps_blank)
