from collections import Counter

import numpy as np
import pytest

import ninefold
from ninefold import as_strings, augment, canon, check, dedupe, split


def test_augment(command, puzzles, solutions, lines):
    moved, solved = augment(puzzles, solutions, seed=3)
    assert as_strings(moved) == command("transform --random --seed 3", lines)
    assert np.array_equal(ninefold.solve(moved).solution, solved)
    assert not np.array_equal(augment(puzzles, solutions)[0], augment(puzzles, solutions)[0])
    zeros = [line.replace(".", "0") for line in lines]
    assert augment(zeros, solutions, seed=3)[0] == [
        line.replace(".", "0") for line in as_strings(moved)
    ]


def test_check(puzzles, solutions):
    predictions = solutions.copy()
    row, column = np.argwhere(puzzles[1] == 0)[0]
    predictions[1, row, column] = 0
    predictions[2] = puzzles[2]
    solved, cells, blanks, violation = check(puzzles, predictions)
    assert np.flatnonzero(~solved).tolist() == [1, 2]
    open_cells = (puzzles == 0).sum(axis=(1, 2))
    assert cells[:3] == pytest.approx([1, 80 / 81, 1 - open_cells[2] / 81])
    assert blanks[:3] == pytest.approx([1, 1 - 1 / open_cells[1], 0])
    assert violation[:2].tolist() == [None, f"r{row + 1}c{column + 1} is blank"]
    assert check("." * 81, solutions[5]) == (True, 1.0, 1.0, None)


def test_dedupe(puzzles, solutions):
    moved, _ = augment(puzzles, solutions, seed=1)
    assert dedupe(np.concatenate([puzzles[:100], moved[50:]])).tolist() == [
        *range(100),
        *range(150, 350),
    ]
    assert dedupe(puzzles, against=as_strings(moved[::2])).tolist() == list(range(1, 300, 2))
    assert dedupe(puzzles, against=solutions[1:], by="solution").tolist() == [0]


def test_split(command):
    # With one seed, puzzles of different grades share solutions.
    made = np.concatenate(
        [ninefold.generate(200, 7, grade) for grade in ("easy", "medium", "expert")]
    )
    boards = np.concatenate([made, augment(made, made, seed=1)[0][::3]])
    train, test = split(boards, test=0.25, seed=5)
    assert sorted([*train, *test]) == list(range(800))
    forms = np.array(as_strings(canon(ninefold.solve(boards).solution)))
    assert len(set(forms)) < 600
    assert not set(forms[train]) & set(forms[test])
    grades = ninefold.rate(boards).grade
    for grade, size in Counter(grades).items():
        assert abs((grades[test] == grade).sum() - size / 4) <= 2
    marked = command("split --test 0.25 --seed 5", as_strings(boards))
    assert [row for row, line in enumerate(marked) if line.endswith("test")] == test.tolist()
    assert abs(len(split(boards, test=100, seed=1).test) - 100) <= 2
    assert [len(rows) for rows in split([])] == [0, 0]


@pytest.mark.parametrize("kinds", ["6x6", "12x12", "6x6,killer", "thermo", "6x6,jigsaw"])
def test_copies_of_any_puzzle_are_one_puzzle(kinds):
    made = ninefold.generate(4, 7, "easy", variant=kinds)
    moved, solved = augment(made, ninefold.solve(made).solution, seed=1)
    assert np.array_equal(ninefold.solve(moved).solution, solved)
    assert np.array_equal(canon(moved), canon(made))
    both = [*made, *moved]
    assert dedupe(both).tolist() == [0, 1, 2, 3]
    test = split(both, test=4, seed=1).test
    assert (test[:2] + 4).tolist() == test[2:].tolist()


def test_an_array_keeps_the_rules_that_are_added_to_it():
    made = ninefold.as_array(ninefold.generate(20, 7, variant="diagonal"), ignore_rules=True)
    solutions = ninefold.solve(made, variant="diagonal").solution
    moved, solved = augment(made, solutions, seed=1, variant="diagonal")
    assert np.array_equal(ninefold.solve(moved, variant="diagonal").solution, solved)
    assert dedupe(moved, against=made, variant="diagonal").size == 0
    with pytest.raises(ValueError, match="no array can hold"):
        augment(made, solutions, seed=1, variant="diagonal+")
