"""Runs in the browser: readies JupyterLite's kernel for the course. python.js calls `start`."""

from collections.abc import Callable
from importlib import import_module

import guesslib
from guesslib.notebook import magics
from guesslib.site.plain_cells import PlainCellGuard


def start(forget_files: Callable[[], None]) -> None:
    """`forget_files` empties Pyodide's memory of which files exist."""
    shell = import_module("pyodide_kernel").ipython_shell
    shell.Completer.use_jedi = False  # it would be the largest download of all
    magics.load_ipython_extension(shell)
    shell.push({"guesslib": guesslib})  # as notebook/startup.py does for an installed kernel
    # Now, because once the learner's folder is there, every import has to look in it first.
    for module in magics.HOMES.values():
        import_module(module)
    shell.events.register("pre_run_cell", lambda info: forget_files())
    PlainCellGuard().install(shell)
