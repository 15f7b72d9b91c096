"""The range that closes in, and guesses that fall outside it."""

from collections.abc import Sequence

from guesslib.checker.comparison import distinctive
from guesslib.checker.discovery.round_driver import Stage
from guesslib.checker.discovery.round_result import PlayedRound
from guesslib.checker.nlp.numbers import labelled, numbers
from guesslib.checker.nlp.prompts import question
from guesslib.checker.nlp.tokenizer import words
from guesslib.checker.outcomes import NotMet, NotReached, guesses
from guesslib.checker.requirement import Trial, round_requirement
from guesslib.checker.requirements.guess_count import shows_count

Ends = tuple[int, int]


@round_requirement(
    "shows-range",
    "Each prompt shows both ends of the range, and a miss moves the end on its side to the guess"
    " (or one past it).",
    needs="steady-secret directions",
    later_rounds=True,
)
def shows_range(trial: Trial, stage: Stage) -> None:
    """Several misses on each side, so that a list of old guesses cannot pass for the range."""
    check_first_prompt(stage)
    most = stage.longest - 1
    far = [stage.misses(min(7, most), sides=sides) for sides in ("hlhhhll", "lhlllhh")]
    for misses in (*far, stage.close_misses(min(8, most))):
        round = stage.play_out(misses)
        for made in range(1, len(misses) + 1):
            if _find_ends(round.prompt(made), *_true_ends(round, made)) is None:
                raise _wrong_range(stage.play(misses[:made]))


def check_first_prompt(stage: Stage) -> None:
    """The round starts by showing the full range. This needs no secret."""
    low, high = stage.difficulty.low, stage.difficulty.high
    if not _find_ends(stage.start.last_shown, [low], [high]):
        raise NotMet(
            f"The first prompt does not show the full range, {low} to {high}.",
            expected=f"A prompt that shows {low} and {high}.",
            advice="Keep each end in a variable, and put both variables in the prompt.",
            example=stage.start.prompt_example(),
        )


def _true_ends(round: PlayedRound, made: int) -> tuple[list[int], list[int]]:
    """What each end may be after that many guesses: the nearest miss, or one past it."""
    lows, highs = [round.difficulty.low], [round.difficulty.high]
    for guess in map(int, round.guesses[:made]):
        if lows[0] <= guess < round.secret:
            lows = [guess, guess + 1]
        elif round.secret < guess <= highs[0]:
            highs = [guess, guess - 1]
    return lows, highs


def _find_ends(prompt: str, lows: Sequence[int], highs: Sequence[int]) -> Ends | None:
    """The last place where a low end and a high end stand together, or are labelled as such."""
    seen = numbers(prompt)
    for gap in (1, -1, 2):
        for at in reversed(range(max(0, -gap), len(seen) - max(0, gap))):
            if seen[at] in lows and seen[at + gap] in highs:
                return int(seen[at]), int(seen[at + gap])
    low, high = labelled(prompt, "low_end"), labelled(prompt, "high_end")
    if low is not None and high is not None and low in lows and high in highs:
        return low, high
    alone = [number for number in seen if number in lows and number in highs]
    return (int(alone[0]), int(alone[0])) if alone else None


def _wrong_range(round: PlayedRound) -> NotMet:
    lows, highs = _true_ends(round, len(round.guesses))
    guess, low, high = round.last_guess, round.difficulty.low, round.difficulty.high
    side, other = ("high", "low") if guess > round.secret else ("low", "high")
    past = [guess - 1, guess, guess + 1]
    if _find_ends(round.reply, *((past, [high]) if side == "high" else ([low], past))):
        advice = (
            f"Your game moved the {other} end. A guess that is too {side} rules out the numbers"
            f" beyond it, so it is the {side} end that moves."
        )
    else:
        advice = f"Set the {side} end to the guess, and build the prompt again on every pass."
    return NotMet(
        f"The secret was {round.secret} and I guessed {guess}, which is too {side}. The next prompt"
        f" does not show the range that is left, {lows[0]} to {highs[0]}.",
        expected=f"A prompt that shows {lows[0]} and {highs[0]}.",
        advice=advice,
        example=round.game.prompt_example(),
    )


