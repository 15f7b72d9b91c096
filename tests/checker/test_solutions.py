from itertools import pairwise

import pytest

import guesslib
from guesslib.course import EXERCISES, UnknownExercise

STEPS = list(EXERCISES.values())


@pytest.mark.parametrize("id", EXERCISES)
def test_each_model_solution_passes_its_step_without_a_tip(id):
    verdict = guesslib.check(id, EXERCISES[id].solution)
    assert (verdict.status, verdict.tips) == ("pass", ()), verdict.lead


@pytest.mark.parametrize(("step", "following"), list(pairwise(STEPS)), ids=lambda step: step.id)
def test_each_model_solution_fails_the_next_step(step, following):
    assert following.check(step.solution).status == "fail"


@pytest.mark.parametrize("track", ["level", "arcade"])
@pytest.mark.parametrize("ahead", range(2, 7))
def test_working_ahead_costs_nothing(track, ahead):
    source = EXERCISES[f"{track}-{ahead}"].solution
    verdicts = [guesslib.check(f"{track}-{step}", source) for step in range(1, ahead)]
    assert [verdict.lead for verdict in verdicts if verdict.status != "pass"] == []


@pytest.mark.parametrize("source", ["", "  \n", "# my game\n   # later\r\n", "\ufeff# to do"])
def test_only_comments_are_missing(source):
    verdict = guesslib.check("phase-3", source)
    assert verdict.status == "missing"
    assert {finding.state for finding in verdict.requirements} == {"not reached"}


def test_an_id_may_be_in_any_letter_case():
    assert guesslib.check(" Phase-1 ", EXERCISES["phase-1"].solution).exercise == "phase-1"


def test_an_unknown_id_gets_the_likely_one():
    with pytest.raises(UnknownExercise, match="Did you mean level-3.*phase-1 to phase-8"):
        guesslib.check("levl3", "print()")


def test_a_source_that_is_not_text_is_refused():
    with pytest.raises(TypeError, match="not bytes"):
        guesslib.check("phase-1", b"print()")
