"""Compiles a program with step counters, and maps running frames to its call sites."""

import ast
import sys
from binascii import crc32
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from opcode import opmap
from types import CodeType, FrameType
from typing import Any

_BLOCKS = (ast.stmt, ast.ExceptHandler, ast.match_case)


def of_calls(tree: ast.Module) -> dict[tuple[int | None, int | None], str]:
    """A different text for each call, by the line and column at which the call ends."""
    found = {}
    seen: Counter[int] = Counter()
    for statement in ast.walk(tree):
        if not isinstance(statement, _BLOCKS):
            continue
        nodes = list(_own_nodes(statement))
        wording = _checksum(nodes)
        for node in nodes:
            if isinstance(node, ast.Call):
                seen[wording] += 1  # only calls in identical statements go by their order
                found[node.end_lineno, node.end_col_offset] = f"{wording} {seen[wording]}"
    return found


def _own_nodes(statement: ast.AST) -> Iterator[ast.AST]:
    """A statement's expressions, without the blocks under it."""
    for child in ast.iter_child_nodes(statement):
        if not isinstance(child, _BLOCKS):
            yield from ast.walk(child)


def _checksum(nodes: list[ast.AST]) -> int:
    """Of their names and constants. The text of ast.dump differs between versions of Python."""
    fields = [getattr(node, field, None) for node in nodes for field in ("id", "attr", "value")]
    words = [hex(word) if isinstance(word, int) else word for word in fields]
    return crc32(ascii([word for word in words if isinstance(word, str)]).encode())


_ENGINE_FRAMES = 3  # so many of the innermost frames are always the engine's own
_identity = object.__hash__  # as id(), but without a call to the audit hook


@dataclass(frozen=True, eq=False)
class Place:
    """One expression of the program."""

    line: int
    name: str
    end: tuple[int | None, int | None]  # line and column


NOWHERE = Place(0, "", (None, None))


class _PlacesIn(dict[int, Place]):
    """The places in one piece of code, by offset. Each is worked out when it is first needed."""

    def __init__(self, code: CodeType) -> None:
        self._code = code

    def __missing__(self, offset: int) -> Place:
        # A call's offset shifts as the interpreter warms up. Its place in the text does not.
        line, last_line, start, end = list(self._code.co_positions())[offset // 2]
        self[offset] = Place(line or 0, f"{line}.{start}-{end}", (last_line, end))
        return self[offset]


class Places:
    """Says where the program is.

    Asking Python for a frame, or for its code, calls the audit hook, which is slow. So the frame
    of the top level is kept once it has been met. Many games have no other.
    """

    def __init__(self, top_level: CodeType, inner: list[CodeType]) -> None:
        self.scope: dict[str, Any] = {}  # the globals of the current run
        self.top: FrameType | None = None  # for as long as it runs
        self._at_top = _PlacesIn(top_level)
        self._has_inner_code = bool(inner)
        # Keyed by identity, because hashing a code object reads the whole of it.
        self._by_code = {_identity(code): _PlacesIn(code) for code in inner}
        self._by_code[_identity(top_level)] = self._at_top

    def owns(self, frame: FrameType) -> bool:
        """Whether the frame runs the learner's code."""
        return _identity(frame.f_code) in self._by_code

    def here(self, callers: int = 0) -> Place:
        """Where the innermost of the learner's frames is. Its name takes in so many callers."""
        if self.top and not self._has_inner_code:
            return self._at_top[self.top.f_lasti]
        found: list[Place] = []
        frame: FrameType | None = sys._getframe(_ENGINE_FRAMES)
        while frame is not None and len(found) <= callers:
            if frame.f_globals is self.scope and (place := self._place_of(frame)):
                found.append(place)
            frame = None if frame is self.top else frame.f_back
        return _called_from(*found) if found else NOWHERE

    def frames_around(self) -> int:
        """How many frames lie outside the outermost of the learner's."""
        count = 0
        frame: FrameType | None = sys._getframe()
        while frame is not None:
            count = 0 if frame.f_globals is self.scope else count + 1
            frame = frame.f_back
        return count

    def _place_of(self, frame: FrameType) -> Place | None:
        places = self._at_top if frame is self.top else self._by_code.get(_identity(frame.f_code))
        if places is None:  # code from exec(), or a method that `dataclasses` wrote
            return None
        if places is self._at_top:
            self.top = frame
        return places[frame.f_lasti]


@cache
def _called_from(place: Place, *callers: Place) -> Place:
    return replace(place, name="<".join(each.name for each in (place, *callers)))


FILENAME = "game.py"
# Built-ins that the inserted calls use. No program can spell these names.
LOOP, CALL, CATCH = "<loop>", "<call>", "<catch>"
# A class pattern can fetch a `__dict__` without that being among the code's names.
_MAY_SET = {opmap["STORE_ATTR"], opmap["DELETE_ATTR"], opmap["MATCH_CLASS"]}


class Compiled:
    """A program that is ready to run."""

    def __init__(self, source: str) -> None:
        self.imports: set[str] = set()
        self.loop_headings: set[int] = set()  # lines that start a loop and hold none of its body
        self._tree = tree = ast.parse(source, FILENAME)
        self._count_steps(tree)
        self.code = compile(tree, FILENAME, "exec", dont_inherit=True)
        codes = [self.code]
        for code in codes:
            codes.extend(inner for inner in code.co_consts if isinstance(inner, CodeType))
        self.names = {name for code in codes for name in code.co_names}
        self.may_set_attributes = any(_MAY_SET.intersection(code.co_code[::2]) for code in codes)
        self.has_finalizers = "__del__" in source or "yield" in source
        self.places = Places(self.code, codes[1:])

    def fingerprint(self, place: Place) -> str:
        """What sets this call apart from the others, wherever in the text it is moved."""
        return self._fingerprints.get(place.end, "")

    @cached_property
    def _fingerprints(self) -> dict[tuple[int | None, int | None], str]:
        return of_calls(self._tree)

    def _count_steps(self, tree: ast.Module) -> None:
        # Only statements are visited, which is several times quicker than ast.walk.
        nodes: list[ast.AST] = list(tree.body)
        for node in nodes:
            if isinstance(node, ast.Expr | ast.Assign):
                continue
            for block in ("body", "orelse", "handlers", "finalbody", "cases"):
                nodes.extend(getattr(node, block, ()))
            if isinstance(node, ast.While | ast.For | ast.AsyncFor):
                if node.body[0].lineno > node.lineno:
                    self.loop_headings.add(node.lineno)
                node.body.insert(0, _call(LOOP, node.lineno))
            elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
                has_docstring = ast.get_docstring(node, clean=False) is not None
                node.body.insert(has_docstring, _call(CALL, node.lineno))
            elif isinstance(node, ast.ExceptHandler):
                deliberate = node.type and "RecursionError" in ast.dump(node.type)
                node.body.insert(0, _call(LOOP if deliberate else CATCH, node.lineno))
            elif isinstance(node, ast.Import):
                self.imports.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module:
                self.imports.add(node.module)


def _call(name: str, line: int) -> ast.stmt:
    function = ast.Name(name, ast.Load(), lineno=line, col_offset=0)
    call = ast.Call(function, [], [], lineno=line, col_offset=0)
    return ast.Expr(call, lineno=line, col_offset=0)
