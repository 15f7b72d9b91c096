"""Copy the course's notebooks to a learner's folder, never over their work."""

import json
import os
import re
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any

from guesslib import filesystem
from guesslib.course import lesson_upgrade
from guesslib.course.catalog import CUSTOM_DIRECTORY, load_catalog, load_handout_catalog
from guesslib.course.custom_loader import ExerciseDefinition
from guesslib.course.lesson_upgrade import Notebook
from guesslib.course.schema import TaskError
from guesslib.encoding import decode_source
from guesslib.errors import GuesslibError

_METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def notebook_for(definition: ExerciseDefinition) -> dict[str, Any]:
    """The story, the goal, the requirements and a blank answer."""
    exercise, id = definition.exercise, definition.id
    rules = "\n".join(f"- {_literally(sentence)}" for sentence in exercise.sentences.values())
    cells = [
        ("title", "markdown", f"# {exercise.title}\n\n{exercise.story}"),
        ("set-up", "code", f'import guesslib\n\nguesslib.lesson("{id}")'),
    ]
    if base_step := exercise.base_step:
        origin = (
            f"This is the game from {base_step.name}, with other numbers. If you have written "
            "that one, you can start from a copy of it. First, play the finished game."
        )
        cells += [("origin", "markdown", origin), ("play", "code", f'guesslib.play("{id}")')]
    if sample := exercise.sample_text.strip("\n"):
        run = f"Here is a sample run. Your words can be different.\n\n````text\n{sample}\n````"
        cells.append(("sample", "markdown", run))
    cells += [
        ("rules", "markdown", f"## What your program must do\n\n{rules}"),
        ("answer", "code", f"%%exercise {id}\n# Write your program here.\n"),
    ]
    return {
        "cells": [_cell(f"{id}-{name}", kind, text) for name, kind, text in cells],
        "metadata": dict(_METADATA),
        "nbformat": 4,
        "nbformat_minor": 5,
    }


def _literally(sentence: str) -> str:
    """Markdown for a sentence. Jupyter would take "$3 or $5" for a formula, and `*` for italics."""
    return re.sub(r"(`[^`]*`)|[$*_<]", lambda m: m[1] or f"<span>&#{ord(m[0])};</span>", sentence)


def _cell(id: str, kind: str, text: str) -> dict[str, Any]:
    return {"cell_type": kind, "id": id, "metadata": {}, "source": text}


START_HERE = "00-start-here.ipynb"
OLD_COPY = "-old-{}"
SETTINGS = "guesslib.toml"
NO_SOLUTIONS = '# "Help" in this folder stops before the model solution.\nsolutions = false\n'

Folder = str | os.PathLike[str]


class HandoutError(GuesslibError, ValueError):
    """A lesson cannot be found or restored. The message says why, in a learner's words."""


def course_folder() -> Path:
    """Where the originals are: inside an installed package, or beside it in a checkout."""
    here = Path(__file__).resolve().parent
    installed = here / "notebooks"
    return installed if installed.is_dir() else here.parents[1] / "notebooks"


def lessons() -> list[Path]:
    """The original of every notebook, in course order."""
    # The pattern leaves out the "-Copy1" and "Untitled" notebooks that JupyterLab makes.
    paths = sorted(course_folder().glob("*.ipynb"))
    found = [path for path in paths if re.fullmatch(r"\d\d-[a-z0-9-]+", path.stem)]
    if not found:
        raise HandoutError(f"The course's notebooks are missing from {course_folder()}.")
    return found


def lesson_file(id: str, dir: Folder = ".") -> str:
    """The file name of a lesson, given its ID ("phase-1", "start-here") or its file's name."""
    wanted = re.sub(r"[\s_]+", "-", Path(id.strip()).name.lower().removesuffix(".ipynb"))
    for path in lessons():
        if wanted in (path.stem, _short_name(path)):
            return path.name
    if any(entry.id == wanted for entry in load_handout_catalog(dir).custom_definitions):
        return f"{wanted}.ipynb"
    names = ", ".join(_short_name(path) for path in lessons())
    raise HandoutError(f"There is no lesson called {id!r}. The lessons are: {names}.")


