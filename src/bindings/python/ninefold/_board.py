"""Boards that draw themselves."""

from __future__ import annotations

from typing import Any

from . import _native
from ._inputs import adapt_one


class Board(str):
    """A board as text: 81 characters, or 729 for pencilmarks. In a notebook it draws itself.

    `Board(board)` takes one in any form.
    """

    __slots__ = ()

    def __new__(cls, board: Any) -> Board:
        return super().__new__(cls, _native.text(adapt_one(board, "board")))

    def svg(self) -> str:
        """Its picture."""
        return _native.draw(adapt_one(self, "board"), progress_of(self))

    def _repr_svg_(self) -> str:
        return self.svg()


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
