"""Boards that draw themselves."""

from __future__ import annotations

from typing import Any

from . import _native
from ._dicts import from_fpuzzles
from ._inputs import adapt_one
from ._notices import Notice


class Board(str):
    """A board as text: its cells, its pencilmarks, or a link that has its rules.

    In a notebook it draws itself. `Board(board)` takes one in any form, and `variant` adds rules.
    """

    __slots__ = ()

    def __new__(
        cls, board: Any, variant: str | None = None, *, ignore_rules: bool = False
    ) -> Board:
        source = adapt_one(board, "board", ignore_rules, variant)
        return super().__new__(cls, _native.text(source.part()))

    @property
    def rules(self) -> list[str]:
        """Its title if it has one, and a sentence for each of its rules."""
        return _native.describe(adapt_one(self, "board").part())[0].splitlines()

    @property
    def notices(self) -> tuple[Notice, ...]:
        """What holds for each of its results."""
        source = adapt_one(self, "board")
        _native.text(source.part())
        return source.notices

    def to_dict(self) -> dict[str, Any]:
        """As f-puzzles' JSON, with its givens, its regions and its clues."""
        return from_fpuzzles(*_native.describe(adapt_one(self, "board").part())[1:])

    def svg(self) -> str:
        """Its picture."""
        return _native.draw(adapt_one(self, "board").part(), progress_of(self))

    def _repr_svg_(self) -> str | None:
        try:
            return self.svg()
        except ValueError:
            # The pencilmarks of other sizes do not read back, and are shown as text.
            return None


class SavedGame(Board):
    """A puzzle that `read` found with a player's progress. `hint` and `explain` go on from it."""

    #: The digits that the player has entered.
    entries: Board
    #: The candidates that the player has not ruled out.
    marks: Board


def trusted(text: str) -> Board:
    """For what the engine has written."""
    return str.__new__(Board, text)


def progress_of(board: Any) -> tuple[str, str] | None:
    return (board.entries, board.marks) if isinstance(board, SavedGame) else None
