"""Puzzles for a model: in words, or with their clues as arrays."""

from __future__ import annotations

import json
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._inputs import Input, adapt
from ._work import Progress, Work


class Clues(NamedTuple):
    """What `clues` gives: arrays with an item for each clue. Short items are filled up with -1."""

    #: The position of its board.
    row: NDArray[np.intp]
    #: Its key in f-puzzles' JSON, such as "killercage". A negative one starts with "no_other_".
    kind: NDArray[np.str_]
    #: Its number, or else its kind's default, or else -1.
    value: NDArray[np.int16]
    #: (clues, longest, 2): each cell's row and column from 0, in order from a bulb or from outside.
    cells: NDArray[np.int16]
    #: The same for an arrow's circle, or for the second of two areas.
    others: NDArray[np.int16]
    #: (clues, longest): those of a quadruple.
    digits: NDArray[np.int16]


def as_text(
    boards: Any,
    *,
    variant: str | None = None,
    ignore_rules: bool = False,
    threads: int | None = None,
    progress: Progress = False,
) -> Any:
    """Each puzzle in words, for a reader who cannot see it: its rules, its clues and its givens."""
    source = adapt(boards, "boards", ignore_rules, variant)
    return source.column(_stated(source, True, threads, progress), "text")


def clues(
    boards: Any,
    *,
    variant: str | None = None,
    ignore_rules: bool = False,
    threads: int | None = None,
    progress: Progress = False,
) -> Clues:
    """The clues of all boards, with their rules for the whole board, which have no cells."""
    texts = _stated(adapt(boards, "boards", ignore_rules, variant), False, threads, progress)
    found = [
        (row, *map(clue.get, Clues._fields[1:]))
        for row, text in enumerate(texts)
        for clue in json.loads(text)
    ]
    rows, kinds, values, cells, others, digits = zip(*found) if found else [()] * 6
    return Clues(
        np.array(rows, np.intp),
        np.array(kinds, np.str_),
        np.array([-1 if value is None else value for value in values], np.int16),
        _padded(cells, 2),
        _padded(others, 2),
        _padded(digits),
    )


def _stated(source: Input, in_words: bool, threads: int | None, progress: Progress) -> NDArray[Any]:
    texts = np.empty(source.size, object)
    with Work(source.size, threads, progress) as work:
        for rows in work.over(source):
            texts[rows] = _native.state(source.part(rows), in_words, work.run)
    return texts


def _padded(lists: tuple[list[Any], ...], *shape: int) -> NDArray[np.int16]:
    array = np.full((len(lists), max(map(len, lists), default=0), *shape), -1, np.int16)
    for padded, items in zip(array, lists):
        padded[: len(items)] = items or -1
    return array
