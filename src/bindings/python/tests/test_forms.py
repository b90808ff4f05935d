"""Whatever form boards come in, their results come back in it."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import ninefold
from ninefold import as_strings, solve

EMPTY = "." * 81


@pytest.mark.parametrize("kind", ["i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", ">i2", ">u8"])
@pytest.mark.parametrize("shape", [(-1, 81), (-1, 9, 9)])
def test_integer_types(puzzles, solutions, kind, shape):
    status, solution = solve(puzzles.astype(kind).reshape(shape))
    assert status.tolist() == [1] * len(puzzles)
    assert solution.dtype == np.dtype(kind).newbyteorder("=")
    assert np.array_equal(solution, solutions.reshape(shape))


def unaligned(array):
    records = np.zeros(len(array), [("pad", "u1"), ("cells", array.dtype, (9, 9))])
    records["cells"] = array
    return records["cells"]


@pytest.mark.parametrize("kind", ["u1", "i8"])
@pytest.mark.parametrize(
    "view",
    [
        lambda a: a[::-2],
        lambda a: a[:, ::-1, ::-1],
        lambda a: a.transpose(0, 2, 1),
        lambda a: np.asfortranarray(a.reshape(-1, 81)),
        lambda a: np.broadcast_to(a[0], (5, 9, 9)),
        lambda a: a[3].T,
        lambda a: a[3].ravel(),
        lambda a: a[:0],
        lambda a: a[:9].reshape(9, 81),
        unaligned,
    ],
)
def test_strides(puzzles, solutions, kind, view):
    assert np.array_equal(solve(view(puzzles.astype(kind))).solution, view(solutions))


@pytest.mark.parametrize(
    "form",
    [
        lambda a: a.tolist(),
        lambda a: a.ravel().tolist(),
        lambda a: a.astype(str).tolist(),
        lambda a: ["".join(map(str, row)) for row in a],
        lambda a: str(as_strings(a)),
        lambda a: as_strings(a).encode(),
    ],
)
@pytest.mark.parametrize("count", [1, 9, 81])
def test_lists(puzzles, solutions, form, count):
    assert solve(form(puzzles[0])) == (1, form(solutions[0]))
    assert solve([form(p) for p in puzzles[:count]]) == (
        [1] * count,
        [form(s) for s in solutions[:count]],
    )
    assert solve(form(np.zeros((9, 9), int))) == (2, None)


def test_other_sequences(puzzles, solutions, lines):
    assert solve([]) == ([], [])
    assert solve(iter(lines)).solution == solve(tuple(lines)).solution == as_strings(solutions)
    assert np.array_equal(solve(list(puzzles)).solution, solutions)
    assert solve(np.array(lines)).solution.tolist() == as_strings(solutions)
    with_none = [[cell or None for cell in row] for row in puzzles[0].tolist()]
    assert solve(with_none).solution == solutions[0].tolist()


def test_array_protocol(puzzles, solutions):
    class Tensor:
        def __array__(self, dtype=None, copy=None):
            return puzzles.astype(np.int64)

    assert np.array_equal(solve(Tensor()).solution, solutions)


@pytest.mark.parametrize("kind", [object, "string", "string[pyarrow]", "category"])
def test_pandas_column(lines, solutions, kind):
    column = pd.Series([*lines[:80], EMPTY], index=range(181, 100, -1), dtype=kind)
    status, solution = solve(column)
    assert status.index.equals(column.index) and solution.index.equals(column.index)
    assert solution[status == 1].tolist() == as_strings(solutions[:80])
    assert solution.isna().tolist() == [False] * 80 + [True]
    assert ninefold.rate(column).grade.index.equals(column.index)


def test_pandas_cells(puzzles, solutions):
    frame = pd.DataFrame(puzzles.reshape(-1, 81).astype(int), index=range(5, 305))
    status, solution = solve(frame)
    assert solution.equals(pd.DataFrame(solutions.reshape(-1, 81).astype(int), frame.index))
    assert status.index.equals(frame.index)
    assert solve(frame.iloc[0]).solution.tolist() == solutions[0].ravel().tolist()


@pytest.mark.parametrize("kind", [pa.string(), pa.large_string(), pa.binary(81)])
def test_arrow_column(lines, solutions, kind):
    column, expected = (
        pa.array([*lines, EMPTY]).cast(kind),
        pa.array([*as_strings(solutions), None]).cast(kind),
    )
    assert solve(column[5:]).solution.equals(expected[5:])
    status, solution = solve(pa.chunked_array([column[:7], column[7:]]))
    assert solution.equals(pa.chunked_array([expected]))
    assert isinstance(status, pa.ChunkedArray) and status.to_pylist() == [1] * 300 + [2]
    assert ninefold.rate(column[-1:]).grade.equals(pa.array([None], pa.string()))
    assert len(solve(column[:0]).solution) == 0


def test_arrow_lists(puzzles, solutions):
    column = pa.array(puzzles.reshape(-1, 81).tolist(), pa.list_(pa.int8(), 81))
    assert solve(column).solution.equals(pa.array(solutions.reshape(-1, 81).tolist(), column.type))
    assert np.array_equal(np.stack(solve(column.to_pandas()).solution), solutions.reshape(-1, 81))


def test_more_rows_than_one_native_call_takes(puzzles, solutions, lines):
    assert np.array_equal(
        solve(np.tile(puzzles, (900, 1, 1))).solution, np.tile(solutions, (900, 1, 1))
    )
    many, grids = lines * 120, np.tile(solutions, (120, 1, 1))
    assert ninefold.augment(many, grids, seed=1)[0] == as_strings(
        ninefold.augment(ninefold.as_array(many), grids, seed=1)[0]
    )
    with pytest.raises(ValueError, match="row 36000 of boards"):
        solve([*many, "oops"])
