"""A reading, and the tagged clauses that readings are made from."""

from typing import Literal, NamedTuple

from guesslib.checker.nlp.lexicon import Language
from guesslib.checker.nlp.tokenizer import WORD

Meaning = Literal[
    "too high",
    "too low",
    "win",
    "miss",
    "retry",  # "Guess again": bad news once the asking has stopped
    "loss",
    "no guesses left",
    "round over",  # as true of a win as of a loss
    "odd",
    "even",
]
DIRECTIONS: tuple[Meaning, ...] = ("too high", "too low")
PARITIES: tuple[Meaning, ...] = ("odd", "even")
BAD_NEWS: tuple[Meaning, ...] = ("miss", "loss", "no guesses left")

UNKNOWN, DIGITS, LABEL = "unknown", "digits", "label"  # tags that no file of words gives
_CLAUSE_ENDS = frozenset(",;.!?()[]-–—|/、。¡¿…")


class Reading(NamedTuple):
    """What a sentence means. If that is not certain, it is likely."""

    meaning: Meaning
    certain: bool


def clauses(language: Language, table: str, text: str, guess: int | None = None) -> list[list[str]]:
    """The tags of each clause, without fillers and signs. A colon leaves LABEL at its end."""
    found: list[list[str]] = [[]]
    for tag, start, end in language.phrases("grammar", table).scan(text):
        piece = text[start:end]
        if tag == "break" or (not tag and piece in _CLAUSE_ENDS):
            found.append([])
        elif not tag and piece in ":=":
            found[-1].append(LABEL)
            found.append([])
        elif tag:
            found[-1] += [each for each in tag.split() if each != "filler"]
        elif piece[0].isdecimal():
            is_guess = guess is not None and float(piece) == abs(guess)
            found[-1].append("guess" if is_guess else DIGITS)
        elif WORD.match(piece):
            found[-1].append(UNKNOWN)
    return [clause for clause in found if clause]
