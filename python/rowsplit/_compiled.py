"""What a filter and a projection share: each sends a table's rows to several tables."""

from typing import Any, Generic

import pyarrow as pa

from . import _batches, _kinds, _readers
from ._batches import Native
from ._errors import Diagnostic, OptionsError

# The source, the schema, the options as JSON, and the threads.
State = tuple[Any, pa.Schema, str, int | None]


class Compiled(Generic[Native]):
    _kind: type[Native]

    def __init__(self, source: Any, schema: Any, settings: str, threads: int | None) -> None:
        if threads is not None and threads < 1:
            raise OptionsError(f"`threads` is {threads}; give at least 1, or None for all cores")
        self.__setstate__((source, _kinds.schema_of(schema), settings, threads))

    def __getstate__(self) -> State:
        return self._source, self.schema, self._settings, self._threads

    def __setstate__(self, state: State) -> None:
        self._source, self.schema, self._settings, self._threads = state
        self._native: Native = self._kind(self._source, self.schema, self._settings)
        self._columns = _batches.columns_read(self._native)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._source!r})"

    @property
    def fields_used(self) -> list[str]:
        """The columns that it reads. A struct's child is `parent.child`."""
        return [".".join(path) for path in self._native.fields_used()]

    @property
    def warnings(self) -> list[Diagnostic]:
        """The parts that can never do what they seem to."""
        return [Diagnostic(*fields) for fields in self._native.warnings()]

    def _sides(self, data: Any) -> list[Any]:
        data, native = _kinds.known(data), self._native.for_one_input()
        if isinstance(data, pa.RecordBatch):
            return _batches.split(native, data)
        if isinstance(data, pa.RecordBatchReader):
            splits = (_batches.split(native, *it) for it in _readers.numbered(data))
            return _readers.fan_out(_batches.schemas(native, data.schema), splits)
        if _kinds.is_pandas(data):
            return self._sides_of_pandas(native, data)
        sides = native.split((_kinds.exported(data), len(data), 0, self._threads))
        return [_kinds.like(data, side) for side in sides]

    def _sides_of_pandas(self, native: Native, frame: Any) -> list[Any]:
        """Takes rows by number, so that the index, dtypes and Python objects stay as they are."""
        raise NotImplementedError

    def _take(self, frame: Any, rows: _batches.Rows) -> Any:
        taken = frame.take(rows.numbers.to_numpy())
        if rows.messages is not None:
            taken[self._native.message_column()] = _kinds.to_pandas(rows.messages)
        return taken
