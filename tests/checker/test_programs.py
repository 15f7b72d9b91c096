"""The model-labelled programs in tests/corpus get the verdicts that their labels allow."""

import re
import tomllib
from pathlib import Path

import pytest

import guesslib
from guesslib.checker.evaluation import LOST_TRACK
from guesslib.runner import run
from guesslib.runner.terminal import plain
from tests.checker.line_references import assert_references_move
from tests.course.test_taught import known_after

PROGRAMS = Path(__file__).parents[1] / "corpus"
KEYWORDS = {"for", "while", "break", "continue", "elif", "def", "return", "try", "except", "None"}


def labelled():
    for path in sorted(PROGRAMS.rglob("*.toml")):
        for program in tomllib.loads(path.read_text(encoding="utf-8"))["program"]:
            exercise = program.get("exercise", path.stem)
            name = f"{path.relative_to(PROGRAMS).with_suffix('').as_posix()}/{program['name']}"
            yield pytest.param(exercise, program, id=name)


@pytest.mark.parametrize(("exercise", "program"), list(labelled()))
def test_verdict(exercise, program):
    verdict = guesslib.check(exercise, program["source"])

    assert verdict.status in program["expect"].split("-or-"), verdict.lead
    assert LOST_TRACK not in str(verdict.to_dict())
    if verdict.status == "pass":
        if "tip" in program:
            assert bool(verdict.tips) == bool(program["tip"])
            assert program["tip"] in " ".join(verdict.tips)
        return
    lead = verdict.lead
    assert_references_move(lead.problem)
    said = f"{lead.problem.message} {lead.problem.advice}"
    if program["expect"] == "fail" or "requirement" in program:
        assert lead.id == program["requirement"]
    assert program.get("says", "") in said
    assert "must_not_say" not in program or program["must_not_say"] not in said
    if verdict.status == "unsure":
        assert lead.problem.advice
        assert "English" not in said
    if example := lead.problem.example:  # the evidence is a game that really happens
        replayed = run(program["source"], example.script)
        assert tuple(map(plain, replayed.screens)) == example.screens
    assert untaught(lead.problem.advice, exercise, program["source"]) == set()


def untaught(advice, exercise, source):
    """The keywords in the advice that neither the course so far nor the program itself has."""
    in_code = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`]*)`", advice))))
    known = {*re.findall(r"\w+", source), *known_after(exercise)}
    return in_code.intersection(KEYWORDS) - known
