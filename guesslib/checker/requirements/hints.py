"""Requirements on the reply to a wrong guess: too high or too low, and odd or even."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from guesslib.checker.comparison import distinctive, masked, times_said
from guesslib.checker.discovery.context import misses_for_all
from guesslib.checker.discovery.round_driver import Stage
from guesslib.checker.discovery.round_result import Move, PlayedRound
from guesslib.checker.execution import Broke
from guesslib.checker.nlp.classifier import says_only_wrong, weigh
from guesslib.checker.nlp.clauses import DIRECTIONS, PARITIES, Meaning
from guesslib.checker.nlp.prompts import question
from guesslib.checker.nlp.tokenizer import lines
from guesslib.checker.outcomes import NotMet, NotReached, Unread, quoted
from guesslib.checker.requirement import Trial, round_requirement

Twins = tuple[list[int], list[int]]  # rounds that differ only in their last guess: high, then low


class _Miss(NamedTuple):
    round: PlayedRound
    said: list[str]  # the sentences of its reply that its twin does not get

    @property
    def truth(self) -> Meaning:
        return "too high" if self.round.last_guess > self.round.secret else "too low"


def _prefetch(stage: Stage) -> None:
    twins = [*_first_guesses(stage), *_early_guesses(stage)]
    stage.prefetch(moves for twin in twins for moves in twin)
    stage.prefetch(twins[0], list_draws=True)  # for `with_other_luck`
    for secret in _secrets_near_ends(stage):
        stage.prefetch(_guesses_near_ends(stage), secret)


@round_requirement(
    "directions",
    "It says whether a wrong guess was too high or too low.",
    needs="steady-secret",
    later_rounds=True,
    prefetch=_prefetch,
)
def directions(trial: Trial, stage: Stage) -> None:
    """Near and far, early and late, with the secret in the middle and at each end."""
    if not stage.difficulty.low < stage.secret < stage.difficulty.high:
        raise NotReached("get a secret with room for a miss on each side")
    twins = [*_first_guesses(stage), *_early_guesses(stage), *_late_guesses(stage)]
    lucky_twins = stage.with_other_luck(*twins[0])  # replies may be picked from a list
    usual = _misses(*map(stage.play, twins[0]))
    for twin in twins:
        too_high, too_low = map(stage.play, twin)
        if too_high.guesses != too_low.guesses:  # both were read, so the limit has not cut in
            _check(trial, stage, _misses(too_high, too_low), usual)
    for secret in _secrets_near_ends(stage):
        too_high, too_low = (stage.play(moves, secret) for moves in _guesses_near_ends(stage))
        _check(trial, stage, _misses(too_high, too_low))
    for rounds in lucky_twins:
        _check(trial, stage, _misses(*rounds))


def _first_guesses(stage: Stage) -> Iterator[Twins]:
    secret, low, high = stage.secret, stage.difficulty.low, stage.difficulty.high
    reach = max(1, min(secret - low, high - secret) - 1)
    for gap in (min(13, reach), 1, min(3, reach), reach):
        yield [secret + gap], [secret - gap]
    if low <= 9 < secret:
        yield [secret + reach], [9]  # as text, "9" sorts above "37"


def _early_guesses(stage: Stage) -> Iterator[Twins]:
    """Each turn of a short round."""
    limit, secret = stage.difficulty.limit, stage.secret
    highs, lows = (stage.misses(limit or 6, sides=side) for side in "hl")
    before: list[int] = []
    for turn, (above, below) in enumerate(zip(highs, lows, strict=True)):
        if not above > secret > below:
            break
        yield [*before, above], [*before, below]
        before.append(below if turn % 2 else above)


def _late_guesses(stage: Stage) -> Iterator[Twins]:
    """Each turn of a long round at which the wording changes."""
    limit, secret = stage.difficulty.limit, stage.secret
    for win in () if limit else stage.every_win[-2:]:  # one has high misses, and one low
        misses, replies = list(map(int, win.guesses[:-1])), win.prompts[1:]
        turns = {masked(reply): turn for turn, reply in reversed(list(enumerate(replies)))}
        for turn in sorted(turns.values())[1:6]:
            if not {secret + 1, secret - 1} & set(misses[:turn]):
                yield [*misses[:turn], secret + 1], [*misses[:turn], secret - 1]


def _secrets_near_ends(stage: Stage) -> list[int]:
    return list(filter(stage.can_draw, (stage.difficulty.low + 2, stage.difficulty.high - 2)))


def _guesses_near_ends(stage: Stage) -> Twins:
    return [stage.difficulty.high - 1], [stage.difficulty.low + 1]


def _misses(high: PlayedRound, low: PlayedRound) -> tuple[_Miss, _Miss]:
    return (
        _Miss(high, distinctive([high.reply], [low.reply])),
        _Miss(low, distinctive([low.reply], [high.reply])),
    )


def _check(
    trial: Trial, stage: Stage, pair: tuple[_Miss, _Miss], usual: tuple[_Miss, _Miss] | None = None
) -> None:
    """Judge two twin misses. `usual` is what the first twins of this stage were told."""
    for miss in pair:
        _check_not_contradicted(trial, stage, miss, miss.said)
    if not pair[0].round.asking and len(pair[0].round.guesses) > 1:
        _check_last_miss(trial, stage, pair)
        return
    for side, miss in enumerate(pair):
        readings = trial.read(miss.round, miss.said, *DIRECTIONS)
        if weigh(readings, miss.truth) == "met":
            continue
        if not readings and all(map(says_only_wrong, miss.said)):
            raise _no_direction(trial, stage, miss, pair[1 - side])
        if usual and _is_told_as(miss, usual[1 - side], rather_than=usual[side]):
            raise _wrong_way(trial, stage, miss, usual[1 - side].said[0])
        trial.doubt(
            Unread(
                f"I cannot tell for sure which way {quoted(' '.join(miss.said))} points.",
                texts=miss.said,
                meanings=DIRECTIONS,
                example=miss.round.example(miss.said[0]),
            )
        )


def _check_not_contradicted(trial: Trial, stage: Stage, miss: _Miss, said: list[str]) -> None:
    for sentence in said:
        if weigh(trial.read(miss.round, [sentence], *DIRECTIONS), miss.truth) == "not met":
            raise _wrong_way(trial, stage, miss, sentence)


def _is_told_as(miss: _Miss, other: _Miss, rather_than: _Miss) -> bool:
    """In any language, a high guess must not get the reply that a low one usually gets."""
    reply = miss.round.reply
    has_own = any(times_said(reply, sentence) for sentence in rather_than.said)
    return all(times_said(reply, sentence) for sentence in other.said) and not has_own


def _check_last_miss(trial: Trial, stage: Stage, pair: tuple[_Miss, _Miss]) -> None:
    """After the last allowed miss the direction may be left out, but something is said."""
    for round, _ in pair:
        if not distinctive([round.reply], [question(round.reply) if round.game.waiting else ""]):
            raise NotMet(
                f"{trial.on(stage)}The secret was {round.secret} and my last guess was"
                f" {round.last_guess}. Your game said nothing at all.",
                expected="Too high or too low, or a message that the round is lost.",
                advice="Follow the last pass of your loop. Is the last guess ever compared?",
                example=round.example(),
            )


def _told(trial: Trial, stage: Stage, round: PlayedRound) -> str:
    return f"{trial.on(stage)}The secret was {round.secret} and I guessed {round.last_guess}."


def _wrong_way(trial: Trial, stage: Stage, miss: _Miss, sentence: str) -> NotMet:
    guess, secret = miss.round.last_guess, miss.round.secret
    advice = "Look at the comparison that chooses between your two messages."
    if (str(guess) > str(secret)) != (guess > secret) and len(str(guess)) != len(str(secret)):
        advice = (
            f'As text, `"{guess}"` and `"{secret}"` are compared one character at a time, like'
            " words in a dictionary. Turn both into numbers with `int()` first."
        )
    return NotMet(
        f"{_told(trial, stage, miss.round)} Your game said {quoted(sentence)}, but {guess} is"
        f" {'higher' if guess > secret else 'lower'} than {secret}.",
        expected=f"A message that my guess was {miss.truth}.",
        advice=advice,
        example=miss.round.example(sentence),
    )


def _no_direction(trial: Trial, stage: Stage, miss: _Miss, twin: _Miss) -> NotMet:
    """The two replies are the same, or this one has nothing that the other lacks."""
    for each in (miss, twin):  # both may have been told "too high"
        news = distinctive([each.round.reply], [each.round.prompt(0)])
        _check_not_contradicted(trial, stage, each, news)
    return NotMet(
        f"{_told(trial, stage, miss.round)} Your game did not say which way I was wrong.",
        expected=f"A message that my guess was {miss.truth}.",
        advice="Compare the guess with the secret using `>` and `<`, with a message for each.",
        example=miss.round.example(),
    )


@round_requirement(
    "parity-hint",
    "After {every}wrong guess, and no other, it says whether the secret is odd or even.",
    needs="steady-secret bad-input-is-free",
    later_rounds=True,
)
def parity_hint(trial: Trial, stage: Stage) -> None:
    """A full round of misses, one with bad input in it, and a win on a hint's turn."""
    every = trial.rules.hint_every or 1
    _check_round(trial, stage, every)
    bad_input: list[Move] = ["abc", stage.difficulty.low - 1]
    with suppress(Broke):  # the requirement about bad input says why
        if stage.play(bad_input).asking:
            _check_round(trial, stage, every, bad_input)
    if 1 < every < stage.longest:
        _check_win_has_no_hint(trial, stage, every)


