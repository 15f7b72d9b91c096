"""Imports that fail."""

import sys

from guesslib.checker.diagnostics.error_context import Explanation, Scene, likely
from guesslib.runner.model import Ending
from guesslib.runner.worker.isolation import UNAVAILABLE

# The modules that games use, and what they take from each.
CONTENTS = {
    "random": ["randint", "randrange", "choice", "choices", "shuffle", "sample", "uniform", "seed"],
    "time": ["time", "sleep", "monotonic", "perf_counter"],
    "math": ["floor", "ceil", "sqrt", "log", "log2", "inf"],
    "datetime": ["datetime", "timedelta"],
    "secrets": ["randbelow"],
    "sys": ["exit"],
    "os": ["system"],
    "string": [],
    "timeit": ["default_timer"],
    "json": [],
}
# Real packages whose names happen to be close to one of those.
_LOOKALIKES = {"ujson", "orjson", "json5", "mpmath", "cmath", "pytime", "randomgen", "dateutil"}


def is_outside_import(ending: Ending) -> bool:
    """Whether the run ended for want of a module that may well exist on the learner's computer.

    That is so for a third-party or platform-only module, and not for a misspelt standard one.
    """
    if ending.kind != "crashed" or ending.error != "ModuleNotFoundError" or not ending.name:
        return False
    package, dot, _ = ending.name.partition(".")
    if package in sys.stdlib_module_names:
        return not dot  # `import random.randint` is a mistake; a missing `fcntl` is not
    return _meant(package) is None and _home_of(package) is None


def _meant(name: str) -> str | None:
    """The standard module that `name` misspells."""
    if name.lower() in sys.stdlib_module_names:
        return name.lower()
    return None if name in _LOOKALIKES else likely(name, CONTENTS)


def _home_of(name: str) -> str | None:
    return next((module for module, names in CONTENTS.items() if name in names), None)


def missing_import(scene: Scene, name: str) -> Explanation | None:
    """A NameError that an import would cure."""
    if name in sys.stdlib_module_names and name in dict(scene.dotted):
        if scene.find(rf"^\s*from\s+{name}\s+import"):
            return Explanation(
                f"`from {name} import ...` brings in only what it lists, not the name `{name}`.",
                f"Add `import {name}` at the top, or leave out the `{name}.` on this line.",
            )
        return Explanation(
            f"This line uses the module `{name}`, which has not been imported.",
            f"Put `import {name}` at the top of your program.",
        )
    if (module := _home_of(name)) and scene.calls(name):
        also = "" if module in scene.types else f", and put `import {module}` at the top"
        return Explanation(
            f"`{name}` lives in the module `{module}`, and Python needs to be told so.",
            f"Write `{module}.{name}`{also}.",
        )
    return None


def not_in_module(module: str, name: str) -> Explanation:
    """A module was asked for something that it does not have."""
    meant = likely(name, CONTENTS.get(module, ()), 0.6)
    advice = f"Did you mean `{meant}`?" if meant else "Check its spelling, capital letters too."
    if (module, name) == ("datetime", "now"):
        advice = "Write `datetime.datetime.now()`."
    return Explanation(f"The module `{module}` has nothing called `{name}`.", advice)


def not_found(scene: Scene) -> Explanation:
    """A ModuleNotFoundError."""
    name = scene.ending.name
    package, dot, inner = name.partition(".")
    if package == "guesslib":
        return Explanation(
            "`guesslib` belongs to the notebook. Your program runs without it.",
            "Take this line out of your program.",
        )
    if package in UNAVAILABLE:
        return Explanation(
            f"`{package}` needs a window, a speaker or a real terminal, and there is none here.",
            "Use `input()` and `print()` for this exercise, and take this import out.",
        )
    if is_outside_import(scene.ending):
        return Explanation(
            f"`{package}` is not available here. Programs run with only the modules that come "
            "with Python on every computer.",
            "Check its spelling. If that is right, write this part without it: "
            "`random` and `time` are all that this course needs.",
        )
    advice = "Check its spelling, capital letters too."
    if dot:
        advice = f"Write `import {package}`, and then use `{package}.{inner}`."
    elif home := _home_of(name):
        advice = f"Write `import {home}`, and then use `{home}.{name}`."
    elif meant := _meant(name):
        advice = f"Did you mean `{meant}`?"
    return Explanation(f"Python has no module called `{name}`.", advice)
