"""The files that a Pyodide worker needs, on the site and under Node.js."""

import hashlib
import io
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from guesslib.runner.errors import RunnerError

DIRECTORY = Path(__file__).resolve().parent
SHARED_MODULES = DIRECTORY / "shared"
_PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
_PINS = DIRECTORY / "pins"
_ERROR_LINE_COUNT = 15


def pack_worker() -> bytes:
    """Zip the runner's modules, without the __init__.py that loads the parent's side."""
    runner = DIRECTORY.parent
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path in sorted({*runner.rglob("*.py")} - {runner / "__init__.py"}):
            name = f"guesslib/runner/{path.relative_to(runner).as_posix()}"
            archive.writestr(zipfile.ZipInfo(name), path.read_bytes())
    return buffer.getvalue()


def get_cache_directory() -> Path:
    """Return guesslib's directory in this user's cache. XDG_CACHE_HOME moves it on any system."""
    if custom := os.environ.get("XDG_CACHE_HOME"):
        cache = Path(custom)
    elif sys.platform == "win32":
        cache = Path(os.environ.get("LOCALAPPDATA") or Path.home() / "AppData/Local")
    else:
        cache = Path.home() / ("Library/Caches" if sys.platform == "darwin" else ".cache")
    return (cache / "guesslib").resolve()


def find_executable(name: str, search_path: str | None) -> str | None:
    """Return the first executable called `name` in an absolute directory of `search_path`.

    On Windows, shutil.which(name) tries the working directory first, which may hold submissions.
    """
    candidates = (Path(directory, name) for directory in (search_path or "").split(os.pathsep))
    matches = (shutil.which(path) for path in candidates if path.is_absolute())
    return next(filter(None, matches), None)


def fetch_pyodide() -> Path:
    """Return the pinned Pyodide's directory in the cache, downloading it if it is missing.

    Several processes may do this at once: each downloads aside, and the first rename wins.
    """
    lock_hash = hashlib.sha256((_PINS / "package-lock.json").read_bytes()).hexdigest()
    target = get_cache_directory() / f"pyodide-{lock_hash[:16]}"
    if not _is_complete(target):
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent, ignore_cleanup_errors=True) as name:
            download = install_npm_packages(_PINS, Path(name, "new")).parent
            try:
                if target.exists() and not _is_complete(target):
                    target.rename(Path(name, "damaged"))
                download.rename(target)
            except OSError:
                if not _is_complete(target):
                    raise
    return target / "node_modules" / "pyodide"


def install_npm_packages(pins: Path, directory: Path) -> Path:
    """Install the packages locked in `pins` into the new `directory`. Return its node_modules.

    npm checks their hashes, and follows the user's own settings.
    """
    npm = find_executable("npm", os.environ.get("PATH"))  # on Windows, it is npm.cmd
    if not npm:
        raise RunnerError("npm could not be found. It comes with Node.js: https://nodejs.org/")
    directory.mkdir()
    for name in ("package.json", "package-lock.json"):
        shutil.copyfile(pins / name, directory / name)
    result = subprocess.run(
        [npm, "ci", "--ignore-scripts", "--prefer-offline", "--no-audit", "--no-fund"],
        cwd=directory,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    if result.returncode:
        summary = "npm could not download its packages. Is its registry within reach? It said:"
        output = result.stdout.strip().splitlines()[-_ERROR_LINE_COUNT:]
        raise RunnerError("\n    ".join([summary, *output]))
    return directory / "node_modules"


def _is_complete(installation: Path) -> bool:
    pyodide_files = (f"pyodide/{name}" for name in (*_PYODIDE_FILES, "pyodide-lock.json"))
    names = (*pyodide_files, "ws/package.json")
    return all((installation / "node_modules" / name).is_file() for name in names)
