"""Compiles a row condition to machine code, and splits tables by it.

Every row gets one of three outcomes: match, no match, or error.
"""

from ._errors import ConditionError, Diagnostic, Error, OptionsError, RowError, SchemaError
from ._filter import Filter, Split, compact, split
from ._native import VERSION
from ._options import Limits, Options
from ._projection import Projected, Projection, project

__version__ = VERSION

__all__ = [
    "ConditionError",
    "Diagnostic",
    "Error",
    "Filter",
    "Limits",
    "Options",
    "OptionsError",
    "Projected",
    "Projection",
    "RowError",
    "SchemaError",
    "Split",
    "compact",
    "project",
    "split",
]
