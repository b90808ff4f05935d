"""Augmenting, scoring, deduping and splitting."""

from __future__ import annotations

from numbers import Integral, Real
from typing import Any, Literal, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._calls import Remarks, with_remarks
from ._inputs import Errors, adapt
from ._outputs import output_like
from ._work import Progress, Work, seed_of, whole

Puzzles = TypeVar("Puzzles")
Solutions = TypeVar("Solutions")


class _Checked(NamedTuple):
    #: Whether it is a solution: any one, if the puzzle has several.
    solved: Any
    #: The share of all cells that are right.
    cell_accuracy: Any
    #: The share of the puzzle's blanks that are right, which copying the givens does not raise.
    blank_accuracy: Any
    #: The first rule that it breaks, such as "r1c1 and r1c5 hold the same digit", or None.
    violation: Any


class Checked(_Checked, Remarks):
    """What `check` gives, for one prediction or for each."""

    #: For a reply in moves, how many are right before the first wrong one. For any other, -1.
    right_moves: Any = -1


class Split(NamedTuple):
    """What `split` gives: positions of rows, in rising order."""

    train: NDArray[np.intp]
    test: NDArray[np.intp]


def augment(
    puzzles: Puzzles,
    solutions: Solutions,
    seed: int | None = None,
    *,
    variant: str | None = None,
    ignore_rules: bool = False,
    threads: int | None = None,
    progress: Progress = False,
) -> tuple[Puzzles, Solutions]:
    """Both under one random transform for each row, uniform over all that its rules allow.

    With a seed, the rows are those of `ninefold transform --random`. Without one, each call draws
    afresh, in forked workers too. A puzzle with rules comes back as a link, with its clues moved.
    """
    sources = [
        adapt(puzzles, "puzzles", ignore_rules, variant),
        adapt(solutions, "solutions", ignore_rules),
    ]
    moved, seed = [output_like(source, keeps_blank=True) for source in sources], seed_of(seed)
    with Work(sources[0].size, threads, progress) as work:
        for rows in work.over(*sources):
            parts = [source.part(rows) for source in sources]
            _native.augment(parts, seed, [output.room(rows) for output in moved], work.run)
    return moved[0].finish(), moved[1].finish()


def check(
    puzzles: Any,
    predictions: Any,
    *,
    variant: str | None = None,
    ignore_rules: bool = False,
    threads: int | None = None,
    progress: Progress = False,
    errors: Errors = "raise",
) -> Checked:
    """Scores proposed solutions. The results have the form of `puzzles`.

    If a puzzle has several solutions, cells are compared with the one that follows the prediction
    wherever it still can, from the top left on. If it has none, no cell is right. One with rules
    in words or drawings is scored against its stated solution.

    A prediction may be a model's whole reply. With `errors="coerce"`, one that cannot be read is
    wrong in every cell, a malformed puzzle has NaN for its shares, and `violation` says why.
    """
    source = adapt(puzzles, "puzzles", ignore_rules, variant, errors)
    replies = adapt(predictions, "predictions", errors=errors)
    columns = [np.empty(source.size, kind) for kind in (bool, float, float, object)]
    (solved, cells, blanks, violation), moves = columns, np.empty(source.size, np.int64)
    with Work(source.size, threads, progress) as work:
        for rows in work.over(source, replies):
            scores = _native.check([source.part(rows), replies.part(rows)], work.run)
            solved[rows], cells[rows], blanks[rows], violation[rows], moves[rows] = scores
    for row, cause in source.reading.faults().items():
        cells[row], blanks[row], moves[row] = np.nan, np.nan, -1
        violation[row] = f"the puzzle cannot be read: {cause}"
    checked = with_remarks(Checked, source, map(source.column, columns, Checked._fields), errors)
    checked.right_moves = source.column(moves, "right_moves")
    return checked


def dedupe(
    boards: Any,
    against: Any = None,
    *,
    by: Literal["puzzle", "solution"] = "puzzle",
    variant: str | None = None,
    ignore_rules: bool = False,
    threads: int | None = None,
    progress: Progress = False,
) -> NDArray[np.intp]:
    """The positions of the rows to keep: the first of each class of equivalent boards, unless
    `against` has one of that class. By "solution", it is their solutions that are compared.

    >>> dedupe(["1" + "." * 80, "." * 80 + "5", "." * 81]).tolist()
    [0, 2]
    """
    if by not in ("puzzle", "solution"):
        raise ValueError(f"by: expected puzzle or solution, found {by!r}")
    source = adapt(boards, "boards", ignore_rules, variant)
    others = adapt([] if against is None else against, "against", ignore_rules, variant)
    seen, is_new = _native.Seen(), np.empty(source.size, np.bool_)
    with Work(others.size + source.size, threads, progress) as work:
        for rows in work.over(others):
            seen.add(others.part(rows), by == "solution", work.run)
        for rows in work.over(source):
            is_new[rows] = seen.add(source.part(rows), by == "solution", work.run)
    return np.flatnonzero(is_new)


def split(
    puzzles: Any,
    test: float = 0.2,
    seed: int | None = None,
    *,
    variant: str | None = None,
    ignore_rules: bool = False,
    threads: int | None = None,
    progress: Progress = False,
) -> Split:
    """Rows for training and for testing, with no equivalent puzzle or solution on both sides.

    `test` is a share, or a whole number of rows. Each grade gives its part of that, as nearly as
    the rows that must stay together allow. With a seed, the rows are those of `ninefold split`.
    Boards with under 8 digits have so few solutions that only their puzzles are compared.
    """
    source, seed, samples = (
        adapt(puzzles, "puzzles", ignore_rules, variant),
        seed_of(seed),
        _native.Samples(),
    )
    if isinstance(test, Integral):
        test = whole(test, "test", 0, source.size)
    elif isinstance(test, Real) and 0 <= test <= 1:
        test = float(test)
    else:
        raise ValueError(f"test: expected a share from 0 to 1, or a number of rows, found {test!r}")
    with Work(source.size, threads, progress) as work:
        for rows in work.over_checked(source):
            samples.add(source.part(rows), work.run)
    is_test = samples.split(test, seed)
    return Split(np.flatnonzero(~is_test), np.flatnonzero(is_test))
