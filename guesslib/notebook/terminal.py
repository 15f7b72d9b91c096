"""A program's output as a terminal would show it: colours, rewritten lines and cleared screens."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from guesslib.runner.terminal import TOKEN, TerminalLine

MOST_CHARACTERS = 30_000
MOST_LINES = 400

# Light enough to read on the console's background, which is dark in both themes.
PALETTE = (
    *("#9aa3b2", "#ff8f85", "#7ddc96", "#f2cf6b", "#8ab8ff", "#e59bf0", "#6fd8e0", "#e8ebf0"),
    *("#aab2c0", "#ffb0a8", "#a4efb7", "#ffe596", "#b0cfff", "#f2bdf9", "#a0edf2", "#ffffff"),
)
BACKGROUND = "#14171c"


@dataclass(frozen=True)
class Look:
    """How a piece of text is drawn."""

    colour: str = ""
    background: str = ""
    bold: bool = False
    italic: bool = False
    underline: bool = False
    typed: bool = False  # by the player

    @property
    def css(self) -> str:
        """The look as a style attribute."""
        # Every colour of the palette is light, so text on one of them has to be dark.
        colour = BACKGROUND if self.background in PALETTE else self.colour
        rules = {
            "color": colour,
            "background": self.background,
            "font-weight": "bold" * self.bold,
            "font-style": "italic" * self.italic,
            "text-decoration": "underline" * self.underline,
        }
        return ";".join(f"{name}:{value}" for name, value in rules.items() if value)


Line = list[tuple[str, Look]]


def draw(screens: Sequence[str], typed: Sequence[str]) -> list[Line | None]:
    """The lines on the screen, each in pieces of one look. None is where it was cleared."""
    terminal = _Terminal()
    for turn, screen in enumerate(screens):
        terminal.turn_began = len(terminal.lines) - 1 if turn == len(screens) - 1 else None
        terminal.write(screen[-MOST_CHARACTERS:])
        if turn < len(screens) - 1:
            terminal.echo(typed[turn])
    return [line and _joined(line) for line in terminal.lines[-MOST_LINES:]]


class _Terminal:
    def __init__(self) -> None:
        self.line = TerminalLine[Look]()
        self.lines: list[Line | None] = [self.line.cells]  # of single characters
        self.look = Look()
        self.turn_began: int | None = None  # the latest turn's first line, once it is being written

    def write(self, text: str) -> None:
        for token in TOKEN.finditer(text):
            match token["command"], token[0]:
                case "m", _:
                    self.look = _restyled(self.look, token["numbers"])
                case ("J", _) | (None, "\x1bc" | "\f"):
                    self.clear()
                case None, "\n":
                    self._start_line()
                case _:
                    self.line.apply_token(token, self.look)

    def echo(self, line: str) -> None:
        self.line.cells.append((line, Look(typed=True)))
        self._start_line()

    def _start_line(self) -> None:
        self.line = TerminalLine()
        self.lines.append(self.line.cells)

    def clear(self) -> None:
        # sleep() takes no time here, so a reply that is wiped a second later would never be seen.
        unread = [] if self.turn_began is None else self.lines[self.turn_began :]
        while unread and not unread[-1]:
            unread.pop()
        self.lines = [*unread, None] if unread else []
        self._start_line()
        self.turn_began = None if self.turn_began is None else 0


def _joined(line: Line) -> Line:
    runs = groupby(line, key=lambda piece: piece[1])
    return [("".join(text for text, _ in pieces), look) for look, pieces in runs]


def _restyled(look: Look, numbers: str) -> Look:
    codes = (int(code) if code.isdigit() and len(code) < 4 else 0 for code in numbers.split(";"))
    for code in codes:
        if code == 0:
            look = Look()
        elif code in (1, 22):
            look = replace(look, bold=code == 1)
        elif code in (3, 23):
            look = replace(look, italic=code == 3)
        elif code in (4, 24):
            look = replace(look, underline=code == 4)
        elif code // 10 in (3, 9):
            look = replace(look, colour=_colour(code, codes))
        elif code // 10 in (4, 10):
            look = replace(look, background="" if code == 40 else _colour(code, codes))
    return look


def _colour(code: int, rest: Iterator[int]) -> str:
    """The colour that a code names. 38 and 48 spell theirs out in the codes that follow."""
    if code % 10 < 8:
        return PALETTE[code % 10 + 8 * (code >= 90)]
    if code % 10 == 9:
        return ""
    if next(rest, 0) == 2:
        return f"rgb({next(rest, 0)},{next(rest, 0)},{next(rest, 0)})"
    number = next(rest, 0)
    if number < 16:
        return PALETTE[number]
    if number < 232:
        steps = [(number - 16) // place % 6 for place in (36, 6, 1)]
        red, green, blue = (step and 55 + 40 * step for step in steps)
    else:
        red = green = blue = 8 + 10 * (number - 232)
    return f"rgb({red},{green},{blue})"
