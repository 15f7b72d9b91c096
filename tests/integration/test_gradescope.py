"""The autograder's scripts, in a directory laid out as Gradescope's.

setup.sh gets uv and our dependencies from PyPI. uv installs conda-forge's Python from a local
archive in place of its own build, so that the test needs package registries only.
"""

import json
import os
import platform
import shutil
import subprocess
import tarfile
import tempfile
import zipfile
from pathlib import Path

import pytest

from guesslib.cli.main import main
from tests.grading.hand_ins import RIGHT_1, UNSURE, lesson, write
from tests.needs import lacking, linux_only

pytestmark = linux_only

NO_APT = '#!/bin/sh\necho "This test needs pip for /usr/bin/python3." >&2\nexit 1\n'


@pytest.fixture(scope="module")
def python_downloads(tmp_path_factory):
    """The path of a list of downloads in uv's format, with one Python 3.15."""
    if not shutil.which("micromamba"):
        lacking("micromamba is not installed")
    directory = tmp_path_factory.mktemp("downloads")
    prefix, archive_path = directory / "python", directory / "python.tar.gz"
    options = ["--quiet", "--yes", "--prefix", prefix, "--channel", "conda-forge"]
    subprocess.run(["micromamba", "create", *options, "python=3.15"], check=True)
    version = subprocess.check_output([prefix / "bin/python", "-V"], text=True).split()[1]
    with tarfile.open(archive_path, "w:gz", compresslevel=0) as archive:
        archive.add(prefix, "python")
    shutil.rmtree(prefix)
    download = dict(zip(("major", "minor", "patch"), map(int, version.split(".")), strict=True)) | {
        "name": "cpython",
        "os": "linux",
        "libc": "gnu",
        "arch": {"family": platform.machine(), "variant": None},
        "url": archive_path.as_uri(),
    }
    path = directory / "downloads.json"
    path.write_text(json.dumps({f"cpython-{version}": download}), encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def autograder(python_downloads):
    """Not under pytest's directory, which the user nobody cannot enter."""
    with tempfile.TemporaryDirectory() as name:
        root = Path(name)
        assert main(["autograder", str(root / "made.zip"), "--assign=level-1,level-2"]) == 0
        with zipfile.ZipFile(root / "made.zip") as archive:
            archive.extractall(root / "source")
        shutil.copy(root / "source/run_autograder", root)
        write(root, {"bin/apt-get": NO_APT})  # so that the machine stays as it is
        (root / "bin/apt-get").chmod(0o755)
        run_script(root, "source/setup.sh", UV_PYTHON_DOWNLOADS_JSON_URL=str(python_downloads))
        yield root


def run_script(root, script, check=True, **variables):
    """Run with the system's own python3, and a umask that keeps new files from other users."""
    environment = os.environ | {"PATH": f"{root}/bin:/usr/bin:/bin", "PYTHONPATH": ""} | variables
    subprocess.run(["bash", script], cwd=root, env=environment, check=check, umask=0o077)


def submit(root, files, check=True):
    shutil.rmtree(root / "submission", ignore_errors=True)
    write(root / "submission", files).chmod(0o700)
    run_script(root, "run_autograder", check)
    return json.loads((root / "results/results.json").read_bytes())


def test_a_submission_gets_its_verdicts(autograder):
    results = submit(autograder, {"level_1.py": RIGHT_1, "Zoë.ipynb": lesson(UNSURE)})
    assert results["score"] == 1
    assert [test.get("status") for test in results["tests"]] == ["passed", None, None]
    assert results["extra_data"]["review"] == ["level-2"]


@pytest.mark.parametrize("line", ["import sys", 'title = f"{"Guess"}"', "lazy import math"])
def test_a_right_game_may_use_python_3_15(autograder, line):
    assert submit(autograder, {"level_1.py": f"{line}\n{RIGHT_1}"})["score"] == 1


def test_setup_installs_python_inside_the_autograder(autograder):
    executable = (autograder / "source/venv/bin/python").resolve()
    assert executable.is_relative_to(autograder.resolve() / "source/python")


def test_a_run_that_breaks_says_that_it_is_no_score(autograder):
    settings = autograder / "source/guesslib.json"
    before = settings.read_bytes()
    settings.write_bytes(b"")
    results = submit(autograder, {"level_1.py": RIGHT_1}, check=False)
    settings.write_bytes(before)
    assert "not your score" in results["output"]
