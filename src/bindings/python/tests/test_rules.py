"""No call answers as if a rule were not there."""

import csv
import io
import json
import pickle
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import ninefold
from ninefold import Board, PuzzleWarning

TABLE = json.loads((Path(__file__).parents[4] / "tests/data/rules.json").read_text())
GIVENS, SOLUTION = TABLE["givens"], TABLE["solution"]
ROWS = {row["name"]: row for row in TABLE["rows"]}

#: The calls that take any rule.
GENERAL = {
    "solve": lambda board, **how: first(ninefold.solve(board, **how).status),
    "count": lambda board, **how: first(ninefold.count(board, **how)),
    "candidates": lambda board, **how: first(ninefold.candidates(board, **how)).strip("."),
    "rate": lambda board, **how: isinstance(first(ninefold.rate(board, **how).grade), str),
    "check": lambda board, **how: first(ninefold.check(board, SOLUTION, **how).solved),
    "inspect": lambda board, **how: ninefold.inspect(board, **how).status,
    "as_text": lambda board, **how: stated(first(ninefold.as_text(board, **how))),
    "clues": lambda board, **how: (
        not (len(ninefold.clues(board, **how).kind) or in_cells(board, **how))
    ),
    "Board": lambda board, **how: ninefold.solve(Board(board, **how)).status,
}
#: The same, but that they raise without a solution.
STEPWISE = {
    "explain": lambda board, **how: ninefold.explain(board, **how)[-1].placement,
    "hint": lambda board, **how: ninefold.hint(board, **how).placement,
    "complete": lambda board, **how: ninefold.complete(board, seed=1, **how)[0].grade,
}
#: Those that move a puzzle with its rules.
MOVING = {
    "canon": lambda board, **how: first(ninefold.canon(board, **how)),
    "augment": lambda board, **how: first(ninefold.augment(board, SOLUTION, 7, **how)[0]),
}
#: Those that compare puzzles.
COMPARING = {
    "dedupe": lambda board, **how: ninefold.dedupe(GIVENS, against=board, **how).tolist(),
    "split": lambda board, **how: ninefold.split(board, 1, **how).test.tolist(),
}
#: Those that need one solution and no words, or give only digits.
CLASSIC = {
    "minimize": lambda board, **how: Board(
        first(ninefold.minimize(board, **how)), ignore_rules=True
    ),
    "as_array": lambda board, **how: ninefold.as_array(board, **how).ravel().tolist(),
    "as_strings": lambda board, **how: first(ninefold.as_strings(board, **how)),
}
CALLS = GENERAL | STEPWISE | MOVING | COMPARING | CLASSIC


def first(result):
    """The value for one board, in whatever form it comes."""
    if isinstance(result, (pa.Array, pa.ChunkedArray)):
        return result[0].as_py()
    if isinstance(result, bytes):
        return result.decode()
    return next(iter(result)) if isinstance(result, (list, pd.Series)) else result


def stated(text):
    """Whether it tells no more than the usual rules, apart from what is not enforced."""
    return text.startswith("This is a 9\xd79 puzzle. ") and "a few digits" not in text


def in_cells(board, **how):
    """Whether it has rules that are no clues."""
    text = first(ninefold.as_text(board, **how))
    return "jigsaw" in text or "a few digits" in text


def forms(row, path):
    """The row in every form that can hold it, each as a function of `ignore_rules`."""
    text = row["text"]
    path.write_text(text)
    yield lambda ignore: ninefold.read(path, ignore_rules=ignore)[0]
    boards = [text, text.encode(), [text]]
    if not text.startswith("http") and row["name"] != "a repeated key":
        is_json = text.startswith("{")
        record = json.loads(text) if is_json else next(csv.DictReader(io.StringIO(text)))
        boards += [record, pd.DataFrame([record]), pa.Table.from_pylist([record])]
    yield from (lambda _, board=board: board for board in boards)


def test_the_table_has_every_call():
    functions = {name for name in ninefold.__all__ if name.islower()} - {"backend"}
    assert functions - set(CALLS) == {"generate", "read"}


@pytest.mark.parametrize("name", CALLS)
@pytest.mark.parametrize("row", ROWS.values(), ids=list(ROWS))
def test_every_row_through_every_call(row, name, tmp_path):
    call, outcome, word = CALLS[name], row["outcome"], row.get("word")
    plain = call(GIVENS)
    for form in forms(row, tmp_path / "puzzle.txt"):
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            assert call(form(True), ignore_rules=True) == plain and not caught
            try:
                board = form(False)
                caught.clear()
                answer, refusal = call(board), ""
            except ValueError as error:
                answer, refusal = None, str(error)
        kinds = {notice.kind for own in caught for notice in own.message.notices}
        assert refusal or kinds == ({word} if outcome == "noticed" else set())
        if outcome == "refused":
            assert word in refusal and "ignore_rules=True" in refusal
        elif name in COMPARING and (outcome == "enforced" or word == "unenforced"):
            assert answer == [0]
        elif name in MOVING and word == "unenforced":
            assert "words or drawings" in refusal
        elif name in MOVING and outcome == "enforced":
            assert ninefold.count(answer) == 0
        elif name in CLASSIC and (outcome == "enforced" or word == "unenforced"):
            causes = ("no solution", "words or drawings") if name == "minimize" else ("classic 9",)
            assert any(cause in refusal for cause in (*causes, "pencilmarks"))
        elif outcome != "enforced":
            assert (answer, refusal) == (plain, "")
        elif name in GENERAL:
            assert plain and not answer and not refusal
        else:
            assert answer is None


