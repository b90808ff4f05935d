"""Each call against the command."""

import doctest
import math

import numpy as np
import pytest

import ninefold
from ninefold import as_strings

EMPTY, CLASH = "." * 81, "11" + "." * 79
HARD = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."


def test_solve(command, lines):
    boards = [*lines, EMPTY, CLASH]
    printed = [
        f"1 {board}" if board else str(status) for status, board in zip(*ninefold.solve(boards))
    ]
    assert printed == command("solve", boards)
    assert [ninefold.solve(board) for board in boards] == list(zip(*ninefold.solve(boards)))


def test_count(command, lines):
    boards = ["." * 18 + line[18:] for line in lines] + [CLASH]
    expected = [int(word.rstrip("+")) for word in command("count --limit 500", boards)]
    assert ninefold.count(boards, limit=500) == expected
    assert ninefold.count(EMPTY) == 1_000_000


def test_canon_and_minimize(command, lines, solutions):
    assert ninefold.canon(lines) == command("canon", lines)
    grids = as_strings(solutions)
    assert ninefold.minimize(grids) == command("minimize", grids)
    assert ninefold.minimize(grids, symmetry="mirror") == command(
        "minimize --symmetry mirror", grids
    )
    with pytest.raises(ValueError, match="row 1 of boards: the board has several solutions"):
        ninefold.minimize([lines[0], EMPTY])
    with pytest.raises(ValueError, match="do not have the symmetry"):
        ninefold.minimize(lines[0], symmetry="half-turn")


def test_rate(command, lines):
    printed = [line.replace("9.0+", "inf").split()[1:] for line in command("rate", [*lines, HARD])]
    assert list(zip(*ninefold.rate([*lines, HARD]))) == [(float(r), g, t) for r, g, t in printed]
    rating, grade, technique = ninefold.rate(EMPTY)
    assert math.isnan(rating) and grade is None and technique is None
    deep = float(command("rate --deep", [HARD])[0].split()[1])
    assert ninefold.rate(HARD, deep=True).rating == deep
    assert ninefold.rate([HARD, EMPTY, HARD], deep=True).rating[::2] == [deep, deep]


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("", {}),
        ("--grade easy --skip 5", {"grade": "easy", "skip": 5}),
        ("--grade hard --symmetry half-turn", {"grade": "hard", "symmetry": "half-turn"}),
        ("--clues 28-30", {"clues": (28, 30)}),
        ("--rating 2.3", {"rating": 2.3}),
        ("--rating 7.1-", {"rating": (7.1, math.inf)}),
    ],
)
def test_generate(command, flags, options):
    made = ninefold.generate(40, seed=2**64 - 1, **options)
    assert (made.shape, made.dtype) == ((40, 9, 9), np.uint8)
    assert as_strings(made) == command(f"generate --count 40 --seed {2**64 - 1} {flags}")


def test_orders_that_cannot_be_met():
    assert not np.array_equal(ninefold.generate(), ninefold.generate())
    assert ninefold.generate(0).shape == (0, 9, 9)
    with pytest.raises(ValueError, match="17 to 81"):
        ninefold.generate(clues=16)
    with pytest.raises(RuntimeError, match="gave up on row 0 after 10 attempts"):
        ninefold.generate(clues=17, attempts=10, seed=1)


def test_pencilmarks_and_layouts(command, lines):
    marks = ninefold.explain(lines[0])[3].candidates
    assert len(marks) == 729
    assert ninefold.solve(marks) == ninefold.solve(lines[0])
    drawn = "\n".join(
        f"{r[:3]}|{r[3:6]}|{r[6:]}" for r in (lines[0][i : i + 9] for i in range(0, 81, 9))
    )
    assert ninefold.Board(drawn) == lines[0]
    assert len(ninefold.canon(marks)) == 729
    with pytest.raises(ValueError, match="its pencilmarks"):
        ninefold.as_array(marks)


@pytest.mark.parametrize("module", [ninefold, ninefold._calls, ninefold._datasets])
def test_docstrings(module):
    failed, tried = doctest.testmod(module, extraglobs=vars(ninefold))
    assert tried and not failed
