"""Bad input raises ValueError with the row and the cause."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import ninefold

CALLS = [
    ninefold.solve,
    ninefold.count,
    ninefold.canon,
    ninefold.minimize,
    ninefold.rate,
    ninefold.dedupe,
    ninefold.split,
]


@pytest.mark.parametrize(
    ("kind", "value"),
    [("u1", 10), ("i1", -1), ("i2", 257), (">i4", 1 << 24), ("i8", -256), ("u8", 1 << 63)],
)
@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("call", CALLS)
def test_nothing_wraps_around(puzzles, kind, value, order, call):
    boards = np.array(puzzles, kind, order=order)
    boards[280, 2, 3] = boards[290, 0, 0] = value
    with pytest.raises(ValueError, match=f"row 280 of \\w+: r3c4 is {value}, and a cell must be"):
        call(boards)


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        ("123", "81 cells, found 3"),
        ("1" * 82, "found 82"),
        ("." * 40 + "q" + "." * 40, "q"),
        ("\ud800" * 81, "not a board"),
        ("", "missing"),
        (None, "None is not a board"),
        (float("nan"), "nan is not a board"),
        ([0] * 80, "found 80"),
        ([[0] * 9] * 8 + [[0] * 8], "9 cells in r9, found 8"),
        ([256] + [0] * 80, "r1c1 is 256"),
        ([2**64] + [0] * 80, "r1c1 is 18446744073709551616"),
        ([1.5] + [0] * 80, "r1c1 is 1.5"),
        ([True] + [0] * 80, "r1c1 is True"),
    ],
)
def test_bad_rows(lines, board, cause):
    with pytest.raises(ValueError, match=f"row 2 of boards: .*{cause}"):
        ninefold.solve([*lines[:2], board])
    with pytest.raises(ValueError, match="boards: "):
        ninefold.solve(board)


@pytest.mark.parametrize(
    ("boards", "cause"),
    [
        (np.zeros((3, 80), int), r"found \(3, 80\)"),
        (np.zeros((2, 2, 9, 9), int), "shape"),
        (np.array(5), "shape"),
        (np.zeros((9, 9)), "integers, found float64"),
        (np.zeros((9, 9), bool), "integers, found bool"),
        (np.ma.masked_equal(np.eye(9, dtype=int), 1), "masked"),
        (pd.DataFrame({"name": ["Ada"]}), "row 0 of boards: no board among `name`"),
        (pd.Series(["." * 81, None]), "row 1"),
        (pa.array(["." * 81, None]), "row 1"),
        (pa.table([["." * 81], [1], [0]], ["puzzle", "hyper", "hyper"]), "'hyper' is repeated"),
        ({"." * 81}, "found set"),
    ],
)
def test_bad_containers(boards, cause):
    with pytest.raises(ValueError, match=cause):
        ninefold.solve(boards)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda p: ninefold.solve(p, threads=0), "threads"),
        (lambda p: ninefold.solve("." * 81, threads=-1), "threads"),
        (lambda p: ninefold.count(p, limit=0), "limit"),
        (lambda p: ninefold.generate(-1), "count"),
        (lambda p: ninefold.generate(1, seed=-1), "seed"),
        (lambda p: ninefold.generate(1, seed=2**64), "seed"),
        (lambda p: ninefold.generate(2, skip=2**64 - 1), "skip"),
        (lambda p: ninefold.generate(1, grade="evil"), "grade: expected easy"),
        (lambda p: ninefold.generate(1, clues=(30, 20)), "clues"),
        (lambda p: ninefold.split(p, test=1.5), "test"),
        (lambda p: ninefold.split(p, test=301), "test"),
        (lambda p: ninefold.augment(p, p[1:]), "300 puzzles and 299 solutions"),
        (lambda p: ninefold.check(p, p + 1), "row 0 of predictions: r.c. is 10"),
        (lambda p: ninefold.hint(p), "expected one board, found 300"),
        (lambda p: ninefold.hint(p[0], level="all"), "level"),
    ],
)
def test_bad_arguments(puzzles, call, cause):
    with pytest.raises(ValueError, match=cause):
        call(puzzles)
