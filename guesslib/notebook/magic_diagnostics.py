"""What to say about a cell whose `%%` line is gone, misspelt or out of place."""

import ast
import re
from collections.abc import Collection
from difflib import get_close_matches
from typing import Any

from IPython.core.getipython import get_ipython

from guesslib.course.cells import MagicCell, read_magic
from guesslib.notebook import documents

SIGNED = re.compile(r"%[% ]*(?P<word>[A-Za-z]+)(?P<rest>.*)")  # as in "%%exercize phase-2"
UNSIGNED = re.compile(r"(?P<word>[A-Za-z]+)(?P<rest> [\w -]+)")  # as in "exercise phase-2"

last_run: dict[str, MagicCell] = {}  # by cell id, for as long as the kernel lives


def remember(magic: MagicCell) -> None:
    """Note the magic of the running cell, in case it is deleted later."""
    if id := _running_cell_id():
        last_run[id] = magic


def fault_in(cell: str, names: Collection[str]) -> str | None:
    """Why a cell that starts with none of these magics must not run as plain Python, if so."""
    lines = [line.strip() for line in cell.split("\n")]
    first, *rest = [line for line in lines if line and not line.startswith("#")] or [""]
    is_python = _is_python(cell)  # then what looks like a magic is a name, or inside a string
    misspelt = None if is_python else _meant_by(first, names)
    misplaced = next((line for line in rest if _is_magic(line, names)), None)
    lost = _former_magic()

    if misspelt:
        right = _line_of(lost) if lost and lost.name in names else misspelt
        return f"`{first}` is not quite right. Change that line to `{right}`, and run it again."
    if misplaced and not is_python and (lost or not first.startswith("%%")):
        return (
            f"`{misplaced}` has to be the first line of its cell. "
            "Move the code that is above it to below it, and run the cell again."
        )
    if lost and lost.name in names:
        return (
            f"This cell has lost its first line, so I did not run it. Type `{_line_of(lost)}` on a "
            "line of its own at the very top, and run the cell again."
            "\n\nTo try some plain Python, add a new cell with the + button."
        )
    return None


def _former_magic() -> MagicCell | None:
    """The magic that the running cell had: as handed out, or else as last run or saved."""
    id = _running_cell_id()
    if id is None:
        return None
    if original := dict(documents.course_cells()).get(id):
        return read_magic(original)
    return last_run.get(id) or read_magic(dict(documents.own_cells()).get(id, ""))


def _meant_by(line: str, names: Collection[str]) -> str | None:
    """The magic line that this one is a slip for."""
    found = SIGNED.fullmatch(line) or UNSIGNED.fullmatch(line)
    if found is None:
        return None
    word = found["word"].lower()
    if word not in names and (found.re is UNSIGNED or _is_other_magic(word)):
        return None
    for name in get_close_matches(word, names, n=1, cutoff=0.7):
        run_on = word.removeprefix(name) if word.startswith(name) else ""
        return f"%%{name} {(run_on + found['rest']).lstrip('-_ ')}".strip()
    return None


def _is_magic(line: str, names: Collection[str]) -> bool:
    magic = read_magic(line)
    return magic is not None and magic.name in names


def _is_other_magic(name: str) -> bool:
    return any(name in known for known in _shell().magics_manager.magics.values())


def _is_python(cell: str) -> bool:
    try:
        ast.parse(cell)
    except SyntaxError, ValueError:
        return False
    return True


def _line_of(magic: MagicCell) -> str:
    return f"%%{magic.name} {magic.argument}".strip()


def _running_cell_id() -> str | None:
    """JupyterLab sends it with each request to run a cell. Not every front end does."""
    # ipykernel and JupyterLite's kernel both have get_parent. A terminal's shell has no kernel.
    kernel = getattr(_shell(), "kernel", None)
    request = (kernel and kernel.get_parent()) or {}
    metadata = request.get("metadata", {})
    id: str | None = metadata.get("cellId")
    return id


def _shell() -> Any:
    return get_ipython()
