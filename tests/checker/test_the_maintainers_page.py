"""docs/checker.md follows one program. What it says of that program is so."""

import re
import textwrap
from pathlib import Path

from guesslib.checker.requirement import requirement
from guesslib.course import BUILTIN_CATALOG
from tests.exercises import replace_spec

DOC = (Path(__file__).parents[2] / "docs" / "checker.md").read_text(encoding="utf-8")
PROGRAM, MAP = re.findall(r"```(?:python|text)\n(.*?) *```", DOC, re.DOTALL)


def test_the_map_and_the_verdict_are_as_printed():
    maps = []
    step = BUILTIN_CATALOG["phase-6"]
    look = requirement("look", "")(lambda trial: maps.append(str(trial.map)))

    verdict = replace_spec(step, requirements=(*step.spec.requirements, look)).check(PROGRAM)

    assert maps == [textwrap.dedent(MAP).strip()]
    assert [found.id for found in verdict.requirements if found.state != "met"] == ["directions"]
    assert "I guessed 50" in verdict.lead.problem.message
