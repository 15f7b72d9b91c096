"""The secret: where it comes from, that it stays put, and that it stays secret."""

from collections import Counter
from dataclasses import replace
from functools import reduce
from operator import and_

from guesslib.checker.comparison import follows, outcome
from guesslib.checker.discovery.context import misses_for_all
from guesslib.checker.discovery.round_driver import Stage
from guesslib.checker.discovery.round_result import PlayedRound
from guesslib.checker.discovery.secret import Search, Stray
from guesslib.checker.message import format_message
from guesslib.checker.nlp.numbers import numbers
from guesslib.checker.outcomes import NotMet, NotReached, Unsure, listed
from guesslib.checker.requirement import Trial, round_requirement
from guesslib.runner.model import Steer

_UNSTEERABLE = ("id", "hash", "getpid", "uuid1", "uuid4", "getrusage", "times")
_LONG_ROUND = 32  # guesses; long enough for a game to take pity on the player
_NEW_EACH_TIME = "A new random secret each time the program runs."


@round_requirement("fixed-secret", "The secret is {secret}.")
def fixed_secret(trial: Trial, stage: Stage) -> None:
    """The winning guess is the agreed one, whatever is drawn."""
    wanted = trial.rules.fixed_secret
    if stage.secret != wanted or stage.draws:
        raise NotMet(
            f"In this game the winning guess was {stage.secret}"
            + (", and it changes from game to game." if stage.draws else "."),
            expected=f"{wanted} wins, every time.",
            advice=f"For now, set the secret to {wanted}.",
            example=stage.win(1).example(),
        )


@round_requirement(
    "random-secret",
    "The secret is random, and can be any whole number {ranges}, but no other.",
    later_rounds=True,
)
def random_secret(trial: Trial, stage: Stage) -> None:
    """The draw is steered through its results. They are the numbers of the range."""
    low, high = stage.difficulty.low, stage.difficulty.high
    draw_it = f"Draw it with `random.randint({low}, {high})`"
    _check_is_drawn(trial, stage, draw_it)
    survey = stage.survey
    expected = f"Any secret from {low} to {high}, both included, and no other."
    advice: str = format_message(
        t"Look at the draw on line {stage.draws[0].line:line}. Here it should go from {low} to "
        t"{high}."
    )
    if stray := survey.stray:
        what, why = _describe_stray(trial, stage, stray)
        message, example = trial.on(stage) + what, stray.game.example()
        raise NotMet(message, expected=expected, advice=why or advice, example=example)
    if not survey.complete:
        message = "Your secret is worked out in a way that I cannot follow to every outcome."
        raise Unsure(message, advice=f"{draw_it}.")
    # A game may well avoid the same secret twice running.
    drawn = {*survey.steers, stage.earlier_secret}
    if never := [number for number in stage.difficulty.numbers if number not in drawn]:
        if never == [high] and not trial.source.calls("randint"):
            reason = "Your way of drawing leaves out the top one. `randint` includes both ends."
            advice = format_message(t"{advice} {reason}")
        some = [*never[:3], *[f"{len(never) - 3} others"] * (len(never) > 3)]
        nearest = min(survey.steers, key=lambda n: abs(n - never[0]), default=stage.secret)
        raise NotMet(
            f"{trial.on(stage)}I tried every outcome of your draw, and the secret was never"
            f" {listed(some, 'or')}. The nearest that it came to {never[0]} was {nearest}.",
            expected=expected,
            advice=advice,
            example=stage.play([nearest], nearest).example(),
        )


def _check_is_drawn(trial: Trial, stage: Stage, draw_it: str) -> None:
    secret = stage.secret
    if not stage.draws:
        moves = any(search.winner([secret]) is None for search in _on_other_days(stage))
        if moves or trial.source.calls(*_UNSTEERABLE):
            raise Unsure(
                "Your secret comes from the clock, or from somewhere else that I cannot steer, so I"
                " cannot try every secret.",
                advice=f"{draw_it}.",
            )
        raise NotMet(
            f"{trial.on(stage)}The secret was {secret} in every game that I played.",
            expected=_NEW_EACH_TIME,
            advice=f"{draw_it}, and check that nothing sets it again afterwards.",
            example=stage.win(1).example(),
        )
    for key, seed in ((draw.key, draw.seed) for draw in stage.draws if draw.seed is not None):
        later = (draw for search in _on_other_days(stage) for draw in search.draws())
        if all(draw.seed == seed for draw in later if draw.key == key):
            raise NotMet(
                f"Your program always starts the random numbers from the same seed, {seed}, so"
                " the secret is the same in every game.",
                expected=_NEW_EACH_TIME,
                advice="Take out the seed. Without one, Python picks a new start each time.",
            )


def _on_other_days(stage: Stage) -> list[Search]:
    script = stage.search.script
    return [
        replace(stage.search, script=script._replace(clock=script.clock + later, seed=7))
        for later in (7.123457, 4_321_987.654321)
    ]


