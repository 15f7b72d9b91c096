"""Cuts what a program showed into lines, sentences and tokens. It knows no words."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from guesslib.runner.terminal import plain

_SENTENCE_END = re.compile(r"(?<=[.!?;|؟।])\s+|(?<=。)|(?<=[^\x00-\u2e7f][!?])(?![!?\s])")
_LOOKALIKES = str.maketrans({"’": "'", "´": "'", "\ufe0f": None, "\u20e3": None})
# Scripts that put no space between words, or between a word and its endings.
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_VOWEL_SIGNS = "\u064b-\u065f\u0900-\u0963\u0980-\u0dff"  # parts of a word, which \w leaves out
WORD = re.compile(rf"[{_UNSPACED}]|(?:[^\W\d_{_UNSPACED}]|[{_VOWEL_SIGNS}])+")
_TOKEN = re.compile(rf"\d+(?:\.\d+)?|{WORD.pattern}|[^\s'_]")
_ACCENT = re.compile("[\u0300-\u036f]")
_DRAWN_OUT = re.compile(r"([^\W\d])\1{2,}")

cached = lru_cache(maxsize=4096)  # a program shows the same few lines over and over


class Token(NamedTuple):
    """A word, a number or a sign, folded, and where it stands in the text."""

    text: str
    start: int
    end: int


@cached
def tidy(screen: str) -> str:
    """The text as a person sees it: no colour codes, and one spelling for each character."""
    text = plain(screen)
    return text if text.isascii() else unicodedata.normalize("NFKC", text.translate(_LOOKALIKES))


def lines(text: str) -> list[str]:
    """The lines that are not blank."""
    return [line.strip() for line in text.splitlines() if line.strip()]


@cached
def sentences(text: str) -> tuple[str, ...]:
    """The lines, cut again wherever a sentence ends."""
    return tuple(part for line in lines(text) for part in _SENTENCE_END.split(line) if part)


@cached
def fold(text: str) -> str:
    """The text without capitals or accents, and with "toooo" as "too"."""
    bare = _ACCENT.sub("", unicodedata.normalize("NFD", text.casefold()))
    return _DRAWN_OUT.sub(r"\1\1", unicodedata.normalize("NFC", bare))


@cached
def tokens(text: str) -> tuple[Token, ...]:
    """The words, numbers and signs. An apostrophe parts two words."""
    return tuple(Token(fold(found[0]), *found.span()) for found in _TOKEN.finditer(text))


def words(text: str) -> list[str]:
    """The words, folded."""
    return list(map(fold, WORD.findall(text)))
