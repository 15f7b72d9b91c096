"""Landlock: a worker may read Python's library, use its own folder, and open nothing else."""

import os
import struct
import sys
from collections.abc import Iterable
from contextlib import suppress
from io import FileIO
from pathlib import Path

from guesslib.runner.worker.libc import forgo_privileges, syscall

_GUESSLIB = Path(__file__).resolve().parents[2]  # it holds the model solutions
_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446  # the same on x86_64 and aarch64
_ASK_VERSION = _PATH_BENEATH = 1

_WRITE_FILE, _READ_FILE, _READ_DIR = 1 << 1, 1 << 2, 1 << 3
_REMOVE_DIR, _REMOVE_FILE, _MAKE_DIR, _MAKE_FILE = 1 << 4, 1 << 5, 1 << 7, 1 << 8
_MOVE, _TRUNCATE = 1 << 13, 1 << 14
_USE_FILE = _READ_FILE | _WRITE_FILE | _TRUNCATE
_USE_FOLDER = _USE_FILE | _READ_DIR | _REMOVE_DIR | _REMOVE_FILE | _MAKE_DIR | _MAKE_FILE | _MOVE


class Landlock:
    """The rules for files, in two layers. An access needs the consent of both.

    A rule covers a whole tree, so leaving out site-packages takes a rule for each of its siblings.
    That layer is therefore built once, and each worker adds a small one for its own directory.
    """

    def __init__(self, home: str) -> None:
        version = syscall(_CREATE_RULESET, 0, 0, _ASK_VERSION)
        # Versions 2 and 3 each added one right. A right that is handled is denied unless granted.
        self._handled = (1 << 12 + min(version, 3)) - 1 if version > 0 else 0
        self._granted = dict.fromkeys(_shared_library_folders(), _READ_FILE)
        self._granted |= {path: _READ_FILE | _READ_DIR for path in sys.path if Path(path).is_dir()}
        self._granted |= {path: _READ_FILE for path in sys.path if Path(path).is_file()}
        self._granted[os.devnull] = _USE_FILE
        readable = dict.fromkeys(_exclude_packages(self._granted), _READ_FILE)
        # Every layer denies moves between directories, unless it handles and grants them.
        shared_rights = self._handled & (_READ_FILE | _MOVE)
        self._shared_layer = _create_ruleset(shared_rights, readable | {home: shared_rights})

    def enter(self, folder: str) -> bool:
        """Put the rules in force. Returns whether this kernel could."""
        own_layer = _create_ruleset(self._handled, self._granted | {folder: _USE_FOLDER})
        return all([_enforce(self._shared_layer), _enforce(own_layer)])


def _create_ruleset(handled: int, rules: dict[str, int]) -> FileIO | None:
    """Return a ruleset that grants each path its rights, or None if the kernel refuses."""
    descriptor = syscall(_CREATE_RULESET, struct.pack("=Q", handled), 8, 0)
    if descriptor < 0:
        return None
    ruleset = FileIO(descriptor)
    for path, rights in rules.items():
        target = os.open(path, os.O_PATH)
        rule = struct.pack("=Qi", rights & handled, target)
        refused = syscall(_ADD_RULE, descriptor, _PATH_BENEATH, rule, 0)
        os.close(target)
        if refused:
            ruleset.close()
            return None
    return ruleset


def _enforce(ruleset: FileIO | None) -> bool:
    if ruleset is None:
        return False
    with ruleset:
        return forgo_privileges() and syscall(_RESTRICT_SELF, ruleset.fileno(), 0) == 0


def _exclude_packages(paths: Iterable[str]) -> list[str]:
    """Return paths that cover the same trees, less guesslib and all other installed packages."""
    pending = [Path(path).resolve() for path in paths]
    hidden = {_GUESSLIB}
    for root in pending:
        hidden.update(root.glob("*-packages"), root.glob("python*/*-packages"))
    ancestors = {parent for path in hidden for parent in path.parents}
    covering = []
    for path in pending:
        if path in ancestors and path not in hidden:
            pending += (child for child in path.iterdir() if not child.is_symlink())
        elif path not in hidden:
            covering.append(str(path))
    return covering


def _shared_library_folders() -> set[str]:
    """Where this Python found its C libraries, and so where `import sqlite3` will look."""
    folders = set()
    with suppress(OSError):
        for mapping in Path("/proc/self/maps").read_bytes().splitlines():
            path = Path(os.fsdecode(mapping.split(maxsplit=5)[-1]))
            if path.is_absolute() and path.name.startswith("lib") and ".so" in path.name:
                folders.add(path.parent)
    return {str(folder) for folder in folders if folder.is_dir()}
