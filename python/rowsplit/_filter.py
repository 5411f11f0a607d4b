"""A compiled condition, over each kind of table."""

import sys
from collections.abc import Mapping
from typing import Any, Generic, NamedTuple, TypeVar, Unpack

import pyarrow as pa

from . import _batches, _kinds, _native, _readers
from ._errors import Diagnostic
from ._options import Dialect, KeywordOptions, OnError, Options, Scalar, checked_threads, to_json

T = TypeVar("T")


class Split(NamedTuple, Generic[T]):
    """Every row of the input, each in one of three, in input order."""

    matched: T
    unmatched: T
    errors: T
    """The rows that threw, with a last column `errorMessage`. Empty unless errors are collected."""


class Filter:
    """A condition, compiled to machine code. Threads can share it, and it pickles.

    `schema` is an Arrow schema, or a table that has one. A call releases the GIL, and uses up to
    `threads` on a large table: by default, all cores.
    """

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
        self.__setstate__((condition, _kinds.schema_of(schema), settings, checked_threads(threads)))

    def __getstate__(self) -> tuple[str, pa.Schema, str, int | None]:
        return self.condition, self.schema, self._settings, self._threads

    def __setstate__(self, state: tuple[str, pa.Schema, str, int | None]) -> None:
        self.condition, self.schema, self._settings, self._threads = state
        self._native = _native.Filter(self.condition, self.schema, self._settings)
        self._columns = _batches.columns_read(self._native)

    def __repr__(self) -> str:
        return f"Filter({self.condition!r})"

    @property
    def fields_used(self) -> list[str]:
        """The columns that the condition reads. A struct's child is `parent.child`."""
        return [".".join(path) for path in self._native.fields_used()]

    @property
    def warnings(self) -> list[Diagnostic]:
        """The parts of the condition that can never do what they seem to."""
        return [Diagnostic(*fields) for fields in self._native.warnings()]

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
        data, native = _kinds.known(data), self._native.for_one_input()
        if isinstance(data, pa.RecordBatch):
            return Split(*_batches.split(native, data))
        if isinstance(data, pa.RecordBatchReader):
            schemas = _batches.schemas(native, data.schema)
            splits = (_batches.split(native, *it) for it in _readers.numbered(data))
            return Split(*_readers.fan_out(schemas, splits))
        if _kinds.is_pandas(data):
            return self._split_pandas(native, data)
        sides = native.split((_kinds.exported(data), len(data), 0, self._threads))
        return Split(*(_kinds.like(data, side) for side in sides))

    def _mask(self, native: _native.Filter, data: Any, first_row: int = 0) -> object:
        narrowed = _kinds.narrowed(data, self._columns)
        return native.mask((narrowed, len(data), first_row, self._threads))

    def _split_pandas(self, native: _native.Filter, frame: Any) -> Split[Any]:
        """Splits row numbers, so that the index, the dtypes and Python objects stay as they are."""
        table = _kinds.from_pandas(frame, [*self._columns, native.message_column()])

        def rows_of(side: _batches.Rows) -> Any:
            rows = frame.take(side.numbers.to_numpy())
            if side.messages is not None:
                rows[native.message_column()] = side.messages.to_pandas().array
            return rows

        return Split(*map(rows_of, _batches.split_numbers(native, table, self._threads)))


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
