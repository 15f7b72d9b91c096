import os
import re

import pytest

from guesslib.course import BUILTIN_CATALOG, handout

PHASES = " ".join(f"phase-{number}" for number in range(1, 9))


@pytest.fixture
def work(run_cell, folder):
    """Runs answers in turn: "phase-1" passes, and "phase-1?" is only one line."""

    def run(steps):
        for moment, step in enumerate(steps.split(), start=1):
            id = step.rstrip("?")
            run_cell(
                f"%%exercise {id}\n{BUILTIN_CATALOG[id].solution if id == step else 'print(1)'}"
            )
            os.utime(folder / f"games/{id}.py", (moment, moment))  # a clock may be too coarse
        return run_cell("guesslib.progress()")

    return run


def standings(shown):
    return [line.rpartition(" (")[2].removesuffix(")") for line in shown.text.splitlines()]


def test_progress_is_the_verdicts_on_the_saved_games(work):
    assert standings(work("phase-1? phase-2")) == ["started", "done", *["to do"] * 22]


@pytest.mark.parametrize(
    ("steps", "onward"),
    [
        ("", "phase-1"),
        ("phase-1? phase-2", "phase-3"),
        ("arcade-5?", "phase-1"),
        ("phase-1 arcade-5?", "phase-2"),
        ("phase-1 arcade-1?", "phase-2"),
        ("phase-1 phase-2? phase-7?", "phase-2"),
        ("phase-1 arcade-1 phase-2", "phase-3"),
        ("phase-2 phase-3 phase-1", "phase-4"),
        ("phase-1 phase-2? phase-3?", "phase-3"),
        ("phase-1 phase-1?", "phase-2"),
        ("level-1?", "level-1"),
        (PHASES, "level-1"),
        (f"{PHASES} arcade-1?", "arcade-1"),
        ("arcade-6", "can-you-always-win"),
        ("arcade-6 word-1?", "word-1"),
        ("arcade-6 word-1", "word-2"),
        ("word-4", "your-own-program"),
    ],
)
def test_next_is_where_the_learner_really_is(work, steps, onward):
    assert re.search(r'Next:</b> <a href="\d\d-(.*?)\.ipynb"', work(steps).html)[1] == onward


def test_a_wrecked_step_still_counts_and_the_map_says_that_its_cell_fails(work):
    shown = work("phase-1 phase-1?")
    assert standings(shown)[0] == "done, but changed since"
    assert "1 of 8 done" in shown.html
    assert "it is the cell that counts" in shown.html
    assert "the cell that counts" not in work("phase-1").html


def test_a_lesson_that_was_saved_after_the_last_run_is_believed(work, folder):
    work("phase-1")
    handout.restore("phase-1", folder)
    os.utime(folder / "games/.phase-1.saved", (1, 1))
    assert standings(work(""))[0] == "done, but changed since"
    os.utime(folder / "01-phase-1.ipynb", (2, 2))
    assert standings(work("phase-1"))[0] == "done"