def test_results_carry_their_notices():
    worded, wrong = ROWS["a rule in words"]["text"], ROWS["a wrong stated solution"]["text"]
    boards = [GIVENS, worded, wrong, worded]
    with pytest.warns(PuzzleWarning) as caught:
        results = [ninefold.solve(boards), ninefold.rate(boards)]
        results.append(ninefold.check(boards, [SOLUTION] * 4))
        assert ninefold.hint(worded).notices == Board(worded).notices != ()
    for result in pickle.loads(pickle.dumps(results)):
        kinds = [(1, "unenforced"), (2, "wrong-solution"), (3, "unenforced")]
        assert [notice[:2] for notice in result.notices] == kinds
    assert str(caught[0].message).startswith("row 1 of boards (and 1 more): any rule")
    assert caught[0].filename == __file__
    assert ninefold.solve(GIVENS).notices == ninefold.solve([GIVENS]).notices == ()


def test_words_are_noticed_whatever_the_verdict_and_scored_by_the_stated_solution():
    stated, other = "2143341243211234", "1234341243212143"
    record = {"puzzle": "." * 16, "rules": "The first digit is even.", "solution": stated}
    with pytest.warns(PuzzleWarning), pytest.raises(ValueError, match="several"):
        ninefold.explain(record)
    with pytest.warns(PuzzleWarning):
        assert ninefold.check([record] * 2, [stated, other]).solved == [True, False]


def test_a_wrong_solution_in_a_column_is_reported(tmp_path):
    (tmp_path / "set.csv").write_text(f"puzzle,solution\n{GIVENS},{SOLUTION[::-1]}\n")
    with pytest.warns(PuzzleWarning, match="set.csv:2: the stated solution is wrong"):
        assert ninefold.read(tmp_path / "set.csv") == [GIVENS]


def test_generated_puzzles_keep_their_rule():
    made = ninefold.generate(3, seed=7, variant="diagonal")
    status, solutions = ninefold.solve(made)
    assert status == [1] * 3 and ninefold.solve(made, ignore_rules=True).status == [2] * 3
    moved, solved = ninefold.augment(made, solutions)
    assert ninefold.solve(moved).solution == solved


def through_parquet(rows):
    file = io.BytesIO()
    pq.write_table(pa.table({"puzzle": rows}), file)
    return pq.read_table(file)["puzzle"]


@pytest.mark.parametrize(
    "store",
    [
        pa.array,
        through_parquet,
        lambda rows: through_parquet(rows).to_pandas(),
        lambda rows: pa.Table.from_struct_array(pa.array(rows)),
        lambda rows: pa.Table.from_struct_array(pa.array(rows)).to_pandas(),
        lambda rows: pd.DataFrame(rows),
        lambda rows: pd.DataFrame(rows).convert_dtypes().to_dict("records"),
    ],
)
def test_dicts_survive_tables(store):
    kinds = "9x9 jigsaw 6x6,killer 6x6,diagonal 6x6,thermo,kropki 6x6,arrow,xv 6x6,sandwich,renban"
    made = [Board(ninefold.generate(1, 7, "easy", variant=own)[0]) for own in kinds.split()]
    latin = Board({"size": 4, "grid": [[{"region": None}] * 4] * 4})
    stored = store([board.to_dict() for board in [*made, latin]])
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert np.array(ninefold.count(stored)).tolist() == [1] * len(made) + [576]
        assert np.array(ninefold.solve(stored).solution)[:-1].tolist() == ninefold.solve(made)[1]


def test_so_does_json_that_names_only_some_regions():
    jigsaw = Board(ninefold.generate(1, 7, "easy", variant="jigsaw")[0]).to_dict()
    rows = [jigsaw, json.loads(ROWS["a wrong stated solution"]["text"]) | {"solution": None}]
    assert ninefold.count(pa.array(rows)).to_pylist() == [1, 1]


def test_an_old_code_page(tmp_path):
    path = tmp_path / "old.csv"
    path.write_bytes(f"имя,puzzle\n{'Задача'},{GIVENS}\n".encode("cp1251"))
    assert ninefold.read(path) == [GIVENS] == [Board(path.read_bytes())]
    worded = json.loads(ROWS["a rule in words"]["text"]) | {"ruleset": "Углы нечётны."}
    for text in [f"puzzle,rules\n{GIVENS},Углы нечётны\n", json.dumps(worded, ensure_ascii=False)]:
        path.write_bytes(text.encode("cp1251"))
        for read, source in [(ninefold.read, path), (Board, path.read_bytes())]:
            with pytest.raises(ValueError, match="not UTF-8"):
                read(source)
            assert first(read(source, ignore_rules=True)) == GIVENS
