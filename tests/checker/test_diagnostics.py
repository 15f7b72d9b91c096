"""Each mistake is really run, so the explanations are tested against this Python's own messages."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from guesslib.checker.diagnostics import explain, is_ours, is_outside_import
from guesslib.runner import limits, run
from guesslib.runner.model import Ending, Script
from tests.checker.line_references import assert_references_move

ASK = "def ask():\n    try:\n        n = int('x')\n    except ValueError:\n        print('No')\n"

# (program, the line to blame, words of the explanation)
UNREADABLE = [
    ("g = 1\nif g = 1:\n    pass", 2, "use two: `==`"),
    ("g = 1\nwhile g > 0 and int(g) = 1:\n    pass", 2, "use two: `==`"),
    ("if 1 == 1\n    pass", 1, "needs a colon"),
    ("for i in range(3)\n    pass", 1, "needs a colon"),
    ("if 1:\n    pass\nelse\n    pass", 3, "needs a colon"),
    ("def play()\n    pass", 1, "needs a colon"),
    ("def play:\n    pass", 1, "`def play():`"),
    ('print("Hello)', 1, "quote at only one end"),
    ('print(f"Hello)', 1, "quote at only one end"),
    ("print('That's right')", 1, "apostrophe"),
    ('print("""Hello)', 1, "three quotes"),
    ('g = int(input("Guess: ")\nprint(g)', 1, "`(` on this line is never closed"),
    ("print(1))", 1, "closes nothing"),
    ("print([1)", 1, "opens with `[` but closes with `)`"),
    ('print(f"{1")', 1, "f-string"),
    ("if 1:\nprint(1)", 2, "Line 1 ends with a colon"),
    ("a = 1\n  b = 2", 2, "does not start a block"),
    ("if 1:\n    a = 1\n  b = 2", 3, "does not line up"),
    ("if 1:\n        a = 1\n\tb = 2", 3, "tabs"),
    ("print(“Hello”)", 1, "curly quote"),
    ('print("Hello”)', 1, "curly quote"),
    ("a = 3 − 1", 1, "the character `−`"),
    ("a\xa0= 1", 1, "invisible"),
    ('print "Hello"', 1, "Python 2"),
    ("if 1:\n    pass\nelse if 2:\n    pass", 3, "`elif`"),
    ("if 1:\n    pass\nelse 1 > 2:\n    pass", 3, "cannot have a condition"),
    ("if 1:\n    pass\nelif:\n    pass", 3, "needs a condition"),
    ("if 1:\n    pass\nprint()\nelse:\n    pass", 4, "no `if`"),
    ("if 1:\n    pass\nelse:\n    pass\nelif 2:\n    pass", 5, "`else` comes last"),
    ("If 1 == 1:\n    pass", 1, "small letters"),
    ("if 1 => 2:\n    pass", 1, "`=>`"),
    ("if 1 && 2:\n    pass", 1, "`and`"),
    ("if g < 1 or > 9:\n    pass", 1, "whole comparison"),
    ("tries++", 1, "`tries = tries + 1`"),
    ("try = 1", 1, "Python's own words"),
    ("my guess = 1", 1, "`my_guess`"),
    ("int guess = 1", 1, "needs no `int`"),
    ("42 = secret", 1, "`secret = 42`"),
    ('input("g") = guess', 1, 'on the left: `guess = input("g")`'),
    ('"name" = input()', 1, "name goes on the left"),
    ("print(a + 1 = 2)", 1, "line of its own"),
    ('print(f"Took {seconds.2f} seconds")', 1, "`{seconds:.2f}`"),
    ("1st = 2", 1, "start with a digit"),
    ("a = 07", 1, "start with 0"),
    ('print("Tries" n)', 1, "missing comma"),
    ("if 1:\n    break", 2, "inside a loop"),
    ("return 1", 1, "inside a function"),
    ("try:\n    pass\nprint()", 3, "has no `except`"),
    ("def f():\n    n = 1\n    global n", 3, "Move `global n` up"),
    ("%%exercise phase-1\nprint()", 1, "not Python"),
    ("a = = 1 +", 1, "Python"),
]
CRASHING = [
    ("secret = 1\nprint(secert)", 2, "Did you mean `secret`?"),
    ("Print(1)", 1, "`print`? Capital letters"),
    ("while true:\n    pass", 1, "`True`"),
    ("print(Hello)", 1, '`"Hello"`'),
    ("raw_input()", 1, "calls it `input`"),
    ("random.randint(1, 2)", 1, "Put `import random`"),
    ("import random\nrandint(1, 2)", 2, "Write `random.randint`."),
    ("from random import randint\nrandom.randint(1, 2)", 2, "only what it lists"),
    ("from random import random\nrandom.randint(1, 2)", 2, "Write `import random`"),
    ("while guess != 1:\n    guess = 1", 1, "before line 2"),
    ("tries += 1", 1, "`tries = 0`"),
    ("if 0:\n    limit = 1\nprint(limit)", 3, "Line 2 would give it one"),
    ("def f():\n    n = 1\nf()\nprint(n)", 4, "exists only in there"),
    ("play()\ndef play():\n    pass", 1, "before the `def` on line 2"),
    ("best = 9\ndef f():\n    best = best - 1\nf()", 3, "`return` the new one"),
    ("best = 9\ndef f():\n    if best > 1:\n        best = 1\nf()", 3, "in a dictionary"),
    ("def f():\n    n += 1\nf()", 2, "`n = 0`"),
    ("def f():\n    input = input()\nf()", 2, "another name"),
    (ASK + "    return n\nask()", 6, "does not try again"),
    ("g = input()\nif g < 5:\n    pass", 2, "`int(g)`"),
    ("g = input()\nprint(g - 5)", 2, "needs a number"),
    ("n = 3\nprint('Tries: ' + n)", 2, "use a comma"),
    ("n = 3\ninput('Guess ' + n)", 2, '`f"Guess {n}"`'),
    ("limit = '8'\nn = 1\nn < limit", 3, 'Line 1 has `"8"` in quotes'),
    ("limit = '8'\nrange(limit)", 2, "leave the quotes out: `8`"),
    ("left = '8'\nleft + 1", 2, "leave the quotes out: `8`"),
    ("n = 1\nn < '8'", 2, 'Line 2 has `"8"` in quotes'),
    ("limit = 'none'\n1 < limit", 2, "Anything in quotes is text"),
    ("def f(low):\n    return lwo\nf(1)", 2, "Did you mean `low`?"),
    ("while True:\n    brake", 2, "Did you mean `break`?"),
    ("while Ture:\n    pass", 1, "Did you mean `True`?"),
    ("try:\n    int('x')\nexcept valueError:\n    pass", 3, "spelling. Did you mean `ValueError`"),
    (ASK + "    return n\nask()", 6, "`break` or `return n`"),
    ("try:\n    n = int('x')\nexcept ValueError:\n    pass\nprint(n)", 5, "with `break` at"),
    ("int(input('Easy, Medium or Hard? '))", 1, "no `int()` around it"),
    ("level = int(input())\nif level == 'easy':\n    pass", 1, "no `int()` around it"),
    ("n = int(input())\nif n == 'abc':\n    pass\nprint(n + 1)", 1, "looks for that word"),
    ("n = float(input())\nprint(n < 3)", 1, "`float()` needs digits"),
    ("secret == 42", 1, "use one: `secret = ...`"),
    ("guess == int(input())\nguess = 1", 1, "use one: `guess = ...`"),
    ("def f():\n    n == 0\n    n += 1\nf()", 2, "use one: `n = ...`"),
    ("import random\nrandom.randrange(5, 5)", 2, "leaves out its top end"),
    ("print(f'{random.randint(1, 2)}')", 1, "Put `import random`"),
    (ASK + "int(input())", 6, "in a `try`"),
    ("input = input()\ninput()", 2, "Line 1 makes `input`"),
    ("import random\nrandom = random.randint(1, 2)\nrandom.randint(1, 2)", 3, "Line 2 makes"),
    ("import random\nrandom(1, 2)", 2, "`random.randint(...)`"),
    ("import random\nrandom.randInt(1, 2)", 2, "`randint`?"),
    ("from random import randit", 1, "`randint`?"),
    ("import random\nrandom.randint(100)", 2, "two numbers"),
    ("import random\nrandom.randint(9, 1)", 2, "smaller number goes first"),
    ("import randon", 1, "`random`?"),
    ("import randint", 1, "`import random`"),
    ("import numpy", 1, "not available here"),
    ("import tkinter", 1, "needs a window"),
    ("import guesslib", 1, "belongs to the notebook"),
    ("int(input())", 1, "the text `abc` into"),
    ("t = 'x' * 900\nint(t)", 2, "the text `xxx"),
    ("t = ''\nint(t)", 2, "presses Enter"),
    ("t = '4.5'\nint(t)", 2, "only whole numbers"),
    ("int('Your guess: ')", 1, "the question itself"),
    ("int('guess')", 1, "leave the quotes out"),
    ("def f():\n    print(1)\ng = f()\ng < 2", 4, "`f()` ended without returning"),
    ("def f():\n    print(1)\nif f() < 2:\n    pass", 3, "Printing a value is not returning"),
    ("int(print('Guess'))", 1, "gives nothing back"),
    ("best = None\n3 < best", 2, "`if best is None:`"),
    ("g = input\nint(g)", 2, "no `()`"),
    ("input().lower.strip()", 1, "Call the function first"),
    ("input().startwith('y')", 1, "`.startswith`?"),
    ("g = 1\ng.lower()", 2, "is for text"),
    ("input('Guess', 1)", 1, "one piece of text"),
    ("def f(low, high):\n    pass\nf(1)", 3, "without a value for 'high'"),
    ("def f():\n    pass\nf(1)", 3, "more values"),
    ("for i in 4:\n    pass", 1, "`range`"),
    ("range(4 / 2)", 1, "`//`"),
    ("d = {'easy': 1}\nlevel = 'easy'\nd['level']", 3, "`[level]`"),
    ("d = {'easy': 1}\nd[input()]", 2, "no key `'abc'`"),
    ("d = {}\nd('easy')", 2, "square brackets"),
    ("''[0]", 1, "empty answer"),
    ("''[0] == 'y'", 1, "`.startswith("),
    ("word = 'cat'\nword[0] = 'b'", 2, "Build a new string"),
    ("a = []\na = a.append(1)\nlen(a)", 3, "`a.append(...)` on a line of its own"),
    ("open('a', 'w').write(1)", 1, "only a string"),
    ("open('a', 'w').close()\nopen('a').write('1')", 2, "opened for reading"),
    ("assert 1 == 2, 'no'", 1, "the function or the test"),
    ("[][0]", 1, "start at 0"),
    ("min([])", 1, "still empty"),
    ("1 / 0", 1, "divides by zero"),
    ("def f():\n    f()\nf()", 2, "ran out of room"),
    ("open('scores.txt')", 1, "fresh folder"),
    ("import locale\nlocale.setlocale(locale.LC_ALL, 'xx_XX')", 2, "language settings"),
    ("raise LookupError('odd')", 1, "`LookupError`"),
]
SKIPS = "g = 0\nwhile g != 2:\n    if g < 1:\n        {}\n        continue\n    g = int(input())"
STOPPED = [
    (SKIPS.format("print('Out of range')"), 4, "skips the `input()` on line 6"),
    (SKIPS.format("pass"), 2, "The `continue` on line 5"),
    ("guess = 1\nwhile guess != 2:\n    pass", 2, "such as `guess`"),
    ("while True:\n    pass", 1, "`break`"),
    ("for i in range(10**9):\n    pass", 1, "taking too long"),
    ("while True:\n    print('Too low')", 2, "kept printing"),
    ("import os\nos._exit(0)", 2, "`exit()`"),
    ("import os\nos.system('echo hello')", 2, "start another program"),
    ("on = True\nwhile on:\n    on == False", 2, "Line 3 has `==`"),
    ("print()\nbreakpoint()\ninput()", 2, "`breakpoint()`"),
    ("import pdb\ntry:\n    pdb.set_trace()\nexcept:\n    pass", 3, "`pdb.set_trace()`"),
    ("open('../scores.txt', 'w')", 1, "plain file name"),
]


