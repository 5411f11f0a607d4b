"""Values into and out of Flink's vectorised functions, exactly.

Flink hands columns over as pandas, which rounds a BIGINT that has nulls and cannot tell NaN from
null. So nulls travel beside the values, in a ROW, which the planner never folds into a literal.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import pyarrow as pa
import pyarrow.compute
from pyflink.table import DataTypes, Expression, types
from pyflink.table.expressions import col, lit, map_, row, to_timestamp_ltz

from . import _kinds


def arrow_schema(columns: dict[str, types.DataType]) -> pa.Schema:
    return pa.schema({name: _arrow_type(kind) for name, kind in columns.items()})


def _arrow_type(kind: types.DataType) -> pa.DataType:
    if isinstance(kind, types.RowType):
        return pa.struct(arrow_schema(_children(kind)))
    if not _has_values(kind):
        return _kinds.OPAQUE
    arrow = types.to_arrow_type(kind)
    is_instant = isinstance(kind, types.LocalZonedTimestampType)
    return pa.timestamp(arrow.unit, "UTC") if is_instant else arrow


def _children(kind: types.RowType) -> dict[str, types.DataType]:
    return {field.name: field.data_type for field in kind}


def _has_values(kind: types.DataType) -> bool:
    """Of the other types, a condition can only ask whether they are null."""
    others = (
        types.NullType,
        types.YearMonthIntervalType,
        types.DayTimeIntervalType,
        types.ZonedTimestampType,
    )
    return isinstance(kind, types.AtomicType) and not isinstance(kind, others)


def arguments(columns: dict[str, types.DataType]) -> list[Expression]:
    return [row(True), *(it for name, kind in columns.items() for it in _parts(col(name), kind))]


def _parts(value: Expression, kind: types.DataType) -> Iterator[Expression]:
    if isinstance(kind, types.LocalZonedTimestampType):
        yield map_("", value)  # A ROW cannot carry it, and alone it is shifted by the zone.
    elif isinstance(kind, types.IntegralType):
        yield row(value.is_null, value.if_null(lit(0).cast(kind)))
    elif _has_values(kind):
        yield row(value.is_null, value)
    else:
        yield row(value.is_null)
    if isinstance(kind, types.RowType):
        for name, child in _children(kind).items():
            yield from _parts(value.get(name), child)


def table(columns: dict[str, types.DataType], values: Sequence[Any]) -> pa.Table:
    parts = iter(values)
    rows = pa.nulls(len(next(parts)))
    return pa.table([rows, *(_array(parts, kind) for kind in columns.values())], ["", *columns])


def _array(parts: Iterator[Any], kind: types.DataType) -> pa.Array:
    part, arrow = next(parts), _arrow_type(kind)
    if isinstance(kind, types.LocalZonedTimestampType):
        return pa.array([instant for [(_, instant)] in part], arrow)
    is_null = part.iloc[:, 0].to_numpy(bool)
    if isinstance(kind, types.RowType):
        children = [_array(parts, child) for child in _children(kind).values()]
        return pa.StructArray.from_arrays(children, fields=list(arrow), mask=pa.array(is_null))
    values = part.iloc[:, 1].to_numpy() if _has_values(kind) else [[]] * len(part)
    return pa.array(values, arrow, mask=is_null, from_pandas=False)


def computed(arrow: pa.DataType, part: Callable[[types.DataType], Expression]) -> Expression:
    """Reads a column that `results` wrote. `part` gives the function's next result."""
    if pa.types.is_floating(arrow):
        kind = types.from_arrow_type(arrow)
        is_nan, value = part(DataTypes.BOOLEAN()), part(kind)
        return is_nan.then(lit("NaN").cast(kind), value)
    if _is_instant(arrow):
        return to_timestamp_ltz(part(DataTypes.BIGINT()), 3)
    return part(types.from_arrow_type(arrow))


def results(column: pa.ChunkedArray) -> list[list[Any]]:
    if pa.types.is_floating(column.type):
        return [pa.compute.is_nan(column).to_pylist(), column.to_pylist()]
    if _is_instant(column.type):
        column = pa.compute.floor_temporal(
            column.cast(pa.timestamp(column.type.unit)), 1, "millisecond"
        )
        column = column.cast(pa.timestamp("ms")).cast(pa.int64())
    return [column.to_pylist()]


def _is_instant(arrow: pa.DataType) -> bool:
    return bool(pa.types.is_timestamp(arrow) and arrow.tz)
