"""Parses a task's definition into an Exercise with a CaseSpec. docs/tasks.md has the format."""

from functools import cache
from pathlib import Path

from guesslib.checker.cases.model import Files
from guesslib.checker.cases.mutation import PlantedBug
from guesslib.checker.cases.output import Matching
from guesslib.checker.requirements.startup import runs
from guesslib.course.case_generation import apply_replacement, parse_case_set, read_files
from guesslib.course.case_spec import AssertRequirement, CaseRequirement, CaseSpec
from guesslib.course.exercise import Exercise
from guesslib.course.schema import Table, read_table
from guesslib.encoding import decode_source


@cache
def load_task(file: Path) -> Exercise:
    """Parse `file`, whose stem is the task's ID. Raise TaskError if it is invalid."""
    return parse_task(read_table(decode_source(file.read_bytes()), file))


def parse_task(root: Table, extra_keys: str = "") -> Exercise:
    """Parse a definition without running any program. Raise TaskError if it is invalid.

    `extra_keys` are further keys to allow in `root`, separated by spaces.
    """
    root.allow(f"title nudge hint solution files given requirement {extra_keys}")
    solution, given = root.get("solution", str, ""), root.get("given", str, "")
    files = read_files(root, "files")
    requirements: list[CaseRequirement | AssertRequirement] = []
    for table in root.tables("requirement"):
        id = table.get("id", str)
        if id in (runs.id, *(requirement.id for requirement in requirements)):
            raise table.fault("id", "is already taken")
        if "bug" in table.data:
            requirements.append(_parse_assert_requirement(id, table, root.get("given", str)))
        else:
            requirements.append(_parse_case_requirement(id, table, files, solution))
    if not requirements:
        raise root.fault("requirement", "is missing")
    return Exercise(
        root.file.stem,
        root.get("title", str),
        CaseSpec(tuple(requirements), files, given),
        inline_solution=solution,
        nudge=root.get("nudge", str, ""),
        hint=root.get("hint", str, ""),
    )


def _parse_case_requirement(id: str, table: Table, files: Files, solution: str) -> CaseRequirement:
    table.allow("id sentence cases generate shows never ordered match_case decimals mistake")
    case_set = parse_case_set(table, files, solution)
    matching = Matching(
        table.get("ordered", bool, False),
        table.get("match_case", bool, False),
        table.get("decimals", int, 0),
    )
    return CaseRequirement(id, table.get("sentence", str), case_set, matching)


def _parse_assert_requirement(id: str, table: Table, given: str) -> AssertRequirement:
    table.allow("id sentence bug")
    mutants = []
    for bug in table.tables("bug"):
        bug.allow("old new fault advice")
        description, advice = bug.get("fault", str), bug.get("advice", str, "")
        mutants.append(PlantedBug(apply_replacement(given, bug), description, advice))
    return AssertRequirement(id, table.get("sentence", str), tuple(mutants))
