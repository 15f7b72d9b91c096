"""Explores a program once, and gives the map that requirements read."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from guesslib.checker.discovery.context import Context, ordinary_guesses
from guesslib.checker.discovery.first_prompt import any_answers, find_way, most_like_a_guess
from guesslib.checker.discovery.input_roles import Roles
from guesslib.checker.discovery.menu import Menu, find_menu, find_setting
from guesslib.checker.discovery.play_again import ReplayQuestion
from guesslib.checker.discovery.round_driver import Stage, find_stage
from guesslib.checker.discovery.round_result import Move
from guesslib.checker.discovery.secret import Search
from guesslib.checker.execution import START, Broke, Game, cut, then
from guesslib.checker.nlp.lexicon import familiar_language
from guesslib.checker.nlp.prompts import question
from guesslib.checker.outcomes import NotReached, listed, quoted
from guesslib.game.rules import Difficulty


@dataclass(frozen=True)
class ProgramMap:
    """What exploring found. Print it to see."""

    questions: tuple[Game, ...]  # each that was met in the search for the first guess
    opening: Game | None = None  # waiting for the first guess
    setting: Game | None = None  # waiting at a question that sets the range or the limit
    menu: Menu | None = None
    choices: Mapping[Difficulty, str] = field(default_factory=dict)  # that give the right limit
    stages: Mapping[Difficulty, Stage] = field(default_factory=dict)  # those that can be reached
    yes: str | None = None  # the answer that starts another round, if the rules have one
    language: str | None = None  # its code, if we have a file of its words

    def __str__(self) -> str:
        return "\n".join(self._lines())

    def _lines(self) -> Iterator[str]:
        yield f"language: {self.language or 'unknown'}"
        places = {"setting": self.setting, "menu": self.menu and self.menu.question}
        for label, game in {**places, "first guess": self.opening}.items():
            if game:
                line = game.transcript.reads[-1].line
                yield f"{label}: line {line}, {quoted(question(game.last_shown))}"
        for difficulty, stage in self.stages.items():
            typed = listed(map(quoted, stage.search.script.lines)) or "nothing"
            drawn = listed(f"line {draw.line}" for draw in stage.draws) or "no draw"
            yield f"{difficulty.name or 'round'}: type {typed}; {stage.winner} wins, from {drawn}"
        if self.yes is not None:
            yield f"again: type {quoted(self.yes)}"


def explore(context: Context) -> ProgramMap:
    """Raises Broke if the program breaks before a round can be played."""
    start = Search(context, START, context.rules.difficulties[0])
    context.player.prefetch([start.probing])
    way = find_way(start, partial(any_answers, context), Roles())
    opening = way.script and context.player.play(way.script)
    has_secret = not context.rules.echoes_guess
    if has_secret and (setting := find_setting(context, [opening] if opening else way.questions)):
        return ProgramMap(way.questions, setting=setting)
    if not (opening := opening or most_like_a_guess(start, way.questions)):
        if way.broken:
            raise Broke(way.broken)
        return ProgramMap(way.questions)
    opening = _without_pause(start, opening)
    found = ProgramMap(way.questions, opening, language=_language(start, opening))
    return _with_stages(context, found, opening) if has_secret else found


def _without_pause(start: Search, opening: Game) -> Game:
    """The opening, with a question that comes before every guess answered automatically."""
    script, last = opening.script, opening.read(opening.moves - 1) if opening.moves else None
    if not last or start.difficulty.limit == 1:
        return opening
    if replace(start, script=script).probe().place != last.site:
        return opening
    script = script._replace(asides=(*script.asides, (last.site, script.lines[-1])))
    return start.context.player.play(cut(script, opening.moves - 1))


def _language(start: Search, opening: Game) -> str | None:
    search = replace(start, script=opening.script)
    likely = search.likely_secrets()[:1]
    tried = [n + step for n in likely for step in (-1, 0)] or ordinary_guesses(start.difficulty)
    games = [search.probe(), *map(start.context.player.play, map(search.guess, tried))]
    screens = {game.shown(move) for game in games for move in range(game.moves + 1)}
    language = familiar_language("\n".join(screens))
    return language.code if language else None


def _with_stages(context: Context, found: ProgramMap, opening: Game) -> ProgramMap:
    menu, difficulties = find_menu(context, opening), context.rules.difficulties
    choices, stages = {}, {}
    for difficulty in difficulties:
        if menu and (line := menu.choice_for(difficulty)) is not None:
            choices[difficulty] = line
            stage = menu.choose(line, difficulty)
        elif len(difficulties) == 1:
            stage = find_stage(Search(context, opening.script, difficulty), Roles())
        else:
            stage = menu.nearest(difficulty) if menu and difficulty.limit else None
        if stage:
            stages[difficulty] = stage
    stages = _knowing_their_reads(stages)
    yes = None
    if context.rules.offers_replay and (first := stages.get(difficulties[0])):
        with suppress(Broke, NotReached):  # the requirements will meet it, and explain it
            yes = ReplayQuestion(context, menu, first.win(2)).yes(first)
    return replace(found, menu=menu, choices=choices, stages=stages, yes=yes)


def _knowing_their_reads(stages: dict[Difficulty, Stage]) -> dict[Difficulty, Stage]:
    """Play the usual kinds of round on each stage, and give every stage the roles that they met."""
    roles = Roles()
    for stage in stages.values():
        roles |= stage.roles
        rounds = list(_usual_rounds(stage)) if stage.winner is not None else []
        stage.player.prefetch(then(stage.search.script, *moves) for moves in rounds)
        for moves in rounds:
            with suppress(Broke):
                roles = stage.with_roles(roles).play(moves).roles
    return {difficulty: stage.with_roles(roles) for difficulty, stage in stages.items()}


def _usual_rounds(stage: Stage) -> Iterator[list[Move]]:
    yield [*stage.misses(1)]
    yield [ordinary_guesses(stage.difficulty)[0]]
    yield [stage.secret]
    yield [*stage.misses(1), stage.secret]
    yield [*stage.misses(stage.difficulty.limit or 6)]
