"""`guesslib.play(ID)`: the finished step, as a widget to play."""

import random
import time
from typing import Any

import traitlets
from IPython.display import display

from guesslib.course import Exercise
from guesslib.course.game_spec import GameSpec
from guesslib.game.replay import Replay, TypedLine, replay
from guesslib.notebook.api import load_exercise
from guesslib.notebook.display import notify, render, static
from guesslib.notebook.error_display import without_traceback
from guesslib.notebook.widgets import reference_view as board
from guesslib.notebook.widgets.base import Widget, script
from guesslib.notebook.widgets.console import ConsoleWidget
from guesslib.notebook.widgets.reference_view import number_line


@without_traceback()
def play(id: str = "arcade-6") -> None:
    """Show the finished game of one step, such as "phase-1". The default is the full game."""
    exercise = load_exercise(id)
    if isinstance(exercise.spec, GameSpec):
        display(ReferenceGame(exercise))  # type: ignore[no-untyped-call]
    else:
        _play_model(exercise)


def _play_model(task: Exercise) -> None:
    """A task has no reference game. Its model plays instead, with no stepper to give it away."""
    initial_input = task.spec.initial_input
    console = ConsoleWidget(task.solution, 0, start=initial_input) if task.solution else None
    if console and any(console.game.transcript.screens):
        console.frame = render("console.html", steps=False, uses_files=False)
        console.show()
    elif sample := task.render_sample():
        print(sample)
    else:
        notify(f"There is nothing to play in `{task.id}`.")


class ReferenceGame(Widget):
    """Keeps a seed and the answers so far, and replays them after each new one."""

    _esm = script("reference.js")
    _css = static("widget.css", "reference.css")
    label = "The finished game, ready to play"
    purpose = "play the finished game"

    # All that the browser is sent. The secret is not in it until the round is decided.
    view = traitlets.Dict().tag(sync=True)

    def __init__(self, exercise: Exercise) -> None:
        super().__init__()
        assert isinstance(exercise.spec, GameSpec)
        self.exercise, self.rules = exercise, exercise.spec.rules
        self.start()

    @property
    def game(self) -> Replay:
        """The game as it stands."""
        return replay(self.rules, self.answers, random.Random(self.seed).randint)

    def start(self) -> None:
        """Begin again, with new secrets."""
        self.seed = random.SystemRandom().getrandbits(64)
        self.answers: list[TypedLine] = []
        self.asked_at = time.monotonic()
        self._start_clock()
        self._redraw()

    def answer(self, line: str) -> None:
        """Take one line from the player."""
        if self.game.question is not None:
            now, rounds = time.monotonic(), len(self.game.rounds)
            self.answers.append(TypedLine(line, seconds=now - self.asked_at))
            self.asked_at = now
            if len(self.game.rounds) > rounds:
                self._start_clock()
            self._redraw()
        elif not line.strip():  # one guess too many, typed in haste, must not wipe the result
            self.start()

    def receive(self, message: dict[str, Any]) -> None:
        """Do what the learner asked for in the browser."""
        match message:
            case {"line": line}:
                self.answer(str(line))
            case {"do": "start"}:
                self.start()
            case {"do": "tell-time"}:
                self.send({"seconds": time.monotonic() - self.round_began})

    def _start_clock(self) -> None:
        self.round_began = self.asked_at
        self.send({"seconds": 0})

    def _redraw(self) -> None:
        rules, game = self.rules, self.game
        round = board.round_on_show(rules, game)
        html = render(
            "reference.html",
            exercise=self.exercise,
            rules=rules,
            game=game,
            round=round,
            news=board.news(rules, game),
            gauges=board.gauges(rules, game),
            line=number_line(round, board.unjudged_guess(rules, game)) if round else None,
            choices=board.choices(rules, game),
            scores=board.scores(rules, game),
        )
        self.view = {"html": html, "spoken": board.spoken(game)}