def _check_round(trial: Trial, stage: Stage, every: int, extra: Sequence[Move] = ()) -> None:
    """Miss for a whole round, with the extra lines typed after the first miss."""
    secrets = stage.secrets_apart(range(4))
    misses = misses_for_all(stage.difficulty, secrets, stage.difficulty.limit or 4 * every)
    moves = [misses[0], *extra, *misses[1:]]
    rounds = stage.play_each(moves, secrets)
    for count in range(2 if extra else 1, min(len(r.guesses) for r in rounds) - len(extra) + 1):
        made = count + len(extra)
        replies = [round.prompt(made) for round in rounds]
        hints = [_hint(replies[side::2], replies[1 - side :: 2]) for side in (0, 1)]
        is_due, is_last = count % every == 0, count == stage.difficulty.limit
        if any(hints) and not is_due and not is_last:
            hinted = stage.play(moves[:made], secrets[not hints[0]])
            raise NotMet(
                f"{trial.on(stage)}Your game gave a hint after wrong guess number {count}.",
                expected=f"{_schedule(every)}, and after no others.",
                advice="Count the guesses used, not those left, and leave out bad input.",
                example=hinted.example(next(filter(None, hints))[0]),
            )
        if is_due and (any(hints) or not is_last):
            for secret, hint, reply in zip(secrets, hints, replies, strict=False):
                if weigh(trial.reader.read(hint, PARITIES, reply), _parity(secret)) != "met":
                    _explain_hint(trial, stage, stage.play(moves[:made], secret), hint)
            if not all(hints):
                raise NotMet(
                    f"{trial.on(stage)}After wrong guess number {count}, your game did not say"
                    " whether the secret is odd or even.",
                    expected=f"{_schedule(every)}.",
                    advice=f"The hint is due when the number of wrong guesses `% {every}` is 0."
                    " It needs a message for each case.",
                    example=stage.play(moves[:made], secrets[bool(hints[0])]).example(),
                )


