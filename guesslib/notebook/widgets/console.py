"""`%%console`: a console in which to play a program, and a stepper to walk through it."""

import re
import time
from typing import Any

import traitlets

from guesslib.checker.verdict import Problem
from guesslib.course import is_blank
from guesslib.notebook import interactive_run, terminal
from guesslib.notebook.display import notify, render, static
from guesslib.notebook.widgets import debugger
from guesslib.notebook.widgets.base import Widget, script
from guesslib.runner.model import Script
from guesslib.runner.terminal import plain

USES_FILES = re.compile(r"\bopen\(|\.write_(?:text|bytes)\(")
MOST_SPOKEN = 600


def run_cell(line: str, cell: str, lines_above: int) -> None:
    """Run the cell's program in a console of its own."""
    if line:
        notify(f"I skipped `{line}`. To run it, move it to the line under `%%console`.")
    if is_blank(cell):
        notify("Write a program under the `%%console` line, then press Shift+Enter to run it.")
    else:
        ConsoleWidget(cell, lines_above).show()


class ConsoleWidget(Widget):
    """The Play and Step panels for one program."""

    _esm = script("panels.js", "console.js")
    _css = static("widget.css", "panels.css")
    label = "A console in which to play this program"
    purpose = "play this program"

    frame = traitlets.Unicode().tag(sync=True)  # the HTML that never changes
    play = traitlets.Dict().tag(sync=True)
    step = traitlets.Dict().tag(sync=True)

    def __init__(
        self,
        source: str,
        lines_above: int,
        problem: Problem | None = None,
        start: Script | None = None,
    ) -> None:
        super().__init__()
        self.start = start
        self.source = source
        self.lines_above = lines_above
        self.problem = problem  # the one that a verdict above the console leads with
        self.failing = problem.example if problem else None
        self.recording: interactive_run.Playthrough | None = None
        self.steps_failing_game = False
        if not is_blank(source):
            self._show_game(interactive_run.new_game(source, lines_above, self.start))
        self.frame = render("console.html", steps=True, uses_files=bool(USES_FILES.search(source)))

    def receive(self, message: dict[str, Any]) -> None:
        """Do what the learner asked for in the browser."""
        match message:
            case {"do": "type", "line": str(line)} if self.game.waiting:
                pause = time.monotonic() - self.asked_at
                self._show_game(interactive_run.type_line(self.game, line, pause))
                self._say_reply()
            case {"do": "undo"} if self.game.script.lines:
                self._show_game(interactive_run.undo(self.game))
                self._say_reply("Undone.")
            case {"do": "new-game"}:
                self._show_game(interactive_run.new_game(self.source, self.lines_above, self.start))
                self._say_reply("New game.")
            case {"do": "record"}:
                self._record(failing=message.get("failing", not self.game.script.lines))
            case {"do": "step", "position": int(position)}:
                self._show_step(position)

    def _show_game(self, game: interactive_run.Playthrough) -> None:
        self.game = game
        self.asked_at = time.monotonic()
        problem = game.problem
        explained = problem and self.problem and problem.message == self.problem.message
        *lines, prompt = terminal.draw(game.transcript.screens, game.transcript.typed)
        self.play = {
            "screen": render("screen.html", lines=lines if game.waiting else [*lines, prompt]),
            "prompt": render("screen.html", lines=[prompt] if game.waiting else []),
            "ending": render("ending.html", game=game, explained=explained),
            "state": _state(game),
            "waiting": game.waiting,
            "reads": bool(game.transcript.reads),
            "typed": len(game.script.lines),
        }

    def _say_reply(self, first: str = "") -> None:
        reply = plain(self.game.transcript.screens[-1])[-MOST_SPOKEN:]
        problem = self.game.problem
        self.say(f"{first} {reply} {problem.message if problem else _state(self.game)}")

    def _record(self, failing: bool) -> None:
        self.steps_failing_game = bool(failing and self.failing)
        source, played = self.source, self.game.script
        if failing and self.failing:
            source, played = self.failing.source or source, self.failing.script
        unparsable = self.game.transcript.ending.kind == "unparsable"
        if not unparsable:
            self.recording = debugger.record(source, played, self.lines_above)
        self._show_step(0)

    def _show_step(self, position: int) -> None:
        if self.recording is None:
            self.step = {"view": render("step.html", moment=None), "last": 0}
            return
        last = debugger.last_position(self.recording)
        moment = debugger.moment(self.recording, max(0, min(position, last)))
        marked = self.failing.marked if self.failing and self.steps_failing_game else None
        self.step = {
            "view": render("step.html", moment=moment),
            "last": last,
            "problem": debugger.start_of_turn(self.recording, marked or 0),
            "choice": self.failing is not None,
            "failing": self.steps_failing_game,
        }
        changes = [f"{new.name} is now {new.value}." for new in moment.variables if new.changed]
        code = dict(moment.listing).get(moment.line or 0, "")
        self.say(" ".join([*changes, moment.caption, code]))


def _state(game: interactive_run.Playthrough) -> str:
    if game.transcript.ending.kind != "finished":
        return ""
    silent = not "".join(game.transcript.screens).strip()
    return "The program has finished" + (", without printing anything." if silent else ".")
