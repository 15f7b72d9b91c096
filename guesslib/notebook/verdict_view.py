"""A verdict as ordinary output, which can still be read when the kernel is gone."""

from dataclasses import replace

from guesslib.checker.report import ListedLine, game_lines, report
from guesslib.checker.verdict import Verdict
from guesslib.notebook.api import Link
from guesslib.notebook.display import show


def show_verdict(verdict: Verdict, source: str, onward: Link | None) -> None:
    """Show the one problem to deal with, then every requirement."""
    text = report(verdict, source)
    show(
        "verdict.html", text, verdict=verdict, source=source, rows=lead_rows(verdict), onward=onward
    )


def summary(verdict: Verdict) -> str:
    """The verdict in a breath, for a screen reader."""
    problem = verdict.lead.problem if verdict.lead else None
    passed = f"You did it! Your {verdict.noun} passes."
    opening = {"pass": passed, "fail": "Not yet.", "unsure": "Not sure."}
    return f"{opening.get(verdict.status, '')} {problem.message if problem else ''}".strip()


def lead_rows(verdict: Verdict) -> list[ListedLine]:
    """The game that shows the leading problem, without the middle of a long one."""
    problem = verdict.lead.problem if verdict.lead else None
    if problem is None or problem.example is None:
        return []
    if not problem.python_says:
        return game_lines(problem.example)
    # After an error it is the program's line that is wrong, and nothing that the game showed.
    rows = game_lines(replace(problem.example, marked=None))
    return [*rows, ListedLine("(it stopped here)", marked=True)] if rows else []
