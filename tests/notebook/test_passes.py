"""A program that has passed is kept, and offered back."""

from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest

from guesslib.course import BUILTIN_CATALOG, handout
from guesslib.notebook import documents, passed_games

FIRST = BUILTIN_CATALOG["phase-1"].solution
SECOND = f"{FIRST}print('Bye!')\n"
WRECK = "print('oops'\n"


@pytest.fixture
def answer(run_cell):
    return lambda program, id="phase-1": run_cell(f"%%exercise {id}\n{program}")


def read(folder, name):
    return (folder / "games" / name).read_text("utf-8")


def press(shown, button, **details):
    shown.widget.receive({"do": button, **details})
    return shown.widget.sent[-1]


def test_a_wreck_is_saved_and_the_pass_is_offered_back(answer, folder):
    assert "passed this step before" not in answer(FIRST).text
    wrecked = answer(WRECK)
    assert (read(folder, "phase-1.py"), read(folder, "passed/phase-1.py")) == (WRECK, FIRST)
    assert "passed this step before" in wrecked.text
    assert "Bring back my passing game" in wrecked.widget.frame
    assert press(wrecked, "last-pass")["program"] == FIRST.strip()


def test_the_next_step_starts_from_the_pass_and_says_when_its_cell_has_changed(answer):
    answer(FIRST)
    assert "has changed" not in press(answer("", "phase-2"), "last-step")["offer"]
    answer(WRECK)
    offer = press(answer("", "phase-2"), "last-step")
    assert offer["program"] == FIRST.strip()
    assert "the Phase 1 cell has changed since" in offer["offer"]


def test_a_later_pass_leaves_the_earlier_one_on_offer(answer, folder):
    for program in (FIRST, SECOND, FIRST):
        answer(program)
    shown = answer(SECOND)
    assert read(folder, "passed/phase-1.py") == SECOND
    assert passed_games.every("phase-1") == [FIRST, SECOND]
    assert "Use game 1" in shown.widget.frame
    assert press(shown, "other-pass", index=0)["program"] == FIRST.strip()


def test_a_pass_comes_back_whole_to_one_who_works_in_the_originals(answer, monkeypatch):
    cell = documents.CodeCell("mine", f"%%exercise phase-1\n{FIRST}")
    monkeypatch.setattr(documents, "course_cells", lambda: [cell])
    answer(FIRST)
    assert press(answer(WRECK), "last-pass")["program"] == FIRST.strip()


def test_a_kept_pass_that_is_edited_loses_neither_text(answer, folder):
    answer(FIRST)
    answer(WRECK)
    (folder / "games/passed/phase-1.py").write_text("print('by hand')\n", encoding="utf-8")
    assert press(answer(WRECK), "last-pass")["program"] == FIRST.strip()
    answer(SECOND)
    assert read(folder, "passed/history/phase-1-edited-1.py") == "print('by hand')\n"


def test_a_game_that_could_not_be_judged_is_kept_but_is_no_pass(answer, folder):
    unreadable = f"import colorama\n{FIRST}"
    assert "gl-unsure" in answer(unreadable).html
    assert "passed this step before" not in answer(WRECK).text
    assert read(folder, "passed/history/phase-1-unsure-1.py") == unreadable


def test_a_pass_that_cannot_be_kept_is_not_overwritten(answer, folder):
    (folder / "games").mkdir()
    (folder / "games/passed").touch()
    assert "could not keep a copy" in answer(FIRST).text
    assert "could not save" in answer(WRECK).text
    assert read(folder, "phase-1.py") == FIRST


def test_a_pasted_answer_is_noticed_before_the_set_up_cell_has_run(answer, folder, monkeypatch):
    handout.write(folder)
    answer(FIRST)
    monkeypatch.setenv("JPY_SESSION_NAME", str(folder / "02-phase-2.ipynb"))
    for program in (WRECK, SECOND):
        assert "change that line to `%%exercise phase-2`" in answer(program).text
        assert read(folder, "phase-1.py") == read(folder, "passed/phase-1.py") == FIRST
    assert passed_games.every("phase-1") == [FIRST, SECOND]


def test_kernels_that_pass_at_the_same_time_lose_nothing(folder, monkeypatch):
    programs = [f"{FIRST}# {number}\n" for number in range(30)]
    monkeypatch.delenv("PYTEST_VERSION")
    monkeypatch.delenv("PYTEST_CURRENT_TEST")
    with ProcessPoolExecutor(2, get_context("spawn")) as kernels:
        for job in [
            kernels.submit(passed_games.keep, "phase-1", each, "pass") for each in programs
        ]:
            job.result()
    assert set(passed_games.every("phase-1")) == set(programs)
    assert read(folder, "passed/phase-1.py") in programs
