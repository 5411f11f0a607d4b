"""A compiled condition, over each kind of table."""

import sys
from collections.abc import Mapping
from typing import Any, Generic, NamedTuple, TypeVar, Unpack

import pyarrow as pa

from . import _batches, _kinds, _native, _readers
from ._compiled import Compiled
from ._options import Dialect, KeywordOptions, OnError, Options, Scalar, to_json

T = TypeVar("T")


class Split(NamedTuple, Generic[T]):
    """Every row of the input, each in one of three, in input order."""

    matched: T
    unmatched: T
    errors: T
    """The rows that threw, with a last column `errorMessage`. Empty unless errors are collected."""


class Filter(Compiled[_native.Filter]):
    """A condition, compiled to machine code. Threads can share it, and it pickles.

    `schema` is an Arrow schema, or a table that has one. A call releases the GIL, and uses up to
    `threads` on a large table: by default, all cores.
    """

    _kind = _native.Filter

    def __init__(
        self,
        condition: str,
        schema: Any,
        dialect: Dialect = "java",
        variables: Mapping[str, Scalar] | None = None,
        on_error: OnError = "raise",
        threads: int | None = None,
        **options: Unpack[KeywordOptions],
    ) -> None:
        settings = to_json(dict(options, dialect=dialect, variables=variables, on_error=on_error))
        super().__init__(condition, schema, settings, threads)

    def mask(self, data: Any) -> Any:
        """Whether each row matches: booleans without nulls, in the data's kind of column."""
        data, native = _kinds.known(data), self._native.for_one_input()
        if isinstance(data, pa.RecordBatch):
            return pa.array(self._mask(native, data))
        if isinstance(data, pa.Table):
            return pa.chunked_array([pa.array(self._mask(native, data))])
        if isinstance(data, pa.RecordBatchReader):
            masks = [pa.array(self._mask(native, *it)) for it in _readers.numbered(data)]
            return pa.chunked_array(masks, pa.bool_())
        if _kinds.is_polars(data):
            return sys.modules["polars"].Series(self._mask(native, data))
        mask = pa.array(self._mask(native, _kinds.from_pandas(data, self._columns)))
        return sys.modules["pandas"].Series(mask.to_numpy(zero_copy_only=False), data.index)

    def split(self, data: Any) -> Split[Any]:
        """Sends each row to the table of its outcome. A reader gives three lazy readers."""
        return Split(*self._sides(data))

    def _mask(self, native: _native.Filter, data: Any, first_row: int = 0) -> object:
        narrowed = _kinds.narrowed(data, self._columns)
        return native.mask((narrowed, len(data), first_row, self._threads))

    def _sides_of_pandas(self, native: _native.Filter, frame: Any) -> list[Any]:
        table = _kinds.from_pandas(frame, [*self._columns, native.message_column()])
        return [
            self._take(frame, it) for it in _batches.split_numbers(native, table, self._threads)
        ]


def split(
    data: Any, condition: str, *, threads: int | None = None, **options: Unpack[Options]
) -> Split[Any]:
    """Compiles the condition for this data, and splits it."""
    data = _kinds.known(data)
    return Filter(condition, data, threads=threads, **options).split(data)


def compact(data: Any) -> Any:
    """Copies the values that views and dictionaries of a pyarrow table or batch really use.

    A side of a split shares those with the input, so it holds the other sides' values until then.
    """
    if isinstance(data, pa.Table):
        return pa.Table.from_batches(map(compact, data.to_batches()), data.schema)
    return pa.record_batch(_native.compact(data))
