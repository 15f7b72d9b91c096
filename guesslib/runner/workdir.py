"""Creates, empties and removes a program's working directory."""

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path


def remove(folder: str | Path) -> None:
    """Remove the folder and all that is in it. Never raises."""
    with suppress(OSError):
        os.rmdir(folder)  # noqa: PTH106 (nearly always it is empty, and this is the quick way)
        return
    with suppress(OSError, RecursionError):
        for parent, children, _ in os.walk(folder):
            for child in (Path(parent, name) for name in children):
                if not child.is_symlink():
                    child.chmod(0o700)  # it may have been made unreadable
        shutil.rmtree(folder, ignore_errors=True)


UMASK = 0o022


class GameFolder:
    """A new folder, made here so that emptying it can destroy nothing but a game's own files."""

    def __init__(self, path: str) -> None:
        os.mkdir(path)  # noqa: PTH102 (pathlib is slow in a new fork)
        self.path = path

    def move_in(self) -> None:
        """Make it the working, home and temporary folder, and the one that the program lies in."""
        os.chdir(self.path)
        os.umask(UMASK)
        os.environ["USERPROFILE" if sys.platform == "win32" else "HOME"] = self.path
        os.environ["TMPDIR"] = self.path
        sys.path.insert(0, self.path)
        sys.path_importer_cache[self.path] = None  # a module from here would outlast its run

    def empty(self) -> None:
        """Remove whatever the last run left."""
        os.chdir(self.path)
        for path in Path(self.path).iterdir():
            if path.is_dir() and not path.is_symlink():
                remove(path)
            else:
                path.unlink()
