"""Printing that survives a closed pipe and any code page."""

import contextlib
import errno
import io
import os
import sys

WRONG_CALL = 2


def say(text: str = "", end: str = "\n") -> None:
    """Print. A reader that has left, as `| head` does, must not change the exit status."""
    try:
        print(text, end=end, flush=True)
    except OSError as error:
        discard_output()
        if not is_closed_pipe(error):
            raise


def is_closed_pipe(error: OSError) -> bool:
    """Return whether `error` is from a write to a pipe with no reader. Windows gives EINVAL."""
    if sys.platform == "win32" and error.errno == errno.EINVAL:
        # The C library's write() sets neither attribute. A call with a bad path sets one or both.
        return error.filename is None and error.winerror is None
    return error.errno == errno.EPIPE


def warn(text: str) -> None:
    from guesslib.checker.report import printable

    with contextlib.suppress(OSError):  # there is nowhere left to say it
        print(printable(text), file=sys.stderr)


def refuse(command: str, why: str) -> int:
    warn(f"guesslib {command}: {why}")
    return WRONG_CALL


def discard_output() -> None:
    """Python flushes once more as it exits, and would complain of the same fault again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def tolerate_any_text() -> None:
    """A code page that lacks a game's emoji shows a question mark instead of crashing."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            with contextlib.suppress(io.UnsupportedOperation):  # it has already been read from
                stream.reconfigure(errors="replace")
