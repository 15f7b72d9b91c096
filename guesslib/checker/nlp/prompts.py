"""Parses prompts and menus: what a screen asks for, and which answers it shows.

This only ranks questions and the answers to try. What a read is for is settled by playing.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from guesslib.checker.nlp.classifier import Reader
from guesslib.checker.nlp.lexicon import Phrases, mentions
from guesslib.checker.nlp.tokenizer import cached, fold, lines, sentences, tokens, words

_OPTION = re.compile(r"^\W*(?:\d|[a-zA-Z])\s?[\]).:=、-](?!\d)")
_SEPARATOR = re.compile(r"""[\s,/()\[\]:?=|.!<>"'«»“”、。¿¡-]+""")


@cached
def question(screen: str) -> str:
    """What a screen ends by asking: the end of its last line that has words."""
    worded = [line for line in lines(screen) if words(line)]
    if not worded:
        return ""
    # A greeting may share the line, and "(y/n)" may follow the question mark.
    parts = [part for part in sentences(worded[-1]) if words(part)]
    asked = [index for index, part in enumerate(parts) if part.endswith("?")]
    return " ".join(parts[asked[-1] if asked else -1 :])


def asks(screen: str, cue: str) -> bool:
    """Whether the screen's question has that cue."""
    return mentions(question(screen), cue)


def choices_shown(screen: str) -> list[str]:
    """What a person might type after reading this screen: the shortest and the latest first."""
    pieces = [piece for piece in _SEPARATOR.split(screen)[::-1] if piece[:1].isalnum()]
    pieces += re.findall(r"(?<![0-9A-Za-z])[0-9A-Za-z](?=[\u2e80-\ud7af])", screen)  # "输入y继续"
    phrases = [part.strip() for part in re.split(r"[\n,/()\[\]:?=|.]", screen)[::-1]]
    keys = sorted(piece for piece in pieces if len(piece) == 1)
    spans = re.findall(r"\b([01]) ?(?:-|to) ?([2-9])\b", screen)
    between = [str(key) for first, last in spans for key in range(int(first), int(last))]
    short = [phrase for phrase in phrases if 0 < len(phrase) < 20]
    return list(dict.fromkeys([*keys, *between, *pieces[:30], *short[:10]]))


def is_small_talk(screen: str) -> bool:
    """Whether the screen only asks for a name, or whether to go on."""
    if asks(screen, "difficulty") or lists_options(screen):
        return False
    last = "".join(sentences(question(screen))[-1:])
    if asks(screen, "name"):
        return not mentions(last, "guess")
    is_gate = asks(screen, "go_on") or asks(screen, "yes_or_no")
    return is_gate and not mentions(last, "guess")  # as in "Type your guess and press Enter"


def lists_options(screen: str) -> bool:
    """Whether the screen ends in a list such as "1) Play", "2) Quit" and a prompt."""
    if any(asks(screen, cue) for cue in ("name", "go_on", "guess")):
        return False  # a numbered list of rules, and then the prompt
    return sum(bool(_OPTION.match(line)) for line in lines(screen)[-8:]) >= 2


def asks_for_guess(screen: str) -> bool:
    """Whether the screen's words ask for a guess, and for nothing else."""
    return asks(screen, "guess") and not (is_small_talk(screen) or asks(screen, "difficulty"))


_BRACKETED_INITIAL = re.compile(r"[(\[<]([^\W\d])[)\]>](?=[A-Za-zÀ-ӿ]{2})")
_LETTER = "A-Za-zÀ-ӿ"
_KEY = re.compile(
    rf"(?<![{_LETTER}\d'])(?<!\d[-~])(?:\d(?![-~]\d)|(?![aAI] +[a-z])[{_LETTER}])"
    rf"(?![{_LETTER}\d]|'\w)"
)


class Mention(NamedTuple):
    """One place where a text names a difficulty."""

    name: str  # as the rules have it
    start: int
    end: int


