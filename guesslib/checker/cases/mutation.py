"""Tries a learner's asserts on right functions, and on wrong ones that they should catch."""

import ast
from collections.abc import Sequence
from dataclasses import dataclass

from guesslib.checker.cases.calls import breakdown, evidence
from guesslib.checker.cases.model import Case, play_case
from guesslib.checker.cases.slicing import tests_of
from guesslib.checker.execution import Broke, Game, Player
from guesslib.checker.outcomes import NotMet
from guesslib.checker.requirement import Trial
from guesslib.checker.source import Source
from guesslib.checker.verdict import Problem
from guesslib.runner import Program


@dataclass(frozen=True)
class PlantedBug:
    """The right functions with one thing wrong."""

    source: str
    fault: str  # finishes the sentence "I tried a version that ..."
    advice: str = ""


def check_asserts(trial: Trial, start: Case, right: str, bugs: Sequence[PlantedBug]) -> None:
    """Our functions stand in for any of the learner's own that have the same names."""
    text = tests_of(trial.source, [each.name for each in Source(right).find(ast.FunctionDef)])
    with Program(text, bounded=True) as program:
        player = Player(program)
        try:
            _must_accept(play_case(player, start, right), text)
            for bug in bugs:
                if not (game := play_case(player, start, bug.source)).broke:
                    raise NotMet(
                        f"I tried a version that {bug.fault}, and none of your asserts noticed.",
                        advice=bug.advice or "Add an `assert` that this version would get wrong.",
                        example=evidence(game, text),
                    )
        except Broke as broke:
            raise breakdown(broke.game, text) from None
    if not trial.source.has(ast.Assert):
        raise NotMet("Your program has no `assert`.", advice="Write each test as an `assert`.")


def _must_accept(game: Game, text: str) -> None:
    ending = game.transcript.ending
    if ending.error == "AssertionError":
        problem = Problem(
            "I ran your asserts on a version that is right, and this one failed.",
            advice="Work out by hand what this call should give back, and compare.",
            example=evidence(game, text),
            line=ending.line,
        )
        raise NotMet.of(problem)
    if game.broke:
        raise Broke(game)
