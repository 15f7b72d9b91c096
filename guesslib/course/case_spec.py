"""The specification of a task: requirements that are checked by running a list of cases."""

from dataclasses import dataclass, replace
from functools import partial
from typing import ClassVar

from guesslib.checker.cases.calls import PROMPT, check_calls, typing_calls
from guesslib.checker.cases.model import Case, Files, play_case
from guesslib.checker.cases.mutation import PlantedBug, check_asserts
from guesslib.checker.cases.output import Matching, check_shown
from guesslib.checker.evaluation import judge
from guesslib.checker.execution import Broke, Player
from guesslib.checker.requirement import Requirement, Trial
from guesslib.checker.requirements.startup import runs
from guesslib.checker.verdict import Verdict
from guesslib.course.case_generation import CaseSet, play_model
from guesslib.game.rules import Rules
from guesslib.runner import Program
from guesslib.runner.model import Script

_EMPTY_RULES = Rules(difficulties=())  # `judge` requires rules, which no check of cases reads


@dataclass(frozen=True)
class CaseRequirement:
    """The program must give the expected output, or return value, in each case."""

    id: str
    sentence: str
    case_set: CaseSet
    matching: Matching

    def check(self, context: Trial, spec: CaseSpec) -> None:
        cases = self.case_set.resolved_cases
        if cases[0].call:
            check_calls(context, cases)
        else:
            check_shown(context, cases, self.matching, spec.given)


@dataclass(frozen=True)
class AssertRequirement:
    """The program's asserts must hold on `CaseSpec.given`, and fail on each mutant of it."""

    id: str
    sentence: str
    mutants: tuple[PlantedBug, ...]

    def check(self, context: Trial, spec: CaseSpec) -> None:
        check_asserts(context, Case(files=spec.files), spec.given, self.mutants)


@dataclass(frozen=True)
class CaseSpec:
    """A task's requirements, which are checked in order after the implicit one, `runs`."""

    noun: ClassVar[str] = "program"  # what feedback calls an answer

    requirements: tuple[CaseRequirement | AssertRequirement, ...]
    files: Files = ()  # present in every run
    given: str = ""  # source of the functions that are defined before the program runs

    @property
    def sentences(self) -> dict[str, str]:
        """Each requirement's sentence, by its ID."""
        return {runs.id: runs.template} | {entry.id: entry.sentence for entry in self.requirements}

    @property
    def initial_input(self) -> Script:
        """The input that every run starts with: `files` and `given`."""
        return Script(files=self.files, given=self.given)

    @property
    def fingerprint(self) -> str:
        """All the data that a verdict depends on. It excludes the path of the definition."""
        return repr(self)

    @property
    def case_sets(self) -> dict[str, CaseSet]:
        """The cases of each CaseRequirement, by its ID."""
        return {
            requirement.id: requirement.case_set
            for requirement in self.requirements
            if isinstance(requirement, CaseRequirement)
        }

    def check(self, exercise_id: str, source: str) -> Verdict:
        """Run `source` on every case. Raise TaskError if the cases cannot be resolved."""
        requirements = [Requirement(runs.id, runs.template, self._check_startup)]
        for entry in self.requirements:
            template = entry.sentence.replace("{", "{{").replace("}", "}}")
            requirements.append(Requirement(entry.id, template, partial(entry.check, spec=self)))
        return replace(judge(exercise_id, _EMPTY_RULES, requirements, source), noun=self.noun)

    def render_sample(self, solution: str) -> str:
        """Return the terminal text of `solution` on the first case, or "" if either is absent."""
        if not (solution and self.case_sets):
            return ""
        case = next(iter(self.case_sets.values())).resolved_cases[0]
        if case.call:
            execution, _ = play_model(typing_calls(case), solution)
        else:
            with Program(solution) as program:
                execution = play_case(Player(program), case, self.given)
        outputs, inputs = execution.transcript.screens, execution.transcript.typed
        turns = (f"{output}{line}\n" for output, line in zip(outputs, inputs, strict=False))
        return ("".join(turns) + outputs[-1].removesuffix(PROMPT)).rstrip("\n")

    def _check_startup(self, context: Trial) -> None:
        """Run to the first `input()`. A failing assert is left to the AssertRequirement."""
        execution = play_case(context.player, Case(files=self.files), self.given)
        is_assert_failure = self.given and execution.transcript.ending.error == "AssertionError"
        if execution.broke and not is_assert_failure:
            raise Broke(execution)
