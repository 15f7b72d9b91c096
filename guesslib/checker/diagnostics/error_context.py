"""The evidence about an error, and rules that match it."""

import ast
import difflib
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from string import Formatter
from string.templatelib import Interpolation, Template
from typing import NamedTuple

from guesslib.checker.message import format_message
from guesslib.checker.source import Source
from guesslib.runner.model import Ending

_TEXT_OR_COMMENT = re.compile(r"""("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|#.*""")


def by_tree(lines: list[str], tree: ast.Module) -> list[str]:
    """For a program that parses. This is exact, also for text that spans lines."""
    rows = [bytearray(line.encode()) for line in lines]  # the tree counts columns in bytes
    for text in sorted(_texts(tree), key=lambda node: (node.lineno, node.col_offset), reverse=True):
        first, last = text.lineno - 1, (text.end_lineno or text.lineno) - 1
        mask = b'f""' if isinstance(text, ast.JoinedStr) else b'""'
        if first == last:
            rows[first][text.col_offset : text.end_col_offset] = mask
            continue
        del rows[last][: text.end_col_offset]
        for row in rows[first + 1 : last]:
            row.clear()
        rows[first][text.col_offset :] = mask
    return [row.decode(errors="replace").partition("#")[0].rstrip() for row in rows]


def by_guessing(line: str) -> str:
    """For a line of a program that does not parse."""
    return _TEXT_OR_COMMENT.sub(lambda found: '""' if found[1] else "", line).rstrip()


def _texts(tree: ast.Module) -> list[ast.expr]:
    """The outermost pieces of quoted text."""
    texts: list[ast.expr] = []
    nodes: list[ast.AST] = [tree]
    for node in nodes:
        match node:
            case ast.JoinedStr() | ast.Constant(value=str() | bytes()):
                texts.append(node)
            case _:
                nodes.extend(ast.iter_child_nodes(node))
    return texts


_Block = ast.FunctionDef | ast.AsyncFunctionDef | ast.Try | ast.While | ast.For
_LONGEST_LINE = 300  # keeps every pattern quick
_BLOCKS: dict[str, tuple[type[_Block], ...]] = {
    "def": (ast.FunctionDef, ast.AsyncFunctionDef),
    "try": (ast.Try,),
    "while": (ast.While,),
    "loop": (ast.While, ast.For),
}
_KINDS = {
    "str": "text",
    "int": "a whole number",
    "float": "a decimal number",
    "bool": "`True` or `False`",
    "list": "a list",
    "dict": "a dictionary",
    "tuple": "a tuple",
    "NoneType": "`None`",
    "function": "a function",
    "method": "a function",
    "builtin_function_or_method": "a function",
    "module": "a module",
}


class Explanation(NamedTuple):
    """What happened, and what to try."""

    message: str
    advice: str