def _range_after(stage: Stage, misses: list[int]) -> Ends:
    round = stage.play_out(misses)
    if (ends := _find_ends(round.reply, *_true_ends(round, len(misses)))) is None:
        raise NotReached("read the range in a prompt", round.example())
    return ends


def _outside_cases(stage: Stage) -> list[tuple[list[int], int, Ends]]:
    """Some misses, a guess outside the range that they leave, and that range."""
    cases = []
    for before in (stage.misses(2), []):
        low, high = ends = _range_after(stage, before)
        cases += [(before, guess, ends) for guess in (high + 2, low - 2, high + 1, low - 1)]
    return cases


@round_requirement(
    "refuses-outside",
    "A guess outside the range shown gets a message of its own, and the range stays as it was.",
    needs="shows-range",
)
def refuses_outside(trial: Trial, stage: Stage) -> None:
    """Just outside each end is refused. An end that has not been guessed yet is not."""
    for before, guess, (low, high) in _outside_cases(stage):
        round = stage.play_out([*before, guess])
        told = f"The range was {low} to {high} and I guessed {guess}."
        if not round.asking or not _objection(trial, stage, before, round):
            raise NotMet(
                f"{told} Your game " + ("did not object." if round.asking else "ended."),
                expected="A message that the guess is outside the range, then a new prompt.",
                advice="Before anything else, test the guess against both of the current ends.",
                example=round.example(),
            )
        after = stage.play_out([*before, guess, stage.secret + 1])
        kept = _find_ends(after.reply, [low], [stage.secret + 1, stage.secret])
        if _has_moved(round, (low, high), guess) or not kept:
            raise NotMet(
                f"{told} Your game objected, but the next prompt does not show that range.",
                expected=f"The range stays {low} to {high}.",
                advice="After the message, skip the rest of the pass. `continue` does that.",
                example=round.example(),
            )
    _check_ends_are_legal(trial, stage)


def _objection(trial: Trial, stage: Stage, before: list[int], round: PlayedRound) -> list[str]:
    """What this reply says that the reply to an ordinary miss does not."""
    ordinary = [*(miss.reply for miss in stage.near_misses(before)), *stage.ordinary_replies()]
    own = distinctive([round.reply], ordinary + round.prompts)
    return trial.reader.remarks(own) or list(filter(words, own))


def _has_moved(round: PlayedRound, ends: Ends, guess: int) -> bool:
    """Whether the range is gone from the prompt, or another one follows it there."""
    low, high = ends
    past = [guess - 1, guess, guess + 1]
    lows, highs = ([low], [high, *past]) if guess > high else ([low, *past], [high])
    return (
        _find_ends(round.reply, lows, highs) != ends
        and _find_ends(question(round.reply), [low], [high]) != ends
    )


def _check_ends_are_legal(trial: Trial, stage: Stage) -> None:
    for before in ([], stage.misses(2)):
        low, high = _range_after(stage, before)
        for end, beyond in ((low, low - 2), (high, high + 2)):
            if end in before:
                continue
            round = stage.play_out([*before, end])
            refusal = _objection(trial, stage, before, stage.play([*before, beyond]))
            if not distinctive(["\n".join(refusal)], [round.reply]):
                raise NotMet(
                    f"The range was {low} to {high} and I guessed {end}. Your game said that it"
                    " was outside.",
                    expected="Both ends are inside the range.",
                    advice="Check `<` against `<=` in your range test.",
                    example=round.example(refusal[0]),
                )


@round_requirement(
    "outside-is-free",
    "A guess outside the range shown is not counted.",
    needs="refuses-outside count",
)
def outside_is_free(trial: Trial, stage: Stage) -> None:
    """A win after refused guesses shows the count of the others."""
    for before, guess, _ in _outside_cases(stage):
        taken = len(before) + 1
        round = stage.play_out([*before, guess, guess, stage.secret])
        if shows_count(round, taken):
            continue
        if shows_count(stage.win(taken)):
            raise NotMet(
                f"I won with {guesses(taken)} inside the range and two outside it. Your game did"
                f" not say {taken}.",
                expected=f"The number of guesses: {taken}.",
                advice="Add 1 to the count only after the guess has passed the range test.",
                example=round.example(),
            )
        if taken > 1:  # a first-guess win may be told without a number
            raise NotReached("read the number of guesses after a win")
