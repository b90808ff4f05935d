"""The calls of a setter."""

import json
from pathlib import Path

import pytest

import ninefold

MISTYPED = json.loads(
    (Path(__file__).parents[4] / "tests/data/killer-mistyped-sum.json").read_text()
)
LAYOUT = MISTYPED | {"killercage": [{"cells": own["cells"]} for own in MISTYPED["killercage"]]}


def test_a_mistyped_sum_is_named_and_drawn():
    found = ninefold.inspect(MISTYPED)
    assert found.status == 0 and "406" in str(found) and found.svg().startswith("<svg")
    (suspect,) = found.suspects
    assert suspect in found.conflict and found.spare == ()
    mended = json.loads(json.dumps(MISTYPED))
    cage = mended[suspect.key][suspect.place]
    assert len(suspect.cells) == len(cage["cells"])
    cage["value"] = int(cage["value"]) - 1
    assert ninefold.solve(mended).status == 1


def test_a_layout_is_completed_and_then_minimized():
    first, second = ninefold.complete(LAYOUT, 2, seed=7, grade="medium")
    assert first == ninefold.complete(LAYOUT, seed=7, grade="medium")[0] != second
    assert (first.grade, first.added, ninefold.rate(first.puzzle).grade) == ("medium", (), "medium")
    assert ninefold.inspect(first.puzzle).spare
    least = ninefold.minimize(first.puzzle, grade="medium")
    assert ninefold.solve(least) == ninefold.solve(first.puzzle)
    cages = ninefold.Board(least).to_dict()["killercage"]
    assert len(cages) == len(LAYOUT["killercage"]) > sum(bool(own.get("value")) for own in cages)
    with pytest.raises(ValueError, match="no solution"):
        ninefold.complete(MISTYPED)


def test_a_draft_has_its_first_steps():
    draft = ".Shape~4x4.Thermo~R1C1~R1C2~R1C3~R1C4"
    steps = ninefold.explain(draft, draft=True)
    assert sorted(step.placement.digit for step in steps if step.placement) == [1, 2, 3, 4]
    assert steps[-1].svg().startswith("<svg")
    with pytest.raises(ValueError, match="several"):
        ninefold.explain(draft)
