"""Gives every run the same modules, in the same state, on every computer."""

import atexit
import builtins
import gc
import importlib
import locale
import os
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import chain
from types import ModuleType
from typing import Any

from guesslib.runner.workdir import UMASK
from guesslib.runner.worker.instrumentation import Compiled

# They need a window, a speaker or a real terminal, and most exist on only some systems.
UNAVAILABLE = frozenset(
    {"curses", "msvcrt", "pty", "termios", "tkinter", "tty", "turtle", "winreg", "winsound"}
)


def install() -> None:
    """From now on the program cannot import an UNAVAILABLE module.

    The standard library still can: on Windows, `subprocess` and `asyncio` need `msvcrt`.
    """
    vars(builtins)["__import__"] = _refusing(builtins.__import__)
    vars(importlib)["import_module"] = _refusing(importlib.import_module)


def _refusing(real_import: Callable[..., ModuleType]) -> Callable[..., ModuleType]:
    def refusing_import(name: str, *details: Any, **options: Any) -> ModuleType:
        package = name.partition(".")[0]
        if package in UNAVAILABLE and sys._getframe(1).f_globals.get("__name__") == "__main__":
            raise ModuleNotFoundError(f"No module named {package!r}", name=package)
        return real_import(name, *details, **options)

    return refusing_import


# With one of these a program can reach modules that it does not name in an import.
_BACK_DOORS = {"__import__", "import_module", "modules", "exec", "__globals__", "reload"}
# With one of these it can reach a name that it does not spell, or set one without an `=`.
_INDIRECT = {"setattr", "delattr", "getattr", "vars", "globals", "locals", "eval", "displayhook"}
_INDIRECT |= {"f_builtins", "f_globals", "f_locals"}
# No other function of these imports on request, or gives a name in a module a new value.
_INERT = {"math", "os", "os.path", "random", "secrets", "string", "sys", "time"}


def has_back_door(compiled: Compiled) -> bool:
    """Whether it can get at any module."""
    return not compiled.names.isdisjoint(_BACK_DOORS)


def is_plain(compiled: Compiled) -> bool:
    """Whether it uses only inert modules, and only what its text spells out."""
    names = compiled.names - {"_", "__doc__", "__name__"}
    return (
        compiled.imports <= _INERT
        and names.isdisjoint(_BACK_DOORS | _INDIRECT)
        and not any(name.startswith("_") for name in names)
    )


_ACT_ON_IMPORT = {"this", "antigravity", "__hello__", "__phello__", "__main__", "idlelib", "test"}
_NOT_AHEAD = _ACT_ON_IMPORT | UNAVAILABLE
_CONTAINERS = (dict, list, set)
# The import system keeps these up to date by itself.
_NOT_OURS = {"modules", "path_importer_cache", "__builtins__", "_"}


class Snapshot:
    """The state of the modules that a program can reach. Checking it takes microseconds."""

    def __init__(self, compiled: Compiled, streams: list[object]) -> None:
        for name in sorted(compiled.imports):
            if name not in sys.modules and _NOT_AHEAD.isdisjoint(name.split(".")):
                with suppress(BaseException):  # the program meets this error at its own line
                    importlib.import_module(name)
        reach_all = has_back_door(compiled)
        names = set(sys.modules) if reach_all else set(compiled.imports)
        names |= {name.partition(".")[0] for name in names}
        found = [sys.modules.get(name) for name in sorted(names - {"__main__", "builtins"})]
        modules = [builtins, *(module for module in found if isinstance(module, ModuleType))]

        self._live: list[Any] = []
        self._classes: dict[type, dict[str, Any]] = {}
        can_rebind = compiled.may_set_attributes or not is_plain(compiled)
        self._watch(modules, compiled.names, can_rebind)
        if "sys" in names and can_rebind:
            self._live += map(vars, streams)
        if "os" in names:
            self._live.append(vars(os.environ)["_data"])
        self._saved = [container.copy() for container in self._live]
        # One flat list of values is far quicker to compare than dictionaries are.
        self._values = [live.values() if type(live) is dict else live for live in self._live]
        self._saved_values = [*chain(*self._values)]
        self._modules = sys.modules.copy() if reach_all else None
        self._resets = [reset for name, reset in _RESETS.items() if name in names]

    def _watch(self, modules: list[ModuleType], spelt: set[str], can_rebind: bool) -> None:
        """Watch these modules, and whatever in them the program's text mentions."""
        for module in modules:
            contents = vars(module)
            if can_rebind:
                self._live.append(contents)
            for name in (spelt & contents.keys()) - _NOT_OURS:
                value = contents[name]
                if isinstance(value, ModuleType) and value not in modules:
                    modules.append(value)
                elif type(value) in _CONTAINERS:
                    self._live.append(value)
                elif can_rebind and isinstance(value, type) and value.__module__ != "builtins":
                    self._classes[value] = dict(vars(value))

    def restore(self) -> None:
        """Undo the last run's changes."""
        try:
            unchanged = [*chain(*self._values)] == self._saved_values
        except BaseException:  # a value that the program put there has its own __eq__
            unchanged = False
        if not unchanged:
            _refill(self._live[0], self._saved[0])  # the built-ins, which the next line needs
            for live, saved in zip(self._live, self._saved, strict=True):
                _refill(live, saved)
            self._saved_values = [*chain(*self._values)]  # their order may have changed
        for cls, attributes in self._classes.items():
            _restore_class(cls, attributes)
        if self._modules is not None:
            _refill(sys.modules, self._modules)
        for reset in self._resets:
            reset()


def _reset_sys() -> None:
    sys.settrace(None)
    sys.setprofile(None)
    sys.set_int_max_str_digits(sys.int_info.default_max_str_digits)


def _reset_logging() -> None:
    if logging := sys.modules.get("logging"):
        logging.root.handlers.clear()
        logging.root.manager.loggerDict.clear()
        logging.root.setLevel(logging.WARNING)
        logging.disable(logging.NOTSET)


# For the modules whose state is out of sight, in C or deep in their objects.
_RESETS: dict[str, Callable[[], object]] = {
    "atexit": atexit._clear,
    "gc": gc.enable,
    "locale": partial(locale.setlocale, locale.LC_ALL, locale.setlocale(locale.LC_ALL)),
    "logging": _reset_logging,
    "os": partial(os.umask, UMASK),
    "sys": _reset_sys,
    "this": partial(sys.modules.pop, "this", None),
    "warnings": partial(warnings.simplefilter, "ignore"),
}


def _refill(live: Any, saved: Any) -> None:
    if live.__class__ is {}.__class__:  # no built-in name can be trusted until this is done
        live.update(saved)
        for key in live.keys() - saved.keys():
            del live[key]
    elif live.__class__ is [].__class__:
        live[:] = saved
    else:
        live.clear()
        live.update(saved)


def _restore_class(cls: type, saved: dict[str, Any]) -> None:
    live = vars(cls)
    if live == saved:
        return
    for name in live.keys() - saved.keys():
        delattr(cls, name)
    for name, value in saved.items():
        if name not in live or live[name] is not value:
            setattr(cls, name, value)
