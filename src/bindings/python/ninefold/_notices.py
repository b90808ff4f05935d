"""What must be said beside a puzzle's results."""

from __future__ import annotations

import inspect
import warnings
from collections.abc import Sequence
from typing import NamedTuple


class Notice(NamedTuple):
    """It holds for each result of a puzzle, whatever that is."""

    #: The puzzle's position, which is 0 for a single one.
    row: int
    #: "unenforced" for rules in words or drawings, or "wrong-solution" for a bad stated one.
    kind: str
    text: str


class PuzzleWarning(UserWarning):
    """A call has met puzzles with notices. It warns once for each kind of them."""

    def __init__(self, message: str, notices: Sequence[Notice] = ()) -> None:
        super().__init__(message)
        self.notices = tuple(notices)


def warn(placed: Sequence[tuple[str, Notice]]) -> None:
    """Of notices, each after its place in a message. The warning points at our caller's line."""
    for kind in dict.fromkeys(notice.kind for _, notice in placed):
        places, notices = zip(*(own for own in placed if own[1].kind == kind))
        others = f" (and {len(places) - 1} more)" if len(places) > 1 else ""
        frame, level = inspect.currentframe(), 1
        while frame and frame.f_globals.get("__package__") == __package__:
            frame, level = frame.f_back, level + 1
        message = f"{places[0]}{others}: {notices[0].text}"
        warnings.warn(PuzzleWarning(message, notices), stacklevel=level)
