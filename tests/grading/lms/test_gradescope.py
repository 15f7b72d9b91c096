"""`guesslib autograder`. tests/integration/ runs its two scripts, which need downloads."""

import json
import os
import subprocess
import sys
import zipfile

import pytest

from guesslib.cli.main import main
from guesslib.course import BUILTIN_CATALOG
from guesslib.grading.lms.gradescope.report import report_on
from tests.grading.hand_ins import RIGHT, RIGHT_1, UNSURE, WRONG, lesson, write
from tests.own_exercises import SOCKS, write_exercises


@pytest.fixture
def report(tmp_path):
    return lambda files, *assigned: report_on(
        write(tmp_path / "in", files), BUILTIN_CATALOG, assigned, False
    )


def test_the_zip_carries_a_wheel_that_grades_and_can_make_the_zip_again(tmp_path):
    path = tmp_path / "autograder.zip"
    assert main(["autograder", str(path), "--assign", "level-2", "--partial"]) == 0
    with zipfile.ZipFile(path) as archive:
        archive.extractall(tmp_path)
        for script in ("setup.sh", "run_autograder"):
            assert archive.getinfo(script).external_attr >> 16 & 0o111 == 0o111
            assert archive.read(script).startswith(b"#!/usr/bin/env bash\n")
    with zipfile.ZipFile(next(tmp_path.glob("guesslib-*.whl"))) as wheel:
        wheel.extractall(tmp_path / "installed")

    def python(*arguments):
        env = os.environ | {"PYTHONPATH": str(tmp_path / "installed")}
        settings = (tmp_path / "guesslib.json").read_bytes()
        command = [sys.executable, "-m", *arguments]
        return subprocess.check_output(command, cwd=tmp_path, env=env, input=settings)

    write(tmp_path / "submission", {"game.py": WRONG})
    results = json.loads(python("guesslib.grading.lms.gradescope", "submission"))
    assert results["score"] == results["tests"][0]["score"] == 0.43
    assert b"Wrote" in python("guesslib", "autograder", "autograder.zip")


def test_an_instructors_own_exercises_travel_in_the_zip_without_their_solutions(tmp_path):
    path, mine = tmp_path / "autograder.zip", write_exercises(tmp_path / "mine")
    assert main(["autograder", str(path), "--assign", "quiz", "--exercises", str(mine)]) == 0
    with zipfile.ZipFile(path) as archive:
        settings = archive.read("guesslib.json")
    assert b"spiders * 8" not in settings
    folder = write(tmp_path / "submission", {"quiz-2.py": SOCKS})
    command = [sys.executable, "-m", "guesslib.grading.lms.gradescope", folder]
    results = json.loads(subprocess.check_output(command, input=settings))
    assert [test["score"] for test in results["tests"]] == [0, 1]


def test_another_file_is_never_replaced(tmp_path, capsys):
    path = write(tmp_path / "submissions.zip", {"a.py": RIGHT})
    before = path.read_bytes()
    assert main(["autograder", str(path)]) == 2
    assert "already there" in capsys.readouterr().err
    assert path.read_bytes() == before


def test_each_exercise_is_a_test_with_its_verdict(report):
    files = {"ann.ipynb": lesson(RIGHT_1, "level-1"), "bob.ipynb": lesson(WRONG)}
    results = report(files, "level-1", "level-2", "level-3")
    assert results["score"] == 1
    assert [(one["status"], one["score"], one["max_score"]) for one in results["tests"]] == [
        ("passed", 1, 1),
        ("failed", 0, 1),
        ("failed", 0, 1),
    ]
    assert "The game that I played" in results["tests"][1]["output"]


def test_an_unsure_answer_never_looks_like_a_final_0(report):
    results = report({"a.ipynb": lesson(UNSURE)})
    shown, held_back = results["tests"]
    assert "To be reviewed" in shown["name"]
    assert not {"score", "max_score", "status"} & shown.keys()
    assert (held_back["name"], held_back["visibility"]) == ("REVIEW level-2", "after_published")
    assert "not final" in results["output"]


def test_a_hand_in_with_no_answer_is_told_why(report):
    results = report({"game.pdf": "%PDF-"})
    assert (results["score"], results["tests"]) == (0, [])
    assert "only: game.pdf" in results["output"]


def test_markup_in_a_file_name_or_in_output_is_declared_as_text(tmp_path):
    """Gradescope reads the top-level output as HTML, unless `output_format` says otherwise."""
    files = {"<final>.py": "print('<b>Hi</b> &amp;')", "<draft>.ipynb": "not JSON"}
    results = report_on(
        write(tmp_path / "submission.zip", files), BUILTIN_CATALOG, ["level-2"], False
    )
    (test,) = results["tests"]
    assert "<draft>.ipynb" in results["output"]
    assert "<b>Hi</b> &amp;" in test["output"]
    assert results["output_format"] == "text"
    assert test.get("name_format", results["test_name_format"]) == "text"
    assert test.get("output_format", results["test_output_format"]) == "text"
