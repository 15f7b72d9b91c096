"""The state that every discovery step shares, and the choice of numbers to guess."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import cycle, islice

from guesslib.checker.execution import Player
from guesslib.checker.nlp.classifier import Reader
from guesslib.checker.nlp.prompts import DifficultyNames, choices_shown
from guesslib.checker.nlp.tokenizer import fold
from guesslib.checker.source import Source
from guesslib.game.rules import Difficulty, Rules

NAME = "Sam"
SIMPLE_ANSWERS = (NAME, "yes", "y", "")
_USUAL_NAMES = ("Easy", "Medium", "Hard")


@dataclass(frozen=True)
class Context:
    """One program, the rules that it should follow, and the reader of its words."""

    player: Player
    source: Source
    rules: Rules
    reader: Reader

    @cached_property
    def names(self) -> DifficultyNames:
        """The names that a menu may show. A program may have a menu where the rules have none."""
        names = [difficulty.name for difficulty in self.rules.difficulties]
        return DifficultyNames(names if len(names) > 1 else _USUAL_NAMES, self.reader)

    @cached_property
    def past_any_limit(self) -> int:
        """More misses than any difficulty allows, of these rules or of a later step's."""
        return max(15, *(each.limit or 0 for each in self.rules.difficulties)) + 3

    def shown_as(self, meaning: str, screen: str) -> list[str]:
        """The spellings of yes, or of no, that the screen shows."""
        known = set(map(fold, self.reader.answers(meaning, screen)))
        return [choice for choice in choices_shown(screen) if fold(choice) in known]


_ALL_OF_UP_TO = 250


def ordinary_guesses(difficulty: Difficulty) -> tuple[int, int]:
    """A low guess and a high one, away from the ends and from where the secret lands."""
    width = len(difficulty.numbers)
    return difficulty.low + width // 9, difficulty.high - width // 30


def spread(numbers: Sequence[int]) -> Sequence[int]:
    """All the numbers; or, of very many, those at each end and some evenly between."""
    if len(numbers) <= _ALL_OF_UP_TO:
        return numbers
    stride = len(numbers) // 100 | 1  # odd, so that odd and even numbers take turns
    return sorted({*numbers[:20], *numbers[::stride], *numbers[-20:]})


def beside(difficulty: Difficulty, secret: int) -> list[int]:
    """The guesses one above and one below, as far as the range has them."""
    return [number for number in (secret + 1, secret - 1) if number in difficulty.numbers]


@lru_cache(maxsize=1024)
def misses(difficulty: Difficulty, secret: int, count: int, sides: str) -> tuple[int, ...]:
    """Wrong guesses that close in on the secret, high and low in that pattern.

    They are all different, until the range has no others.
    """
    low, high = difficulty.low, difficulty.high
    # Small numbers come last, so that a guess shown back is not taken for a count.
    floor = min(low + 12, max(low, secret - 2 - count))
    roomy = (range(high - 3, secret + 1, -1), range(floor, secret - 1))
    highs, lows = (list(span[:: max(1, len(span) // max(12, count))]) for span in roomy)
    if len(highs + lows) < count or len(highs if sides[0] == "h" else lows) < count / len(sides):
        highs, lows = list(range(high - 1, secret, -1)), list(range(low + 1, secret))
    if len(highs + lows) < count or not (highs and lows):
        highs, lows = list(range(high, secret, -1)), list(range(low, secret))
    picked = []
    for side in islice(cycle(sides), count):
        pool = (highs if side == "h" else lows) or highs or lows
        picked.append(pool.pop(0) if pool else [*beside(difficulty, secret), secret + 1][0])
    return tuple(picked)


def misses_for_all(difficulty: Difficulty, secrets: Sequence[int], count: int) -> list[int]:
    """Wrong guesses that are on the same side of each of these secrets."""
    near = range(min(secrets), max(secrets) + 2)
    found = misses(difficulty, near[0], count + len(near), "hl")
    clear = [number for number in dict.fromkeys(found) if number not in near]
    return list(islice(cycle(clear), count))
