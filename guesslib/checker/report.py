"""Renders verdicts, programs and runs as lines of text."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from guesslib.checker.verdict import Example, Finding, Problem, Verdict
from guesslib.runner.terminal import plain

LONGEST_LINE = 200
GAME_ENDS, PROGRAM_ENDS, AROUND_MARK = 6, 200, 6

# Line separators, the marks that reverse text, and halves of characters.
UNPRINTABLE = re.compile("[\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class ListedLine(NamedTuple):
    """One line of a listing, or a gap where `skipped` lines are left out."""

    shown: str = ""
    typed: str | None = None  # what the player typed at the end of it
    marked: bool = False
    arrow: bool = False
    number: int = 0
    skipped: int = 0


def printable(text: str) -> str:
    """The text without anything that a terminal would obey instead of showing."""
    return UNPRINTABLE.sub("", plain(text))


def game_lines(example: Example) -> list[ListedLine]:
    """The game as it looked on the screen."""
    if not example.typed and not any(example.screens):
        return []  # the program never started
    lines: list[ListedLine] = []
    for turn, screen in enumerate(example.screens):
        typed = clipped(example.typed[turn]) if turn < len(example.typed) else None
        *above, last = plain(screen).split("\n")
        here = [ListedLine(clipped(text)) for text in above]
        if typed is not None or last:
            here.append(ListedLine(clipped(last), typed))
        if turn == example.marked:
            here = here or [ListedLine("(nothing was shown)")]
            here = _marked(here, example.marked_line)
        lines += here
    return list(_shortened(lines, GAME_ENDS))


def program_lines(source: str, marked: int | None) -> list[ListedLine]:
    """The program, numbered from the line under `%%exercise`."""
    lines = []
    for number, text in enumerate(source.rstrip().split("\n"), start=1):
        here = number == marked
        lines.append(ListedLine(clipped(text), marked=here, arrow=here, number=number))
    return list(_shortened(lines, PROGRAM_ENDS))


def _marked(screen: list[ListedLine], to_blame: int | None) -> list[ListedLine]:
    """Where no one line is to blame, all that the screen says is. The arrow is at the first."""
    if to_blame is None:
        written = [index for index, line in enumerate(screen) if line.shown.strip()] or [0]
        wrong = range(written[0], written[-1] + 1)
    else:
        wrong = range(len(screen))[min(to_blame, len(screen) - 1) :][:1]
    return [
        line._replace(marked=index in wrong, arrow=index == wrong[0])
        for index, line in enumerate(screen)
    ]


def _shortened(lines: Sequence[ListedLine], ends: int) -> Iterator[ListedLine]:
    mark = next((index for index, line in enumerate(lines) if line.arrow), 0)
    gap: list[ListedLine] = []
    for index, line in enumerate(lines):
        if ends <= index < len(lines) - ends and abs(index - mark) > AROUND_MARK:
            gap.append(line)
            continue
        yield from gap if len(gap) <= 1 else [ListedLine(skipped=len(gap))]
        gap = []
        yield line


def clipped(line: str) -> str:
    """One line, safe to show and short enough to read."""
    line = printable(line)
    return line if len(line) <= LONGEST_LINE else f"{line[:LONGEST_LINE]}..."


HEADLINES = {
    "pass": "Passed. Your {noun} does everything that this step asks.",
    "fail": "Not yet.",
    "unsure": "Unsure. I found nothing wrong, but there is something that I could not read.",
    "missing": "No answer yet. There is no program here to play.",
}
WIDTH = 88


def report(verdict: Verdict, source: str = "") -> str:
    """The verdict in words. With the program's `source`, a line that is to blame is quoted."""
    headline = HEADLINES[verdict.status].format(noun=verdict.noun)
    blocks = [_paragraph(f"{verdict.exercise}: {headline}")]
    if (lead := verdict.lead) and lead.problem:
        blocks += _explanation(lead.problem, source, verdict.noun)
    if verdict.requirements:
        blocks.append("\n".join(["Requirements:", *map(_requirement, verdict.requirements)]))
    if verdict.glossary:
        entries = [f'  "{clipped(text)}" means {meaning}' for text, meaning in verdict.glossary]
        blocks.append("\n".join(["The program's glossary:", *entries]))
    blocks += [_paragraph(f"Tip: {tip}") for tip in verdict.tips]
    return "\n\n".join(block for block in blocks if block)


def _explanation(problem: Problem, source: str, noun: str) -> list[str]:
    return [
        _paragraph(problem.message),
        _game(problem.example, noun) if problem.example else "",
        _paragraph(f"Expected: {problem.expected}") if problem.expected else "",
        _quoted_line(problem.line, source) if problem.line else "",
        _paragraph(f"Python says: {problem.python_says}") if problem.python_says else "",
        _paragraph(problem.advice),
    ]


def _requirement(finding: Finding) -> str:
    return _labelled(f"  [{finding.state}]".ljust(len("  [not reached] ")), finding.sentence)


@lru_cache(maxsize=1024)  # a whole class gets the same few
def _labelled(label: str, text: str) -> str:
    indent = " " * len(label)
    return textwrap.fill(printable(text), WIDTH, initial_indent=label, subsequent_indent=indent)


def _quoted_line(number: int, source: str) -> str:
    lines = re.split(r"\r\n|\r|\n", source)
    if not source or not 1 <= number <= len(lines):
        return f"Look at line {number} of your program."
    return f"Line {number} of your program:\n    {clipped(lines[number - 1].strip())}"


def _game(example: Example, noun: str) -> str:
    """The game as it looked on the screen, with an arrow where it goes wrong."""
    rows = [
        f"    | ... {line.skipped:,} more lines ..."
        if line.skipped
        else f"{'-->' if line.arrow else '   '} | {line.shown}{line.typed or ''}".rstrip()
        for line in game_lines(example)
    ]
    title = "The game that I played:" if noun == "game" else "The run that I tried:"
    return "\n".join([title, *rows]) if rows else ""


def _paragraph(text: str) -> str:
    """Wrap each line by itself, so that code keeps its shape. A comment to copy stays whole."""
    return "\n".join(
        line if line.startswith("# ") else textwrap.fill(line, WIDTH, break_on_hyphens=False)
        for line in printable(text).split("\n")
    )
