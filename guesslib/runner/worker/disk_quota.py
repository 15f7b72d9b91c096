"""Limits the bytes in a game's files, in the same way on every system."""

import builtins
import io
import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from os import fstat, stat, walk  # bound now, because a program may replace them
from typing import Any

from guesslib.runner import limits
from guesslib.runner.model import SLOW_ENDINGS, Ending
from guesslib.runner.worker import termination
from guesslib.runner.worker.step_counter import Meter

_EXCEEDED = Ending("forbidden", message=limits.LARGE_FILES, name="files")


class DiskQuota:
    """Checks each write through `open` or `os.write` before it happens.

    What C code writes, as sqlite3 does, is counted when a file is next opened or the run ends.
    """

    def __init__(self, meter: Meter) -> None:
        self.directory = ""
        self._meter = meter
        self._upper_bound = 0  # on the bytes in use. They are measured when it passes the quota
        self._raw_files: list[io.FileIO] = []  # an open file takes space even when it has no name

    def install(self) -> None:
        """Replace `open` and `os.write`."""
        real_open, real_write = io.open, os.write

        def open(*arguments: Any, **options: Any) -> object:
            file = self._call(real_open, *arguments, **options)
            buffer = getattr(file, "buffer", file)
            raw = getattr(buffer, "raw", buffer)
            if raw.writable():
                # A buffer looks this up on the instance, also when it is closed or collected.
                raw.write = partial(self._write, raw.write)
                self._raw_files = [*self._list_open_files(), raw]
            return file

        def write(descriptor: int, data: bytes, /) -> int:
            return self._write(partial(real_write, descriptor), data)

        vars(builtins)["open"] = vars(io)["open"] = open
        vars(os)["write"] = write

    def check(self, extra_bytes: int = 0) -> None:
        """Stop the run if its files, with `extra_bytes` more, exceed the quota."""
        self._upper_bound = self._measure() + extra_bytes
        if self._upper_bound > limits.DISK_BYTES:
            self._meter.stop(_EXCEEDED.kind, _EXCEEDED.message, _EXCEEDED.name)

    def finish_run(self) -> None:
        """Check what a run has left, before its directory is emptied."""
        ending = self._meter.ending
        was_stopped = ending and (ending.kind == "forbidden" or ending.kind in SLOW_ENDINGS)
        if not was_stopped and self._measure() > limits.DISK_BYTES:
            self._meter.ending = _EXCEEDED
        self._upper_bound = 0

    def release_files(self) -> None:
        """Let the garbage collector close the files that a run has left open."""
        self._raw_files = []

    def _write(self, real_write: Callable[[bytes], int], data: bytes) -> int:
        size = memoryview(data).nbytes
        self._upper_bound += size
        if self._upper_bound > limits.DISK_BYTES:
            self.check(size)
        return int(self._call(real_write, data))

    def _call(self, function: Callable[..., Any], /, *arguments: Any, **options: Any) -> Any:
        """Call `function`. A disk error stops the run, so that the program cannot hide it."""
        try:
            return function(*arguments, **options)
        except OSError as error:
            if error.errno in termination.DISK_ERRORS:
                self._meter.stop("forbidden", limits.NO_DISK_SPACE, "disk")
            raise

    def _list_open_files(self) -> list[io.FileIO]:
        return [raw for raw in self._raw_files if not raw.closed]

    def _measure(self) -> int:
        sizes = {}  # by inode
        for parent, _, names in walk(self.directory):
            for name in names:
                with suppress(OSError):
                    status = stat(f"{parent}/{name}")  # noqa: PTH116
                    sizes[status.st_ino or (parent, name)] = status.st_size
        for raw in self._list_open_files():
            with suppress(OSError):
                if (status := fstat(raw.fileno())).st_ino:
                    sizes[status.st_ino] = status.st_size
        return sum(sizes.values())
