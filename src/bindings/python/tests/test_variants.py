"""Other sizes and variants, against the command."""

import json
import math
import os
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import ninefold


@pytest.fixture(scope="session")
def table(root):
    """The command's JSON."""

    def run(words, boards=()):
        arguments = [root / "ninefold", *words.split(), "--format", "json"]
        done = subprocess.run(arguments, input="\n".join(boards), capture_output=True, text=True)
        return [json.loads(line) for line in done.stdout.splitlines()]

    return run


@pytest.fixture(scope="session")
def made():
    kinds = ["6x6,killer", "thermo", "jigsaw"]
    return [own for kind in kinds for own in ninefold.generate(2, 7, "easy,medium", variant=kind)]


def test_documents(table):
    """Those of the file that VARIANTS names, or else some that are made here."""
    kinds = ["killer,diagonal", "jigsaw,arrow", "kropki,xv", "sandwich,renban"]
    boards = [board for kind in kinds for board in ninefold.generate(3, seed=1, variant=kind)]
    lines = [json.dumps(board.to_dict()) for board in boards]
    if "VARIANTS" in os.environ:
        lines = Path(os.environ["VARIANTS"]).read_text().splitlines()
    puzzles, solved = list(map(json.loads, lines)), table("solve", lines)
    assert len(solved) == len(lines) > 10
    status, solutions = ninefold.solve(puzzles)
    assert list(zip(status, solutions)) == [(row["status"], row["solution"]) for row in solved]
    assert ninefold.solve(puzzles[0]) == (status[0], solutions[0])
    assert ninefold.count(lines, 50) == [row["count"] for row in table("count --limit 50", lines)]


def test_generated_puzzles(made, table):
    rows = table("generate --seed 7 --grade easy,medium --variant 6x6,killer")
    assert made[:2] == [row["puzzle"] for row in rows]
    assert "cage" in made[0].rules[1] and made[0].to_dict()["killercage"]
    assert made[0]._repr_svg_().startswith("<svg")
    rows = table("explain --states", made)
    rated = ninefold.rate(made)
    assert rated.grade == [row["grade"] for row in rows] and math.isnan(rated.rating[0])
    traces = ninefold.explain(made)
    assert [[step.to_dict() for step in own] for own in traces] == [row["steps"] for row in rows]
    assert traces[0][0].svg().startswith("<svg")
    assert [ninefold.hint(own).text for own in made] == [row["text"] for row in table("hint", made)]
    assert ninefold.candidates(made) == [row["candidates"] for row in table("candidates", made)]


@pytest.mark.parametrize(
    ("variant", "size"), [("4x4", 4), ("6x6,diagonal", 6), ("anti-king", 9), ("16x16", 16)]
)
def test_arrays(table, variant, size):
    made = ninefold.generate(16, seed=7, variant=variant)
    puzzles = ninefold.as_array(made, ignore_rules=True).astype(np.int32)
    rows = table(f"generate -n 16 --seed 7 --variant {variant} --solution")
    status, solutions = ninefold.solve(puzzles, variant=variant)
    assert solutions.shape == (16, size, size) and solutions.dtype == np.int32 and status.all()
    assert ninefold.as_strings(solutions) == [row["solution"] for row in rows]
    assert (ninefold.as_array(ninefold.as_strings(puzzles)) == puzzles).all()
    assert ninefold.solve(puzzles.tolist(), variant=variant).solution == solutions.tolist()
    assert ninefold.solve(puzzles[0].tolist(), variant=variant).solution == solutions[0].tolist()
    assert (ninefold.candidates(puzzles, variant=variant).argmax(-1) + 1 == solutions).all()
    assert ninefold.check(puzzles, solutions, variant=variant).solved.all()
    assert not ninefold.check(puzzles, puzzles, variant=variant).blank_accuracy.any()
    steps = ninefold.explain(puzzles[0], variant=variant)
    assert all(
        solutions[0][own.cell] == own.digit for own in (step.placement for step in steps) if own
    )
    assert ninefold.hint(puzzles[0], variant=variant).placement


@pytest.mark.parametrize("column", [list, pd.Series, pa.array])
def test_a_column_may_mix_kinds(made, lines, column):
    boards = [made[0], lines[0], "." * 16, made[2]]
    solved = ninefold.solve(column(boards))
    expected = [ninefold.solve(board).solution for board in boards]
    found = solved.solution.to_pylist() if column is pa.array else list(solved.solution)
    assert [own if isinstance(own, str) else None for own in found] == expected


def test_replies_are_scored(made):
    solution = ninefold.solve(made[0]).solution
    rows = "\n".join(" ".join(solution[at : at + 6]) for at in range(0, 36, 6))
    replies = [f"Here it is:\n{rows}\nDone.", "No idea.", solution[::-1]]
    checked = ninefold.check([made[0]] * 3, replies, errors="coerce")
    assert checked.solved == [True, False, False]
    assert checked.violation[1].startswith("the prediction cannot be read")


def test_a_file_of_variants(made, tmp_path):
    (tmp_path / "links.txt").write_text("\n".join(made))
    assert ninefold.read(tmp_path / "links.txt") == made


def test_grades_together_share_no_solution(command):
    puzzles = ninefold.generate(seed=7, grade="easy:4,hard:2")
    assert ninefold.as_strings(puzzles) == command("generate --seed 7 --grade easy:4,hard:2")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: ninefold.solve(np.full((2, 6, 6), 7)), "row 0 of boards: r1c1 is 7, .* 0 to 6"),
        (lambda: ninefold.solve({"size": 4, "grid": [[{}]]}), "`grid`: expected a list of 4 rows"),
        (lambda: ninefold.solve("." * 36, variant="windoku"), "square boxes"),
        (lambda: ninefold.solve([], variant="killer"), "variant: only rules for the whole"),
        (lambda: ninefold.as_array(["." * 16, "." * 36]), "row 1 of boards: .*another size"),
        (lambda: ninefold.generate(variant="4x4", grade="expert"), "too small"),
        (lambda: ninefold.generate(variant="killer", rating=3.0), "for classic puzzles"),
    ],
)
def test_bad_input(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_other_boards_and_general_rules(root):
    samurai = (root / "tests/data/samurai.txt").read_text()
    zero = ".Shape~4x4~0-3.~R1C2_1~R1C3_2~R3C1_1~R4C4_0.Cage~5~R2C1~R2C2.Thermo~R4C1~R4C2"
    stairs = {
        "size": 4,
        "shape": {"rows": 2},
        "grid": [[{}] * 4] * 2,
        "relation": [
            {"lines": [["R1C1", "R1C2", "R1C3", "R1C4"], ["R2C1", "R2C2"]], "formula": "b == a + 1"}
        ],
        "odd": [{"cell": "R2C4"}],
    }
    boards = [ninefold.Board(board) for board in (samurai, zero, stairs)]
    solutions = ninefold.solve(boards).solution
    assert [len(solutions[0]), *solutions[1:]] == [369, "0123320110322310", "12343421"]
    assert all(ninefold.check(boards, solutions).solved)
    assert ninefold.solve([board.to_dict() for board in boards]).solution == solutions
    assert all("<svg" in board.svg() and ninefold.hint(board).steps for board in boards)
    with pytest.raises(ValueError, match="no square"):
        ninefold.as_array(boards[0])
