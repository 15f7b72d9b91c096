"""Says in plain words why a program stopped.

The step is not known here, so advice uses only what is taught by the first step at which the
error can arise, or what the program shows that its author knows.
"""

import re

from guesslib.checker.diagnostics import (
    environment_errors,
    import_errors,
    limit_errors,
    runtime_errors,
    syntax_errors,
)
from guesslib.checker.diagnostics.error_context import Scene
from guesslib.checker.message import Message
from guesslib.checker.verdict import Problem
from guesslib.runner.model import Ending

__all__ = ["explain", "is_ours", "is_outside_import"]

# Python's parser gives a second line number only inside its message.
_SYNTAX_ERROR_LINE = re.compile(r"(?<=[ (](?:on|at) line )(\d+)")

is_outside_import = import_errors.is_outside_import


def is_ours(ending: Ending) -> bool:
    """Whether the ending comes of something that only the checker lacks or forbids."""
    if ending.kind in ("forbidden", "timeout"):
        return True
    return is_outside_import(ending) or environment_errors.lacked(ending) is not None


def explain(source: str, ending: Ending) -> Problem:
    """What went wrong, where to look, and Python's own words for it."""
    if ending.kind in ("finished", "waiting"):
        raise ValueError(f"A run that ended as {ending.kind!r} has no error to explain.")
    scene = Scene(source, ending)
    explainers = {"unparsable": syntax_errors.explain, "crashed": runtime_errors.explain}
    found = explainers.get(ending.kind, limit_errors.explain)(scene)
    return Problem(
        found.message, advice=found.advice, line=scene.number, python_says=_python_says(ending)
    )


def _python_says(ending: Ending) -> str:
    if ending.kind == "unparsable" and ending.error and ending.message:
        pieces = _SYNTAX_ERROR_LINE.split(f"{ending.error}: {ending.message}")
        return Message(int(piece) if index % 2 else piece for index, piece in enumerate(pieces))
    if ending.error and ending.message and ending.kind != "memory":
        return f"{ending.error}: {ending.message}"
    return ending.error
