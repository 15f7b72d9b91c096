"""A glossary: the comments in which a learner says what their game's words mean."""

import re
from collections.abc import Iterable
from typing import NamedTuple, cast

from guesslib.checker.nlp.clauses import Meaning
from guesslib.checker.nlp.lexicon import ANY_NUMBER, Phrases
from guesslib.checker.nlp.tokenizer import sentences, tidy, tokens

MESSAGE_MEANINGS = ("too high", "too low", "win", "miss", "loss", "odd", "even")
ANSWER_MEANINGS = ("easy", "medium", "hard", "cheater", "yes", "no")
_QUOTE = "[\"'“”„‟‘’‚«»‹›「」『』`]"
_MEANING = "|".join(MESSAGE_MEANINGS + ANSWER_MEANINGS).replace(" ", r"\s+")
_LINE = re.compile(
    rf"#+\s*{_QUOTE}(.+){_QUOTE}\s*means:?\s+{_QUOTE}?({_MEANING}){_QUOTE}?[\s.!]*", re.IGNORECASE
)
_PLACEHOLDER = re.compile(r"\{[^{}]*\}|%[sd]")  # the text may be copied from an f-string


class Entry(NamedTuple):
    """One line of a glossary."""

    text: str
    meaning: str


def entries_in(comments: Iterable[str]) -> tuple[Entry, ...]:
    """The glossary lines among these comments."""
    found = filter(None, map(_LINE.fullmatch, map(tidy, comments)))
    entries = (Entry(line[1].strip(), " ".join(line[2].lower().split())) for line in found)
    return tuple(dict.fromkeys(entry for entry in entries if entry.text))


def blank_line(text: str) -> str:
    """A glossary line whose meaning is left for the learner to choose."""
    return f'# "{text}" means ...'


class Glossary:
    """Finds the entries in what a game shows."""

    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self.entries = tuple(entries)
        # An entry may be several sentences long. Each is a phrase, named by its own tokens.
        self._messages = [
            (cast(Meaning, meaning), phrases)
            for text, meaning in self.entries
            if meaning in MESSAGE_MEANINGS
            and (phrases := {_phrase(part) for part in sentences(text.replace("\\n", "\n"))} - {""})
        ]
        every = {phrase for _, phrases in self._messages for phrase in phrases}
        self._phrases = Phrases((phrase, phrase.split()) for phrase in every)

    def meanings(self, sentence: str, screen: str) -> set[Meaning]:
        """The meanings of the entries that are wholly on the screen, and partly in the sentence."""
        if not self._messages:
            return set()
        here, around = self._found(sentence), self._found(screen)
        return {
            meaning
            for meaning, phrases in self._messages
            if phrases & here and phrases <= here | around
        }

    def _found(self, text: str) -> set[str]:
        return {match.tag for part in sentences(text) for match in self._phrases.scan(part)}


def _phrase(sentence: str) -> str:
    """The sentence's tokens, without its numbers' values or the marks around it."""
    text = _PLACEHOLDER.sub("0", sentence)
    bare = text.strip(" .,:;!?¡¿。0123456789") or text
    return " ".join(ANY_NUMBER if part[0].isdigit() else part for part, _, _ in tokens(bare))
