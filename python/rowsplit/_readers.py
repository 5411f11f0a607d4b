"""Several lazy readers over one pass through a source."""

import threading
import weakref
from collections import deque
from collections.abc import Iterable, Iterator, Sequence

import pyarrow as pa


def numbered(batches: Iterable[pa.RecordBatch]) -> Iterator[tuple[pa.RecordBatch, int]]:
    """Each batch, with the number of its first row."""
    first_row = 0
    for batch in batches:
        yield batch, first_row
        first_row += batch.num_rows


def fan_out(
    schemas: Sequence[pa.Schema], source: Iterator[Sequence[pa.RecordBatch]]
) -> list[pa.RecordBatchReader]:
    """One reader for each position of the source's items.

    Batches wait for a reader that is behind, and are dropped once nobody holds it.
    """
    queues: list[deque[pa.RecordBatch]] = [deque() for _ in schemas]
    shared = _Shared(source, queues)
    return [
        pa.RecordBatchReader.from_batches(schema, shared.batches(queue))
        for schema, queue in zip(schemas, queues, strict=True)
    ]


class _Shared:
    def __init__(
        self, source: Iterator[Sequence[pa.RecordBatch]], queues: list[deque[pa.RecordBatch]]
    ) -> None:
        self._source = source
        self._queues = [weakref.ref(queue) for queue in queues]
        self._lock = threading.Lock()
        self._failure: BaseException | None = None

    def batches(self, queue: deque[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        while queue or self._refill(queue):
            yield queue.popleft()

    def _refill(self, wanted: deque[pa.RecordBatch]) -> bool:
        with self._lock:
            while not wanted:
                # Every reader must fail, or it would seem to have had all of its rows.
                if self._failure is not None:
                    raise self._failure
                try:
                    for reference, batch in zip(self._queues, next(self._source), strict=True):
                        if (queue := reference()) is not None and batch.num_rows:
                            queue.append(batch)
                except StopIteration:
                    return False
                except BaseException as failure:
                    self._failure = failure
            return True
