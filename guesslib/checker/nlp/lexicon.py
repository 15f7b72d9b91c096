"""Loads the files in `words/`, detects a text's language, and matches tagged phrases in it."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from guesslib.checker.nlp.tokenizer import WORD, Token, cached, fold, tokens, words

ANY_NUMBER, ANY_ENDING = "#", "*"
_INNERMOST_GROUP = re.compile(r"([(\[])([^()\[\]]*)[)\]]")


class Match(NamedTuple):
    """A phrase that was found, or one token that is in no phrase. That has the tag ""."""

    tag: str
    start: int
    end: int


@dataclass
class _Node:
    tag: str | None = None  # of the phrase that ends here
    words: dict[str, _Node] = field(default_factory=dict)
    stems: dict[str, _Node] = field(default_factory=dict)


class Phrases:
    """A tree of phrases, each given as its tag and its tokens. Of two alike, the later counts."""

    def __init__(self, phrases: Iterable[tuple[str, Sequence[str]]]) -> None:
        self._root = _Node()
        for tag, parts in phrases:
            node = self._root
            for part in parts:
                is_stem = len(part) > 1 and part.endswith(ANY_ENDING)
                branches, key = (node.stems, part[:-1]) if is_stem else (node.words, part)
                node = branches.get(key) or branches.setdefault(key, _Node())
            node.tag = tag

    def scan(self, text: str) -> list[Match]:
        """The whole text as matches, from left to right."""
        found, at = [], 0
        all_tokens = tokens(text)
        while at < len(all_tokens):
            ends = _ends(self._root, all_tokens, at)
            end, tag = max(ends, key=lambda pair: pair[0], default=(at + 1, ""))
            found.append(Match(tag, all_tokens[at].start, all_tokens[end - 1].end))
            at = end
        return found


def _ends(node: _Node, text: Sequence[Token], at: int) -> Iterator[tuple[int, str]]:
    """Where each phrase below this node ends, and its tag. Whole words come before stems."""
    if at == len(text):
        return
    word = text[at].text
    branches = [node.words.get(word), node.words.get(ANY_NUMBER) if word[0].isdigit() else None]
    if node.stems:
        branches += [node.stems.get(word[:length]) for length in range(len(word), 0, -1)]
    for branch in filter(None, branches):
        if branch.tag is not None:
            yield at + 1, branch.tag
        yield from _ends(branch, text, at + 1)


def expand(template: str) -> set[str]:
    """Every phrase that a template stands for: "(a|b)" is a choice, and "[a]" may be left out."""
    group = _INNERMOST_GROUP.search(template)
    if not group:
        return {template}
    choices = group[2].split("|") + [""] * (group[1] == "[")
    before, after = template[: group.start()], template[group.end() :]
    return {phrase for choice in choices for phrase in expand(before + choice + after)}


def parts_of(phrase: str) -> list[str]:
    """A phrase's tokens, with each star kept on the stem before it."""
    parts: list[str] = []
    for token in chain.from_iterable(map(tokens, phrase.split())):  # words recur, and are cached
        if token.text == ANY_ENDING:
            parts[-1] += ANY_ENDING
        else:
            parts.append(token.text)
    return parts


FOLDER = Path(__file__).parent / "words"
_STEM = re.compile(rf"(?:{WORD.pattern})(?=\*)")
_ENGLISH_LEAD = 0.25  # many English words are also French or Spanish ones
_FAMILIAR_SHARE = 0.3  # a game with a theme has many words that no file lists


class Language:
    """One file of words. Each of its tables is turned into phrases when it is first needed."""

    def __init__(self, code: str) -> None:
        self.code = code
        data = tomllib.loads((FOLDER / f"{code}.toml").read_text(encoding="utf-8"))
        self._respellings = str.maketrans(data.pop("respellings", {}))
        self.tables: dict[str, dict[str, str]] = data
        self._phrases: dict[tuple[str, ...], Phrases] = {}
        everything = " ".join(text for table in data.values() for text in table.values())
        pieces = {piece for spelling in self._spellings(everything) for piece in spelling.split()}
        folded = fold(" ".join(pieces))
        self._words = frozenset(WORD.findall(folded))
        self._stems = tuple(set(_STEM.findall(folded)))

    def knows(self, word: str) -> bool:
        """Whether the file has this word anywhere."""
        return word in self._words or word.startswith(self._stems)

    def phrases(self, *tables: str) -> Phrases:
        """The phrases of these tables, each tagged with its key."""
        if tables not in self._phrases:
            entries = (entry for table in tables for entry in self._entries(self.tables[table]))
            self._phrases[tables] = Phrases(entries)
        return self._phrases[tables]

    def cue(self, name: str) -> Phrases:
        """The phrases of one cue, tagged with its name, and its exceptions, tagged with ""."""
        if (key := ("cues", name)) not in self._phrases:
            cues = self.tables["cues"]
            table = {name: cues.get(name, ""), "": cues.get(f"not_{name}", "")}
            self._phrases[key] = Phrases(self._entries(table))
        return self._phrases[key]

    def answers(self, meaning: str) -> list[str]:
        """What a player types to say yes, easy and so on, the usual word first."""
        return [word.strip() for word in self.tables["answers"][meaning].split(";")]

    def _entries(self, table: Mapping[str, str]) -> Iterator[tuple[str, list[str]]]:
        for tag, templates in table.items():
            for template in filter(str.strip, templates.split(";")):
                for phrase in expand(template):
                    for spelling in self._spellings(phrase):
                        yield tag, parts_of(spelling)

    def _spellings(self, text: str) -> set[str]:
        return {text, text.replace("'", ""), text.translate(self._respellings)}


language = cache(Language)


@cache
def codes() -> list[str]:
    """The code of every language. English is first, so it wins a tie."""
    return sorted((path.stem for path in FOLDER.glob("*.toml")), key=lambda c: (c != "en", c))


def languages_of(text: str) -> tuple[Language, ...]:
    """The language that knows the most of the text's words, and any that know as much."""
    return _best_for(frozenset(words(text)))


@cached
def _best_for(found: frozenset[str]) -> tuple[Language, ...]:
    english = _share(language("en"), found) + _ENGLISH_LEAD
    if english >= 1:  # which spares most games the loading of every file
        return (language("en"),)
    shares = {each: _share(each, found) for each in map(language, codes())}
    shares[language("en")] = english
    return tuple(each for each, share in shares.items() if share == max(shares.values()))


def _share(of: Language, found: frozenset[str]) -> float:
    """How much of these words it knows, by letters: short words are alike in many languages."""
    letters = sum(map(len, found))
    return sum(len(word) for word in found if of.knows(word)) / letters if letters else 1.0


def familiar_language(text: str) -> Language | None:
    """The language of all that a game shows, unless it is one that we have no file for."""
    found = frozenset(words(text))
    best = _best_for(found)[0]
    return best if found and _share(best, found) >= _FAMILIAR_SHARE else None


@cached
def mentions(text: str, cue: str) -> bool:
    """Whether the text has one of the phrases that `[cues]` lists under that name."""
    candidates = dict.fromkeys([*languages_of(text), language("en")])
    return any(match.tag for each in candidates for match in each.cue(cue).scan(text))
