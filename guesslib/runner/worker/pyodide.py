"""A worker inside a Pyodide of its own. webassembly/shared/forkserver.mjs is the other half."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from functools import partial

from guesslib.runner import limits
from guesslib.runner.worker import server
from guesslib.runner.worker.executor import ScriptRunner
from guesslib.runner.worker.sandbox import Sandbox

_FOLDER = "/tmp/game"
_BRIDGES = ("js", "pyodide", "pyodide_js", "_pyodide", "_pyodide_core")
_LIMITS = {
    "memoryBytes": limits.MEMORY_BYTES,
    "replyBytes": limits.REPLY_BYTES,
    "fileBytes": limits.DISK_BYTES,
    "bytes": limits.FILE_SYSTEM_BYTES,
    "inodes": limits.FILE_SYSTEM_INODES,
    "descriptors": limits.DESCRIPTORS,
}

_advance: Callable[[], None]  # kept alive here, because JavaScript holds only its address


def prepare(channel_path: str) -> Callable[[], str]:
    """Do what a snapshot can hold. Return the rest, which has to follow Pyodide's own start-up."""
    global _advance
    runner = server.prepare()
    server.warm_up(runner)
    _advance = partial(next, _life(runner, channel_path))
    return _finish_preparing


def _finish_preparing() -> str:
    """Return JSON with the limits, and the address of a function that writes the next message."""
    sys.path[:] = filter(None, sys.path)
    # As on any other computer, a program finds no JavaScript to import.
    for name in [name for name in sys.modules if name.partition(".")[0] in _BRIDGES]:
        del sys.modules[name]
    vars(sys)["modules"].update(dict.fromkeys(_BRIDGES))
    return json.dumps({"advance": id(_advance), "limits": _LIMITS})


def _life(runner: ScriptRunner, channel_path: str) -> Iterator[None]:
    channel = os.open(channel_path, os.O_RDWR)
    yield from server.converse(runner, Sandbox("/tmp"), _FOLDER, channel, channel)
