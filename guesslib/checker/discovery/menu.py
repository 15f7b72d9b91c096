"""Finds and operates a program's difficulty menu, and its questions about range or limit."""

import re
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from guesslib.checker.discovery.context import SIMPLE_ANSWERS, Context
from guesslib.checker.discovery.first_prompt import find_way
from guesslib.checker.discovery.input_roles import Roles
from guesslib.checker.discovery.round_driver import Stage, find_stage
from guesslib.checker.discovery.secret import Search
from guesslib.checker.execution import Broke, Game, answer, cut, then
from guesslib.checker.nlp.lexicon import languages_of, mentions
from guesslib.checker.nlp.prompts import (
    DifficultyNames,
    asks,
    choices_shown,
    is_small_talk,
    question,
)
from guesslib.game.rules import Difficulty
from guesslib.runner.model import Script

UNKNOWN = "banana"
NO_GAME = 0  # as a limit: the answer starts no round that can be played
_MOST_HANGS = 3


@dataclass(frozen=True)
class Menu:
    """A question on the way to the first guess that may choose the difficulty."""

    context: Context
    opening: Game  # one way to the first guess
    move: int  # the move of it that answers this question
    question: Game  # waiting for that answer

    @property
    def text(self) -> str:
        """What the question shows; or all that was shown so far, if the names came earlier."""
        own = self.opening.shown(self.move)
        if self.context.names.are_in(own):
            return own
        return "\n".join(self.opening.shown(move) for move in range(self.move + 1))

    @cached_property
    def names(self) -> DifficultyNames:
        """Finds the difficulties elsewhere, as this menu's language calls them."""
        return DifficultyNames(self.context.names.names, self.context.reader, self.text)

    @property
    def names_difficulties(self) -> bool:
        """Whether its choices can be read."""
        return self.context.names.are_in(self.text)

    @property
    def choices(self) -> list[str]:
        """Anything on it that might be typed."""
        return choices_shown(self.opening.shown(self.move))

    def shown_for(self, difficulty: Difficulty) -> list[str]:
        """The spellings that the menu shows for this difficulty."""
        return self._spellings.get(difficulty.name, [])

    @cached_property
    def _spellings(self) -> dict[str, list[str]]:
        return self.context.names.spellings(self.text) if self.names_difficulties else {}

    def answered(self, line: str) -> Game:
        """The game just after this answer."""
        return self.context.player.play(answer(self.question.script, line))

    def choose(self, line: str, difficulty: Difficulty) -> Stage | None:
        """The stage that this answer leads to, or None if it is refused. May raise Broke."""
        chosen = self.context.player.play_through(answer(self.question.script, line))
        if chosen.place == self.question.place and chosen.place != self.opening.place:
            return None
        later = [*self.opening.script.lines[self.move + 1 :], "", *SIMPLE_ANSWERS]
        start = Search(self.context, chosen.script, difficulty)
        script = find_way(start, lambda _: later, Roles(frozenset([self.opening.place]))).script
        return script and find_stage(Search(self.context, script, difficulty), Roles())

    def limits(
        self, lines: Iterable[str], difficulty: Difficulty
    ) -> Iterator[tuple[str, int | None]]:
        """Each answer, with the number of guesses that it gives: None if no end is in sight."""
        hangs = 0
        for line in lines:
            try:
                stage = self.choose(line, difficulty) if hangs < _MOST_HANGS else None
                yield line, stage.measure_limit() if stage and stage.winner is not None else NO_GAME
            except Broke as broke:
                hangs += broke.game.hung
                yield line, NO_GAME

    def limit_after(self, line: str, difficulty: Difficulty) -> int | None:
        """The number of guesses that one answer gives."""
        return next(self.limits([line], difficulty))[1]

    def line_for(self, difficulty: Difficulty, lines: Iterable[str]) -> str | None:
        """The first of these answers that gives this difficulty's number of guesses."""
        limits = self.limits(lines, difficulty)
        return next((line for line, limit in limits if limit == difficulty.limit), None)

    def limits_on_offer(self) -> dict[int | None, str]:
        """Each number of guesses that something on the menu gives, with an answer that gives it."""
        lines = [*self.choices, "easy", "medium", "hard", *"123"]
        limits = list(self.limits(lines, self.context.rules.difficulties[0]))
        return {limit: line for line, limit in reversed(limits) if limit != NO_GAME}

    def choice_for(self, difficulty: Difficulty) -> str | None:
        """The answer that gives this difficulty. If the menu shows some for it, one of those."""
        return self.line_for(difficulty, self.shown_for(difficulty) or self._guesses_at(difficulty))

    def _guesses_at(self, difficulty: Difficulty) -> list[str]:
        """What might choose a difficulty that the menu does not name."""
        is_cheater = difficulty.limit is None  # which alone may be kept off a menu
        name = difficulty.name or "Medium"
        spelt = [name.lower(), name, name.upper()]
        if is_cheater:
            spelt += self.context.names.words_for(name, self.text)
        elif self.names_difficulties and len(self.context.rules.difficulties) > 1:
            spelt = []
        # In English its word is "cheater". In another language it may be any word.
        is_english = self.names_difficulties and languages_of(self.text)[0].code == "en"
        unlisted = self.context.source.compared_strings() if is_cheater and not is_english else []
        return list(dict.fromkeys([*spelt, *self.choices, *"1234", *unlisted[:60]]))

    def nearest(self, difficulty: Difficulty) -> Stage | None:
        """What stands for a difficulty when no answer gives the right number of guesses."""
        if shown := self.shown_for(difficulty):
            working = [line for line in shown if self._starts_game(line, difficulty)]
            fallback = self.limit_after(UNKNOWN, difficulty)
            working.sort(key=lambda line: self.limit_after(line, difficulty) == fallback)
            return self.choose(working[0], difficulty) if working else None
        on_offer = self.limits_on_offer()
        if not on_offer:  # the game itself is broken, which other requirements will show
            return find_stage(Search(self.context, self.opening.script, difficulty), Roles())
        wanted = {other.limit for other in self.context.rules.difficulties}
        spare = [limit for limit in on_offer if limit and limit not in wanted]
        if not spare or len(on_offer) < len(wanted - {None}):
            return None
        closest = min(spare, key=lambda limit: abs(limit - (difficulty.limit or 0)))
        return self.choose(on_offer[closest], difficulty)

    def _starts_game(self, line: str, difficulty: Difficulty) -> bool:
        try:
            return self.choose(line, difficulty) is not None
        except Broke:
            return False


