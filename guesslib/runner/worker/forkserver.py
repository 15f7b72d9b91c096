"""A warm process that forks a worker for each program, and clears up after it. Linux only.

A request is two sockets: the worker's channel, and a lifeline that only the parent and the zygote
hold. When the lifeline closes, even because the parent died, the worker is killed and its folder
removed. No learner's code or text ever enters the zygote, so no worker inherits another's.
"""

import os
import select
import signal
import socket
import sys
from contextlib import suppress
from itertools import count
from typing import NoReturn

from guesslib.runner import workdir
from guesslib.runner.worker import server
from guesslib.runner.worker.executor import ScriptRunner
from guesslib.runner.worker.sandbox import Sandbox


class Zygote:
    """The workers that are alive, and the means to make more."""

    def __init__(self, home: str, runner: ScriptRunner, sandbox: Sandbox) -> None:
        self._home = home
        self._runner = runner
        self._sandbox = sandbox
        self._workers: dict[int, tuple[int, str]] = {}  # lifeline -> process id, folder
        self._numbers = count()
        self._poll = select.poll()

    def serve(self, control: socket.socket) -> None:
        """Serve until the parent hangs up."""
        self._poll.register(control, select.POLLIN)
        try:
            while True:
                for ready, _ in self._poll.poll():
                    if ready in self._workers:
                        self._bury(ready)
                        continue
                    message, descriptors, _, _ = socket.recv_fds(control, 1, 2)
                    if not message:
                        return
                    self._fork(*descriptors)
        finally:
            for lifeline in list(self._workers):
                self._bury(lifeline)
            workdir.remove(self._home)

    def _fork(self, channel: int, lifeline: int) -> None:
        folder = f"{self._home}/{next(self._numbers)}"
        try:
            with suppress(FileExistsError):  # a cleaner of old files may have taken it
                os.mkdir(self._home, 0o700)  # noqa: PTH102
                self._sandbox = Sandbox(self._home)  # its rules name the directory's inode
            pid = os.fork()
        except OSError as error:
            with suppress(OSError):
                os.write(channel, f"{error}\n".encode())
            os.close(lifeline)
        else:
            if pid == 0:
                self._become_worker(channel, lifeline, folder)
            self._workers[lifeline] = (pid, folder)
            self._poll.register(lifeline, select.POLLIN)
        os.close(channel)

    def _become_worker(self, channel: int, lifeline: int, folder: str) -> NoReturn:
        try:
            os.dup2(channel, 3)
            for descriptor in (channel, lifeline, *self._workers):
                os.close(descriptor)
            server.serve(self._runner, self._sandbox, folder, 3, 3)
        finally:
            server.leave(0)

    def _bury(self, lifeline: int) -> None:
        pid, folder = self._workers.pop(lifeline)
        os.kill(pid, signal.SIGKILL)  # it has not been waited for, so this id is still its own
        os.waitpid(pid, 0)
        workdir.remove(folder)
        self._poll.unregister(lifeline)
        os.close(lifeline)


def main() -> None:
    """The control socket is standard input; the folder for workers' folders is an argument."""
    home = sys.argv[2]
    control = socket.socket(fileno=os.dup(0))
    signal.signal(signal.SIGTERM, lambda *details: sys.exit())
    sandbox = Sandbox(home)
    runner = server.prepare()
    server.warm_up(runner)
    server.silence_standard_streams()
    Zygote(home, runner, sandbox).serve(control)
    server.leave(0)