def _schedule(every: int) -> str:
    return f"A hint after wrong guesses {every}, {2 * every}, {3 * every} and so on"


def _hint(alike: list[str], unlike: list[str]) -> list[str]:
    """The lines that go with one parity. A whole line, since "Even? No." is two sentences."""
    if alike[0] == unlike[0]:
        return []
    own = distinctive(alike, unlike)
    return [line for line in lines(alike[0]) if any(sentence in line for sentence in own)]


def _parity(secret: int) -> Meaning:
    return "odd" if secret % 2 else "even"


def _explain_hint(trial: Trial, stage: Stage, round: PlayedRound, hint: list[str]) -> None:
    """Without a hint of its own, the reply may still have a false one that every secret gets."""
    truth = _parity(round.secret)
    for line in hint or lines(round.reply):
        if weigh(trial.read(round, [line], *PARITIES), truth) == "not met":
            raise NotMet(
                f"{trial.on(stage)}The secret was {round.secret}, which is {truth}. Your game said"
                f" {quoted(line)}.",
                expected=f"A hint that the secret is {truth}.",
                advice="A number is even when `% 2` leaves 0, and odd otherwise. Test the secret,"
                " with a message for each case.",
                example=round.example(line),
            )
    if hint and weigh(trial.read(round, hint, *PARITIES), truth) != "met":
        message = f"I cannot tell for sure whether {quoted(hint[0])} means odd or even."
        trial.doubt(Unread(message, texts=hint, meanings=PARITIES, example=round.example(hint[0])))


def _check_win_has_no_hint(trial: Trial, stage: Stage, every: int) -> None:
    for count in (every - 1, every, every + 1):
        stage.prefetch_win(count)
    hinted, win = stage.play_out(stage.misses(every)), stage.win(every)
    hint = "\n".join(distinctive([hinted.reply], hinted.prompts))
    other_wins = [stage.win(every - 1).reply, stage.win(every + 1).reply]
    for sentence in distinctive([win.reply], other_wins):
        if times_said(hint, sentence):
            raise NotMet(
                f"{trial.on(stage)}I won with guess number {every}, and still got a hint.",
                expected="Hints only after wrong guesses.",
                advice="Deal with a win first, and leave the round before the hint's `if`.",
                example=win.example(sentence),
            )
