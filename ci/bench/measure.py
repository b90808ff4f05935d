"""One round of the benchmark's part `python`. Each line is a task and its microseconds."""

from __future__ import annotations

import importlib
import importlib.util
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np

import ninefold


def measure(task: str, boards: int, work: Callable[[], Any]) -> Any:
    # A virtual machine is slow to map memory that it has never used.
    work()
    started = time.process_time()
    result = work()
    print(f"{task}={(time.process_time() - started) * 1e6 / boards}")
    return result


def one_by_one(lines: list[str]) -> None:
    solve = ninefold.solve
    for line in lines:
        solve(line)


def in_batches(puzzles: Any, solutions: Any) -> None:
    for start in range(0, len(puzzles), 256):
        ninefold.augment(puzzles[start : start + 256], solutions[start : start + 256])


def py_sudoku(rows: list[list[int]]) -> Any:
    return importlib.import_module("sudoku").Sudoku(3, 3, board=rows).solve().board


def dokusan(rows: list[list[int]]) -> Any:
    boards, solvers = map(importlib.import_module, ["dokusan.boards", "dokusan.solvers"])
    solved = solvers.backtrack(boards.Sudoku.from_list(rows, box_size=boards.BoxSize(3, 3)))
    return [[cell.value for cell in row] for row in solved.rows()]


def main(many_path: str, few_path: str) -> None:
    lines = list(map(str, ninefold.read(many_path)))
    many, few = ninefold.as_array(lines), ninefold.as_array(ninefold.read(few_path))
    wide = many.astype(np.int64)
    solutions = measure("solve, uint8", len(many), lambda: ninefold.solve(many, threads=1)).solution
    measure("solve, int64", len(many), lambda: ninefold.solve(wide, threads=1))
    measure("solve, a list of strings", len(many), lambda: ninefold.solve(lines, threads=1))
    measure("solve, one string", len(many), lambda: one_by_one(lines))
    measure("count", len(many), lambda: ninefold.count(many, threads=1))
    measure("canon", len(many), lambda: ninefold.canon(many, threads=1))
    measure("dedupe", len(many), lambda: ninefold.dedupe(many, threads=1))
    measure("augment, 256 a call", len(many), lambda: in_batches(many, solutions))
    measure("check", len(many), lambda: ninefold.check(many, solutions, threads=1))
    measure("rate", len(few), lambda: ninefold.rate(few, threads=1))
    measure("generate", len(few), lambda: ninefold.generate(len(few), seed=9, threads=1))
    some = many[:50].tolist()
    for name, module, peer in [("py-sudoku", "sudoku", py_sudoku), ("dokusan", "dokusan", dokusan)]:
        if importlib.util.find_spec(module):
            answers = measure(name, len(some), lambda peer=peer: list(map(peer, some)))
            if answers != solutions[: len(some)].tolist():
                raise SystemExit(f"{name} disagrees")


if __name__ == "__main__":
    main(*sys.argv[1:])
