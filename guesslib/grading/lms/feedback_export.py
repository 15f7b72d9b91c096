"""feedback.zip: each student's feedback, named as their platform's bulk upload needs."""

import io
import json
import re
import zipfile
from collections.abc import Iterable

from guesslib.checker.report import printable
from guesslib.formatting import format_truncated_list
from guesslib.grading.gradebook import Mark, Row
from guesslib.grading.reports.html import text_parts
from guesslib.grading.submissions.file_tree import NOTEBOOK_SUFFIX, SCRIPT_SUFFIX
from guesslib.grading.submissions.student import Student

FEEDBACK_ZIP = "feedback.zip"


def takes_reply(student: Student) -> bool:
    """A Moodle group does not: by the version, its number is read as a group's or a person's."""
    return bool(student.reply_as) and student.system != "Moodle team"


def notes_on_replies(students: Iterable[Student]) -> list[str]:
    senders = [student for student in students if student.handed_in]
    left_out = [student.label for student in senders if not takes_reply(student)]
    if len(left_out) in (0, len(senders)):
        return []
    return [
        f"{FEEDBACK_ZIP} has nothing for these, since no notebook, script or zip on the "
        f"platform is known to be theirs. Send their pages from feedback/: "
        f"{format_truncated_list(left_out, 20)}."
    ]


def add_reply(archive: zipfile.ZipFile, row: Row, marks: list[Mark], page: bytes) -> None:
    """Canvas shows a file under the name of the student's own, so it must be of the same kind."""
    name = row.student.reply_as
    if NOTEBOOK_SUFFIX.search(name):
        content = _notebook(row, marks).encode()
    elif SCRIPT_SUFFIX.search(name):
        content = _script(row, marks).encode(errors="replace")
    elif name.lower().endswith(".zip"):
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w") as inner:
            _add(inner, "feedback.html", page)
        content = data.getvalue()
    else:
        content = page
    _add(archive, name, content)


def _add(archive: zipfile.ZipFile, name: str, content: bytes) -> None:
    member = zipfile.ZipInfo(name)  # with no date, so that a regrade gives the same bytes
    member.external_attr = 0o644 << 16
    archive.writestr(member, content, zipfile.ZIP_DEFLATED)


def _script(row: Row, marks: list[Mark]) -> str:
    parts = text_parts()
    blocks = [parts.opening(row), *(f"{parts.heading(m)}\n\n{parts.result(m)}" for m in marks)]
    lines = printable("\n\n".join(block.strip() for block in blocks)).splitlines()
    return "".join(f"# {line}".rstrip() + "\n" for line in lines)


def _notebook(row: Row, marks: list[Mark]) -> str:
    """Only text cells, with all that a student or a program wrote inside fences."""
    parts = text_parts()
    texts = [f"# Your feedback\n\n{_fenced(parts.opening(row), 'text')}"]
    for mark in marks:
        texts.append(f"## {parts.heading(mark)}\n\n{_fenced(parts.result(mark), 'text')}")
        if mark.answer.source:
            texts.append(f"Your program:\n\n{_fenced(mark.cell, 'python')}")
    cells = [
        {"cell_type": "markdown", "id": f"feedback-{number}", "metadata": {}, "source": text}
        for number, text in enumerate(texts)
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = {"cells": cells, "metadata": {"kernelspec": kernel}}
    return json.dumps(notebook | {"nbformat": 4, "nbformat_minor": 5})


def _fenced(text: str, language: str) -> str:
    text = printable(text).strip("\n")
    fence = "`" + max(["``", *re.findall("`+", text)], key=len)
    return f"{fence}{language}\n{text}\n{fence}"
