"""Dedupes and rates a Parquet data set with Ray Data, on one machine or a cluster.

    python rate_with_ray.py SOURCE TARGET [--puzzle COLUMN] [--id COLUMN]

Of equivalent puzzles it keeps the one with the least id, and it adds `rating`, `grade` and
`technique`. Set RAY_ADDRESS for a cluster, whose nodes all need ninefold.
"""

from __future__ import annotations

import argparse
from typing import Any

import numpy as np
import pyarrow as pa
import ray

import ninefold


def with_bucket(table: pa.Table, puzzle: str, buckets: int) -> pa.Table:
    """Equivalent puzzles get the same bucket, so that each bucket can be deduped by itself."""
    # Ray gives each task one core.
    forms = ninefold.canon(ninefold.as_array(table[puzzle], threads=1), threads=1).reshape(-1, 81)
    weights = np.random.RandomState(0).randint(1 << 30, size=81)
    return table.append_column("ninefold_bucket", pa.array(forms @ weights % buckets))


def deduped(bucket: pa.Table, puzzle: str, key: str) -> pa.Table:
    bucket = bucket.drop_columns("ninefold_bucket").sort_by(key)
    return bucket.take(ninefold.dedupe(bucket[puzzle], threads=1))


def rated(table: pa.Table, puzzle: str) -> pa.Table:
    for name, column in ninefold.rate(table[puzzle], threads=1)._asdict().items():
        table = table.append_column(name, column)
    return table


def process(dataset: Any, puzzle: str = "puzzle", key: str = "id", buckets: int = 64) -> Any:
    """A bucket must fit into one worker's memory: allow one for each million rows."""
    arrow = {"batch_format": "pyarrow"}
    return (
        dataset.map_batches(with_bucket, fn_args=[puzzle, buckets], **arrow)
        .groupby("ninefold_bucket")
        .map_groups(deduped, fn_args=[puzzle, key], **arrow)
        .map_batches(rated, fn_args=[puzzle], **arrow)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Dedupes and rates a Parquet data set.")
    parser.add_argument("source", help="a Parquet file or directory")
    parser.add_argument("target", help="the directory to write")
    parser.add_argument("--puzzle", default="puzzle", help="the column of puzzles")
    parser.add_argument("--id", default="id", help="a column that tells rows apart")
    parser.add_argument("--buckets", type=int, default=64, help="one for each million rows or less")
    options = parser.parse_args()
    dataset = ray.data.read_parquet(options.source)
    process(dataset, options.puzzle, options.id, options.buckets).write_parquet(options.target)


if __name__ == "__main__":
    main()
