"""Requirements on what a game shows before a guess."""

import re
from collections.abc import Sequence

from guesslib.checker.comparison import follows, masked
from guesslib.checker.discovery.round_driver import Stage
from guesslib.checker.nlp.lexicon import mentions
from guesslib.checker.nlp.numbers import numbers, ranges, tries
from guesslib.checker.nlp.tokenizer import lines
from guesslib.checker.outcomes import NotMet, Unsure, listed
from guesslib.checker.requirement import Trial, round_requirement
from guesslib.game.rules import Difficulty

IN_DIGITS = "Show the number in digits as well."


@round_requirement(
    "guess-number",
    "Each prompt shows the number of the current guess, starting at 1.",
    needs="limit",
)
def guess_number(trial: Trial, stage: Stage) -> None:
    """The prompts of a lost round count up."""
    wanted = range(1, (stage.difficulty.limit or 4) + 1)
    advice = {
        -1: "`range(4)` starts at 0, not at 1. Give `range` a start, or add 1.",
        1: "Your count is one ahead. Look at where it starts, and at when it goes up.",
    }
    _check_prompts(trial, stage, wanted, "the number of the guess", advice)


@round_requirement(
    "guesses-left",
    "Each prompt shows how many guesses are left, counting the one being asked for.",
    needs="menu limit",
)
def guesses_left(trial: Trial, stage: Stage) -> None:
    """The prompts of a lost round count down."""
    advice = {
        -1: "The guess being asked for is not used up yet, so it still counts as left.",
        1: "Your count is one too many. Work out by hand what the first prompt should show.",
    }
    if limit := stage.difficulty.limit:
        _check_prompts(trial, stage, range(limit, 0, -1), "how many guesses are left", advice)


def _check_prompts(
    trial: Trial, stage: Stage, wanted: Sequence[int], what: str, advice: dict[int, str]
) -> None:
    """`advice` is for a count that is always off by that much."""
    count = len(wanted)
    for misses in (stage.misses(count), stage.misses(count, sides="lh"), stage.close_misses(count)):
        round = stage.play(misses)
        shown = [set(round.counts_in(prompt)) for prompt in round.prompts]
        if len(shown) == count and mentions(round.prompts[-1], "last"):
            shown[-1].add(wanted[-1])
        if 0 in follows(shown, wanted[: len(shown)]):
            continue
        wrong = next(at for at, seen in enumerate(shown) if wanted[at] not in seen)
        gaps = follows(shown[1:], wanted[1 : len(shown)])  # the first prompt also has the rules
        off = next((gap for gap in advice if gap in gaps), 0)
        example = stage.play(round.guesses[:wrong]).game.prompt_example()
        if not off and may_be_spelt_out(trial, round.prompts):
            message = f"Your prompts change as I guess, but I cannot read {what} in them."
            trial.doubt(Unsure(message, advice=IN_DIGITS, example=example))
            return
        raise NotMet(
            f"{trial.on(stage)}The prompt for guess number {wrong + 1} should show {what},"
            f" {wanted[wrong]}, and it does not.",
            expected=f"The prompts show {listed(wanted)}, in that order.",
            advice=advice.get(off, "Put the number in the prompt, and work it out on every pass."),
            example=example,
        )


def may_be_spelt_out(trial: Trial, texts: Sequence[str]) -> bool:
    """Whether a count could be there as a picture, a Roman numeral or a word that we lack."""
    later = texts[1:]
    pictures = {re.sub(r"[\w\s]", "", re.sub(r"\b[IVXOxo]+\b", _as_picture, t)) for t in later}
    if len(pictures) == len(later) > 2:
        return True
    in_digits = len({frozenset(n for n in numbers(text) if n < 10) for text in later}) > 2
    in_words = len(set(map(masked, later))) == len(later) > 1
    return in_words and not in_digits and trial.map.language != "en"


def _as_picture(numeral: re.Match[str]) -> str:
    return numeral[0].translate(str.maketrans("IVXOxo", "|<*@*@"))


@round_requirement(
    "states-rules",
    "Before the first guess it states the range and the number of attempts.",
    needs="menu",
)
def states_rules(trial: Trial, stage: Stage) -> None:
    """The numbers are shown once the difficulty is chosen, or beside its name on the menu."""
    wanted, start, names = stage.difficulty, stage.start, trial.names
    chosen = trial.map.menu.move + 1 if trial.map.menu else 0
    before = "\n".join(map(start.shown, range(chosen)))
    after = "\n".join(map(start.shown, range(chosen, start.moves + 1)))
    in_columns = any(names.are_in(row) and not numbers(row) for row in lines(before))
    passages = [before] if in_columns else names.passages(before).get(wanted.name, [before])
    if names.are_in(after):  # the rules of every difficulty, once more
        after, passages = "", [after, *passages]
    stated = "\n".join([after, *passages])
    if not _states_range(wanted, stated, after, before):
        what = f"the secret is from {wanted.low} to {wanted.high}"
    elif not wanted.limit or _states_attempts(wanted.limit, stated, after):
        return None
    elif _pictures_attempts(wanted.limit, after):
        message = "I cannot read the number of attempts in your picture of them."
        return trial.doubt(Unsure(message, advice=IN_DIGITS, example=start.example()))
    else:
        what = f"I have {wanted.limit} attempts"
    raise NotMet(
        f"{trial.on(stage)}Before my first guess, your game did not make clear that {what}.",
        expected=f"The range, {wanted.low} to {wanted.high}, and the {wanted.limit} attempts.",
        advice="Print them from the variables that the game uses, so that they always agree.",
        example=start.example(),
    )


def _states_range(wanted: Difficulty, stated: str, after: str, before: str) -> bool:
    """Both ends are shown, and what follows the menu does not name some other range instead."""
    ends = (wanted.low, wanted.high)
    longest = max(15, wanted.limit or 0)  # "Attempts 1 to 12" is no range of secrets
    wide = {(low, high) for low, high in ranges(after) if low <= 1 and high > longest}
    contradicted = any(high != wanted.high for _, high in wide) or (wide and ends not in wide)
    is_bound = mentions(stated, "up_to")  # "up to 100", or "less than 101"
    has_low = is_bound or wanted.low in numbers(f"{before}\n{stated}")
    has_high = wanted.high in numbers(stated) or (is_bound and wanted.high + 1 in numbers(stated))
    return has_low and has_high and not contradicted


def _states_attempts(limit: int, stated: str, after: str) -> bool:
    """The limit is shown, and what follows the menu does not name some other limit instead."""
    said = tries(after)
    contradicted = limit not in said and any(abs(number - limit) <= 5 < number for number in said)
    return limit in numbers(stated) and not contradicted


def _pictures_attempts(limit: int, text: str) -> bool:
    row = rf"([^\w\s=*#_~─═-] ?)\1{{{max(1, limit - 2)}}}"
    return not tries(text) and bool(re.search(row, text))
