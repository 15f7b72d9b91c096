"""What a right guess gets: a success message, which nothing else gets."""

import ast
from collections.abc import Collection

from guesslib.checker.comparison import distinctive, times_said
from guesslib.checker.discovery.round_driver import Stage
from guesslib.checker.discovery.round_result import PlayedRound
from guesslib.checker.execution import then
from guesslib.checker.nlp.classifier import weigh
from guesslib.checker.nlp.clauses import BAD_NEWS, DIRECTIONS, Reading
from guesslib.checker.nlp.numbers import numbers
from guesslib.checker.nlp.tokenizer import words
from guesslib.checker.outcomes import NotMet, Unread, quoted
from guesslib.checker.requirement import Trial, round_requirement
from guesslib.checker.requirements.win_conflicts import check_clean_win, news_in, tell_win

_RESULTS = ("win", "miss", "loss")


@round_requirement(
    "says-win",
    "A right guess gets a success message, and nothing meant for a wrong guess or a lost round.",
    needs="steady-secret",
    later_rounds=True,
    prefetch=Stage.prefetch_every_win,
)
def says_win(trial: Trial, stage: Stage) -> None:
    """A win on each guess is compared with a near miss on that guess, and with a lost round."""
    if stage.winner is None:
        raise _nothing_wins(trial, stage)
    win, miss, loss = stage.win(1), stage.play(stage.misses(1)), _lost_round(trial, stage)
    if win.asking and not miss.asking:
        raise NotMet(
            f"{trial.on(stage)}The secret was {stage.secret}. Your game went on when I guessed it,"
            f" and stopped when I guessed {miss.last_guess}.",
            expected="A right guess wins, and a wrong one gets another try.",
            advice="Look at the test for a right guess: `==` is equal, and `!=` is different.",
            example=miss.example(),
        )
    for other in filter(None, (miss, loss)):
        _check_no_praise(trial, stage, other, win)
    _check_right_way_round(trial, stage, win, miss, loss)
    for win in filter(stage.wins_with, stage.every_win):
        check_clean_win(trial, stage, win, loss)
        _check_has_own_message(trial, stage, win, loss)


def _lost_round(trial: Trial, stage: Stage) -> PlayedRound | None:
    """A cheater cannot lose, but could be told so all the same. Then another stage's will do."""
    limited = stage if stage.difficulty.limit else trial.stages[0]
    loss = limited.play(limited.misses(limited.difficulty.limit or 0))
    return None if loss.asking else loss


def _nothing_wins(trial: Trial, stage: Stage) -> NotMet:
    secret = next(iter(stage.search.likely_secrets()), stage.difficulty.high)
    takes_words = not trial.player.play(then(stage.search.script, "abc")).broke
    if not trial.source.has(ast.If, ast.IfExp, ast.While, ast.Match):
        advice = "Nothing in your program makes a choice yet. Compare the guess with `if` and `==`."
    elif takes_words and not trial.source.calls("int", "float", "eval"):
        advice = (
            f'`input()` gives text, and the text `"{secret}"` is never equal to the number'
            f" `{secret}`. Turn the guess into a number with `int()` before you compare."
        )
    else:
        advice = (
            "Check that each guess is compared with the secret straight after it is read, and"
            " that `==` has a block of its own."
        )
    return NotMet(
        f"{trial.on(stage)}I tried every number from {stage.difficulty.low} to"
        f" {stage.difficulty.high} as my first guess, and none of them was treated as the one"
        " right answer.",
        expected="A success message when the guess is the secret, and only then.",
        advice=advice,
        example=trial.player.play(stage.search.guess(secret)).example(),
    )


def _check_no_praise(trial: Trial, stage: Stage, other: PlayedRound, win: PlayedRound) -> None:
    """A round that was not won does not get the win's success message."""
    for sentence in news_in(trial, other):
        is_echo = other.last_guess in numbers(sentence)  # "You guessed the number 60"
        is_praise = weigh(trial.read(other, [sentence], "win"), "miss") == "not met"
        if is_praise and times_said(win.reply, sentence) and not is_echo:
            raise _praised(trial, stage, other, sentence)


