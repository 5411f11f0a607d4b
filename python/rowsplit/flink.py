"""rowsplit on PyFlink tables, batch or streaming, through a vectorised function."""

from collections.abc import Mapping
from typing import Any, Generic, Unpack

import numpy
import pandas
import pyarrow as pa
from pyflink.table import Expression, Table, types
from pyflink.table.expressions import col
from pyflink.table.udf import ScalarFunction, udf

from . import _batches, _flink_values, _native
from ._batches import Native
from ._errors import OptionsError
from ._filter import Split
from ._options import Options
from ._projection import Projected
from ._shipping import Shipped, pinned, ship

__all__ = ["project", "split"]

_RESULT = "_rowsplit_result"
# The first character of the function's result, for each outcome. The rest is the message.
_MARKS = _MATCH, _NO_MATCH, _ERROR = "M", "N", "E"


def split(table: Table, condition: str, **options: Unpack[Options]) -> Split[Table]:
    """One table for each outcome. The condition is checked now, before any job starts.

    The zone is the table environment's and the present is now, unless the options give them.
    """
    schema = _flink_values.arrow_schema(_column_types(table))
    shipped = ship(_native.Filter, condition, schema, _settings(table, options))
    marked = _with_result(table, _SplitFunction(shipped, table), types.DataTypes.STRING())
    sides = zip(_MARKS, _batches.schemas(shipped.compiled(), schema), strict=True)
    return Split(*(_side(marked, col(_RESULT), *it) for it in sides))


def project(
    table: Table,
    where: str,
    apply: str,
    *,
    keep_matched: bool = False,
    keep_remaining: bool = True,
    **options: Unpack[Options],
) -> Any:
    """The projected table, or a `Projected` if errors are collected."""
    schema = _flink_values.arrow_schema(_column_types(table))
    source = (where, apply, keep_matched, keep_remaining)
    shipped = ship(_native.Projection, source, schema, _settings(table, options))
    native = shipped.compiled()
    output, errors = _batches.schemas(native, schema)
    parts = [types.DataTypes.STRING()]

    def part(kind: types.DataType) -> Expression:
        parts.append(kind)
        return col(_RESULT).get(f"f{len(parts) - 1}")

    columns = [
        (_flink_values.computed(field.type, part) if origin is None else col(origin)).alias(
            field.name
        )
        for field, origin in zip(output, native.origins(), strict=True)
    ]
    result = types.RowType([types.RowField(f"f{number}", it) for number, it in enumerate(parts)])
    marked = _with_result(table, _ProjectFunction(shipped, table), result)
    mark = col(_RESULT).get("f0")
    rows = _having(marked, mark, _MATCH).select(*columns)
    return (
        Projected(rows, _side(marked, mark, _ERROR, errors)) if native.collects_errors() else rows
    )


def _with_result(table: Table, function: "_Function[Native]", kind: types.DataType) -> Table:
    call = udf(function, result_type=kind, func_type="pandas")
    return table.add_columns(call(*_flink_values.arguments(function.read)).alias(_RESULT))


def _having(marked: Table, outcome: Expression, mark: str) -> Table:
    """Names the outcome twice. The planner then cannot merge this filter with an earlier one, which
    would run the function on rows that the earlier one drops, and where it may throw.
    """
    return marked.where((outcome >= mark) & (outcome.substring(1, 1) == mark))


def _side(marked: Table, outcome: Expression, mark: str, schema: pa.Schema) -> Table:
    """The input's rows of one outcome, with their message if `schema` has a column for it."""
    rows = _having(marked, outcome, mark)
    if schema.names[-1] not in marked.get_resolved_schema().get_column_names():
        rows = rows.add_columns(outcome.substring(2).alias(schema.names[-1]))
    return rows.drop_columns(col(_RESULT))


class _Function(ScalarFunction, Generic[Native]):  # type: ignore[misc]
    def __init__(self, shipped: Shipped[Native], table: Table) -> None:
        if shipped.compiled().is_random():
            raise OptionsError(
                "Flink may evaluate a row more than once, so `Math.random()` could lose it;"
                " store a random number in a column, and read that"
            )
        columns = _column_types(table)
        self.shipped: Shipped[Native] = shipped
        self.names = list(columns)
        self.read = {name: columns[name] for name in _batches.columns_read(shipped.compiled())}

    def is_deterministic(self) -> bool:
        """Keeps the planner from copying the call into filters: see `_having`."""
        return False


class _SplitFunction(_Function[_native.Filter]):
    def eval(self, *arguments: Any) -> pandas.Series:
        read = _flink_values.table(self.read, arguments)
        sides = _batches.split_numbers(self.shipped.compiled(), read)
        return _outcomes(len(read), dict(zip(_MARKS, sides, strict=True)))


class _ProjectFunction(_Function[_native.Projection]):
    def eval(self, *arguments: Any) -> pandas.DataFrame:
        read = _flink_values.table(self.read, arguments)
        columns, kept, errors = _batches.project_numbers(self.shipped.compiled(), read, self.names)
        parts = [_outcomes(len(read), {_ERROR: errors})]
        for _, source in columns:
            if not isinstance(source, str):
                parts += (pandas.Series(it, kept, object) for it in _flink_values.results(source))
        return pandas.concat(parts, axis=1, ignore_index=True)


def _outcomes(rows: int, sides: dict[str, _batches.Rows]) -> pandas.Series:
    outcomes = numpy.full(rows, _MATCH, object)
    for mark, (numbers, messages) in sides.items():
        texts = "" if messages is None else messages.fill_null("").to_numpy()
        outcomes[numbers.to_numpy()] = mark + texts
    return pandas.Series(outcomes)


def _column_types(table: Table) -> dict[str, types.DataType]:
    schema = table.get_resolved_schema()
    return dict(zip(schema.get_column_names(), schema.get_column_data_types(), strict=True))


def _settings(table: Table, options: Mapping[str, Any]) -> str:
    return pinned(options, table._t_env.get_config().get_local_timezone())
