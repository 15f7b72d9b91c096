"""What a right guess must not get: feedback for a miss, or the message for a loss.

A sentence of a win is suspected only if a miss or a loss gets it too. It then fails the game

1. by behaviour, if only misses on one side get it, or only rounds that use every guess;
2. otherwise by its words, as `policy.weigh` decides.
"""

import ast
from collections.abc import Iterator

from guesslib.checker.comparison import distinctive, times_said
from guesslib.checker.discovery.round_driver import Stage
from guesslib.checker.discovery.round_result import PlayedRound
from guesslib.checker.nlp.classifier import weigh
from guesslib.checker.nlp.clauses import BAD_NEWS, DIRECTIONS, Meaning
from guesslib.checker.nlp.lexicon import mentions
from guesslib.checker.nlp.tokenizer import sentences, tidy, words
from guesslib.checker.outcomes import NotMet, Unsure, quoted
from guesslib.checker.requirement import Trial

_AFTER_THE_LOOP = (
    "Lines after a loop run however the loop ended, with a win or without. Show this message only"
    " if the secret was not found."
)


def tell_win(trial: Trial, stage: Stage, win: PlayedRound) -> str:
    """The start of a message about a won round."""
    when = f" with guess number {len(win.guesses)}" if len(win.guesses) > 1 else ""
    return f"{trial.on(stage)}The secret was {stage.secret} and I guessed it{when}."


def news_in(trial: Trial, round: PlayedRound) -> list[str]:
    """The reply's sentences, less the rules, the next question and any rows of a score table."""
    game = round.game
    asked = tidy(game.transcript.reads[-1].prompt) if game.waiting else ""
    news = distinctive([round.reply], [round.prompt(0), "".join(sentences(asked)[-1:])])
    return [s for s in news if not (trial.map.menu and trial.names.find(s))]


def check_clean_win(trial: Trial, stage: Stage, win: PlayedRound, loss: PlayedRound | None) -> None:
    """The win has no sentence that belongs to a miss, or to that lost round."""
    if sentence := next(_miss_feedback(trial, stage, win), None):
        advice = _feedback_advice(trial)
    elif loss and (sentence := next(_loss_messages(trial, stage, win, loss), None)):
        advice = _AFTER_THE_LOOP if loss.difficulty.limit != 1 else _feedback_advice(trial)
    else:
        return
    raise NotMet(
        f"{tell_win(trial, stage, win)} Your game said {quoted(sentence)}.",
        expected="A success message, and nothing about being wrong or losing.",
        advice=advice,
        example=win.example(sentence),
    )


def _miss_feedback(trial: Trial, stage: Stage, win: PlayedRound) -> Iterator[str]:
    near = stage.near_misses()
    shared = [s for s in news_in(trial, win) if any(times_said(miss.reply, s) for miss in near)]
    # A list of the guesses says a sentence once for each miss that got it.
    said = [
        sentence
        for sentence in shared
        if times_said(win.reply, sentence) == 1
        and sum(times_said(earlier, sentence) > 0 for earlier in win.prompts[1:]) != 1
    ]
    if not said:
        return
    for miss, other in zip(near, near[::-1], strict=True):
        one_sided = "\n".join(trial.reader.remarks(distinctive([miss.reply], [other.reply])))
        if one_sided and not distinctive([one_sided], ["\n".join(said)]):
            yield next(sentence for sentence in said if times_said(one_sided, sentence))
    retry = () if win.asking else ("retry",)
    for sentence in said:
        if any(miss.asking for miss in near):  # otherwise a miss is a loss
            yield from _if_it_says(trial, win, sentence, "miss", *DIRECTIONS, *retry)


def _loss_messages(
    trial: Trial, stage: Stage, win: PlayedRound, loss: PlayedRound
) -> Iterator[str]:
    said = news_in(trial, win)
    shared = [sentence for sentence in said if times_said(loss.reply, sentence)]
    announcement = _announcement(trial, stage, loss)
    meanings: tuple[Meaning, ...] = ("loss", "no guesses left")
    if stage.win(1).asking:  # it plays all its guesses, so "No more guesses" is merely true
        meanings, announcement = ("loss",), ""
    elif not distinctive([announcement], [stage.win(1).reply]):
        meanings = BAD_NEWS  # a loss has no words of its own, so even "Sorry" is its message
        _doubt_unread(trial, win, [s for s in shared if times_said(announcement, s)])
    for sentence in shared:
        yield from _if_it_says(trial, win, sentence, *meanings)
    for sentence in () if announcement else said:  # the message may be in the wrong branch
        if weigh(trial.read(win, [sentence], "loss"), "win") == "not met":
            yield sentence
    if 1 < len(win.guesses) == stage.difficulty.limit:
        earlier = [stage.win(1).reply, stage.win(len(win.guesses) - 1).reply]
        final = "\n".join(distinctive([announcement], earlier))
        if not distinctive([final], [win.reply]):
            yield from (s for s in shared if times_said(final, s) and not mentions(s, "last"))


def _announcement(trial: Trial, stage: Stage, loss: PlayedRound) -> str:
    """What a lost round says beyond an ordinary miss, a counter or a goodbye."""
    misses = [miss.reply for miss in stage.near_misses() if miss.asking]
    news = distinctive(["\n".join(news_in(trial, loss))], [*loss.prompts, *misses])
    remarks = trial.reader.remarks(filter(words, news))
    return "\n".join(s for s in news if s in remarks or trial.read(loss, [s], "round over"))


def _doubt_unread(trial: Trial, win: PlayedRound, endings: list[str]) -> None:
    """A line that ends every round is a goodbye, or a loss message in words that we lack.

    In English we know those words well enough. A game with a glossary is held to that.
    """
    if trial.map.language == "en" or trial.reader.glossary.entries:
        return
    for sentence in endings:
        if not trial.read(win, [sentence], "win", "round over", *BAD_NEWS):
            message = f"{quoted(sentence)} follows both a win and a loss, and I cannot read it."
            advice = (
                "If it says that the player has lost, show it only after a loss. If it is a"
                " goodbye, give a lost round a message of its own as well."
            )
            trial.doubt(Unsure(message, advice=advice, example=win.example(sentence)))


def _if_it_says(trial: Trial, win: PlayedRound, sentence: str, *meanings: Meaning) -> Iterator[str]:
    """The sentence, if it certainly has one of these meanings. If it may, that is a doubt."""
    if not (readings := trial.read(win, [sentence], *meanings)):
        return
    if weigh(readings, "win") == "not met":
        yield sentence
    else:
        message = f"I won, and your game said {quoted(sentence)}, which may be meant for a miss."
        advice = "Show that line only to a player who has not won, or word it as good news."
        trial.doubt(Unsure(message, advice=advice, example=win.example(sentence)))


def _feedback_advice(trial: Trial) -> str:
    if not trial.rules.gives_direction:
        return "Check that `==` leads to the success message, and that the other is under `else`."
    tests = (loop.test for loop in trial.source.find(ast.While))
    if any(isinstance(node, ast.NotEq) for test in tests for node in ast.walk(test)):
        return (
            "`while` looks at its condition only at the top of each pass, so the rest of the pass"
            " still runs after a right guess. Give each direction a test of its own: `>` and `<`."
        )
    return (
        "An `else` belongs only to the `if` just above it, and takes every guess which that one"
        " turned down, the right one too. Join your tests into one chain with `elif`."
    )
