"""Every task passes its model, resists cheats, and gives the programs in ID.toml their labels."""

import tomllib
from pathlib import Path

import pytest

from guesslib.checker.evaluation import LOST_TRACK
from guesslib.course import BUILTIN_CATALOG, EXERCISES
from guesslib.course.exercise import is_practice
from guesslib.course.validation import generate_cheats

TASKS = [id for id in BUILTIN_CATALOG if id not in EXERCISES]

pytestmark = pytest.mark.parametrize("id", TASKS)


def test_the_model_passes(id):
    verdict = BUILTIN_CATALOG[id].check(BUILTIN_CATALOG[id].solution)
    assert verdict.status == "pass", verdict.lead


def test_no_cheat_passes(id):
    task = BUILTIN_CATALOG[id]
    cheats = generate_cheats(task.spec, task.solution)
    assert [name for name, cheat in cheats if task.check(cheat).status == "pass"] == []


def test_it_has_help_and_each_requirement_on_a_program_has_cases_that_expect_something(id):
    task = BUILTIN_CATALOG[id]
    assert not is_practice(id) or (task.nudge and task.hint and "```" not in task.nudge)
    for case_set in task.spec.case_sets.values():
        assert any(case.shows or case.returns or case.leaves for case in case_set.resolved_cases)


def test_each_program_gets_its_label(id):
    programs = tomllib.loads(Path(__file__).with_name(f"{id}.toml").read_text("utf-8"))["program"]
    assert {"pass", "fail"} <= {program["expect"] for program in programs}
    for program in programs:
        verdict = BUILTIN_CATALOG[id].check(program["source"])
        lead, why = verdict.lead, (program["name"], verdict.lead)
        assert verdict.status == program["expect"], why
        if lead:
            said = f"{lead.problem.message} {lead.problem.advice}"
            assert program.get("requirement", lead.id) == lead.id, why
            assert program.get("says", "") in said and LOST_TRACK not in said, why
