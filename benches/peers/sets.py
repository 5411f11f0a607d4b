"""Each set's table and conditions."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

ROOT = Path(__file__).resolve().parents[2]
CORPUS = ROOT / "tests/conformance"
CORPUS_ROWS = 1_000_000


@dataclass
class Condition:
    name: str
    java: str
    sql: str = ""
    """`REGEX` stands for each engine's own function."""


def load(name: str) -> tuple[pa.Table, list[Condition]]:
    if name == "corpus":
        return corpus()
    lines = (ROOT / f"benches/{name}.jsonl").read_text().splitlines()
    table = orders() if name == "orders" else lineitem()
    return table.combine_chunks(), [Condition(**json.loads(line)) for line in lines]


def tpch(name: str) -> pa.Table:
    """A table at scale 1, with Utf8 for text. It is generated once."""
    folder = ROOT / "target/tpch"
    if not (folder / f"{name}.parquet").exists():
        subprocess.run(["tpchgen-cli", "parquet", "-s1", "-T", name, "-o", folder], check=True)
    return with_text_as(pq.read_table(folder / f"{name}.parquet"), pa.string())


def lineitem() -> pa.Table:
    table = tpch("lineitem")
    prices, table = table["l_extendedprice"], with_doubles(table)
    table = table.set_column(4, "l_quantity", table["l_quantity"].cast(pa.int64()))
    table = table.append_column("n_quantity", with_nulls(table["l_quantity"], seed=1))
    table = table.append_column("n_shipmode", with_nulls(table["l_shipmode"], seed=2))
    return table.append_column("d_price", prices)


def orders() -> pa.Table:
    """Each order with its customer's columns, a balance with nulls, and the total as a decimal."""
    table, customers = tpch("orders"), tpch("customer")
    customers = customers.take(pc.index_in(table["o_custkey"], customers["c_custkey"]))
    for name in customers.column_names[1:]:
        table = table.append_column(name, customers[name])
    totals, table = table["o_totalprice"], with_doubles(table)
    table = table.append_column("n_acctbal", with_nulls(table["c_acctbal"], seed=1))
    table = table.append_column("n_clerk", with_nulls(table["o_clerk"], seed=2))
    return table.append_column("d_total", totals)


def corpus() -> tuple[pa.Table, list[Condition]]:
    """The conformance table's rows, drawn at random, and the conditions that people write."""
    table = pa.ipc.open_file(CORPUS / "table.arrow").read_all()
    rows = np.random.default_rng(1).integers(0, table.num_rows, CORPUS_ROWS)
    cases = map(json.loads, (CORPUS / "java.jsonl").read_text().split("\n")[:-1])
    chosen = [it for it in cases if it["group"] in ("hop", "everyday") and it["outcomes"]]
    return table.take(rows), [Condition(it["condition"], it["condition"]) for it in chosen]


def with_text_as(table: pa.Table, layout: pa.DataType) -> pa.Table:
    def cast(chunk: pa.Array) -> pa.Array:
        # pyarrow 23 gives views of short text an absent buffer, and crashes on exporting that.
        validity, *buffers = chunk.cast(layout).buffers()
        buffers = [it for it in buffers if it is not None]
        return pa.Array.from_buffers(layout, len(chunk), [validity, *buffers])

    texts = (pa.string(), pa.string_view())
    columns = [
        pa.chunked_array(map(cast, it.chunks)) if it.type in texts else it for it in table.columns
    ]
    return pa.table(columns, table.column_names)


def with_doubles(table: pa.Table) -> pa.Table:
    """Through text, since Arrow's own cast does not give the nearest double."""
    columns = [
        it.cast(pa.string()).cast(pa.float64()) if pa.types.is_decimal(it.type) else it
        for it in table.columns
    ]
    return pa.table(columns, table.column_names)


def with_nulls(column: pa.ChunkedArray, seed: int) -> pa.ChunkedArray:
    return pc.if_else(np.random.default_rng(seed).random(len(column)) < 0.1, None, column)
