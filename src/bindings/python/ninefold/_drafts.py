"""The calls of a setter: why a draft is broken, what it can spare, and how to finish it."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from . import _native
from ._board import Board, trusted
from ._inputs import adapt_one
from ._notices import Notice
from ._steps import Cell, cell_named
from ._work import Work, seed_of, whole


class Part(NamedTuple):
    """A given, a clue, or a rule for the whole board."""

    #: In f-puzzles' JSON. That of a given is "grid".
    key: str
    #: Its place in that key's list from 0, or else the index of its cell.
    place: int
    cells: tuple[Cell, ...]
    #: Such as "the killer cage of 13 at r1c4".
    text: str


@dataclass(frozen=True)
class Inspection:
    """What a setter asks of a draft. It prints and draws itself."""

    #: How many solutions it has: 0, 1, or 2 for more.
    status: int
    text: str
    #: Without a solution: parts that cannot hold together, as few as could be found.
    conflict: tuple[Part, ...]
    #: Those of them of which any one could be the only mistake.
    suspects: tuple[Part, ...]
    #: With one solution: those that can go, each by itself. A cage would lose only its sum.
    spare: tuple[Part, ...]
    _picture: str = field(repr=False, compare=False)
    notices: tuple[Notice, ...] = ()

    def __str__(self) -> str:
        return self.text

    def svg(self) -> str:
        """Its picture."""
        return self._picture

    def _repr_svg_(self) -> str:
        return self.svg()


class Completed(NamedTuple):
    """A draft that has been finished."""

    puzzle: Board
    grade: str
    #: The cells that had to become givens.
    added: tuple[Cell, ...]


def inspect(
    board: Any,
    *,
    variant: str | None = None,
    ignore_rules: bool = False,
    threads: int | None = None,
    time_limit: float | None = None,
) -> Inspection:
    """Why a draft has no solution, or which givens and clues a puzzle can spare."""
    source = adapt_one(board, "board", ignore_rules, variant)
    with Work(1, threads, time_limit=time_limit) as work:
        (rows,) = work.over(source)
        found, picture = json.loads(_native.inspect(source.part(rows), work.run))
    conflict, suspects, spare = (
        tuple(map(_part, found[key])) for key in ("conflict", "suspects", "spare")
    )
    return Inspection(
        found["status"], found["text"], conflict, suspects, spare, picture, source.notices
    )


def complete(
    draft: Any,
    count: int = 1,
    *,
    seed: int | None = None,
    grade: str | None = None,
    variant: str | None = None,
    ignore_rules: bool = False,
    time_limit: float | None = None,
) -> list[Completed]:
    """Fills in the values of a draft's clues, so that it has one solution and this grade.

    Those are the clues whose value is "?", or else all that have none. Givens are added only if no
    way is found without them. A draft that cannot be finished raises ValueError, and one for which
    no values with the grade are found RuntimeError. `time_limit` is for each result.
    """
    source, own_seed = adapt_one(draft, "draft", ignore_rules, variant), seed_of(seed)
    with Work(1, None, time_limit=time_limit) as work:
        (rows,) = work.over(source)
        results = [
            _native.complete(source.part(rows), (own_seed, number), grade, work.run)
            for number in range(whole(count, "count"))
        ]
    return [
        Completed(trusted(puzzle), own, tuple(map(cell_named, added)))
        for puzzle, own, added in results
    ]


def _part(data: dict[str, Any]) -> Part:
    return Part(data["key"], data["index"], tuple(map(cell_named, data["cells"])), data["text"])
