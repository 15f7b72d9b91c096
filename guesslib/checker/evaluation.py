"""Reaches a verdict: tries each requirement in turn on one program."""

import ast
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from guesslib.checker import diagnostics
from guesslib.checker.comparison import masked
from guesslib.checker.diagnostics.lint import with_likely_slip
from guesslib.checker.discovery.context import Context
from guesslib.checker.execution import Broke, Game, Player
from guesslib.checker.nlp.classifier import Reader
from guesslib.checker.nlp.glossary import (
    ANSWER_MEANINGS,
    MESSAGE_MEANINGS,
    Glossary,
    blank_line,
    entries_in,
)
from guesslib.checker.outcomes import NotMet, NotReached, Unread, Unsure, listed
from guesslib.checker.requirement import Requirement, Tip, Trial
from guesslib.checker.source import Source, name_of
from guesslib.checker.verdict import Finding, Problem, State, Status, Verdict
from guesslib.game.rules import Rules
from guesslib.runner import Program


def explain(game: Game, source: Source) -> Problem:
    """What went wrong in a game that broke, with that game as the example."""
    ending = game.transcript.ending
    problem = replace(diagnostics.explain(source.text, ending), example=game.example())
    if ending.kind in ("endless", "flood") and game.moves and _never_asks(source, ending.line):
        advice = (
            "A `while` loop looks at its condition only at the top of each pass, and sees only what"
            " the variables hold then. If nothing inside the loop asks for a new answer, the"
            " condition never changes. Check that there is an `input()` inside the loop."
        )
        return replace(problem, advice=advice)
    return problem


def describe(game: Game, source: Source) -> tuple[State, Problem]:
    """A breakdown fails, unless it comes of something that only the checker lacks or forbids."""
    return "unsure" if diagnostics.is_ours(game.transcript.ending) else "not met", explain(
        game, source
    )


def blame(broke: Broke, source: Source) -> Problem:
    """For a requirement that owns a crash. One that is not the program's fault is raised again."""
    if diagnostics.is_ours(broke.game.transcript.ending):
        raise broke
    return explain(broke.game, source)


def _never_asks(source: Source, line: int | None) -> bool:
    """Whether that line is in a `while` loop with no `input()` of its own."""
    return any(
        loop.lineno <= (line or 0) <= (loop.end_lineno or 0)
        and "input" not in map(name_of, ast.walk(loop))
        for loop in source.find(ast.While)
    )


_MOST_LINES = 40


def offer_glossary(unread: Sequence[Unread]) -> str:
    """One offer for the whole game, so that one edit is enough.

    The meanings are left blank and the lines are sorted. If we filled them in from the game's
    behaviour, a game with swapped messages would pass by pasting them.
    """
    texts = {masked(text): text for doubt in reversed(unread) for text in doubt.texts}
    wanted = {meaning for doubt in unread for meaning in doubt.meanings}
    meanings = [f"`{each}`" for each in MESSAGE_MEANINGS + ANSWER_MEANINGS if each in wanted]
    lines = [blank_line(text) for text in sorted(texts.values())[:_MOST_LINES]]
    return "\n".join(
        [
            "Tell me what your words mean. Copy these comments into your program, and replace each"
            f" `...` with what the words say to a player: {listed(meanings, 'or')}. Leave out any"
            " line that says none of those.",
            *lines,
        ]
    )


LOST_TRACK = "I lost track of what your game was doing"


@dataclass(frozen=True)
class _Result:
    state: State = "not reached"
    problem: Problem | None = None  # for "not reached", its reason
    unread: list[Unread] = field(default_factory=list)


def judge(
    id: str, rules: Rules, requirements: Sequence[Requirement], text: str, tips: Sequence[Tip] = ()
) -> Verdict:
    """Play the program, and say how it does on each requirement."""
    source = Source(text)
    glossary = Glossary(entries_in(source.comments()) if "means" in text.lower() else ())
    repeated = [each.in_later_rounds for each in requirements if each.in_later_rounds]
    prefetches = [each.prefetch for each in requirements if each.prefetch]
    with Program(text, bounded=True) as program:
        context = Context(Player(program), source, rules, Reader(glossary))
        trial = Trial(context, repeated, prefetches)
        findings = tuple(_findings(requirements, _try_all(requirements, trial), rules))
        status = _status(findings)
        for tip in tips if status == "pass" else ():
            with suppress(Broke, Unsure):  # a tip costs nothing, so neither does a game for it
                trial.tips += filter(None, [tip(trial)])
    advice = tuple(dict.fromkeys(trial.tips)) if status != "fail" else ()
    return Verdict(
        id, status, findings, advice, glossary.entries, is_repeatable=trial.player.is_repeatable
    )


def _try_all(requirements: Sequence[Requirement], trial: Trial) -> dict[str, _Result]:
    """A breakdown in any game counts against the first requirement, and ends the trial."""
    results: dict[str, _Result] = {}
    failed: set[str] = set()
    for requirement in requirements:
        broken = None
        try:
            result = _try(requirement, trial)
        except Broke as broke:
            broken = broke.game
        if broken := trial.player.stalled or broken:
            return results | {requirements[0].id: _Result(*describe(broken, trial.source))}
        if result.state == "not met":
            result = _Result() if failed.intersection(requirement.needs) else result
            failed.add(requirement.id)
        results[requirement.id] = result
    return results


def _try(requirement: Requirement, trial: Trial) -> _Result:
    trial.doubts.clear()
    try:
        requirement.check(trial)
    except NotMet as not_met:
        return _Result("not met", with_likely_slip(requirement.id, not_met.problem, trial.source))
    except NotReached as not_reached:
        if not trial.doubts:
            return _Result("not reached", not_reached.problem)
    except Unsure as unsure:
        trial.doubt(unsure)
    except (LookupError, ValueError, ArithmeticError) as error:
        # No program may take down a class's grading by behaving in a way that we never foresaw.
        import logging  # slow to import, and seldom needed

        logging.getLogger(__name__).exception("The requirement %s raised", requirement.id)
        trial.doubt(Unsure(f"{LOST_TRACK} ({error!r}).", advice="Ask your instructor to play it."))
    if not trial.doubts:
        return _Result("met")
    unread = [doubt for doubt in trial.doubts if isinstance(doubt, Unread)]
    return _Result("unsure", trial.doubts[0].problem, unread)


def _findings(
    requirements: Sequence[Requirement], results: dict[str, _Result], rules: Rules
) -> Iterator[Finding]:
    """Where nothing else explains why a requirement was not reached, its own reason does."""
    is_explained = any(result.state in ("not met", "unsure") for result in results.values())
    unread = [doubt for result in results.values() for doubt in result.unread]
    for requirement in requirements:
        result = results.get(requirement.id, _Result())
        state, problem = result.state, result.problem
        if state == "not reached":
            state, problem = (state, None) if is_explained else ("unsure", problem)
            is_explained = True
        elif problem and result.unread and not problem.advice:
            problem = replace(problem, advice=offer_glossary(unread))
        yield Finding(requirement.id, requirement.sentence(rules), state, problem)


def _status(findings: Sequence[Finding]) -> Status:
    states = {finding.state for finding in findings}
    if "not met" in states:
        return "fail"
    return "pass" if states == {"met"} else "unsure"
