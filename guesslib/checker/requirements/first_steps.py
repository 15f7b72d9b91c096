"""The first two phases: invite a guess, show it back, and then stop showing it."""

import ast

from guesslib.checker.comparison import follows
from guesslib.checker.discovery.context import NAME, SIMPLE_ANSWERS
from guesslib.checker.discovery.first_prompt import may_take_guess
from guesslib.checker.discovery.round_driver import Stage
from guesslib.checker.execution import Game, answer, then
from guesslib.checker.nlp.numbers import numbers
from guesslib.checker.nlp.prompts import asks, is_small_talk
from guesslib.checker.nlp.tokenizer import lines, sentences, tidy, words
from guesslib.checker.outcomes import NotMet, NotReached, Unsure, quoted
from guesslib.checker.requirement import Trial, requirement, round_requirement
from guesslib.checker.source import Source, name_of


def _guesses(trial: Trial) -> list[int]:
    """Two wrong ones, so that a number which is always shown is not taken for the guess."""
    wrong = [n for n in trial.rules.difficulties[0].numbers if n != trial.rules.fixed_secret]
    return [wrong[len(wrong) * share // 100] for share in (56, 82)]


def _sizes(text: str) -> list[float]:
    """The numbers without their signs: in "Your guess -57" the dash is only a dash."""
    return list(map(abs, numbers(text)))


def _possible_guesses(trial: Trial) -> list[Game]:
    """The questions that may be the guess. Without a secret to win, only words can tell."""
    if not (likeliest := trial.map.opening):
        raise NotReached("find a question that takes a guess")
    if asks(likeliest.last_shown, "number"):
        return [likeliest]
    possible = [g for g in trial.map.questions if may_take_guess(trial.context, g.last_shown)]
    numeric = [game for game in possible if trial.player.play(answer(game.script, NAME)).broke]
    echoed = (game for game in trial.map.questions[::-1] if _shows_back(trial, game))
    return numeric or possible or [next(echoed, likeliest)]


@requirement("invites", "It shows an inviting message, and then a separate prompt.")
def invites(trial: Trial) -> None:
    """Two pieces of text come before the guess. Another question does not count as one."""
    possible = _possible_guesses(trial)
    game = next((game for game in possible[::-1] if _shows_back(trial, game)), possible[-1])
    pieces = []
    for turn, read in enumerate(game.transcript.reads):
        prompt = tidy(read.prompt)
        pieces += lines(tidy(game.transcript.screens[turn]).removesuffix(prompt))
        is_guess = turn == len(game.transcript.reads) - 1
        pieces += lines(prompt) if is_guess else sentences(prompt)[:-1]
    if len(pieces) < 2 or not any(map(words, pieces[:-1])) or not game.last_shown.strip():
        said = f"only {quoted(pieces[-1])}" if pieces else "nothing"
        raise NotMet(
            f"Before it waited for my guess, your program showed {said}.",
            expected="Two pieces of text: a message that invites me to play, and then a prompt.",
            advice="Use `print()` for the message, and put the prompt inside `input()`.",
            example=game.example(),
        )


@requirement("echoes", "It shows the guess back.")
def echoes(trial: Trial) -> None:
    """Whatever number is typed turns up afterwards."""
    possible, guess = _possible_guesses(trial), _guesses(trial)[0]
    silent = [game for game in possible if not _shows_back(trial, game)]
    game = _to_the_end(trial, (silent or possible)[0], guess)
    if len(silent) == len(possible):
        raise NotMet(
            f"I guessed {guess}, but your program did not show {guess} afterwards.",
            expected=f"My guess shown back, as in: You guessed {guess}",
            advice=_echo_advice(trial.source, game.last_shown),
            example=game.example(),
        )
    screen = possible[0].last_shown
    if silent or (is_small_talk(screen) and asks(screen, "name") and not asks(screen, "number")):
        raise Unsure(
            "I cannot tell which question of yours takes the guess.",
            advice='Ask for a guess, and put your word for "guess" or "number" in that prompt.',
            example=game.example(),
        )


def _to_the_end(trial: Trial, question: Game, guess: int) -> Game:
    """Type the guess, and then get past anything else that is asked."""
    game = trial.player.play_through(then(question.script, guess))
    for _ in range(3):
        if game.waiting:
            scripts = [answer(game.script, line) for line in (*SIMPLE_ANSWERS, "1")]
            unbroken = (script for script in scripts if not trial.player.play(script).broke)
            game = trial.player.play_through(next(unbroken, scripts[0]))
    return game


def _shows_back(trial: Trial, question: Game) -> bool:
    games = [_to_the_end(trial, question, guess) for guess in _guesses(trial)]
    later = ["\n".join(map(g.shown, range(question.moves + 1, g.moves + 1))) for g in games]
    return 0 in follows(map(_sizes, later), map(abs, _guesses(trial)))


def _echo_advice(source: Source, reply: str) -> str:
    kept = [a for a in source.find(ast.Assign) if "input" in map(name_of, ast.walk(a.value))]
    if not kept or not (name := name_of(kept[-1].targets[0])):
        return "Keep what `input()` gives you in a variable, and then print that variable."
    if set(words(name)) <= set(words(reply)):
        return (
            f'In quotes, `"{name}"` is just those letters. Write `{name}` without quotes to get'
            " what the variable holds."
        )
    return f"After the `input()` line, print the variable `{name}`."


@round_requirement("no-echo", "It does not show a wrong guess back.")
def no_echo(trial: Trial, stage: Stage) -> None:
    """No number in the reply follows a wrong guess."""
    guesses = _guesses(trial)
    rounds = [stage.play([guess]) for guess in guesses]
    if 0 in follows((_sizes(round.reply) for round in rounds), map(abs, guesses)):
        raise NotMet(
            f"I guessed {guesses[0]}, and your game showed {guesses[0]} back to me.",
            expected="Only a failure message. The player knows what they guessed.",
            advice="Take out the `print()` that shows the guess.",
            example=rounds[0].example(str(guesses[0])),
        )
