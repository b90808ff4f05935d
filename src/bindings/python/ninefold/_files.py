"""The boards of a file."""

from __future__ import annotations

import os
import warnings

from . import _native
from ._board import Board, SavedGame, trusted
from ._notices import Notice, warn


def read(
    path: str | os.PathLike[str],
    column: str | int | None = None,
    *,
    boxes: str | None = None,
    skip_bad: bool = False,
    ignore_rules: bool = False,
) -> list[Board]:
    """The boards of any file that the command reads: lines, grids, tables, JSON, games or gzip.

    `column` names a table's column, or counts it from 1. A bad record raises ValueError with its
    line, unless `skip_bad` makes that a warning. So does a file without a board. A board has the
    rules that its record states, and a record with one that cannot be enforced is bad. `boxes`,
    such as "3x2", is the height and the width of the boxes of plain boards.
    """
    name, boards, remarks = os.fsdecode(path), list[Board](), list[str]()
    notices: list[tuple[str, Notice]] = []

    def take(entries: list[tuple[int, str, str, tuple[str, str] | None]]) -> None:
        for line, kind, text, progress in entries:
            if kind == "board":
                boards.append(trusted(text) if progress is None else _saved(text, *progress))
            elif kind == "aside":
                remarks.append(f"{name}:{line}: a board's worth of cells is set aside as {text}")
            elif kind != "bad":
                notices.append((f"{name}:{line}", Notice(len(boards) - 1, kind, text)))
            elif skip_bad:
                remarks.append(f"{name}:{line}: {text}")
            else:
                raise ValueError(f"{name}:{line}: {text}")

    try:
        chosen = None if column is None else str(column)
        _native.read(name, chosen, boxes, bool(ignore_rules), take)
    except OSError as error:
        raise type(error)(f"cannot read {name}: {error}") from None
    for remark in remarks:
        warnings.warn(remark, stacklevel=2)
    warn(notices)
    if not boards:
        raise ValueError(f"{name}: no board found: expected cells, with 0 or . for a blank")
    return boards


def _saved(givens: str, entries: str, marks: str) -> SavedGame:
    game = str.__new__(SavedGame, givens)
    game.entries, game.marks = trusted(entries), trusted(marks)
    return game
