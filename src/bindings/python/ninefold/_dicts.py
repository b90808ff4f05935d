"""Puzzles and records as dicts, which must mean the same after a trip through Arrow or pandas.

Those give every row the keys of all others, with None or NaN; and they turn lists into arrays, and
whole numbers into floats.
"""

from __future__ import annotations

import json
from contextlib import suppress
from typing import Any


def to_json(record: dict[Any, Any]) -> str:
    """For the reader."""
    # Most have been in no table, and to go through one takes as long as to solve it.
    with suppress(TypeError, ValueError):
        text = json.dumps(record, allow_nan=False)
        if "null" not in text and ".0" not in text:
            return text
    document = _plain(record)
    for puzzle in (document, *document.values()):
        cells = _cells(puzzle)
        # No editor writes `"given": null`. Beside it, a null region was only filled in, too.
        is_padded = any(cell.get("given", False) is None for cell in cells)
        for cell in cells if is_padded else []:
            if cell.get("region", 0) is None:
                del cell["region"]
    return json.dumps(document, default=str)


def from_fpuzzles(text: str, regions: list[tuple[list[int], int | None]]) -> dict[str, Any]:
    """Each cell names its region, so that a table has none to fill in."""
    document: dict[str, Any] = json.loads(text)
    has_none = any(region is None for _, region in regions)
    for (row, column), region in regions:
        cell = document["grid"][row][column]
        cell["region"] = region
        if has_none:
            cell["given"] = bool(cell.get("given"))
    return document


def _plain(value: Any) -> Any:
    if value is None or isinstance(value, (str, int)):
        return value
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return list(map(_plain, value))
    if hasattr(value, "tolist"):
        return _plain(value.tolist())
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return None if type(value).__name__ == "NAType" or value != value else value


def _cells(document: Any) -> list[dict[str, Any]]:
    """Those of f-puzzles' JSON. Anything else has none."""
    grid = document.get("grid") if isinstance(document, dict) else None
    rows = [row for row in grid if isinstance(row, list)] if isinstance(grid, list) else []
    return [cell for row in rows for cell in row if isinstance(cell, dict)]
