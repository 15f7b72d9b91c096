"""Tips for a program that passes without the lesson's idea. They cost nothing."""

import ast
import re

from guesslib.checker.nlp.prompts import lists_options
from guesslib.checker.nlp.tokenizer import words
from guesslib.checker.requirement import Trial
from guesslib.checker.requirements.difficulty import CHEATER_MISSES, endless_misses
from guesslib.checker.source import Source, name_of
from guesslib.runner import run

_A_LABEL = r"\W{1,3}[^\W\d]{3}"


def pasted_copies(trial: Trial) -> str | None:
    """Each guess of a lost round is read by a line of its own."""
    loss = trial.stages[0].lose()
    sites = {read.site for read in loss.game.transcript.reads} & loss.roles.guesses
    if len(sites) < max(3, len(loss.guesses)) or _calls_itself(trial.source):
        return None
    return (
        "Your game asks for each guess with a copy of the same lines. A loop says them once, and"
        " would give ten guesses as easily as four. Try it with `for`."
    )


def _calls_itself(source: Source) -> bool:
    return any(
        isinstance(node, ast.Call) and name_of(node.func) == function.name
        for function in source.find(ast.FunctionDef)
        for node in ast.walk(function)
    )


def big_number(trial: Trial) -> str | None:
    """With its big numbers made small, Cheater runs out of guesses."""
    stage, lines = trial.stages[-1], trial.source.text.encode().splitlines(keepends=True)
    big = list(filter(_is_big, trial.source.find(ast.expr)))
    for node in big:  # each keeps its width, so that the calls around it keep their places
        line, start, end = lines[node.lineno - 1], node.col_offset, node.end_col_offset or 0
        lines[node.lineno - 1] = line[:start] + b"99".ljust(end - start) + line[end:]
    if not big or stage.difficulty.high > CHEATER_MISSES:
        return None
    script = stage.play(endless_misses(stage)[:200]).game.script
    if len(run(b"".join(lines).decode(), script).typed) >= len(script.lines):
        return None
    return (
        "Your Cheater has a big number of guesses, and a big limit is still a limit. A `while` loop"
        " whose condition stays true for a cheater has no limit at all."
    )


def _is_big(node: ast.expr) -> bool:
    match node:
        case ast.Constant(int(value) | float(value)):
            return value > CHEATER_MISSES
        case ast.BinOp(ast.Constant(), ast.Pow(), ast.Constant()) | ast.Attribute(attr="maxsize"):
            return node.lineno == node.end_lineno
    return False


def unnamed_choices(trial: Trial) -> str | None:
    """The menu shows no name of a difficulty, and no word that works."""
    menu = trial.map.menu
    if not menu or menu.names_difficulties or lists_options(menu.text):
        return None
    typed = list(trial.map.choices.values())
    shown = set(words(menu.text))
    is_named = all(len(line) > 1 and shown.issuperset(words(line)) for line in typed[:2])
    is_labelled = all(re.search(re.escape(key) + _A_LABEL, menu.text) for key in typed)
    if is_named or is_labelled:
        return None
    return "Your menu does not name its choices, so a player has to guess them. Show each one."


def idle_function(trial: Trial) -> str | None:
    """No function that the program calls does anything."""
    used = {name.id for name in trial.source.find(ast.Name)}
    used |= {attribute.attr for attribute in trial.source.find(ast.Attribute)}
    functions = [f for f in trial.source.find(ast.FunctionDef) if f.name in used or "__" in f.name]
    parts = (node for function in functions for line in function.body for node in ast.walk(line))
    if any(isinstance(node, ast.Call | ast.Name) and not _is_stored(node) for node in parts):
        return None
    return (
        "Your function does nothing for the game. Give it a real job, such as asking for a guess"
        " and returning it."
    )


def _is_stored(node: ast.AST) -> bool:
    return isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)


def bare_except(trial: Trial) -> str | None:
    """An `except` names no error."""
    bare = [handler for handler in trial.source.find(ast.ExceptHandler) if handler.type is None]
    if not bare:
        return None
    return (
        "A bare `except:` catches every error, so it also hides your own typing mistakes. Name the"
        " one that you expect: `except ValueError:`."
    )


def no_dictionary(trial: Trial) -> str | None:
    """The program makes no dictionary."""
    if trial.source.has(ast.Dict, ast.DictComp) or trial.source.calls("dict", "defaultdict"):
        return None
    return (
        "Your game works without a dictionary. With one, each level's numbers stand in one place,"
        " and a new level is one more line."
    )
