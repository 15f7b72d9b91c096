"""Ruff skips a cell that starts with a magic, so the programs in those cells are linted here."""

import json
import subprocess
import sys
from pathlib import Path

from guesslib.course import BUILTIN_CATALOG, EXERCISES
from tests.course.lessons import NOTEBOOKS, ROOT, read_cells

WHOLE_PROGRAMS = ("console", "predict", "exercise", "strategy")
# Mistakes that a lesson makes on purpose. A cell tagged "fix" needs no entry.
ON_PURPOSE = {
    ("00-start-here", "F821"),  # the learner's first error message
    ("20-arcade-6", "F841"),  # a local variable that was meant to be the global one
}


def test_programs_under_a_magic_are_clean(tmp_path):
    # Here they get the rules for beginners' code, as the model solutions do.
    folder = tmp_path / "guesslib/course/solutions"
    folder.mkdir(parents=True)
    (tmp_path / "pyproject.toml").write_bytes((ROOT / "pyproject.toml").read_bytes())
    for path in NOTEBOOKS.glob("*.ipynb"):
        for number, cell in enumerate(read_cells(path), start=1):
            if cell.kind in WHOLE_PROGRAMS and "fix" not in cell.tags:
                program = folder / f"{path.stem} cell {number}.py"
                program.write_text(cell.body.rstrip("\n") + "\n", encoding="utf-8")
    for id in BUILTIN_CATALOG.keys() - EXERCISES.keys():
        (folder / f"{id} solution.py").write_text(BUILTIN_CATALOG[id].solution, encoding="utf-8")
    assert len(list(folder.iterdir())) > 60

    ruff = [sys.executable, "-m", "ruff", "check", "--no-cache", "--output-format=json"]
    done = subprocess.run(ruff, cwd=tmp_path, capture_output=True, encoding="utf-8")
    faults = {}
    for fault in json.loads(done.stdout):
        place = Path(fault["filename"]).stem
        faults[place.split()[0], fault["code"]] = f"{place}: {fault['message']}"
    assert [text for key, text in faults.items() if key not in ON_PURPOSE] == []
    assert ("00-start-here", "F821") in faults, "ruff did not read the programs"
