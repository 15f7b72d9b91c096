"""Lets one run at a time use an output directory. The lock ends with its process."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from guesslib.grading import CannotGrade

LOCK_TIMEOUT = 2.0  # seconds; the workers of a killed run hold its lock until they notice
POLL_INTERVAL = 0.05

if sys.platform == "win32":

    def _acquire(directory: Path, stack: ExitStack) -> None:
        flags = os.O_CREAT | os.O_EXCL | os.O_WRONLY | os.O_TEMPORARY  # deleted when closed
        stack.callback(os.close, os.open(directory / ".guesslib-lock", flags))

else:
    import fcntl

    def _acquire(directory: Path, stack: ExitStack) -> None:
        with ExitStack() as attempt:
            attempt.callback(os.close, descriptor := os.open(directory, os.O_RDONLY))
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            attempt.callback(fcntl.flock, descriptor, fcntl.LOCK_UN)  # a fork may share it
            stack.push(attempt.pop_all())


@contextmanager
def lock_output_directory(directory: Path) -> Iterator[None]:
    """Create and lock `directory`. If it was created here and stays empty, remove it afterwards."""
    is_new = not directory.exists()
    deadline = time.monotonic() + LOCK_TIMEOUT
    with ExitStack() as stack:
        if is_new:
            stack.callback(_remove_if_empty, directory)
        while True:
            directory.mkdir(parents=True, exist_ok=True)
            with suppress(BlockingIOError, FileExistsError):
                _acquire(directory, stack)
                break
            if time.monotonic() > deadline:
                stack.pop_all()  # the directory is the other run's
                raise CannotGrade(
                    f"Another grading is writing to {directory}. Wait for it to finish, or "
                    "choose another --out."
                )
            time.sleep(POLL_INTERVAL)
        yield


def _remove_if_empty(directory: Path) -> None:
    with suppress(OSError):
        directory.rmdir()
