"""Times a split of lineitem in halves beside Polars, on one thread and on the same frame."""

import os
import timeit

os.environ["POLARS_MAX_THREADS"] = "1"

import polars as pl
import sets

import rowsplit

TPCH_COLUMNS = 16


def main() -> None:
    frame = pl.DataFrame(sets.lineitem().select(range(TPCH_COLUMNS))).rechunk()

    def by_rowsplit() -> int:
        return len(rowsplit.split(frame, "l_quantity <= 25", threads=1).matched)

    def by_polars() -> int:
        mask = frame["l_quantity"] <= 25
        matched, _unmatched = frame.filter(mask), frame.filter(~mask)
        return len(matched)

    assert by_rowsplit() == by_polars()
    for way in (by_rowsplit, by_polars):
        seconds = min(timeit.repeat(way, number=1, repeat=7))
        print(f"{way.__name__}: {seconds * 1e9 / len(frame):.1f} ns a row")


if __name__ == "__main__":
    main()
