"""Times projection against Polars, each on one thread: python benches/projection.py"""

import os
import time
from collections.abc import Callable
from functools import partial

os.environ["POLARS_MAX_THREADS"] = "1"

import numpy as np
import polars as pl

import rowsplit

COLUMNS = 10
SIZES = (10_000, 2_000_000)
RUNS = 15


def best_seconds(jobs: list[Callable[[], object]]) -> list[float]:
    """The jobs take turns, so that a busy machine slows all alike."""
    best = [float("inf")] * len(jobs)
    for _ in range(RUNS):
        for place, job in enumerate(jobs):
            started = time.perf_counter()
            job()
            best[place] = min(best[place], time.perf_counter() - started)
    return best


def main() -> None:
    random, every = np.random.default_rng(1), pl.all()
    print(
        "| Job | Rows | rowsplit, ns a value | Polars | Polars / rowsplit |\n|---|--:|--:|--:|--:|"
    )
    for rows in SIZES:
        digits = random.integers(1, 10, (COLUMNS, rows))
        wholes = pl.DataFrame({f"c{i}": random.integers(0, 10**d) for i, d in enumerate(digits)})
        reals, texts = wholes / 8, wholes.cast(pl.String)
        holes = wholes.select(pl.when(every % 10 != 0).then(every))
        junk = holes.cast(pl.String).fill_null("n/a")
        cases = [
            ("text to Integer", texts, "cast(column, Integer)", every.cast(pl.Int32, strict=False)),
            (
                "the same, a tenth junk",
                junk,
                "cast(column, Integer)",
                every.cast(pl.Int32, strict=False),
            ),
            (
                "text to Double",
                reals.cast(pl.String),
                "cast(column, Double)",
                every.cast(pl.Float64, strict=False),
            ),
            ("Double: x * 2", reals, "column * 2", every * 2),
            ("Double: x * 1.1 + 3", reals, "column * 1.1 + 3", every * 1.1 + 3),
            ("Long: x + 1", wholes, "column + 1", every + 1),
            ("Long: x * 3 + 1", wholes, "column * 3 + 1", every * 3 + 1),
            (
                "the same, a tenth null",
                holes,
                "column == null ? null : column * 3 + 1",
                every * 3 + 1,
            ),
            ("Long: x / 8.0", wholes, "column / 8.0", every / 8.0),
            ("Long to Double", wholes, "cast(column, Double)", every.cast(pl.Float64)),
            ("trim", texts, "column.trim()", every.str.strip_chars()),
        ]
        for name, frame, expression, theirs in cases:
            ours = rowsplit.Projection(frame, "allColumns()", expression, threads=1)
            assert ours.project(frame).equals(frame.select(theirs)), name
            seconds = best_seconds([partial(ours.project, frame), partial(frame.select, theirs)])
            our, their = (it * 1e9 / rows / COLUMNS for it in seconds)
            print(f"| {name} | {rows:,} | {our:.2f} | {their:.2f} | {their / our:.2f} |")


if __name__ == "__main__":
    main()
