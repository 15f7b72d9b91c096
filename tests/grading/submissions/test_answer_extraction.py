"""A lesson that was exported as a script gives the same answer to `check` and to grading."""

import json

import nbformat
import pytest
from nbconvert import PythonExporter

from guesslib.answers.file import read_program
from guesslib.course import BUILTIN_CATALOG
from tests.grading.hand_ins import RIGHT, ROOT, STARTER, WRONG, write

SET_UP = 'import guesslib\n\nguesslib.lesson("level-2")\n'
PRACTICE = 'name = input("Name? ")\n'


def commented(text):
    return "".join(f"# {line}\n" for line in text.splitlines())


def from_jupyterlab(source, magic="%%exercise level-2"):
    lesson = json.loads((ROOT / "notebooks" / "10-level-2.ipynb").read_bytes())
    for cell in lesson["cells"]:
        if "".join(cell["source"]).startswith("%%exercise level-2\n"):
            cell["source"] = f"{magic}\n{source}"
    return PythonExporter().from_notebook_node(nbformat.reads(json.dumps(lesson), 4))[0]


def with_percents(source, hide=""):
    return (
        f"# %% [markdown]\n# # Level 2\n\n# %%\n{SET_UP}\n"
        f"# %% tags=[]\n{hide}%%console\n{PRACTICE}\n"
        f"# %%\n{hide}%%exercise level-2\n{source}\n\n# %% [markdown]\n# Done\n\n# %%\n{PRACTICE}"
    )


def from_colab(source):
    note = "# Commented out IPython magic to ensure Python compatibility.\n"
    console, answer = (
        commented(f"%%console\n{PRACTICE}"),
        commented(f"%%exercise level-2\n{source}"),
    )
    return f'"""Level 2"""\n\n{SET_UP}\n{note}{console}\n{note}{answer}\n"""Done"""\n\n{PRACTICE}'


EXPORTS = {
    "JupyterLab": from_jupyterlab,
    "JupyterLab, in capitals": lambda source: from_jupyterlab(source, "%% Exercise level-2"),
    "VS Code": with_percents,
    "Jupytext, percent": lambda source: with_percents(source, hide="# "),
    "Jupytext, light": lambda source: (
        f"# +\n{SET_UP}# -\n\n# %%console\n{PRACTICE}\n"
        f"# +\n# %%exercise level-2\n{source}# -\n\n# Done\n\n{PRACTICE}"
    ),
    "Colab": from_colab,
}


@pytest.mark.parametrize("tool", EXPORTS)
@pytest.mark.parametrize(
    ("source", "expected"), [(RIGHT, RIGHT), (STARTER, "")], ids=["done", "not"]
)
def test_an_export_gives_its_answer_cell(tmp_path, found, tool, source, expected):
    result = found({"a.py": EXPORTS[tool](source)})
    assert (result.answers, result.warnings) == ({"a": {"level-2": expected}}, {"a": ""})
    assert (
        read_program(tmp_path / "download" / "a.py", "level-2", BUILTIN_CATALOG)[0].source
        == expected
    )


def test_a_comment_above_the_magic_does_not_hide_the_answer(tmp_path):
    export = from_jupyterlab(RIGHT, "# mine\n%%exercise level-2")
    answer, _ = read_program(write(tmp_path, {"a.py": export}) / "a.py", "level-2", BUILTIN_CATALOG)
    assert answer.source.startswith(RIGHT) and answer.above.count("\n") == 2


@pytest.mark.parametrize("top", ["# %%\n", "# %%exercise level-2\n", "# +\n"])
def test_a_script_with_such_comments_is_still_one_program(found, top):
    script = f"{top}{WRONG}\n# %%\n{PRACTICE}" if top == "# %%\n" else top + WRONG
    assert found({"a/level-2.py": script}).level_2 == {"a": script}
