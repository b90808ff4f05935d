"""A call's way through its rows: stretches, threads, progress and time."""

from __future__ import annotations

import operator
import secrets
from collections.abc import Callable, Iterator
from numbers import Real
from typing import TYPE_CHECKING, Any, Union

from . import _native
from ._inputs import Input
from ._notices import warn

if TYPE_CHECKING:
    from ._native import _Run

#: True for a bar, or a function of the rows done and the rows in all.
Progress = Union[bool, Callable[[int, int], object]]

MOST = 2**64 - 1


class Undecided(TimeoutError):
    """The work on a board outlasted `time_limit`. That says nothing about the board."""

    def __init__(self, message: str, finished: Any = None) -> None:
        super().__init__(message)
        #: The steps of `explain` so far, or the puzzles of `generate`. Otherwise None.
        self.finished = finished


def whole(value: Any, name: str, least: int = 0, most: int = MOST) -> int:
    """An argument that must be a whole number in a range."""
    if isinstance(value, bool) or not hasattr(value, "__index__") or not least <= value <= most:
        raise ValueError(f"{name}: expected a whole number from {least} to {most}, found {value!r}")
    return operator.index(value)


def seed_of(seed: int | None) -> int:
    """A fresh one comes from the system, so that forked workers do not share it."""
    return secrets.randbits(64) if seed is None else whole(seed, "seed")


def threads_of(threads: int | None) -> int | None:
    return None if threads is None else whole(threads, "threads", 1, 2**31 - 1)


def seconds_of(time_limit: Any) -> float | None:
    if time_limit is None:
        return None
    if (
        isinstance(time_limit, bool)
        or not isinstance(time_limit, Real)
        or not float(time_limit) > 0
    ):
        raise ValueError(f"time_limit: expected a number of seconds above 0, found {time_limit!r}")
    return float(time_limit)


class Work:
    """One call, over `total` rows. At its end it warns of their notices, whatever the verdict."""

    def __init__(
        self, total: int, threads: int | None, progress: Progress = False, time_limit: Any = None
    ) -> None:
        self._total, self._threads, self._done = total, threads_of(threads), 0
        self._progress, self._seconds = progress, seconds_of(time_limit)
        self._bar: Any = None
        self._sources: list[Input] = []

    def __enter__(self) -> Work:
        if self._progress and not callable(self._progress):
            from tqdm.auto import tqdm

            self._bar = tqdm(total=self._total, unit=" boards", unit_scale=True)
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.close()
        warn([(rows.place(own.row), own) for rows in self._sources for own in rows.notices])

    @property
    def run(self) -> _Run:
        return self._threads, self._tell if self._progress else None, self._seconds

    def _tell(self, more: int) -> None:
        if callable(self._progress):
            self._progress(self._done + more, self._total)
        elif self._bar is not None:
            self._bar.update(self._done + more - self._bar.n)

    def advance(self, rows: int) -> None:
        self._done += rows
        self._tell(0)

    def over(self, first: Input, *others: Input) -> Iterator[slice]:
        """The stretches of arguments whose rows belong together."""
        for other in others:
            if other.size != first.size:
                raise ValueError(
                    f"there are {first.size} {first.name} and {other.size} {other.name}"
                )
        self._sources += [first, *others]
        stride = min(rows.stride for rows in (first, *others))
        for start in range(0, first.size, stride):
            rows = slice(start, min(start + stride, first.size))
            yield rows
            self.advance(rows.stop - rows.start)

    def over_checked(self, boards: Input) -> Iterator[slice]:
        """For a slow call, which should not fail at its last row after an hour."""
        check = Work(boards.size, self._threads)
        for rows in check.over(boards) if boards.size > 1 else []:
            _native.validate(boards.part(rows), check.run)
        return self.over(boards)
