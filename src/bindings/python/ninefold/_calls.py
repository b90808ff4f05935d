"""What the commands of the same names do."""

from __future__ import annotations

import math
from numbers import Real
from typing import Any, Literal, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._board import Board, trusted
from ._inputs import Array, Errors, Input, adapt
from ._notices import Notice
from ._outputs import output_like, room_in
from ._work import Progress, Undecided, Work, seed_of, whole

Boards = TypeVar("Boards")
Result = TypeVar("Result", bound="Remarks")
Grade = Literal["easy", "medium", "hard", "expert", "extreme"]
Symmetry = Literal["none", "half-turn", "quarter-turn", "mirror", "diagonal"]

#: The status and the count of a malformed row.
MALFORMED = -2


class Remarks:
    """What a result has besides the fields into which it unpacks."""

    notices: tuple[Notice, ...] = ()
    #: With errors="coerce": for one board or for each, why it is malformed, or None.
    error: Any = None


class _Solved(NamedTuple):
    #: 0 for no solution, 1 for one, 2 for several, and -1 if the time limit came first.
    status: Any
    #: The solution if it is the only one. If not, blanks in an array, and elsewhere None.
    solution: Any


class Solved(_Solved, Remarks):
    """What `solve` gives, for one board or for each."""


class _Rated(NamedTuple):
    #: On the Sudoku Explainer scale. It is inf for 9.0+, and NaN for a variant or no rating.
    rating: Any
    #: From "easy" to "extreme"; None without exactly one solution; "undecided" at the time limit.
    grade: Any
    #: The hardest, such as "x-wing", or None.
    technique: Any


class Rated(_Rated, Remarks):
    """What `rate` gives, for one board or for each."""


def with_remarks(kind: type[Result], source: Input, columns: Any, errors: Errors) -> Result:
    result = kind(*columns)
    vars(result)["notices"] = source.notices
    if errors == "coerce":
        faults, causes = source.reading.faults(), np.full(source.size, None, object)
        causes[list(faults)] = list(faults.values())
        vars(result)["error"] = source.column(causes, "error")
    return result


def _solve(
    boards: Any,
    *,
    variant: str | None = None,
    ignore_rules: bool = False,
    threads: int | None = None,
    progress: Progress = False,
    time_limit: float | None = None,
    errors: Errors = "raise",
) -> Solved:
    source = adapt(boards, "boards", ignore_rules, variant, errors)
    status, solutions = np.empty(source.size, np.int8), output_like(source)
    with Work(source.size, threads, progress, time_limit) as work:
        for rows in work.over(source):
            status[rows] = _native.solve_all(source.part(rows), solutions.room(rows), work.run)
    status[list(source.reading.faults())] = MALFORMED
    columns = source.column(status, "status"), solutions.finish()
    return with_remarks(Solved, source, columns, errors)


_native.equip_solve(Solved, Board, _solve)


def count(
    boards: Any,
    limit: int = 1_000_000,
    *,
    variant: str | None = None,
    ignore_rules: bool = False,
    threads: int | None = None,
    progress: Progress = False,
    time_limit: float | None = None,
    errors: Errors = "raise",
) -> Any:
    """The number of solutions, or `limit` if there are that many or more.

    Among many, a board that outlasts `time_limit` seconds gets -1. A single one raises `Undecided`.
    With `errors="coerce"`, a malformed row gets -2.

    >>> count("." * 81, limit=1000)
    1000
    """
    source = adapt(boards, "boards", ignore_rules, variant, errors)
    counts, limit = np.empty(source.size, np.int64), whole(limit, "limit", 1, 2**63 - 1)
    with Work(source.size, threads, progress, time_limit) as work:
        for rows in work.over_checked(source):
            counts[rows] = _native.count(source.part(rows), limit, work.run)
    counts[list(source.reading.faults())] = MALFORMED
    return source.column(counts, "count")


def candidates(
    boards: Any,
    *,
    variant: str | None = None,
    ignore_rules: bool = False,
    threads: int | None = None,
    progress: Progress = False,
    time_limit: float | None = None,
) -> Any:
    """The true candidates: the digits that each cell holds in some solution.

    An array gives one of booleans with one more axis, on which digit d is at d - 1. Other forms
    give pencilmarks as text. A board that outlasts `time_limit` seconds raises `Undecided`.

    >>> candidates("12.......3......")[:16]
    '1....2....34..34'
    """
    source, marks = adapt(boards, "boards", ignore_rules, variant), list[str]()
    with Work(source.size, threads, progress, time_limit) as work:
        for rows in work.over_checked(source):
            marks += _native.candidates(source.part(rows), work.run)
    if isinstance(source, Array):
        places = np.frombuffer("".join(marks).encode(), np.uint8)
        return (places != ord(".")).reshape(*source.array.shape, source.side)
    return source.column(np.array(marks, object), "candidates")


def canon(
    boards: Boards,
    *,
    ignore_rules: bool = False,
    threads: int | None = None,
    progress: Progress = False,
) -> Boards:
    """The canonical forms, which are equal exactly for equivalent puzzles."""
    source = adapt(boards, "boards", ignore_rules)
    forms = output_like(source)
    with Work(source.size, threads, progress) as work:
        for rows in work.over(source):
            _native.canon(source.part(rows), forms.room(rows), work.run)
    return forms.finish()  # type: ignore[no-any-return]