@pytest.mark.parametrize(("source", "line", "words"), UNREADABLE + CRASHING + STOPPED)
def test_a_mistake_is_explained_at_its_line(source, line, words):
    ending = run(source, Script(("abc",))).ending
    problem = explain(source, ending)
    assert words in f"{problem.message} {problem.advice}"
    assert problem.line == line
    assert_references_move(problem)
    assert problem.python_says == (f"{ending.error}: {ending.message}" if ending.error else "")


@pytest.mark.parametrize(
    ("source", "misleading"),
    [
        ('input("g") = guess', ["int", "=="]),
        ("int(input())", ["try", "except"]),
        ("guess = int(input())\nprint(guess < 3)", ["no `int()`"]),
        ("def ask():\n    return int(input('1 Easy, 2 Hard: '))\nask()", ["no `int()`"]),
        ("n = int(input())\nif n == 'q' or n < 3:\n    pass", ["no `int()`"]),
        ("n = int(input())\nif n == '42':\n    pass", ["no `int()`"]),
        ("secret == 42", ["quotes"]),
        ("print(secret == 42)", ["use one"]),
        ("n = 3\nprint('Guess' + n)", ["str("]),
        ("limit = '8'\n1 < limit", ["input"]),
        ("print(turn + 1)", ["return"]),
        ("print(hint, done)", ["Did you mean"]),
        (ASK + "    return n\nask()", ["continue"]),
        ("best = 9\ndef f():\n    best = best - 1\nf()", ["global"]),
        ("while True:\n    if 0:\n        input()\n    continue", ["continue"]),
    ],
)
def test_advice_leaves_out_what_is_untaught_or_beside_the_point(source, misleading):
    advice = explain(source, run(source, Script(("lots",))).ending).advice
    assert [word for word in misleading if word in advice] == []


