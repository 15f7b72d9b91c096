"""Guess the Number: a first programming course.

Importing this in a notebook makes `%%exercise`, `%%console`, `%%predict` and `%%strategy` work.
"""

import sys

# Python is still locating the module of `python -m`. This must precede every other import.
if sys.argv[:1] == ["-m"]:
    from guesslib.import_path import remove_working_directory

    remove_working_directory()

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from guesslib.course import check
    from guesslib.notebook.api import lesson, restore, sample
    from guesslib.notebook.progress import progress
    from guesslib.notebook.strategy_magic import compare_strategies
    from guesslib.notebook.widgets.reference_game import play

__all__ = ["check", "compare_strategies", "lesson", "play", "progress", "restore", "sample"]

# Each name is imported when first used, so that a terminal command never waits for Jupyter.
_HOMES = {
    "check": "guesslib.course",
    "compare_strategies": "guesslib.notebook.strategy_magic",
    "lesson": "guesslib.notebook.api",
    "play": "guesslib.notebook.widgets.reference_game",
    "progress": "guesslib.notebook.progress",
    "restore": "guesslib.notebook.api",
    "sample": "guesslib.notebook.api",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'guesslib' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__


def _register_magics() -> None:
    ipython = sys.modules.get("IPython")
    if shell := ipython and hasattr(ipython, "get_ipython") and ipython.get_ipython():
        from guesslib.notebook.magics import load_ipython_extension

        load_ipython_extension(shell)


_register_magics()