def _praised(trial: Trial, stage: Stage, other: PlayedRound, sentence: str) -> NotMet:
    return NotMet(
        f"{trial.on(stage)}The secret was {other.secret} and I never guessed it, but your game"
        f" said {quoted(sentence)}.",
        expected="The success message only for a right guess.",
        advice="Look at the `if` that decides on this message, and at its indentation.",
        example=other.example(sentence),
    )


def _check_right_way_round(
    trial: Trial, stage: Stage, win: PlayedRound, miss: PlayedRound, loss: PlayedRound | None
) -> None:
    """What only a win is told means a win, as far as either reply can be read."""
    good, bad = distinctive([win.reply], [miss.reply]), distinctive([miss.reply], [win.reply])
    state = weigh(_heard_on_win(trial, win, good, miss, bad), "win")
    if not good or not bad or state == "met":
        return
    if state == "not met":
        praise = next(sentence for sentence in bad if trial.read(miss, [sentence], "win"))
        raise _praised(trial, stage, miss, praise)
    lost = distinctive([loss.reply], [*loss.prompts, miss.reply]) if loss else []
    unread = [text for text in good + bad + lost if words(text) or not numbers(text)]
    prompts = {read.prompt for each in (win, miss) for read in each.game.transcript.reads}
    trial.doubt(
        Unread(
            "I cannot tell for sure which of your messages says that I won.",
            texts=[text for text in unread if text not in map(str.strip, prompts)] or unread,
            meanings=_RESULTS if loss else _RESULTS[:2],
            example=win.example(),
        )
    )


def _heard_on_win(
    trial: Trial, win: PlayedRound, good: list[str], miss: PlayedRound, bad: list[str]
) -> Collection[Reading]:
    """What the reply to a win says. The reply to a miss is evidence too, as its opposite."""
    praise, scolding = trial.read(win, good, "win"), trial.read(win, good, *BAD_NEWS)
    on_miss = trial.read(miss, bad, "win", *BAD_NEWS, *DIRECTIONS, "retry")
    if any(reading.certain for reading in praise):
        return praise
    if on_miss and all(reading.meaning == "win" for reading in on_miss):  # they sound swapped
        is_clear = not praise and any(reading.certain for reading in [*scolding, *on_miss])
        return [Reading("miss", is_clear)]
    if praise:
        return praise
    if scolding and all(trial.read(win, [each], *BAD_NEWS) for each in trial.reader.remarks(good)):
        return [Reading("miss", certain=False)]  # "I was wrong about you" would be no miss
    # A win may be told in any words, such as a theme's. In a language that we lack, all are so.
    acts_like_a_win = on_miss or (miss.asking and not win.asking)
    return [Reading("win", certain=False)] if trial.map.language and acts_like_a_win else []


def _check_has_own_message(
    trial: Trial, stage: Stage, win: PlayedRound, loss: PlayedRound | None
) -> None:
    """The win has something to say that no miss and no loss has."""
    before = win.guesses[:-1] if stage.difficulty.limit or win.asking else ()
    others = [*stage.near_misses(before), *filter(None, [loss])]
    own = distinctive([win.reply], [round.reply for round in others])
    if trial.reader.remarks(own):
        return None
    if not win.asking and any(map(numbers, own)):
        message = f"{tell_win(trial, stage, win)} Does {quoted(own[0])} mean I won? I cannot tell."
        return trial.doubt(
            Unread(message, texts=own, meanings=["win"], example=win.example(own[0]))
        )
    raise NotMet(
        f"{tell_win(trial, stage, win)} Your game did not tell me that I had won.",
        expected="A success message.",
        advice="Follow this game through your program. Which lines run after the right guess?",
        example=win.example(),
    )
