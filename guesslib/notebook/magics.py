"""The cell magics. What they run is imported on first use, so that a kernel starts quickly."""

from functools import partial
from importlib import import_module
from typing import Any

from guesslib.notebook.error_display import without_traceback

HOMES = {
    "exercise": "guesslib.notebook.exercise_magic",
    "console": "guesslib.notebook.widgets.console",
    "predict": "guesslib.notebook.widgets.prediction",
    "strategy": "guesslib.notebook.strategy_magic",
}

_as_typed = ""  # the cell that is running


def load_ipython_extension(shell: Any) -> None:
    """Register the magics. Doing so twice does no harm."""
    for name in HOMES:
        shell.register_magic_function(partial(run_magic, name), "cell", name)
    if take_over not in shell.input_transformers_cleanup:
        shell.input_transformers_cleanup.insert(0, take_over)
        shell.events.register("pre_run_cell", _note_cell)


def take_over(lines: list[str]) -> list[str]:
    """Keep our cells from IPython, which is strict about a `%%` line and runs a cell without."""
    from guesslib.course.cells import read_magic
    from guesslib.notebook import magic_diagnostics

    cell = "".join(lines)
    magic = read_magic(cell)
    if magic and magic.name in HOMES:
        return [_call("guesslib.notebook.magics", "run_cell", cell)]
    if advice := magic_diagnostics.fault_in(cell, HOMES):
        return [_call("guesslib.notebook.display", "notify", advice)]
    return lines


def run_cell(cell: str) -> None:
    """Run a cell that starts with one of our magics, on the very text that grading reads."""
    from guesslib.course.cells import read_magic
    from guesslib.notebook import magic_diagnostics

    if cell == _as_typed + "\n":  # IPython ends the last line before a transformer sees it
        cell = _as_typed
    if magic := read_magic(cell):
        magic_diagnostics.remember(magic)
        run_magic(magic.name, magic.argument, magic.body, cell.count("\n") - magic.body.count("\n"))


def run_magic(name: str, argument: str, body: str, lines_above: int = 1) -> None:
    """Run one magic. `lines_above` is how many lines of its cell come before the body."""
    with without_traceback():
        import_module(HOMES[name]).run_cell(argument, body, lines_above)


def _note_cell(info: Any) -> None:
    global _as_typed
    _as_typed = info.raw_cell


def _call(module: str, function: str, text: str) -> str:
    return f"__import__('importlib').import_module({module!r}).{function}({text!r})\n"
