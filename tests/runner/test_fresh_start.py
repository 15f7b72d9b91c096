"""A run is the same whatever ran before it."""

import subprocess
import sys
from math import pi

import pytest

from guesslib.runner import Program, run
from guesslib.runner.model import Script

# (what a program looks at, what it then does to it)
MEDDLING = [
    ("'x' in globals()", "x = 1"),
    ("random.randint(1, 9)", "random.randint = 5"),
    ("random.Random().randint(1, 9)", "random.Random.randrange = None"),
    ("random.random(), random.gauss(0, 1)", "random.seed(3)"),
    ("len('ab')", "import builtins; builtins.len = builtins.zip = None"),
    ("hasattr(__builtins__, 'x')", "__builtins__.x = 1"),
    ("sys.getrecursionlimit()", "sys.setrecursionlimit(5000)"),
    ("sys.stdout.isatty()", "sys.stdout = None"),
    ("sys.stdout.encoding", "sys.stdout.write = len"),
    ("sys.argv", "sys.argv.append('x')"),
    ("sys.gettrace()", "sys.settrace(lambda *event: None)"),
    ("os.environ.get('X')", "os.environ['X'] = '1'"),
    ("os.path.sep", "os.path.sep = '?'"),
    ("os.listdir()", "os.mkdir('d'); os.chdir('d'); log = open('f', 'w'); log.write('x')"),
    ("__import__('math').pi", "__import__('math').pi = 3"),
    ("decimal.Decimal(1) / 3", "decimal.getcontext().prec = 2"),
    ("1", "import atexit; atexit.register(print, 'Bye')"),
    ("1", "import this"),
    ("1", "class Last:\n    def __del__(self): print('late')\na = Last(); a.a = a"),
    ("{'a', 'b', 'c', 'd'}, random.randint, __file__", "pass"),
]


@pytest.mark.parametrize(("look", "meddle"), MEDDLING)
def test_meddling_does_not_reach_the_next_run(look, meddle):
    source = f"import decimal, os, random, sys\nprint({look})\n{meddle}"
    with Program(source) as program:
        first, *later = program.run_all([Script()] * 3)
    assert first.ending.kind == "finished"
    assert [*later, run(source, Script())] == [first] * 3


@pytest.mark.parametrize(
    "meddle",
    [
        "math.pi = 3",
        "del math.pi",
        "math.pi += 1",
        "for math.pi in [3]: pass",
        "def round_off(module): module.pi = 3\nround_off(math)",
        "setattr(math, 'pi', 3)",
        "delattr(math, 'pi')",
        "vars(math)['pi'] = 3",
        "math.__dict__['pi'] = 3",
        "getattr(math, '__dict__').clear()",
        "match math:\n    case object(__dict__=contents): contents['pi'] = 3",
        "exec('math.pi = 3')",
        "eval('vars')(math)['pi'] = 3",
        "globals()['__builtins__'].__dict__['abs'] = None",
        "(n for n in []).gi_frame.f_builtins['abs'] = None",
        "from operator import attrgetter; attrgetter('__dict__')(math)['pi'] = 3",
    ],
)
def test_a_game_with_only_the_usual_imports_cannot_meddle_either(meddle):
    with Program(f"import math\nprint(abs(math.pi))\n{meddle}") as program:
        played = program.run_all([Script()] * 2)
    assert [(one.screens, one.ending.kind) for one in played] == [((f"{pi}\n",), "finished")] * 2


@pytest.mark.parametrize(
    ("look", "meddle"),
    [
        ("sys.argv, sys.path[1:]", "sys.argv.append('x'); sys.path.clear()"),
        ("os.environ.get('X')", "os.environ['X'] = '1'"),
        ("os.umask(0)", "pass"),
        ("os.listdir()", "os.mkdir('d'); os.chdir('d')"),
        ("sys.gettrace()", "sys.settrace(lambda *event: None)"),
        ("1", "try: print(_)\nexcept NameError: sys.displayhook(5)"),
    ],
)
def test_nor_can_one_that_only_calls_what_is_in_os_and_sys(look, meddle):
    with Program(f"import os, sys\nprint({look})\n{meddle}") as program:
        first, second = program.run_all([Script()] * 2)
    assert first.ending.kind == "finished"
    assert second == first


def test_the_program_is_a_real_main_module():
    source = """
from __future__ import annotations
import pickle
from dataclasses import dataclass
from enum import Enum

Level = Enum("Level", "EASY HARD")

@dataclass
class Game:
    level: Level

if __name__ == "__main__":
    print(pickle.loads(pickle.dumps(Game(Level.HARD))))
"""
    with Program(source) as program:
        played = program.run_all([Script()] * 2)
    assert {each.screens for each in played} == {("Game(level=<Level.HARD: 2>)\n",)}


@pytest.mark.parametrize(
    "path",
    [
        "'scores.txt'",
        "os.path.join(os.path.dirname(__file__), 'scores.txt')",
        "os.path.join(os.path.dirname(os.path.abspath(__file__)), 'scores.txt')",
        "Path(__file__).resolve().with_name('scores.txt')",
        "Path.home() / '.scores'",
    ],
)
def test_a_score_file_lasts_for_one_run(path):
    source = f"""
import os, shutil
from pathlib import Path
file = Path({path})
print(file.exists())
file.touch()
file.write_text("7")
shutil.copy(file, "backup")
os.replace("backup", file)
print(file.read_text())
"""
    with Program(source) as program:
        assert [each.screens for each in program.run_all([Script()] * 2)] == [("False\n7\n",)] * 2


def test_a_game_shows_what_real_python_shows():
    source = """
import json, random, textwrap
random.seed(4)
secret = random.randint(1, 100)
for turn in range(3):
    try:
        guess = int(input(f"{turn}> "))
    except ValueError as error:
        print(textwrap.shorten(str(error), 30))
    else:
        print(json.dumps({"off by": secret - guess}))
"""
    real = subprocess.run(
        [sys.executable, "-c", source], input="5\nx\n70\n", capture_output=True, text=True
    )
    assert "".join(run(source, Script(("5", "x", "70"))).screens) == real.stdout
