"""The difficulty menu: its choices, Cheater, and an answer that is not on it."""

from dataclasses import replace

from guesslib.checker.discovery.menu import UNKNOWN, Menu
from guesslib.checker.discovery.round_driver import Stage
from guesslib.checker.evaluation import blame
from guesslib.checker.execution import Broke, Game, answer
from guesslib.checker.message import format_message
from guesslib.checker.nlp.lexicon import mentions
from guesslib.checker.nlp.prompts import asks, is_small_talk
from guesslib.checker.outcomes import NotMet, NotReached, Unsure, guesses, listed, quoted
from guesslib.checker.requirement import Trial, requirement
from guesslib.game.rules import Difficulty

CHEATER_MISSES = 1200
_SECOND_CHANCE = "The question again, or a round on a level that your game picks."
_DEEP = 200  # guesses; only a game that calls itself for each one runs out of stack this late


@requirement(
    "menu",
    "It asks for a difficulty before the first guess, and each choice works when typed as shown.",
)
def menu(trial: Trial) -> None:
    """Each difficulty can be chosen. Whether it gives the right guesses is the limit's concern."""
    if not trial.map.opening:
        raise NotReached("get to the first guess")
    if not (found := trial.map.menu):
        raise _no_menu(trial, trial.map.opening)
    for difficulty in trial.rules.difficulties:
        if difficulty.limit and difficulty not in trial.map.choices:
            _check_letter_case(trial, found, difficulty)
            if difficulty not in trial.map.stages:
                raise _no_choice(trial, found, difficulty)
    if found.answered(UNKNOWN).broke:
        trial.tips.append(
            f'Your game breaks if the player types "{UNKNOWN}" as the difficulty. You could ask'
            " again, or pick a level for them."
        )


def _the_menu(trial: Trial) -> Menu:
    if not trial.map.menu:
        raise NotReached("find the difficulty question")
    return trial.map.menu


def _no_menu(trial: Trial, opening: Game) -> Exception:
    names = listed(each.name for each in trial.rules.difficulties if each.limit)
    others = [s for s in map(opening.shown, range(opening.moves)) if not is_small_talk(s)]
    if any(mentions(screen, "difficulty") or not trial.map.language for screen in others):
        return Unsure(
            "I could not find the way to your difficulty question.",
            advice="Ask it on the way to the first guess, and show the answers that it takes.",
            example=opening.example(),
        )
    return NotMet(
        "Your game asked for my first guess without asking for a difficulty.",
        expected=f"A question that offers {names}, before the first guess.",
        advice="Ask with `input()` above the guessing loop, and let the answer set the guesses.",
        example=opening.example(),
    )


def _no_choice(trial: Trial, menu: Menu, difficulty: Difficulty) -> Exception:
    """Why no answer leads to a round on this difficulty."""
    if shown := menu.shown_for(difficulty):
        menu.choose(shown[0], difficulty)  # if that crashes, the crash is the thing to report
        return NotMet(
            f"Your menu shows {quoted(shown[0])}. I typed that, and no game began.",
            expected=f"A round on {difficulty.name}.",
            advice="Follow that answer through your program. Does it get to the first guess?",
            example=menu.answered(shown[0]).example(),
        )
    allowed, example = guesses(difficulty.limit or 0), menu.question.example()
    message = f"I found no answer to this question that gives {allowed}."
    is_clear = menu.names_difficulties or (
        menu.limits_on_offer() and (trial.map.language or "1" in menu.text)
    )
    if is_clear and not asks(menu.question.last_shown, "yes_or_no"):
        expected = f"A choice for {difficulty.name}, with {allowed}."
        advice = "Show every level in the question, and give each a block of its own."
        return NotMet(message, expected=expected, advice=advice, example=example)
    advice = "Offer all the levels in one question, and number them 1, 2 and 3."
    return Unsure(message, advice=advice, example=example)


def _check_letter_case(trial: Trial, menu: Menu, difficulty: Difficulty) -> None:
    shown = menu.shown_for(difficulty)
    cases = {other: line for line in shown for other in (line.lower(), line.upper(), line.title())}
    if (works := menu.line_for(difficulty, cases)) is None:
        return
    advice = "Put the answer in lower case with `.lower()`, and compare it with lower-case words."
    if trial.source.calls("lower", "upper"):
        advice = (
            "`.lower()` does not change a string. It gives back a new one, which you have to keep:"
            " `answer = answer.lower()`. Then compare that with words in lower case."
        )
    raise NotMet(
        f"Your menu shows {quoted(cases[works])}, but typing that does not give me"
        f" {difficulty.name}. Only {quoted(works)} does.",
        expected=f"{quoted(cases[works])} works, just as the menu shows it.",
        advice=advice,
        example=menu.answered(cases[works]).example(),
    )


