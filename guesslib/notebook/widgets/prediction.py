"""`%%predict NAME`: the learner says what a few lines will do, and only then sees the result."""

import ast
import random
from typing import Any

import traitlets

from guesslib.course import is_blank, lesson_help
from guesslib.notebook import documents, interactive_run, terminal
from guesslib.notebook.display import notify, render, static
from guesslib.notebook.widgets.base import Widget, script
from guesslib.runner.terminal import plain


def run_cell(line: str, cell: str, lines_above: int) -> None:
    """Ask the question that goes with the cell."""
    name = line.strip().lower()
    if is_blank(cell):
        notify("Write a few lines under the `%%predict` line, then press Shift+Enter.")
        return
    game = interactive_run.new_game(cell, lines_above)
    if game.waiting:
        notify("These lines ask for input. To play them, change the first line to `%%console`.")
        return
    prediction = lesson_help.prediction(name)
    if name and prediction is None:
        notify(f"There is no prediction called `{name}`, so there are no choices to pick from.")
    Question(name, prediction, game).show()


def output_of(game: interactive_run.Playthrough) -> str:
    """What a program printed."""
    return plain("".join(game.transcript.screens))


def comes_true(choice: lesson_help.Choice, game: interactive_run.Playthrough) -> bool:
    """Whether a choice describes what the program did."""
    if choice.error:
        return choice.error == game.transcript.ending.error
    return game.problem is None and _tidy(choice.text) == _tidy(output_of(game))


def is_edited(name: str, source: str) -> bool:
    """Whether the code differs from the lesson's, in more than comments and spacing."""
    original = documents.course_magic("predict", name)
    return original is not None and _meaning(source) != _meaning(original.body)


def shuffled(name: str, choices: tuple[lesson_help.Choice, ...]) -> list[lesson_help.Choice]:
    """The choices in an order that gives nothing away, and is the same each time."""
    return random.Random(name).sample(choices, len(choices))


class Question(Widget):
    """One prediction. The browser is told nothing of the result until the learner commits."""

    _esm = script("predict.js")
    _css = static("widget.css", "panels.css")
    label = "A prediction to make"
    purpose = "make your prediction"

    view = traitlets.Unicode().tag(sync=True)

    def __init__(
        self,
        name: str,
        prediction: lesson_help.Prediction | None,
        game: interactive_run.Playthrough,
    ) -> None:
        super().__init__()
        self.game = game
        self.committed = False
        self.choices: list[lesson_help.Choice] = []
        question = "What will this print?"
        # Any edit can make a reason false. The choices hold for as long as the right one does.
        self.has_reasons = not is_edited(name, game.source)
        if prediction and any(key.right and comes_true(key, game) for key in prediction.choices):
            self.choices = shuffled(name, prediction.choices)
            question = prediction.question if self.has_reasons else question
        edited = prediction is not None and not self.choices
        self.view = render("question.html", question=question, choices=self.choices, edited=edited)

    def receive(self, message: dict[str, Any]) -> None:
        """Take the learner's answer, once."""
        match message:
            case _ if self.committed:
                pass
            case {"choice": int(index)} if 0 <= index < len(self.choices):
                self._reveal(self.choices[index])
            case {"text": str(text)} if not self.choices:
                if self.game.problem:
                    right = "error" in text.lower()
                else:
                    right = _tidy(text) == _tidy(output_of(self.game))
                self._reveal(lesson_help.Choice(text, why="", right=right))

    def _reveal(self, chosen: lesson_help.Choice) -> None:
        self.committed = True
        self.view = render(
            "revealed.html",
            chosen=chosen,
            has_reasons=self.has_reasons,
            choices=self.choices,
            lines=terminal.draw(self.game.transcript.screens, ()),
            printed=bool(output_of(self.game).strip()),
            problem=self.game.problem,
            source=self.game.cell,
        )


def _meaning(source: str) -> str:
    try:
        return ast.dump(ast.parse(source))
    except SyntaxError, ValueError:
        return source.strip()


def _tidy(output: str) -> list[str]:
    return [line.rstrip() for line in output.strip().split("\n")]
