"""Each lesson's hints, example, puzzle and predictions, read from help/ID.toml."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from guesslib.course import BUILTIN_CATALOG, Exercise

FOLDER = Path(__file__).with_name("help")
START = "start"  # stands for the requirement while there is no answer yet
_NUMBER = re.compile(
    r"\d|\b(two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|fifteen|hundred|third)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Illustration:
    """A small program that shows an idea on another subject."""

    text: str
    code: str
    lines: tuple[str, ...] = ()  # what to type, if it reads


@dataclass(frozen=True)
class Hints:
    """The first three rungs of help with one requirement."""

    nudge: str
    hint: str
    example: Illustration | None


@dataclass(frozen=True)
class Choice:
    """One answer to a prediction, and why it is right or wrong."""

    text: str
    why: str
    right: bool = False
    error: str = ""  # the class of the error that this choice foresees, if any


@dataclass(frozen=True)
class Prediction:
    """A question about what a few lines will do."""

    question: str
    choices: tuple[Choice, ...]


def hints(exercise: Exercise, requirement: str) -> Hints | None:
    """Help with a requirement: this step's own, or else that of the nearest step before it."""
    if base_step := exercise.base_step:
        return _variant_hints(exercise, base_step, requirement) if exercise.has_help else None
    track = BUILTIN_CATALOG.get_step_ids(exercise.track)
    earlier = track[: track.index(exercise.id)] if exercise.id in track else []
    for id in (exercise.id, *reversed(earlier)):
        lesson = _read(id)
        if table := lesson.get("hints", {}).get(requirement):
            example = table.get("example") or lesson.get("example")
            return Hints(table["nudge"], table["hint"], _illustration(example) if example else None)
    if exercise.nudge or exercise.hint:
        return Hints(exercise.nudge, exercise.hint, None)
    return None


def movable_lines(exercise: Exercise) -> tuple[str, ...]:
    """The lines of the model solution that the step's puzzle asks the learner to arrange."""
    return tuple(_read(exercise.id).get("parsons", {}).get("movable", ()))


def prediction(name: str) -> Prediction | None:
    """The prediction with this name, whichever lesson it belongs to."""
    lessons = [path.stem for path in FOLDER.glob("*.toml")]
    for id in sorted(lessons, key=lambda id: (not name.startswith(id), id)):
        if table := _read(id).get("predictions", {}).get(name):
            choices = tuple(Choice(**choice) for choice in table["choices"])
            return Prediction(table["question"], choices)
    return None


def _variant_hints(variant: Exercise, base_step: Exercise, requirement: str) -> Hints:
    """The instructor's help, or else the step's. Where that names a number, it may be wrong."""
    usual = hints(base_step, requirement) or Hints("", "", None)

    def if_it_holds(text: str) -> str:
        return "" if requirement == START or _NUMBER.search(text) else text

    nudge = f"This is the game from {base_step.name}. Which of its numbers are different here?"
    hint = "\n\n".join(
        ["Check each number in your game against these:", *variant.changed_sentences]
    )
    return Hints(
        variant.nudge or if_it_holds(usual.nudge) or nudge,
        variant.hint or if_it_holds(usual.hint) or hint,
        usual.example,
    )


def _illustration(table: dict[str, Any]) -> Illustration:
    return Illustration(table["text"], table["code"].strip("\n"), tuple(table.get("lines", ())))


@cache
def _read(id: str) -> dict[str, Any]:
    path = FOLDER / f"{id}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
