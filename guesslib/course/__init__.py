"""The course: its exercises, their model solutions and their help."""

from guesslib.checker.verdict import Verdict
from guesslib.course.catalog import (
    BUILTIN_CATALOG,
    EXERCISES,
    Catalog,
    UnknownExercise,
    is_builtin,
    load_catalog,
    load_handout_catalog,
)
from guesslib.course.exercise import Exercise, is_blank

__all__ = [
    "BUILTIN_CATALOG",
    "EXERCISES",
    "Catalog",
    "Exercise",
    "UnknownExercise",
    "check",
    "get_previous_step",
    "is_blank",
    "load_catalog",
    "load_handout_catalog",
]


def get_previous_step(exercise: Exercise) -> Exercise | None:
    """Return the step that `exercise` builds on.

    Return None for the first step of a track, for practice and for a custom exercise.
    """
    step_ids = BUILTIN_CATALOG.get_step_ids(exercise.track)
    if exercise.id not in step_ids[1:]:
        return None
    return BUILTIN_CATALOG[step_ids[step_ids.index(exercise.id) - 1]]


def check(id: str, source: str) -> Verdict:
    """Run the program in `source`, and return its verdict as an answer to the exercise `id`.

    An ID that is not built in is looked up in the handout in the working directory. Raise
    UnknownExercise if it is not there either.
    """
    if not isinstance(source, str):
        raise TypeError(f"source must be the program's text, not {type(source).__name__}.")
    catalog = BUILTIN_CATALOG if is_builtin(id) else load_handout_catalog()
    return catalog.get_exercise(id).check(source)
