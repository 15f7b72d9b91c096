"""Bad input in the arcade: it gets a message, and it costs nothing."""

import ast
from dataclasses import replace

from guesslib.checker.comparison import distinctive
from guesslib.checker.discovery.round_driver import Stage
from guesslib.checker.discovery.round_result import Move, PlayedRound
from guesslib.checker.evaluation import blame
from guesslib.checker.execution import Broke
from guesslib.checker.message import format_message
from guesslib.checker.nlp.numbers import numbers
from guesslib.checker.nlp.tokenizer import lines
from guesslib.checker.outcomes import NotMet, NotReached, quoted
from guesslib.checker.requirement import Trial, round_requirement
from guesslib.checker.requirements.guess_count import shows_count

_AFTER_A_CATCH = ("UnboundLocalError", "TypeError")
_EXPECTED = "A message about what is wrong with it, and then the question again."
_ONLY_CATCHES = "`except` only catches the error; it does not go back and ask again. "


def _bad_lines(stage: Stage) -> list[Move]:
    """One of each kind of bad input. On the course's ranges, the last is negative."""
    low, high = stage.difficulty.low, stage.difficulty.high
    return ["abc", "", "4.5", high + 1, low - 1, low - 6]


def _a_miss(stage: Stage) -> list[Move]:
    """One miss, unless that would end the round."""
    return [*stage.misses(min(1, stage.longest - 1))]


def _typed(trial: Trial, stage: Stage, line: Move) -> str:
    if isinstance(line, int):
        return f"{trial.on(stage)}I typed {line}, which is outside the range"
    return f"{trial.on(stage)}I typed {quoted(line) if line else 'an empty line'}"


@round_requirement(
    "bad-input",
    "A non-number, an empty line or a number outside the range gets a message, and it asks again.",
)
def bad_input(trial: Trial, stage: Stage) -> None:
    """Each kind comes first, after a miss, twice running and after another kind."""
    kinds = _bad_lines(stage)
    openings = [[], _a_miss(stage), [kinds[0]], [kinds[3]]]
    cases = [[*before, line] for before in openings for line in kinds]
    stage.prefetch([*cases, *(ending for moves in cases for ending in stage.endings(moves))])
    stage.prefetch([[stage.difficulty.low], [stage.difficulty.high], stage.misses(4)])
    for moves in cases:
        try:
            _check_refusal(trial, stage, moves)
        except Broke as broke:
            raise _crashed(trial, stage, broke, moves[-1]) from None
    _check_ends_are_legal(trial, stage)


def _check_refusal(trial: Trial, stage: Stage, moves: list[Move]) -> None:
    round, is_text = stage.play(moves), isinstance(moves[-1], str)
    advice = "Ask in a loop that ends only when the answer is a whole number inside the range."
    if not round.asking:
        what, advice = "did not ask me again", _ONLY_CATCHES * is_text + advice
    elif not _objection(stage, round):
        what = "did not object"
        if not is_text:
            advice = "Test both ends. A number is outside if it is too small `or` too big."
    elif not stage.wins(moves):
        what = "then no longer took the secret as a win"
    else:
        return
    raise NotMet(
        f"{_typed(trial, stage, moves[-1])}. Your game {what}.",
        expected=_EXPECTED,
        advice=advice,
        example=round.example(),
    )


def _objection(stage: Stage, round: PlayedRound) -> list[str]:
    """What the reply says that no ordinary miss gets."""
    ordinary = [*stage.ordinary_replies(), *stage.play(stage.misses(4)).prompts[1:]]
    own = distinctive([round.reply], [*ordinary, "".join(lines(round.prompt(0))[-1:])])
    return [sentence for sentence in own if sentence.strip("-=*_")]


def _check_ends_are_legal(trial: Trial, stage: Stage) -> None:
    low, high = stage.difficulty.low, stage.difficulty.high
    for end, beyond in ((low, low - 1), (high, high + 1)):
        refusal, round = _objection(stage, stage.play([beyond])), stage.play([end])
        if not distinctive(["\n".join(refusal)], [round.reply]):
            raise NotMet(
                f"{trial.on(stage)}I guessed {end}, and your game refused it.",
                expected=f"{low} and {high} are both inside the range.",
                advice="Check `<` against `<=` in your range test.",
                example=round.example(refusal[0]),
            )


def _crashed(trial: Trial, stage: Stage, broke: Broke, line: Move) -> NotMet:
    problem, error = blame(broke, trial.source), broke.game.transcript.ending.error
    advice = problem.advice
    if error == "ValueError":
        advice = "Put the `int()` inside `try`, and catch the `ValueError` with `except`."
    elif trial.source.has(ast.ExceptHandler) and error in _AFTER_A_CATCH:
        advice = (
            f"{_ONLY_CATCHES}The lines below it ran without a guess. Put the `try` in a loop that"
            " only a good answer can leave."
        )
    message = format_message(t"{_typed(trial, stage, line)}. {problem.message}")
    return NotMet.of(replace(problem, message=message, expected=_EXPECTED, advice=advice))


@round_requirement(
    "bad-input-is-free", "Such bad input does not cost an attempt.", needs="bad-input"
)
def bad_input_is_free(trial: Trial, stage: Stage) -> None:
    """After bad input there are as many attempts as ever, and a win counts only the real ones."""
    miss, misses = _a_miss(stage), stage.misses(stage.difficulty.limit or 1)
    for line in _bad_lines(stage):
        stage.prefetch([[*miss, line, line, stage.secret], [line, *misses[:-1], line, misses[-1]]])
    for line in _bad_lines(stage):
        try:
            if not stage.play([line]).asking or not stage.play([*_a_miss(stage), line]).asking:
                raise NotReached("go on after bad input")
            _check_not_counted(trial, stage, line)
            _check_attempts_are_kept(trial, stage, line)
        except Broke as broke:  # the requirement before this one has said why
            raise NotReached("go on after bad input", broke.game.example()) from None


_COUNT_LATER = "Count an attempt only after the answer has passed your checks."


def _check_not_counted(trial: Trial, stage: Stage, line: Move) -> None:
    real = len(_a_miss(stage)) + 1
    win = stage.play([*_a_miss(stage), line, line, stage.secret])
    if shows_count(stage.win(real)) and not shows_count(win, real):
        counted = next((n for n in (real + 1, real + 2) if n in numbers(win.reply)), None)
        raise NotMet(
            f"{_typed(trial, stage, line)}, twice, and made {real} real guesses. Your game "
            + (f"counted {counted}." if counted else f"did not say {real}."),
            expected=f"The number of attempts: {real}.",
            advice=_COUNT_LATER,
            example=win.example(),
        )


def _check_attempts_are_kept(trial: Trial, stage: Stage, line: Move) -> None:
    if not (limit := stage.difficulty.limit):
        return
    if (loss := stage.lose()).asking:
        raise NotReached("get to the end of a round", loss.example())
    moves = [line, *loss.guesses[:-1], line, loss.guesses[-1]]
    round = stage.play(moves)
    if round.asking or len(round.guesses) < len(moves):
        real = sum(guess != line for guess in round.guesses)
        raise NotMet(
            f"{_typed(trial, stage, line)}, and then got {'more than ' * round.asking}{real} real"
            " attempts.",
            expected=f"All {limit} attempts, as if the bad input had not been typed.",
            advice=_COUNT_LATER,
            example=round.example(),
        )