def write(dir: Folder, solutions: bool = True, exercises: Path | None = None) -> list[Path]:
    """Add the notebooks that the folder lacks, and return them. Solutions, once off, stay off.

    `exercises` is an instructor's folder. A fault in it raises TaskError, and nothing is written.
    """
    folder = Path(dir)
    names = [lesson.name for lesson in lessons()]
    catalog = load_catalog(exercises).to_resolved(solutions and solutions_allowed(folder))
    folder.mkdir(parents=True, exist_ok=True)
    if not solutions and solutions_allowed(folder):
        (folder / SETTINGS).write_text(NO_SOLUTIONS, encoding="utf-8")
    for definition in catalog.custom_definitions:
        (folder / CUSTOM_DIRECTORY).mkdir(exist_ok=True)
        filesystem.replace(
            folder / CUSTOM_DIRECTORY / definition.file, definition.text.encode("ascii")
        )
        names.append(f"{definition.id}.ipynb")
    written = []
    for name in names:
        copy = folder / name
        if not copy.exists() and filesystem.create(copy, _encoded(_fresh(name, folder))):
            written.append(copy)
    return written


def restore(name: str, dir: Folder) -> Path | None:
    """Put a fresh copy of one lesson in the folder. Returns where the old copy is kept, if any."""
    folder = Path(dir)
    lesson = folder / lesson_file(name, folder)
    if folder.resolve() == course_folder().resolve():
        raise HandoutError(
            "This folder holds the course's originals, so there is no other copy to restore from. "
            f"In a git clone, copy your work somewhere safe and run `git restore {lesson.name}`."
        )
    fresh = _encoded(_fresh(lesson.name, folder))
    kept = (
        filesystem.create_numbered(lesson, OLD_COPY, lesson.read_bytes())
        if lesson.exists()
        else None
    )
    folder.mkdir(parents=True, exist_ok=True)
    filesystem.replace(lesson, fresh)
    return kept


def with_updates(dir: Folder) -> list[str]:
    """The file names of the folder's lessons that have a newer edition."""
    return [copy.name for copy in sorted(Path(dir).glob("*.ipynb")) if has_update(copy.name, dir)]


def has_update(name: str, dir: Folder) -> bool:
    """Whether the file is an older edition of a lesson. One that cannot be read is not."""
    folder = Path(dir)
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError, TaskError):
        if lesson_file(name, folder) == name and folder.resolve() != course_folder().resolve():
            copy = json.loads((folder / name).read_bytes())
            return lesson_upgrade.is_older(copy, _fresh(name, folder), name)
    return False


def update(name: str, dir: Folder) -> Path | None:
    """Move a lesson's work into its newer edition, if any. Returns where the old copy is kept."""
    if not has_update(name, dir):
        return None
    lesson = Path(dir) / name
    old = lesson.read_bytes()
    kept = filesystem.create_numbered(lesson, OLD_COPY, old)
    new = lesson_upgrade.with_work_from(
        json.loads(old), _fresh(name, lesson.parent), name, kept.name
    )
    filesystem.replace(lesson, _encoded(new))
    return kept


def solutions_allowed(dir: Folder) -> bool:
    """Whether "Help" may show model solutions to notebooks in this folder."""
    try:
        settings = tomllib.loads(decode_source((Path(dir) / SETTINGS).read_bytes()))
    except FileNotFoundError:
        return True
    except OSError, tomllib.TOMLDecodeError:
        return False  # the file is only ever written to switch them off
    return settings.get("solutions", True) is True


def _short_name(lesson: Path) -> str:
    return lesson.stem.partition("-")[2]


def _fresh(name: str, folder: Path) -> Notebook:
    """A lesson as it is handed out today."""
    definitions = load_handout_catalog(folder).custom_definitions
    custom = next((entry for entry in definitions if f"{entry.id}.ipynb" == name), None)
    original = course_folder() / name
    try:
        notebook = notebook_for(custom) if custom else json.loads(original.read_bytes())
        notebook["metadata"].pop("widgets", None)
        lesson_upgrade.stamp(notebook)
    except (ValueError, KeyError, TypeError) as error:
        raise HandoutError(f"The course's own copy of {original} is damaged: {error}") from None
    return notebook


def _encoded(notebook: Notebook) -> bytes:
    """The notebook's file, without outputs."""
    for cell in notebook["cells"]:
        if cell.get("cell_type") == "code":
            cell.update(outputs=[], execution_count=None)
    text = json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"
    return text.encode("utf-8", errors="replace")
