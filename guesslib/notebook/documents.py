"""The cells of notebooks on disk: the course's originals, and the learner's own."""

import json
import os
from functools import cache
from pathlib import Path
from typing import NamedTuple

from guesslib.course import handout
from guesslib.course.cells import MagicCell, read_magic


class CodeCell(NamedTuple):
    """One cell of code. Its id stays the same however it is edited."""

    id: str | None
    text: str


def code_cells(notebook: Path) -> list[CodeCell]:
    """A notebook's code as it was last saved. One that cannot be read has none."""
    try:
        cells = json.loads(notebook.read_bytes())["cells"]
        code = [cell for cell in cells if cell["cell_type"] == "code"]
        return [CodeCell(cell.get("id"), "".join(cell["source"])) for cell in code]
    except OSError, ValueError, LookupError, TypeError:
        return []


def own_name() -> str:
    """The file name of the notebook that this kernel was started for, if Jupyter says it."""
    return Path(os.environ.get("JPY_SESSION_NAME", "")).name


def own_cells() -> list[CodeCell]:
    """The code of the notebook that this kernel was started for, if Jupyter says which that is."""
    return code_cells(Path(own_name())) if own_name() else []


@cache
def course_cells() -> list[CodeCell]:
    """The code of every lesson, as it is handed out."""
    try:
        return [cell for lesson in handout.lessons() for cell in code_cells(lesson)]
    except handout.HandoutError:
        return []


def course_magic(name: str, argument: str) -> MagicCell | None:
    """The course's own cell that starts with `%%name argument`."""
    magics = filter(None, (read_magic(cell.text) for cell in course_cells()))
    return next((each for each in magics if (each.name, each.argument) == (name, argument)), None)
