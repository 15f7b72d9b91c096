"""A learner's game, played live: each line typed runs the program again with one line more."""

import secrets
import time
from dataclasses import dataclass

from guesslib.checker.diagnostics import explain
from guesslib.checker.verdict import Problem
from guesslib.runner import run
from guesslib.runner.model import Script, Transcript


@dataclass(frozen=True)
class Playthrough:
    """A program, what has been typed into it, and what came of that."""

    source: str
    script: Script
    transcript: Transcript
    lines_above: int  # in its cell. The program runs without them, as it does in grading

    @property
    def cell(self) -> str:
        """The program, with each line at its number in the cell."""
        return as_in_cell(self.source, self.lines_above)

    @property
    def waiting(self) -> bool:
        """Whether the program is asking for a line."""
        return self.transcript.ending.kind == "waiting"

    @property
    def problem(self) -> Problem | None:
        """What stopped the program, if something did, numbered as in the cell."""
        ending = self.transcript.ending
        if ending.kind in ("finished", "waiting"):
            return None
        return explain(self.source, ending).moved_down(self.lines_above)


def as_in_cell(source: str, lines_above: int) -> str:
    """A program with each line at its number in the cell. This is for quoting, not for running."""
    return "\n" * lines_above + source


def play(source: str, script: Script, lines_above: int = 0) -> Playthrough:
    """Run a program with a script."""
    return Playthrough(source, script, run(source, script), lines_above)


def new_game(source: str, lines_above: int = 0, start: Script | None = None) -> Playthrough:
    """Start a program with luck of its own."""
    script = (start or Script())._replace(seed=secrets.randbits(32), clock=time.time())
    return play(source, script, lines_above)


def type_line(game: Playthrough, line: str, pause: float) -> Playthrough:
    """The game after the player, having thought for `pause` seconds, types a line."""
    if not game.waiting:
        return game
    lines, pauses = (*game.script.lines, line), (*game.script.pauses, pause)
    return play(game.source, game.script._replace(lines=lines, pauses=pauses), game.lines_above)


def undo(game: Playthrough) -> Playthrough:
    """The game as it was before the last line was typed."""
    lines, pauses = game.script.lines[:-1], game.script.pauses[:-1]
    return play(game.source, game.script._replace(lines=lines, pauses=pauses), game.lines_above)
