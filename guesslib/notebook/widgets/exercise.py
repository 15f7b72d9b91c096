"""The widget under a verdict: the console and the stepper, with help and a way to carry on."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import dropwhile
from pathlib import Path
from typing import Any

import traitlets

from guesslib.checker.verdict import Verdict
from guesslib.course import Exercise, get_previous_step, handout, is_blank
from guesslib.notebook import documents, passed_games, saved_games, verdict_view
from guesslib.notebook.display import render
from guesslib.notebook.progress import has_changed
from guesslib.notebook.widgets.base import script
from guesslib.notebook.widgets.console import USES_FILES, ConsoleWidget
from guesslib.notebook.widgets.hints import DEEPEST, HelpPosition, Placed, Puzzle, make_ladder


@dataclass(frozen=True)
class Offer:
    """A program to put into the cell, or else why there is none."""

    program: str | None
    message: str
    has_model: bool = False  # the last step's model solution would do instead
    replaces: bool = False  # what is in the cell must not run as well, so it becomes comments


def last_step(exercise: Exercise, solutions: bool) -> Offer:
    """The learner's own answer to the step before this one: their last pass, if they have one."""
    before = get_previous_step(exercise)
    if before is None:
        return Offer(None, "This is the first step of its track, so it starts from nothing.")
    kept = passed_games.last(before.id)
    if program := kept.program if kept else saved_games.load(before.id):
        done = f"Your {before.name} program is now in the cell. Change it to fit this step."
        if kept and has_changed(before):
            done += f" It is your last one that passed: the {before.name} cell has changed since."
        return Offer(_without_starter(program, before), done)
    return Offer(
        None,
        f"There is no `{saved_games.path(before.id).as_posix()}` yet. It is saved when you run "
        f"your answer in {before.name}. You can do that first, or write this step from the start.",
        has_model=solutions and bool(before.solution),
    )


def last_model(exercise: Exercise, solutions: bool) -> Offer:
    """The model solution of the step before, for a learner who has no answer to it."""
    before = get_previous_step(exercise)
    if before is None or not solutions:
        return last_step(exercise, solutions)
    done = f"The model solution of {before.name} is now in the cell. Change it to fit this step."
    return Offer(before.solution, done)


def saved_answer(exercise: Exercise) -> Offer:
    """What the learner last ran for this very step, as after restoring its lesson."""
    if program := saved_games.load(exercise.id):
        return Offer(_without_starter(program, exercise), "Your saved answer is back in the cell.")
    return Offer(None, f"`{saved_games.path(exercise.id).as_posix()}` is no longer there.")


def passing_game(exercise: Exercise, program: str | None) -> Offer:
    """A program of the learner's that has passed this very step."""
    if program is None:
        return Offer(None, f"That program is no longer in `{passed_games.FOLDER.as_posix()}`.")
    done = "Your passing program is back in the cell. Click in the cell, and press Shift+Enter."
    return Offer(_without_starter(program, exercise), done, replaces=True)


def _without_starter(program: str, exercise: Exercise) -> str:
    """Drop the lesson's opening comments, which would otherwise pile up from step to step."""
    original = documents.course_magic("exercise", exercise.id)
    # Only comments: under `jupyter lab notebooks`, the original holds the learner's own program.
    starter = {"", *filter(is_blank, original.body.split("\n") if original else ())}
    lines = program.rstrip().split("\n")
    return "\n".join(dropwhile(lambda line: line.strip() in starter, lines))


# By exercise, for as long as the kernel lives.
places: defaultdict[str, HelpPosition] = defaultdict(HelpPosition)


