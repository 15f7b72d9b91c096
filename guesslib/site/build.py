"""Builds the site aside, and then puts it in place of the last one."""

import json
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from guesslib.course import handout, packaging
from guesslib.site import SiteError, downloads, external_tools, jupyterlite, pages, pyodide_bundle

RECORD = ".guesslib-site.json"  # lists what a build put in the folder. Nothing else is replaced


def build(
    folder: Path, solutions: bool, say: Callable[[str], None], exercises: Path | None = None
) -> None:
    """Build the site in `folder`. If that fails, an earlier site there stays as it was."""
    _earlier_site(folder)  # now, so that a refusal costs no wait
    external_tools.require_all()
    with tempfile.TemporaryDirectory(prefix="guesslib-", ignore_cleanup_errors=True) as name:
        scratch = Path(name).resolve()
        site = scratch / "site"
        handout.write(scratch / "lite/files", solutions, exercises)
        say("Downloading Python for the browser")
        wheels = downloads.wheels(scratch / "wheels")
        node_modules = downloads.node_modules(scratch / "npm")
        pyodide = downloads.fetch_pyodide()
        say("Building the site")
        wheel = packaging.pack(scratch / "own")
        jupyterlite.write(site, wheels, scratch / "lite")
        python = pyodide_bundle.write(site / "python", pyodide, [*wheels, wheel], scratch / "py")
        (site / "wheels").mkdir()
        shutil.copyfile(wheel, site / "wheels" / wheel.name)
        pages.write(site, node_modules, python)
        move_in(site, folder)


def _earlier_site(folder: Path) -> set[str]:
    """The names that an earlier build wrote. A folder with other work in it is refused."""
    try:
        return set(json.loads((folder / RECORD).read_bytes()))
    except FileNotFoundError, NotADirectoryError, ValueError, TypeError:
        pass
    if folder.exists() and (not folder.is_dir() or any(folder.glob("[!.]*"))):
        raise SiteError(f"{folder} is in use, and holds no earlier site. Name a new folder.")
    return set()


def move_in(site: Path, folder: Path) -> None:
    """Move a new site into the folder, in place of the last one and of nothing else."""
    ours = _earlier_site(folder)
    folder.mkdir(parents=True, exist_ok=True)
    new = {path.name for path in site.iterdir()}
    present = {path.name for path in folder.iterdir()}
    if clashes := sorted((new & present) - ours):
        raise SiteError(f"{folder / clashes[0]} is in the way. Move it, and build again.")
    # First, so that a build that is stopped from here on can be run again.
    (folder / RECORD).write_text(json.dumps(sorted(new | ours)), encoding="utf-8")
    for path in (folder / name for name in ours & present):
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink()
    for name in new:
        shutil.move(site / name, folder / name)
    (folder / RECORD).write_text(json.dumps(sorted(new)), encoding="utf-8")