@pytest.mark.parametrize(
    ("ending", "words"),
    [
        (Ending("memory", 1, "MemoryError", "more than 512 MB of memory"), "512 MB"),
        (Ending("killed", message="Python itself stopped"), "ended suddenly"),
        (Ending("endless", 1, name="blocked"), "froze"),
        (Ending("timeout", message=limits.LONG_WAITS, name="waiting"), "seconds waiting"),
        (Ending("unparsable", message="the program is too long"), "too long"),
    ],
)
def test_the_rarer_endings_are_explained(ending, words):
    assert words in explain("pass", ending).message


DISTRACTIONS = '''
"""
try:
    random = secret = limit = n = "8"
from random import randint
    continue
""" # d["level"], guess == 1
dict(
  limit="8",
  tries=0,
)'''


@pytest.mark.parametrize("source", [source for source, _, _ in CRASHING + STOPPED])
def test_comments_and_strings_change_no_explanation(source):
    ending = run(source, Script(("abc",))).ending
    comment = """  # Hello.x, random.x, randint(), d["level"], n < "9", it's"""
    commented = "\n".join(line + comment for line in source.split("\n"))
    assert explain(commented + DISTRACTIONS, ending) == explain(source, ending)


@pytest.mark.parametrize(
    ("source", "ours"),
    [
        ("import numpy", True),
        ("from tkinter import ttk", True),
        ("import asyncio\nasyncio.run(asyncio.sleep(0.01))", True),
        ("open('../scores.txt', 'w')", True),
        ("import locale\nlocale.setlocale(locale.LC_ALL, 'xx_XX.UTF-8')", True),
        ("import pwd\npwd.getpwuid(2**30)", True),
        ("import randon", False),
        ("open('scores.txt')", False),
        ("breakpoint()", False),
        ("while True:\n    print('Too low')", False),
    ],
)
def test_only_what_the_checker_lacks_or_forbids_is_ours(source, ours):
    assert is_ours(run(source, Script()).ending) == ours


