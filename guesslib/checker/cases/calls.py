"""Calls a program's functions, and looks at what they return and at the files that they leave."""

import ast
from collections.abc import Sequence
from dataclasses import replace
from math import isclose

from guesslib.checker import diagnostics
from guesslib.checker.cases.model import Case, play_case
from guesslib.checker.cases.slicing import definitions
from guesslib.checker.execution import Broke, Game, Player
from guesslib.checker.nlp.tokenizer import lines
from guesslib.checker.outcomes import NotMet, Unsure
from guesslib.checker.report import clipped
from guesslib.checker.requirement import Trial
from guesslib.checker.verdict import Example
from guesslib.runner import Program

PROMPT = ">>> "
# The value is shown as part of the next prompt, where nothing that is printed can mix with it.
_LOOP = f"""

__value = ""  # from here on, I call your functions
while True:
    __value = repr(eval(input(__value + {PROMPT!r}))) + "\\n"
"""


def with_prompt(source: str) -> str:
    """The program, followed by the prompt."""
    return source.rstrip() + _LOOP


def prompt_line(program: str) -> int:
    """The number of the line that asks, in a program that has the prompt."""
    return program.count("\n")


def typing_calls(case: Case) -> Case:
    """The case with its calls typed first, and then whatever the last of them asks for."""
    calls = (*case.before, case.call)
    return replace(case, lines=calls + case.lines, pauses=(0.0,) * len(calls) + case.pauses)


def values_at_prompt(game: Game, program: str) -> list[str]:
    """The repr of each expression that was typed and came to a value."""
    prompts = [read.prompt for read in game.transcript.reads if read.line == prompt_line(program)]
    return [prompt.removesuffix(f"\n{PROMPT}") for prompt in prompts[1:]]


_UNREADABLE = object()


def check_calls(trial: Trial, cases: Sequence[Case]) -> None:
    """The rest of the program is left out, so it is free to play a game or try things."""
    text = with_prompt(definitions(trial.source))
    with Program(text, bounded=True) as program:
        player = Player(program)
        try:
            for case in cases:
                _check_call(player, case, text)
        except Broke as broke:
            raise breakdown(broke.game, text) from None


def breakdown(game: Game, text: str) -> NotMet | Unsure:
    """Why a run of an excerpt broke. The judge would explain it against the whole program."""
    ending = game.transcript.ending
    problem = replace(diagnostics.explain(text, ending), example=evidence(game, text))
    if diagnostics.is_ours(ending):
        return Unsure(problem.message, advice=problem.advice, example=problem.example)
    return NotMet.of(problem)


def evidence(game: Game, text: str) -> Example:
    """The run, with the excerpt that the stepper needs to play it again."""
    return replace(game.example(), source=text)


def literal(text: str) -> object:
    """The value that a repr stands for, or one that equals no literal."""
    try:
        return ast.literal_eval(text)
    except ValueError, TypeError, SyntaxError, RecursionError, MemoryError:
        return _UNREADABLE


def is_literal(text: str) -> bool:
    """Whether the text spells out a value, as `[1, 'a']` does."""
    return literal(text) is not _UNREADABLE


def _check_call(player: Player, case: Case, text: str) -> None:
    typing = typing_calls(case)
    game = play_case(player, typing)
    values = values_at_prompt(game, text)
    if len(values) <= len(case.before):
        raise _no_value(game, text, (*case.before, case.call)[len(values)], bool(case.lines))
    if game.broke or len(values) > len(case.before) + 1:
        message = f"`{case.call}` returned before it had asked for all that I had to type."
        raise NotMet(message, example=evidence(game, text))
    if case.returns and not _is_same(literal(values[-1]), literal(case.returns)):
        raise _wrong_value(case, values[-1], evidence(game, text))
    for name, wanted in case.leaves:
        game = play_case(player, typing.then(f"open({name!r}).read()"))
        left = None if game.broke else str(literal(values_at_prompt(game, text)[-1]))
        if left is None or lines(left) != lines(wanted):
            found = "there was no such file" if left is None else f"it held `{clipped(repr(left))}`"
            raise NotMet(
                f"After `{case.call}` I opened `{name}`, and {found}.",
                expected=f"`{wanted!r}`",
                example=evidence(game, text),
            )


def _no_value(game: Game, text: str, call: str, may_ask: bool) -> Exception:
    ending = game.transcript.ending
    if not game.broke:
        fault = "asked for more than I had to type" if game.waiting else "ended the whole program"
        advice = "A function gets its values from its parameters, and answers with `return`."
        if may_ask and game.waiting:
            advice = "Look at what ends its loop, and ask only for what the task lists."
        return NotMet(
            f"I called `{call}`, and it {fault}.", advice=advice, example=evidence(game, text)
        )
    if ending.line != prompt_line(text):
        return Broke(game)
    is_missing = ending.error == "NameError"
    return NotMet(
        f"Your program has no function called `{ending.name}`."
        if is_missing
        else f"I could not call `{call}`: {ending.message}.",
        advice="Give your `def` the name and the parameters that the task asks for.",
        example=evidence(game, text),
    )


def _wrong_value(case: Case, value: str, example: Example) -> NotMet:
    advice = ""
    if value == "None":
        advice = "`None` is what comes back when no `return` is reached. Printing is not returning."
    elif literal(value) == case.returns:
        advice = "That is a string, as its quotes show. Return the value itself."
    likely = (m.advice for m in case.mistakes if _is_same(literal(value), literal(m.returns)))
    return NotMet(
        f"I called `{case.call}`, and it returned `{clipped(value)}`.",
        expected=f"`{case.returns}`",
        advice=next(likely, advice),
        example=example,
    )


def _is_same(found: object, wanted: object) -> bool:
    """Equal, but for the last digits of a fraction."""
    if isinstance(found, float) and isinstance(wanted, int | float):
        return isclose(found, wanted, abs_tol=1e-9)
    if isinstance(found, list | tuple) and isinstance(wanted, type(found)):
        return len(found) == len(wanted) and all(map(_is_same, found, wanted, strict=True))
    return found == wanted
