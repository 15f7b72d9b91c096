"""Slips that break a requirement without a crash. They change the advice, never the verdict."""

import ast
import re
from collections.abc import Callable
from dataclasses import replace

from guesslib.checker.source import Source, name_of, string_in
from guesslib.checker.verdict import Problem

_BRACES = re.compile(r"\{[a-z_][\w +-]*(?::[.\d]+f)?\}")


def with_likely_slip(requirement: str, problem: Problem, source: Source) -> Problem:
    """The problem, with sharper advice if the source shows a slip that would explain it."""
    shown = "".join(problem.example.screens) if problem.example else ""
    if braces := _BRACES.search(shown):
        advice = f"`{braces[0]}` is filled in only if the string has an `f` before its first quote."
        return replace(problem, advice=advice)
    found = (slip(source) for slip, explains in _SLIPS.items() if requirement in explains.split())
    return replace(problem, advice=next(filter(None, found), problem.advice))


def _uncalled_method(source: Source) -> str | None:
    called = {call.func for call in source.find(ast.Call)}
    for method in source.find(ast.Attribute):
        is_on_a_value = name_of(method.value) != "str"  # as in map(str.lower, ...)
        if method.attr in ("lower", "upper", "strip") and method not in called and is_on_a_value:
            return f"`.{method.attr}` does its work only when you call it: `.{method.attr}()`."
    return None


def _capitals_after_lower(source: Source) -> str | None:
    compared = (string_in(side) for test in source.find(ast.Compare) for side in test.comparators)
    word = next((text for text in compared if len(text) > 1 and text.istitle()), None)
    if word and source.calls("lower"):
        return f'After `.lower()` there are no capitals, so compare with `"{word.lower()}"`.'
    return None


def _value_as_a_test(source: Source) -> str | None:
    for either in source.find(ast.BoolOp):
        first, *others = either.values
        is_test = isinstance(first, ast.Compare) or first in source.calls("startswith")
        lone = others[0].value if isinstance(others[0], ast.Constant) else None
        if is_test and isinstance(either.op, ast.Or) and lone:
            return (
                f"Python reads `{ast.unparse(first)} or {lone!r}` as two separate tests, and the"
                f" second, `{lone!r}` on its own, always counts as true. Each side of `or` needs"
                " a whole comparison."
            ).replace("'", '"')
    return None


def _unkept_int(source: Source) -> str | None:
    statements = {statement.value for statement in source.find(ast.Expr)}
    for call in source.calls("int"):
        if call in statements and call.args and (name := name_of(call.args[0])):
            return f"`int()` gives back a number, which you have to keep: `{name} = int({name})`."
    return None


def _number_in_quotes(source: Source) -> str | None:
    texts = (string_in(assignment.value) for assignment in source.find(ast.Assign))
    if source.calls("int") and (text := next(filter(str.isdigit, texts), None)):
        return f'`"{text}"` in quotes is text, which never equals a number. Drop the quotes.'
    return None


def _division_for_remainder(source: Source) -> str | None:
    sides = (test.left for test in source.find(ast.Compare))
    if any(isinstance(s, ast.BinOp) and isinstance(s.op, ast.Div | ast.FloorDiv) for s in sides):
        return (
            "`/` and `//` tell you how many times one number goes into another. Here you need"
            " what is left over, and that is `%`: `7 % 3` is 1, and `6 % 3` is 0."
        )
    return None


_ABOUT_ANSWERS = "menu limit cheater replay replay-menu"
# Each slip, with the requirements whose failure it can explain.
_SLIPS: dict[Callable[[Source], str | None], str] = {
    _uncalled_method: _ABOUT_ANSWERS,
    _capitals_after_lower: _ABOUT_ANSWERS,
    _value_as_a_test: f"{_ABOUT_ANSWERS} says-win",
    _unkept_int: "says-win",
    _number_in_quotes: "says-win",
    _division_for_remainder: "parity-hint",
}
