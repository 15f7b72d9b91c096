"""docs/adding-an-exercise.md works as it is printed."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import guesslib
from guesslib.course import BUILTIN_CATALOG
from tests.exercises import replace_spec
from tests.grading.hand_ins import statuses

DOC = (Path(__file__).parents[2] / "docs" / "adding-an-exercise.md").read_text("utf-8")
FILES = re.findall(r"Save it as\s`(.*?)`:\n\n```toml\n(.*?)```", DOC, re.DOTALL)
HAND_OUT, GRADE = re.findall(r"```sh\n(.*?)```", DOC, re.DOTALL)
DECLARATION, REQUIREMENT = re.findall(r"```python\n(.*?)```", DOC, re.DOTALL)
PHASE_6 = BUILTIN_CATALOG["phase-6"].solution
WRONG = PHASE_6.replace("100", "1000")
RIGHT = WRONG.replace("4", "10")
SOCKS = 'print(int(input("Spiders? ")) * 8)'


def type_in(commands, folder):
    for line in commands.splitlines():
        command = [sys.executable, "-m", *shlex.split(line)]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        assert done.returncode == 0, line + done.stdout + done.stderr


def work_through(notebook, folder, wrong, right):
    """Run a notebook whose last cell is a blank answer, then the other two. Gives wrong's text."""
    blank = notebook.cells[-1].source
    notebook.cells += [nbformat.v4.new_code_cell(blank + answer) for answer in (wrong, right)]
    env = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    client = NotebookClient(notebook, timeout=300, store_widget_state=False)
    client.execute(cwd=str(folder), env=env)
    shown = [cell.outputs[0].data for cell in notebook.cells[-3:]]
    for data, status in zip(shown, ("missing", "fail", "pass"), strict=True):
        assert f"gl-{status}" in data["text/html"]
    return shown[1]["text/plain"]


def test_the_folder_goes_from_the_instructor_to_a_learner_and_back(tmp_path):
    (tmp_path / "mine").mkdir()
    for name, text in FILES:
        (tmp_path / name).write_text(text, encoding="utf-8")
    type_in(HAND_OUT, tmp_path)

    ada = shutil.copytree(tmp_path / "course", tmp_path / "class" / "ada")
    for id, wrong, right, says in [
        ("quiz-1", WRONG, RIGHT, "10 guesses"),
        ("quiz-2", SOCKS.replace("8", "6"), SOCKS, "24"),
    ]:
        notebook = nbformat.read(ada / f"{id}.ipynb", 4)
        nbformat.validate(notebook)
        assert says in work_through(notebook, ada, wrong, right)
        nbformat.write(notebook, ada / f"{id}.ipynb")

    type_in(GRADE, tmp_path)
    assert statuses(tmp_path / "results") == {("ada", "quiz-1"): "pass", ("ada", "quiz-2"): "pass"}


@pytest.fixture
def own_copy(tmp_path, guesslib_command):
    """Runs commands in a copy of the package that has the declaration added."""
    package = shutil.copytree(Path(guesslib.__file__).parent, tmp_path / "guesslib")
    with (package / "course" / "game_steps.py").open("a", encoding="utf-8") as exercises:
        exercises.write(DECLARATION)
    return guesslib_command


@pytest.mark.parametrize(
    ("source", "unmet"),
    [
        (RIGHT, []),
        (RIGHT.replace("randint(1, 1000)", "randrange(1, 1000)"), ["random-secret"]),
        (WRONG, ["limit"]),
    ],
    ids=["right", "never 1000", "four guesses"],
)
def test_the_variant_is_checked_by_its_own_rules(own_copy, tmp_path, source, unmet):
    (tmp_path / "game.py").write_text(source, encoding="utf-8")
    verdict = json.loads(own_copy("check", "extra-1", "game.py", "--json").stdout)
    assert [r["id"] for r in verdict["requirements"] if r["state"] == "not met"] == unmet
    assert verdict["status"] == ("fail" if unmet else "pass")


def test_the_variant_can_be_played_and_graded(own_copy, tmp_path):
    assert "1000" in own_copy("play", "extra-1").stdout
    (tmp_path / "class" / "ada").mkdir(parents=True)
    (tmp_path / "class" / "ada" / "extra-1.py").write_text(RIGHT, encoding="utf-8")
    assert own_copy("grade", "class", "--out", "out", "--assign", "extra").returncode == 0
    results = json.loads((tmp_path / "out" / "results.json").read_text(encoding="utf-8"))
    assert results["students"][0]["exercises"]["extra-1"]["status"] == "pass"


def test_the_variant_works_in_a_notebook(own_copy, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    sources = ["import guesslib\nguesslib.progress()", "%%exercise extra-1\n"]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    assert "10 guesses" in work_through(notebook, tmp_path, WRONG, RIGHT)
    assert "has no model solution" in own_copy("solution", "extra-1").stderr


def test_the_new_requirement_judges():
    names = {}
    exec(REQUIREMENT, names)
    step = BUILTIN_CATALOG["arcade-1"]
    strict = replace_spec(step, requirements=(*step.spec.requirements, names["reveals"]))

    assert strict.check(step.solution).status == "pass"
    assert strict.check(step.solution.replace("was {secret}", "was secret")).lead.id == "reveals"