@dataclass(frozen=True)
class Scene:
    """A program and how it ended."""

    source: str
    ending: Ending

    @cached_property
    def tree(self) -> ast.Module | None:
        """The syntax tree. What the worker could not compile is not tried again in this process."""
        return None if self.ending.kind == "unparsable" else Source(self.source).tree

    @cached_property
    def nodes(self) -> list[ast.AST]:
        """Every node of the tree."""
        return list(ast.walk(self.tree)) if self.tree else []

    @cached_property
    def here(self) -> list[ast.expr]:
        """The expressions that start on the line to blame, from left to right."""
        expressions = [node for node in self.nodes if isinstance(node, ast.expr)]
        on_line = [node for node in expressions if node.lineno == self.number]
        return sorted(on_line, key=lambda node: node.col_offset)

    @cached_property
    def lines(self) -> list[str]:
        """The program's lines, as Python counts them."""
        return re.split(r"\r\n?|\n", self.source.removeprefix("\ufeff"))

    @cached_property
    def codes(self) -> list[str]:
        """The lines without their comments, and with nothing inside their quotes."""
        if self.tree:
            return [code[:_LONGEST_LINE] for code in by_tree(self.lines, self.tree)]
        return [by_guessing(line[:_LONGEST_LINE]) for line in self.lines]

    @property
    def number(self) -> int | None:
        """The number of the line to blame."""
        number = self.ending.line
        return number if number and 1 <= number <= len(self.lines) else None

    @property
    def line(self) -> str:
        """The line to blame, as it was written."""
        return self.lines[self.number - 1][:_LONGEST_LINE].strip() if self.number else ""

    @property
    def code(self) -> str:
        """The line to blame, without comments or the insides of quotes."""
        return self.codes[self.number - 1].strip() if self.number else ""

    @cached_property
    def types(self) -> dict[str, str]:
        """The type of each variable at the crash."""
        return dict(self.ending.variables)

    def holding(self, kind: str) -> list[str]:
        """The variables on the line to blame that hold this type."""
        names = dict.fromkeys(node.id for node in self.here if isinstance(node, ast.Name))
        return [name for name in names if self.types.get(name) == kind]

    def find(self, pattern: str) -> list[int]:
        """The numbers of the lines whose code matches."""
        search = re.compile(pattern).search
        return [number for number, code in enumerate(self.codes, 1) if search(code)]

    def assignments(self, name: str) -> list[int]:
        """The numbers of the lines that give `name` a value."""
        numbers = set()
        for node in self.nodes:
            match node:
                case (
                    ast.Name(id=given, ctx=ast.Store())
                    | ast.FunctionDef(name=given)
                    | ast.ClassDef(name=given)
                    | ast.ExceptHandler(name=given)
                    | ast.alias(asname=given)
                ) if given == name:
                    numbers.add(node.lineno)
        return sorted(numbers)

    def idle_comparisons(self, name: str) -> list[int]:
        """The numbers of the lines that say `name == ...` and do nothing with the answer."""
        numbers = []
        for node in self.nodes:
            match node:
                case ast.Expr(ast.Compare(ast.Name(id=left), [ast.Eq()])) if left == name:
                    numbers.append(node.lineno)
        return sorted(numbers)

    @cached_property
    def dotted(self) -> list[tuple[str, str]]:
        """Each `owner.attribute` on the line to blame."""
        return [
            (node.value.id, node.attr)
            for node in self.here
            if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name)
        ]

    def calls(self, name: str) -> bool:
        """Whether the line to blame calls this name."""
        functions = [node.func for node in self.here if isinstance(node, ast.Call)]
        return any(isinstance(function, ast.Name) and function.id == name for function in functions)

    def block_of(self, number: int, kind: str) -> int | None:
        """The line of the nearest "def", "try", "while" or "loop" with line `number` inside it."""
        around = [
            node.lineno
            for node in self.nodes
            if isinstance(node, _BLOCKS[kind])
            and node.lineno < number <= (node.body[-1].end_lineno or 0)
        ]
        return max(around, default=None)


class Rule(NamedTuple):
    """An explanation, and when it fits. Its texts may use the patterns' named groups."""

    message: str
    advice: str
    says: str = ""  # a pattern in Python's own "Error: message"
    code: str = ""  # a pattern in Scene.code
    line: str = ""  # a pattern in Scene.line, for a program that does not parse


def first_fit(rules: Iterable[Rule], scene: Scene) -> Explanation | None:
    """The explanation of the first rule that fits."""
    says = f"{scene.ending.error}: {scene.ending.message[:_LONGEST_LINE]}"
    for rule in rules:
        if (
            (said := re.search(rule.says, says))
            and (seen := re.search(rule.code, scene.code))
            and (written := re.search(rule.line, scene.line))
        ):
            groups = said.groupdict() | seen.groupdict() | written.groupdict()
            return Explanation(
                _fill_fields(rule.message, groups), _fill_fields(rule.advice, groups)
            )
    return None


def _fill_fields(text: str, values: dict[str, str]) -> str:
    """As `str.format`, but `{name:line}` is a line number."""
    items: list[str | Interpolation[str]] = []
    for literal, name, format_spec, _ in Formatter().parse(text):
        items.append(literal)
        if name is not None:
            items.append(Interpolation(values[name], name, None, format_spec or ""))
    return format_message(Template(*items))


def in_words(kind: str) -> str:
    """A type as a beginner would say it."""
    return _KINDS.get(kind, f"a `{kind}`")


def likely(name: str, candidates: Iterable[str], likeness: float = 0.75) -> str | None:
    """The candidate that `name` is most likely a misspelling of."""
    lowered = {candidate.lower(): candidate for candidate in candidates if candidate != name}
    close = difflib.get_close_matches(name.lower(), lowered, n=1, cutoff=likeness)
    return lowered[close[0]] if close else None
