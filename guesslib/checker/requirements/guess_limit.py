"""Requirements on the number of guesses, and on a lost round."""

import ast

from guesslib.checker.comparison import distinctive, times_said
from guesslib.checker.discovery.context import spread
from guesslib.checker.discovery.round_driver import Stage
from guesslib.checker.discovery.round_result import PlayedRound
from guesslib.checker.nlp.classifier import weigh
from guesslib.checker.nlp.clauses import BAD_NEWS, DIRECTIONS, Reading
from guesslib.checker.nlp.tokenizer import sentences, tidy
from guesslib.checker.outcomes import NotMet, NotReached, Unread, Unsure, guesses, quoted
from guesslib.checker.requirement import Trial, round_requirement

_PATIENCE = 100


@round_requirement(
    "limit",
    "The player gets exactly {limits}, and can win with the last one.",
    needs="menu steady-secret",
    later_rounds=True,
)
def limit(trial: Trial, stage: Stage) -> None:
    """Miss until the asking stops, then win on the last guess."""
    check_limit(trial, stage)
    _doubt_extra_menu(trial, stage)


def check_limit(trial: Trial, stage: Stage) -> None:
    """The stage gives its number of guesses, whichever side the misses are on."""
    if (allowed := stage.difficulty.limit) is None:
        return
    patterns = [stage.misses(allowed, sides=sides) for sides in ("hl", "h", "l")]
    patterns.append(stage.close_misses(allowed))
    stage.prefetch([*patterns, *stage.endings(stage.misses(allowed - 1))])
    for misses in patterns:
        round = stage.play(misses)
        if round.asking:
            missed = f"I missed {allowed} times" if allowed > 1 else "I missed"
            what = f"{missed}, and your game asked for another guess."
        elif len(round.guesses) < allowed:
            what = f"Your game stopped after {guesses(len(round.guesses))}."
        else:
            continue
        raise NotMet(
            trial.on(stage) + what,
            expected=f"Exactly {guesses(allowed)}.",
            advice=_advice(trial, stage, round),
            example=round.example(),
        )
    if not stage.wins(stage.misses(allowed - 1)):
        raise NotMet(
            f"{trial.on(stage)}The secret was {stage.secret}, and I guessed it with my last guess."
            " Your game did not treat that as a win.",
            expected=f"Guess number {allowed} can win, like any other.",
            advice="Compare the guess with the secret first. Then see if any guesses are left.",
            example=stage.win(allowed).example(),
        )


def _advice(trial: Trial, stage: Stage, round: PlayedRound) -> str:
    """It names `break` or a loop only if the program, or the step, has one."""
    others = [other.limit for other in trial.rules.difficulties if other != stage.difficulty]
    if (given := stage.measure_limit()) and given in others:
        return "Follow my answer at the menu through your `if` tests. Which block runs?"
    if stage.difficulty.limit == 1:
        return "This step has only one guess, so it needs only one `input()` for it."
    if round.asking:
        return "Count the passes of your loop by hand. What ends it when the guesses run out?"
    if not trial.source.has(ast.For, ast.While):
        return "Put the lines that ask for a guess and judge it inside a loop."
    if len(round.guesses) > 1:
        return "Count the passes of your loop by hand. `range(1, 4)` has three: it stops before 4."
    if any(times_said(round.reply, sentence) > 1 for sentence in sentences(round.reply)):
        return (
            "Your loop repeats the message, but `input()` is outside it, so the same guess is"
            " judged every time. Move the `input()` line into the loop."
        )
    if trial.source.has(ast.Break):
        return "Asking for a guess belongs inside the loop, and only a win should `break` it."
    return "Asking for a guess belongs inside the loop. Check which lines are indented under it."


def _doubt_extra_menu(trial: Trial, stage: Stage) -> None:
    """A step without difficulties was played on the one choice of a menu that fits it."""
    menu = trial.map.menu
    if menu and not stage.difficulty.name and len(menu.limits_on_offer()) > 1:
        raise Unsure(
            "Your game has a menu that changes the number of guesses. One choice fits this step,"
            " and the others do not.",
            advice="Leave the menu out of this step.",
            example=menu.question.example(),
        )


def _steps_to_the_top(stage: Stage) -> tuple[range, int]:
    secret = max(stage.survey.steers, default=stage.secret)
    return range(stage.difficulty.low, secret)[-_PATIENCE:], secret


def _prefetch_steps(stage: Stage) -> None:
    steps, secret = _steps_to_the_top(stage)
    stage.prefetch([steps], secret)


@round_requirement(
    "no-limit", "It keeps asking until the guess is right.", prefetch=_prefetch_steps
)
def no_limit(trial: Trial, stage: Stage) -> None:
    """Step up by one, with the secret at the top of the range."""
    steps, secret = _steps_to_the_top(stage)
    round = stage.play(steps, secret)
    if not round.asking:
        raise NotMet(
            f"The secret was {secret}. Your game stopped asking after"
            f" {guesses(len(round.guesses))}, before I had found it.",
            expected="No limit: it asks again after every miss.",
            advice="Use a `while` loop that only a right guess can end.",
            example=round.example(),
        )
    if secret != stage.difficulty.high:
        raise NotReached(f"get your game to draw {stage.difficulty.high} as its secret")
    _doubt_extra_menu(trial, stage)