class DifficultyNames:
    """Finds these difficulties in a text, under their own names or under others."""

    def __init__(self, names: Sequence[str], reader: Reader, menu: str = "") -> None:
        self.names = tuple(names)
        self._menu = menu  # a short table may not show which language it is in
        self._reader = reader
        self.find = cached(self._find)

    def words_for(self, name: str, text: str) -> list[str]:
        """What the difficulty may be called in the language of that text."""
        others = {fold(other) for other in self.names if other != name}
        texts = filter(None, (self._menu, text))
        found = [*(w for each in texts for w in self._reader.answers(name.lower(), each)), name]
        return [word for word in found if fold(word) not in others]

    def _all_mentions(self, text: str) -> list[Mention]:
        called = tuple((name, word) for name in self.names for word in self.words_for(name, text))
        return [Mention(*match) for match in _phrases(called).scan(text) if match.tag]

    def _find(self, text: str) -> list[Mention]:
        """Each mention, in order. Of the words for one difficulty, the most usual one counts."""
        found = self._all_mentions(text)
        if len({text.count("\n", 0, mention.start) for mention in found}) > 1:
            found = [m for m in found if not _describes_another(text, m, found)]
        chosen = []
        for name in self.names:
            own = [(fold(text[m.start : m.end]), m) for m in found if m.name == name]
            usual = map(fold, self.words_for(name, text) if own else [])
            word = next((word for word in usual if word in dict(own)), None)
            chosen += [mention for shown, mention in own if word in (shown, None)]
        return sorted(chosen, key=lambda mention: mention.start)

    def are_in(self, text: str) -> bool:
        """Whether the text names more than one difficulty."""
        return len({m.name for m in self.find(_BRACKETED_INITIAL.sub(r"\1", text))}) > 1

    def spellings(self, screen: str) -> dict[str, list[str]]:
        """For each difficulty that the screen names, the keys and words that it shows for it."""
        text = _BRACKETED_INITIAL.sub(r"\1", screen)
        places = self.find(text)
        words: dict[str, list[str]] = {mention.name: [] for mention in places}
        keys: dict[str, list[str]] = {mention.name: [] for mention in places}
        for name, start, end in [*reversed(places), *self._all_mentions(text)]:
            words.get(name, []).append(text[start:end])
        for name, key in _keys_beside(text, places):
            keys[name].append(key)
        letters = _KEY.findall(screen)
        for position, name in enumerate(words, start=1):
            initial = words[name][0][0]
            keys[name] += [letter for letter in letters if letter.lower() == initial.lower()]
            if mentions(text, "initials"):
                keys[name] += [initial, initial.swapcase()]
            if not keys[name] and re.search(rf"(?<!\d)1\D.{{0,11}}(?<!\d){len(words)}(?!\d)", text):
                keys[name].append(str(position))  # "Easy, Medium or Hard (1-3)"
        return {name: list(dict.fromkeys(keys[name] + words[name])) for name in words}

    def passages(self, screen: str) -> dict[str, list[str]]:
        """For each difficulty, the passages about it: from its name up to the next one's.

        A passage starts at the start of its line, unless that line names several difficulties.
        """
        text = _BRACKETED_INITIAL.sub(r"\1", screen)
        places = self.find(text)
        starts = []
        for index, mention in enumerate(places):
            line_start = text.rfind("\n", 0, mention.start) + 1
            shares_line = index > 0 and places[index - 1].start >= line_start
            starts.append(mention.start if shares_line else line_start)
        found: dict[str, list[str]] = {}
        for mention, start, end in zip(places, starts, [*starts[1:], len(text)], strict=False):
            found.setdefault(mention.name, []).append(text[start:end])
        return found


def _describes_another(text: str, mention: Mention, found: list[Mention]) -> bool:
    """Whether it stands in the brackets of a line such as "Easy (unlimited guesses)"."""
    line_start = text.rfind("\n", 0, mention.start) + 1
    on_line = [other for other in found if other.start >= line_start]
    between = text[on_line[0].end : mention.start]
    is_in_brackets = between.count("(") > between.count(")")
    return is_in_brackets and len({other.name for other in on_line[:1] + [mention]}) > 1


def _keys_beside(text: str, places: list[Mention]) -> list[tuple[str, str]]:
    """The keys on each name's line: before it, as in "1) Easy", or else after it."""
    starts = [0] + [mention.end for mention in places]
    ends = [mention.start for mention in places] + [len(text)]
    gaps = [text[start:end].split("\n") for start, end in zip(starts, ends, strict=True)]
    before = [
        (mention.name, key)
        for mention, gap in zip(places, gaps, strict=False)
        for key in reversed(_KEY.findall(gap[-1] + " "))
    ]
    if {name for name, _ in before} == {mention.name for mention in places}:
        return before
    after = [
        (mention.name, key)
        for mention, gap in zip(places, gaps[1:], strict=True)
        for key in _KEY.findall(gap[0])
    ]
    joiners = {
        gap[0].strip() for gap in gaps[1:-1] if gap[0].strip().isalpha()
    }  # "Medio o Difícil"
    return [(name, key) for name, key in after + before if key not in joiners]


@cached
def _phrases(called: tuple[tuple[str, str], ...]) -> Phrases:
    """From pairs of a difficulty's name and a word for it."""
    return Phrases((name, [token.text for token in tokens(word)]) for name, word in called)
