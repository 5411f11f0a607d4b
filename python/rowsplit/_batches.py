"""The native half over pyarrow's batches, for the kinds of table and the engines to share."""

from typing import Any, NamedTuple, TypeVar

import pyarrow as pa

from . import _kinds, _native

Native = TypeVar("Native", _native.Filter, _native.Projection)


class Rows(NamedTuple):
    """The rows of one outcome."""

    numbers: pa.ChunkedArray
    messages: pa.ChunkedArray | None


def columns_read(native: Native) -> list[str]:
    return list(dict.fromkeys(path[0] for path in native.fields_used()))


def schemas(native: Native, schema: pa.Schema) -> list[pa.Schema]:
    """The schema of each side."""
    empty = pa.record_batch([pa.nulls(0, field.type) for field in schema], schema=schema)
    return [side.schema for side in split(native, empty)]


def split(native: Native, batch: pa.RecordBatch, first_row: int = 0) -> list[pa.RecordBatch]:
    return [pa.record_batch(side) for side in native.split_batch(batch, first_row)]


def split_table(native: Native, table: pa.Table, threads: int | None = 1) -> list[pa.Table]:
    return [_kinds.table(side) for side in native.split((table, len(table), 0, threads))]


# Rows that are not Arrow's stay where they are. A table of the columns that are read stands for
# them, and the results name them by number.


def split_numbers(native: _native.Filter, read: pa.Table, threads: int | None = 1) -> list[Rows]:
    sides = split_table(native, _with_numbers(read), threads)
    return [_rows(side, read.num_columns) for side in sides]


def project_numbers(
    native: _native.Projection, read: pa.Table, names: list[str], threads: int | None = 1
) -> tuple[list[tuple[str, str | pa.ChunkedArray]], Any, Rows]:
    """The output's columns, the numbers of its rows, and the errors. `names` are all the input's.

    Each column has its name, and its values or else the name of the input's column that it is.
    """
    import numpy

    unread = [name for name in names if name not in read.column_names]
    table = pa.table(read.columns + [pa.nulls(len(read))] * len(unread), read.column_names + unread)
    rows, threw = split_table(native, _with_numbers(table), threads)
    errors = _rows(threw, table.num_columns)
    columns = [
        (name, values if origin is None else origin)
        for name, values, origin in zip(
            rows.column_names, rows.columns, native.origins(), strict=True
        )
    ]
    return columns, numpy.delete(numpy.arange(len(read)), errors.numbers.to_numpy()), errors


def _with_numbers(table: pa.Table) -> pa.Table:
    # pandas, Beam and Flink each bring NumPy; the package itself does not need it.
    import numpy

    unused_name = "".join(table.column_names) + "#"
    return table.append_column(unused_name, pa.array(numpy.arange(len(table))))


def _rows(side: pa.Table, numbers: int) -> Rows:
    return Rows(side[numbers], side[numbers + 1] if side.num_columns > numbers + 1 else None)
