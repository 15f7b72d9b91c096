"""Grading on a Windows Python under Wine, compared with grading on Linux."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from guesslib.runner.webassembly.files import fetch_pyodide
from guesslib.runner.webassembly.runtime import MIN_NODE_VERSION
from tests.needs import lacking, linux_only

pytestmark = linux_only

ROOT = Path(__file__).parents[2]
WINDOWS_PYTHON = ROOT / ".ci/wine"
# Node.js 26 aborts under Wine 8, as it reserves its address space.
WINE_NODE_VERSION = 22


def grade_sample_class(python, output_directory, *options, **variables):
    command = [python, "-m", "guesslib", "grade", "examples/class", "--partial", *options]
    return subprocess.run(
        [*command, "--out", output_directory],
        cwd=ROOT,
        env=os.environ | variables,
        capture_output=True,
        encoding="cp1252",
        errors="replace",
        timeout=1200,
    )


def read_results(output_directory):
    """Return results.json, the bytes of grades.csv, and the name of every file."""
    return (
        json.loads((output_directory / "results.json").read_bytes()),
        (output_directory / "grades.csv").read_bytes(),
        sorted(path.relative_to(output_directory) for path in output_directory.rglob("*")),
    )


@pytest.fixture(scope="module", autouse=True)
def require_micromamba():
    if not shutil.which("micromamba"):
        lacking("micromamba is not installed")


@pytest.fixture(scope="module")
def linux_results(tmp_path_factory):
    output_directory = tmp_path_factory.mktemp("linux")
    grade_sample_class(sys.executable, output_directory).check_returncode()
    return read_results(output_directory)


@pytest.fixture(scope="module")
def node_directory(tmp_path_factory):
    """The Windows path of a directory with node.exe."""
    prefix = tmp_path_factory.mktemp("node") / "prefix"
    options = ["--quiet", "--yes", "--prefix", prefix, "--channel", "conda-forge"]
    subprocess.run(
        ["micromamba", "create", *options, "--platform=win-64", f"nodejs={WINE_NODE_VERSION}"],
        env=os.environ | {"CONDA_OVERRIDE_WIN": "10"},
        check=True,
    )
    return f"Z:{prefix}"


def test_grade_without_a_sandbox_matches_linux_and_can_be_repeated(tmp_path, linux_results):
    for _ in range(2):  # the second run replaces the results of the first
        result = grade_sample_class(WINDOWS_PYTHON, tmp_path, "--no-sandbox")
        assert result.returncode == 0, result.stderr
        assert read_results(tmp_path) == linux_results


def test_grade_is_refused_without_node(tmp_path):
    result = grade_sample_class(WINDOWS_PYTHON, tmp_path)
    assert result.returncode == 2
    assert f"Install Node.js {MIN_NODE_VERSION}" in result.stderr
    assert "--no-sandbox" in result.stderr
    assert os.listdir(tmp_path) == []


def test_grade_is_refused_with_an_old_node(tmp_path, node_directory):
    result = grade_sample_class(WINDOWS_PYTHON, tmp_path, WINEPATH=node_directory)
    assert result.returncode == 2
    assert "too old" in result.stderr
    assert os.listdir(tmp_path) == []


def test_grade_in_webassembly_matches_linux(tmp_path, node_directory, linux_results):
    """This lowers the minimum version, so it tests paths, pipes and verdicts, not confinement."""
    (tmp_path / "sitecustomize.py").write_text(
        "import os\n"
        "from guesslib.runner.webassembly import runtime\n"
        f"os.environ['XDG_CACHE_HOME'] = {f'Z:{tmp_path}/cache'!r}\n"
        f"runtime.MIN_NODE_VERSION = {WINE_NODE_VERSION}\n",
        encoding="utf-8",
    )
    # npm cannot connect under this Wine, so Pyodide is downloaded on Linux.
    download = fetch_pyodide().parents[1]
    shutil.copytree(download, tmp_path / "cache/guesslib" / download.name)
    result = grade_sample_class(
        WINDOWS_PYTHON,
        tmp_path / "results",
        WINEPATH=node_directory,
        PYTHONPATH=f"Z:{tmp_path}",
    )
    assert result.returncode == 0, result.stderr
    assert read_results(tmp_path / "results") == linux_results