def find_menu(context: Context, opening: Game) -> Menu | None:
    """The question before the first guess that sets the difficulty, if there is one."""
    screens = [opening.shown(move) for move in range(opening.moves)]
    every = [
        Menu(context, opening, move, context.player.play(cut(opening.script, move)))
        for move in range(opening.moves)
    ]
    menus = [menu for menu in every if not is_small_talk(screens[menu.move])]
    named = [menu for menu in every if context.names.are_in(screens[menu.move])]
    for menu in reversed(named):
        asked = question(screens[menu.move])
        if menu in menus and (not mentions(asked, "quit") or context.names.are_in(asked)):
            return menu
    # "Type your choice and press Enter" sounds like small talk, but the answer matters.
    candidates = (
        (menu for menu in menus if asks(screens[menu.move], "difficulty")),
        (menu for menu in menus + named if len(menu.limits_on_offer()) > 1),
        (menu for menu in menus if _numbers_every_difficulty(menu)),
    )
    return next((menu for group in candidates for menu in group), None)


def _numbers_every_difficulty(menu: Menu) -> bool:
    """Whether the question shows 1, 2, 3, and each of them starts a game."""
    limited = [each for each in menu.context.rules.difficulties if each.limit]
    keys = [str(number) for number in range(1, len(limited) + 1)]
    return len(keys) > 1 and all(
        key in menu.choices and menu.limit_after(key, limited[0]) != NO_GAME for key in keys
    )


_ANSWERS = (7, 60, 5, 9, 14, 20)  # none of them is a usual key on a menu
_LAST_WORD = re.compile(r"\w*$")  # the top of "1 100"
_MISSES = range(99, 80, -1)


def find_setting(context: Context, questions: Iterable[Game]) -> Game | None:
    """The first question on the way to any of these whose answer sets the game's terms."""
    for game in questions:
        for move in range(game.moves):
            if not is_small_talk(game.shown(move)) and _sets_terms(context, game.script, move):
                return context.player.play(cut(game.script, move))
    return None


def _sets_terms(context: Context, script: Script, move: int) -> bool:
    """Two outcomes could be "too high" and "too low". Three are a setting."""
    found: set[Hashable] = set()
    for tried, number in enumerate(_ANSWERS):
        if tried == 2 and len(found) == 1 and None not in found:  # small or large, it is all one
            return False
        changed = answer(
            cut(script, move), _LAST_WORD.sub(str(number), script.lines[move], count=1)
        )
        if context.player.play(changed).hung:
            return False
        found.add(_terms(context, then(changed, *script.lines[move + 1 :])))
    return len(found - {None}) > 2


def _terms(context: Context, script: Script) -> Hashable:
    """The sizes of the draws, the length of a lost round, and where counting up ends."""
    game = context.player.play(script)
    if not game.waiting:
        return None
    sizes = frozenset(draw.size for draw in context.player.draws(then(script, 1)))
    lost, counted = (context.player.play(then(script, *each)) for each in (_MISSES, range(1, 61)))
    return sizes, lost.moves, counted.moves
