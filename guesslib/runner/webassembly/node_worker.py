"""Workers in Pyodide under Node.js. A process serves one worker at a time, and is then reused."""

import atexit
import os
import struct
import subprocess
import sys
import time
from contextlib import suppress

from guesslib.runner import limits, processes
from guesslib.runner.errors import SandboxUnavailableError
from guesslib.runner.webassembly import files, snapshots
from guesslib.runner.webassembly.runtime import NodeRuntime, find_runtime

# Python is about this much slower in WebAssembly, so processor time is divided by it.
SLOWDOWN = 3
_HEADER = struct.Struct("<cI")  # node/frames.mjs and node/server.mjs describe the frames
_ARCHIVE, _SNAPSHOT, _FORK, _DATA, _REUSABLE = b"A", b"S", b"F", b"D", b"R"


class NodeProcess:
    """A Node.js process that may read only Pyodide and our own JavaScript."""

    def __init__(self, runtime: NodeRuntime) -> None:
        readable = (files.DIRECTORY, runtime.pyodide_directory.parent)
        command = [
            runtime.executable,
            "--permission",
            *(f"--allow-fs-read={directory}" for directory in readable),
            "--allow-worker",  # for the supervisor's one thread
            "--disallow-code-generation-from-strings",
            "--no-warnings",
            str(files.DIRECTORY / "node" / "supervisor.mjs"),
            str(runtime.pyodide_directory),
            *map(str, (os.getpid(), limits.CPU_SECONDS_PER_TURN + 0.5, SLOWDOWN)),
        ]
        self._pipes = processes.PipedProcess(
            processes.start_isolated(
                command,
                {"TZ": "UTC"},
                cwd=runtime.pyodide_directory,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
            )
        )
        self.is_reusable = self.is_busy = False
        self._buffer = bytearray()
        try:
            self._load(runtime)
        except BaseException:
            self.stop()
            raise

    def _load(self, runtime: NodeRuntime) -> None:
        snapshot = snapshots.load_snapshot(runtime)
        with suppress(OSError):  # if it has died, its output says why
            self.send(*((_SNAPSHOT, snapshot) if snapshot else (_ARCHIVE, runtime.worker_archive)))
        self.is_busy = True
        deadline = time.monotonic() + limits.SILENT_SECONDS
        while (reply := self.receive()) is None and time.monotonic() < deadline:
            pass
        if not self.is_reusable:
            output = (reply or self._buffer).decode(errors="replace").strip() or "no output"
            raise SandboxUnavailableError(
                f"Node.js could not start Pyodide ({output}). "
                f"Delete {files.get_cache_directory()} to have it downloaded again."
            )
        if reply:
            snapshots.save_snapshot(runtime, reply)

    def send(self, frame_type: bytes, payload: bytes = b"") -> None:
        """Send one frame, or raise OSError."""
        self.is_busy, self.is_reusable = True, False
        self._pipes.send(_HEADER.pack(frame_type, len(payload)) + payload)

    def receive(self) -> bytes | None:
        """Return the reply's payload, b"" if none will come, or None after a silence."""
        while self.is_busy:
            if len(self._buffer) >= _HEADER.size:
                frame_type, length = _HEADER.unpack_from(self._buffer)
                if len(self._buffer) >= _HEADER.size + length:
                    frame, self._buffer = self._buffer, bytearray()
                    self.is_busy, self.is_reusable = False, frame_type == _REUSABLE
                    return bytes(frame[_HEADER.size : _HEADER.size + length])
            chunk = self._pipes.receive()
            if not chunk:
                return chunk
            self._buffer += chunk
        return b""

    def is_running(self) -> bool:
        """Return whether the process has not exited."""
        return self._pipes.is_running()

    def stop(self) -> None:
        """Kill the process."""
        self._pipes.stop()


# No lock: list.pop and list.append are atomic, and a finalizer may stop a worker at any moment.
_idle_processes: list[NodeProcess] = []


class NodeWorker:
    """A worker in an idle Node.js process, or in a new one."""

    def __init__(self) -> None:
        self._process = _acquire_process()
        self._process.send(_FORK)

    def send(self, data: bytes) -> None:
        self._process.send(_DATA, data)

    def receive(self) -> bytes | None:
        reply = self._process.receive()
        if reply == b"" and self._process.is_busy:
            # Node.js outlives a crash of Python, so its death is no evidence against the program.
            raise TimeoutError("Node.js exited before it replied")
        return reply

    def stop(self) -> None:
        if self._process.is_reusable:
            _idle_processes.append(self._process)
        else:
            self._process.stop()


def _acquire_process() -> NodeProcess:
    runtime = find_runtime()
    with suppress(IndexError):
        while not (process := _idle_processes.pop()).is_running():
            process.stop()
        return process
    return NodeProcess(runtime)


@atexit.register
def stop_idle_processes() -> None:
    """Kill the Node.js processes that have no worker."""
    with suppress(IndexError):
        while True:
            _idle_processes.pop().stop()


if sys.platform != "win32" and sys.platform != "emscripten":
    os.register_at_fork(after_in_child=_idle_processes.clear)  # they belong to the parent
