"""Programs that would never end by themselves, and long games that must be let be."""

import sys

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from guesslib.runner import Program, limits, run
from guesslib.runner.model import Script
from tests.needs import linux_only

# Leaves no room even for a report. The memory is mostly taken as zeros, which cost no time:
# filling all of it would race the limit on processor time.
CRUMB_BY_CRUMB = f"x = [bytes({limits.MEMORY_BYTES * 7 // 8})]\nwhile 1:\n    x.append(bytes(450))"


@pytest.mark.parametrize(
    ("source", "kind", "line"),
    [
        ("while True:\n    for i in range(3):\n        pass", "endless", 1),
        ("for i in range(4):\n    while True:\n        pass", "endless", 2),
        ("while True:\n    try:\n        while 1: pass\n    except:\n        pass", "endless", 3),
        ("import random\nwhile random.random() < 2:\n    pass", "endless", 2),
        ("import time\nwhile True:\n    time.sleep(1)", "endless", 2),
        ("while True:\n    print('Too low')", "flood", 2),
        ("print('x' * 10**7)", "flood", 1),
        ("print()\n9**9**9", "endless", 2),
        ("import os\nos._exit(0)", "killed", 2),
        ("import ctypes\nctypes.string_at(0)", "killed", 2),
        pytest.param("x = ' ' * 2**32", "memory", 1, marks=linux_only),
        pytest.param(CRUMB_BY_CRUMB, "memory", 3, marks=linux_only),
        pytest.param("try:\n    ' ' * 2**32\nexcept:\n    pass", "memory", 2, marks=linux_only),
    ],
)
def test_a_runaway_ends_with_its_cause_and_line(source, kind, line):
    assert run(source, Script()).ending[:2] == (kind, line)


def test_the_same_loop_is_blamed_when_time_runs_out_before_the_steps_do():
    source = "while True:\n    for i in range(3):\n        sum(range(500))"
    ending = run(source, Script()).ending
    assert (ending.kind, ending.line, ending.name) == ("endless", 1, "processor")


def test_one_long_builtin_call_is_stopped_too():
    assert run("print()\nsum(range(10**12))", Script()).ending[:2] == ("endless", 2)


def test_a_program_that_sleeps_for_good_is_stopped():
    ending = run("import queue\nqueue.Queue().get()", Script()).ending
    # On Windows nothing interrupts the wait, so it ends as one long built-in call does.
    expected_name = "processor" if sys.platform == "win32" else "blocked"
    assert (ending.kind, ending.line, ending.name) == ("endless", 2, expected_name)


@pytest.mark.parametrize("runaway", ["while True: pass", "import os; os.abort()"])
def test_a_slow_ending_stands_for_the_rest_of_its_batch_only(runaway):
    good, bad = Script(("",)), Script(("x",))
    with Program(f"if input():\n    {runaway}") as program:
        before, culprit, after = program.run_all([good, bad, good])
        assert before.ending.kind == "finished"
        assert culprit.ending.line == 2
        assert after is culprit
        assert program.run(good) == before


def test_a_long_game_that_repeats_its_history_is_legal():
    source = """
history = []
while True:
    history.append(input())
    for guess in history:
        print("Earlier guess:", guess)
"""
    with Program(source) as program:
        played = program.run_all([Script(("50",) * 1200), Script(("1",))])
    assert [(len(each.typed), each.ending.kind) for each in played] == [
        (1200, "waiting"),
        (1, "waiting"),
    ]


@pytest.mark.parametrize("handler", ["except ValueError", "except Exception", "except"])
def test_a_recursive_game_runs_out_of_stack_where_python_would(handler):
    source = f"""\
def ask():
    try:
        input()
        ask()
    {handler}:
        ask()
ask()
"""
    with Program(source) as program:
        first, second = program.run_all([Script(("1",) * 1200)] * 2)
    assert first.ending[:3] == ("crashed", 4, "RecursionError")
    assert len(first.typed) == limits.FRAMES - 1
    assert first == second


def test_a_game_may_ask_for_a_deeper_stack():
    source = "import sys\nsys.setrecursionlimit(10**6)\ndef ask():\n    input()\n    ask()\nask()"
    assert run(source, Script(("1",) * 1200)).ending.kind == "waiting"


@pytest.mark.parametrize(
    "source",
    ["\0", "x = '\ud800'", "(" * 5000, "-" * 100_000 + "1", "a" + ".b" * 90_000, "#" * 10**7],
    ids=["nul", "surrogate", "brackets", "signs", "dots", "huge"],
)
def test_text_that_python_cannot_compile_is_unparsable(source):
    assert run(source, Script()).ending.kind == "unparsable"


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.text(st.characters()), st.text(st.characters()))
@example("\ufeffprint(input(), '\\ud800')", "\udfff\n\u2028")
def test_any_text_gives_a_transcript_that_can_be_saved(source, line):
    transcript = run(source, Script((line,)))
    assert transcript.ending.kind in ("finished", "crashed", "unparsable")
    "".join([*transcript.screens, *transcript.typed, transcript.ending.message]).encode()