@round_requirement("stops", "After a win it stops asking for guesses.", needs="steady-secret")
def stops(trial: Trial, stage: Stage) -> None:
    """Win on each guess in turn."""
    for round in stage.every_win:
        if round.asking and stage.wins(round.guesses[:-1]):
            # The levels teach `while` long before `break`.
            by_condition = trial.source.has(ast.While) and not trial.source.has(ast.Break)
            raise NotMet(
                f"{trial.on(stage)}The secret was {stage.secret} and I guessed it, but your"
                " game asked me for another guess.",
                expected="No more guesses after a win.",
                advice="A right guess has to make the condition of your `while` loop false."
                if by_condition
                else "Leave the loop as soon as the guess is right. `break` does that.",
                example=round.example(),
            )


@round_requirement("says-miss", "Every wrong guess gets a failure message.", needs="says-win")
def says_miss(trial: Trial, stage: Stage) -> None:
    """Every wrong first guess is tried, then a miss on each later guess."""
    misses = stage.misses(stage.difficulty.limit or 4)
    wrong = [number for number in spread(stage.difficulty.numbers) if number != stage.secret]
    games = [[number] for number in (misses[0], *wrong)]
    games += [misses[:count] for count in range(2, len(misses) + 1)]
    if not trial.rules.stops_on_win:
        games.append([stage.secret, misses[0]])
    stage.prefetch(games)
    for moves in games:
        round = stage.play(moves)
        if len(round.guesses) == len(moves):
            _check_miss(trial, stage, round)


def _check_miss(trial: Trial, stage: Stage, miss: PlayedRound) -> None:
    is_last = not miss.asking and len(miss.guesses) > 1
    win = stage.play([*miss.guesses[:-1], stage.secret])
    if is_last and not distinctive([win.reply], [miss.reply]):
        win = stage.win(1)  # a last guess that cannot win is the limit's concern
    own = distinctive([miss.reply], [win.reply])
    news = distinctive([miss.reply], [win.reply, miss.prompt(0)])  # the rules may quote a message
    if is_last and (news or trial.read(miss, sentences(miss.reply), "round over")):
        return
    ends = () if miss.asking else ("round over",)
    heard = trial.read(miss, own, *BAD_NEWS, *DIRECTIONS, "retry", *ends)
    if weigh([Reading("miss", certain) for _, certain in heard], "miss") == "met":
        return
    if not (said := trial.reader.remarks(news)):
        raise NotMet(
            f"The secret was {stage.secret} and I guessed {miss.last_guess}. Your game had no"
            " message of its own to tell me that I was wrong.",
            expected="A failure message, which a right guess does not get.",
            advice="Put the failure message under an `else`, next to the test for a right guess.",
            example=miss.example(),
        )
    # Whatever only a miss gets is its message, unless that may be no more than the next prompt.
    prompt = tidy(miss.game.transcript.reads[-1].prompt) if miss.asking else ""
    if all(sentence in prompt for sentence in said):
        message = f"I cannot tell whether {quoted(said[0])} says that my guess was wrong."
        trial.doubt(Unread(message, texts=said, meanings=["miss"], example=miss.example(said[0])))


@round_requirement(
    "says-loss", "When the attempts run out, it says that the round is over.", needs="limit"
)
def says_loss(trial: Trial, stage: Stage) -> None:
    """A lost round has a sentence that no ordinary miss and no win has."""
    for sides in ("hl", "lh"):
        loss = stage.play_out(stage.misses(stage.difficulty.limit or 0, sides))
        if not loss.asking:  # otherwise the limit's requirement has more to say
            _check_loss(trial, stage, loss)


def _check_loss(trial: Trial, stage: Stage, loss: PlayedRound) -> None:
    # With a limit of one, every miss is a loss.
    misses = [miss.reply for miss in stage.near_misses() if miss.asking]
    news = distinctive([loss.reply], [*loss.prompts, *misses])
    own = distinctive(["\n".join(news)], [each.win(1).reply for each in trial.stages])
    heard = trial.read(loss, news, "loss", "no guesses left", "round over")
    if trial.reader.remarks(own) or heard:
        return None
    told = f"{trial.on(stage)}I missed {len(loss.guesses)} times"
    if own or (news and not trial.map.language):
        message = f"{told}, and I cannot tell whether your game says that the round is over."
        example = loss.example()
        return trial.doubt(Unread(message, texts=own or news, meanings=["loss"], example=example))
    raise NotMet(
        f"{told}, and your game did not say that the round was over.",
        expected="A message such as: You are out of attempts.",
        advice="Add it after the loop, where only a player who never won can get to it.",
        example=loss.example(),
    )
