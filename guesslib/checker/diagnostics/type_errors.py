"""Diagnoses values of the wrong type, and text that `int()` or `float()` could not convert."""

import ast
import re

from guesslib.checker.diagnostics import name_errors
from guesslib.checker.diagnostics.error_context import Explanation, Rule, Scene, first_fit, in_words
from guesslib.checker.message import format_message

_NUMBER = "'(?:int|float)'"
_TEXT_AND_NUMBER = f"(?:'str' and {_NUMBER}|{_NUMBER} and 'str')"
_FUNCTION = "'(function|method|builtin_function_or_method)'"
# A line that keeps what a function gives back: the variable, and the function.
_KEEPS_RESULT = re.compile(r"\s*\w+\s*=\s*([\w.]+)\(")


def nothing(scene: Scene) -> Explanation | None:
    """None where a value was needed."""
    if "NoneType" not in scene.ending.message:
        return None
    holder = next(iter(scene.holding("NoneType")), None)
    lines = [scene.codes[number - 1] for number in scene.assignments(holder)] if holder else []
    calls = [found[1] for line in lines if (found := _KEEPS_RESULT.match(line))]
    if not holder:
        calls = [*scene.holding("function"), *re.findall(r"\(\s*(print)\(", scene.code)]
    subject = f"`{holder}`" if holder else "A value on this line"
    is_none = f"{subject} is `None`, which means “no value”"
    if "print" in calls:
        return Explanation(
            f"{is_none}. `print()` shows something on the screen, but gives nothing back.",
            "Use `input()` to get an answer from the player, and keep `print()` on its own line.",
        )
    if method := next((name for name in calls if name.endswith((".append", ".sort"))), None):
        return Explanation(
            f"{is_none}. `.{method.rpartition('.')[2]}` changes its list, and gives nothing back.",
            f"Put `{method}(...)` on a line of its own, with no `=` in front.",
        )
    if own := [name for name in calls if scene.types.get(name) == "function"]:
        return Explanation(
            f"{is_none}, because `{own[0]}()` ended without returning anything.",
            f"Printing a value is not returning it. Make every way through `{own[0]}` end with "
            "`return` and the value.",
        )
    return Explanation(
        f"{is_none}, so this line cannot use it.",
        f"Give it a real value first, or check for that with `if {holder or 'best'} is None:`.",
    )


def wrong_type(scene: Scene) -> Explanation | None:
    """A TypeError."""
    message = scene.ending.message
    if found := re.match(r"'(\w+)' object is not callable", message):
        return _not_callable(scene, found[1])
    convert = _how_to_get_a_number(scene)
    if re.search(f"not supported between instances of {_TEXT_AND_NUMBER}", message):
        return Explanation("This line compares text with a number, and Python cannot.", convert)
    if re.search(rf'concatenate str \(not "(int|float)|for \+=?: {_TEXT_AND_NUMBER}', message):
        return Explanation(
            "This line uses `+` between text and a number. Python cannot tell whether to join "
            "them or add them.",
            convert if _quoted_number(scene) else _how_to_join(scene),
        )
    if re.search(
        "unsupported operand.*'str'|'str' object cannot be interpreted|multiply sequence"
        "|not all arguments converted",
        message,
    ):
        return Explanation("This line needs a number, but it was given text.", convert)
    if re.search(f"{_FUNCTION} object is not subscriptable", message):
        return Explanation(
            "This line has square brackets after a function.",
            "A function is called with round ones, as in `print(...)`.",
        )
    if re.search(_FUNCTION, message):
        return Explanation(
            "This line uses a function itself, where it needs the value that the function gives.",
            "Look for a function with no `()` after it, here or where the variable got its value.",
        )
    return None


def _how_to_join(scene: Scene) -> str:
    number = next(iter(scene.holding("int") + scene.holding("float")), "number")
    if scene.code.startswith("print") and "input(" not in scene.code:
        join = f'use a comma in place of the `+`, as in `print("Guess", {number})`'
    else:
        join = f'put `f` before the quotes and the name in curly brackets: `f"Guess {{{number}}}"`'
    return f"To join them, {join}. To add them, turn the text into a number with `int()`."


def _how_to_get_a_number(scene: Scene) -> str:
    if quoted := _quoted_number(scene):
        number, digits = quoted
        return format_message(
            t'Line {number:line} has `"{digits}"` in quotes, which makes it text. '
            t"For the number, leave the quotes out: `{digits}`."
        )
    text = next(iter(scene.holding("str")), None)
    is_text = f"`{text}` holds text. " if text else ""
    origins = [scene.codes[number - 1] for number in scene.assignments(text)] if text else []
    if any("input(" in code for code in (scene.code, *origins)):
        cause = "`input()` always gives text, even when the player types digits. Turn it"
    else:
        cause = "Anything in quotes is text, and so is what `input()` gives. Turn digits"
    return (
        f"{is_text}{cause} into a number with `int({text or '...'})`, and use what that gives back."
    )


