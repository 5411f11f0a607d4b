"""What an engine's driver sends to its workers."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Generic

import pyarrow as pa

from . import _native
from ._batches import Native
from ._options import to_json


@dataclass(frozen=True)
class Shipped(Generic[Native]):
    """A native class and its arguments. Each process compiles it once, whatever its tasks."""

    kind: type[Native]
    source: Any
    # As bytes, since two schemas are equal whatever their metadata.
    schema: bytes
    settings: str

    @functools.lru_cache(maxsize=64)  # noqa: B019 - outliving the task is the point
    def compiled(self) -> Native:
        return self.kind(self.source, pa.ipc.read_schema(pa.py_buffer(self.schema)), self.settings)


def ship(kind: type[Native], source: Any, schema: pa.Schema, settings: str) -> Shipped[Native]:
    """Fails here, on the driver, if it does not compile."""
    shipped = Shipped(kind, source, schema.serialize().to_pybytes(), settings)
    shipped.compiled()
    return shipped


def pinned(options: Mapping[str, Any], engine_zone: str) -> str:
    """Settings on which all workers agree: the present, the seed and the zone are fixed."""
    return _native.pinned(to_json({**options, "timezone": options.get("timezone") or engine_zone}))
