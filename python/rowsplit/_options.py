"""Keyword options, and the JSON form in which the native half takes them."""

import json
from collections.abc import Iterable, Mapping
from datetime import date, datetime, tzinfo
from decimal import Decimal
from numbers import Integral, Real
from typing import Any, Literal, TypeAlias, TypedDict
from uuid import UUID

from ._errors import OptionsError

Dialect: TypeAlias = Literal["java", "expr", "talend"]
OnError: TypeAlias = Literal["raise", "collect"]
Scalar: TypeAlias = str | bool | int | float | Decimal | date | UUID
Parameter: TypeAlias = Scalar | tuple[str, Scalar | None]


class Limits(TypedDict, total=False):
    """Bounds for conditions that the caller does not trust."""

    condition_bytes: int
    nesting: int
    variable_depth: int
    regex_backtracking: int
    value_bytes: int
    decimal_digits: int


class KeywordOptions(TypedDict, total=False):
    """The options that `Filter` takes by keyword only."""

    config: Mapping[str, Scalar] | None
    parameters: Mapping[str, Parameter] | None
    column_types: Mapping[str, str] | None
    timezone: str | tzinfo | None
    now: str | datetime | None
    seed: int | None
    limits: Limits | None
    allowed_columns: Iterable[str] | None
    hide_values: bool
    reasons: bool
    error_column: str | None
    baseline_cpu: bool


class Options(KeywordOptions, total=False):
    """The options of a condition. `None` means the default."""

    dialect: Dialect
    variables: Mapping[str, Scalar] | None
    on_error: OnError


# A subclass comes before its base: bool is an int, and datetime a date.
_HOP_TYPES: list[tuple[type, str]] = [
    (str, "String"),
    (bool, "Boolean"),
    (Integral, "Integer"),
    (Real, "Number"),
    (Decimal, "BigNumber"),
    (datetime, "Timestamp"),
    (date, "Date"),
    (UUID, "UUID"),
]


def to_json(options: Mapping[str, Any]) -> str:
    data = {}
    for key, value in options.items():
        if key not in Options.__optional_keys__:
            known = ", ".join(sorted(Options.__optional_keys__))
            raise TypeError(f"`{key}` is not an option; the options are {known}")
        if value is not None:
            data[key] = _plain(key, value)
    return json.dumps(data)


def _plain(key: str, value: Any) -> object:
    match key:
        case "variables" | "config":
            return {name: _typed(name, it)[1] for name, it in value.items()}
        case "parameters":
            return {name: _parameter(name, it) for name, it in value.items()}
        case "column_types" | "limits":
            return dict(value)
        case "now":
            return _typed(key, value)[1]
        case "timezone":
            return str(value)
        case "allowed_columns" if not isinstance(value, str):
            return list(value)
    return value


def _parameter(name: str, value: Parameter) -> tuple[str, str | None]:
    if isinstance(value, tuple):
        type_name, value_of_type = value
        return type_name, None if value_of_type is None else _typed(name, value_of_type)[1]
    return _typed(name, value)


def _typed(name: str, value: Any) -> tuple[str, str]:
    """Hop's name for the value's type, and the value as Java writes it."""
    match next((hop for kind, hop in _HOP_TYPES if isinstance(value, kind)), None):
        case None:
            raise OptionsError(
                f"`{name}` is a {type(value).__name__}; give text, a boolean, a number, a date"
                " or a UUID"
            )
        case "Boolean":
            return "Boolean", json.dumps(value)
        case "Number":
            return "Number", json.dumps(float(value))
        case "Date" | "Timestamp" as hop:
            return hop, value.isoformat()
        case hop:
            return hop, str(value)
