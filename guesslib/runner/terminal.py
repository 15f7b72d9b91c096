"""What a terminal would leave for a person to read."""

import re
from itertools import repeat

ESCAPE = re.compile(
    r"""\x1b(?:
        \[ (?P<numbers>[0-?]*) [ -/]* (?P<command>[@-~])  # colours, cursor moves, clearing
      | \] [^\x07\x1b\n]* (?:\x07|\x1b\\)                 # window titles and links
      | [ -/]* [0-~]
    )?""",
    re.VERBOSE,
)
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
# An escape sequence, a run of visible text, or one control character.
TOKEN = re.compile(
    rf"{ESCAPE.pattern} | (?P<text> [^\x00-\x08\x0a-\x1f\x7f-\x9f]+ ) | .", re.VERBOSE | re.DOTALL
)


class TerminalLine[Style]:
    """The line that the cursor is on, as characters that each have a style."""

    def __init__(self) -> None:
        self.cells: list[tuple[str, Style]] = []
        self._column = 0

    def apply_token(self, token: re.Match[str], style: Style) -> None:
        """Write, move or erase as a match of TOKEN says. Ignore what concerns other lines."""
        if text := token["text"]:
            self.cells[self._column : self._column + len(text)] = zip(text, repeat(style))
            self._column += len(text)
        elif token["command"] == "K":
            del self.cells[0 if token["numbers"] == "2" else self._column :]
        elif token[0] == "\r":
            self._column = 0
        elif token[0] == "\b":
            self._column = max(self._column - 1, 0)


def plain(text: str) -> str:
    """The text without escape codes, with \\r and \\b applied. It keeps its number of lines."""
    if not _CONTROL.search(text):
        return text
    return "\n".join(map(_render_line, text.split("\n")))


def _render_line(text: str) -> str:
    if "\r" not in text and "\b" not in text and "K" not in text:  # nothing is overwritten
        return _CONTROL.sub("", ESCAPE.sub("", text))
    line = TerminalLine[None]()
    for token in TOKEN.finditer(text):
        line.apply_token(token, None)
    return "".join([character for character, _ in line.cells])
