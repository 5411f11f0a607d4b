"""The native filter over pyarrow's batches, for the kinds of table and the engines to share."""

from typing import NamedTuple

import pyarrow as pa

from . import _kinds, _native


class Rows(NamedTuple):
    """The rows of one outcome."""

    numbers: pa.ChunkedArray
    messages: pa.ChunkedArray | None


def empty(schema: pa.Schema) -> pa.RecordBatch:
    return pa.record_batch([pa.nulls(0, field.type) for field in schema], schema=schema)


def columns_read(native: _native.Filter) -> list[str]:
    return list(dict.fromkeys(path[0] for path in native.fields_used()))


def schemas(native: _native.Filter, schema: pa.Schema) -> list[pa.Schema]:
    """The schema of each outcome."""
    return [side.schema for side in split(native, empty(schema))]


def split(
    native: _native.Filter, batch: pa.RecordBatch, first_row: int = 0
) -> list[pa.RecordBatch]:
    return [pa.record_batch(side) for side in native.split_batch(batch, first_row)]


def split_numbers(native: _native.Filter, table: pa.Table, threads: int | None = 1) -> list[Rows]:
    """Splits row numbers, for rows that are not Arrow's. `table` has the columns that are read."""
    # pandas, Beam and Flink each bring NumPy; the package itself does not need it.
    import numpy

    width, unused_name = table.num_columns, "".join(table.column_names) + "#"
    table = table.append_column(unused_name, pa.array(numpy.arange(len(table))))
    sides = map(_kinds.table, native.split((table, len(table), 0, threads)))
    return [Rows(it[width], it[width + 1] if it.num_columns > width + 1 else None) for it in sides]
