import gzip
import pickle
from xml.etree import ElementTree

import numpy as np
import pytest

import ninefold
from ninefold import Board, Mistake, explain, hint, read


def drawn(thing):
    return "".join(ElementTree.fromstring(thing._repr_svg_()).itertext()).replace("\n", "")


def test_steps_solve_the_puzzle():
    (puzzle,) = ninefold.generate(1, seed=7, grade="expert")
    steps, board = explain(puzzle), puzzle.copy()
    solution = ninefold.solve(puzzle).solution
    for step in steps:
        assert step.board == Board(board)
        assert all(solution[cell] != digit for cell, digit in step.eliminations)
        if step.placement:
            board[step.placement.cell] = step.placement.digit
    assert np.array_equal(board, solution)
    hardest = max(steps, key=lambda step: step.rating)
    assert (hardest.rating, hardest.technique) == ninefold.rate(puzzle)[::2]
    copy = pickle.loads(pickle.dumps(hardest))
    assert copy == hardest and str(hardest)[:20] in drawn(copy)
    with pytest.raises(ValueError, match="r1c1 and r1c2 are both 1"):
        explain("11" + "." * 79)


def test_hints(puzzles, solutions):
    puzzle, solution = puzzles[0], solutions[0]
    found = hint(puzzle)
    assert solution[found.placement.cell] == found.placement.digit
    assert found.steps[0].svg() and str(found)[:20] in drawn(found)
    vague = hint(puzzle, level="where")
    assert str(vague).startswith("Look at") and vague.steps == ()
    board, cell = puzzle.copy(), found.placement.cell
    board[cell] = solution[cell] % 9 + 1
    assert hint(board, givens=puzzle).mistakes == (Mistake(cell, board[cell], "wrong-entry"),)
    with pytest.raises(ValueError, match="has another digit than in the givens"):
        hint(solutions[1], givens=puzzle)


def test_boards_draw_themselves(puzzles, lines):
    assert drawn(Board(puzzles[0])) == lines[0].replace(".", "")
    solution = ninefold.solve(lines[0]).solution
    assert drawn(pickle.loads(pickle.dumps(solution))) == solution


def test_read(tmp_path, lines):
    table = tmp_path / "set.csv.gz"
    rows = "".join(f"{a};{b}\n" for a, b in zip(lines * 20, lines[::-1] * 20))
    table.write_bytes(gzip.compress(f"quiz;other\n{rows}".encode()))
    assert read(table) == lines * 20
    assert read(str(table), column="other") == lines[::-1] * 20

    damaged = tmp_path / "damaged.txt"
    damaged.write_text(f"{lines[0]}\n{lines[1][1:]}\n{lines[2]}\n")
    with pytest.raises(ValueError, match=r"damaged.txt:2: .*80"):
        read(damaged)
    with pytest.warns(UserWarning, match=r"damaged.txt:2"):
        assert read(damaged, skip_bad=True) == [lines[0], lines[2]]
    with pytest.raises(FileNotFoundError, match="nowhere"):
        read(tmp_path / "nowhere")


def test_a_saved_game_goes_on(tmp_path, lines):
    cell = lines[0].index(".")
    wrong = int(ninefold.solve(lines[0]).solution[cell]) % 9 + 1
    (tmp_path / "game.txt").write_text(f"{lines[0][:cell]}+{wrong}{lines[0][cell + 1 :]}\n")
    (game,) = pickle.loads(pickle.dumps(read(tmp_path / "game.txt")))
    assert game == lines[0]
    assert hint(game).mistakes == (Mistake(divmod(cell, 9), wrong, "wrong-entry"),)


def test_notes_pointers_and_puzzles_for_a_technique():
    puzzle = ninefold.Board(ninefold.generate(1, seed=7, technique="skyscraper")[0])
    assert "skyscraper" in {step.nickname for step in ninefold.explain(puzzle)}
    first, solution = puzzle.index("."), ninefold.solve(puzzle).solution
    wrong = [digit for digit in "123456789" if digit != solution[first]][:2]
    cells = [wrong if cell == first else [digit] for cell, digit in enumerate(puzzle)]
    marks = "".join(digit if digit in own else "." for own in cells for digit in "123456789")
    hint = ninefold.hint(marks, puzzle, level="technique")
    assert hint.mistakes == ()
    assert hint.pointers[0].technique == ninefold.hint(puzzle).steps[0].technique
    assert hint.pointers[0].units[0] in hint.text
    assert ninefold.hint(marks, puzzle, marks="centre").mistakes == ()
    strict = ninefold.hint(marks, puzzle, level="where", marks="candidates")
    assert strict.mistakes == ((divmod(first, 9), 0, "struck-out"),)