def _describe_stray(trial: Trial, stage: Stage, stray: Stray) -> tuple[str, str]:
    """What happened, and advice if the draw itself may not be to blame."""
    low, high = stage.difficulty.low, stage.difficulty.high
    if stray.won:
        return f"In one game the secret was {stray.secret}.", ""
    if trial.rules.refuses_outside and _is_refused_end(stage, stray):
        raise NotReached(f"win with {stray.secret}, which was refused", stray.game.example())
    if not (read := stray.game.read(stage.first)) or read.site != stage.start.place:
        return (
            f"When the secret was {stray.secret}, your game never asked me for a guess.",
            "Check what the guess holds before the loop. It must never equal the secret.",
        )
    why = f"The secret was probably {stray.secret}. Why was that guess not a win?"
    is_inside = stray.secret in stage.difficulty.numbers
    return f"In one game no guess from {low} to {high} could win.", why if is_inside else ""


def _is_refused_end(stage: Stage, stray: Stray) -> bool:
    """Whether the draw is right, and it is the range test that keeps an end from winning."""
    low, high = stage.difficulty.low, stage.difficulty.high
    if (beyond := {low: low - 1, high: high + 1}.get(stray.secret)) is None:
        return False
    refusal = outcome(stage.play([beyond]).game)
    ordinary = [outcome(miss.game) for miss in stage.near_misses()]
    return refusal not in ordinary and outcome(stray.game) == refusal


def _nearly_all_misses(stage: Stage) -> list[int]:
    return stage.misses(min(stage.difficulty.limit or _LONG_ROUND, stage.longest) - 1)


@round_requirement(
    "steady-secret",
    "The secret stays the same for the whole round.",
    prefetch=lambda stage: stage.prefetch([_nearly_all_misses(stage)], list_draws=True),
)
def steady_secret(trial: Trial, stage: Stage) -> None:
    """Every draw made after the first guess is moved. The first secret must still win."""
    misses = _nearly_all_misses(stage)
    long_round = stage.play(misses, list_draws=True)
    opening_turn = long_round.game.turns[stage.first]
    later = {draw.key for draw in long_round.game.transcript.draws if draw.turn > opening_turn}
    if not later:
        return
    at_the_start = {draw.key for draw in trial.player.draws(stage.start.script)}
    is_drawn_late = bool(stage.draws) and at_the_start.isdisjoint(d.key for d in stage.draws)
    steers = tuple(Steer(key, 0.865, stage.first + 1 + is_drawn_late) for key in sorted(later))
    longest = len(long_round.guesses) + long_round.asking - 1
    if stage.wins(misses[:longest], steers):
        return
    for count in range(1, longest + 1):
        if stage.wins(misses[:count]) and not stage.wins(misses[:count], steers):
            raise NotMet(
                f"{trial.on(stage)}The secret was {stage.secret} when the round began. After"
                f" a miss I guessed {stage.secret}, and by then the secret had changed.",
                expected=f"{stage.secret} wins at any point in the round.",
                advice="A draw inside the loop picks a new secret on every pass. Draw once,"
                " above the loop that asks for guesses.",
                example=stage.play([*misses[:count], stage.secret], steers=steers).example(),
            )


def _misses_and_three_secrets(stage: Stage) -> tuple[list[int], list[int]]:
    # All odd or all even where there is room, so that a hint about that stays the same.
    secrets = stage.secrets_apart((0, 2, 6) if len(stage.difficulty.numbers) > 12 else (0, 1, 2))
    return misses_for_all(stage.difficulty, secrets, stage.difficulty.limit or _LONG_ROUND), secrets


@round_requirement(
    "hidden-secret",
    "The secret is not shown while the round is on.",
    later_rounds=True,
    prefetch=lambda stage: stage.prefetch_each(*_misses_and_three_secrets(stage)),
)
def hidden_secret(trial: Trial, stage: Stage) -> None:
    """The same guesses meet three secrets. No number on the screen may follow them."""
    misses, secrets = _misses_and_three_secrets(stage)
    outside = [[stage.difficulty.high + 5]] if trial.rules.refuses_outside else []
    for moves in (misses, *outside):
        rounds = stage.play_each(moves, secrets)
        still_on = min(round.game.moves + round.asking for round in rounds)
        for move in range(stage.search.since + 1 if stage.search.since else 0, still_on):
            if (shown := _follower(rounds, move)) is not None:
                shortest = stage.play(moves[: max(0, move - stage.first)], secrets[0])
                what = "it" if shown == secrets[0] else f"{shown:g}, which gives it away,"
                raise NotMet(
                    f"{trial.on(stage)}The secret was {secrets[0]}, and your game showed {what}"
                    " while the round was still on.",
                    expected="The secret stays hidden until the round is over.",
                    advice="Look for a `print()` left over from testing, or one that is inside"
                    " the loop and belongs after it.",
                    example=shortest.game.example(move, f"{shown:g}"),
                )


def _follower(rounds: list[PlayedRound], move: int) -> float | None:
    """A number on the first round's screen that rises, or falls, exactly as the secret rises."""
    if rounds[0].game.shown(move) == rounds[1].game.shown(move):
        return None
    shown = [Counter(numbers(round.game.shown(move))) for round in rounds]
    changing = [each - reduce(and_, shown) for each in shown]
    for sign in (1, -1):
        if gaps := follows(changing, (sign * round.secret for round in rounds)):
            return sign * rounds[0].secret + min(gaps, key=abs)
    return None
