"""Parts of a program that can run without the rest. Every line keeps its number."""

import ast
import re
from collections.abc import Collection, Iterable
from itertools import takewhile

from guesslib.checker.source import Source, name_of

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_IMPORTS = (ast.Import, ast.ImportFrom)


def definitions(source: Source) -> str:
    """The functions, with the imports and the global variables that they need."""
    statements = _without_questions(source)
    return _only(_with_what_they_need([], statements), source)


def tests_of(source: Source, functions: Collection[str]) -> str:
    """The program without its own versions of these functions, and without what asks for input."""
    body = source.tree.body if source.tree else []
    statements = _without_questions(source)
    # What follows a question may rely on it in unseen ways, as on a file that the game writes.
    opening = list(takewhile(statements.__contains__, body))
    testing = _using({"assert"}, body)
    tests = [s for s in statements if s in opening or testing & _names(s)]
    kept = _with_what_they_need(tests, statements)
    return _only((s for s in kept if getattr(s, "name", "") not in functions), source)


def _with_what_they_need(chosen: list[ast.stmt], statements: list[ast.stmt]) -> list[ast.stmt]:
    """The chosen statements, every function and import, and whatever sets their variables."""
    kept = [s for s in statements if s in chosen or isinstance(s, _DEFINITIONS + _IMPORTS)]
    needed = {name for statement in kept for name in _globals_of(statement)}
    for statement in reversed(statements):
        if statement not in kept and needed & _changed_by(statement):
            kept.append(statement)
            needed |= _names(statement)
    return kept


def _using(names: set[str], body: list[ast.stmt]) -> set[str]:
    """The names, and the functions that use one of them, however indirectly."""
    uses = {each.name: _names(each) for each in body if isinstance(each, _DEFINITIONS)}
    while more := {name for name in uses.keys() - names if uses[name] & names}:
        names = names | more
    return names


def _without_questions(source: Source) -> list[ast.stmt]:
    """The top-level statements, but for those that would wait for a player."""
    body = source.tree.body if source.tree else []
    asking = _using({"input"}, body)
    kept = []
    for statement in body:
        if isinstance(statement, _DEFINITIONS) or not asking & _names(statement):
            kept.append(statement)
        else:
            asking |= _changed_by(statement)  # nor can anything run that needs the answer
    return kept


def _names(node: ast.AST) -> set[str]:
    """The names that it mentions, with `assert` counted as one."""
    nodes = list(ast.walk(node))
    names = {each.id for each in nodes if isinstance(each, ast.Name)}
    return names | {"assert" for each in nodes if isinstance(each, ast.Assert)}


def _globals_of(definition: ast.AST) -> set[str]:
    nodes = list(ast.walk(definition))
    own = {node.arg for node in nodes if isinstance(node, ast.arg)} | _assigned(nodes)
    declared = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
    return _names(definition) - own | declared


def _assigned(nodes: Iterable[ast.AST]) -> set[str]:
    return {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}


def _changed_by(statement: ast.stmt) -> set[str]:
    """The variables that it sets, or changes as `a[0] = 1` and `a.append(1)` do."""
    nodes = list(ast.walk(statement))
    changed = _assigned(nodes)
    for node in nodes:
        match node:
            case ast.Subscript(owner, _, ast.Store()) | ast.Expr(ast.Call(ast.Attribute(owner))):
                changed.add(name_of(owner))
    return changed


def _only(statements: Iterable[ast.stmt], source: Source) -> str:
    numbers: set[int] = set()
    for statement in statements:
        first = min(node.lineno for node in [statement, *getattr(statement, "decorator_list", ())])
        numbers.update(range(first, (statement.end_lineno or first) + 1))
    lines = re.split(r"\r\n?|\n", source.text)
    return "\n".join(line if n in numbers else "" for n, line in enumerate(lines, start=1))
