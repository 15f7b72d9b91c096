"""A program that was written for a newer Python than ours may be right, and yet not run here."""

import re
import sys
import warnings
from dataclasses import replace
from importlib import import_module

from guesslib.answers.extraction import Candidate
from guesslib.checker.verdict import Problem, Verdict

# What Python says of syntax, or of a part of its library, that it does not have yet.
UNKNOWN_HERE = re.compile(r"SyntaxError|ImportError|AttributeError: module ")
MISSING_NAMES = (
    re.compile(r"AttributeError: module '(?P<module>\w+)' has no attribute '(?P<name>\w+)'"),
    re.compile(r"ImportError: cannot import name '(?P<name>\w+)' from '(?P<module>\w+)'"),
)
# A student's text chooses the module, so only these are ever imported to look for a name.
INSPECTED_MODULES = {"datetime", "itertools", "math", "os", "random", "string", "sys", "time"}


def allow_for_python(verdict: Verdict, answer: Candidate, runtime: tuple[int, int]) -> Verdict:
    """Return `verdict`, as unsure if `answer` may fail only because the `runtime` is too old.

    `runtime` is the version that ran it, which in WebAssembly may be older than this process's.
    An answer that names no version is taken to be for this process's.
    """
    host, lead = sys.version_info[:2], verdict.lead
    required = answer.python or host
    if required <= runtime or verdict.status != "fail" or not (lead and lead.problem):
        return verdict
    error = lead.problem.python_says
    if not UNKNOWN_HERE.match(error) or (required <= host and _fails_on_host(answer.source, error)):
        return verdict
    newer, older = (".".join(map(str, version)) for version in (required, runtime))
    problem = Problem(
        f"This program was written with Python {newer}, and was checked with Python {older}, "
        "which cannot run it. That may be no mistake.",
        advice=f"To get a verdict, check it with Python {newer} or newer.",
        line=lead.problem.line,
        python_says=lead.problem.python_says,
    )
    findings = [
        replace(one, state="unsure", problem=problem) if one is lead else one
        for one in verdict.requirements
    ]
    if any(one.state == "not met" for one in findings):
        return verdict
    return replace(verdict, status="unsure", requirements=tuple(findings))


def _fails_on_host(source: str, error: str) -> bool:
    """Whether this process's Python would give `error` too. The program is not run."""
    for pattern in MISSING_NAMES:
        if (match := pattern.match(error)) and match["module"] in INSPECTED_MODULES:
            return not hasattr(import_module(match["module"]), match["name"])
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(source, "<answer>", "exec", dont_inherit=True)
    except SyntaxError, ValueError, RecursionError, MemoryError:
        return True
    return False
