"""A game played from a list of answers. The same answers and secrets give the same game."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from guesslib.game.loop import World, play
from guesslib.game.round import Round
from guesslib.game.rules import Rules


class TypedLine(NamedTuple):
    """A line that the player typed, and how long they thought about it."""

    text: str
    seconds: float = 0.0


class Line(NamedTuple):
    """Something that the game said. If it was a question, `typed` is the answer."""

    shown: str
    typed: str | None = None


@dataclass(frozen=True)
class Replay:
    """A game, as far as its answers took it."""

    lines: tuple[Line, ...]
    rounds: tuple[Round, ...]  # the last one may still be going on
    question: str | None  # what the game is asking now, or None if it has ended

    @property
    def text(self) -> str:
        """The game as it would look in a terminal."""
        rows = [line.shown + (line.typed or "") for line in self.lines]
        return "\n".join(rows if self.question is None else [*rows, self.question])


class OutOfAnswers(Exception):
    """Stops the game at a question that nobody has answered yet."""


def replay(rules: Rules, answers: Iterable[TypedLine], draw: Callable[[int, int], int]) -> Replay:
    """Play the game in a make-believe world, which writes down all that happens in it."""
    unused = iter(answers)
    lines: list[Line] = []
    rounds: list[Round] = []
    clock = 0.0

    def say(text: str) -> None:
        lines.append(Line(text))

    def ask(question: str) -> str:
        nonlocal clock
        answer = next(unused, None)
        if answer is None:
            raise OutOfAnswers(question)
        clock += answer.seconds
        lines.append(Line(question, answer.text))
        return answer.text

    def watch(round: Round) -> None:
        if round.guesses:
            rounds[-1] = round
        else:
            rounds.append(round)

    try:
        play(rules, World(say, ask, draw, now=lambda: clock, watch=watch))
    except OutOfAnswers as stop:
        return Replay(tuple(lines), tuple(rounds), question=str(stop))
    return Replay(tuple(lines), tuple(rounds), question=None)


def in_turn(*secrets: int) -> Callable[[int, int], int]:
    """A stand-in for `random.randint` that gives these secrets, one after another."""
    unused = iter(secrets)
    return lambda low, high: next(unused)
