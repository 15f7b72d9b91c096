"""The catalog: an immutable mapping from an ID to a built-in or custom exercise."""

import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path

from guesslib.course.custom_loader import ExerciseDefinition, exercise_files, files_in
from guesslib.course.exercise import Exercise, is_practice, lesson_of
from guesslib.course.game_steps import COURSE
from guesslib.course.schema import TaskError
from guesslib.course.task_loader import load_task
from guesslib.errors import GuesslibError

EXERCISES = {exercise.id: exercise for exercise in COURSE}  # the guessing game's steps
CUSTOM_DIRECTORY = "guesslib-exercises"  # in a handout: the resolved custom definitions
_TASK_PATHS = {path.stem: path for path in sorted(Path(__file__).with_name("tasks").glob("*.toml"))}

SerializedCatalog = tuple[tuple[str, str], ...]  # (file name, text) of each custom definition


class UnknownExercise(GuesslibError, ValueError):
    """No exercise has that id."""


@dataclass(frozen=True)
class Catalog(Mapping[str, Exercise]):
    """The built-in exercises and those of `custom_definitions`.

    IDs iterate in course order: each step, then its practice, and the custom exercises last. A
    definition is parsed only when its exercise is looked up, which may raise TaskError.
    Construction raises TaskError if a custom definition has a built-in ID.
    """

    custom_definitions: tuple[ExerciseDefinition, ...] = ()

    def __post_init__(self) -> None:
        for definition in self.custom_definitions:
            if is_builtin(definition.id):
                raise TaskError(
                    f"{definition.file}: the course already has an exercise called {definition.id}."
                )

    def __getitem__(self, id: str) -> Exercise:
        if id in self._definitions_by_id:
            return self._definitions_by_id[id].exercise
        return EXERCISES[id] if id in EXERCISES else load_task(_TASK_PATHS[id])

    def __contains__(self, id: object) -> bool:
        return is_builtin(id) or id in self._definitions_by_id

    def __iter__(self) -> Iterator[str]:
        return iter(self._ordered_ids)

    def __len__(self) -> int:
        return len(self._ordered_ids)

    def get_exercise(self, id: str) -> Exercise:
        """Look up an ID that a user typed, ignoring letter case and surrounding whitespace.

        Raise UnknownExercise, with the closest ID and the range of each track, if there is none.
        """
        normalized_id = id.strip().lower()
        if normalized_id in self:
            return self[normalized_id]
        tracks = map(self.get_step_ids, self.get_tracks())
        ranges = ", ".join(" to ".join(dict.fromkeys([ids[0], ids[-1]])) for ids in tracks)
        same_number_ids = [known_id for known_id in self if known_id[-1:] == normalized_id[-1:]]
        matches = get_close_matches(normalized_id, same_number_ids, n=1, cutoff=0.7)
        suggestion = f" Did you mean {matches[0]}?" if matches else ""
        raise UnknownExercise(
            f"There is no exercise called {id!r}.{suggestion} There are {ranges}."
        )

    def get_step_ids(self, track: str | None = None) -> list[str]:
        """Return the IDs that have a lesson of their own, in `track` or in every track."""
        step_ids = (id for id in self if not is_practice(id))
        return [id for id in step_ids if track in (None, id.rpartition("-")[0])]

    def get_practice_ids(self, step_id: str | None = None) -> list[str]:
        """Return the IDs of the practice in the lesson of `step_id`, or in every lesson."""
        return [id for id in self if is_practice(id) and step_id in (None, lesson_of(id))]

    def get_tracks(self) -> list[str]:
        """Return the names of the tracks, in course order."""
        return list(dict.fromkeys(id.rpartition("-")[0] for id in self.get_step_ids()))

    def sort_ids(self, ids: Collection[str]) -> tuple[str, ...]:
        """Return `ids` in course order, without any that is not in the catalog."""
        return tuple(id for id in self if id in ids)

    def to_resolved(self, include_solutions: bool = True) -> Catalog:
        """Apply `ExerciseDefinition.to_resolved` to each custom definition."""
        definitions = self.custom_definitions
        return Catalog(tuple(entry.to_resolved(include_solutions) for entry in definitions))

    def serialize(self, id: str | None = None) -> SerializedCatalog:
        """Return what another process needs to rebuild the catalog, or only the exercise `id`.

        The result is hashable, and valid for pickle, for JSON and as a Python literal.
        """
        return tuple(
            (definition.file.name, definition.text)
            for definition in self.custom_definitions
            if id in (None, definition.id)
        )

    @classmethod
    def deserialize(cls, serialized: Iterable[tuple[str, str]]) -> Catalog:
        """Rebuild a catalog from the result of `serialize`, without reading any file."""
        return cls(tuple(ExerciseDefinition(Path(name), text) for name, text in serialized))

    @cached_property
    def _definitions_by_id(self) -> dict[str, ExerciseDefinition]:
        return {definition.id: definition for definition in self.custom_definitions}

    @cached_property
    def _ordered_ids(self) -> tuple[str, ...]:
        ids = [*EXERCISES, *_TASK_PATHS, *self._definitions_by_id]
        indices = {id: index for index, id in enumerate(dict.fromkeys(ids))}
        return tuple(sorted(indices, key=lambda id: (indices.get(lesson_of(id), indices[id]), id)))


BUILTIN_CATALOG = Catalog()


def is_builtin(id: object) -> bool:
    """Return whether the package itself has an exercise with this ID."""
    return id in EXERCISES or id in _TASK_PATHS


def load_catalog(directory: Path | None) -> Catalog:
    """Return the catalog for `--exercises directory`, or the built-in one for None.

    Raise TaskError if `directory` is missing or has no definition, or a file name is invalid.
    """
    if not directory:
        return BUILTIN_CATALOG
    return Catalog(tuple(map(ExerciseDefinition.read, exercise_files(directory))))


def load_handout_catalog(handout_directory: str | os.PathLike[str] = ".") -> Catalog:
    """Return the catalog of a learner's directory, skipping any misnamed or unreadable file."""
    definitions = []
    for path in files_in(Path(handout_directory) / CUSTOM_DIRECTORY):
        with suppress(TaskError, OSError):
            definitions.append(ExerciseDefinition.read(path))
    return Catalog(tuple(entry for entry in definitions if not is_builtin(entry.id)))
