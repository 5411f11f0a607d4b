#!/usr/bin/env python3
"""Times whole-file jobs in rowsplit, xan, Polars and DuckDB, beside a plain copy.

DATA holds lineitem.csv and lineitem.parquet, as `tpchgen-cli` writes them at scale 1. Polars and
DuckDB are imported, and timed without their start. xan is timed if it is on the path.
"""

import argparse
import json
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import duckdb
import polars as pl

REPOSITORY = Path(__file__).resolve().parent.parent
WORKLOAD = {
    entry["name"]: entry
    for entry in map(json.loads, (REPOSITORY / "benches/workload.jsonl").read_text().splitlines())
}
WORKLOAD["mail"] = {
    "java": '"MAIL".equals(l_shipmode) || l_linenumber > 4',
    "sql": "l_shipmode = 'MAIL' OR l_linenumber > 4",
    "xan": 'l_shipmode eq "MAIL" || l_linenumber > 4',
}


@dataclass
class Job:
    condition: str
    source: str
    """The input's extension."""
    outputs: list[str]
    """Those of the matches and of the other rows. With none, the matches are counted."""
    gives_reasons: bool = False


JOBS = {
    "csv split": Job("mail", "csv", ["csv", "csv"]),
    "csv split, reasons": Job("mail", "csv", ["csv", "csv"], gives_reasons=True),
    "csv q6": Job("tpch-q6", "csv", ["csv"]),
    "csv q12 count": Job("tpch-q12", "csv", []),
    "csv arithmetic count": Job("arithmetic", "csv", []),
    "parquet split": Job("mail", "parquet", ["parquet", "parquet"]),
    "parquet q6": Job("tpch-q6", "parquet", ["parquet"]),
    "parquet q6 count": Job("tpch-q6", "parquet", []),
    "parquet q12 count": Job("tpch-q12", "parquet", []),
    "parquet to csv": Job("mail", "parquet", ["csv"]),
    "csv to parquet": Job("mail", "csv", ["parquet"]),
    "arrow split": Job("mail", "arrow", ["arrow", "arrow"]),
    "jsonl split": Job("mail", "jsonl", ["jsonl", "jsonl"]),
    "gzip q6": Job("tpch-q6", "csv.gz", ["csv.gz"]),
    "zstd split": Job("mail", "csv.zst", ["csv.zst", "csv.zst"]),
}


@dataclass
class Task:
    job: Job
    rowsplit: Path
    source: Path
    outputs: list[Path]

    def conditions(self, language: str, negation: str) -> list[tuple[str, Path]]:
        condition = WORKLOAD[self.job.condition][language]
        return list(zip([condition, f"{negation}({condition})"], self.outputs, strict=False))


def by_rowsplit(task: Task) -> None:
    flags = [
        f"{flag}={path}"
        for flag, path in zip(["--match", "--no-match"], task.outputs, strict=False)
    ]
    flags += ["--reason"] * task.job.gives_reasons
    condition = WORKLOAD[task.job.condition]["java"]
    command = [task.rowsplit, "filter", "--quiet", condition, task.source, *(flags or ["--count"])]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def by_xan(task: Task) -> None:
    if task.job != JOBS["csv split"] or not shutil.which("xan"):
        raise NotImplementedError
    condition = WORKLOAD[task.job.condition]["xan"]
    sides = [
        subprocess.Popen(["xan", "filter", *invert, condition, task.source, "-o", path])
        for invert, path in zip([[], ["-v"]], task.outputs, strict=False)
    ]
    assert [side.wait() for side in sides] == [0, 0]


