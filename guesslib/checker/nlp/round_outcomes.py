"""Reads whether a sentence is good news or bad: a win, a miss or a loss."""

from collections.abc import Iterator

from guesslib.checker.nlp.clauses import BAD_NEWS, DIGITS, LABEL, UNKNOWN, Reading, clauses
from guesslib.checker.nlp.lexicon import Language

_READINGS = {
    "win": Reading("win", certain=True),
    "maybe_win": Reading("win", certain=False),
    "miss": Reading("miss", certain=True),
    "maybe_miss": Reading("miss", certain=False),
    "retry": Reading("retry", certain=True),
    "loss": Reading("loss", certain=True),
    "no_guesses_left": Reading("no guesses left", certain=True),
    "round_over": Reading("round over", certain=True),
}
_PLAIN = {"plain", "round_over", "or", DIGITS, LABEL}


def read_results(language: Language, sentence: str) -> list[Reading]:
    """A question, a condition or a mix of good and bad news is never certain."""
    parts = clauses(language, "results", sentence)
    found = [
        reading
        for clause, following in zip(parts, [*parts[1:], []], strict=False)
        if clause[-1:] + following[:1] != [LABEL, DIGITS]  # not a tally, such as "Misses: 3"
        for reading in _read_clause(clause)
    ]
    meanings = {reading.meaning for reading in found}
    mixed = "win" in meanings and not meanings.isdisjoint(BAD_NEWS)
    if mixed or "?" in sentence or any("if" in clause or "or" in clause for clause in parts):
        return [reading._replace(certain=False) for reading in found]
    return found


def _read_clause(tags: list[str]) -> Iterator[Reading]:
    for at, tag in enumerate(tags):
        if tag == "maybe_miss" and tags[at + 1 : at + 2] == [UNKNOWN]:
            continue  # "No cheating"
        reading = _READINGS.get(tag)
        if reading and "not" not in tags[:at]:
            # An unknown word before good news could be another language's "not".
            is_doubtful = reading.meaning == "win" and tags[:at][-1:] == [UNKNOWN]
            yield reading._replace(certain=False) if is_doubtful else reading
        elif reading and reading.meaning == "win":
            yield Reading("miss", reading.certain)
    if "not" in tags and set(tags) <= {"not", *_PLAIN}:  # "That is not my number"
        yield Reading("miss", certain=False)


def is_plain(language: Language, sentence: str) -> bool:
    """Whether it is only a prompt, a counter, a goodbye or a decoration."""
    return _tags(language, sentence) <= _PLAIN


def says_only_wrong(language: Language, sentence: str) -> bool:
    """Whether it is understood, and says no more than that a guess was wrong."""
    return _tags(language, sentence) <= {*_PLAIN, "not", "miss", "retry"}


def _tags(language: Language, sentence: str) -> set[str]:
    return {tag for clause in clauses(language, "results", sentence) for tag in clause}
