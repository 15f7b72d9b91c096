import shutil

import nbformat
import pytest

from guesslib import filesystem
from guesslib.course import EXERCISES, handout


def test_every_lesson_is_written_without_its_outputs(tmp_path):
    written = handout.write(tmp_path / "new" / "folder")
    assert [path.name for path in written] == [path.name for path in handout.lessons()]
    assert written[0].name == handout.START_HERE
    for path in written:
        copy = nbformat.read(path, as_version=4)
        original = nbformat.read(handout.course_folder() / path.name, as_version=4)
        nbformat.validate(copy)
        assert [cell.source for cell in copy.cells] == [cell.source for cell in original.cells]
        assert not any(cell.get("outputs") or cell.get("execution_count") for cell in copy.cells)
        assert copy.metadata.kernelspec.name == "python3"  # or JupyterLab asks for a kernel


def test_work_is_never_overwritten(tmp_path):
    first, second, *_ = handout.write(tmp_path)
    first.write_text("my work")
    second.unlink()
    assert handout.write(tmp_path) == [second]
    assert first.read_text() == "my work"


def test_every_exercise_has_its_lesson():
    for id in EXERCISES:
        assert handout.lesson_file(id).endswith(f"-{id}.ipynb")


@pytest.mark.parametrize(
    "name", ["phase-1", " Phase 1", "phase_1", "01-phase-1", "my-work/01-phase-1.ipynb"]
)
def test_a_lesson_goes_by_several_names(name):
    assert handout.lesson_file(name) == "01-phase-1.ipynb"


def test_an_unknown_lesson_lists_the_known_ones():
    with pytest.raises(handout.HandoutError, match="'phase-9'.*start-here, phase-1"):
        handout.lesson_file("phase-9")


def test_restoring_keeps_every_old_copy(tmp_path):
    lesson = tmp_path / "01-phase-1.ipynb"
    assert handout.restore("phase-1", tmp_path) is None
    fresh = lesson.read_bytes()
    kept = []
    for work in ("first try", "second try"):
        lesson.write_text(work)
        kept.append(handout.restore("phase-1", tmp_path))
        assert lesson.read_bytes() == fresh
    assert [path.read_text() for path in kept] == ["first try", "second try"]


def test_a_lesson_is_left_alone_when_its_old_copy_cannot_be_kept(tmp_path, monkeypatch):
    lesson = tmp_path / "01-phase-1.ipynb"
    lesson.write_text("my work")

    def full_disk(*_):
        raise OSError("No space left on device")

    monkeypatch.setattr(filesystem, "create", full_disk)
    with pytest.raises(OSError, match="No space"):
        handout.restore("phase-1", tmp_path)
    assert lesson.read_text() == "my work"


def test_the_originals_cannot_be_restored_from_themselves(tmp_path, monkeypatch):
    shutil.copy(handout.course_folder() / "01-phase-1.ipynb", tmp_path)
    monkeypatch.setattr(handout, "course_folder", lambda: tmp_path)
    with pytest.raises(handout.HandoutError, match="git restore 01-phase-1.ipynb"):
        handout.restore("phase-1", tmp_path)


def test_solutions_stay_off_until_the_setting_is_removed(tmp_path):
    handout.write(tmp_path)
    assert handout.solutions_allowed(tmp_path)
    handout.write(tmp_path, solutions=False)
    handout.write(tmp_path)
    assert not handout.solutions_allowed(tmp_path)
    (tmp_path / handout.SETTINGS).unlink()
    assert handout.solutions_allowed(tmp_path)


@pytest.mark.parametrize(
    ("text", "allowed"),
    [
        ("\ufeffsolutions = true\r\n", True),
        ("solutions = False", False),
        ('solutions = "no"', False),
    ],
)
def test_a_setting_edited_by_hand(tmp_path, text, allowed):
    (tmp_path / handout.SETTINGS).write_bytes(text.encode("utf-8"))
    assert handout.solutions_allowed(tmp_path) is allowed
