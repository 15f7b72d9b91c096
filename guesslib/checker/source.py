"""Facts about a program's text. They come from its syntax tree, so a comment changes none."""

import ast
import io
import tokenize
import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property


class Source:
    """A program's text. Ask about it only once it has run: parsing hostile text is not safe."""

    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def tree(self) -> ast.Module | None:
        """The syntax tree, if there is one."""
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.parse(self.text.removeprefix("\ufeff"))
        except SyntaxError, ValueError, RecursionError, MemoryError:
            return None

    @cached_property
    def _nodes(self) -> list[ast.AST]:
        return list(ast.walk(self.tree)) if self.tree else []

    def find[Node: ast.AST](self, kind: type[Node]) -> list[Node]:
        """Every node of that kind."""
        return [node for node in self._nodes if isinstance(node, kind)]

    def has(self, *kinds: type[ast.AST]) -> bool:
        """Whether there is a node of any of these kinds."""
        return any(isinstance(node, kinds) for node in self._nodes)

    def calls(self, *names: str) -> list[ast.Call]:
        """The calls of functions and methods with these names."""
        return [call for call in self.find(ast.Call) if name_of(call.func) in names]

    def compared_strings(self) -> list[str]:
        """The strings that the program compares something with, or keeps as keys."""
        holders: list[ast.AST] = [*self.find(ast.Compare), *self.find(ast.MatchValue)]
        holders += [key for table in self.find(ast.Dict) for key in table.keys if key]
        holders += [item for kind in (ast.List, ast.Tuple, ast.Set) for item in self.find(kind)]
        found = (node for holder in holders for node in ast.walk(holder))
        return list(dict.fromkeys(text for text in map(string_in, found) if text))

    def comments(self) -> Iterator[str]:
        """The text of each comment."""
        with suppress(tokenize.TokenError, SyntaxError, ValueError):
            for token in tokenize.generate_tokens(io.StringIO(self.text, newline=None).readline):
                if token.type == tokenize.COMMENT:
                    yield token.string


def name_of(node: ast.AST) -> str:
    """The name of a variable or of an attribute, or "" for anything else."""
    if isinstance(node, ast.Attribute):
        return node.attr
    return node.id if isinstance(node, ast.Name) else ""


def string_in(node: ast.AST) -> str:
    """The text of a string, or "" for anything else."""
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""
