"""What an arcade win shows besides the count: the secret, and the seconds."""

import ast
from contextlib import suppress
from typing import NamedTuple

from guesslib.checker.discovery.round_driver import Stage
from guesslib.checker.discovery.round_result import PlayedRound
from guesslib.checker.nlp.numbers import durations, numbers
from guesslib.checker.outcomes import NotMet, NotReached
from guesslib.checker.requirement import Trial, round_requirement


class Span(NamedTuple):
    """The least and the most seconds that a round may be said to have taken."""

    least: float
    most: float

    def covers(self, seconds: float) -> bool:
        """Whether that many seconds is right, however it was rounded."""
        return self.least - 1 < seconds < self.most + 1


def span_of(stage: Stage, round: PlayedRound) -> Span:
    """At least from first prompt to last guess; at most from the round before to the end."""
    game, times = round.game, stage.player.read_times(round.game.script)
    first, last = game.turns[stage.first], game.turns[game.moves - 1]
    answered = times[last] + game.script.pauses[game.moves - 1]
    since = stage.search.since
    began = times[game.turns[since]] if since else 0.0
    return Span(answered - times[first], game.transcript.seconds - began)


def times_shown(round: PlayedRound) -> list[float]:
    """The numbers of the reply that could be seconds: all but the secret."""
    found = durations(round.reply)
    if round.secret in found:
        found.remove(round.secret)
    return found


@round_requirement("win-secret", "After a win it shows the secret.", needs="says-win limit")
def win_secret(trial: Trial, stage: Stage) -> None:
    """The secret turns up in a win on any guess, and so does another secret."""
    other = stage.secrets_apart((0, min(7, len(stage.difficulty.numbers) // 3)))[1]
    for win in [stage.play_out([other], other), *stage.every_win]:
        if win.secret not in numbers(win.reply):
            raise NotMet(
                f"{trial.on(stage)}The secret was {win.secret} and I found it, but your game did"
                f" not show {win.secret} afterwards.",
                expected=f"The secret in the success message: {win.secret}.",
                advice="Put the secret's variable in that message.",
                example=win.example(),
            )


@round_requirement(
    "win-time",
    "After a win it shows how many seconds this round took.",
    needs="says-win limit",
    later_rounds=True,
)
def win_time(trial: Trial, stage: Stage) -> None:
    """Short and long wins, quick and slow, on a clock that we control."""
    most = stage.difficulty.limit or 12
    paces = ((3, 9.1), (1, 28.3), (2, 41.7), (most - 1, 3.3), (most, 3.1))
    for count, pause in paces:
        stage.prefetch_win(count, pause)
    for count, pause in paces:
        check_time(trial, stage, stage.win(count, pause))
    if stage is trial.stages[0] and trial.map.yes is not None:
        _check_beside_record(trial, stage)


def _check_beside_record(trial: Trial, stage: Stage) -> None:
    """After a first win, a best time is also the time. Only a slower round tells them apart."""
    with suppress(NotReached):
        second = trial.play_on(stage.win(2))
        slow, slower = second.win(3, pause=9.1), second.win(3, pause=15.1)
        if numbers(slow.reply) == numbers(slower.reply):
            check_time(trial, second, slow)


def check_time(trial: Trial, stage: Stage, win: PlayedRound) -> None:
    """The win shows the time that its round took."""
    if win.asking:
        raise NotReached("get to the end of a round", win.example())
    span = span_of(stage, win)
    if not any(map(span.covers, times_shown(win))):
        raise NotMet(
            f"{trial.on(stage)}I took {span.least:.1f} seconds over this round, and your game did"
            " not show that.",
            expected=f"About {span.least:.1f} seconds, rounded as you like.",
            advice=_advice(trial, stage, win, span),
            example=win.example(),
        )


def _advice(trial: Trial, stage: Stage, win: PlayedRound, span: Span) -> str:
    shown, last_pause = times_shown(win), win.game.script.pauses[-1]
    read_twice = "Read the clock before the first guess and again after the win, and subtract."
    if any(seconds > 10 * span.most + 1000 for seconds in shown):
        return (
            "A stored time does not keep ticking: it is only what the clock said at that moment."
            " Read the clock again after the win, and subtract the start from it."
        )
    if any(abs(seconds - last_pause) < 1 for seconds in shown):
        return "That is the time of the last guess alone. Start the clock once, above the loop."
    if any(span.covers(-seconds) for seconds in shown):
        return "Your time is negative. Subtract the start from the end."
    if stage.search.since:
        return "Start the clock again for each round."
    has_clock = any("time" in imported.name for imported in trial.source.find(ast.alias))
    return "A stored time does not keep ticking. " * (has_clock and 0 in shown) + read_twice
