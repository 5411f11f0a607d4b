"""The kinds of table that callers have, as pyarrow's."""

import sys
from collections.abc import Sized
from typing import Any

import pyarrow as pa

# The type of a column that passes through, but whose values Arrow cannot hold.
OPAQUE = pa.list_(pa.null())


def is_pandas(data: object) -> bool:
    return _is_frame_of("pandas", data)


def is_polars(data: object) -> bool:
    return _is_frame_of("polars", data)


def _is_frame_of(library: str, data: object) -> bool:
    # A library that is not imported has made no frame.
    return isinstance(data, getattr(sys.modules.get(library), "DataFrame", ()))


def known(data: Any) -> Any:
    """The data as a pyarrow batch, table or reader, unless it is a pandas or Polars frame."""
    if isinstance(data, (pa.RecordBatch, pa.Table, pa.RecordBatchReader)):
        return data
    if is_pandas(data) or is_polars(data):
        return data
    if hasattr(data, "__arrow_c_array__"):
        return pa.record_batch(data)
    if hasattr(data, "__arrow_c_stream__"):
        return table(data) if isinstance(data, Sized) else pa.RecordBatchReader.from_stream(data)
    raise TypeError(
        f"a {type(data).__name__} is not a table: give one from pyarrow, Polars, pandas or DuckDB,"
        " or anything else with `__arrow_c_stream__` or `__arrow_c_array__`"
    )


def table(stream: object) -> pa.Table:
    # `pyarrow.table` would import pandas to ask whether this is a frame.
    return pa.RecordBatchReader.from_stream(stream).read_all()


def schema_of(source: Any) -> pa.Schema:
    """Takes a schema, or data that has one."""
    if isinstance(source, pa.Schema):
        return source
    if is_pandas(source):
        return pa.schema([_pandas_field(str(name), column) for name, column in source.items()])
    for holder in (source, getattr(source, "schema", None)):
        if hasattr(holder, "__arrow_c_schema__"):
            return pa.schema(holder)
    if hasattr(source, "__arrow_c_stream__"):
        return pa.RecordBatchReader.from_stream(source).schema
    return known(source).schema


def _pandas_field(name: str, column: Any) -> pa.Field:
    try:
        # Only the type of a column of objects depends on its values.
        return pa.field(name, pa.array(column if column.dtype == object else column[:0]).type)
    except pa.ArrowException:
        return pa.field(name, OPAQUE)


def no_columns(rows: int) -> pa.Table:
    """Stands for rows of which nothing is read. pyarrow forgets their number without a column."""
    return pa.table([pa.nulls(rows)], [""])


def from_pandas(frame: Any, names: list[str]) -> pa.Table:
    """The columns with these names, without the index."""
    chosen = [(str(name), column) for name, column in frame.items() if str(name) in names]
    if not chosen:
        return no_columns(len(frame))
    return pa.table([pa.array(column) for _, column in chosen], [name for name, _ in chosen])


def to_pandas(column: pa.ChunkedArray) -> Any:
    """Integers and booleans get nullable dtypes, where pandas would make floats and objects."""
    pandas = sys.modules["pandas"]
    dtypes = {pa.bool_(): pandas.BooleanDtype()}
    if pa.types.is_signed_integer(column.type):
        dtypes[column.type] = pandas.api.types.pandas_dtype(f"Int{column.type.bit_width}")
    return column.to_pandas(types_mapper=dtypes.get).array


def narrowed(data: Any, names: list[str]) -> Any:
    """The same rows with only the named columns, since each column costs time to hand over."""
    if is_polars(data):
        present = [name for name in data.columns if name in names]
        return exported(data[present or data.columns[:1]])
    try:
        return data.select(names)
    except KeyError:
        # The native half says which name is missing, or there twice.
        return data


def exported(data: Any) -> Any:
    """Polars gives a column of nulls a buffer, which pyarrow drops and Arrow's Rust refuses."""
    return pa.RecordBatchReader.from_stream(data) if is_polars(data) else data


def like(data: Any, result: object) -> Any:
    """A native table as the same kind as `data`, which is a pyarrow table or a Polars frame."""
    return sys.modules["polars"].DataFrame(result) if is_polars(data) else table(result)
