"""One round: a secret, and the guesses made at it.

A round remembers as little as it can. Everything else, such as who won, is worked out
when it is asked for, so no two facts can ever disagree.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from guesslib.game.rules import Difficulty, Rules

Result = Literal["too low", "too high", "right"]


@dataclass(frozen=True)
class Round:
    """A round never changes. Making a guess gives a new round, one guess further on."""

    rules: Rules
    difficulty: Difficulty
    secret: int
    guesses: tuple[int, ...] = ()
    seconds: float = 0.0  # from the start of the round to its latest guess

    def after(self, guess: int, seconds: float = 0.0) -> Round:
        """This round, with one more guess."""
        return replace(self, guesses=(*self.guesses, guess), seconds=seconds)

    def judge(self, guess: int) -> Result:
        """How a guess compares with the secret."""
        if guess < self.secret:
            return "too low"
        if guess > self.secret:
            return "too high"
        return "right"

    @property
    def count(self) -> int:
        """How many guesses have been made."""
        return len(self.guesses)

    @property
    def guesses_left(self) -> int | None:
        """How many more guesses may be made, or None if there is no limit."""
        limit = self.difficulty.limit
        return None if limit is None else limit - self.count

    @property
    def won(self) -> bool:
        """Has the secret been guessed?"""
        return self.secret in self.guesses

    @property
    def lost(self) -> bool:
        """Did the guesses run out first?"""
        return self.guesses_left == 0 and not self.won

    @property
    def over(self) -> bool:
        """Is it time to stop asking?"""
        return self.guesses_left == 0 or (self.won and self.rules.stops_on_win)

    @property
    def ends(self) -> tuple[int, int]:
        """The range to guess in. Where it narrows, each miss becomes the end on its side."""
        low, high = self.difficulty.low, self.difficulty.high
        if self.rules.narrows_range:
            for guess in self.guesses:
                if guess < self.secret:
                    low = guess
                elif guess > self.secret:
                    high = guess
        return low, high

    def accepts(self, guess: int) -> bool:
        """Does this guess count?"""
        low, high = self.ends
        return low <= guess <= high or not self.rules.refuses_outside

    @property
    def hint_is_due(self) -> bool:
        """Has the latest miss earned a hint?"""
        every = self.rules.hint_every
        if every is None or self.count == 0 or self.over:
            return False
        return self.count % every == 0

    @property
    def parity(self) -> Literal["odd", "even"]:
        """What a hint gives away."""
        return "even" if self.secret % 2 == 0 else "odd"


@dataclass(frozen=True)
class Best:
    """Two records, which may come from different rounds."""

    count: int
    seconds: float


def best(rounds: Iterable[Round], difficulty: Difficulty) -> Best | None:
    """The fewest guesses and the shortest time at a difficulty, or None before its first win."""
    wins = [round for round in rounds if round.won and round.difficulty == difficulty]
    if not wins:
        return None
    return Best(
        count=min(win.count for win in wins),
        seconds=min(win.seconds for win in wins),
    )
