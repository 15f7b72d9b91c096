"""The programs that have passed. None is ever overwritten without a copy.

`games/passed/ID.py` is the last. Each also has a file in `history/` that is written once, so that
neither a second kernel nor an edit by hand can take the only copy.
"""

from pathlib import Path
from typing import NamedTuple

from guesslib import filesystem
from guesslib.checker.verdict import Status
from guesslib.course import check
from guesslib.notebook import saved_games

FOLDER = saved_games.FOLDER / "passed"
HISTORY = FOLDER / "history"
# How a file's name in the history ends. An unsure game may well be right, so it is kept too.
ENDINGS = {"pass": "-{}", "unsure": "-unsure-{}"}

statuses: dict[tuple[str, str], Status] = {}  # by exercise and program


class Pass(NamedTuple):
    """A program that passes, and when it was saved."""

    program: str
    saved_at: float


def status(id: str, program: str) -> Status:
    """The verdict on a program, which is judged only once."""
    key = id, saved_games.as_saved(program)
    if key not in statuses:
        statuses[key] = check(*key).status
    return statuses[key]


def last(id: str) -> Pass | None:
    """The newest program that passes. Each is judged, because any file may have been edited."""
    for file in (saved_games.path(id), FOLDER / f"{id}.py", *reversed(_history(id))):
        program = saved_games.program_in(file)
        if program and status(id, program) == "pass":
            return Pass(program, saved_games.modified_at(file))
    return None


def every(id: str) -> list[str]:
    """Each program that has passed, oldest first."""
    return list(filter(None, map(saved_games.program_in, _history(id))))


def keep_saved(id: str) -> None:
    """Keep `games/ID.py` if it passes. It may have been edited, or saved but never judged."""
    if program := saved_games.load(id):
        keep(id, program, status(id, program))


def keep(id: str, program: str, result: Status, as_last: bool = True) -> None:
    """Keep a program that has just been judged, unless it failed. Raises OSError if that fails."""
    program = saved_games.as_saved(program)
    statuses[id, program] = result
    if not saved_games.in_use() or result not in ENDINGS:
        return
    _add_to_history(id, program, ENDINGS[result])
    file = FOLDER / f"{id}.py"
    before = saved_games.program_in(file)
    if result == "pass" and as_last and before != program:
        if before and before not in every(id):
            _add_to_history(id, before, ENDINGS.get(status(id, before), "-edited-{}"))
        filesystem.replace(file, saved_games.encoded(program))


def _add_to_history(id: str, program: str, ending: str) -> None:
    if program not in map(saved_games.program_in, _history(id, ending)):
        HISTORY.mkdir(parents=True, exist_ok=True)
        filesystem.create_numbered(HISTORY / f"{id}.py", ending, saved_games.encoded(program))


def _history(id: str, ending: str = ENDINGS["pass"]) -> list[Path]:
    found = HISTORY.glob(f"{id}{ending.format('[0-9]*')}.py")
    return sorted(found, key=lambda file: (len(file.name), file.name))  # so that 9 is before 10
