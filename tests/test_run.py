"""run.py, with a real venv and a real pip. A tiny project stands in for the course, so that
nothing is downloaded: its `guesslib` and `pytest` only print how they were called."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

RUN = Path(__file__).parents[1] / "run.py"
PYPROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
BACKEND = """
import os, pathlib, socket, zipfile

def build_editable(folder, *_, **__):
    if os.environ.get("BREAK_INSTALL"):
        raise SystemExit("the network is down")
    if port := os.environ.get("HANG_INSTALL"):
        socket.create_connection(("127.0.0.1", int(port))).recv(1)
    name, info = "guesslib-1-py3-none-any.whl", "guesslib-1.dist-info"
    with zipfile.ZipFile(pathlib.Path(folder, name), "w") as wheel:
        wheel.writestr("_guesslib.pth", os.getcwd())
        wheel.writestr(f"{info}/METADATA", "Metadata-Version: 2.1\\nName: guesslib\\nVersion: 1")
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true")
        wheel.writestr(f"{info}/RECORD", "")
    return name
"""
ECHO = "import json, sys; print(json.dumps([__file__, *sys.argv[1:]])); sys.exit(7)"
OFFLINE = {"BREAK_INSTALL": "1"}

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")


def make_checkout(folder):
    folder.mkdir()
    shutil.copy(RUN, folder)
    files = {"pyproject.toml": PYPROJECT, "backend.py": BACKEND, "requirements.txt": "-e .\n"}
    for name, text in {**files, "guesslib.py": ECHO, "pytest.py": ECHO}.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder.resolve()


def start(checkout, *arguments, env=None, python=sys.executable, **options):
    return subprocess.Popen(
        [python, checkout / "run.py", *arguments],
        cwd=checkout.parent,
        env=os.environ | {"PIP_NO_INDEX": "1", "PYTHONIOENCODING": "utf-8"} | (env or {}),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        **options,
    )


def run(checkout, *arguments, **options):
    process = start(checkout, *arguments, **options)
    said = process.communicate(timeout=300)[0]
    assert "Traceback" not in said
    return process.returncode, said


def launched(checkout, *arguments, **options):
    """What run.py said, and the command that it handed over to."""
    status, said = run(checkout, *arguments, **options)
    assert status == 7, said
    *lines, command = said.splitlines()
    return "\n".join(lines), json.loads(command)


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    checkout = make_checkout(tmp_path_factory.mktemp("home") / "Zoë's course [1]")
    said, _ = launched(checkout)
    assert "Setting up" in said
    assert "test tools" not in said
    return checkout


def test_a_second_start_installs_nothing_and_passes_its_options_on(installed):
    said, command = launched(installed, "--port", "9999", env=OFFLINE)
    assert said == ""
    assert command[1:] == ["lab", str(installed / "my-work"), "--port", "9999"]


def test_the_course_is_found_whatever_the_code_page(installed):
    (python,) = (*installed.glob(".venv/bin/python"), *installed.glob(".venv/Scripts/python.exe"))
    local_code_page = {"PYTHONUTF8": "0"}  # the course's path is not ASCII
    command = [python, "-P", "-c", "import guesslib"]
    assert subprocess.run(command, env=os.environ | local_code_page).returncode == 7


def test_the_site_tools_are_installed_once_and_the_site_is_served(installed):
    said, command = launched(installed, "site", "--no-solutions")
    assert "site tools" in said
    assert command[1:] == ["site", str(installed / "site"), "--port", "8642", "--no-solutions"]
    assert launched(installed, "site", env=OFFLINE)[0] == ""


def test_the_test_tools_are_installed_once_and_a_failure_costs_nothing(installed):
    status, said = run(installed, "test", env=OFFLINE)
    assert status == 1
    assert "the network is down" in said
    assert launched(installed, env=OFFLINE)[0] == ""
    said, command = launched(installed, "test", "-k", "word")
    assert "test tools" in said
    assert Path(command[0]).name == "pytest.py"
    assert "--nbval" in command
    assert command[-2:] == ["-k", "word"]
    assert launched(installed, "test", env=OFFLINE)[0] == ""


def test_changed_requirements_are_installed_when_they_can_be(installed):
    (installed / "requirements.txt").write_text("-e .\n# changed\n")
    assert "starting with what it already has" in launched(installed, env=OFFLINE)[0]
    said, _ = launched(installed)
    assert "Installing" in said
    assert "Setting up" not in said


def test_a_copied_or_moved_checkout_gets_an_environment_of_its_own(installed, tmp_path):
    moved = shutil.copytree(installed, tmp_path.resolve() / "moved", symlinks=True)
    said, command = launched(moved)
    assert "Setting up" in said
    assert command[0] == str(moved / "guesslib.py")


@posix_only
@pytest.mark.full
def test_an_interrupted_install_is_done_again(tmp_path):
    checkout = make_checkout(tmp_path / "course")
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(300)
        hang = {"HANG_INSTALL": str(server.getsockname()[1])}
        first = start(checkout, env=hang, start_new_session=True)
        with server.accept()[0]:
            assert "another window" in run(checkout)[1]
            os.killpg(first.pid, signal.SIGINT)  # as Ctrl-C does
            said = first.communicate(timeout=60)[0]
    assert first.returncode == 130
    assert "Set-up was stopped" in said
    assert "Traceback" not in said
    assert "Setting up" in launched(checkout)[0]


def test_a_python_without_venv_is_told_what_to_install(tmp_path):
    checkout = make_checkout(tmp_path / "course")
    # `python -m venv` finds this first. It fails as Debian's does without python3-venv.
    (checkout / "venv.py").write_text("raise SystemExit('ensurepip is not available')")
    status, said = run(checkout)
    assert status == 1
    assert f"apt install python3.{sys.version_info.minor}-venv" in said


def test_someone_elses_folder_is_never_emptied(tmp_path):
    checkout = make_checkout(tmp_path / "course")
    (checkout / ".venv").mkdir()
    (checkout / ".venv/notes.txt").write_text("mine")
    status, said = run(checkout)
    assert (status, os.listdir(checkout / ".venv")) == (1, ["notes.txt"])
    assert "in the way" in said


def test_run_py_alone_asks_for_the_rest(tmp_path):
    shutil.copy(RUN, tmp_path)
    status, said = run(tmp_path)
    assert (status, os.listdir(tmp_path)) == (1, ["run.py"])
    assert "extract all of it" in said


def test_an_old_python_is_told_so():
    pretend = "import sys; sys.version_info = (3, 13, 0); import run; run.main([])"
    command = [sys.executable, "-c", pretend]
    done = subprocess.run(command, cwd=RUN.parent, capture_output=True, text=True)
    assert done.returncode == 1
    assert "needs Python 3.14 or newer, and this is Python 3.13" in done.stderr


def test_real_old_pythons_can_read_it(tmp_path):
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    pythons = [*pyenv.glob("versions/2.7.*/bin/python"), *pyenv.glob("versions/3.6.*/bin/python")]
    if not pythons:
        pytest.skip("pyenv has no Python 2.7 or 3.6 here")
    checkout = make_checkout(tmp_path / "course")
    for python in pythons:
        status, said = run(checkout, python=python)
        assert status == 1
        assert said.startswith("This course needs Python 3.14 or newer")
