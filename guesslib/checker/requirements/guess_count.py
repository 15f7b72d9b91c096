"""How many guesses a win took."""

from collections.abc import Sequence
from contextlib import suppress

from guesslib.checker.comparison import distinctive, follows
from guesslib.checker.discovery.round_driver import Stage
from guesslib.checker.discovery.round_result import PlayedRound
from guesslib.checker.nlp.lexicon import mentions
from guesslib.checker.nlp.numbers import tries
from guesslib.checker.outcomes import NotMet, NotReached, Unsure, guesses
from guesslib.checker.requirement import Trial, round_requirement
from guesslib.checker.requirements.prompts import IN_DIGITS, may_be_spelt_out

_ADVICE_IF_OFF_BY = {
    -1: "The winning guess counts too. Add 1 for every guess, before you test if it is right.",
    1: "Your count is one too many. Look at where it starts, and at when it goes up.",
}


def _mixed_wins(stage: Stage) -> list[list[int]]:
    openings = [stage.misses(3, sides="lhh"), stage.close_misses(4)]
    return [[*before, stage.secret] for before in openings if len(before) < stage.longest]


def _repeats(stage: Stage) -> list[list[int]]:
    """A repeated miss, two different misses, and a win after the repeat."""
    first, second = stage.misses(2, sides="h")
    return [[first, first], [first, second], [first, first, stage.secret]]


@round_requirement(
    "count",
    "After a win it says how many guesses it took, the winning one included.",
    needs="says-win stops",
    later_rounds=True,
    prefetch=lambda stage: stage.prefetch([*_mixed_wins(stage), *_repeats(stage)]),
)
def count(trial: Trial, stage: Stage) -> None:
    """Wins of every length each show their own length."""
    first, *later = stage.every_win
    later += map(stage.play, _mixed_wins(stage))
    # A last guess that cannot win is the limit's concern.
    wins = [win for win in later if win.secret in win.guesses and stage.wins_with(win)]
    check_counts(trial, stage, [*wins, first])  # a first-guess win may be told without a number
    if stage is trial.stages[0]:
        _check_repeated_guess(trial, stage)
        _check_beside_record(trial, stage)


def _check_repeated_guess(trial: Trial, stage: Stage) -> None:
    """A repeat that gets an ordinary reply is an ordinary guess."""
    if stage.longest < 3 or trial.rules.narrows_range:
        return
    same, different, won = _repeats(stage)
    repeat, usual = stage.play(same), stage.play(different)
    if not distinctive([repeat.reply], [usual.reply, usual.prompt(1)]) and not trial.doubts:
        check_counts(trial, stage, [stage.play(won)])


def _check_beside_record(trial: Trial, stage: Stage) -> None:
    """After a first win, a best score is also the count. Only a worse round tells them apart."""
    with suppress(NotReached):
        if trial.map.yes is not None and shows_count(stage.win(4)):
            second = trial.play_on(stage.win(2))
            wins = [second.win(4), second.win(7)]
            whole = [{n for n in win.counts_in(win.reply) if n.is_integer()} for win in wins]
            if whole[0] == whole[1]:
                check_counts(trial, second, wins)


def counts_shown(win: PlayedRound, count: int) -> set[float]:
    """The numbers in the reply to a win that could be its count, which should be `count`."""
    shown = set(win.counts_in(win.reply))
    if count == 1 and mentions(win.reply, "at_once"):
        return shown | {1}
    # A record, or a label on every guess, may be right when the message about the win is wrong.
    news = distinctive([win.reply], [win.prompt(len(win.guesses) - 1)])
    own = " ".join(sentence for sentence in news if not mentions(sentence, "best"))
    miscounts = count not in win.counts_in(own) and tries(own) & {count - 1, count + 1}
    return shown - {count} if miscounts and not mentions(own, "other_count") else shown


def shows_count(win: PlayedRound, count: int | None = None) -> bool:
    """Whether the reply to a win has that count: by default, the number of guesses."""
    count = count or len(win.guesses)
    return count in counts_shown(win, count)


def check_counts(trial: Trial, stage: Stage, wins: Sequence[PlayedRound]) -> None:
    """A number in the replies follows the number of guesses."""
    lengths = [len(win.guesses) for win in wins]
    shown = list(map(counts_shown, wins, lengths, strict=False))
    if 0 in follows(shown, lengths):
        return None
    wrong = [at for at, length in enumerate(lengths) if length not in shown[at]]
    win, taken = wins[wrong[0]], lengths[wrong[0]]
    gaps = follows([shown[at] for at in wrong[:3]], [lengths[at] for at in wrong[:3]])
    off = next((gap for gap in _ADVICE_IF_OFF_BY if gap in gaps), 0)
    told = f"{trial.on(stage)}I found the secret with {guesses(taken)}"
    has_own_words = taken == 1 and distinctive([win.reply], [other.reply for other in wins[:-1]])
    if not off and (has_own_words or may_be_spelt_out(trial, [other.reply for other in wins[:5]])):
        message = f"{told}, and I cannot read that number in what your game said."
        return trial.doubt(Unsure(message, advice=IN_DIGITS, example=win.example()))
    raise NotMet(
        f"{told}, but your game " + (f"said {taken + off}." if off else f"did not say {taken}."),
        expected=f"The number of guesses: {taken}.",
        advice=_advice(win, wins, off),
        example=win.example(str(taken + off) if off else ""),
    )


def _advice(win: PlayedRound, wins: Sequence[PlayedRound], off: int) -> str:
    if "None" in win.reply:
        return (
            "`None` is what a function gives back when it has no `return`. Printing a value shows"
            " it to the player; only `return` hands it to the rest of your program."
        )
    if len(wins) > 2 and any(all(n in tries(other.reply) for other in wins) for n in (0, 1)):
        return "Your count never grows. Set it to 0 once, above the loop, and add 1 inside it."
    usual = "Start a counter before the loop, add 1 for every guess, and print it after a win."
    return _ADVICE_IF_OFF_BY.get(off, usual)
