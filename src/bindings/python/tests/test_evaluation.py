"""What an evaluation meets: replies, malformed rows, missing values and traces."""

import json

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import ninefold


@pytest.fixture
def few():
    boards = ninefold.generate(4, seed=1)
    return boards, ninefold.solve(boards).solution


def test_a_reply_is_scored_on_its_last_grid(few):
    puzzles, solutions = map(ninefold.as_strings, few)
    replies = [f"The puzzle {p} gives **{s}**." for p, s in zip(puzzles, solutions)]
    assert ninefold.check(puzzles, replies).solved == [True] * 4


def test_moves_are_counted_and_the_result_still_unpacks():
    replies = ["r3c1: 2\nr3c2: 1\nr3c3: 1\nr3c4: 3", "1234341221434321"]
    solved, _, _, _ = checked = ninefold.check(["12343412........"] * 2, replies)
    assert (solved, checked.right_moves) == ([False, True], [2, -1])


def test_clues_are_arrays():
    grid = [[{}] * 4] * 4
    cage = {"cells": ["R1C1", "R2C1"], "value": 3}
    arrow = {"cells": ["R4C4"], "lines": [["R4C4", "R4C3"]]}
    boards = [{"size": 4, "grid": grid, "killercage": [cage], "arrow": [arrow]}, "." * 16]
    found = ninefold.clues(boards, variant="anti-king")
    assert found.row.tolist() == [0, 0, 0, 1] and found.value.tolist() == [3, -1, -1, -1]
    assert found.kind.tolist() == ["killercage", "arrow", "antiking", "antiking"]
    assert found.cells[:2].tolist() == [[[0, 0], [1, 0]], [[3, 2], [-1, -1]]]
    assert found.others[1].tolist() == [[3, 3]] and found.digits.shape == (4, 0)
    assert ninefold.clues("." * 16).cells.shape == (0, 0, 2)
    assert (
        "killer cage of 3: r1c1 r2c1" in ninefold.as_text(boards[0]) == ninefold.as_text(boards)[0]
    )


def test_padding_is_marked_and_the_rest_go_on(few):
    boards, solutions = few
    padded = solutions.astype(">i4")
    padded[2, 8, 8] = -1
    with pytest.raises(ValueError, match="row 2"):
        ninefold.check(boards, padded)
    checked = ninefold.check(boards, padded, errors="coerce")
    assert checked.solved.tolist() == [True, True, False, True]
    assert checked.cell_accuracy.tolist() == [1, 1, 0, 1]
    assert checked.violation[2].startswith("the prediction cannot be read: r9c9 is -1")
    assert padded[2, 0, 0] == solutions[2, 0, 0]
    status, _ = solved = ninefold.solve(padded, errors="coerce")
    assert status.tolist() == [1, 1, -2, 1] and "r9c9" in solved.error[2]


def test_each_call_marks_a_malformed_row(few):
    puzzles, solutions = map(ninefold.as_strings, few)
    rows = pd.Series([None, puzzles[1], "12", puzzles[3]], list("abcd"), object)
    solved = ninefold.solve(rows, errors="coerce")
    assert solved.status.tolist() == [-2, 1, -2, 1] and solved.solution["d"] == solutions[3]
    assert solved.error.isna().tolist() == [False, True, False, True]
    assert ninefold.count(rows, errors="coerce").tolist() == [-2, 1, -2, 1]
    rated = ninefold.rate(rows, errors="coerce")
    assert rated.rating.isna().tolist() == [True, False, True, False] and "2" in rated.error["c"]
    checked = ninefold.check(rows, solutions, errors="coerce")
    assert checked.cell_accuracy.isna().tolist() == [True, False, True, False]
    assert checked.violation["c"].startswith("the puzzle cannot be read")
    assert ninefold.solve("12", errors="coerce").status == -2
    with pytest.raises(ValueError, match="errors: expected raise or coerce"):
        ninefold.solve(puzzles[0], errors="ignore")


@pytest.mark.parametrize("kind", ["Int8", "int16[pyarrow]"])
def test_a_nullable_frame_comes_back_as_one(few, kind):
    boards, solutions = few
    frame = pd.DataFrame(boards.reshape(4, 81), list("abcd")).astype(kind).replace(0, pd.NA)
    solved = ninefold.solve(frame)
    assert solved.solution.equals(pd.DataFrame(solutions.reshape(4, 81), frame.index).astype(kind))
    assert solved.status.index.equals(frame.index)
    assert ninefold.solve(frame.iloc[0].tolist()).status == 1


@pytest.mark.parametrize("shape", [(81,), (9, 9)])
def test_arrow_tensors_are_boards(few, shape):
    boards, solutions = (
        pa.FixedShapeTensorArray.from_numpy_ndarray(b.reshape(4, *shape)) for b in few
    )
    assert ninefold.solve(boards[1:]).solution.equals(solutions[1:])
    solved = ninefold.solve(pa.chunked_array([boards[:1], boards[1:]]))
    assert solved.solution.equals(pa.chunked_array([solutions]))
    assert solved.status.to_pylist() == [1] * 4


def test_many_boards_give_traces_that_are_data(few):
    boards, _ = few
    traces = ninefold.explain(boards)
    assert traces == [ninefold.explain(board) for board in boards]
    assert [ninefold.explain(boards[:1])] == ninefold.explain(boards[:1], many=True) == traces[:1]
    step = json.loads(json.dumps(traces[2][0].to_dict()))
    assert (step["text"], step["board"]) == (traces[2][0].text, ninefold.as_strings(boards[2]))
    with pytest.raises(ValueError, match=r"row 1 of board: .*several"):
        ninefold.explain(np.stack([boards[0], 0 * boards[0]]))
