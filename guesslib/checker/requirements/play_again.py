"""Requirements on the offer of another round, and on the rounds that follow it."""

import re
from collections.abc import Sequence
from dataclasses import replace

from guesslib.checker.discovery.play_again import ReplayQuestion
from guesslib.checker.discovery.round_driver import Stage
from guesslib.checker.discovery.round_result import PlayedRound
from guesslib.checker.message import format_message
from guesslib.checker.nlp.lexicon import mentions
from guesslib.checker.nlp.tokenizer import fold
from guesslib.checker.outcomes import NotMet, NotReached, Unread, Unsure, quoted
from guesslib.checker.requirement import Trial, requirement
from guesslib.checker.requirements.guess_count import check_counts
from guesslib.checker.requirements.guess_limit import check_limit
from guesslib.checker.requirements.range_narrowing import check_first_prompt

_YES = ("y", "Y", "yes", "Yes", "YES", "yeah", "Yup!")
_NO = ("no", "n", "nope")
_FIRST_LETTER = 'Look at the first letter only, in either case: `.lower().startswith("y")`.'
_AS_SHOWN = "Compare the answer with exactly what your prompt shows, or use `.lower()` first."
_OFFERS_SPELLINGS = re.compile(r"[(\[/'\"]\w|^\W*\d\W", re.MULTILINE)


@requirement(
    "replay",
    "After a win it asks to play again: any answer that starts with y or Y means yes, and no, n or"
    " nope ends the game.",
)
def replay(trial: Trial) -> None:
    """Many ways to say yes and no, after the first round and after the second."""
    first = _question_after(trial, trial.stages[0].win(2), "I won")
    if first.answered("").broke and trial.map.yes is not None:
        trial.tips.append(
            'Your game breaks if the player only presses Enter at "play again?", because an empty'
            " answer has no first letter. `.startswith()` is safe on one."
        )
    shown = [fold(line) for line in first.shown_as("yes")]
    if trial.map.language != "en" and not any(line.startswith("y") for line in shown):
        _check_as_shown(trial, first)  # in its own language, such as "s/n"
        _check_as_shown(trial, _after_another_win(trial, first))
    else:
        _check_every_answer(trial, first, _YES)
        _check_every_answer(trial, _after_another_win(trial, first), _YES[:3])


@requirement(
    "replay-menu",
    "After each round it asks to play again: yes goes back to the difficulty question and no ends"
    " the game, typed as the prompt shows them.",
)
def replay_menu(trial: Trial) -> None:
    """After a win, after a loss, and after a second round."""
    stage = trial.stages[0]
    won = _question_after(trial, stage.win(2), "I won")
    _check_as_shown(trial, won)
    if stage.difficulty.limit:
        _check_as_shown(trial, _question_after(trial, stage.lose(), "I lost"))
    _check_as_shown(trial, _after_another_win(trial, won))
    other = trial.play_on(won.round, trial.rules.difficulties[-1])
    if other.first == won.round.game.moves + 1:
        raise NotMet(
            "I said yes to another round, and your game did not ask for a difficulty again.",
            expected="The difficulty question at the start of every round.",
            advice="Move the difficulty question inside the loop that repeats the rounds.",
            example=other.start.example(),
        )


def _question_after(trial: Trial, round: PlayedRound, what: str) -> ReplayQuestion:
    if round.asking:
        raise NotReached("get to the end of a round", round.example())
    if not round.game.waiting:
        raise NotMet(
            f"{what}, and your game ended without asking whether I want to play again.",
            expected='A question such as "Play again?".',
            advice="Put the whole round inside another loop, and ask at the end of each pass.",
            example=round.example(),
        )
    return trial.replay(round)


def _after_another_win(trial: Trial, question: ReplayQuestion) -> ReplayQuestion:
    return _question_after(trial, trial.play_on(question.round).win(2), "I won another round")


def _check_every_answer(trial: Trial, question: ReplayQuestion, yeses: Sequence[str]) -> None:
    for line in yeses:
        if not question.starts_round(line, trial.stages[0]):
            raise _yes_fails(question, line, _FIRST_LETTER)
    for line in _NO:
        if not question.ends_game(line):
            raise _no_fails(question, line)


