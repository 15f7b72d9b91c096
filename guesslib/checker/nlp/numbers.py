"""Reads the numbers in a text, whether they are in digits or in words."""

import re

from guesslib.checker.nlp.lexicon import languages_of, mentions
from guesslib.checker.nlp.tokenizer import cached, sentences

# A minus sign stands before its number. Between two numbers it is a dash, as in "1 -100".
NUMBER = re.compile(r"(?:(?<![^\s(\[:=])(?<!\d )-(?![\d.]+-(?!\d)))?\d+(?:\.\d+)?")
_DIGITS = re.compile(r"\d+")
_RANGE = re.compile(r"(-?\d+) *(?:<to>|-|–|~|\.\.+) *(-?\d+)")
_TRIES = re.compile(r"(?<![\d.])(\d+)(?= *<tries>(?! *[:=] *\d))|<tries>(?: *<left>)? *[:=] *(\d+)")
_MINUTES = re.compile(r"(\d+(?:\.\d+)?) *<minutes>\D{0,12}(\d+(?:\.\d+)?)")
_CLOCK = re.compile(r"(?=(?<!\d)(\d+):(\d\d(?:\.\d+)?)(?![:\d]))")
_LABELLED = re.compile(r"([^\d\n:=.!?]{1,30})[:=] *(-?\d{1,9})")
_DECIMAL_COMMA = re.compile(r"(\d+),(\d+)")


@cached
def standardised(text: str) -> str:
    """The text with number words as digits, and with tags such as <tries> for their units."""
    # The words are read once, however the digits between them change.
    return _template(_DIGITS.sub("0", text)).format(*_DIGITS.findall(text))


@cached
def _template(text: str) -> str:
    return "\n".join(map(_sentence_template, sentences(text)))


@cached
def _sentence_template(sentence: str) -> str:
    """The standardised sentence, with {} in place of each 0."""
    pieces: list[str | int] = []
    done = 0
    for tag, start, end in languages_of(sentence)[0].phrases("numbers").scan(sentence):
        if tag in ("", "filler"):
            continue
        between, done = sentence[done:start], end
        last = pieces[-1] if pieces and between in ("", " ", "-") else None
        if tag.isdigit() and isinstance(last, int) and (both := _joined(last, int(tag))):
            pieces[-1] = both
        else:
            pieces += [between, int(tag) if tag.isdigit() else f"<{tag}>"]
    return "".join(
        f" {piece} " if isinstance(piece, int) else _with_gaps(piece)
        for piece in (*pieces, sentence[done:])
    )


def _with_gaps(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}").replace("0", "{}")


def _joined(first: int, second: int) -> int | None:
    """Two number words as one number: "two hundred" and "twenty-one" are, and "one two" is not."""
    if second in (10, 100, 1000) and 0 < first < second:
        return first * second
    return first + second if first >= 10 and first % 10 ** len(str(second)) == 0 else None


@cached
def numbers(text: str) -> tuple[float, ...]:
    """Every number in order, whether in digits or in words."""
    return tuple(map(float, NUMBER.findall(standardised(text))))


def ranges(text: str) -> set[tuple[float, float]]:
    """The pairs of numbers that are written as a range, as in "1 to 100" or "1-100"."""
    return {(float(low), float(high)) for low, high in _RANGE.findall(standardised(text))}


@cached
def numbers_besides(text: str, low: int, high: int) -> tuple[float, ...]:
    """The numbers, but for those that state the range from `low` to `high`."""

    def without(ends: re.Match[str]) -> str:
        return " " if (float(ends[1]), float(ends[2])) == (low, high) else ends[0]

    return tuple(map(float, NUMBER.findall(_RANGE.sub(without, standardised(text)))))


def tries(text: str) -> set[float]:
    """The numbers that are said to be guesses, as in "12 attempts" or "Tries: 3"."""
    return {float(first or second) for first, second in _TRIES.findall(standardised(text))}


def labelled(text: str, cue: str) -> int | None:
    """The last number whose label has that cue, as "Lowest: 12" has "low_end"."""
    found = [int(number) for label, number in _LABELLED.findall(text) if mentions(label, cue)]
    return found[-1] if found else None


def durations(text: str) -> list[float]:
    """Every number that could be seconds, with "1:05", "1 min 5 s" and "6,5" worked out too."""
    pointed = _DECIMAL_COMMA.sub(r"\1.\2", text)
    split = _CLOCK.findall(pointed) + _MINUTES.findall(standardised(pointed))
    return [
        *numbers(text),
        *(float(f"{whole}.{part}") for whole, part in _DECIMAL_COMMA.findall(text)),
        *(60 * float(minutes) + float(rest) for minutes, rest in split),
    ]
