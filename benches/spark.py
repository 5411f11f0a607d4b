"""Times a filter on local Spark in three ways: python benches/spark.py LINEITEM.parquet"""

import datetime
import json
import re
import sys
import time
from collections.abc import Callable
from pathlib import Path

from pyspark.sql import DataFrame, SparkSession
from pyspark.sql.functions import col, udf

import rowsplit.spark

WORKLOAD = {
    entry["name"]: entry
    for entry in map(
        json.loads, Path(__file__).with_name("workload.jsonl").read_text().splitlines()
    )
}
PATTERN = re.compile("[a-z ]+ly (final|bold) [a-z]+")
YEAR = datetime.date(1994, 1, 1), datetime.date(1995, 1, 1)
# The columns that each condition reads, and the same condition in Python.
ROW_WISE: dict[str, tuple[list[str], Callable[..., bool]]] = {
    "tpch-q6": (
        ["l_shipdate", "l_discount", "l_quantity"],
        lambda day, discount, qty: (
            YEAR[0] <= day < YEAR[1] and 0.05 <= discount <= 0.07 and qty < 24
        ),
    ),
    "text-list": (["l_shipmode"], lambda mode: mode in ("AIR", "FOB", "REG AIR")),
    "regex": (["l_comment"], lambda comment: bool(PATTERN.fullmatch(comment))),
}
RUNS = 2


def timed(rows: DataFrame) -> tuple[float, int]:
    """The best seconds to produce every column of the matches, and their number."""
    times = []
    for _ in range(RUNS):
        started = time.perf_counter()
        rows.write.format("noop").mode("overwrite").save()
        times.append(time.perf_counter() - started)
    return min(times), rows.count()


def main() -> None:
    settings = {
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.driver.memory": "4g",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.sql.session.timeZone": "UTC",
    }
    spark = SparkSession.builder.master("local[2]").config(map=settings).getOrCreate()
    table = spark.read.parquet(sys.argv[1])
    table = table.withColumns({it: col(it).cast("double") for it in ["l_discount", "l_quantity"]})
    print("| Seconds | rowsplit | Python function | Spark SQL |\n|---|--:|--:|--:|")
    for name, (columns, function) in ROW_WISE.items():
        ways = [
            rowsplit.spark.split(table, WORKLOAD[name]["java"]).matched,
            table.where(udf(function, "boolean")(*columns)),
            table.where(WORKLOAD[name]["sql"].replace("REGEX", "regexp_like")),
        ]
        times, counts = zip(*map(timed, ways), strict=True)
        assert len(set(counts)) == 1, f"{name}: the counts differ: {counts}"
        print(f"| {name} | " + " | ".join(f"{it:.1f}" for it in times) + " |", flush=True)


if __name__ == "__main__":
    main()