def test_a_run_that_went_well_has_nothing_to_explain():
    with pytest.raises(ValueError, match="no error"):
        explain("", Ending("finished"))


@pytest.mark.parametrize(
    "module", ["numpy", "colorama", "msvcrt", "tkinter", "rich.console", "termios", "pytz", "ujson"]
)
def test_a_module_that_may_exist_elsewhere_is_an_outside_import(module):
    assert is_outside_import(run(f"import {module}", Script()).ending)


@pytest.mark.parametrize(
    "module", ["randon", "Random", "radnom", "rand", "tiem", "maths", "randint", "random.randint"]
)
def test_a_misspelt_module_is_not_an_outside_import(module):
    ending = run(f"import {module}", Script()).ending
    assert ending.error == "ModuleNotFoundError"
    assert not is_outside_import(ending)


ERRORS = "NameError UnboundLocalError TypeError AttributeError KeyError ModuleNotFoundError"
MESSAGES = ["'int' object is not callable", "'NoneType'", "variable 'x'", "'(['", "{0}", ""]
SOURCES = [source for source, _, _ in UNREADABLE + CRASHING]


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(
    st.text() | st.sampled_from(SOURCES),
    st.builds(
        Ending,
        kind=st.sampled_from(["crashed", "unparsable", "endless", "forbidden", "timeout"]),
        line=st.none() | st.integers(-1, 8),
        error=st.sampled_from(ERRORS.split()),
        message=st.sampled_from(MESSAGES),
        name=st.text(max_size=5) | st.just("n"),
    ),
)
def test_even_a_forged_ending_gets_an_explanation(source, ending):
    problem = explain(source, ending)
    assert problem.message and problem.advice
