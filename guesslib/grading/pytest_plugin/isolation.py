"""Keeps pytest from running, importing or obeying anything that a student handed in."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

import pytest

import guesslib


def quarantine(config: pytest.Config, args: list[str]) -> None:
    """Act at the first moment that pytest gives to a plugin, before any conftest.py is loaded."""
    config.known_args_namespace.noconftest = True
    started_in = config.invocation_params.dir.resolve()
    paths = config.known_args_namespace.grade
    graded = [(started_in / Path(path).expanduser()).resolve() for path in paths]
    _refuse_if_too_late(graded)

    def is_safe(entry: str) -> bool:
        place = Path(entry).resolve()
        return _is_ours(place) or not (place == started_in or _is_in(place, graded))

    sys.path[:] = filter(is_safe, sys.path)
    # Kernels and xdist's workers are new Pythons, which would look in the current folder too.
    environment = pytest.MonkeyPatch()
    config.add_cleanup(environment.undo)
    environment.setenv("PYTHONSAFEPATH", "1")
    if search_path := os.environ.get("PYTHONPATH"):
        safe = filter(is_safe, search_path.split(os.pathsep))
        environment.setenv("PYTHONPATH", os.pathsep.join(os.path.realpath(one) for one in safe))

    if _settings_were_handed_in(config, graded):
        args[:] = config.invocation_params.args  # without that file's addopts
        config.pluginmanager.register(_StartAgain(args, started_in))


def _settings_were_handed_in(config: pytest.Config, graded: list[Path]) -> bool:
    """A file that was chosen with -c, or that itself asks for grading, is the instructor's."""
    typed = " ".join([os.environ.get("PYTEST_ADDOPTS", ""), *config.invocation_params.args])
    if config.inipath is None or config.known_args_namespace.inifilename or "--grade" not in typed:
        return False
    return _is_in(config.inipath.parent.resolve(), graded)


class _StartAgain:
    """pytest reads its settings before it loads plugins, so only a new start can be rid of them."""

    def __init__(self, args: Sequence[str], folder: Path) -> None:
        self.args = ["-c", os.devnull, f"--rootdir={folder}", *args]

    @pytest.hookimpl(tryfirst=True)
    def pytest_cmdline_main(self) -> int:
        return pytest.main(self.args)


def _refuse_if_too_late(graded: list[Path]) -> None:
    for module in list(sys.modules.values()):
        file = getattr(module, "__dict__", {}).get("__file__")
        if not isinstance(file, str) or not _is_in(place := Path(file).resolve(), graded):
            continue
        if not _is_ours(place):
            raise pytest.UsageError(
                f"{file} is among the hand-ins, and was imported before grading could begin, so "
                "no verdict could be trusted. Start pytest outside the class's folder, and write "
                "--grade=PATH with the equals sign."
            )


def _is_ours(place: Path) -> bool:
    """Python and guesslib may themselves be installed inside the folder that is graded."""
    package = Path(guesslib.__file__).resolve().parent
    homes = (package, Path(sys.prefix).resolve(), Path(sys.base_prefix).resolve())
    return place == package.parent or _is_in(place, homes)


def _is_in(place: Path, folders: Sequence[Path]) -> bool:
    return any(map(place.is_relative_to, folders))
