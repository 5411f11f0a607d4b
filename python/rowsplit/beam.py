"""rowsplit in Apache Beam pipelines, batch or streaming."""

from collections.abc import Iterator, Mapping
from datetime import UTC, date, datetime
from typing import Any, Generic, Unpack

import apache_beam as beam
import numpy
import pyarrow as pa
from apache_beam.typehints.native_type_compatibility import convert_to_python_type
from apache_beam.typehints.row_type import RowTypeConstraint
from apache_beam.utils.windowed_value import WindowedValue

from . import _batches, _filter, _kinds, _native
from ._batches import Native
from ._errors import ConditionError
from ._options import Options, to_json
from ._projection import Projected
from ._shipping import Shipped, ship

__all__ = ["Project", "Split"]

_NUMBERS = (numpy.int8, numpy.int16, numpy.int32, numpy.int64, numpy.float32, numpy.float64)
_TYPES: dict[type, pa.DataType] = {
    bool: pa.bool_(),
    int: pa.int64(),
    float: pa.float64(),
    str: pa.string(),
    bytes: pa.binary(),
    date: pa.date32(),
    **{kind: pa.from_numpy_dtype(kind) for kind in _NUMBERS},
}
_BATCH_ROWS = 4096


class Split(beam.PTransform):  # type: ignore[misc]
    """Sends each row to the output tagged `matched`, `unmatched` or `errors`.

    Elements are rows (dicts, `beam.Row`s, named tuples) or pyarrow tables or batches. `schema` is
    their Arrow schema, and is not needed if the PCollection has a Beam schema.
    """

    def __init__(self, condition: str, schema: Any = None, **options: Unpack[Options]) -> None:
        super().__init__()
        self._condition, self._schema, self._options = condition, schema, options

    def default_label(self) -> str:
        return f"Split({self._condition[:60]})"

    def expand(self, rows: beam.PCollection) -> Any:
        schema = _arrow_schema(self._schema, rows)
        shipped = _ship(_native.Filter, self._condition, schema, self._options, rows)
        return _outputs(rows, _SplitFn(shipped, schema))


class Project(beam.PTransform):  # type: ignore[misc]
    """Projects each row. Elements and `schema` are as for `Split`.

    If errors are collected, it has the outputs tagged `rows` and `errors`.
    """

    def __init__(
        self,
        where: str,
        apply: str,
        schema: Any = None,
        *,
        keep_matched: bool = False,
        keep_remaining: bool = True,
        **options: Unpack[Options],
    ) -> None:
        super().__init__()
        self._source = (where, apply, keep_matched, keep_remaining)
        self._schema, self._options = schema, options

    def default_label(self) -> str:
        return f"Project({self._source[0][:60]})"

    def expand(self, rows: beam.PCollection) -> Any:
        schema = _arrow_schema(self._schema, rows)
        shipped = _ship(_native.Projection, self._source, schema, self._options, rows)
        outputs = _outputs(rows, _ProjectFn(shipped, schema))
        return outputs if shipped.compiled().collects_errors() else outputs.rows


def _outputs(rows: beam.PCollection, function: "_BatchingFn[Native]") -> Any:
    outputs = rows | beam.ParDo(function).with_outputs(*function.tags)
    sides = _batches.schemas(function.shipped.compiled(), function.schema)
    for tag, side in zip(function.tags, sides, strict=True):
        is_unchanged = tag != "rows" and side == function.schema
        outputs[tag].element_type = rows.element_type if is_unchanged else Any
        outputs[tag].is_bounded = rows.is_bounded
    return outputs


def _arrow_schema(given: Any, rows: beam.PCollection) -> pa.Schema:
    if given is not None:
        return _kinds.schema_of(given)
    # Beam's own conversion to Arrow knows neither dates nor `int | None`.
    hint = rows.element_type
    row_type = (
        hint if isinstance(hint, RowTypeConstraint) else RowTypeConstraint.from_user_type(hint)
    )
    if row_type is None:
        raise TypeError("the PCollection has no Beam schema: give `schema`")
    return pa.schema({name: _arrow_type(hint) for name, hint in row_type._fields})


def _arrow_type(hint: Any) -> pa.DataType:
    hint = convert_to_python_type(hint)
    return next((it for kind, it in _TYPES.items() if hint in (kind, kind | None)), _kinds.OPAQUE)


