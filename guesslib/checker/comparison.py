"""Compares the output of several runs, with no knowledge of what its words mean."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from guesslib.checker.execution import Game
from guesslib.checker.nlp.numbers import NUMBER, standardised
from guesslib.checker.nlp.tokenizer import cached, sentences


def follows(shown: Iterable[Iterable[float]], quantity: Iterable[float]) -> set[float]:
    """Each gap such that every game shows its quantity plus that gap.

    `shown` has the numbers of each game. A gap of 0 is the quantity itself, and -1 is one short.
    """
    gaps = [
        {number - value for number in numbers}
        for numbers, value in zip(shown, quantity, strict=True)
    ]
    return set.intersection(*gaps) if gaps else set()


_DIGITS = re.compile(r"\d+")
_LIST_OF_NUMBERS = re.compile(r"#(?:,#)+")
_REPEATED_SYMBOL = re.compile(r"([^\w#])\1+")


def distinctive(cases: Sequence[str], controls: Iterable[str]) -> list[str]:
    """The sentences that every case has and no control has, as the first case words them.

    Sentences are compared masked. One that is said twice is distinct from one that is said once.
    """
    return list(_distinctive(tuple(cases), tuple(controls)))


@cached
def _distinctive(cases: tuple[str, ...], controls: tuple[str, ...]) -> list[str]:
    found = []
    seen: dict[str, int] = {}
    for sentence in sentences(cases[0]):
        mask = masked(sentence)
        nth = seen[mask] = seen.get(mask, 0) + 1
        in_every_case = all(_masks(case)[mask] >= nth for case in cases[1:])
        if in_every_case and not any(_masks(control)[mask] >= nth for control in controls):
            found.append(sentence)
    return found


def times_said(text: str, sentence: str) -> int:
    """How often the text has this sentence, give or take its numbers."""
    return _masks(text)[masked(sentence)]


def outcome(game: Game) -> tuple[str, str]:
    """What the game's last move led to, give or take the numbers shown."""
    return game.place, masked(game.last_shown)


@cached
def masked(text: str) -> str:
    """The text without what changes as a game goes on: numbers, plurals and rows of hearts."""
    return _masked(_DIGITS.sub("0", text))


@cached
def _masked(text: str) -> str:
    bare = "".join(NUMBER.sub("#", standardised(text)).lower().split())
    return _REPEATED_SYMBOL.sub(r"\1", _LIST_OF_NUMBERS.sub("#", bare))


@cached
def _masks(text: str) -> Counter[str]:
    return Counter(map(masked, sentences(text)))
