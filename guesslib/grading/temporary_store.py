"""Keeps values on the disk, so that a large class takes little more memory than a small one.

The standard `shelve` needs files with names, which a killed run would leave behind, with the
students' work in them. It also needs a dbm, and on some systems has only a very slow one.
"""

import os
import pickle
import tempfile
from collections.abc import Hashable


class Shelf[Value]:
    """A mapping in a temporary file. Only values that this process put there are unpickled."""

    def __init__(self) -> None:
        # Unbuffered, so that a forked worker has nothing of ours to flush.
        self._file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        self._places: dict[Hashable, tuple[int, int]] = {}

    def __setitem__(self, key: Hashable, value: Value) -> None:
        data = pickle.dumps(value)
        self._places[key] = self._file.seek(0, os.SEEK_END), len(data)
        while data:
            data = data[self._file.write(data) :]

    def __getitem__(self, key: Hashable) -> Value:
        start, length = self._places[key]
        self._file.seek(start)
        value: Value = pickle.loads(self._file.read(length))
        return value

    def close(self) -> None:
        self._file.close()
