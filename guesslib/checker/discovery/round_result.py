"""One round, as it was played."""

from dataclasses import dataclass
from functools import cached_property

from guesslib.checker.discovery.input_roles import Roles
from guesslib.checker.execution import Game
from guesslib.checker.nlp.numbers import numbers_besides
from guesslib.checker.verdict import Example
from guesslib.game.rules import Difficulty

Move = int | str


@dataclass(frozen=True)
class PlayedRound:
    """Guesses are counted from 0."""

    game: Game
    difficulty: Difficulty
    first: int  # the game's move that was this round's first guess
    secret: int
    guesses: tuple[Move, ...]  # those that the program took
    asking: bool  # it is waiting for another guess
    roles: Roles  # of every read that it met

    def prompt(self, index: int) -> str:
        """All that was shown before that guess, since the answer before it."""
        return self.game.shown(self.first + index)

    @cached_property
    def prompts(self) -> list[str]:
        """What was shown before each guess."""
        return [self.prompt(index) for index in range(len(self.guesses))]

    @cached_property
    def reply(self) -> str:
        """All that was shown after the last guess, the next prompt included."""
        return self.prompt(len(self.guesses))

    @property
    def last_guess(self) -> int:
        """The guess that the reply is to."""
        return int(self.guesses[-1])

    def counts_in(self, text: str) -> tuple[float, ...]:
        """The numbers that could be a count: all but those that state the range."""
        return numbers_besides(text, self.difficulty.low, self.difficulty.high)

    def example(self, blame: str = "") -> Example:
        """The round as evidence, marked in the last reply."""
        return self.game.example(blame=blame)
