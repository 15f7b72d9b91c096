"""The wheel, built by way of the sdist, holds the whole course and works away from the checkout."""

import email
import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from guesslib.course import BUILTIN_CATALOG, handout, packaging

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    dist = tmp_path_factory.mktemp("dist")
    command = [sys.executable, "-m", "build", "--no-isolation", "--outdir", dist, ROOT]
    built = subprocess.run(command, capture_output=True, text=True)
    assert built.returncode == 0, built.stdout + built.stderr
    (path,) = dist.glob("*.whl")
    with zipfile.ZipFile(path) as archive:
        yield archive


def test_the_wheel_holds_the_package_and_the_lessons_and_no_more(wheel):
    package = {
        path.relative_to(ROOT).as_posix()
        for path in (ROOT / "guesslib").rglob("*")
        if path.is_file() and path.suffix != ".pyc" and not path.name.startswith(".")
    }
    lessons = {f"guesslib/course/notebooks/{path.name}" for path in handout.lessons()}
    shipped = {name for name in wheel.namelist() if not name.startswith("guesslib-")}
    assert shipped == package | lessons


def test_the_wheel_brings_jupyter_and_nbval_but_no_developer_tools(wheel):
    (name,) = (name for name in wheel.namelist() if name.endswith("/METADATA"))
    listed = map(Requirement, email.message_from_bytes(wheel.read(name)).get_all("Requires-Dist"))
    needed = {requirement.name for requirement in listed if not requirement.marker}
    assert needed >= {"jupyterlab", "ipywidgets", "nbval", "pytest"}
    assert not needed & {"ruff", "mypy", "playwright", "hypothesis"}


def test_the_wheel_that_the_site_serves_is_the_same(wheel, tmp_path):
    def contents(archive):
        names = [name for name in archive.namelist() if not name.endswith(("WHEEL", "RECORD"))]
        # An editable install keeps the README that it was installed with.
        return {name: "METADATA" in name or archive.read(name) for name in names}

    packed = packaging.pack(tmp_path)
    assert packed.name == Path(wheel.filename).name
    with zipfile.ZipFile(packed) as archive:
        assert contents(archive) == contents(wheel)


def test_the_installed_course_is_handed_out_answered_and_graded(wheel, tmp_path):
    site = tmp_path / "site"
    wheel.extractall(site)

    def python(*arguments):
        env = os.environ | {"PYTHONPATH": str(site)}
        command = [sys.executable, *arguments]
        done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    where = python("-c", "from guesslib.course import handout; print(handout.course_folder())")
    assert Path(where.strip()).is_relative_to(site.resolve())
    python("-m", "guesslib", "handout", "work")
    solution = python("-m", "guesslib", "solution", "phase-2")
    assert solution == BUILTIN_CATALOG["phase-2"].solution
    lesson = json.loads((tmp_path / "work/02-phase-2.ipynb").read_bytes())
    for cell in lesson["cells"]:
        if "".join(cell["source"]).startswith("%%exercise phase-2\n"):
            cell["source"] = f"%%exercise phase-2\n{solution}"
    (tmp_path / "student-a.ipynb").write_text(json.dumps(lesson))
    assert "1 passed" in python("-m", "pytest", "--nbval", "--grade=student-a.ipynb")
