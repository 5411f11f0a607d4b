"""The engines, each with the table in its own preferred layout, and how they are timed."""

import time
from collections.abc import Callable
from functools import lru_cache, partial

import datafusion
import duckdb
import polars as pl
import pyarrow as pa
import pyarrow.compute as pc
from sets import Condition, with_text_as

import rowsplit

# Gives the number of matches, or that and the seconds if it keeps its own time.
Count = Callable[[Condition], int | tuple[int, float]]


class Unsupported(Exception):
    """The engine is not installed, or cannot run a condition."""


def engines_for(name: str) -> dict[str, Callable[[pa.Table, int], Count]]:
    from gandiva import by_gandiva
    from janino import by_janino

    if name == "corpus":
        return {"rowsplit": partial(by_rowsplit, pa.string(), kept=1), "Janino": by_janino}
    return {
        "rowsplit": partial(by_rowsplit, pa.string()),
        "rowsplit, views": partial(by_rowsplit, pa.string_view()),
        "Polars": by_polars,
        "DuckDB": by_duckdb,
        "DataFusion": partial(by_datafusion, pa.string()),
        "DataFusion, views": partial(by_datafusion, pa.string_view()),
        "Gandiva": by_gandiva,
    }


def best_times(
    engines: dict[str, Count], condition: Condition, rows: int, runs: int
) -> dict[str, float]:
    """Nanoseconds a row. The engines take turns, so that a busy moment slows all alike."""
    best: dict[str, float] = {}
    counts, willing = {}, dict(engines)
    for _ in range(runs):
        for name, count in list(willing.items()):
            started = time.perf_counter()
            try:
                result = count(condition)
            except Unsupported:
                del willing[name]
                continue
            elapsed = time.perf_counter() - started
            counts[name], seconds = result if isinstance(result, tuple) else (result, elapsed)
            best[name] = min(best.get(name, float("inf")), seconds * 1e9 / rows)
    if len(set(counts.values())) > 1:
        raise SystemExit(f"{condition.name}: the counts differ: {counts}")
    return best


def by_rowsplit(layout: pa.DataType, table: pa.Table, threads: int, *, kept: int = 0) -> Count:
    """Compiles for each run, unless a number of filters are `kept`."""
    table = with_text_as(table, layout)
    build = partial(rowsplit.Filter, schema=table.schema, on_error="collect", threads=threads)
    compiled = lru_cache(kept)(build)

    def count(condition: Condition) -> int:
        return int(pc.sum(compiled(condition.java).mask(table)).as_py())

    return count


def by_polars(table: pa.Table, _threads: int) -> Count:
    frame = pl.DataFrame(table).rechunk()
    return lambda it: frame.select(pl.sql_expr(it.sql.replace("REGEX", "regexp_like")).sum()).item()


def by_duckdb(table: pa.Table, threads: int) -> Count:
    database = duckdb.connect(config={"threads": threads})
    database.execute("SET enable_progress_bar = false")
    database.from_arrow(table).create("t")

    def count(condition: Condition) -> int:
        sql = condition.sql.replace("REGEX", "regexp_matches")
        return int(database.execute(f"SELECT count(*) FROM t WHERE {sql}").fetchall()[0][0])

    return count


def by_datafusion(layout: pa.DataType, table: pa.Table, threads: int) -> Count:
    session = datafusion.SessionContext(datafusion.SessionConfig().with_target_partitions(threads))
    batches = with_text_as(table, layout).to_batches(8192)
    session.register_record_batches("t", [batches[it::threads] for it in range(threads)])

    def count(condition: Condition) -> int:
        sql = condition.sql.replace("REGEX", "regexp_like")
        return int(session.sql(f"SELECT count(*) FROM t WHERE {sql}").collect()[0][0][0].as_py())

    return count
