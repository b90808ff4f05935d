"""Steps and hints, as typed objects."""

from __future__ import annotations

import copy
import json
import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any, Literal, NamedTuple

from . import _native
from ._board import Board, progress_of, trusted
from ._inputs import adapt, adapt_one
from ._notices import Notice
from ._work import Undecided, Work


class Cell(NamedTuple):
    """A row and a column from 0, so that it indexes an array. It prints as `r1c1`."""

    row: int
    column: int

    def __str__(self) -> str:
        return f"r{self.row + 1}c{self.column + 1}"


class Candidate(NamedTuple):
    """A digit in a cell."""

    cell: Cell
    digit: int


class Link(NamedTuple):
    """An arrow of a chain. A strong one leads from false to true, a weak one from true to false."""

    start: Candidate
    end: Candidate
    strong: bool


class Mistake(NamedTuple):
    """A digit that is in a cell and should not be, or that is struck out and should not be."""

    cell: Cell
    #: Below the level "full", a digit that is struck out is given as 0.
    digit: int
    kind: Literal["wrong-entry", "struck-out", "suspect"]


class Pointer(NamedTuple):
    """Where to look for a step, such as in "box 3", and from the level "technique" on, what for."""

    units: tuple[str, ...]
    technique: str | None
    nickname: str | None


@dataclass(frozen=True)
class Step:
    """One deduction. It prints as sentences, and in a notebook it draws itself."""

    technique: str
    #: NaN for a variant.
    rating: float
    text: str
    placement: Candidate | None
    eliminations: tuple[Candidate, ...]
    #: What players call its chain, such as "skyscraper".
    nickname: str | None = field(repr=False)
    #: The cells and the digits that justify it.
    cells: tuple[Cell, ...] = field(repr=False)
    digits: tuple[int, ...] = field(repr=False)
    links: tuple[Link, ...] = field(repr=False)
    #: The digits and the pencilmarks before it.
    board: Board = field(repr=False)
    candidates: Board = field(repr=False)
    #: The parts of its pattern and the nodes of its chains, as in the command's JSON.
    pattern: dict[str, Any] = field(repr=False, hash=False)
    chains: list[list[dict[str, Any]]] = field(repr=False, hash=False)
    _draw: Callable[[], str] = field(repr=False, compare=False)
    _data: dict[str, Any] = field(default_factory=dict, repr=False, compare=False)

    def __str__(self) -> str:
        return self.text

    def svg(self) -> str:
        """Its picture."""
        return self._draw()

    def to_dict(self) -> dict[str, Any]:
        """As `ninefold explain --states --format json` writes it, ready for `json.dumps`."""
        return copy.deepcopy(self._data)

    def _repr_svg_(self) -> str:
        return self.svg()


@dataclass(frozen=True)
class Hint:
    """A game's mistakes, or else the steps to its next digit. It prints and draws itself."""

    text: str
    mistakes: tuple[Mistake, ...]
    #: Only at the level "full".
    steps: tuple[Step, ...]
    _picture: str = field(repr=False, compare=False)
    #: One for each step, at every level.
    pointers: tuple[Pointer, ...] = ()
    notices: tuple[Notice, ...] = ()

    @property
    def placement(self) -> Candidate | None:
        """The digit that the last step places."""
        return self.steps[-1].placement if self.steps else None

    def __str__(self) -> str:
        return self.text

    def svg(self) -> str:
        """Its picture."""
        return self._picture

    def _repr_svg_(self) -> str:
        return self.svg()


