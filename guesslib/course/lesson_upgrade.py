"""Tells an older edition of a lesson from an edited copy, and moves work into the newer one.

A notebook is stamped as it is handed out, with a digest of each cell. A learner's edits leave the
stamp alone, so it differs from today's only when the lesson itself has changed.
"""

import hashlib
import json
import uuid
from functools import cache
from pathlib import Path
from typing import Any

from guesslib.course.cells import read_answer, read_magic
from guesslib.course.exercise import is_blank

Notebook = dict[str, Any]
Cell = dict[str, Any]
Stamp = dict[str, str]  # cell id -> digest

_KEY = "guesslib_edition"
_NOTE_ID = "guesslib-updated"


def stamp(notebook: Notebook) -> None:
    """Record in a notebook what its cells are now."""
    notebook["metadata"][_KEY] = _digests(notebook)


def is_older(copy: Notebook, today: Notebook, name: str) -> bool:
    """Whether a learner's copy was made from another edition than today's."""
    mine, now = _digests(copy), _digests(today)
    if _KEY in copy["metadata"]:
        return bool(copy["metadata"][_KEY] != now)
    # Without a stamp it is the first edition, or was copied from the originals. Its cells tell.
    first = _first_editions().get(name)
    if first is None or mine.items() & (now.items() - first.items()):
        return False
    has_dropped_cell = mine.items() & (first.items() - now.items())
    return bool(has_dropped_cell or now.keys() - first.keys() - mine.keys())


def with_work_from(copy: Notebook, today: Notebook, name: str, kept_as: str) -> Notebook:
    """Today's lesson, with the copy's answers, its added cells, and the edits that still fit."""
    handed_out: Stamp = copy["metadata"].get(_KEY) or _first_editions()[name]
    now = _digests(today)
    places = {cell["id"]: [cell] for cell in today["cells"]}  # each cell, and those to follow it
    starters = {id: cell["id"] for cell in today["cells"] if (id := _exercise_of(cell))}
    place, filled = next(iter(places)), set()
    for cell in copy["cells"]:
        id, answer = cell.get("id"), read_answer(_text(cell))
        is_answer = answer is not None and not is_blank(answer.body)
        home = starters.get(_exercise_of(cell)) if is_answer else id
        place = home if home in places else place
        if id == _NOTE_ID or (_digest(cell) in handed_out.values() and not is_answer):
            continue
        # An answer that has lost its first line is known by its cell's id.
        is_unmarked_answer = id in starters.values() and read_magic(_text(cell)) is None
        is_same_cell = id in now and now[id] == handed_out.get(id)
        fits = is_answer or is_unmarked_answer or is_same_cell
        if fits and home in places and home not in filled:
            places[place][0] = cell | {"id": place}
            filled.add(place)
        elif fits or id not in handed_out:
            places[place].append(cell | {"id": uuid.uuid4().hex})
    cells = [cell for group in places.values() for cell in group]
    return today | {"cells": [_note(kept_as), *cells]}


def _note(kept_as: str) -> Cell:
    text = (
        "> This is the newer lesson, and your answers are in it. Run it from the top. "
        f"Your old copy is kept as [{kept_as}]({kept_as}). You can delete this note."
    )
    return {"cell_type": "markdown", "id": _NOTE_ID, "metadata": {}, "source": text}


def _exercise_of(cell: Cell) -> str:
    answer = read_answer(_text(cell))
    return answer.argument.lower() if answer else ""


def _text(cell: Cell) -> str:
    return "".join(cell["source"])


def _digest(cell: Cell) -> str:
    return hashlib.sha256(_text(cell).strip().encode("utf-8", "replace")).hexdigest()[:8]


def _digests(notebook: Notebook) -> Stamp:
    return {cell.get("id", ""): _digest(cell) for cell in notebook["cells"]}


@cache
def _first_editions() -> dict[str, Stamp]:
    """The stamps that the first edition's notebooks would have had. This file never changes."""
    stamps: dict[str, Stamp] = json.loads(
        Path(__file__).with_name("first_edition.json").read_bytes()
    )
    return stamps
