"""rowsplit on Spark DataFrames, batch or streaming, through `mapInArrow`."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Unpack

import pyarrow as pa
from pyspark.sql import DataFrame
from pyspark.sql.functions import monotonically_increasing_id
from pyspark.sql.pandas.types import from_arrow_type, to_arrow_schema
from pyspark.sql.types import StructField, StructType

from . import _batches, _native, _readers
from ._batches import Native
from ._filter import Split
from ._options import Options
from ._projection import Projected
from ._shipping import Shipped, pinned, ship

__all__ = ["project", "split"]

_ZONE = "spark.sql.session.timeZone"
_ROW_NUMBER = "_rowsplit_row"


def split(df: DataFrame, condition: str, **options: Unpack[Options]) -> Split[DataFrame]:
    """One lazy DataFrame for each outcome. The condition is checked now, before any job starts.

    The zone is the session's and the present is now, unless the options give them.
    """
    shipped = ship(_native.Filter, condition, _arrow_schema(df), _settings(df, options))
    kept = df.schema.fields
    return Split(*_sides(df, shipped, [kept, kept, kept]))


def project(
    df: DataFrame,
    where: str,
    apply: str,
    *,
    keep_matched: bool = False,
    keep_remaining: bool = True,
    **options: Unpack[Options],
) -> Any:
    """The projected DataFrame, or a `Projected` if errors are collected."""
    source = (where, apply, keep_matched, keep_remaining)
    shipped = ship(_native.Projection, source, _arrow_schema(df), _settings(df, options))
    native = shipped.compiled()
    kept = [None if origin is None else df.schema[origin] for origin in native.origins()]
    rows, errors = _sides(df, shipped, [kept, df.schema.fields])
    return Projected(rows, errors) if native.collects_errors() else rows


def _sides(
    df: DataFrame, shipped: Shipped[Native], kept: Sequence[Sequence[StructField | None]]
) -> list[DataFrame]:
    """`kept` has, for each side's first columns, the input's field that each is."""
    schemas = _batches.schemas(shipped.compiled(), _arrow_schema(df))
    is_numbered = shipped.compiled().is_random()
    if is_numbered:
        # Each side is a job of its own, so all must find each row under the same number.
        df = df.withColumn(_ROW_NUMBER, monotonically_increasing_id()).localCheckpoint(eager=False)

    def side(index: int) -> DataFrame:
        def run(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
            native = shipped.compiled()
            for batch, first_row in _readers.numbered(it for it in batches if it.num_rows):
                if is_numbered:
                    first_row = batch[_ROW_NUMBER][0].as_py()
                    batch = batch.drop_columns(_ROW_NUMBER)
                yield pa.record_batch(native.split_batch(batch, first_row)[index])

        fields = itertools.starmap(_field, itertools.zip_longest(schemas[index], kept[index]))
        return df.mapInArrow(run, StructType(list(fields)))

    return [side(index) for index in range(len(schemas))]


def _field(field: pa.Field, kept: StructField | None) -> StructField:
    if kept is None:
        return StructField(field.name, from_arrow_type(field.type, prefer_timestamp_ntz=True))
    return StructField(field.name, kept.dataType, kept.nullable, kept.metadata)


def _arrow_schema(df: DataFrame) -> pa.Schema:
    return to_arrow_schema(df.schema, timezone=df.sparkSession.conf.get(_ZONE))


def _settings(df: DataFrame, options: Mapping[str, Any]) -> str:
    return pinned(options, df.sparkSession.conf.get(_ZONE))
