"""A requirement's cases: written or generated, and filled in by running the model solution."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from guesslib.checker.cases.calls import (
    is_literal,
    literal,
    typing_calls,
    values_at_prompt,
    with_prompt,
)
from guesslib.checker.cases.model import Case, Files, Mistake, Value, play_case
from guesslib.checker.cases.slicing import definitions
from guesslib.checker.execution import Broke, Game, Player
from guesslib.checker.source import Source
from guesslib.course.schema import Location, Table, TaskError
from guesslib.runner import Program, run
from guesslib.runner.model import Script

_INPUT_KEYS = "type pauses draws files before call"
_DEFAULT_CASE_COUNT = 6


@dataclass(frozen=True)
class CaseGenerator:
    """A requirement's `generate` table."""

    seed: str
    count: int
    expressions: tuple[tuple[str, str], ...]  # (key of a case, Python expression for its value)
    files: Files  # the task's, which a generated case may add to
    location: Location = field(repr=False, compare=False)


@dataclass(frozen=True)
class MistakenSolution:
    """A requirement's `mistake` table: the model solution with a likely error, and the advice."""

    source: str
    advice: str
    location: Location = field(repr=False, compare=False)


@dataclass(frozen=True)
class CaseSet:
    """A requirement's cases as they are declared, and the means to compute what they expect."""

    written_cases: tuple[Case, ...]
    generator: CaseGenerator | None
    expressions: tuple[tuple[str, str], ...]  # ("shows" or "never", Python expressions)
    has_explicit_expectations: bool  # none is generated, and each has `call`, `shows` or `never`
    solution: str
    mistakes: tuple[MistakenSolution, ...]
    location: Location = field(repr=False, compare=False)

    @cached_property
    def resolved_cases(self) -> tuple[Case, ...]:
        """The written and generated cases, with their expected values and their mistakes.

        The first access runs the generator and the solutions, and may raise TaskError.
        """
        cases = [*self.written_cases, *(_generate_cases(self.generator) if self.generator else ())]
        if len({bool(case.call) for case in cases}) > 1:
            raise self.location.make_error("cases", "must all have a `call`, or none of them")
        has_shows = "shows" in dict(self.expressions)
        if not (has_shows or cases[0].call or self.has_explicit_expectations):
            raise self.location.make_error("shows", "is missing, and a case has none of its own")
        cases = [_add_expected_values(case, self, self.solution) for case in cases]
        for mistake in self.mistakes:
            cases = [_add_mistake(case, self, mistake) for case in cases]
        return tuple(cases)


def parse_case_set(requirement: Table, files: Files, solution: str) -> CaseSet:
    """Parse the cases of `requirement` without running any program. Raise TaskError if invalid."""
    case_tables = requirement.tables("cases")
    written_cases = tuple(_read_case(table, files) for table in case_tables)
    if not written_cases and not requirement.table("generate").data.keys() - {"count"}:
        raise requirement.fault("cases", "is missing")
    # A case may state `shows = []`, as a resolved one does if the solution shows nothing.
    is_explicit = all(table.data.keys() & {"call", "shows", "never"} for table in case_tables)
    expression_keys = (key for key in ("shows", "never") if key in requirement.data)
    return CaseSet(
        written_cases,
        _parse_generator(requirement, files),
        tuple((key, requirement.get(key, str)) for key in expression_keys),
        is_explicit and "generate" not in requirement.data,
        solution,
        tuple(_parse_mistake(table, solution) for table in requirement.tables("mistake")),
        requirement.location,
    )


def apply_replacement(source: str, change: Table) -> str:
    """Replace the `old` of `change` by its `new`. Raise TaskError if `source` lacks `old`."""
    if (old := change.get("old", str)) not in source:
        raise change.fault("old", "is not in the program that it should change")
    return source.replace(old, change.get("new", str))


def read_files(table: Table, key: str) -> Files:
    """A table of files' names and their text."""
    files = table.table(key)
    for name in files.data:
        if not re.fullmatch(r"\w[\w .-]*", name):
            raise files.fault(name, "must be a plain file name, with no folder")
    return tuple((name, files.get(name, str)) for name in files.data)


