"""Requirements on the best score and the table of high scores."""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from guesslib.checker.comparison import distinctive, follows, masked
from guesslib.checker.discovery.round_result import PlayedRound
from guesslib.checker.nlp.lexicon import mentions
from guesslib.checker.nlp.numbers import durations
from guesslib.checker.nlp.tokenizer import lines, sentences
from guesslib.checker.outcomes import NotMet, NotReached, Unsure, guesses, listed
from guesslib.checker.requirement import Trial, requirement
from guesslib.checker.requirements.guess_count import shows_count
from guesslib.checker.requirements.win_summary import Span, check_time, span_of, times_shown
from guesslib.checker.source import Source, name_of
from guesslib.game.rules import Difficulty

# Rounds that are worse than the best, better, and equal; then a long first round.
_SESSIONS = ((3, 6, 5, 2, 4, 2), (25, 6, 9))
Slot = tuple[str, int]  # a masked sentence, and which of its numbers


@requirement(
    "best-score",
    "After each win it shows the fewest guesses so far, this round included.",
    needs="count fresh-round",
)
def best_score(trial: Trial) -> None:
    """Find where the best is shown after rounds that set no record, and watch that place."""
    stage = trial.stages[0]
    if not shows_count(stage.win(4)):
        raise NotReached("read the number of guesses after a win")
    for first, *later in _SESSIONS:
        wins = [stage.win(first)]
        for length in later:
            wins.append(trial.play_on(wins[-1]).win(length))
        _check_session(wins)


def _check_session(wins: list[PlayedRound]) -> None:
    lengths = [len(win.guesses) for win in wins]
    bests, worsts = accumulate(lengths, min), accumulate(lengths, max)
    rounds = list(zip(wins, bests, worsts, strict=True))
    beaten = [(win, best, worst) for win, best, worst in rounds if len(win.guesses) > best]
    if not beaten:
        return
    for win, best, worst in beaten:
        called_best = [win.counts_in(s) for s in sentences(win.reply) if mentions(s, "best")]
        keeps_worst = called_best == [(worst,)] and worst != len(win.guesses)
        if best not in win.counts_in(win.reply) or keeps_worst:
            raise _wrong_best(wins, win)
    places = [{slot for slot, n in _slots(win).items() if n == best} for win, best, _ in beaten]
    slots, usual = set.intersection(*places), beaten[0][0]
    if not slots and not mentions(usual.reply, "best"):
        message = "I can see the best score among your numbers, but not that you call it the best."
        advice = "Show it in a sentence of its own, with the same words after every round."
        raise Unsure(message, advice=advice, example=usual.example())
    for win, best, _ in rounds:
        shown = [number for slot, number in _slots(win).items() if slot in slots]
        announced = best in win.counts_in(win.reply) and distinctive([win.reply], [usual.reply])
        if (slots and best not in shown and (shown or not announced)) or not shows_count(win):
            raise _wrong_best(wins, win)


def _slots(win: PlayedRound) -> dict[Slot, float]:
    return {
        (masked(sentence), index): number
        for sentence in sentences(win.reply)
        for index, number in enumerate(win.counts_in(sentence))
    }


def _keeps_the_most(wins: list[PlayedRound]) -> bool:
    worsts = accumulate((len(win.guesses) for win in wins), max)
    return 0 in follows((win.counts_in(win.reply) for win in wins), worsts) and len(wins) > 3


def _wrong_best(wins: list[PlayedRound], win: PlayedRound) -> NotMet:
    lengths = [len(each.guesses) for each in wins[: wins.index(win) + 1]]
    best, latest = min(lengths), lengths[-1]
    if _keeps_the_most(wins):
        advice = "Your game keeps the most guesses. The best is the fewest, so compare with `<`."
    elif latest > best and win.counts_in(win.reply).count(latest) > 1:
        advice = (
            "The best score has forgotten the earlier rounds. Give it its first value once, above"
            " the loop that repeats the rounds, and change it only when a round beats it."
        )
    elif latest == best:
        advice = "Start the best at `None`. After a win, update it first, and then print it."
    else:
        advice = "Keep the fewest guesses in a variable, and print it after every win."
    took = f"My wins took {listed(lengths)} guesses. After the last of them"
    took = took if len(lengths) > 1 else f"My first win took {guesses(best)}. After it"
    lacking = f"{best} as the best" if shows_count(win) else f"{latest} for that round"
    return NotMet(
        f"{took}, your game did not show {lacking}.",
        expected=f"This round: {guesses(latest)}. The best so far: {guesses(best)}.",
        advice=advice,
        example=win.example(),
    )


class Record(NamedTuple):
    """What the table should say about one difficulty."""

    attempts: int
    time: Span


_LOST = 0
# Guesses and seconds. Each round catches a way to get records wrong.
_ON_THE_FIRST = (
    (7, 43.4),
    (4, 57.2),  # fewer attempts, but slower
    (9, 31.5),  # faster, but more attempts
    (10, 104.0),  # as text, "10" and "104" would beat both records
    (_LOST, 21.0),  # faster than any win
)
_ON_THE_SECOND = ((_LOST, 18.0), (8, 64.8), (5, 25.5))  # a loss before any win
_ON_EACH_OTHER = ((13, 71.5), (6, 84.0), (14, 90.6))  # worse than another difficulty's records


