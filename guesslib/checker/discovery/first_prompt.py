"""Finds the way from the start of a round to its first guess, past names, menus and the like."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace

from guesslib.checker.comparison import masked, outcome
from guesslib.checker.discovery.context import NAME, SIMPLE_ANSWERS, Context, ordinary_guesses
from guesslib.checker.discovery.input_roles import Roles
from guesslib.checker.discovery.secret import Search
from guesslib.checker.execution import Broke, Game, answer, cut
from guesslib.checker.nlp.lexicon import mentions
from guesslib.checker.nlp.prompts import (
    asks,
    asks_for_guess,
    choices_shown,
    is_small_talk,
    lists_options,
    question,
)
from guesslib.checker.nlp.tokenizer import words
from guesslib.runner.model import Script

_MOST_QUESTIONS = 12

Answers = Callable[[Game], list[str]]


@dataclass(frozen=True)
class Way:
    """What a search for the first guess came to."""

    script: Script | None  # leads to a known guess, or to a read that can be won
    questions: tuple[Game, ...]  # each that was met, waiting for its answer
    broken: Game | None = None  # the first game that broke


def any_answers(context: Context, game: Game) -> list[str]:
    """Answers worth trying at a question that is new to us."""
    screen = game.last_shown
    if is_small_talk(screen):
        fitting = [NAME] if asks(screen, "name") else []
        fitting += context.shown_as("yes", screen) if asks(screen, "yes_or_no") else [""]
        return [*fitting, *SIMPLE_ANSWERS, *choices_shown(screen), "20"]
    named = context.names.spellings(screen) if context.names.are_in(screen) else {}
    offered = [*named.get("Medium", []), *(line for lines in named.values() for line in lines)]
    low, high = context.rules.difficulties[0].low, context.rules.difficulties[0].high
    usual = ["medium", "Medium", "1", "m", str(high), *(f"{low}{to}{high}" for to in " ,-")]
    return [*offered, *SIMPLE_ANSWERS, *choices_shown(screen), *usual]


def find_way(start: Search, answers: Answers, known: Roles) -> Way:
    """Search the questions that the program asks, nearest first, for the one that takes a guess."""
    first = start.context.player.play_through(start.script)
    questions: list[Game] = []
    broken: list[Game] = []

    def each_question() -> Iterator[Game]:
        yield from [first] if first.waiting else []
        for asked in questions:  # the list grows as answers lead to new questions
            yield from _onward(start.context, asked, answers(asked), broken)

    seen = set()
    for game in each_question():
        if (identity := _identity(game)) in seen:
            continue
        seen.add(identity)
        questions.append(game)
        script = game.script if game.place in known.guesses else None
        if not script and game.place not in known.openings:
            script = _winnable(replace(start, script=game.script), game)
        if script:
            earliest = _earliest_guess(start.context, game, len(start.script.lines))
            return Way(cut(script, earliest), tuple(questions))
        if len(questions) > _MOST_QUESTIONS:
            break
    return Way(None, tuple(questions), next(iter(broken), None))


def _onward(context: Context, game: Game, lines: list[str], broken: list[Game]) -> Iterator[Game]:
    """Each read that this question leads to, by the first answer that gets there."""
    reached = set()
    hangs = 0
    for line in dict.fromkeys(lines):
        after = context.player.play(answer(game.script, line))
        broken += [after] if after.broke else []
        hangs += after.hung
        if hangs > len(SIMPLE_ANSWERS):
            raise Broke(after)
        if after.waiting and (after.place == game.place or after.place not in reached):
            reached.add(after.place)
            yield after


def _winnable(search: Search, game: Game) -> Script | None:
    """The script, if its read can be won. It may gain an automatic answer for that."""
    context, screen, probe = search.context, game.last_shown, search.probe()
    if probe.hung:
        if asks_for_guess(screen) or (search.likely_secrets() and may_take_guess(context, screen)):
            raise Broke(probe)
        return None
    searches = [search]
    if probe.waiting and probe.place != game.place and may_take_guess(context, screen):
        # The reply may wait for an answer to "Are you sure?" or "Press Enter to find out".
        yes = context.shown_as("yes", question(probe.last_shown))
        for line in dict.fromkeys([*yes, "", "yes"]):
            asides = (*search.script.asides, (probe.place, line))
            searches.append(replace(search, script=search.script._replace(asides=asides)))
    for each in searches:
        if each.probe().hung:
            break
        if each.is_secret(each.winner(each.likely_secrets())):
            return each.script
    return None


def may_take_guess(context: Context, screen: str) -> bool:
    """Whether the screen could be asking for a guess, for all that its words tell."""
    is_other_question = (
        is_small_talk(screen)
        or context.names.are_in(screen)
        or asks(screen, "difficulty")
        or asks(screen, "replay")
        or (lists_options(screen) and mentions(screen, "quit"))
    )
    return asks_for_guess(screen) or not is_other_question


def most_like_a_guess(start: Search, questions: Collection[Game]) -> Game | None:
    """Where nothing could be won as expected: the question that behaves and reads most like one."""
    context = start.context

    def unlikeness(game: Game) -> tuple[bool, ...]:
        tried = replace(start, script=game.script).play(ordinary_guesses(start.difficulty))
        return (
            not may_take_guess(context, game.last_shown),
            not asks_for_guess(game.last_shown),
            lists_options(game.last_shown),
            len(set(map(outcome, tried))) == 1,
            not asks(game.last_shown, "number"),
        )

    for game in sorted(questions, key=unlikeness):
        search = replace(start, script=game.script)
        # Words rank the questions. One that sounds like another still counts if it acts the part.
        if context.rules.echoes_guess or may_take_guess(context, game.last_shown):
            return game
        if search.is_secret(search.any_winner()):
            return game
    return None


def _identity(game: Game) -> tuple[str, frozenset[str]]:
    """A question is known by its read, and by its own words, since one read may ask many things."""
    prompt = game.transcript.reads[-1].prompt
    typed = " ".join(set(game.transcript.typed))
    first = next(read.prompt for read in game.transcript.reads if read.site == game.place)
    return game.place, frozenset(words(prompt)) - frozenset(words(f"{typed} {first}"))


def _earliest_guess(context: Context, game: Game, start: int) -> int:
    """The move of an earlier read that also asked for a guess, and then ignored it."""
    prompt = game.transcript.reads[-1].prompt
    for move in range(start, game.moves):
        read, screen = game.read(move), game.shown(move)
        same = bool(read and words(prompt) and masked(read.prompt) == masked(prompt))
        numeric = game.script.lines[move].isdigit() and may_take_guess(context, screen)
        worded = asks_for_guess(screen) and asks(screen, "guessing")
        if same + numeric + worded >= 2:
            return move
    return game.moves