class Workbench(ConsoleWidget):
    """Everything that a learner can do with one answer."""

    _esm = script("panels.js", "puzzle.js", "carry.js", "workbench.js")
    label = "A console in which to play your game, with help"
    purpose = "play your game or get help"

    help = traitlets.Unicode().tag(sync=True)
    arrangement: traitlets.List[Any] = traitlets.List().tag(sync=True)

    def __init__(
        self,
        exercise: Exercise,
        source: str,
        lines_above: int,
        verdict: Verdict,
        saved: bool,
        has_lapsed: bool,
    ) -> None:
        problem = verdict.lead.problem if verdict.lead else None
        initial_input = exercise.spec.initial_input
        super().__init__(source, lines_above, problem, initial_input)
        self.exercise = exercise
        self.solutions = handout.solutions_allowed(Path.cwd())
        self.ladder = make_ladder(exercise, verdict, self.solutions)
        self.place = places[exercise.id]
        self.place.is_open &= verdict.status != "pass"
        self._show_rung(self.place.rungs.get(self.ladder.topic, 0))
        self.other_passes = [
            each for each in passed_games.every(exercise.id) if each != saved_games.as_saved(source)
        ]
        # A blank cell is offered its saved answer, which may itself be the game that passed.
        answer = saved_games.load(exercise.id) if verdict.status == "missing" else None
        answer_passes = answer is not None and passed_games.status(exercise.id, answer) == "pass"
        stands_alone = not (initial_input.files or initial_input.given)  # a terminal has neither
        self.frame = render(
            "workbench.html",
            model_id=self.model_id,
            summary=verdict_view.summary(verdict).replace("`", ""),
            status=verdict.status,
            noun=verdict.noun,
            has_help=bool(self.ladder.rungs),
            help_is_open=self.place.is_open,
            has_last_step=get_previous_step(exercise) is not None,
            has_saved_answer=answer is not None,
            has_kept_pass=has_lapsed and not answer_passes,
            other_passes=self.other_passes,
            command=saved_games.command_to_play(exercise.id) if saved and stands_alone else None,
            uses_files=bool(USES_FILES.search(source)),
        )

    def receive(self, message: dict[str, Any]) -> None:
        """Do what the learner asked for in the browser."""
        match message:
            case {"do": "open", "panel": panel}:
                self.place.is_open = panel == "help"
            case {"do": "rung", "rung": int(rung)} if rung <= self.place.furthest + 1:
                self._show_rung(rung)
            case {"do": "arrange", "arrangement": pairs} if self.ladder.puzzle:
                arrangement = [Placed(*pair) for pair in pairs]
                if self.ladder.puzzle.fits(arrangement):
                    self.arrangement = self.place.arrangement = arrangement
            case {"do": "check-puzzle"} if self.ladder.puzzle:
                self._judge(self.ladder.puzzle)
            case {"do": "last-step"}:
                self._offer(last_step(self.exercise, self.solutions))
            case {"do": "last-model"}:
                self._offer(last_model(self.exercise, self.solutions))
            case {"do": "saved-answer"}:
                self._offer(saved_answer(self.exercise))
            case {"do": "last-pass"}:
                kept = passed_games.last(self.exercise.id)
                self._offer(passing_game(self.exercise, kept.program if kept else None))
            case {"do": "other-pass", "index": int(index)} if 0 <= index < len(self.other_passes):
                self._offer(passing_game(self.exercise, self.other_passes[index]))
            case _:
                super().receive(message)

    def _show_rung(self, rung: int) -> None:
        if not self.ladder.rungs:
            return
        rung = max(0, min(rung, len(self.ladder.rungs) - 1))
        self.place.rungs[self.ladder.topic] = rung
        self.place.furthest = max(self.place.furthest, rung)
        if self.ladder.puzzle:
            self.arrangement = self.place.arrangement or self.ladder.puzzle.start
        furthest = self.place.furthest
        self.help = render(
            "help.html", ladder=self.ladder, rung=rung, furthest=furthest, deepest=DEEPEST
        )

    def _judge(self, puzzle: Puzzle) -> None:
        program = puzzle.program(self.place.arrangement or puzzle.start)
        verdict = self.exercise.check(program)
        rows = verdict_view.lead_rows(verdict)
        self.send({"judged": render("judged.html", verdict=verdict, source=program, rows=rows)})
        self.say("That works!" if verdict.status == "pass" else verdict_view.summary(verdict))

    def _offer(self, offer: Offer) -> None:
        html = render("offer.html", offer=offer)
        self.send({"offer": html, "program": offer.program, "replaces": offer.replaces})
