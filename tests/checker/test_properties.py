"""Changes that the rules leave free never flip a verdict, and any text gets one."""

import ast
import re
import textwrap
import tomllib
from functools import cache, partial
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

import guesslib
from guesslib.checker.evaluation import LOST_TRACK
from guesslib.course import EXERCISES
from tests.checker.nlp.test_wordings import FILES

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)

SOLUTIONS = [(id, exercise.solution) for id, exercise in EXERCISES.items()]
SAMPLES = [
    (path.stem, program["source"])
    for path in sorted((Path(__file__).parents[1] / "corpus").glob("*-?.toml"))
    for program in tomllib.loads(path.read_text(encoding="utf-8"))["program"]
    if program["expect"] != "pass-or-unsure"
]
REWORDINGS = {
    r"Too high\.|Your guess is too high\.": ["Lower!", "My number is smaller.", "You overshot."],
    r"Too low\.|Your guess is too low\.": ["Go higher.", "Not big enough!", "That's to small"],
    r"Correct! You win!|Congratulations[.!]": ["Spot on!", "Oh no, you beat me!", "Bingo!"],
    r"Sorry, that is wrong\.": ["Nope.", "Incorrect!", "That is not the correct number."],
    r"Your guess(?=>| \()|Enter your guess": ["Pick a number", "Have a go", "What is it"],
    r"Game over: you are out of attempts\.": ["I win!", "That was your lot."],
    r"Hint: the number is": ["Psst, it's", "My secret is"],
}


@cache
def status(id, source):
    return guesslib.check(id, source).status


def renamed(source, suffix):
    tree = ast.parse(source)
    stored = {n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and type(n.ctx) is ast.Store}
    if any(isinstance(node, ast.ClassDef | ast.Global) for node in ast.walk(tree)):
        return source
    for node in ast.walk(tree):
        for field in ("id", "arg"):
            if getattr(node, field, None) in stored and not isinstance(node, ast.keyword):
                setattr(node, field, getattr(node, field) + suffix)
    return ast.unparse(tree)


def wrapped(source):
    if "import *" in source or "global " in source:
        return source
    body = textwrap.indent(ast.unparse(ast.parse(source)), "    ")
    return f"def whole_game():\n{body}\n\nif __name__ == '__main__':\n    whole_game()\n"


def in_colour(source, colour):
    return (
        "import builtins\n"
        "def print(*parts, **options):\n"
        f"    builtins.print('\\033[{colour}m', end='')\n"
        "    builtins.print(*parts, **options)\n"
        "    builtins.print('\\033[0m', end='')\n"
    ) + source


def with_banner(source, banner):
    return f"print({banner!r})\n{source}"


def with_name(source, question):
    return f"visitor = input({question!r})\nprint('Hello', visitor)\n{source}"


# Each change, with the one requirement whose lack it could make up for.
CHANGES = st.one_of(
    st.sampled_from(["_2", "Value"]).map(lambda s: (lambda p: renamed(p, s), None)),
    st.just((wrapped, "function")),
    st.integers(31, 36).map(lambda c: (lambda p: in_colour(p, c), "function")),
    st.sampled_from(["*" * 40, "=== HIGH OR LOW ===", "🎲 WIN BIG 🎲\n╚═══╝"]).map(
        lambda b: (lambda p: with_banner(p, b), "invites")
    ),
    st.sampled_from(["What is your name? ", "Who's playing? ", "Player: "]).map(
        lambda q: (lambda p: with_name(p, q), "invites")
    ),
)


@settings(seeded, max_examples=80)
@given(st.sampled_from(SOLUTIONS + SAMPLES), st.lists(CHANGES, min_size=1, max_size=3))
def test_free_changes_keep_the_verdict(program, changes):
    id, source = program
    before = guesslib.check(id, source)
    lacking = {found.id for found in before.requirements if found.state == "not met"}
    for change, makes_up_for in changes:
        if makes_up_for not in lacking:
            source = change(source)
    assert status(id, source) == before.status


@seeded
@given(st.sampled_from(SOLUTIONS), st.booleans(), st.data())
def test_rewording_keeps_the_verdict(program, swap_directions, data):
    id, source = program
    if swap_directions:
        source = source.replace("guess > secret", "secret > guess", 1)
    expected = status(id, source)
    for old, wordings in REWORDINGS.items():
        source = re.sub(old, data.draw(st.sampled_from(wordings)), source)
    assert status(id, source) == expected


