"""Split source text into statements of tokens. It need not be valid Python."""

import builtins
import keyword
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

NAME, NUMBER, STRING = "<name>", "<number>", "<string>"

# A closing quote is optional and every repeat is possessive, so any text takes linear time.
_STRING = r"""
    (?: (?P<triple> "{3} | '{3} ) (?P<long> (?: \\. | (?!(?P=triple)) . )*+ ) (?P=triple)?
      | (?P<quote> ["'] )
        (?P<short> (?: \\. | \{ [\w.]++ [(\[] [^{}\n]*+ \} | (?!(?P=quote)) [^\n] )*+ )
        (?P=quote)? )
"""
# A physical line, with any that a backslash or a string continues it on.
_LINE = re.compile(
    rf"""
    (?P<indent> [^\S\n]*+ ) (?P<code> (?: [^\n"'\#\\]++ | \\ (?:\r?\n)?+ | {_STRING} )*+ )
    [^\n]*+ \n?
    """,
    re.VERBOSE | re.DOTALL,
)
_TOKEN = re.compile(
    rf"""
      (?P<symbol> [-+*/%<>=!:]= | \*\* | // | [^\w\s"'\\] )
    | (?P<prefix> (?i: [ft]r? | r[ftb]? | br? | u )?+ ) {_STRING}
    | (?P<number> \d [\w.]*+ )
    | (?P<name> \w++ ) (?P<call> (?= [^\S\n]*+ \( ) )?
    """,
    re.VERBOSE | re.DOTALL,
)
_REPLACEMENT_FIELD = re.compile(r"\{([^{}]*+)\}")
_CALLABLES = frozenset(dir(builtins))  # only when called: `sum` and `max` are common variables
_RESERVED = frozenset([*keyword.kwlist, *filter(lambda name: name[0].isupper(), _CALLABLES)])
_BRACKET_DEPTHS = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}


@dataclass(slots=True)
class Statement:
    """A logical line, as the kind and the text of each token.

    The kind of a keyword, an operator, a built-in or an attribute is its text. Any other kind is
    NAME, NUMBER or STRING. A string's text has no quotes.
    """

    indent: int
    line_numbers: range
    kinds: list[str]
    texts: list[str]


def tokenize_source(source: str) -> list[Statement]:
    """Return the statements of `source`, without its comments and docstrings.

    If its brackets do not balance, each physical line is a statement.
    """
    lines = list(_scan_lines(source.removeprefix("\ufeff")))
    depth_changes = [sum(filter(None, map(_BRACKET_DEPTHS.get, line.kinds))) for line in lines]
    is_balanced = sum(depth_changes) == 0
    statements: list[Statement] = []
    bracket_depth = 0
    for line, depth_change in zip(lines, depth_changes, strict=True):
        if is_balanced and bracket_depth > 0:
            last = statements[-1]
            if last.kinds[-1] == "," and line.kinds[0] in (")", "]", "}"):
                del last.kinds[-1], last.texts[-1]  # a trailing comma is layout
            last.kinds += line.kinds
            last.texts += line.texts
            last.line_numbers = range(last.line_numbers.start, line.line_numbers.stop)
        elif line.kinds != [STRING]:
            statements.append(line)
        bracket_depth += depth_change
    return statements


def normalize_tokens(statements: Iterable[Statement]) -> str:
    """Return a text that is equal for programs that differ only in layout and names.

    Names are numbered by first use in each function, so exchanging two operands changes it.
    """
    lines = []
    indents: list[int] = []
    module_names: dict[str, int] = {}
    names = module_names
    for statement in statements:
        while indents and indents[-1] >= statement.indent:
            indents.pop()
        if not indents:
            names = {} if statement.kinds[0] == "def" else module_names
        indents.append(statement.indent)
        tokens = [
            names.setdefault(text, len(names)) if kind == NAME else kind + text
            for kind, text in zip(statement.kinds, statement.texts, strict=True)
        ]
        lines.append(f"{len(indents)}{tokens}")
    return "\n".join(lines)


def _scan_lines(source: str) -> Iterator[Statement]:
    """Yield each line that has a token."""
    line_number = 1
    for match in _LINE.finditer(source):
        line_numbers = range(line_number, line_number + match["code"].count("\n") + 1)
        if tokens := _scan_tokens(match["code"]):
            kinds, texts = map(list, zip(*tokens, strict=True))
            yield Statement(len(match["indent"].expandtabs()), line_numbers, kinds, texts)
        line_number = line_numbers.stop


@lru_cache(maxsize=4096)  # the answers of a class have many lines in common
def _scan_tokens(code: str) -> tuple[tuple[str, str], ...]:
    """Return the kind and the text of each token of one line."""
    tokens = []
    text = ""
    for match in _TOKEN.finditer(code):
        previous, text, group = text, match[0], match.lastgroup
        if group == "symbol":
            tokens.append((text, text))
        elif group in ("name", "call"):
            is_builtin = group == "call" and text in _CALLABLES
            is_fixed = is_builtin or text in _RESERVED or previous == "."
            tokens.append((text if is_fixed else NAME, text))
        elif group == "number":
            tokens.append((NUMBER, text))
        else:
            tokens += _scan_string(match)
    return tuple(tokens)


def _scan_string(match: re.Match[str]) -> Iterator[tuple[str, str]]:
    """Yield a literal's text, and the tokens of an f-string's replacement fields."""
    content = (match["long"] or match["short"] or "").replace("\\'", "'").replace('\\"', '"')
    has_fields = match["prefix"].lower().strip("r") in ("f", "t")
    for index, part in enumerate(_REPLACEMENT_FIELD.split(content) if has_fields else [content]):
        yield from _scan_tokens(part) if index % 2 else [(STRING, part)]