def _session(trial: Trial) -> Iterator[tuple[Difficulty, int, float]]:
    """The rounds to play. After the first, the difficulties take turns."""
    first, *others = trial.rules.difficulties
    yield from ((first, *round) for round in _ON_THE_FIRST)
    for turn in range(3):
        for index, difficulty in enumerate(others):
            length, seconds = (_ON_EACH_OTHER if index else _ON_THE_SECOND)[turn]
            yield difficulty, length, seconds + 40 * max(0, index - 1)


@requirement(
    "high-scores",
    "After every round, won or lost, it shows each level's fewest attempts and shortest time: two"
    " separate records, set only by wins.",
    needs="count win-secret win-time fresh-round",
)
def high_scores(trial: Trial) -> None:
    """Play a session on every difficulty, and read the table after each round."""
    records: dict[str, Record] = {}
    round = None
    for difficulty, length, seconds in _session(trial):
        stage = trial.play_on(round, difficulty) if round else trial.stages[0]
        this = None
        if length == _LOST and difficulty.limit:
            round = stage.lose(seconds / difficulty.limit)
        else:
            length = min(length or 12, stage.longest)
            round = stage.win(length, seconds / length)
            check_time(trial, stage, round)
            this = Record(length, span_of(stage, round))
            old = records.get(difficulty.name, this)
            time = Span(*map(min, old.time, this.time, strict=True))
            records[difficulty.name] = Record(min(old.attempts, length), time)
        if round.asking:
            raise NotReached("get to the end of a round", round.example())
        _check_table(trial, round, records, this)


def _check_table(
    trial: Trial, round: PlayedRound, records: dict[str, Record], this: Record | None
) -> None:
    # Take away this round's own numbers, so that the success message cannot pass for the table.
    seen = Counter(times_shown(round) if this else durations(round.reply))
    if this:
        _take(seen, this)
    for name, record in records.items():
        if lacking := _take(seen, record):
            raise _wrong_table(trial, round, name, record, lacking)
    names = trial.names
    passages = names.passages(round.reply)
    # In a language near to one of ours, we may know two of the names and not the third.
    knows_all = trial.map.menu and all(map(trial.map.menu.shown_for, trial.rules.difficulties))
    for name, record in records.items():
        lacking = _take(Counter(durations("\n".join(passages.get(name, [])))), record)
        if not lacking or not _take(Counter(durations(_column(trial, round, name))), record):
            continue
        has_own_rows = not any(map(names.are_in, lines(round.reply)))
        if has_own_rows and len(passages) > 1 and (knows_all or passages.keys() >= records.keys()):
            raise _wrong_table(trial, round, name, record, lacking)
        if knows_all:
            message = "I can see the records, but I cannot tell which level each belongs to."
            advice = "Give each level a line of its own, with its name and its records."
            trial.doubt(Unsure(message, advice=advice, example=round.example()))


def _take(seen: Counter[float], record: Record) -> str:
    """Cross off the record's two numbers, and name the first that is not there."""
    if seen[record.attempts] < 1:
        return "fewest attempts"
    times = [number for number in +seen if record.time.covers(number)]
    if not times:
        return "shortest time"
    seen.subtract([record.attempts, min(times, key=lambda time: abs(time - record.time.least))])
    return ""


def _column(trial: Trial, round: PlayedRound, name: str) -> str:
    """The cells below that name, if one line heads the table with every difficulty's name."""
    names, rows = trial.names, lines(round.reply)
    headers = ([mention.name for mention in names.find(row)] for row in rows if not durations(row))
    header = next((found for found in headers if sorted(found) == sorted(names.names)), None)
    if header is None:
        return ""
    cells = [re.split(r"\s*\|\s*|\s{2,}|\t", row.strip("| ")) for row in rows]
    at = header.index(name) - len(header)
    return "\n".join(row[at] for row in cells if len(row) >= len(header))


def _wrong_table(
    trial: Trial, round: PlayedRound, name: str, record: Record, lacking: str
) -> NotMet:
    won, names = round.last_guess == round.secret, trial.names
    seconds = f"about {record.time.least:.1f} seconds"
    best = f"{record.attempts} attempts" if lacking == "fewest attempts" else seconds
    rows = [row for row in lines(round.reply) if name in (m.name for m in names.find(row))]
    return NotMet(
        f"My best win on {name} so far took {best}. After this round, which I"
        f" {'won' if won else 'lost'}, your game did not show that as the {lacking}.",
        expected=f"{name}: {record.attempts} attempts, and {seconds}.",
        advice=_advice(trial, round),
        example=round.example(rows[-1] if rows else ""),
    )


def _advice(trial: Trial, round: PlayedRound) -> str:
    if round.last_guess != round.secret:
        return "Show the table after a lost round too, and let only a win change it."
    if round.first != trial.stages[0].first:
        return "Give each level two records. With an `if` for each, change it only if it is beaten."
    if not trial.names.are_in(round.reply):
        return "After each round, print a line for every level, with its two records."
    if _assigns_to_outer_name(trial.source):
        return (
            "Assigning to a name inside a function makes a new, local variable; the one outside"
            " stays as it was. Keep the records in a dictionary, and change its entries."
        )
    return "Store the records before you print the table."


def _assigns_to_outer_name(source: Source) -> bool:
    """Whether a function assigns to a name that is also assigned at the top level."""
    assignments = source.find(ast.Assign)
    outer = {name_of(each.targets[0]) for each in assignments if each.col_offset == 0}
    inside = (node for function in source.find(ast.FunctionDef) for node in ast.walk(function))
    local = {n.id for n in inside if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    declared = {name for statement in source.find(ast.Global) for name in statement.names}
    return bool(outer & local - declared)
