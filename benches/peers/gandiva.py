"""Gandiva, which has no parser: a condition's SQL is rebuilt as its tree of nodes."""

import datetime
from typing import Any

import pyarrow as pa
from sets import Condition

from engines import Count, Unsupported

FUNCTIONS = {
    "eq": "equal",
    "neq": "not_equal",
    "lt": "less_than",
    "lte": "less_than_or_equal_to",
    "gt": "greater_than",
    "gte": "greater_than_or_equal_to",
    "like": "like",
    "add": "add",
    "sub": "subtract",
    "mul": "multiply",
    "mod": "mod",
    "lower": "lower",
    "upper": "upper",
    "trim": "btrim",
    "length": "char_length",
}
ARITHMETIC = {"add", "sub", "mul", "mod", "lower", "upper", "trim"}


def by_gandiva(table: pa.Table, threads: int) -> Count:
    try:
        import sqlglot
        from pyarrow import gandiva
    except ImportError as error:
        raise Unsupported(error) from error
    if threads > 1:
        raise Unsupported("it runs on one thread")
    # Its comparisons of dates take days as they are stored.
    days = (it.with_type(pa.int32()) if it.type == pa.date32() else it for it in table.schema)
    table = table.cast(pa.schema(days))
    batches, pool = table.to_batches(1 << 15), pa.default_memory_pool()

    def count(condition: Condition) -> int:
        tree = Tree(gandiva.TreeExprBuilder(), table.schema)
        try:
            root = tree.builder.make_condition(tree.node(sqlglot.parse_one(condition.sql)))
            compiled = gandiva.make_filter(table.schema, root)
        except pa.ArrowException as error:
            raise Unsupported(error) from error
        return sum(len(compiled.evaluate(batch, pool).to_array()) for batch in batches)

    return count


class Tree:
    def __init__(self, builder: Any, schema: pa.Schema) -> None:
        self.builder, self.schema = builder, schema

    def node(self, sql: Any, beside: pa.DataType | None = None) -> Any:
        """A literal takes the type of what stands `beside` it."""
        if sql.key == "paren":
            return self.node(sql.this, beside)
        if sql.key == "column":
            return self.builder.make_field(self.schema.field(sql.name))
        if sql.key in ("and", "or"):
            return getattr(self.builder, f"make_{sql.key}")([self.node(it) for it in sql.flatten()])
        if sql.key == "in":
            subject = self.node(sql.this)
            members = [it.to_py() for it in sql.expressions]
            return self.builder.make_in_expression(subject, members, subject.return_type())
        if sql.key == "literal" and beside is not None and not pa.types.is_decimal(beside):
            value = float(sql.this) if pa.types.is_floating(beside) else sql.to_py()
            return self.builder.make_literal(value, beside)
        if sql.key == "cast" and sql.is_type("date"):
            days = datetime.date.fromisoformat(sql.this.name) - datetime.date(1970, 1, 1)
            return self.builder.make_literal(days.days, pa.int32())
        if sql.key not in FUNCTIONS or sql.args.get("negate"):
            raise Unsupported(sql.key)
        operands = list(sql.iter_expressions())
        kind = self.node(next(it for it in operands if it.key != "literal")).return_type()
        result = (
            kind if sql.key in ARITHMETIC else pa.int32() if sql.key == "length" else pa.bool_()
        )
        nodes = [self.node(it, kind) for it in operands]
        return self.builder.make_function(FUNCTIONS[sql.key], nodes, result)
