"""Reads whether a line calls a number odd or even."""

from guesslib.checker.nlp.clauses import UNKNOWN, Reading, clauses
from guesslib.checker.nlp.lexicon import Language


def read_parity(language: Language, line: str, guess: int | None) -> list[Reading]:
    """One reading, or none if the line says both. What it says of the guess is passed over."""
    found = set()
    for tags in clauses(language, "parity", line, guess):
        for at, tag in enumerate(tags):
            if tag in ("odd", "even") and "or" not in tags and "guess" not in tags[:at]:
                is_odd = (tag == "odd") != ("not" in tags[:at][-1:])
                # "Even better", or a "not" that may belong to something else
                doubtful = tags[at + 1 : at + 2] == [UNKNOWN] or "not" in tags[: max(0, at - 1)]
                found.add(Reading("odd" if is_odd else "even", not doubtful))
    return sorted(found)[-1:] if len({reading.meaning for reading in found}) == 1 else []
