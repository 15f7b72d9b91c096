"""Reads which way a sentence points: was the guess too high, or too low?

"Higher" can mean either. "Your guess is higher" is about the guess, while "My number is higher",
"Go higher" and a bare "Higher!" point at the secret. So a size word is read with its subject, and
with what it is compared to. A word that we do not know could change either, so it weakens the
reading or removes it.
"""

from collections.abc import Iterator
from itertools import takewhile
from typing import Literal, NamedTuple

from guesslib.checker.nlp.clauses import DIGITS, LABEL, UNKNOWN, Meaning, Reading, clauses
from guesslib.checker.nlp.lexicon import Language

_UPWARD = {"big", "much", "bigger", "more", "above"}
_SIZE_WORDS = _UPWARD | {"small", "little", "smaller", "less", "below"}
_IDIOMS: dict[str, Meaning] = {"too_high": "too high", "too_low": "too low"}
_HINTS_AT_SECRET = {"usually_secret", "maybe_secret", "it"}

Role = Literal["guess", "secret", "order", "unclear"] | None


class _Claim(NamedTuple):
    about_guess: bool  # the word describes the guess; otherwise the secret, or the way to go
    certain: bool


def read_directions(language: Language, sentence: str, guess: int | None) -> Iterator[Reading]:
    """A reading for each part of the sentence that gives a direction."""
    loose: list[str] = []  # a clause with no size word may be the next one's subject
    for clause in clauses(language, "directions", sentence, guess):
        tags = [tag for tag in clause if tag != LABEL]
        if tags[:1] == ["is"] and {"guess", "secret"} & set(loose):  # "Your guess, 60, is higher"
            tags = loose + tags
        elif loose.count("guess") == 1 and "is" not in loose and set(tags) <= _SIZE_WORDS:
            tags = [UNKNOWN, *tags]  # "Your guess: higher" may describe it, or give advice
        if not {"or", "if"} & set(tags):
            for reading in _read_clause(tags):
                yield reading._replace(certain=False) if sentence.endswith("?") else reading
        loose = [] if _SIZE_WORDS & set(tags) else tags


def _read_clause(tags: list[str]) -> Iterator[Reading]:
    start = 0
    for at, tag in enumerate(tags):
        if tag not in _SIZE_WORDS and tag not in _IDIOMS:
            continue
        before = tags[start:at]
        rest = list(takewhile(lambda each: each not in _SIZE_WORDS, tags[at + 1 :]))
        after = rest[: rest.index("order") + 1] if "order" in rest else rest
        if start and not before:  # the "up" of "too high up"
            start = at + 1
        elif reading := _reading(before, tag, after):
            yield reading
            start = at + 1 + (len(after) - after.count("order") if "than" in after else 0)


def _reading(before: list[str], word: str, after: list[str]) -> Reading | None:
    if word in _IDIOMS:
        return None if "not" in before else Reading(_IDIOMS[word], certain=True)
    if not (claim := _claim(before, word, after)):
        return None
    too_high = (word in _UPWARD) == claim.about_guess
    return Reading("too high" if too_high else "too low", claim.certain)


def _claim(before: list[str], word: str, after: list[str]) -> _Claim | None:
    if word in ("more", "less") and after[:1] == [UNKNOWN]:
        return None  # it is the unknown word that gives the direction
    if "than" in before:  # as in Chinese: "my number, than your guess, is big"
        at = before.index("than")
        return _comparison(before[:at], before[at + 1 :])
    if "than" in after:
        return _comparison(before, after[after.index("than") + 1 :])
    if word in ("above", "below"):
        return _comparison(before, after) if after or _subject(before) != "order" else None
    if word in ("bigger", "smaller", "more", "less") and "too" not in before:
        return _comparative(before, after)
    return _size(before, word, after)


def _size(before: list[str], word: str, after: list[str]) -> _Claim | None:
    """Read "too high", "not big enough", "not that small" or a bare "Low"."""
    subject, negated = _subject(before), "not" in before + after[:1]
    if "enough" in before + after[:1]:
        return _Claim(about_guess=False, certain=True) if negated and subject != "secret" else None
    if negated:
        return _Claim(about_guess=True, certain=False) if before[-1:] == ["that"] else None
    if subject == "secret":
        return None
    if "too" in before:
        of_something_else = word in ("much", "little") and UNKNOWN in before + after[:1]
        return _Claim(about_guess=True, certain=subject != "order" and not of_something_else)
    if word in ("much", "little") or subject == "unclear" or UNKNOWN in before + after[:1]:
        return None
    return _Claim(about_guess=subject != "order", certain=subject == "guess")


def _comparison(before: list[str], other: list[str]) -> _Claim | None:
    """Read "higher than my number" or "it's below that"."""
    subject, compared = _subject(before), _named(other)
    if compared is None and "that" in other:
        compared = "guess"
    if "not" in before + other or DIGITS in other[:1] or "unclear" in (subject, compared):
        return None
    if compared:
        is_clear = subject != "order" or compared == "guess"
        return _Claim(compared == "secret", is_clear) if subject != compared else None
    if subject in ("guess", "secret"):
        return _Claim(subject == "guess", certain=UNKNOWN not in before + other)
    if _HINTS_AT_SECRET & set(other) and subject != "order":
        return _Claim(about_guess=True, certain=False)
    return None


def _comparative(before: list[str], after: list[str]) -> _Claim | None:
    """Read "my number is higher", "go up" or a bare "Lower!"."""
    subject, understood = _subject(before), UNKNOWN not in before + after
    if "not" in before + after[:1] or subject == "unclear" or after[:1] == [DIGITS]:
        return None
    if subject in ("secret", "order"):
        return _Claim(about_guess=False, certain=understood)
    if UNKNOWN in before or _named(after):
        return None
    if subject == "guess":
        return _Claim(about_guess=True, certain=understood)
    if _HINTS_AT_SECRET & set(before) and before[0] != "that":
        return _Claim(about_guess=False, certain=understood and "usually_secret" in before)
    # "Bigger number" and "That's higher" are used both ways round. A bare "Bigger" is not.
    return _Claim(about_guess=False, certain=True) if not before and not after else None


def _subject(before: list[str]) -> Role:
    """Who the next word is about. An order wins, unless it is part of a longer subject."""
    if "order" in before:
        rest = before[len(before) - before[::-1].index("order") :]
        if "is" not in rest:
            return "order"
        return "secret" if _named(rest) == "secret" else "unclear"
    named = _named(before)
    if named == "guess":
        rest = before[before.index("guess") :]
        # "The number you are after is higher", or "You said 60 the number is higher"
        if rest.count("is") > 1 or ("is" in rest and _HINTS_AT_SECRET & set(rest)):
            return "unclear"
    return named


def _named(tags: list[str]) -> Role:
    if "guess" in tags:
        return "unclear" if "secret" in tags else "guess"
    return "secret" if "secret" in tags else None
