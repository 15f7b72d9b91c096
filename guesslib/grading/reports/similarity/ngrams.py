"""The units of evidence: short runs of a statement's tokens, or of a message's words.

No n-gram spans two statements or two clauses, so recombining those makes no new n-gram.
"""

import re
from collections.abc import Container, Iterable
from itertools import compress, pairwise

from guesslib.grading.reports.similarity.tokenizer import STRING, Statement

Ngram = tuple[str, ...]  # four kinds of token, or a phrase: two words, or a clause's only word

PHRASE_WEIGHT = 8  # a code n-gram weighs 1: they overlap, and independent authors share idioms

_ESCAPE = re.compile(r"\\[a-z]")
_PREFIX_OR_APOSTROPHE = re.compile(r"""f(?<!\wf)["']|['’]""")
_WORD = re.compile(r"[^\W\d_]+")
_CLAUSE_END = re.compile(r"\{[^{}]*+\}|%[sdf]|[^\w\s]|[\d\n]")


def extract_ngrams(statements: Iterable[Statement]) -> set[Ngram]:
    """Return each run of four kinds of token, and each phrase of the strings."""
    ngrams: set[Ngram] = set()
    strings: list[str] = []
    for statement in statements:
        kinds = statement.kinds
        ngrams.update(zip(kinds, kinds[1:], kinds[2:], kinds[3:], strict=False))
        strings += compress(statement.texts, map(STRING.__eq__, kinds))
    for clause in _CLAUSE_END.split(_normalize_text("\n".join(strings))):
        words = _WORD.findall(clause)
        ngrams.update([tuple(words)] if len(words) == 1 else pairwise(words))
    return ngrams


def extract_possible_phrases(text: str) -> set[Ngram]:
    """Return every phrase of a message that quotes `text`, whatever its punctuation."""
    words = _WORD.findall(_normalize_text(text))
    return {*pairwise(words), *zip(set(words))}


def sum_weights(ngrams: Iterable[Ngram]) -> int:
    """Return how much evidence `ngrams` are."""
    return sum(PHRASE_WEIGHT if _is_phrase(ngram) else 1 for ngram in ngrams)


def is_other_language(ngrams: Iterable[Ngram], supplied: Container[Ngram]) -> bool:
    """Return whether most words of the phrases in `ngrams` are absent from `supplied`."""
    words = {word for ngram in ngrams if _is_phrase(ngram) for word in ngram}
    return 2 * sum((word,) not in supplied for word in words) > len(words)


def _is_phrase(ngram: Ngram) -> bool:
    return len(ngram) <= 2


def _normalize_text(text: str) -> str:
    return _PREFIX_OR_APOSTROPHE.sub("", _ESCAPE.sub("\n", text)).casefold()
