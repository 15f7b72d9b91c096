"""Loads an instructor's exercise from its file. docs/adding-an-exercise.md has the format."""

import json
import re
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from guesslib.checker.cases.model import Case
from guesslib.course.case_spec import CaseSpec
from guesslib.course.exercise import Exercise
from guesslib.course.game_spec import GameSpec
from guesslib.course.game_steps import COURSE
from guesslib.course.schema import Table, TaskError, read_table
from guesslib.course.task_loader import parse_task
from guesslib.encoding import decode_source
from guesslib.game.rules import Difficulty, Rules

_LARGEST = 10_000  # the checker goes through every secret in the range
_MOST_GUESSES = 100


def _parse_variant(top: Table) -> Exercise:
    """Parse a definition that has `variant_of`. Raise TaskError if it is invalid."""
    name = top.get("variant_of", str).lower()
    step = next((each for each in COURSE if each.id == name), None)
    if step is None or not isinstance(step.spec, GameSpec):
        raise top.fault("variant_of", "must be a step of the guessing game, such as phase-6")
    keys = "variant_of title low high limit difficulty secret hint_every solution nudge hint"
    top.allow(f"{keys} {_KEYS}")
    return Exercise(
        top.file.stem,
        top.get("title", str),
        replace(step.spec, rules=_parse_rules(top, step.id, step.spec.rules)),
        base_step=step,
        inline_solution=top.get("solution", str, ""),
        nudge=top.get("nudge", str, ""),
        hint=top.get("hint", str, ""),
        has_help="help" not in top.items("hide", str),
    )


def _parse_rules(top: Table, step_id: str, usual: Rules) -> Rules:
    has = {
        "limit": any(each.limit for each in usual.difficulties),
        "difficulty": len(usual.difficulties) > 1,
        "secret": usual.fixed_secret is not None,
        "hint_every": usual.hint_every is not None,
    }
    for key, is_there in has.items():
        if key in top.data and not is_there:
            raise top.fault(key, f"is not something that {step_id} has. Choose another step")
    by_name = top.table("difficulty")
    by_name.allow(" ".join(each.name.lower() for each in usual.difficulties))
    levels = [_difficulty(each, top, by_name) for each in usual.difficulties]
    secret, every = usual.fixed_secret, usual.hint_every
    if secret is not None:
        secret = _number(top, "secret", secret, levels[0].low, levels[0].high)
    if every is not None:
        every = _number(top, "hint_every", every, 1, _MOST_GUESSES)
    return replace(usual, difficulties=tuple(levels), fixed_secret=secret, hint_every=every)


def _difficulty(usual: Difficulty, top: Table, by_name: Table) -> Difficulty:
    """Each number is the difficulty's own, or else the file's, or else the step's."""
    own = by_name.table(usual.name.lower())
    own.allow("low high limit" if usual.limit else "low high")

    def number(key: str, default: int, least: int, most: int) -> int:
        return _number(own if key in own.data else top, key, default, least, most)

    low = number("low", usual.low, -_LARGEST, _LARGEST - 1)
    high = number("high", usual.high, low + 1, _LARGEST)
    limit = usual.limit and number("limit", usual.limit, 1, _MOST_GUESSES)
    return Difficulty(usual.name, low, high, limit)


def _number(table: Table, key: str, default: int, least: int, most: int) -> int:
    number = table.get(key, int, default)
    if not least <= number <= most:
        raise table.fault(key, f"is {number}, but must be from {least:,} to {most:,}")
    return number


_ID = re.compile(r"([a-z]+)-([1-9][0-9]*)")
# Whole tracks, so that no later release can clash, and --assign keeps its meaning.
_RESERVED = re.compile(r"(phase|level|arcade|word|practice)s?")
_KEYS = "story sample hide"  # besides a task's or a variant's
_HIDDEN_KEYS = {"solution": {"solution"}, "help": {"nudge", "hint"}}
_KEYS_THAT_NEED_A_MODEL = {"generate", "shows", "never", "mistake"}


