"""Names that have no value, or not the value that the learner thinks."""

import re

from guesslib.checker.diagnostics import import_errors
from guesslib.checker.diagnostics.error_context import Explanation, Scene, in_words, likely
from guesslib.checker.message import format_message

_BUILT_INS = "print input int str float len range round abs min max sum exit quit list".split()  # noqa: SIM905
_VALUES = ["True", "False", "None"]
_STATEMENTS = ["break", "continue", "return", "pass"]
_ERRORS = ["ValueError", "KeyError", "TypeError", "FileNotFoundError", "Exception"]
_OTHER_LANGUAGES = {"raw_input": "input", "xrange": "range", "null": "None", "println": "print"}
_METHODS = {
    "str": ["lower", "upper", "strip", "startswith", "endswith", "isdigit", "capitalize", "title"],
    "list": ["append", "pop", "remove", "sort", "index", "count"],
    "dict": ["get", "items", "keys", "values"],
}


def unknown(scene: Scene) -> Explanation:
    """A NameError."""
    name = scene.ending.name
    not_known = f"Python does not know the name `{name}`."
    if not name.isidentifier():
        return Explanation("Python does not know a name on this line.", "Check the spelling.")
    if name in _OTHER_LANGUAGES:
        return Explanation(not_known, f"Python 3 calls it `{_OTHER_LANGUAGES[name]}`.")
    if re.match(rf"except\b[^:]*\b{name}\b", scene.code):
        return _unknown_error(name)
    if found := _compared_not_stored(scene, name):
        return found
    elsewhere = [number for number in scene.assignments(name) if number != scene.number]
    if elsewhere:
        return _no_value_yet(scene, name, elsewhere[0])
    if found := import_errors.missing_import(scene, name):
        return found
    if meant := _meant(scene, name):
        capitals = " Capital letters matter." if meant.lower() == name.lower() else ""
        return Explanation(not_known, f"Did you mean `{meant}`?{capitals}")
    if scene.assignments(name):
        return _needs_a_start(name)
    if scene.calls(name):
        return Explanation(not_known, f"Check its spelling, or make it first with `def {name}`.")
    return Explanation(
        not_known,
        f'If it is text, put it in quotes: `"{name}"`. If it is a variable, give it a value '
        "first. Your program cannot see variables from other cells.",
    )


def unbound(scene: Scene) -> Explanation:
    """An UnboundLocalError."""
    found = re.search(r"variable '(\w+)'", scene.ending.message)
    name, here = found[1] if found else "variable", scene.number or 1
    if compared := _compared_not_stored(scene, name):
        return compared
    function = scene.block_of(here, "def") or 0
    inside = [
        number
        for number in scene.assignments(name)[:50]
        if number > function and scene.block_of(number, "def") == function
    ]
    earlier = [number for number in inside if number < here]
    if earlier and (scene.block_of(earlier[0], "try") or name not in scene.types):
        return _no_value_yet(scene, name, earlier[0])
    if scene.types.get(name) in ("function", "module") or name in _BUILT_INS:
        return Explanation(
            f"This function makes a variable called `{name}`, which hides the `{name}` "
            "that this line needs.",
            "Give your variable another name.",
        )
    if name in scene.types:
        return Explanation(
            f"This function assigns to `{name}`, so Python makes a new `{name}` just for the "
            "function. That one has no value yet, and it hides the one outside.",
            "Pass the value in as a parameter, `return` the new one, and store it where you call "
            "the function. Or keep it in a dictionary: a function can change one of its entries.",
        )
    later = [number for number in inside if number > here]
    return _no_value_yet(scene, name, later[0]) if later else _needs_a_start(name)


def hidden(scene: Scene, name: str, kind: str) -> Explanation | None:
    """The learner's own variable or function has taken the name of one of Python's."""
    if name not in (*_BUILT_INS, *import_errors.CONTENTS) or not (lines := scene.assignments(name)):
        return None
    yours = "function" if kind == "function" else "variable"
    return Explanation(
        format_message(
            t"Line {lines[0]:line} makes `{name}` the name of your own {yours}. From then on "
            t"`{name}` is {in_words(kind)}, and Python's own `{name}` is out of reach."
        ),
        format_message(
            t"Give your {yours} another name, on line {lines[0]:line} and wherever you use it."
        ),
    )


