from collections.abc import Callable
from typing import Any, final

import numpy as np
from numpy.typing import NDArray
from typing_extensions import Self, TypeAlias

from ._calls import Solved
from ._inputs import Errors
from ._work import Progress

_Boards: TypeAlias = tuple[Any, int | None, Reading]
_Output: TypeAlias = tuple[NDArray[np.uint8], int, int] | tuple[list[str], str]
_Run: TypeAlias = tuple[int | None, Callable[[int], object] | None, float | None]
_Progress: TypeAlias = tuple[str, str] | None
_Range: TypeAlias = tuple[int, int] | None
_Names: TypeAlias = list[str | None]
_Floats: TypeAlias = NDArray[np.float64]

BACKEND: str
VERSION: str

def validate(boards: _Boards, run: _Run) -> None: ...
def copy(boards: _Boards, output: _Output, run: _Run) -> None: ...
def equip_solve(solved: type, board: type, general: Callable[..., Solved]) -> None: ...
def solve(
    boards: Any,
    *,
    variant: str | None = None,
    ignore_rules: bool = False,
    threads: int | None = None,
    progress: Progress = False,
    time_limit: float | None = None,
    errors: Errors = "raise",
) -> Solved: ...
def solve_all(boards: _Boards, solutions: _Output, run: _Run) -> NDArray[np.int8]: ...
def candidates(boards: _Boards, run: _Run) -> list[str]: ...
def count(boards: _Boards, limit: int, run: _Run) -> NDArray[np.int64]: ...
def canon(boards: _Boards, output: _Output, run: _Run) -> None: ...
def minimize(boards: _Boards, kept: tuple[str, str | None], output: _Output, run: _Run) -> None: ...
def augment(boards: list[_Boards], seed: int, outputs: list[_Output], run: _Run) -> None: ...
def rate(boards: _Boards, is_deep: bool, run: _Run) -> tuple[_Floats, _Names, _Names]: ...
def check(
    boards: list[_Boards], run: _Run
) -> tuple[NDArray[np.bool_], _Floats, _Floats, _Names, NDArray[np.int64]]: ...
def state(boards: _Boards, in_words: bool, run: _Run) -> list[str]: ...
def describe(board: _Boards) -> tuple[str, str, list[tuple[list[int], int | None]]]: ...
def inspect(board: _Boards, run: _Run) -> str: ...
def complete(
    board: _Boards, which: tuple[int, int], grade: str | None, run: _Run
) -> tuple[str, str, list[str]]: ...
def text(board: _Boards) -> str: ...
def draw(board: _Boards, saved: _Progress) -> str: ...
def explain(
    board: _Boards, saved: _Progress, how: tuple[bool, bool], drawn: int | None, run: _Run
) -> str: ...
def hint(
    board: _Boards,
    saved: _Progress,
    givens: _Boards | None,
    level: str,
    marks: str | None,
    run: _Run,
) -> str: ...
def read(
    path: str,
    column: str | None,
    boxes: str | None,
    ignores_rules: bool,
    take: Callable[[list[tuple[int, str, str, _Progress]]], object],
) -> None: ...

@final
class Reading:
    def __new__(
        cls, name: str, variant: str | None, ignores_rules: bool, coerces: bool
    ) -> Self: ...
    def notices(self) -> list[tuple[int, str, str]]: ...
    def faults(self) -> dict[int, str]: ...

@final
class Order:
    def __new__(
        cls,
        first: int,
        count: int | None,
        grades: str | None,
        variant: str | None,
        wanted: tuple[str | None, _Range, _Range, int, str | None],
    ) -> Self: ...
    @property
    def count(self) -> int: ...
    @property
    def size(self) -> int | None: ...
    def make(self, seed: int, output: _Output, run: _Run) -> tuple[int, list[str]]: ...

@final
class Seen:
    def add(self, boards: _Boards, by_solution: bool, run: _Run) -> NDArray[np.bool_]: ...

@final
class Samples:
    def add(self, boards: _Boards, run: _Run) -> None: ...
    def split(self, test: float, seed: int) -> NDArray[np.bool_]: ...
