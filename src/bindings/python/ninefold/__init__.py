"""A fast engine for sudoku, from 4x4 to 16x16 and with the variants.

A board is a string, nested lists, or an array of (81,) or (9, 9), with 0 for a blank. Many are a
list, a pandas or Arrow column, or an array of (n, 81) or (n, 9, 9). Results have the form of the
input. What is not a board raises ValueError, with its row and the cause.

Other sizes come in the same forms. A puzzle with cages, lines or other clues is a link, or a dict
of f-puzzles' JSON. Rules for the whole board are added with `variant=`, such as "diagonal". A rule
that a dict or a table's row states is enforced, or refused by name, unless `ignore_rules=True`.
Rules in words or drawings cannot be enforced: see `Notice` and `PuzzleWarning`.

>>> import ninefold
>>> puzzles = ninefold.generate(1000, seed=7)
>>> bool((ninefold.solve(puzzles).status == 1).all())
True

Calls on many boards release the GIL and stop on Ctrl-C. They take `threads`, which is all cores
by default, and `progress`: True for a bar, or a function of the rows done and the rows in all.

The calls that can be slow take `time_limit`, in seconds for each board. See `Undecided`.
"""

from . import _native
from ._board import Board, SavedGame
from ._calls import (
    Rated,
    Solved,
    as_array,
    as_strings,
    candidates,
    canon,
    count,
    generate,
    minimize,
    rate,
)
from ._clues import Clues, as_text, clues
from ._datasets import Checked, Split, augment, check, dedupe, split
from ._drafts import Completed, Inspection, Part, complete, inspect
from ._files import read
from ._native import solve
from ._notices import Notice, PuzzleWarning
from ._steps import Candidate, Cell, Hint, Link, Mistake, Pointer, Step, explain, hint
from ._work import Undecided

__version__: str = _native.VERSION
#: The SIMD back end in use, such as "avx2".
backend: str = _native.BACKEND

__all__ = [
    "Board",
    "Candidate",
    "Cell",
    "Checked",
    "Clues",
    "Completed",
    "Hint",
    "Inspection",
    "Link",
    "Mistake",
    "Notice",
    "Part",
    "Pointer",
    "PuzzleWarning",
    "Rated",
    "SavedGame",
    "Solved",
    "Split",
    "Step",
    "Undecided",
    "as_array",
    "as_strings",
    "as_text",
    "augment",
    "backend",
    "candidates",
    "canon",
    "check",
    "clues",
    "complete",
    "count",
    "dedupe",
    "explain",
    "generate",
    "hint",
    "inspect",
    "minimize",
    "rate",
    "read",
    "solve",
    "split",
]
