"""Writes the feedback pages and the class report. Each is one file, with no script in it."""

import re
import sys
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

from jinja2 import Environment, select_autoescape
from markupsafe import Markup

from guesslib.checker.report import game_lines, printable, program_lines, report
from guesslib.grading.submissions.student import Student
from guesslib.templates import inline, templates_of

WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)
LONGEST_NAME = 50  # characters, of up to four bytes each


def feedback_paths(students: Iterable[Student]) -> dict[str, str]:
    """A path for each student's page that is legal, and distinct, on every file system."""
    paths: dict[str, str] = {}
    taken = set()
    for student in students:
        # A long name is cut before the ID is, since the ID is what keeps two pages apart.
        short_name = student.name[: max(0, LONGEST_NAME - len(student.id) - 1)]
        words = student.id if student.name == student.id else f"{short_name} {student.id}"
        if sys.getfilesystemencoding() != "utf-8":
            words = words.encode("ascii", "replace").decode()
        stem = name = re.sub(r"[^\w-]+", "-", words)[:LONGEST_NAME].strip("-") or "student"
        number = 1
        while name.casefold() in taken or WINDOWS_DEVICE.fullmatch(name):
            number += 1
            name = f"{stem}-{number}"
        taken.add(name.casefold())
        paths[student.id] = f"feedback/{name}.html"
    return paths


def render_page(template: str, **values: Any) -> bytes:
    return _environment().get_template(template).render(**values).encode("utf-8", "replace")


def text_parts() -> Any:
    """The macros that give feedback as plain text."""
    return _environment().get_template("feedback.txt").module


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@lru_cache(maxsize=1024)  # the requirements' sentences are on every page
def _with_code(text: str) -> Markup:
    return inline(printable(text))


@cache
def _environment() -> Environment:
    environment = templates_of("guesslib.grading.reports")
    environment.autoescape = select_autoescape(disabled_extensions=["txt"], default=True)
    environment.filters.update(with_code=_with_code, counted=counted, printable=printable)
    environment.globals.update(game_lines=game_lines, program_lines=program_lines, report=report)
    return environment