@requirement("cheater", "It offers Cheater, which keeps asking until the guess is right.")
def cheater(trial: Trial) -> None:
    """Miss far more often than any big limit allows, and then win."""
    difficulty = trial.rules.difficulties[-1]
    stage = trial.map.stages.get(difficulty) or _limited_cheater(trial, difficulty)
    misses = endless_misses(stage)
    try:
        round = stage.play(misses)
        if round.asking and stage.play([*misses, stage.secret]).asking == stage.win(1).asking:
            return None
    except Broke as broke:
        if broke.game.transcript.ending.error != "RecursionError" or broke.game.moves < _DEEP:
            raise
        return trial.tips.append(
            "Your game calls itself for every guess, so Python runs out of room after some"
            " hundreds of them. A `while` loop can go on for ever."
        )
    taken = len(round.guesses)
    raise NotMet(
        f"I chose Cheater and kept missing. After {guesses(taken)}, your game "
        + ("no longer let me win." if round.asking else "stopped asking."),
        expected="It asks again after every miss, however many there are.",
        advice="A big limit is still a limit. " * (taken > 20)
        + "Use a `while` loop whose condition stays true for a cheater until the guess is right.",
        example=round.example(),
    )


def endless_misses(stage: Stage) -> list[int]:
    """Enough wrong guesses to outlast any limit that is meant as one."""
    different = stage.misses(min(len(stage.difficulty.numbers) - 1, CHEATER_MISSES))
    return (different * CHEATER_MISSES)[:CHEATER_MISSES]


def _limited_cheater(trial: Trial, difficulty: Difficulty) -> Stage:
    """The stage for a Cheater that can be chosen, but runs out of guesses early."""
    menu = _the_menu(trial)
    _check_letter_case(trial, menu, difficulty)
    shown = menu.shown_for(difficulty)
    line = (shown or trial.context.names.words_for(difficulty.name, menu.text))[0]
    stage = menu.choose(line, difficulty) if shown or trial.map.language else None
    is_known = menu.limit_after(line, difficulty) != menu.limit_after(UNKNOWN, difficulty)
    if stage and (shown or is_known):
        return stage
    raise NotMet(
        f"I typed {quoted(line)} as the difficulty, and did not get a game without a limit.",
        expected="One more difficulty, Cheater, that asks until the guess is right.",
        advice="Add Cheater to the menu, and give it a block of its own.",
        example=menu.answered(line).example(),
    )


@requirement("unknown-level", "After an unknown difficulty it asks again, or picks a level itself.")
def unknown_level(trial: Trial) -> None:
    """A word, a number and an empty line that are not on the menu; the word twice running."""
    stages, menu = trial.stages, _the_menu(trial)
    for line in (UNKNOWN, "9", ""):
        told = f"I typed {quoted(line) if line else 'nothing at all'} as the difficulty"
        try:
            survived = _survives(trial, menu, line, stages)
        except Broke as broke:
            problem = blame(broke, trial.source)
            advice = "Check that the answer is one of the levels before you use it."
            problem = replace(
                problem, message=format_message(t"{told}. {problem.message}"), advice=advice
            )
            raise NotMet.of(replace(problem, expected=_SECOND_CHANCE)) from None
        if not survived:
            raise NotMet(
                f"{told}, and never got a proper round.",
                expected=_SECOND_CHANCE,
                advice="Ask in a `while` loop until the answer is one of the levels.",
                example=menu.answered(line).example(),
            )


def _survives(trial: Trial, menu: Menu, line: str, stages: list[Stage]) -> bool:
    """Whether the line leads to some difficulty, or to a second chance that really works."""
    for retried in (stages, stages[:1]) if line == UNKNOWN else (stages[:1],):
        if menu.choose(line, trial.rules.difficulties[-1]):
            return any(_plays_like(menu.choose(line, s.difficulty), s) for s in stages)
        again = trial.player.play_through(menu.answered(line).script)
        if again.waiting and is_small_talk(again.last_shown):  # "Press Enter to try again"
            again = trial.player.play_through(answer(again.script, ""))
        if not again.waiting:
            return False
        menu = replace(menu, question=again)
        for stage in retried:
            chosen = menu.choose(stage.search.script.lines[menu.move], stage.difficulty)
            if not _plays_like(chosen, stage):
                return False
    return True


def _plays_like(stage: Stage | None, model: Stage) -> bool:
    """Whether its rounds last as long. They are played to each end, where a crash may wait."""
    if not stage or stage.winner is None:
        return False
    stage = stage.with_roles(model.roles | stage.roles)
    stage.play([*stage.misses(min(1, stage.longest - 1)), stage.secret])
    return stage.measure_limit() == model.measure_limit()
