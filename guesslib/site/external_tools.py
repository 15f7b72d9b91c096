"""Runs the other programs that a build needs."""

import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from guesslib.site import SiteError

_MODULES = ("pip", "jupyterlite_core")
_LINES_SHOWN = 15


def require_all() -> None:
    """Name everything that is missing at once, before any of it is needed."""
    advice = []
    if lacking := [name for name in _MODULES if not find_spec(name)]:
        advice.append(
            f"This Python lacks {', '.join(lacking)}. In the course's folder, run "
            '`python3 run.py site`, or `pip install ".[site]"` in your own environment.'
        )
    if lacking := [name for name in ("node", "npm") if not shutil.which(name)]:
        advice.append(
            f"{' and '.join(lacking)} could not be found. Install Node.js 26 or newer, which "
            "comes with npm, from https://nodejs.org/ or your system's packages."
        )
    if advice:
        raise SiteError("\n".join(["The site cannot be built yet.", *advice]))


def run(program: str, *arguments: str | Path, cwd: Path, failure: str) -> None:
    """Run a program on PATH. If it fails, say `failure` and the last that it printed."""
    done = subprocess.run(
        [shutil.which(program) or program, *arguments],  # on Windows, npm is npm.cmd
        cwd=cwd,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        said = done.stdout.strip().splitlines()[-_LINES_SHOWN:]
        raise SiteError("\n    ".join([f"{failure} It said:", *said]))


def run_module(module: str, *arguments: str | Path, cwd: Path, failure: str) -> None:
    """The same for `python -m`, with this Python."""
    run(sys.executable, "-P", "-m", module, *arguments, cwd=cwd, failure=failure)
