"""Grades a class: hand-ins -> answers -> verdicts -> a gradebook, feedback and a report."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from guesslib.errors import GuesslibError

if TYPE_CHECKING:
    from guesslib.grading.pipeline import grade_class

__all__ = ["CannotGrade", "grade_class"]


class CannotGrade(GuesslibError, ValueError):
    """Something that the instructor must put right first. The message says what."""


class WorkerDied(CannotGrade):
    """A process that was grading is gone. That is the machine's trouble, and not the input's."""

    exit_status = 1


def __getattr__(name: str) -> Any:
    # Every run of pytest loads this package for its plugin, so it imports nothing up front.
    if name != "grade_class":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return import_module("guesslib.grading.pipeline").grade_class