@dataclass(frozen=True)
class ExerciseDefinition:
    """The TOML or JSON text of a custom exercise. `file` gives its ID and format."""

    file: Path
    text: str

    @classmethod
    def read(cls, file: Path) -> ExerciseDefinition:
        """Raises TaskError if an exercise cannot have that file's name."""
        name = _ID.fullmatch(file.stem)
        if name is None or file.suffix not in (".toml", ".json"):
            raise TaskError(
                f"{file}: the name must be a word in small letters and a number, as in quiz-1.toml."
            )
        if _RESERVED.fullmatch(name[1]):
            raise TaskError(
                f"{file}: the course itself uses the name `{name[1]}`. "
                f"Choose another, as in quiz-{name[2]}.toml."
            )
        return cls(file, decode_source(file.read_bytes()))

    @property
    def id(self) -> str:
        """The exercise's ID."""
        return self.file.stem

    @cached_property
    def table(self) -> Table:
        """The file's keys. Raises TaskError."""
        return read_table(self.text, self.file)

    @property
    def exercise(self) -> Exercise:
        """What it declares. Raises TaskError."""
        return _load(self)

    def to_resolved(self, include_solution: bool = True) -> ExerciseDefinition:
        """Return the definition as JSON, with every case explicit and no hidden key.

        This runs the model solution, and raises TaskError if that fails.
        """
        return _resolve(self, include_solution)


def files_in(folder: Path) -> list[Path]:
    """The files that are meant as exercises, even if misnamed, with quiz-2 before quiz-10."""
    meant = re.compile(r"[^.].*\.(toml(\.txt)?|json)", re.IGNORECASE)
    found = (file for file in folder.glob("*") if meant.fullmatch(file.name) and file.is_file())
    return sorted(found, key=lambda file: (file.stem.partition("-")[0], len(file.stem), file.name))


def exercise_files(folder: Path) -> list[Path]:
    """The files of a folder that an instructor named. Raises TaskError if there are none."""
    if not folder.is_dir():
        raise TaskError(f"There is no folder called {folder}. Name the one with your exercises.")
    files = files_in(folder)
    if not files:
        raise TaskError(f"{folder} holds no exercises. Each is a file such as quiz-1.toml.")
    for file, following in zip(files, files[1:], strict=False):
        if file.stem == following.stem:
            raise TaskError(f"{file} and {following} have the same ID. Keep one of them.")
    return files


@cache
def _load(definition: ExerciseDefinition) -> Exercise:
    top = definition.table
    story, sample_text = top.get("story", str, ""), top.get("sample", str, "")
    if not set(top.items("hide", str)) <= _HIDDEN_KEYS.keys():
        raise top.fault("hide", 'may hold only "solution" and "help"')
    if "variant_of" in top.data:
        exercise = _parse_variant(top)
    elif "requirement" in top.data:
        exercise = parse_task(top, _KEYS)
    else:
        raise top.fault("variant_of", "is missing. Or, for a task, `[[requirement]]` is")
    return replace(exercise, story=story, sample_text=sample_text)


@cache
def _resolve(definition: ExerciseDefinition, include_solution: bool) -> ExerciseDefinition:
    exercise, top = definition.exercise, definition.table
    hide = [*top.items("hide", str), *([] if include_solution else ["solution"])]
    hidden = {key for part in hide for key in _HIDDEN_KEYS[part]}
    data = {key: value for key, value in top.data.items() if key not in hidden}
    if isinstance(spec := exercise.spec, CaseSpec):
        data["requirement"] = [
            _resolve_requirement(table, spec) for table in top.tables("requirement")
        ]
        data["sample"] = exercise.sample_text or exercise.render_sample()
    return ExerciseDefinition(Path(f"{definition.id}.json"), json.dumps(data, indent=1) + "\n")


def _resolve_requirement(requirement: Table, spec: CaseSpec) -> dict[str, Any]:
    data = {k: v for k, v in requirement.data.items() if k not in _KEYS_THAT_NEED_A_MODEL}
    if case_set := spec.case_sets.get(data["id"]):
        data["cases"] = [_case_table(case) for case in case_set.resolved_cases]
    return data


def _case_table(case: Case) -> dict[str, Any]:
    mistakes = [{"advice": m.advice, "shows": m.shows, "returns": m.returns} for m in case.mistakes]
    optional = {
        "type": case.lines,
        "pauses": case.pauses,
        "draws": case.draws,
        "files": dict(case.files),
        "before": case.before,
        "mistakes": mistakes,
    }
    table = {key: value for key, value in optional.items() if value}
    if case.call:
        return table | {"call": case.call, "returns": case.returns, "leaves": dict(case.leaves)}
    return table | {"shows": case.shows, "never": case.never}
