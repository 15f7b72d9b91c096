"""Ways to write a file that never cost anyone the file that was there."""

import itertools
import os
from pathlib import Path


def free_name(path: Path, ending: str) -> Path:
    """The first unused name like `path`. An ending of "-old-{}" gives "a-old-1.py", and so on."""
    names = (path.with_stem(path.stem + ending.format(number)) for number in itertools.count(1))
    return next(name for name in names if not os.path.lexists(name))


def create_numbered(path: Path, ending: str, content: bytes) -> Path:
    """Write a new file under a free name, even if another process is doing the same."""
    while True:
        name = free_name(path, ending)
        if create(name, content):
            return name


def create(path: Path, content: bytes) -> bool:
    """Write a whole new file, or none. Returns False if the name is taken."""
    try:
        file = path.open("xb")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(content)
    except BaseException:
        path.unlink()  # half a file would be taken for the learner's work next time
        raise
    return True


def replace(path: Path, content: bytes) -> None:
    """Write all of the content or none, so that a full disk cannot leave half a file."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.draft")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
