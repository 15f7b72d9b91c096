"""Starts and stops workers: forked from a zygote on Linux, copied in a browser, else spawned."""

import atexit
import os
import select
import socket
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from queue import Empty, Queue
from typing import IO, Any, Protocol

from guesslib.runner import limits, workdir
from guesslib.runner.errors import RunnerError

_BOOT = Path(__file__).parent / "worker" / "bootstrap.py"
NAP = 0.5
_CHUNK = 2**16
_NEEDED_TO_START = ("SYSTEMROOT", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "PYTHONHOME")


class Worker(Protocol):
    """A process that serves one program."""

    def send(self, data: bytes) -> None:
        """Send it all, or raise OSError."""

    def receive(self) -> bytes | None:
        """Some bytes; no bytes once the worker is gone; None after NAP seconds of silence."""

    def stop(self) -> None:
        """Kill the worker and remove its folder."""


def start_worker() -> Worker:
    """A new worker, made in the quickest way that this system has."""
    if sys.platform == "emscripten":
        return BrowserWorker()
    return ForkedWorker() if sys.platform == "linux" else SpawnedWorker()


def _temporary_folder() -> str:
    """A new folder, by its real path. TEMP may be a link or, on Windows, a short (8.3) name."""
    return os.path.realpath(tempfile.mkdtemp(prefix="guesslib-"))


def start_isolated(
    command: list[str], variables: dict[str, str], **options: Any
) -> subprocess.Popen[bytes]:
    """Start `command` with the environment `variables`, and without our own or our Ctrl-C."""
    inherited = {name: os.environ[name] for name in _NEEDED_TO_START if name in os.environ}
    return subprocess.Popen(
        command,
        env=inherited | variables,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        **options,
    )


def _python(*arguments: str, **options: Any) -> subprocess.Popen[bytes]:
    """A bare Python, which gets none of our packages."""
    variables = {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "TZ": "UTC0", "TERM": "xterm"}
    variables["LD_BIND_NOW"] = "1"  # or else each fork looks up the same C functions again
    # On Windows a virtual environment's python.exe only launches the real one.
    python = getattr(sys, "_base_executable", "") if sys.platform == "win32" else ""
    command = [python or sys.executable, "-s", "-S", "-P", str(_BOOT), *arguments]
    return start_isolated(command, variables, **options)


class PipedProcess:
    """A process whose standard input and output are pipes, with the methods of a Worker."""

    can_poll = hasattr(select, "poll")

    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdin and process.stdout
        self._process = process
        self._requests: IO[bytes] = process.stdin
        self._replies: IO[bytes] = process.stdout
        # Windows cannot wait on a pipe with a time limit, so a thread reads a chunk when asked.
        self._reader: threading.Thread | None = None
        self._chunks: Queue[bytes] = Queue()

    def send(self, data: bytes) -> None:
        self._requests.write(data)
        self._requests.flush()

    def receive(self) -> bytes | None:
        if sys.platform != "win32" and self.can_poll:
            poll = select.poll()
            poll.register(self._replies, select.POLLIN)
            return self._read() if poll.poll(1000 * NAP) else None
        if not self._reader:
            self._reader = threading.Thread(
                target=lambda: self._chunks.put(self._read()), daemon=True
            )
            self._reader.start()
        try:
            chunk = self._chunks.get(timeout=NAP)
        except Empty:
            return None
        self._reader = None
        return chunk

    def _read(self) -> bytes:
        try:
            return os.read(self._replies.fileno(), _CHUNK)
        except OSError:
            return b""

    def is_running(self) -> bool:
        return self._process.poll() is None

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()
        if self._reader:
            self._reader.join()
        for stream in (self._requests, self._replies):
            with suppress(OSError):
                stream.close()


class SpawnedWorker(PipedProcess):
    """A worker in a new Python."""

    can_poll = False  # a thread costs little beside a new Python, and every system then tests it

    def __init__(self) -> None:
        self._folder = _temporary_folder()
        pipe = subprocess.PIPE
        try:
            super().__init__(
                _python("worker", self._folder, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT)
            )
        except BaseException:
            workdir.remove(self._folder)
            raise

    def stop(self) -> None:
        super().stop()
        workdir.remove(self._folder)


class ForkedWorker:
    """A worker that the zygote forks, and kills when the lifeline is cut."""

    def __init__(self) -> None:
        self._channel, far_channel = socket.socketpair()
        self._lifeline, far_lifeline = socket.socketpair()
        self._channel.settimeout(limits.SILENT_SECONDS)  # for sending
        self._arrivals = select.poll()
        self._arrivals.register(self._channel, select.POLLIN)
        with far_channel, far_lifeline:
            try:
                _zygote.request([far_channel.fileno(), far_lifeline.fileno()])
            except BaseException:
                self.stop()
                raise

    def send(self, data: bytes) -> None:
        self._channel.sendall(data, socket.MSG_NOSIGNAL)

    def receive(self) -> bytes | None:
        if not self._arrivals.poll(1000 * NAP):
            return None
        try:
            return os.read(self._channel.fileno(), _CHUNK)
        except ConnectionError:
            return b""

    def stop(self) -> None:
        with suppress(OSError):
            self._lifeline.shutdown(socket.SHUT_RDWR)  # a fork of ours may hold a copy
        self._lifeline.close()
        self._channel.close()


class BrowserWorker:
    """A worker in a second Pyodide, which the site's zygote.js provides.

    Only the newest is alive. To its program, an older one looks as if it was killed while idle.
    """

    def __init__(self) -> None:
        try:
            self._worker = import_module("guesslib_zygote").fork()
        except ModuleNotFoundError:
            raise RunnerError("In a browser, programs run only on a `guesslib site`.") from None

    def send(self, data: bytes) -> None:
        self._worker.send(data)

    def receive(self) -> bytes:
        return bytes(self._worker.receive().to_bytes())

    def stop(self) -> None:
        """The next worker takes its memory and removes its folder."""


class _Zygote:
    """This process's zygote, started when it is first needed."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._running: tuple[subprocess.Popen[bytes], socket.socket, str] | None = None

    def request(self, descriptors: list[int]) -> None:
        with self._lock:
            if self._running and self._running[0].poll() is not None:
                self.stop()
            self._running = self._running or self._start()
            socket.send_fds(self._running[1], [b"+"], descriptors)

    def _start(self) -> tuple[subprocess.Popen[bytes], socket.socket, str]:
        control, far_control = socket.socketpair(type=socket.SOCK_SEQPACKET)
        home = _temporary_folder()
        try:
            with far_control:
                process = _python(
                    "zygote", home, cwd="/", stdin=far_control, stdout=subprocess.DEVNULL
                )
        except BaseException:
            control.close()
            workdir.remove(home)
            raise
        return process, control, home

    def stop(self) -> None:
        if self._running:
            (process, control, home), self._running = self._running, None
            with control, suppress(OSError):
                control.shutdown(socket.SHUT_RDWR)
            process.wait()
            workdir.remove(home)

    def disown(self) -> None:
        """After a fork: the zygote belongs to the parent, and the lock may be held."""
        self._lock = threading.Lock()
        if self._running:
            (process, control, _), self._running = self._running, None
            process.returncode = 0  # not ours to wait for
            control.close()


_zygote = _Zygote()
# Also for benchmarks: the workers' processor time shows in os.times() only after this.
stop_zygote = _zygote.stop
atexit.register(stop_zygote)
if sys.platform == "linux":
    os.register_at_fork(after_in_child=_zygote.disown)