def _check_as_shown(trial: Trial, question: ReplayQuestion) -> None:
    """Yes and no each work in a spelling that the prompt shows, or else in the usual word."""
    shown_yes, shown_no = question.shown_as("yes"), question.shown_as("no")
    is_english = trial.map.language == "en"
    if shown_yes and shown_no:
        others = [line for line in question.choices if line.isdigit()]  # "1) Yes  2) No"
    else:
        offers_some = _OFFERS_SPELLINGS.search(question.text) or mentions(question.text, "type")
        others = question.choices if offers_some or not is_english else []  # "again", "q"

    def unbroken(meaning: str, shown: list[str]) -> tuple[str, list[str]]:
        usual = trial.reader.answers(meaning, question.text)
        lines = shown or ([meaning] if is_english else usual)
        return lines[0], [line for line in lines + others if not question.answered(line).broke]

    (yes, to_start), (no, to_end) = unbroken("yes", shown_yes), unbroken("no", shown_no)
    if not any(question.starts_round(line, trial.stages[0]) for line in to_start):
        question.starts_round(yes, trial.stages[0])  # a crash here is the thing to report
        failure: NotMet | Unsure = _yes_fails(question, yes, _AS_SHOWN)
    elif not any(map(question.ends_game, to_end or [no])):
        failure = _no_fails(question, no)
    else:
        return
    if is_english or shown_yes or shown_no:
        raise failure
    raise Unread(
        format_message(
            t"{failure.problem.message} The question does not show which answers it takes."
        ),
        texts=[text for text in trial.source.compared_strings() if len(text) < 12],
        meanings=["yes", "no"],
        example=question.round.example(),
    )


def _yes_fails(question: ReplayQuestion, line: str, advice: str) -> NotMet:
    return NotMet(
        f"I answered {quoted(line)} to playing again, and no new round began.",
        expected="A new round.",
        advice=advice,
        example=question.answered(line).example(),
    )


def _no_fails(question: ReplayQuestion, line: str) -> NotMet | Unsure:
    after, round = question.answered(line), question.round
    message = f"I answered {quoted(line)} to playing again, and your game did not end."
    is_at_menu = after.place in round.roles.openings and after.place != round.game.place
    if is_at_menu and mentions(after.last_shown, "quit"):
        advice = "End the program there, without a menu."
        return Unsure(message, advice=advice, example=after.example())
    return NotMet(
        message,
        expected="The program ends.",
        advice="Follow that answer through your test. Which loop does it leave, if any?",
        example=after.example(),
    )


@requirement(
    "fresh-round",
    "Each new round starts afresh, with a new secret, the full range and a new count.",
    needs="random-secret steady-secret hidden-secret says-win directions limit count shows-range"
    " parity-hint win-time",
)
def fresh_round(trial: Trial) -> None:
    """A second round gets the first one's checks. A third, and one after a loss, get a few."""
    first, last = trial.stages[0], trial.stages[-1]
    second = trial.play_on(last.win(5), first.difficulty)
    try:
        _check_start(trial, second)
        for check in trial.repeated:
            check(trial, second)
        third = trial.play_on(second.win(3))
        _check_start(trial, third)
        check_counts(trial, third, [third.win(count) for count in (4, 5, 6, 7)])
        if first.difficulty.limit:
            check_limit(trial, trial.play_on(first.lose(), last.difficulty))
    except NotMet as not_met:
        problem = not_met.problem
        advice = "Whatever a round changes has to be set again inside the loop that repeats rounds."
        message = format_message(t"I played again. {problem.message}")
        raise NotMet.of(replace(problem, message=message, advice=advice)) from None


def _check_start(trial: Trial, stage: Stage) -> None:
    """The range is whole again, and a new secret has been drawn."""
    if trial.rules.narrows_range:
        check_first_prompt(stage)
    if stage.winner is None:
        message = f"No guess from {stage.difficulty.low} to {stage.difficulty.high} could win it."
        raise NotMet(message, expected="A new secret.", example=stage.start.example())
    if not trial.stages[0].draws:
        raise NotReached("tell whether a new secret is drawn")
    if not stage.draws:
        raise NotMet(
            f"Its secret was {stage.secret}, and no new one had been drawn since the round before.",
            expected="A new random secret for each round.",
            example=stage.win(1).example(),
        )
