"""A program that runs away fails with the cause and the line, and the next check is unharmed."""

import sys

import pytest

import guesslib
from guesslib.course import EXERCISES
from guesslib.runner import limits
from tests.needs import linux_only

AFTER_A_GUESS = (
    "import os, random\nsecret = random.randint(1, 100)\nguess = int(input('Your guess: '))\n"
)


@pytest.mark.parametrize(
    ("ending", "line", "cause"),
    [
        ("while True:\n    pass", 4, "loop"),
        ("while True:\n    print('Too low')", 5, "print"),
        pytest.param(
            "hog = []\nwhile True:\n    hog.append(bytes(10**7))", 6, "memory", marks=linux_only
        ),
        ("print(9**9**9)", 4, "seconds"),
        ("while True:\n    try:\n        int(inptu())\n    except:\n        pass", 4, "loop"),
        ("os._exit(0)", 4, "_exit"),
        ("breakpoint()", 4, "`breakpoint()`"),
        ("if guess = secret:\n    pass", 4, "=="),
    ],
)
def test_runaway(ending, line, cause):
    verdict = guesslib.check("phase-5", AFTER_A_GUESS + ending)

    problem = verdict.lead.problem
    assert (verdict.status, verdict.lead.id) == ("fail", "runs")
    assert problem.line in range(line, AFTER_A_GUESS.count("\n") + ending.count("\n") + 2)
    assert cause in f"{problem.message} {problem.advice} {problem.python_says}"
    assert guesslib.check("phase-5", EXERCISES["phase-5"].solution).status == "pass"


def test_a_catch_all_that_never_lets_go_of_input_fails():
    source = (
        "while True:\n    try:\n        guess = int(input('Guess: '))\n    except:\n        pass"
    )
    assert guesslib.check("phase-2", source).status == "fail"


@pytest.mark.parametrize(
    ("opening", "cause"),
    [
        pytest.param(
            "import asyncio\nasyncio.run(asyncio.sleep(0.01))",
            "through `asyncio`",
            marks=pytest.mark.skipif(sys.platform != "linux", reason="elsewhere it gets further"),
        ),
        ("import threading\nthreading.Event().wait(0.1)", "waiting"),
        ("print('*' * 100_000)", "MB"),
    ],
)
def test_a_right_game_that_we_refuse_or_give_up_on_is_unsure(monkeypatch, opening, cause):
    monkeypatch.setattr(limits, "WAITING_SECONDS_IN_ALL", 1)
    monkeypatch.setattr(limits, "TRANSCRIPT_BYTES_IN_ALL", 2 * 2**20)
    verdict = guesslib.check("phase-5", f"{opening}\n{EXERCISES['phase-5'].solution}")
    assert verdict.status == "unsure"
    assert cause in verdict.lead.problem.message