def minimize(
    boards: Boards,
    *,
    symmetry: Symmetry = "none",
    grade: str | None = None,
    ignore_rules: bool = False,
    threads: int | None = None,
    progress: Progress = False,
    time_limit: float | None = None,
) -> Boards:
    """Removes givens and clues until none can go, or no orbit of a symmetry that the givens have.

    A cage keeps its shape, and loses its sum. No puzzle gets harder than `grade`. A board without
    exactly one solution raises ValueError, and one that outlasts `time_limit` raises `Undecided`.
    """
    source = adapt(boards, "boards", ignore_rules)
    minimal = output_like(source)
    with Work(source.size, threads, progress, time_limit) as work:
        for rows in work.over_checked(source):
            _native.minimize(
                source.part(rows), (str(symmetry), grade), minimal.room(rows), work.run
            )
    return minimal.finish()  # type: ignore[no-any-return]


def rate(
    boards: Any,
    deep: bool = False,
    *,
    variant: str | None = None,
    ignore_rules: bool = False,
    threads: int | None = None,
    progress: Progress = False,
    time_limit: float | None = None,
    errors: Errors = "raise",
) -> Rated:
    """Rates puzzles by their hardest step.

    Without `deep`, a puzzle that dynamic forcing chains cannot finish is rated inf. With it, such
    a puzzle can take a second. Among many, one that outlasts `time_limit` seconds gets the grade
    "undecided". A single one raises `Undecided`.

    >>> rate(generate(2, seed=7, grade="hard")).grade.tolist()
    ['hard', 'hard']
    """
    source = adapt(boards, "boards", ignore_rules, variant, errors)
    ratings, grades, steps = (np.empty(source.size, kind) for kind in (float, object, object))
    with Work(source.size, threads, progress, time_limit) as work:
        for rows in work.over_checked(source):
            found = _native.rate(source.part(rows), bool(deep), work.run)
            ratings[rows], grades[rows], steps[rows] = found
    columns = map(source.column, (ratings, grades, steps), Rated._fields)
    return with_remarks(Rated, source, columns, errors)


def generate(
    count: int | None = None,
    seed: int | None = None,
    grade: Grade | str | None = None,
    *,
    variant: str | None = None,
    symmetry: Symmetry | None = None,
    clues: int | tuple[int, int] | None = None,
    rating: float | tuple[float, float] | None = None,
    technique: str | None = None,
    skip: int = 0,
    attempts: int = 100_000,
    threads: int | None = None,
    progress: Progress = False,
    time_limit: float | None = None,
) -> Any:
    """Makes puzzles, as an array of (count, 9, 9): the very ones of `ninefold generate`.

    `grade` may name several, whose puzzles share no solution: "easy,hard" or "easy:40,hard:20".
    `variant` is a size and kinds of rule. For a size alone, such as "6x6", the result is an array
    of that size. With any rule, such as "diagonal" or "killer", it is a list of `Board`.

    Row i depends only on the seed, the options and `skip + i`. `clues` and `rating` are a value,
    or the least and the most. What is impossible raises ValueError, and a puzzle that is not
    found in so many `attempts` RuntimeError. One that is not found in `time_limit` seconds raises
    `Undecided`, with those before it.

    >>> generate(2, seed=7, clues=(30, 32)).shape
    (2, 9, 9)
    """
    count = None if count is None else whole(count, "count", 0, 2**56)
    first, attempts = whole(skip, "skip"), whole(attempts, "attempts", 1)
    grades, kinds, step = (
        None if word is None else str(word) for word in (grade, variant, technique)
    )
    move = None if symmetry is None else str(symmetry)
    wanted = move, _range(clues, "clues", 1), _range(rating, "rating", 10), attempts, step
    order = _native.Order(first, count, grades, kinds, wanted)
    array = np.empty((order.count, order.size or 0, order.size or 0), np.uint8)
    output = room_in(array) if order.size else (list[str](), ".")
    with Work(order.count, threads, progress, time_limit) as work:
        made, links = order.make(seed_of(seed), output, work.run)
        work.advance(made)
    puzzles = array if order.size else list(map(trusted, links))
    if made < order.count:
        raise Undecided(f"row {made}: undecided at {time_limit=}", puzzles[:made].copy())
    return puzzles


def _range(value: Any, name: str, scale: int) -> tuple[int, int] | None:
    """In whole steps of 1 / `scale`. Its top may be anywhere above what exists."""
    if value is None:
        return None
    ends = tuple(value) if isinstance(value, (tuple, list)) else (value, value)
    if (
        len(ends) != 2
        or not all(isinstance(end, Real) for end in ends)
        or not 0 <= ends[0] <= ends[1]
    ):
        raise ValueError(f"{name}: expected a number, or the least and the most, found {value!r}")
    least, most = (round(min(end * scale, 254), 3) for end in ends)
    return math.ceil(least), math.floor(most)


def as_array(
    boards: Any, *, ignore_rules: bool = False, threads: int | None = None
) -> NDArray[np.uint8]:
    """Boards of any form as an array of (n, 9, 9), or one as (9, 9). Other sizes likewise."""
    source, first = adapt(boards, "boards", ignore_rules), list[str]()
    with Work(source.size, threads) as work:
        _native.copy(source.part(), (first, "."), work.run)
        side = math.isqrt(len(first[0])) if first else getattr(source, "side", 9)
        array = np.empty((source.size, side, side), np.uint8)
        for rows in work.over(source):
            _native.copy(source.part(rows), room_in(array[rows]), work.run)
    return array[0] if source.is_one else array


def as_strings(boards: Any, *, ignore_rules: bool = False, threads: int | None = None) -> Any:
    """Boards of any form as a list with a character for each cell, or one as a `Board`."""
    source, lines = adapt(boards, "boards", ignore_rules), list[str]()
    with Work(source.size, threads) as work:
        for rows in work.over(source):
            _native.copy(source.part(rows), (lines, "."), work.run)
    return trusted(lines[0]) if source.is_one else lines
