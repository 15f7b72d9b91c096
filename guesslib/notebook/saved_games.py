"""The games folder beside a notebook: the learner's answers, as programs for a terminal."""

import hashlib
import os
import shlex
import sys
from pathlib import Path

from guesslib import filesystem
from guesslib.course import is_blank
from guesslib.encoding import decode_source

FOLDER = Path("games")


def in_use() -> bool:
    """Under pytest (nbval, grading) the folder is left alone, so that outputs never vary."""
    return not {"PYTEST_VERSION", "PYTEST_CURRENT_TEST"} & os.environ.keys()


def path(id: str) -> Path:
    """Where one exercise's program is kept."""
    return FOLDER / f"{id}.py"


def command_to_play(id: str) -> str | None:
    """What to type in a terminal, whichever folder it is in. A browser has no terminal."""
    if sys.platform == "emscripten":
        return None
    file = path(id).resolve()
    return f'py "{file}"' if os.name == "nt" else f"python3 {shlex.quote(str(file))}"


def load(id: str) -> str | None:
    """The program that is saved for an exercise, if there is one that can be read."""
    return program_in(path(id))


def program_in(file: Path) -> str | None:
    """The program in one of the folder's files, if there is one that can be read."""
    try:
        source = _read(file) if in_use() else None
    except OSError:
        return None
    return None if source is None or is_blank(source) else source


def last_run_at(id: str) -> float:
    """When an answer was last saved from its cell."""
    return modified_at(_stamp(id)) or modified_at(path(id))


def modified_at(file: Path) -> float:
    """When a file was last written, or 0 if it is not there."""
    try:
        return file.stat().st_mtime
    except OSError:
        return 0


def save(id: str, source: str) -> str:
    """Save an answer, or raise OSError. Returns what the learner must be told: usually nothing."""
    if not in_use() or is_blank(source):
        return ""
    file, source = path(id), as_saved(source)
    on_disk, last_saved = _read(file), _read(_stamp(id))
    notice = ""
    if on_disk is not None and on_disk != source and _digest(on_disk) != last_saved:
        if _digest(source) == last_saved:
            return (
                f"You have edited `{file.as_posix()}` by hand, and this cell has not changed "
                "since, so I left the file as it is."
            )
        copy = filesystem.create_numbered(file, "-edited-{}", file.read_bytes())
        notice = (
            f"`{file.as_posix()}` had changes that were not made in this cell. "
            f"I kept them as `{copy.as_posix()}` before saving this answer."
        )
    FOLDER.mkdir(exist_ok=True)
    if on_disk != source:
        filesystem.replace(file, encoded(source))
    filesystem.replace(_stamp(id), encoded(_digest(source)))
    return notice


def as_saved(source: str) -> str:
    """A cell's program as it is in a file: without the empty lines around it."""
    return source.strip("\n") + "\n"


def encoded(text: str) -> bytes:
    """Text as it is written to a file. Half of a character cannot be, and is replaced."""
    return text.encode("utf-8", errors="replace")


def _stamp(id: str) -> Path:
    """Holds a digest of what was last saved from the cell. Any other text was written by hand."""
    return FOLDER / f".{id}.saved"


def _digest(source: str) -> str:
    return hashlib.sha256(encoded(source)).hexdigest()


def _read(file: Path) -> str | None:
    try:
        return decode_source(file.read_bytes())
    except FileNotFoundError:
        return None
