"""An instructor's exercises in a learner's folder."""

import pytest

from guesslib.course import BUILTIN_CATALOG, handout
from guesslib.course.catalog import CUSTOM_DIRECTORY
from tests.own_exercises import VARIANT, write_exercises


@pytest.fixture(autouse=True)
def own(folder):
    handout.write(folder, exercises=write_exercises(folder / "mine"))
    return folder / CUSTOM_DIRECTORY


def test_they_are_on_the_map_and_neither_builds_on_the_other(run_cell):
    assert 'href="quiz-2.ipynb"' in run_cell("guesslib.progress()").html
    assert "my last step" not in run_cell("%%exercise quiz-2\n").widget.frame


@pytest.mark.parametrize("text", ["{", "[]", '{"title": 3, "variant_of": "phase-6"}'])
@pytest.mark.parametrize(
    "cell", ["%%exercise quiz-1\nprint(1)", 'guesslib.lesson("quiz-1")', 'guesslib.play("quiz-1")']
)
def test_a_malformed_file_gets_plain_words(run_cell, own, cell, text):
    write_exercises(own, {"quiz-1.json": text})
    shown = run_cell(cell).text
    assert "show your teacher" in shown and "quiz-1.json" in shown


def test_a_malformed_file_harms_nothing_else(run_cell, own):
    write_exercises(own, {"quiz-1.json": "{", "phase-6.toml": VARIANT})
    shown = run_cell("guesslib.progress()").text
    assert "quiz-1.json" in shown and "Quiz 2: Socks" in shown
    assert "gl-pass" in run_cell(f"%%exercise phase-6\n{BUILTIN_CATALOG['phase-6'].solution}").html
