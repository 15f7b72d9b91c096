"""Takes the text of the cells out of a notebook. Outputs and tags are never looked at."""

import json
import re
from dataclasses import dataclass
from typing import Any

from guesslib.answers.limits import Unreadable
from guesslib.encoding import decode_source

MAX_BRACKETS = 1_000_000


@dataclass(frozen=True, slots=True)
class Cell:
    """What a learner typed in one cell."""

    text: str
    is_code: bool


@dataclass(frozen=True, slots=True)
class NotebookText:
    """All of a notebook that matters to its answers."""

    cells: list[Cell]
    python: tuple[int, ...] = ()  # the version that it was last run with, if it says


def read_notebook(data: bytes) -> NotebookText:
    """Read the JSON. nbformat would refuse flaws that make no difference to an answer."""
    if data.count(b"{") + data.count(b"[") > MAX_BRACKETS:  # each takes far more room once parsed
        raise Unreadable(f"it has more than {MAX_BRACKETS:,} cells, outputs and brackets")
    try:
        text = data.decode("utf-8-sig")  # what nearly every notebook is, and much quicker
        notebook = json.loads(text, strict=False)
    except ValueError, RecursionError:
        notebook = _parse(decode_source(data))
    match notebook:
        case {"cells": list(cells)}:
            texts = [_cell(cell) for cell in cells if isinstance(cell, dict)]
            return NotebookText(texts, _python(notebook))
    raise Unreadable("it is JSON, but it has no list of cells, so it is not a notebook")


def _python(notebook: Any) -> tuple[int, ...]:
    match notebook:
        case {"metadata": {"language_info": {"version": str(version)}}}:
            if found := re.match(r"(3)\.(\d\d?)\b", version):
                return int(found[1]), int(found[2])
    return ()


def _parse(text: str) -> Any:
    try:
        return json.loads(text, strict=False)
    except RecursionError as error:
        raise Unreadable("its JSON is nested too deeply") from error
    except ValueError as error:
        raise Unreadable(_what_it_is(text, error)) from error


def _what_it_is(text: str, error: ValueError) -> str:
    start = text.lstrip()[:100].lower()
    if not start:
        return "it is empty"
    if "\n<<<<<<< " in text:
        return "it holds a git merge conflict"
    if start.startswith("version https://git-lfs"):
        return "it is a Git LFS pointer, not the notebook itself"
    if start.startswith(("<", "%pdf")):
        return "it is a web page or a PDF, not the notebook itself"
    if not start.startswith("{"):
        return "it is not a notebook, in spite of its name"
    line = f", at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
    return f"it is damaged or cut short{line}"


def _cell(cell: dict[str, Any]) -> Cell:
    source = cell.get("source")
    lines = source if isinstance(source, list) else [source]
    text = "".join(line for line in lines if isinstance(line, str))
    return Cell(text, is_code=cell.get("cell_type") not in ("markdown", "raw"))
