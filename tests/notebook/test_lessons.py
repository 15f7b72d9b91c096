from dataclasses import replace

import nbformat
import pytest

from guesslib.course import BUILTIN_CATALOG, EXERCISES, handout
from guesslib.course.cells import read_answer
from guesslib.game.samples import sample_game


def test_sample_prints_the_reference_games_sample(run_cell):
    assert run_cell('guesslib.sample("Level-3")').text.strip() == sample_game("level-3").strip()


def test_an_added_exercise_has_no_sample_and_says_so(run_cell, monkeypatch):
    monkeypatch.setitem(EXERCISES, "extra-1", replace(BUILTIN_CATALOG["phase-6"], id="extra-1"))
    assert "no sample game for `extra-1`" in run_cell('guesslib.sample("extra-1")').text


def test_restore_keeps_the_old_copy_and_says_how_to_reload(run_cell, folder):
    lesson = folder / "01-phase-1.ipynb"
    lesson.write_text("wrecked", encoding="utf-8")
    shown = run_cell('guesslib.restore("phase-1")')
    kept = shown.text.split("`")[3]
    assert (folder / kept).read_text("utf-8") == "wrecked"
    assert nbformat.read(lesson, 4).cells
    assert "Reload Notebook from Disk" in shown.text


def test_restoring_an_unknown_lesson_lists_the_lessons(run_cell):
    assert "arcade-6" in run_cell('guesslib.restore("fase-1")').text


@pytest.mark.parametrize("name", ["3", "None", "", "['phase-3']"])
def test_restoring_without_a_name_shows_how_to_give_one(run_cell, name):
    assert 'guesslib.restore("phase-3")' in run_cell(f"guesslib.restore({name})").text


@pytest.mark.parametrize("function", ["lesson", "play", "sample"])
@pytest.mark.parametrize("id", ["3", "'phase-99'"])
def test_an_unknown_step_lists_the_steps(run_cell, function, id):
    assert "phase-1 to phase-8" in run_cell(f"guesslib.{function}({id})").text


def test_the_last_step_is_offered_without_its_starter_comments(run_cell):
    cells = nbformat.read(handout.course_folder() / "01-phase-1.ipynb", 4).cells
    answers = filter(None, (read_answer(cell.source) for cell in cells))
    starter = next(answer.body for answer in answers if answer.argument == "phase-1")
    run_cell(f"%%exercise phase-1\n{starter}\n\n# my own note\nprint('mine')")
    bench = run_cell("%%exercise phase-2").widget
    bench.receive({"do": "last-step"})
    assert bench.sent[-1]["program"] == "# my own note\nprint('mine')"


def test_with_no_last_step_its_model_solution_is_offered(run_cell):
    bench = run_cell("%%exercise phase-2").widget
    bench.receive({"do": "last-step"})
    assert bench.sent[-1]["program"] is None
    assert "games/phase-1.py" in bench.sent[-1]["offer"]
    bench.receive({"do": "last-model"})
    assert bench.sent[-1]["program"] == BUILTIN_CATALOG["phase-1"].solution


def test_the_first_step_of_a_track_has_no_last_step(run_cell):
    assert "last step" not in run_cell("%%exercise level-1").widget.frame


def test_a_restored_lesson_offers_the_saved_answer(run_cell):
    run_cell("%%exercise phase-1\nprint('mine')")
    bench = run_cell("%%exercise phase-1\n# Write here.").widget
    assert "Bring back my saved answer" in bench.frame
    bench.receive({"do": "saved-answer"})
    assert bench.sent[-1]["program"] == "print('mine')"
