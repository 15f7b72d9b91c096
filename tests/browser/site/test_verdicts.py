"""The sample programs get the same verdicts in a browser as on this computer."""

import random

import pytest

import guesslib
from guesslib.course import EXERCISES
from tests.checker.test_programs import labelled

SEED, SHARE = 10, 40
# A browser cannot run or stop these. Each must still never pass in one place and fail in the other.
DIFFERENT = {"faults/score-in-shelve": "unsure"}  # Pyodide has no dbm
JUDGE = """import guesslib
verdict = guesslib.check({!r}, {!r})
print(verdict.status, verdict.lead and verdict.lead.id)"""


def samples():
    every = list(labelled())
    share = {sample.id for sample in random.Random(SEED).sample(every, SHARE)}
    for sample in every:
        marks = [] if sample.id in share else [pytest.mark.full]
        exercise, program = sample.values
        yield pytest.param(sample.id, exercise, program["source"], id=sample.id, marks=marks)


@pytest.mark.parametrize("id", EXERCISES)
def test_the_model_solution_passes(shared, id):
    assert shared.execute(JUDGE.format(id, EXERCISES[id].solution)) == "pass None\n"


@pytest.mark.parametrize(("name", "exercise", "source"), list(samples()))
def test_the_verdict_is_the_same(shared, name, exercise, source):
    here = guesslib.check(exercise, source)
    printed = shared.execute(JUDGE.format(exercise, source), seconds=60)
    if printed is None:
        shared.restart_kernel()
    status, _, lead = (printed or "stuck").strip().partition(" ")
    if name in DIFFERENT:
        assert status == DIFFERENT[name]
        assert {status, here.status} != {"pass", "fail"}
    else:
        assert (status, lead) == (here.status, str(here.lead and here.lead.id))
