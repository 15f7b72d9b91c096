"""Nothing is used before it is taught.

taught/<track>.toml has a table for each lesson. A key is a construct that the lesson teaches, as
constructs.py names it (a failure here gives the name). Its value is a quotation from the lesson's
text: the words that explain the construct, with its name among them.

    [phase-6]
    elif = '`elif` is short for "else if"'
    ">" = "`>` asks whether"

The quotation must come before any cell that uses the construct, except a prediction: there,
meeting something new is the point. A practice cell uses whatever its solution and its hint use.
"""

import re
import tomllib
from functools import cache
from pathlib import Path

import pytest

from guesslib.course import BUILTIN_CATALOG
from tests.course.constructs import constructs
from tests.course.lessons import (
    LESSONS,
    PRACTICE,
    START,
    cells_of,
    examples_of,
    fenced,
    help_of,
    one_line,
    track_of,
    track_up_to,
)

LEVELS_ASSUME = {"print", "input", "if", "else", "==", "variable", "string", "number", "comment"}
GUESSLIB_LINE = re.compile(r"^(import guesslib|guesslib\.\w+\(.*\))$", re.MULTILINE)


@cache
def taught_in(lesson):
    track = "phase" if lesson == START else track_of(lesson)
    table = Path(__file__).with_name("taught") / f"{track}.toml"
    return tomllib.loads(table.read_text("utf-8")).get(lesson, {})


def known_before(lesson):
    if lesson == START:
        return set()
    if earlier := track_up_to(lesson)[:-1]:
        return known_after(earlier[-1])
    if lesson == "phase-1":
        return known_after(START)
    if lesson == "level-1":
        return set(LEVELS_ASSUME)
    if lesson == "word-1":
        return known_after("arcade-6")
    return known_after("phase-8") & known_after("level-6")


def known_after(lesson):
    return known_before(lesson) | set(taught_in(lesson))


def used_by(cell):
    if cell.kind == "markdown":
        return set().union(*map(constructs, fenced(cell.body, "python")))
    if cell.kind == "exercise" and cell.argument in PRACTICE:
        task = BUILTIN_CATALOG[cell.argument]
        programs = [cell.body, task.solution, *fenced(task.hint)]
        return set().union(*map(constructs, programs))
    return constructs(GUESSLIB_LINE.sub("", cell.body))


def explained_by(cell, lesson):
    text = one_line(cell.body) if cell.kind == "markdown" else ""
    return {name for name, quotation in taught_in(lesson).items() if one_line(quotation) in text}


@pytest.mark.parametrize("lesson", [START, *LESSONS])
def test_a_lesson_explains_each_construct_before_using_it(lesson):
    known = known_before(lesson)
    too_early = {}
    for cell in cells_of(lesson):
        known |= explained_by(cell, lesson)
        if unknown := used_by(cell) - (known_after(lesson) if cell.kind == "predict" else known):
            too_early[cell.body] = unknown
    assert too_early == {}


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_model_solution_uses_only_what_has_been_taught(lesson):
    assert constructs(BUILTIN_CATALOG[lesson].solution) - known_after(lesson) == set()


@pytest.mark.parametrize("lesson", LESSONS)
def test_help_uses_only_what_has_been_taught(lesson):
    found = help_of(lesson)
    texts = [hint[rung] for hint in found["hints"].values() for rung in ("nudge", "hint")]
    programs = [
        found["fix"]["solution"],
        *(example["code"] for example in examples_of(lesson)),
        *(block for text in texts for block in fenced(text)),
    ]
    unknown = {program: constructs(program) - known_after(lesson) for program in programs}
    assert {program: names for program, names in unknown.items() if names} == {}


@pytest.mark.parametrize("lesson", [START, *LESSONS])
def test_what_the_table_claims_is_explained_and_shown_in_the_lesson(lesson):
    cells = cells_of(lesson)
    explained = set().union(*(explained_by(cell, lesson) for cell in cells))
    shown = set().union(*map(used_by, cells))
    for name, quotation in taught_in(lesson).items():
        assert name in explained, f"the lesson does not say {quotation!r}"
        assert name.rpartition(".")[2].lower() in quotation.lower(), f"{name} is not named"
        assert len(quotation.split()) >= 3, f"{quotation!r} is too short to explain {name}"
        assert name in shown, f"no code in the lesson shows {name}"


def test_the_phases_teach_all_that_the_levels_assume():
    assert known_after("phase-2") >= LEVELS_ASSUME


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ('print("# if")', {"print", "string"}),
        ("n += 1  # one more", {"+", "+=", "number", "comment"}),
        ("if a:\n    b\nelif c:\n    d", {"if", "elif"}),
        ("if a:\n    b\nelse:\n    if c:\n        d", {"if", "else"}),
        ("while a:\n    break\nelse:\n    b", {"while", "break", "else on a loop"}),
        ("a < b <= c", {"<", "<=", "chained comparison"}),
        (
            "import random\nrandom.choice(a).lower()",
            {"import", "random", "random.choice", ".lower"},
        ),
        ('f"{a:.2f}"', {"f-string", "format", "string"}),
        ("[a for a in b]", {"listcomp", "comprehension"}),
        ('while len(a) print("if', {"while", "len", "print"}),
    ],
)
def test_constructs_are_recognised(source, expected):
    assert constructs(source) == expected
