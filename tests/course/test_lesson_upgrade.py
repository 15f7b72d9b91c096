"""An older lesson is told from an edited one, and its work moves into the newer."""

import shutil
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from guesslib import filesystem
from guesslib.cli.main import main
from guesslib.course import handout

STORED = Path(__file__).parents[1] / "notebook" / "stored_by_1_0"
NAME = "01-phase-1.ipynb"
STARTER = "%%exercise phase-1\n# Write it here.\n"
ANSWER = STARTER + "print('mine')"


def edit(path, added=(), **sources):
    """Set cells' text by id, drop those set to None, and add (index, cell) pairs."""
    notebook = nbformat.read(path, 4)
    for cell in notebook.cells:
        cell.source = sources.get(cell.id, cell.source)
    notebook.cells = [cell for cell in notebook.cells if cell.source is not None]
    for index, cell in added:
        notebook.cells.insert(index, cell)
    nbformat.write(notebook, path)


def sources(path):
    notebook = nbformat.read(path, 4)
    nbformat.validate(notebook)
    return [cell.source for cell in notebook.cells]


@pytest.fixture
def original(tmp_path, monkeypatch):
    """The only lesson of a course that a test may rewrite."""
    (tmp_path / "course").mkdir()
    monkeypatch.setattr(handout, "course_folder", lambda: tmp_path / "course")
    texts = {"fix": "prnt(1)", "example": "x = 1", "answer": STARTER}
    cells = [new_markdown_cell("# Old", id="title")]
    cells += [new_code_cell(text, id=id) for id, text in texts.items()]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "course" / NAME)
    return tmp_path / "course" / NAME


@pytest.fixture
def copy(original, tmp_path):
    return handout.write(tmp_path / "work")[0]


def test_edits_bring_no_offer_and_a_changed_lesson_does(original, copy):
    edit(copy, [(0, new_code_cell("1"))], title="# Mine", fix=None, answer=ANSWER)
    assert handout.with_updates(copy.parent) == []
    assert handout.update(NAME, copy.parent) is None
    edit(original, title="# New")
    assert handout.with_updates(copy.parent) == [NAME]


def test_work_moves_over_and_the_old_copy_is_whole(original, copy):
    added = [(3, new_markdown_cell("My note")), (5, new_code_cell(ANSWER + " # again"))]
    edit(copy, added, fix="print(1)", example="x = 2", answer=ANSWER)
    before = copy.read_bytes()
    edit(original, [(3, new_code_cell(STARTER + "# More"))], example="y = 1", answer=None)
    kept = handout.update(NAME, copy.parent)
    note, *rest = sources(copy)
    assert rest == ["# Old", "print(1)", "y = 1", "My note", ANSWER, ANSWER + " # again"]
    assert kept.read_bytes() == before and kept.name in note
    assert handout.with_updates(copy.parent) == []

    edit(original, title="# Newest")
    handout.update(NAME, copy.parent)
    assert sources(copy)[1:] == ["# Newest", *rest[1:]]


@pytest.mark.parametrize("answer", ["print('no first line')", "%%exercise phase-9\nprint(1)"])
def test_an_answer_with_a_damaged_first_line_moves_too(original, copy, answer):
    edit(copy, answer=answer)
    edit(original, answer=STARTER + "# More")
    handout.update(NAME, copy.parent)
    assert answer in sources(copy)


def test_nothing_changes_if_the_old_copy_cannot_be_kept(original, copy, monkeypatch):
    def full_disk(*_):
        raise OSError("No space left")

    edit(original, title="# New")
    before = copy.read_bytes()
    monkeypatch.setattr(filesystem, "create", full_disk)
    assert main(["update", str(copy.parent)]) == 2
    assert copy.read_bytes() == before


@pytest.mark.parametrize("text", ["", "[]", '{"metadata": {"guesslib_edition": {}}, "cells": [1]}'])
def test_a_damaged_copy_is_left_alone(copy, text):
    copy.write_text(text, encoding="utf-8")
    assert handout.with_updates(copy.parent) == []


def test_an_edited_copy_of_an_original_is_not_older(tmp_path):
    for lesson in handout.lessons():
        copy = shutil.copy(lesson, tmp_path)
        edit(copy, **{nbformat.read(copy, 4).cells[0].id: "# Mine"})
    assert handout.with_updates(tmp_path) == []


def test_the_first_edition_is_offered_by_handout_and_changed_only_by_update(tmp_path, capsys):
    copy = Path(shutil.copy(STORED / "02-phase-2.ipynb", tmp_path))
    answer = "%%exercise phase-2\nprint('mine')"
    edit(copy, **{"phase-2-29": answer})
    before = copy.read_bytes()
    assert main(["handout", str(tmp_path)]) == 0
    assert "1 lesson has a newer version" in capsys.readouterr().out
    assert copy.read_bytes() == before

    assert main(["update", str(tmp_path)]) == 0
    assert (tmp_path / "02-phase-2-old-1.ipynb").read_bytes() == before
    today = sources(handout.course_folder() / copy.name)
    expected = [answer if text.startswith("%%exercise phase-2\n") else text for text in today]
    assert sources(copy)[1:] == expected
