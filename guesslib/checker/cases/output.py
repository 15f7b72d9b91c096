"""Types each case's lines, and looks for its values in what the program shows."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from math import isclose
from operator import and_

from guesslib.checker.cases.model import Case, Value, play_case
from guesslib.checker.comparison import masked
from guesslib.checker.execution import Broke, Game
from guesslib.checker.nlp.numbers import NUMBER, numbers
from guesslib.checker.nlp.tokenizer import sentences, tidy
from guesslib.checker.outcomes import NotMet, Unsure, listed, quoted
from guesslib.checker.requirement import Trial

_LETTER = r"[^\W\u0e00-\ud7ff]"  # of a script that puts spaces between its words
_MOST_DECIMALS = 12


@dataclass(frozen=True)
class Matching:
    """How closely what is shown must follow the values."""

    ordered: bool = False
    match_case: bool = False
    decimals: int = 0  # a fraction may be rounded, to no fewer places than this
    slack: float = 1e-9  # how far two right ways of working a number out may differ

    def missing(self, values: Sequence[Value], text: str) -> list[Value]:
        """The values that the text lacks, by the kindest way of reading its numbers."""
        words = [value for value in values if isinstance(value, str)]
        amounts = [value for value in values if not isinstance(value, str)]
        readings = (self._missing_numbers(amounts, shown) for shown in _readings(text))
        return [*min(readings, key=len), *self._missing_words(words, text)]

    def count(self, value: Value, text: str) -> int:
        """How often the text has the value. Number words are left out: "one" may be no number."""
        if isinstance(value, str):
            return len(self._pattern(value).findall(text))
        return sum(self.is_close(number, value) for number in in_digits(text))

    def is_close(self, shown: float, value: float) -> bool:
        """Whether the number is the value, or a fair rounding of it."""
        return isclose(shown, value, rel_tol=1e-13, abs_tol=self.slack) or any(
            round(shown, places) == shown and abs(shown - value) <= 0.5 * 10**-places + self.slack
            for places in range(self.decimals, _MOST_DECIMALS)
        )

    def _missing_numbers(self, values: Sequence[float], shown: Sequence[float]) -> list[float]:
        missing, start = [], 0
        for value in values:
            places = (at for at in range(start, len(shown)) if self.is_close(shown[at], value))
            if (found := next(places, None)) is None:
                missing.append(value)
            elif self.ordered:
                start = found + 1
        return missing

    def _missing_words(self, values: Sequence[str], text: str) -> list[str]:
        missing, start = [], 0
        for value in values:
            if not (found := self._pattern(value).search(text, start)):
                missing.append(value)
            elif self.ordered:
                start = found.end()
        return missing

    def _pattern(self, value: str) -> re.Pattern[str]:
        """The value as a whole: "cat" is not in "cats", nor "**" in "***"."""
        first, last = (
            _LETTER if re.match(_LETTER, end) else re.escape(end) for end in (value[0], value[-1])
        )
        body = r"\s*".join(map(re.escape, value.split()))
        return re.compile(f"(?<!{first}){body}(?!{last})", 0 if self.match_case else re.IGNORECASE)


def in_digits(text: str) -> list[float]:
    """The numbers that are written in digits."""
    return list(map(float, NUMBER.findall(text)))


def _readings(text: str) -> list[Sequence[float]]:
    """As it stands, with commas between thousands, and with a decimal comma."""
    english = re.sub(r"(?<=\d)[,_'](?=\d{3}(?!\d))", "", text)
    continental = re.sub(r"(?<=\d),(?=\d)", ".", re.sub(r"(?<=\d)[. ](?=\d{3}(?!\d))", "", text))
    spellings = dict.fromkeys([text, english, continental])
    return [read(spelling) for spelling in spellings for read in (in_digits, numbers)]


_SPARE_NUMBERS = 10  # besides two for each line typed and each value wanted
_MOST_NAMED = 12
_CLOCK_SLACK = 1e-3  # each reading of the clock moves it on a little
_ONLY_THE_ANSWER = "Show only the answer that applies, and run the cell again."


def check_shown(trial: Trial, cases: Sequence[Case], matching: Matching, given: str) -> None:
    """Every run must show its values, and not among so many others that they mean nothing."""
    if any(case.pauses for case in cases):
        matching = replace(matching, slack=_CLOCK_SLACK)
    games = []
    for case in cases:
        games.append(play_case(trial.player, case, given))
        if games[-1].broke:
            raise Broke(games[-1])
    runs = list(zip(cases, games, _replies(cases, games, matching), strict=True))
    answer_shapes = {
        masked(sentence)
        for case, _, reply in runs
        for sentence in reply
        if _has_any(case.shows, sentence, matching)
    }
    for case, game, reply in runs:
        text = "\n".join(reply)
        if missing := matching.missing(case.shows, text):
            raise _lacking(case, game, text, missing, matching)
        _must_stop_asking(case, game)
        try:
            _must_show_no_rival(case, game, reply, answer_shapes, matching)
            _must_not_bury(case, game, text)
        except Unsure as unsure:
            trial.doubt(unsure)


def _replies(cases: Sequence[Case], games: Sequence[Game], matching: Matching) -> list[list[str]]:
    """Each run's sentences, less those that it shows whatever is typed: they answer nothing."""
    shown = [sentences("\n".join(map(tidy, game.transcript.screens))) for game in games]
    always = set.intersection(*(set(case.shows) for case in cases))
    if all(set(case.shows) == always for case in cases):
        return list(map(list, shown))
    constant = reduce(and_, map(Counter, shown))
    # The end of a countdown is the same in every run, but is worded like the rest of it.
    varying = {masked(each) for run in shown for each in Counter(run) - constant}
    fixed = {
        sentence
        for sentence in constant
        if masked(sentence) not in varying and not _has_any(always, sentence, matching)
    }
    return [[sentence for sentence in run if sentence not in fixed] for run in shown]


