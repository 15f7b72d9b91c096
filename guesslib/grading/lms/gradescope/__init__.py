"""Makes an autograder for Gradescope: a zip of two scripts, our wheel and what was set."""

import io
import json
import tempfile
import zipfile
from collections.abc import Iterable
from pathlib import Path

from guesslib import filesystem
from guesslib.course import load_catalog, packaging
from guesslib.grading import CannotGrade
from guesslib.grading.submissions.assignment import parse_assignment

SCRIPTS = ("setup.sh", "run_autograder")
SETTINGS = "guesslib.json"


def write_autograder(
    path: Path, assign: Iterable[str] | None, partial: bool, exercises: Path | None = None
) -> tuple[str, ...]:
    """Write the zip, and give the exercises that it grades: none if each hand-in decides."""
    catalog = load_catalog(exercises).to_resolved(include_solutions=False)
    assigned = () if assign is None else parse_assignment(assign, catalog)
    settings = {"assigned": assigned, "partial": partial, "exercises": dict(catalog.serialize())}
    if path.exists() and not _is_ours(path):
        raise CannotGrade(f"{path} is already there, and is no autograder. Choose another name.")
    data = io.BytesIO()
    with tempfile.TemporaryDirectory() as scratch, zipfile.ZipFile(data, "w") as archive:
        for name in SCRIPTS:
            script = zipfile.ZipInfo(name)
            script.create_system, script.external_attr = 3, 0o100755 << 16  # as on Unix
            # Read as text, since git on Windows may have changed the line ends.
            archive.writestr(script, Path(__file__).with_name(name).read_text(encoding="utf-8"))
        wheel = packaging.pack(Path(scratch))
        archive.write(wheel, wheel.name)
        archive.writestr(SETTINGS, json.dumps(settings))
    path.parent.mkdir(parents=True, exist_ok=True)
    filesystem.replace(path, data.getvalue())
    return assigned


def _is_ours(path: Path) -> bool:
    if not zipfile.is_zipfile(path):
        return False
    with zipfile.ZipFile(path) as archive:
        return {*SCRIPTS, SETTINGS} <= set(archive.namelist())
