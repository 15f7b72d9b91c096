"""`--exercises` in grading. docs/adding-an-exercise.md's test runs the commands themselves."""

import multiprocessing
import shutil
from concurrent.futures import ProcessPoolExecutor

import pytest

from guesslib.course import BUILTIN_CATALOG
from guesslib.course.catalog import CUSTOM_DIRECTORY
from guesslib.grading import CannotGrade, grade_class
from tests.grading.hand_ins import lesson, statuses, write
from tests.own_exercises import SOCKS, TASK, THOUSAND, VARIANT, write_exercises


@pytest.fixture
def mine(tmp_path):
    return write_exercises(tmp_path / "mine", {"bonus-1.toml": VARIANT, "bonus-2.toml": TASK})


@pytest.fixture
def hand_ins(tmp_path):
    files = {
        "ada/bonus-1.py": THOUSAND,
        "ada/bonus-2.py": SOCKS,
        "bob/bonus-1.ipynb": lesson(BUILTIN_CATALOG["phase-6"].solution, "bonus-1"),
    }
    write(tmp_path / "class", files)
    return tmp_path / "class"


def test_they_reach_a_process_that_cannot_read_the_folder(mine, hand_ins, tmp_path):
    def remove_folder(done, total):
        shutil.rmtree(mine, ignore_errors=True)

    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        options = {"assign": "bonus", "executor": pool, "progress": remove_folder}
        grade_class(hand_ins, tmp_path / "out", exercises=mine, **options)
    assert statuses(tmp_path / "out") == {
        ("ada", "bonus-1"): "pass",
        ("ada", "bonus-2"): "pass",
        ("bob", "bonus-1"): "fail",
        ("bob", "bonus-2"): "missing",
    }
    assert "bonus-1" not in BUILTIN_CATALOG


def test_a_changed_exercise_is_judged_afresh(mine, hand_ins, tmp_path):
    grade_class(hand_ins, tmp_path / "out", exercises=mine)
    write_exercises(mine, {"bonus-2.toml": TASK.replace("* 8", "* 6")})
    grade_class(hand_ins, tmp_path / "out", exercises=mine)
    assert statuses(tmp_path / "out")["ada", "bonus-2"] == "fail"


def test_one_students_notebooks_are_not_taken_for_students(mine, hand_ins, tmp_path):
    book = grade_class(hand_ins / "ada", tmp_path / "out", exercises=mine)
    assert [row.student.name for row in book.rows] == ["ada"]


def test_exercises_are_never_taken_from_a_hand_in(mine, hand_ins, tmp_path, monkeypatch):
    easier = {"bonus-1.toml": 'title = "Easier"\nvariant_of = "phase-6"'}
    theirs = write_exercises(hand_ins / "bob" / CUSTOM_DIRECTORY, easier)
    monkeypatch.chdir(hand_ins / "bob")
    grade_class(hand_ins, tmp_path / "out", exercises=mine)
    assert statuses(tmp_path / "out")["bob", "bonus-1"] == "fail"
    with pytest.raises(CannotGrade, match="no exercise called 'bonus-1'"):
        grade_class(hand_ins, tmp_path / "out", assign="bonus-1")
    with pytest.raises(CannotGrade, match="among the hand-ins"):
        grade_class(hand_ins, tmp_path / "out", exercises=theirs)


def test_a_fault_stops_grading_before_it_begins(mine, hand_ins, tmp_path):
    write_exercises(mine, {"bonus-2.toml": TASK.replace("randint", "oops")})
    with pytest.raises(CannotGrade, match=r"bonus-2.toml: `requirement\[1\].generate.type`"):
        grade_class(hand_ins, tmp_path / "out", exercises=mine)
    assert not (tmp_path / "out").exists()