def _read_case(table: Table, files: Files) -> Case:
    is_call = "call" in table.data
    table.allow(f"{_INPUT_KEYS} mistakes {'returns leaves' if is_call else 'shows never'}")
    draws = table.items("draws", list)
    if not all(list(map(type, draw)) == [int, int] and 1 <= draw[0] <= draw[1] for draw in draws):
        raise table.fault("draws", "must hold pairs such as [3, 6]: the third of six outcomes")
    return Case(
        lines=tuple(map(str, table.items("type", str, int, float))),
        pauses=table.items("pauses", int, float),
        draws=tuple(map(tuple, draws)),
        files=tuple(dict(files + read_files(table, "files")).items()),
        shows=_read_values(table, "shows"),
        never=_read_values(table, "never"),
        before=table.items("before", str),
        call=table.get("call", str, ""),
        returns=_read_literal(table),
        leaves=read_files(table, "leaves"),
        mistakes=tuple(
            Mistake(each.get("advice", str), _read_values(each, "shows"), _read_literal(each))
            for each in table.tables("mistakes")
        ),
    )


def _read_values(table: Table, key: str) -> tuple[Value, ...]:
    values = [v.strip() if isinstance(v, str) else v for v in table.items(key, str, int, float)]
    return tuple(value for value in values if value != "")


def _read_literal(table: Table) -> str:
    if (text := table.get("returns", str, "")) and not is_literal(text):
        raise table.fault("returns", "must be a Python value in quotes, such as \"[1, 'a']\"")
    return text


def _parse_generator(requirement: Table, files: Files) -> CaseGenerator | None:
    table = requirement.table("generate")
    if not table.data:
        return None
    table.allow(f"{_INPUT_KEYS} count")
    count = table.get("count", int, _DEFAULT_CASE_COUNT)
    if count < 1:
        raise table.fault("count", "must be at least 1")
    expressions = tuple((key, table.get(key, str)) for key in table.data if key != "count")
    return CaseGenerator(requirement.get("id", str), count, expressions, files, table.location)


def _parse_mistake(table: Table, solution: str) -> MistakenSolution:
    table.allow("old new advice")
    advice = table.get("advice", str)
    return MistakenSolution(apply_replacement(solution, table), advice, table.location)


def _generate_cases(generator: CaseGenerator) -> list[Case]:
    columns = {}
    for key, expression in generator.expressions:
        program = (
            f"from random import *\nseed({generator.seed + key!r})\n"
            f"print(ascii([({expression}) for _ in range({generator.count})]))"
        )
        result = run(program, Script())
        if not isinstance(column := literal(result.screens[0]), list):
            description = f"gives no plain value ({result.ending.message})"
            raise generator.location.make_error(key, description)
        columns[key] = column
    rows = (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))
    return [_read_case(generator.location.make_table(row), generator.files) for row in rows]


def _add_expected_values(case: Case, case_set: CaseSet, solution: str) -> Case:
    """Run `solution` for each expected value that `case` does not state itself."""
    location = case_set.location
    if case.call:
        if case.returns or case.leaves:
            return case
        value = _evaluate_last_expression(typing_calls(case), solution, location, "cases")
        return replace(case, returns=repr(value))
    expected: dict[str, Any] = {}
    for key, expressions in case_set.expressions:
        if not getattr(case, key):
            values = _evaluate_last_expression(
                case.then(f"[{expressions}]"), solution, location, key
            )
            expected[key] = _read_values(location.make_table({key: values}), key)
    return replace(case, **expected)


def _add_mistake(case: Case, case_set: CaseSet, mistake: MistakenSolution) -> Case:
    """Record the result of `mistake` in `case`, if it differs from the expected result."""
    with suppress(TaskError):  # it crashes on this case, and that error has its own diagnostic
        blank_case = replace(case, shows=(), returns="", leaves=())
        actual = _add_expected_values(blank_case, case_set, mistake.source)
        result = actual.shows or actual.returns
        if result and result != (case.shows or case.returns):
            recorded = Mistake(mistake.advice, actual.shows, actual.returns)
            return replace(case, mistakes=(*case.mistakes, recorded))
    return case


def _evaluate_last_expression(case: Case, solution: str, location: Location, key: str) -> object:
    """Run `solution` on `case`, and return the value of the case's last input line.

    Raise TaskError about `key` if `solution` is empty, crashes or gives no literal.
    """
    if not solution:
        raise location.make_error(key, "needs a `solution` to work out what is expected")
    execution, source = play_model(case, solution)
    values = values_at_prompt(execution, source)
    if execution.broke or len(values) != len(case.before) + 1 or not is_literal(values[-1]):
        message = execution.transcript.ending.message
        cause = message or "it must read every line, and give plain values"
        raise location.make_error(key, f"fails on the solution with {list(case.lines)}: {cause}")
    return literal(values[-1])


def play_model(case: Case, model: str) -> tuple[Game, str]:
    """Play a case on the model with a prompt after it. Returns that program too."""
    text = with_prompt(definitions(Source(model)) if case.call else model)
    with Program(text) as program:
        try:
            return play_case(Player(program), case), text
        except Broke as broke:
            return broke.game, text
