"""Fetches what pins/ lists. pip and npm check the hashes, and follow the user's own settings."""

from pathlib import Path

from guesslib.runner import RunnerError
from guesslib.runner.webassembly import files
from guesslib.site import SiteError, external_tools

PINS = Path(__file__).parent / "pins"
# The same files on every computer. The platform is that of MarkupSafe's pinned wheel.
_TARGET = ("--python-version=3.14", "--platform=manylinux2014_x86_64", "--only-binary=:all:")


def wheels(folder: Path) -> list[Path]:
    """Download the pinned wheels into a new folder."""
    folder.mkdir()
    external_tools.run_module(
        "pip",
        *("download", "--disable-pip-version-check", "--no-input", "--no-deps", *_TARGET),
        *("--require-hashes", "--requirement", PINS / "wheels.txt", "--dest", folder),
        cwd=Path.cwd(),
        failure="pip could not download the site's packages. Is its index within reach?",
    )
    return sorted(folder.glob("*.whl"))


def node_modules(folder: Path) -> Path:
    """Download the pinned npm packages into a new folder. Returns its node_modules."""
    try:
        return files.install_npm_packages(PINS, folder)
    except RunnerError as error:
        raise SiteError(str(error)) from error


def fetch_pyodide() -> Path:
    """Return the directory of the Pyodide that the runner pins, downloading it if need be."""
    try:
        return files.fetch_pyodide()
    except RunnerError as error:
        raise SiteError(str(error)) from error
