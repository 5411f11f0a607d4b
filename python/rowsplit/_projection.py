"""A compiled projection, over each kind of table."""

import sys
from typing import Any, Generic, NamedTuple, TypeVar, Unpack

from . import _batches, _kinds, _native
from ._compiled import Compiled
from ._options import Options, to_json

T = TypeVar("T")


class Projected(NamedTuple, Generic[T]):
    """The result of a projection that collects errors. Each row of the input is in one of two."""

    rows: T
    errors: T
    """The input's rows that threw, with a last column `errorMessage`."""


class Projection(Compiled[_native.Projection]):
    """The expression `apply`, compiled once for each column that the predicate `where` picks.

    The other arguments are as for `Filter`.
    """

    _kind = _native.Projection

    def __init__(
        self,
        schema: Any,
        where: str,
        apply: str,
        *,
        keep_matched: bool = False,
        keep_remaining: bool = True,
        threads: int | None = None,
        **options: Unpack[Options],
    ) -> None:
        source = (where, apply, keep_matched, keep_remaining)
        super().__init__(source, schema, to_json(options), threads)

    def project(self, data: Any) -> Any:
        """The projected table, or a `Projected` if errors are collected."""
        rows, errors = self._sides(data)
        return Projected(rows, errors) if self._native.collects_errors() else rows

    def _sides_of_pandas(self, native: _native.Projection, frame: Any) -> list[Any]:
        table = _kinds.from_pandas(frame, self._columns)
        names = [str(name) for name in frame.columns]
        columns, kept, errors = _batches.project_numbers(native, table, names, self._threads)
        rows = frame.take(kept) if len(kept) < len(frame) else frame
        pandas, parts = sys.modules["pandas"], []
        for name, source in columns:
            if isinstance(source, str):
                column = rows.iloc[:, names.index(source)]
                parts.append(column if name == source else column.rename(name))
            else:
                parts.append(pandas.Series(_kinds.to_pandas(source), rows.index, name=name))
        return [pandas.concat([rows.iloc[:, :0], *parts], axis=1), self._take(frame, errors)]


def project(
    data: Any,
    where: str,
    apply: str,
    *,
    keep_matched: bool = False,
    keep_remaining: bool = True,
    threads: int | None = None,
    **options: Unpack[Options],
) -> Any:
    """Compiles the projection for this data, and applies it."""
    data = _kinds.known(data)
    return Projection(
        data,
        where,
        apply,
        keep_matched=keep_matched,
        keep_remaining=keep_remaining,
        threads=threads,
        **options,
    ).project(data)
