"""Loads the catalog with which a class is graded, for both ways of grading."""

from collections.abc import Sequence
from pathlib import Path

from guesslib.course import Catalog, load_catalog
from guesslib.course.schema import TaskError
from guesslib.grading import CannotGrade


def load_grading_catalog(directory: Path | None, submission_paths: Sequence[Path]) -> Catalog:
    """Return the resolved catalog for `--exercises directory`.

    Raise CannotGrade if `directory` is inside one of `submission_paths`, or if a definition is
    invalid. Resolving finds such an error before any student is graded.
    """
    for path in submission_paths:
        if directory and directory.resolve().is_relative_to(path.resolve()):
            raise CannotGrade(
                f"{directory} is among the hand-ins in {path}, so a student could have changed it. "
                "Give --exercises your own copy, from outside that folder."
            )
    try:
        return load_catalog(directory).to_resolved()
    except TaskError as error:
        raise CannotGrade(str(error)) from None