def between_statements(source, extra, data):
    """The program with these lines before some of its top-level statements."""
    lines = source.split("\n")
    body = ast.parse(source).body
    starts = [min([s.lineno, *(d.lineno for d in getattr(s, "decorator_list", []))]) for s in body]
    for start in sorted(data.draw(st.sets(st.sampled_from(starts), min_size=1, max_size=3)))[::-1]:
        lines.insert(start - 1, extra)
    return "\n".join(lines)


def summary(id, source):
    verdict = guesslib.check(id, source)
    return [finding.state for finding in verdict.requirements], verdict.tips


UNSEEN_WORDS = st.sampled_from(
    ["input() times() id(x)", "def while != .lower() /2 ==", "Too high", "easy cheater", "猜大了"]
)
INERT = st.one_of(
    st.integers(0, 9).map(lambda count: "\n" * count),
    UNSEEN_WORDS.map(lambda words: f"# {words}"),
    UNSEEN_WORDS.map(lambda words: f"never_shown = {words!r}"),
    st.tuples(st.sampled_from([1, 2, 9, 50, 300]), st.sampled_from([2, 100, 101, 5000])).map(
        lambda draws: "[__import__('random').randrange({1}) for _ in range({0})]".format(*draws)
    ),
)


@seeded
@given(st.sampled_from(SOLUTIONS + SAMPLES), INERT, st.data())
def test_comments_blank_lines_unseen_strings_and_decorative_draws_change_nothing(
    program, extra, data
):
    id, source = program
    assert summary(id, between_statements(source, extra, data)) == summary(id, source)


GUIDING = """
import random
secret = random.randint(0, 100)
while (guess := int(input({prompt!r}))) != secret:
    print(({high!r} if guess > secret else {low!r}).replace("60", str(guess)))
print({win!r})
"""


@settings(seeded, max_examples=150)
@given(st.sampled_from(list(FILES.values())), st.data())
def test_swapping_the_two_direction_messages_never_leaves_a_game_passing(wordings, data):
    either = st.sampled_from(wordings["too_high"] + wordings["too_low"] + wordings["no_direction"])
    high = data.draw(st.sampled_from(wordings["too_high"]) | either)
    low = data.draw(st.sampled_from(wordings["too_low"]) | either)
    game = partial(GUIDING.format, prompt="> ", win=wordings["win"][0])

    statuses = [status("level-1", game(high=a, low=b)) for a, b in ((high, low), (low, high))]
    assert statuses != ["pass", "pass"]
    if high in wordings["too_high"] and low in wordings["too_low"]:
        assert statuses[0] != "fail" and statuses[1] != "pass"


@settings(seeded, max_examples=25)
@given(st.sampled_from(SAMPLES))
def test_the_same_program_always_gets_the_same_verdict(program):
    assert guesslib.check(*program) == guesslib.check(*program)


@st.composite
def damaged(draw):
    """A real program with a few lines dropped, doubled or moved, for any exercise of its track."""
    id, source = draw(st.sampled_from(SOLUTIONS + SAMPLES))
    lines = source.splitlines()
    for _ in range(draw(st.integers(1, 3))):
        line = lines[draw(st.integers(0, len(lines) - 1))]
        at = draw(st.integers(0, len(lines) - 1))
        lines[at] = re.match(" *", lines[at])[0] + line.strip()
    track = [other for other in EXERCISES if other[0] == id[0]]
    return draw(st.sampled_from(track)), "\n".join(lines)


ANY_TEXT = st.tuples(st.sampled_from(list(EXERCISES)), st.text(st.characters(), max_size=60))


@settings(seeded, max_examples=200)
@given(st.one_of(ANY_TEXT, damaged()))
def test_any_text_gets_a_verdict_with_a_reason(program):
    verdict = guesslib.check(*program)
    assert verdict.status in ("pass", "fail", "unsure", "missing")
    assert (verdict.lead is None) == (verdict.status in ("pass", "missing"))
    assert LOST_TRACK not in str(verdict.to_dict())
