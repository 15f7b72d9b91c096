"""Tells a full temporary directory from a program's own error.

A program can raise any OSError that it likes, so the parent tests the disk for itself.
"""

import errno
import os
import shutil
import tempfile

from guesslib.runner import limits
from guesslib.runner.errors import RunnerError


def check_temporary_directory(probe_bytes: int) -> None:
    """Raise RunnerError unless it has a game's quota free, and accepts a file of `probe_bytes`."""
    directory = tempfile.gettempdir()
    try:
        if shutil.disk_usage(directory).free < limits.DISK_BYTES:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        with tempfile.TemporaryFile() as file:
            file.write(os.urandom(probe_bytes))  # zeros would be compressed by some file systems
    except OSError as error:
        raise RunnerError(
            f"Programs cannot write files in the temporary directory {directory}: "
            f"{error.strerror}. Free some space there, or set TMPDIR to another directory."
        ) from error
