"""Programs that stopped with an exception."""

import ast
import re
from collections.abc import Callable

from guesslib.checker.diagnostics import environment_errors, import_errors, name_errors, type_errors
from guesslib.checker.diagnostics.error_context import Explanation, Rule, Scene, first_fit

_RULES = (
    Rule(
        "There is no number to draw, because the range is empty.",
        "`randrange` leaves out its top end, so that has to be above the bottom one. "
        "`random.randint` includes both ends.",
        says="empty range",
        code=r"\brandrange\(",
    ),
    Rule(
        "There is no number to draw, because the range is empty.",
        "The smaller number goes first, as in `random.randint(1, 100)`.",
        says="empty range",
    ),
    Rule(
        "`input()` takes one piece of text, but this line gives it more. "
        "Commas do not join things there as they do in `print()`.",
        "Show the other parts with `print()` on the line above, or build one prompt like this: "
        '`input(f"Guess {{number}}: ")`.',
        says="input expected at most 1 argument",
    ),
    Rule(
        "`input()` takes only its prompt, with no `name=` settings.",
        'Write it like this: `input("Your guess: ")`.',
        says=r"input\(\) takes no keyword",
    ),
    Rule(
        "`randint` needs two numbers: the lowest and the highest.",
        "Write it like this: `random.randint(1, 100)`.",
        says=r"randint\(\) (missing|takes)",
    ),
    Rule(
        "This line calls `{function}` without a value for {missing}.",
        "Give one value for each parameter in its `def` line, in the same order.",
        says=r"(?P<function>\w+)\(\) missing \d+ required positional arguments?: (?P<missing>.*)",
    ),
    Rule(
        "This line gives `{function}` more values than it has parameters.",
        "Compare the call with the function's `def` line: they need the same number.",
        says=r"(?P<function>\w+)\(\) takes .* positional arguments? but",
    ),
    Rule(
        "This line needs several values, but it was given one number.",
        "To repeat something that many times, use `range`, as in `for turn in range(4):`.",
        says="'int' object is not iterable",
        code=r"^for\b",
    ),
    Rule(
        "The names on the left of `=` do not match the number of values on the right.",
        "Count both. If the values come from a function, look at its `return` line.",
        says="values to unpack|cannot unpack",
    ),
    Rule(
        "This line needs a whole number, but it was given a decimal one.",
        "`/` always gives a decimal number. Divide with `//` to get a whole one.",
        says="'float' object cannot be interpreted|non-integer (arg|stop)|indices.*not float",
    ),
    Rule(
        "A number has no parts, so square brackets and `len()` do not work on it.",
        "Check which variable you meant, and what it holds at this point.",
        says="'(int|float)' (object is not subscriptable|has no len)",
    ),
    Rule(
        "This line looks something up by a word, but in text or a list, which go by position.",
        "Only a dictionary has words as keys. Check what stands before the square brackets.",
        says="indices must be integers",
    ),
    Rule(
        "This line asks for a letter that the text does not have. An empty answer, from just "
        "pressing Enter, does not even have a first letter.",
        'Use `.startswith("y")` in place of `[0] == "y"`. It works on empty text too.',
        says="string index out of range",
        code=r"\[0\].*(==|!=|\bin\b)",
    ),
    Rule(
        "This line asks for a letter that the text does not have.",
        "Positions start at 0, so the last is one less than the length. An empty answer has no "
        "letter at all: there `[0]` crashes, but the slice `[:1]` does not.",
        says="string index out of range",
    ),
    Rule(
        "This line tries to change one letter of a string, and a string cannot be changed.",
        "Build a new string with `+`, from the pieces that you want.",
        says="'str' object does not support item assignment",
    ),
    Rule(
        "This line asks for an item that the list does not have.",
        "Positions start at 0, so three items are at 0, 1 and 2. An empty list has none.",
        says="^IndexError",
    ),
    Rule(
        "This line looks for the smallest or largest item of a list that is still empty.",
        "Add to the list first, or check that it has something in it.",
        says=r"(min|max)\(\) .* empty",
    ),
    Rule(
        "This line divides by zero.",
        "Look at the value after `/`, `//` or `%`. Is it a count that is still 0?",
        says="^ZeroDivisionError",
    ),
    Rule(
        "A format such as `:.2f` was used on a value that it does not fit.",
        "`.2f` is for numbers, not text. Check the value in front of the colon.",
        says="format code|format specifier|unsupported format string",
    ),
    Rule(
        "Functions kept calling each other, or themselves, until Python ran out of room.",
        "Check that the calls can stop. To repeat something many times, use a `while` loop.",
        says="^RecursionError",
    ),
    Rule(
        "This line opens a file that does not exist. Each run starts in a fresh folder.",
        "Check how its name is spelled. If it may not be there yet, put it in a `try`, and start "
        "with nothing in `except FileNotFoundError:`.",
        says="^FileNotFoundError",
    ),
    Rule(
        "`.write` takes only a string, and this line gives it something else.",
        "Put the value in an f-string, with `\\n` at the end to finish the line.",
        says=r"write\(\) argument must be str",
    ),
    Rule(
        "This line writes to a file that was opened for reading.",
        'Give `open` a mode: `"a"` adds to the file, and `"w"` starts it again.',
        says="^UnsupportedOperation.*not writable",
    ),
    Rule(
        "What this `assert` claims is not true.",
        "Either the function or the test is wrong. Work the answer out by hand, and `print` the "
        "same call above this line to see what it really gives.",
        says="^AssertionError",
    ),
)


def _missing_key(scene: Scene) -> Explanation:
    key = scene.ending.message[:60]
    name = key.strip("'")
    no_key = f"The dictionary has no key `{key}`."
    keys = [node.slice for node in scene.here if isinstance(node, ast.Subscript)]
    if name in scene.types and name in [key.value for key in keys if isinstance(key, ast.Constant)]:
        return Explanation(
            f"{no_key} With quotes, Python looks for that very word.",
            f"To use the value of your variable, leave the quotes out: `[{name}]`.",
        )
    return Explanation(
        no_key,
        'A key must match exactly: `"Easy"` is not `"easy"`, and `"1"` is not `1`. '
        "If the player typed it, check it with `in` before you look it up.",
    )


def _missing_from_module(scene: Scene) -> Explanation | None:
    found = re.match(r"cannot import name '(\w+)' from '([\w.]+)'", scene.ending.message)
    return import_errors.not_in_module(found[2], found[1]) if found else None


_DETECTIVES: dict[str, Callable[[Scene], Explanation | None]] = {
    "NameError": name_errors.unknown,
    "UnboundLocalError": name_errors.unbound,
    "AttributeError": lambda scene: type_errors.nothing(scene) or name_errors.no_attribute(scene),
    "TypeError": lambda scene: type_errors.nothing(scene) or type_errors.wrong_type(scene),
    "ValueError": type_errors.not_a_number,
    "KeyError": _missing_key,
    "ModuleNotFoundError": import_errors.not_found,
    "ImportError": _missing_from_module,
}


def explain(scene: Scene) -> Explanation:
    """Why the program crashed."""
    if lacking := environment_errors.explain(scene):
        return lacking
    detective = _DETECTIVES.get(scene.ending.error)
    found = (detective(scene) if detective else None) or first_fit(_RULES, scene)
    return found or Explanation(
        f"Your program stopped with the error `{scene.ending.error}`.",
        "Read Python's message, and check what each variable on this line holds at that moment.",
    )
