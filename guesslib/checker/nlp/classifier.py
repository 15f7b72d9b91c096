"""Classifies a program's messages, and decides how far a classification can be trusted."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Literal

from guesslib.checker.nlp import round_outcomes
from guesslib.checker.nlp.clauses import BAD_NEWS, DIRECTIONS, PARITIES, Meaning, Reading
from guesslib.checker.nlp.directions import read_directions
from guesslib.checker.nlp.glossary import ANSWER_MEANINGS, Glossary
from guesslib.checker.nlp.lexicon import language, languages_of
from guesslib.checker.nlp.parity import read_parity
from guesslib.checker.nlp.tokenizer import cached, fold

_OPPOSITES = [DIRECTIONS, PARITIES, *(("win", bad) for bad in (*BAD_NEWS, "retry", *DIRECTIONS))]


@cached
def read(sentence: str, guess: int | None = None) -> frozenset[Reading]:
    """All that the sentence says, each with whether it is certain. Nothing, if we cannot tell."""
    for each in languages_of(sentence):
        found = frozenset(
            [
                *read_directions(each, sentence, guess),
                *round_outcomes.read_results(each, sentence),
                *read_parity(each, sentence, guess),
            ]
        )
        if found:
            return found
    return frozenset()


@cached
def is_plain(sentence: str) -> bool:
    """Whether it is only a prompt, a counter, a goodbye or a decoration."""
    return any(round_outcomes.is_plain(each, sentence) for each in languages_of(sentence))


def says_only_wrong(sentence: str) -> bool:
    """Whether it says no more than that a guess was wrong. A picture might."""
    has_picture = re.search(r"[^\w\s.,!?:'()¡¿。]", sentence)
    return not has_picture and round_outcomes.says_only_wrong(languages_of(sentence)[0], sentence)


@dataclass(frozen=True)
class Reader:
    """Reads one game. Its glossary settles whatever is not certain without it."""

    glossary: Glossary = field(default_factory=Glossary)

    def read(
        self,
        sentences: Iterable[str],
        about: Collection[Meaning],
        screen: str = "",
        guess: int | None = None,
    ) -> set[Reading]:
        """What these sentences of that screen say, of the meanings that are asked about."""
        found = (self._read(sentence, screen, guess) for sentence in sentences)
        return {reading for readings in found for reading in readings if reading.meaning in about}

    def _read(self, sentence: str, screen: str, guess: int | None) -> frozenset[Reading]:
        ours = read(sentence, guess)
        if not (stated := self.glossary.meanings(sentence, screen)):
            return ours
        certain = {reading.meaning for reading in ours if reading.certain}
        kept = {meaning for meaning in stated if not _opposes(meaning, certain | stated)}
        return frozenset(Reading(meaning, certain=True) for meaning in certain | kept)

    def remarks(self, sentences: Iterable[str]) -> list[str]:
        """The sentences that say something: all but the plain ones."""
        return [s for s in sentences if not is_plain(s) or self.glossary.meanings(s, s)]

    def answers(self, meaning: str, screen: str) -> list[str]:
        """What a player might type at that screen to say yes, easy and so on."""
        ours = _answers(screen)
        # The usual word for each meaning is certain, so the glossary cannot give it another.
        certain = {fold(word) for each, found in ours.items() for word in (each, found[0])}
        entries = [entry for entry in self.glossary.entries if fold(entry.text) not in certain]
        taken = {fold(entry.text) for entry in entries}
        theirs = [entry.text for entry in entries if entry.meaning == meaning]
        return theirs + [word for word in ours.get(meaning, []) if fold(word) not in taken]


@cached
def _answers(screen: str) -> dict[str, list[str]]:
    languages = dict.fromkeys([*languages_of(screen), language("en")])
    return {
        meaning: [word for each in languages for word in each.answers(meaning)]
        for meaning in ANSWER_MEANINGS
    }


def _opposes(meaning: Meaning, others: set[Meaning]) -> bool:
    return any(meaning in pair and others & set(pair) - {meaning} for pair in _OPPOSITES)


def weigh(readings: Collection[Reading], truth: Meaning) -> Literal["met", "not met", "unsure"]:
    """How these readings stand with what really happened.

    | the reading is | and agrees | and contradicts |
    | certain        | met        | not met         |
    | likely         | met        | unsure          |
    | none           | unsure     | unsure          |

    A certain reading outweighs any likely ones.
    """
    certain = {reading.meaning for reading in readings if reading.certain}
    if certain - {truth}:
        return "not met"
    return "met" if (certain or {reading.meaning for reading in readings}) == {truth} else "unsure"