def _ship(
    kind: type[Native],
    source: Any,
    schema: pa.Schema,
    options: Mapping[str, Any],
    rows: beam.PCollection,
) -> Shipped[Native]:
    """A stream's present moves on. Each worker has its own seed, as bundles have no numbers."""
    if rows.is_bounded and options.get("now") is None:
        options = {**options, "now": datetime.now(UTC)}
    opaque = [field.name for field in schema if field.type == _kinds.OPAQUE]
    advice = f"the Beam schema gives no Arrow type for {', '.join(opaque)}: give `schema`"
    try:
        shipped = ship(kind, source, schema, to_json(options))
    except ConditionError as error:
        if opaque:
            error.add_note(advice)
        raise
    if set(opaque) & set(_batches.columns_read(shipped.compiled())):
        raise TypeError(advice)
    return shipped


class _BatchingFn(beam.DoFn, Generic[Native]):  # type: ignore[misc]
    """Gathers rows within a bundle, each with its own timestamp, window and pane.

    Beam's `BatchElements` would give them all the timestamp of their batch.
    """

    tags: tuple[str, ...]

    def __init__(self, shipped: Shipped[Native], schema: pa.Schema) -> None:
        self.shipped: Shipped[Native] = shipped
        self.schema = schema

    def start_bundle(self) -> None:
        self._rows: list[WindowedValue] = []

    def process(
        self,
        element: Any,
        timestamp: Any = beam.DoFn.TimestampParam,
        window: Any = beam.DoFn.WindowParam,
        pane: Any = beam.DoFn.PaneInfoParam,
    ) -> Iterator[Any]:
        if isinstance(element, (pa.Table, pa.RecordBatch)):
            yield from self.on_table(element)
            return
        self._rows.append(WindowedValue(element, timestamp, (window,), pane))
        if len(self._rows) == _BATCH_ROWS:
            yield from self.finish_bundle()

    def finish_bundle(self) -> Iterator[Any]:
        rows, self._rows = self._rows, []
        if not rows:
            return
        native = self.shipped.compiled().for_one_input()
        schema = pa.schema(map(self.schema.field, _batches.columns_read(native)))
        read = pa.Table.from_pylist([_fields(row.value) for row in rows], schema)
        sides = self.on_rows(native, rows, read if schema else _kinds.no_columns(len(rows)))
        for tag, side in zip(self.tags, sides, strict=True):
            yield from (beam.TaggedOutput(tag, row) for row in side)

    def on_table(self, table: pa.Table | pa.RecordBatch) -> Iterator[Any]:
        split = _batches.split_table if isinstance(table, pa.Table) else _batches.split
        sides = split(self.shipped.compiled().for_one_input(), table)
        for tag, side in zip(self.tags, sides, strict=True):
            if side.num_rows:
                # A runner may serialise it, along with whatever its buffers hold.
                yield beam.TaggedOutput(tag, _filter.compact(side))

    def on_rows(
        self, native: Native, rows: list[WindowedValue], read: pa.Table
    ) -> list[list[WindowedValue]]:
        raise NotImplementedError


class _SplitFn(_BatchingFn[_native.Filter]):
    tags = _filter.Split._fields

    def on_rows(
        self, native: _native.Filter, rows: list[WindowedValue], read: pa.Table
    ) -> list[list[WindowedValue]]:
        sides = _batches.split_numbers(native, read)
        return [_take(rows, side, native.message_column()) for side in sides]


class _ProjectFn(_BatchingFn[_native.Projection]):
    tags = Projected._fields

    def on_rows(
        self, native: _native.Projection, rows: list[WindowedValue], read: pa.Table
    ) -> list[list[WindowedValue]]:
        columns, numbers, errors = _batches.project_numbers(native, read, self.schema.names)
        kept = [rows[number] for number in numbers]
        inputs = [_fields(row.value) for row in kept]
        values = {
            name: [it.get(source) for it in inputs]
            if isinstance(source, str)
            else source.to_pylist()
            for name, source in columns
        }
        projected = [
            _like(row, {name: column[number] for name, column in values.items()})
            for number, row in enumerate(kept)
        ]
        return [projected, _take(rows, errors, native.message_column())]


def _take(rows: list[WindowedValue], side: _batches.Rows, column: str) -> list[WindowedValue]:
    taken = [rows[number] for number in side.numbers.to_pylist()]
    if side.messages is None:
        return taken
    return [
        _like(row, {**_fields(row.value), column: message})
        for row, message in zip(taken, side.messages.to_pylist(), strict=True)
    ]


def _fields(row: Any) -> Mapping[str, Any]:
    if isinstance(row, Mapping):
        return row
    fields: Mapping[str, Any] = row._asdict() if hasattr(row, "_asdict") else vars(row)
    return fields


def _like(row: WindowedValue, fields: dict[str, Any]) -> WindowedValue:
    return row.with_value(fields if isinstance(row.value, Mapping) else beam.Row(**fields))
