"""What comes before everything else: the program runs, and asks for a guess."""

import ast
from contextlib import suppress

from guesslib.checker.discovery.context import NAME, ordinary_guesses
from guesslib.checker.execution import START, Broke, then
from guesslib.checker.nlp.prompts import lists_options
from guesslib.checker.outcomes import NotMet, NotReached, Unsure
from guesslib.checker.requirement import Trial, requirement

_CALL_IT = "`def` only writes a function down. Call it, by its name and `()`, to run it."


@requirement("runs", "It runs without crashing or getting stuck.")
def runs(trial: Trial) -> None:
    """Play the shortest games first, so that a crash is shown with one of them."""
    if trial.map.opening and not trial.map.menu:
        guess = ordinary_guesses(trial.rules.difficulties[0])[0]
        trial.player.play_through(then(trial.map.opening.script, guess))
    for stage in trial.map.stages.values():
        with suppress(NotReached):
            stage.play(stage.misses(1))
            stage.win(1)
            list(stage.with_other_luck([*stage.misses(1), stage.secret]))  # no cheer may crash


@requirement("asks", "It asks the player for a guess.")
def asks(trial: Trial) -> None:
    """There is a way to a guess, and it does not depend on a range that the player types."""
    if setting := trial.map.setting:
        raise Unsure(
            "My answer to this question sets the range or the number of guesses, so I cannot tell"
            " which game to judge.",
            advice="Leave the question out, and use the numbers that this step asks for.",
            example=setting.prompt_example(),
        )
    if not trial.map.opening:
        raise _why_no_guess(trial)


def _why_no_guess(trial: Trial) -> Exception:
    if not (questions := trial.map.questions):
        game = trial.player.play(START)
        uncalled = trial.source.has(ast.FunctionDef) and not game.transcript.called_function
        reach_it = "`input()` is what waits for the player. Check that the program gets to one."
        return NotMet(
            "Your program ended without asking me for anything.",
            expected="A prompt, and a chance to type a guess.",
            advice=_CALL_IT if uncalled else reach_it,
            example=game.example(),
        )
    screen = questions[-1].last_shown
    is_extra_menu = lists_options(screen) and not trial.context.names.are_in(screen)
    if is_extra_menu and len(trial.source.calls("input")) > len(questions):
        return Unsure(
            "I could not find the way from this question to a guess.",
            advice="Show the answers that the question takes, exactly as they must be typed.",
            example=questions[-1].example(),
        )
    last = trial.player.play(then(questions[-1].script, NAME))
    if last.broke:
        return Broke(last)
    return NotMet(
        "I answered your questions, but your program never asked me for a guess.",
        expected="A prompt for a guess, after the other questions.",
        advice="Check that the answers which you show are the ones that you compare with.",
        example=last.example(),
    )


@requirement("function", "It defines at least one function, and calls it.")
def function(trial: Trial) -> None:
    """Any game will do, since the function may serve only a win or a loss."""
    if not trial.source.has(ast.FunctionDef, ast.AsyncFunctionDef):
        raise NotMet(
            "Your program has no function of its own.",
            advice="Move one job, such as asking for a guess, under a `def`. Then call it.",
        )
    if any(game.transcript.called_function for game in trial.map.questions):
        return
    stage = trial.stages[0]
    rounds = [stage.win(1), stage.play(stage.misses(stage.difficulty.limit or 5))]
    if not any(round.game.transcript.called_function for round in rounds):
        raise NotMet(
            "Your program defines a function, but it was not called in a win or in a loss.",
            advice=_CALL_IT,
        )