def explain(
    board: Any,
    deep: bool = False,
    *,
    draft: bool = False,
    many: bool = False,
    variant: str | None = None,
    ignore_rules: bool = False,
    threads: int | None = None,
    time_limit: float | None = None,
) -> list[Any]:
    """The steps that solve a puzzle, from digits or pencilmarks: a list of `Step`.

    For many boards it gives such a list for each. `many=True` does that for a single board too.

    Without `deep` they end early if dynamic forcing chains cannot finish it. A board without
    exactly one solution raises ValueError, which says why. With `draft` it may have several, and
    the steps end where nothing more follows. After `time_limit` seconds it raises `Undecided`, with
    the steps so far.
    """
    source, traces = adapt(board, "board", ignore_rules, variant), list[list[Step]]()
    source.stride, how = 1, (bool(deep), bool(draft))
    with Work(source.size, threads, time_limit=time_limit) as work:
        for rows in work.over(source):
            part = source.part(rows)
            progress = progress_of(part[0][0])
            story = _native.explain(part, progress, how, None, work.run)
            puzzle, steps, is_late = json.loads(story)
            draw = partial(_explain, puzzle, progress, how, threads)
            traces.append([_step(step, partial(draw, index)) for index, step in enumerate(steps)])
            if is_late:
                place = source.place(rows.start)
                raise Undecided(f"{place}: undecided at {time_limit=}", traces[-1])
    return traces if many or source.size != 1 else traces[0]


def _explain(
    board: str,
    progress: tuple[str, str] | None,
    how: tuple[bool, bool],
    threads: int | None,
    drawn: int,
) -> str:
    """Few steps are ever drawn, so a picture is made by going the same way again."""
    run = threads, None, None
    return _native.explain(adapt(board, "board").part(), progress, how, drawn, run)


def hint(
    board: Any,
    givens: Any = None,
    *,
    level: Literal["where", "technique", "full"] = "full",
    marks: Literal["candidates", "notes", "centre"] | None = None,
    variant: str | None = None,
    ignore_rules: bool = False,
    time_limit: float | None = None,
) -> Hint:
    """Helps with a game in progress: digits, pencilmarks that may be stale, or a saved game.

    With `givens`, the puzzle as it was set, wrong entries are named exactly. `level` says how much
    is given away. `marks` says what pencilmarks mean: by default they are notes, unless the puzzle
    needs them. A game that has several solutions raises ValueError. A hint can take minutes: after
    `time_limit` seconds it raises `Undecided`.
    """
    source = adapt_one(board, "board", ignore_rules, variant)
    known = [] if givens is None else [adapt_one(givens, "givens", ignore_rules, variant)]
    with Work(1, None, time_limit=time_limit) as work:
        (rows,) = work.over(source, *known)
        part, puzzle = source.part(rows), known[0].part(rows) if known else None
        advice = json.loads(_native.hint(part, progress_of(board), puzzle, level, marks, work.run))
    mistakes = (Mistake(*_candidate(mistake), mistake["kind"]) for mistake in advice["mistakes"])
    pointers = (Pointer(**{**own, "units": tuple(own["units"])}) for own in advice["pointers"])
    steps = tuple(_step(step, partial(str, svg)) for step, svg in advice["steps"])
    notices = tuple(dict.fromkeys(own for rows in (source, *known) for own in rows.notices))
    return Hint(advice["text"], tuple(mistakes), steps, advice["picture"], tuple(pointers), notices)


@cache
def cell_named(name: str) -> Cell:
    row, column = name[1:].split("c")
    return Cell(int(row) - 1, int(column) - 1)


def _candidate(data: dict[str, Any]) -> Candidate:
    return _shared_candidate(data["cell"], data["digit"])


@cache
def _shared_candidate(cell: str, digit: int) -> Candidate:
    """Steps name the same few over and over."""
    return Candidate(cell_named(cell), digit)


def _step(data: dict[str, Any], draw: Callable[[], str]) -> Step:
    return Step(
        technique=data["technique"],
        rating=math.nan if data["rating"] is None else data["rating"],
        text=data["text"],
        placement=next(map(_candidate, data["placements"]), None),
        eliminations=tuple(map(_candidate, data["eliminations"])),
        nickname=data["nickname"],
        cells=tuple(map(cell_named, data["cells"])),
        digits=tuple(data["digits"]),
        links=tuple(
            Link(_candidate(link["from"]), _candidate(link["to"]), link["strong"])
            for link in data["links"]
        ),
        board=trusted(data["board"]),
        candidates=trusted(data["candidates"]),
        pattern=data["pattern"] or {},
        chains=data["chains"],
        _draw=draw,
        _data=data,
    )
