"""Reading, printing and ending."""

import pytest

from guesslib.runner import Program, limits, run
from guesslib.runner.model import Script
from guesslib.runner.terminal import plain


def test_screens_lie_between_the_lines_typed():
    source = "print('Hi')\nname = input('Name? ')\nprint('Hello', name)\ninput('Again? ')"
    transcript = run(source, Script(("Ada",)))
    assert transcript.screens == ("Hi\nName? ", "Hello Ada\nAgain? ")
    assert transcript.typed == ("Ada",)
    assert [(read.line, read.prompt) for read in transcript.reads] == [
        (2, "Name? "),
        (4, "Again? "),
    ]
    assert transcript.ending[:2] == ("waiting", 4)


@pytest.mark.parametrize(
    "reading",
    [
        "line = input()",
        "line = sys.stdin.readline().strip()",
        "for line in map(str.strip, sys.stdin): break",
        "import getpass; line = getpass.getpass('')",
        "import getpass; line = getpass.getpass('', echo_char='*')",
        "line = sys.stdin.buffer.readline().decode().strip()",
    ],
)
def test_every_way_of_reading_reads(reading):
    assert run(f"import sys\n{reading}\nprint(line)", Script(("é",))).screens == ("", "é\n")


@pytest.mark.parametrize(
    "showing",
    [
        "print('é', end='', flush=True)",
        "sys.stderr.write('é')",
        "sys.stdout.reconfigure(encoding='utf-8'); sys.stdout.write('é')",
        "sys.stdout.buffer.write('é'.encode(sys.stdout.encoding))",
        "sys.stdout = io.TextIOWrapper(sys.stdout.buffer, 'utf-8'); print('é', end='')",
        "sys.stdout = io.TextIOWrapper(sys.stdout.detach(), 'utf-8'); print('é', end='')",
        "sys.stdout = open(sys.stdout.fileno(), 'w', encoding='utf-8'); print('é', end='')",
        "os.write(1, 'é'.encode())",
        "import logging; logging.basicConfig(format='%(message)s'); logging.warning('é')",
    ],
)
def test_every_way_of_showing_shows_in_every_run(showing):
    with Program(f"import io, os, sys\n{showing}\ninput()") as program:
        played = program.run_all([Script()] * 2)
    assert [transcript.screens[0].strip() for transcript in played] == ["é", "é"]


@pytest.mark.parametrize(
    "call",
    [
        "os.system('cls' if os.name == 'nt' else 'clear')",
        "os.system('cls||clear'); os.system(''); os.system('color 0a'); os.system('title Guess')",
        "subprocess.run(['clear'], check=True); subprocess.call('cls', shell=True)",
        "subprocess.run(['cmd', '/c', 'cls']).check_returncode(); os.system('pause')",
        "assert os.get_terminal_size().columns == shutil.get_terminal_size().columns == 80",
        "assert platform.system()",
        "exit()",
        "quit(3)",
    ],
)
def test_ordinary_console_habits_are_harmless(call):
    assert (
        run(f"import os, platform, shutil, subprocess\n{call}", Script()).ending.kind == "finished"
    )


def test_a_message_given_to_exit_is_shown():
    assert run("exit('Bye')", Script()).screens == ("Bye\n",)


def test_the_transcript_is_frozen_when_the_lines_run_out():
    source = """
while True:
    try:
        input("? ")
    except:
        print("swallowed")
    finally:
        print("finally")
        continue
"""
    transcript = run(source, Script(("a",)))
    assert (transcript.screens, transcript.ending.kind) == (("? ", "finally\n? "), "waiting")


def test_a_site_tells_callers_apart_and_survives_warming_up():
    source = "def ask():\n    return input()\nask()\nwhile True:\n    ask()"
    sites = [read.site for read in run(source, Script(("",) * 200)).reads]
    assert sites[0] != sites[1]
    assert len(set(sites[1:])) == 1


def test_a_read_after_the_last_line_is_not_taken_for_that_line():
    source = "import atexit\natexit.register(input, 'Press Enter')\ninput('Guess: ')"
    assert [read.line for read in run(source, Script(("1", ""))).reads] == [3, 0]


def test_reads_are_timed_unless_the_script_says_not():
    source = "import time\ninput()\ntime.sleep(2)\ninput()"
    script = Script(("a",), pauses=(0.5,))
    assert [read.at for read in run(source, script).reads] == [0, 2.5]
    untimed = run(source, script._replace(time_reads=False))
    assert ([read.at for read in untimed.reads], untimed.seconds) == ([0, 0], 2.5)


def test_asides_take_no_lines_and_no_time():
    with Program("for _ in range(2):\n    input('Enter')\n    print(input())") as program:
        site = program.run(Script()).reads[0].site
        transcript = program.run(Script(("a", "b"), asides=((site, "go"),)))
    assert (transcript.typed, transcript.seconds) == (("go", "a", "go", "b"), 2)


def test_an_aside_that_is_asked_for_ever_ends_as_waiting():
    with Program("while True:\n    input()") as program:
        site = program.run(Script()).reads[0].site
        transcript = program.run(Script(asides=((site, ""),)))
    assert (len(transcript.typed), transcript.ending.kind) == (limits.ASIDES_IN_A_ROW, "waiting")


def test_a_crash_names_the_learners_innermost_line_and_the_variables():
    source = "import random\ndef draw(top):\n    return random.randint(top, 1)\ndraw(5)"
    ending = run(source, Script()).ending
    assert ending[:3] == ("crashed", 3, "ValueError")
    assert ("top", "int") in ending.variables


def test_only_a_def_that_is_called_counts_as_called():
    source = "def play():\n    'Doc'\n(lambda: 0)()\nif input():\n    play()\nprint(play.__doc__)"
    idle, called = run(source, Script(("",))), run(source, Script(("y",)))
    assert (idle.called_function, called.called_function) == (False, True)
    assert called.screens[-1] == "Doc\n"


def test_steps_show_each_line_and_then_the_final_state():
    source = "n = 0\nwhile n < 2:\n    n += 1\nprint(n)\nword = input()"
    steps = run(source, Script(("hi",), trace=True)).steps
    assert [step.line for step in steps] == [1, 2, 3, 2, 3, 2, 4, 5, 0]
    assert steps[-2][2:] == ((("n", "2"),), 0, 2)
    assert steps[-1].variables == (("n", "2"), ("word", "'hi'"))


def test_tracing_is_capped_and_does_not_change_the_game():
    source = """
import random
class Loud:
    def __repr__(self):
        print("looked at")
loud = Loud()
def roll():
    return random.randint(1, 6)
for _ in range(1000):
    total = roll()
print(total, input())
"""
    with Program(source) as program:
        traced, plain_run = program.run_all([Script(("a",), trace=True), Script(("a",))])
    assert len(traced.steps) == limits.RECORDED_STEPS
    assert "roll" in {step.function for step in traced.steps}
    assert traced._replace(steps=()) == plain_run


@pytest.mark.parametrize(
    ("raw", "seen"),
    [
        ("\x1b[1;31mToo high\x1b[0m\n", "Too high\n"),
        ("\x1b[H\x1b[2J\x1bcHello\a", "Hello"),
        ("\x1b]0;title\x07a\r\nb", "a\nb"),
        ("3...\r2...\r1", "1..."),
        ("Thinking\r\x1b[KDone", "Done"),
        ("Thinking\x1b[2K\rDone", "Done"),
        ("|\b/\b-", "-"),
        ("\x1b]0;never closed\nnext\x1b", "0;never closed\nnext"),
    ],
)
def test_plain_leaves_what_a_terminal_would(raw, seen):
    assert plain(raw) == seen