def _lacking(case: Case, game: Game, text: str, missing: list[Value], matching: Matching) -> NotMet:
    everything = tidy("\n".join(game.transcript.screens))
    fault, advice = f"did not show {_named(missing)}", ""
    if game.waiting:
        fault += ", and asked for more"
        advice = "Ask only for what the task lists, in that order."
    elif game.moves < len(case.lines):
        advice = f"I had {quoted(case.lines[game.moves])} to type next, but it never asked."
    elif not matching.missing(case.shows, everything):
        fault = f"shows {_named(missing)} only in words that are the same in every run"
        advice = "Work the answer out, so that it changes from one run to another."
    elif not any(matching.missing([value], text) for value in missing):
        fault += " at the right point"
    # A mistake may give one answer whatever is typed. That is not in `text`, but it comes last.
    likely = (
        mistake.advice
        for shown in (text, tidy(game.transcript.screens[-1]))
        for mistake in case.mistakes
        if not matching.missing(mistake.shows, shown)
    )
    order = ", in that order" if matching.ordered and len(case.shows) > 1 else ""
    return NotMet(
        f"{_opening(case, game)} {fault}.",
        expected=f"{_named(case.shows)}{order}. The words around the answer are up to you.",
        advice=next(likely, advice),
        example=game.example(),
    )


def _must_stop_asking(case: Case, game: Game) -> None:
    """A new question at the end, such as "Press Enter", does no harm. The same one again does."""
    if game.waiting and game.place in (read.site for read in game.transcript.reads[:-1]):
        raise NotMet(
            f"{_opening(case, game)} asked again when it should have stopped.",
            advice="Look at what ends your loop.",
            example=game.prompt_example(),
        )


def _must_show_no_rival(
    case: Case, game: Game, reply: list[str], answer_shapes: set[str], matching: Matching
) -> None:
    """A value from `never` fails where it is worded as an answer, and is doubtful elsewhere."""
    text, typed = "\n".join(reply), "\n".join(case.lines)
    for rival in case.never:
        if rival in case.shows or not (times := matching.count(rival, text)):
            continue
        is_echo = matching.count(rival, typed)
        # Where the answer was typed too, it stands out from an echo only by being shown more.
        if is_echo and all(
            matching.count(value, text) > times or not matching.count(value, typed)
            for value in case.shows
        ):
            continue
        places = [sentence for sentence in reply if matching.count(rival, sentence)]
        for sentence in () if is_echo else places:
            if masked(sentence) in answer_shapes and not _has_any(case.shows, sentence, matching):
                raise NotMet(
                    f"{_opening(case, game)} showed {_named([rival])}, which does not belong.",
                    expected=f"{_named(case.shows)}, without {_named([rival])}.",
                    example=game.example(blame=sentence),
                )
        raise Unsure(
            f"{_opening(case, game)} showed {_named([rival])} too, so I cannot tell its answer.",
            advice=_ONLY_THE_ANSWER,
            example=game.example(blame=places[0] if places else ""),
        )


def _must_not_bury(case: Case, game: Game, text: str) -> None:
    if len(set(in_digits(text))) > _SPARE_NUMBERS + 2 * (len(case.lines) + len(case.shows)):
        raise Unsure(
            f"{_opening(case, game)} showed so many numbers that I cannot tell its answer.",
            advice=_ONLY_THE_ANSWER,
            example=game.example(),
        )


def _has_any(values: Collection[Value], sentence: str, matching: Matching) -> bool:
    return any(not matching.missing([value], sentence) for value in values)


def _opening(case: Case, game: Game) -> str:
    deeds = [f"typed {_named(game.transcript.typed)}"] if game.transcript.typed else []
    if case.pauses:
        deeds.append(f"let the clock run first ({_named(case.pauses)} seconds)")
    if case.draws:
        deeds.append("chose how its random draws came out")
    return f"I {listed(deeds)}. Your program" if deeds else "Your program"


def _named(values: Sequence[Value]) -> str:
    names = list(map(_name, values))
    if len(names) > 1 and len(set(names)) == 1:
        return f"{names[0]} {len(names)} times"
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED:] = ["so on"]
    return listed(names) or "nothing"


def _name(value: Value) -> str:
    if isinstance(value, str):
        return quoted(value) if value else "just Enter"
    return f"{round(value, 4):.15g}"
