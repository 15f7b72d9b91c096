"""Caches Pyodide's memory with the engine loaded, which makes a later start several times faster.

A snapshot is made before any program has run. It is optional, so no failure here is an error.
"""

import tempfile
import time
import zlib
from contextlib import suppress
from pathlib import Path

from guesslib.runner.webassembly.runtime import NodeRuntime

_CHECKSUM_BYTES = 4
_MAX_AGE_SECONDS = 24 * 60 * 60  # of another version's snapshot, when a new one is saved


def load_snapshot(runtime: NodeRuntime) -> bytes | None:
    """Return the cached snapshot, or None if it is missing or damaged."""
    with suppress(OSError), _get_path(runtime).open("rb") as file:
        checksum, snapshot = file.read(_CHECKSUM_BYTES), file.read()
        if snapshot and checksum == _compute_checksum(snapshot):
            return snapshot
    return None


def save_snapshot(runtime: NodeRuntime, snapshot: bytes) -> None:
    """Cache `snapshot` atomically, and remove outdated ones."""
    path = _get_path(runtime)
    with suppress(OSError), tempfile.TemporaryDirectory(dir=path.parent) as directory:
        draft = Path(directory, path.name)
        draft.write_bytes(_compute_checksum(snapshot) + snapshot)
        draft.replace(path)
        for other in path.parent.glob("*.snapshot"):
            if other.stat().st_mtime < time.time() - _MAX_AGE_SECONDS:
                other.unlink()


def _get_path(runtime: NodeRuntime) -> Path:
    return runtime.pyodide_directory.parents[1] / f"{runtime.id}.snapshot"


def _compute_checksum(snapshot: bytes) -> bytes:
    return zlib.crc32(snapshot).to_bytes(_CHECKSUM_BYTES)
