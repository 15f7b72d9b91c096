"""The lessons and their help, read as the tests need them."""

import json
import re
import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from guesslib.course import BUILTIN_CATALOG
from guesslib.game.rules import STEPS

ROOT = Path(__file__).parents[2]
NOTEBOOKS = ROOT / "notebooks"
HELP = ROOT / "guesslib" / "course" / "help"

START = "start-here"
CLOSING = "can-you-always-win"
OWN_PROGRAM = "your-own-program"
WORDS = BUILTIN_CATALOG.get_step_ids("word")
LESSONS = [*STEPS, *WORDS]
PRACTICE = BUILTIN_CATALOG.get_practice_ids()
IN_ORDER = [START, *STEPS, CLOSING, *WORDS, OWN_PROGRAM]


class Cell(NamedTuple):
    kind: str  # "markdown", "code", or the name of the cell's magic
    argument: str  # what follows the magic's name
    body: str  # without the magic's line
    tags: tuple[str, ...]


def track_of(lesson):
    return lesson.rpartition("-")[0]


def track_up_to(lesson):
    """The lessons of this one's track, from the first up to and including it."""
    so_far = LESSONS[: LESSONS.index(lesson) + 1]
    return [step for step in so_far if track_of(step) == track_of(lesson)]


def path_of(lesson):
    return NOTEBOOKS / f"{IN_ORDER.index(lesson):02}-{lesson}.ipynb"


def read_cell(cell):
    source = "".join(cell["source"])
    tags = tuple(cell["metadata"].get("tags", ()))
    if cell["cell_type"] == "code" and source.startswith("%%"):
        first_line, _, body = source.partition("\n")
        magic, _, argument = first_line.removeprefix("%%").partition(" ")
        return Cell(magic, argument.strip(), body, tags)
    return Cell(cell["cell_type"], "", source, tags)


@cache
def read_cells(path):
    return [read_cell(cell) for cell in json.loads(path.read_text("utf-8"))["cells"]]


def cells_of(lesson, kind=None):
    return [cell for cell in read_cells(path_of(lesson)) if kind in (None, cell.kind)]


def text_of(lesson):
    return "\n\n".join(cell.body for cell in cells_of(lesson, "markdown"))


def one_line(text):
    """The text with its line breaks and runs of spaces evened out."""
    return " ".join(text.split())


def fenced(text, language=""):
    """The bodies of the text's ``` blocks; given a language, only those marked with it."""
    blocks = re.findall(r"^ *```(\w*)\n(.*?)^ *```", text, re.DOTALL | re.MULTILINE)
    return [body for marked, body in blocks if language in ("", marked)]


@cache
def help_of(lesson):
    return tomllib.loads((HELP / f"{lesson}.toml").read_text("utf-8"))


def examples_of(lesson):
    """The step's own example, and those that belong to one of its hints."""
    found = help_of(lesson)
    of_hints = [hint["example"] for hint in found["hints"].values() if "example" in hint]
    return [found["example"], *of_hints]