def _quoted_number(scene: Scene) -> tuple[int, str] | None:
    """The line and the digits of a number in quotes, such as "8", that the line to blame uses."""
    texts = scene.holding("str")
    used: list[ast.expr] = []
    for node in scene.nodes:
        match node:
            case ast.Assign([ast.Name(id=name)], value) if name in texts:
                used.append(value)
    for node in scene.here:
        match node:
            case ast.BinOp(left, _, right):
                used += [left, right]
            case ast.Compare(left, [ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE(), *_], others):
                used += [left, *others]
            case ast.Call(ast.Name(id="range"), arguments):
                used += arguments
    for node in used:
        match node:
            case ast.Constant(value=str(digits)) if digits.isdecimal():
                return node.lineno, digits[:40]
    return None


def _not_callable(scene: Scene, kind: str) -> Explanation:
    called = [name for name in scene.holding(kind) if scene.calls(name)]
    if not called:
        return Explanation(
            f"Round brackets come straight after {in_words(kind)}, so Python tries to call it "
            "like a function.",
            "Look for a missing comma, `+` or `*` in front of a `(`.",
        )
    name = called[0]
    if kind == "module":
        inner = "randint" if name == "random" else name
        return Explanation(
            f"`{name}` is a module: a box of functions. It cannot be called itself.",
            f"Name the function too, as in `{name}.{inner}(...)`.",
        )
    advice = "If a variable and a function share this name, rename one of them."
    if kind in ("dict", "list"):
        advice = f"To look something up in it, use square brackets: `{name}[...]`."
    return name_errors.hidden(scene, name, kind) or Explanation(
        f"`{name}` is {in_words(kind)} here, but the round brackets call it like a function.",
        advice,
    )


_NOT_A_NUMBER = (
    r"(invalid literal for|could not convert string to) (?P<function>int|float)"
    r"(\(\) with base 10)?: "
)
_QUOTED = (
    Rule(
        "This line gives `int()` the question itself, and not the player's answer.",
        'Ask with `input()` first: `int(input("Your guess: "))`.',
        says=_NOT_A_NUMBER + r"'.*[:?>] *'$",
        code=r'int\(""\)',
    ),
    Rule(
        "This line tried to turn the text `{text}` into a number, and it is not one.",
        "If that text is in quotes in your program, you may have meant a variable: "
        "leave the quotes out.",
        says=_NOT_A_NUMBER + r"'(?P<text>[^`]{1,40})'$",
        code=r'(int|float)\(""\)',
    ),
)
_NEARLY_NUMBERS = (
    Rule(
        "This line tried to turn empty text into a number. That is what `input()` gives when the "
        "player just presses Enter.",
        "`{function}()` needs digits, such as `42`.",
        says=_NOT_A_NUMBER + "' *'$",
    ),
    Rule(
        "`int()` reads only whole numbers, and it was given `{text}`.",
        "It needs digits with no decimal point, such as `42`.",
        says=_NOT_A_NUMBER + r"'(?P<text>-?\d*\.\d+)'$",
    ),
)
_WORD = Rule(
    "This line tried to turn the text `{text}` into a number, and it is not one.",
    "`{function}()` needs digits, such as `42`, so the player has to type a number here.",
    says=_NOT_A_NUMBER + r"""['"](?P<text>[^`]{0,40})(?<!['"])""",
)
_WANTED_WORD = _WORD._replace(
    advice="`{function}()` needs digits, such as `42`. If the answer to this question is meant to "
    "be a word, keep it as text: use `input()` with no `{function}()` around it."
)
_AWAITED_WORD = _WORD._replace(
    advice="Your program looks for that word, but too late. Keep the answer as text, compare it "
    "with the word, and use `{function}()` only after that."
)


def not_a_number(scene: Scene) -> Explanation | None:
    """A ValueError from one of the two."""
    if found := first_fit(_QUOTED, scene):
        return found
    found = first_fit((*_NEARLY_NUMBERS, _rule_for_word(scene)), scene)
    if found and any(isinstance(node, ast.Try) for node in scene.nodes):
        catch = "To ask again after a slip, put this line in a `try` with `except ValueError:`."
        return found._replace(advice=format_message(t"{found.advice} {catch}"))
    return found


def _rule_for_word(scene: Scene) -> Rule:
    if _needs_no_number(scene):
        return _WANTED_WORD
    compared = (node.comparators[0] for node in scene.nodes if isinstance(node, ast.Compare))
    words = (each.value for each in compared if isinstance(each, ast.Constant))
    is_awaited = any(
        isinstance(w, str) and scene.ending.message.lower().endswith(f"'{w}'") for w in words
    )
    return _AWAITED_WORD if is_awaited else _WORD


def _needs_no_number(scene: Scene) -> bool:
    """Whether the number is thrown away or only compared with words, so that text would do."""
    for node in scene.nodes:
        if isinstance(node, ast.stmt) and node.lineno == scene.number:
            match node:
                case ast.Expr(ast.Call(ast.Name(id="int" | "float"))):
                    return True
                case ast.Assign([ast.Name(id=name)], ast.Call(ast.Name(id="int" | "float"))):
                    return _only_compared_with_words(scene, name)
    return False


def _only_compared_with_words(scene: Scene, name: str) -> bool:
    uses = comparisons = 0
    for node in scene.nodes:
        match node:
            case ast.Name(id=used, ctx=ast.Load()) if used == name:
                uses += 1
            case ast.Compare(ast.Name(id=used), _, [ast.Constant(value=str(word))]) if used == name:
                comparisons += not word.isdigit()
    return comparisons == uses > 0
