"""The ways in which a check stops short, and small helpers for wording them."""

import re
from collections.abc import Iterable
from typing import Self

from guesslib.checker.verdict import Example, Problem


class NotMet(Exception):
    """A game has shown that the program breaks the requirement."""

    def __init__(
        self, message: str, *, expected: str = "", advice: str = "", example: Example | None = None
    ) -> None:
        super().__init__(message)
        self.problem = Problem(_punctuated(message), expected, advice, example)

    @classmethod
    def of(cls, problem: Problem) -> Self:
        """The failure for a problem that is already described."""
        not_met = cls(problem.message)
        not_met.problem = problem
        return not_met


class Unsure(Exception):
    """Nothing is shown to be wrong, but something could not be read. The advice is the way out."""

    def __init__(self, message: str, *, advice: str, example: Example | None = None) -> None:
        super().__init__(message)
        self.problem = Problem(_punctuated(message), advice=advice, example=example)


class Unread(Unsure):
    """Words that a glossary would settle. The judge offers its lines as the advice."""

    def __init__(
        self, message: str, *, texts: Iterable[str], meanings: Iterable[str], example: Example
    ) -> None:
        super().__init__(message, advice="", example=example)
        self.texts, self.meanings = tuple(texts), tuple(meanings)


class NotReached(Unsure):
    """A game that the check needs cannot be played. Usually another requirement says why."""

    def __init__(self, could_not: str, example: Example | None = None) -> None:
        advice = "Play that case yourself. If your game is right, show it to your instructor."
        super().__init__(f"I could not {could_not}.", advice=advice, example=example)


def guesses(count: int) -> str:
    """Say "1 guess" or "4 guesses"."""
    return "1 guess" if count == 1 else f"{count} guesses"


def listed(items: Iterable[object], joiner: str = "and") -> str:
    """Say "a, b and c"."""
    parts = list(map(str, items))
    return f" {joiner} ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def quoted(text: str) -> str:
    """A piece of the program's output, short enough for a message."""
    flat = " ".join(text.split()).replace("`", "'")
    return f'"{flat}"' if len(flat) <= 90 else f'"{flat[:87]}..."'


def _punctuated(message: str) -> str:
    """A quotation that ends a sentence needs no second full stop."""
    return re.sub(r'([.!?])"\.', r'\1"', message)