def no_attribute(scene: Scene) -> Explanation | None:
    """An AttributeError."""
    message = scene.ending.message
    if found := re.match(r"module '([\w.]+)' has no attribute '(\w+)'", message):
        return import_errors.not_in_module(found[1], found[2])
    if not (found := re.match(r"'(\w+)' object has no attribute '(\w+)'", message)):
        return None
    kind, name = found.groups()
    owner = next((before for before, after in scene.dotted if after == name), "")
    if explanation := hidden(scene, owner, kind):
        return explanation
    lacks = f"{in_words(kind)}, which has no `.{name}`."
    lacks = f"`{owner}` is {lacks}" if owner else f"The value before the dot is {lacks}"
    if in_words(kind) == "a function" and owner in import_errors.CONTENTS:
        return Explanation(lacks, f"Write `import {owner}` in place of `from {owner} import ...`.")
    if in_words(kind) == "a function":
        return Explanation(lacks, f"Call the function first, with `()`, and then use `.{name}`.")
    if kind in ("int", "float") and name in _METHODS["str"]:
        return Explanation(lacks, f"`.{name}()` is for text. Use it before `int()`, not after.")
    meant = likely(name, _METHODS.get(kind, ()), 0.65)
    return Explanation(lacks, f"Did you mean `.{meant}`?" if meant else "Check its spelling.")


def _meant(scene: Scene, name: str) -> str | None:
    """What `name` may be a misspelling of, among the words that could stand where it does."""
    candidates = list(scene.types)
    if scene.calls(name):
        candidates += _BUILT_INS
    if re.search(rf"(^|:\s*){name}\s*(\(.*\))?$", scene.code):
        candidates += _STATEMENTS
    if name[0].isupper() or name.capitalize() in _VALUES:
        candidates += _VALUES + _ERRORS
    # In a short name, two swapped letters are too big a change for `likely`.
    swaps = {name[:at] + name[at + 1] + name[at] + name[at + 2 :] for at in range(len(name) - 1)}
    swapped = (word for word in (*candidates, *_VALUES) if word in swaps - {name})
    return likely(name, candidates) or next(swapped, None)


def _compared_not_stored(scene: Scene, name: str) -> Explanation | None:
    if scene.number not in scene.idle_comparisons(name):
        return None
    return Explanation(
        f"`{name}` has no value yet. Two equals signs, `==`, compare two values and store nothing.",
        f"To give `{name}` a value, use one: `{name} = ...`.",
    )


def _unknown_error(name: str) -> Explanation:
    meant = likely(name, _ERRORS, 0.6) or "ValueError"
    return Explanation(
        f"Python does not know an error called `{name}`.",
        f"Check its spelling. Did you mean `{meant}`? Capital letters matter.",
    )


def _needs_a_start(name: str) -> Explanation:
    return Explanation(
        f"This line works out a new `{name}` from the old one, but there is no old one yet.",
        f"Give it a starting value further up, before any loop, such as `{name} = 0`.",
    )


def _no_value_yet(scene: Scene, name: str, given: int) -> Explanation:
    here = scene.number or given
    function = scene.block_of(given, "def")
    if function and function != scene.block_of(here, "def"):
        return Explanation(
            format_message(
                t"`{name}` is made inside a function, on line {given:line}, and exists only in "
                t"there."
            ),
            "Have that function `return` it, and store the result where you call the function.",
        )
    if given < here and scene.block_of(given, "try"):
        leave = f"`break` or `return {name}`" if function else "`break`"
        return Explanation(
            format_message(
                t"`{name}` has no value, because the `try` failed before line {given:line} could "
                t"give it one. After `except`, Python carries on downwards: it does not try again "
                t"by itself."
            ),
            format_message(
                t"To ask again, the `try` needs a `while True:` loop of its own. Leave that loop "
                t"with {leave} at the end of the `try` block, which is reached only if line "
                t"{given:line} worked."
            ),
        )
    if re.match(r"\s*def\b", scene.codes[given - 1]):
        return Explanation(
            format_message(
                t"This line uses `{name}` before the `def` on line {given:line} has made it."
            ),
            "Python works from the top down. Move the function above the line that starts it off.",
        )
    if given < here:
        return Explanation(
            format_message(
                t"`{name}` has no value. Line {given:line} would give it one, but did not run this "
                t"time."
            ),
            f"Make sure that `{name}` gets a value whichever way your `if`s go: "
            "add an `else`, or give it a starting value before them.",
        )
    return Explanation(
        format_message(t"This line uses `{name}` before line {given:line} has given it a value."),
        f"Python works from the top down. Give `{name}` a value above this line.",
    )