def by_polars(task: Task) -> None:
    if task.job.gives_reasons:
        raise NotImplementedError
    scans = {"parquet": pl.scan_parquet, "arrow": pl.scan_ipc, "jsonl": pl.scan_ndjson}
    reads_dates = task.job.condition.startswith("tpch")
    scan = scans.get(task.job.source, lambda it: pl.scan_csv(it, try_parse_dates=reads_dates))
    rows = scan(task.source)
    if not task.outputs:
        rows.filter(pl.sql_expr(WORKLOAD[task.job.condition]["sql"])).select(pl.len()).collect()
        return
    sinks = {
        "csv": pl.LazyFrame.sink_csv,
        "csv.gz": lambda *it, lazy: pl.LazyFrame.sink_csv(*it, compression="gzip", lazy=lazy),
        "csv.zst": lambda *it, lazy: pl.LazyFrame.sink_csv(*it, compression="zstd", lazy=lazy),
        "jsonl": pl.LazyFrame.sink_ndjson,
        "arrow": pl.LazyFrame.sink_ipc,
        "parquet": lambda *it, lazy: pl.LazyFrame.sink_parquet(
            *it, compression="snappy", lazy=lazy
        ),
    }
    sink = sinks[task.job.outputs[0]]
    sides = task.conditions("sql", "NOT ")
    pl.collect_all([sink(rows.filter(pl.sql_expr(sql)), path, lazy=True) for sql, path in sides])


def by_duckdb(task: Task) -> None:
    if task.job.gives_reasons or task.job.source == "arrow":
        raise NotImplementedError
    database = duckdb.connect()
    database.execute("SET enable_progress_bar = false")
    if not task.outputs:
        sql = WORKLOAD[task.job.condition]["sql"]
        database.execute(f"SELECT count(*) FROM query_table(?) WHERE {sql}", [str(task.source)])
    for sql, path in task.conditions("sql", "NOT "):
        copy = f"COPY (FROM query_table($source) WHERE {sql}) TO $output"
        database.execute(copy, {"source": str(task.source), "output": str(path)})


def by_copy(task: Task) -> None:
    if len(task.outputs) != 2:
        raise NotImplementedError
    subprocess.run(["cp", "--reflink=never", task.source, task.outputs[0]], check=True)


ENGINES: dict[str, Callable[[Task], None]] = {
    "rowsplit": by_rowsplit,
    "xan": by_xan,
    "Polars": by_polars,
    "DuckDB": by_duckdb,
    "copy": by_copy,
}


def measure(engine: Callable[[Task], None], task: Task, runs: int) -> tuple[float, int]:
    """The best time, and the size of the outputs."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        engine(task)
        times.append(time.perf_counter() - start)
        written = [path for path in task.outputs if path.exists()]
        size = sum(path.stat().st_size for path in written)
        for path in written:
            path.unlink()
    return min(times), size


def source_of(job: Job, data: Path, scratch: Path, rowsplit: Path) -> Path:
    """The table in the job's format, made from the given files if need be."""
    if (given := data / f"lineitem.{job.source}").exists():
        return given
    start = data / ("lineitem.csv" if job.source.startswith("csv") else "lineitem.parquet")
    made = scratch / given.name
    subprocess.run([rowsplit, "filter", "--quiet", "true", start, "-o", made], check=True)
    return made


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("--jobs", nargs="+", choices=JOBS, default=JOBS, metavar="JOB")
    parser.add_argument("--engines", nargs="+", choices=ENGINES, default=ENGINES)
    parser.add_argument("--runs", type=int, default=3, help="the best of this many counts")
    parser.add_argument("--rowsplit", type=Path, default=REPOSITORY / "target/release/rowsplit")
    arguments = parser.parse_args()

    print("| Seconds (MB written) | " + " | ".join(arguments.engines) + " |")
    print("|---|" + "--:|" * len(arguments.engines))
    for name in arguments.jobs:
        job, cells = JOBS[name], [name]
        with tempfile.TemporaryDirectory() as folder:
            source = source_of(job, arguments.data, Path(folder), arguments.rowsplit)
            outputs = [Path(folder, f"{side}.{it}") for side, it in enumerate(job.outputs)]
            task = Task(job, arguments.rowsplit, source, outputs)
            for engine in arguments.engines:
                try:
                    seconds, size = measure(ENGINES[engine], task, arguments.runs)
                    cells.append(f"{seconds:.3f}" + (f" ({size / 1e6:.0f})" if size else ""))
                except NotImplementedError:
                    cells.append("")
        print("| " + " | ".join(cells) + " |", flush=True)


if __name__ == "__main__":
    main()
