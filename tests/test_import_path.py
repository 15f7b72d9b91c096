"""`python -m guesslib` imports nothing from the working directory."""

import json
import os
import pkgutil
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

import guesslib
from tests.grading.hand_ins import RIGHT, write

PACKAGE = Path(guesslib.__file__).parent
# Python imports these to carry out `-m`. docs/reference.md lists them.
IMPORTED_BY_PYTHON = {"guesslib", "importlib", "types"}
# Includes the modules of other systems, which the standard library tries to import.
MODULE_NAMES = sorted(
    name
    for name in sys.stdlib_module_names | {module.name for module in pkgutil.iter_modules()}
    if name.isidentifier() and name not in IMPORTED_BY_PYTHON
)
# Grading forks its workers only on Linux, and only from a process with one thread.
START_THREAD = (
    "import threading\nthreading.Thread(target=threading.Event().wait, daemon=True).start()"
)


def write_modules(directory, names, log_path):
    """Write a module for each name. Importing it appends that name to `log_path`."""
    source = f"with open({str(log_path)!r}, 'a') as log: print(__name__, file=log)\n"
    log_path.write_bytes(b"")
    return write(directory, {f"{name}.py": source for name in names})


def run_python(*arguments, cwd, executable=sys.executable, search_path=()):
    environment = os.environ | {
        "PYTHONPATH": os.pathsep.join(map(str, search_path)),
        "PYTHONSAFEPATH": "",
    }
    return subprocess.run(
        [executable, *arguments], cwd=cwd, env=environment, capture_output=True, text=True
    )


def get_total(output_directory, student_id):
    students = json.loads((output_directory / "results.json").read_bytes())["students"]
    return next(student["total"] for student in students if student["id"] == student_id)


@pytest.fixture
def log_path(tmp_path):
    return tmp_path / "imported.txt"


@pytest.fixture
def bare_python(tmp_path):
    """The executable of a virtual environment with no packages."""
    venv.create(tmp_path / "venv", symlinks=os.name == "posix")
    return tmp_path / "venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


@pytest.mark.parametrize("site_source", ["", START_THREAD], ids=["default", "spawn"])
def test_grade_imports_no_submission_whatever_its_name(tmp_path, log_path, site_source):
    directory = write_modules(tmp_path / "class", MODULE_NAMES, log_path)
    write(directory, {"ada_lovelace.py": RIGHT})
    site_directory = write(tmp_path / "site", {"sitecustomize.py": site_source})
    arguments = ["grade", ".", "--assign=level-2", "--out", tmp_path / "results"]

    result = run_python("-m", "guesslib", *arguments, cwd=directory, search_path=[site_directory])

    assert log_path.read_text("utf-8") == ""
    assert result.returncode == 0, result.stderr
    assert get_total(tmp_path / "results", "ada_lovelace") == 1


@pytest.mark.parametrize(
    "options", [["-mguesslib"], ["-Bmguesslib"], ["-X", "utf8", "-m", "guesslib.__main__"]]
)
def test_every_spelling_of_the_option_is_recognized(tmp_path, log_path, options):
    directory = write_modules(tmp_path / "class", MODULE_NAMES, log_path)
    result = run_python(*options, "solution", "phase-1", cwd=directory)
    assert (result.returncode, log_path.read_text("utf-8")) == (0, "")


def test_only_the_documented_modules_are_imported_before_guesslib(tmp_path, log_path, bare_python):
    directory = write_modules(tmp_path / "class", MODULE_NAMES, log_path)
    result = run_python(
        "-m",
        "guesslib",
        "--help",
        cwd=directory,
        executable=bare_python,
        search_path=[PACKAGE.parent],
    )
    assert (result.returncode, log_path.read_text("utf-8")) == (0, "")


def test_safe_path_option_also_covers_the_documented_modules(tmp_path, log_path):
    directory = write_modules(tmp_path / "class", IMPORTED_BY_PYTHON, log_path)
    result = run_python("-P", "-m", "guesslib", "--help", cwd=directory)
    assert (result.returncode, log_path.read_text("utf-8")) == (0, "")


@pytest.mark.parametrize("has_other_copy", [False, True])
def test_spawned_workers_import_an_uninstalled_checkout(
    tmp_path, log_path, bare_python, has_other_copy
):
    checkout = tmp_path / "checkout"
    shutil.copytree(PACKAGE, checkout / "guesslib")
    write_modules(checkout, ["random", "json", "argparse"], log_path)
    # A path in a .pth file supplies the dependencies, but not their own .pth files.
    site_files = {"paths.pth": sysconfig.get_path("purelib"), "sitecustomize.py": START_THREAD}
    if has_other_copy:
        site_files["guesslib/__init__.py"] = "raise SystemExit('imported the installed copy')"
    write(next((tmp_path / "venv").rglob("site-packages")), site_files)
    submissions = write(tmp_path / "class", {"ada.py": RIGHT, "bob.py": f"{RIGHT}# Bob"})
    arguments = ["grade", submissions, "--assign=level-2", "--out", tmp_path / "results"]

    result = run_python("-m", "guesslib", *arguments, cwd=checkout, executable=bare_python)

    assert (result.returncode, log_path.read_text("utf-8")) == (0, ""), result.stderr
    assert get_total(tmp_path / "results", "ada") == 1


def test_another_main_package_keeps_its_working_directory(tmp_path):
    files = {
        "app/__init__.py": "import guesslib",
        "app/__main__.py": "import sibling",
        "sibling.py": "print('imported')",
    }
    result = run_python("-m", "app", "-m", "guesslib", cwd=write(tmp_path / "project", files))
    assert result.stdout == "imported\n"
