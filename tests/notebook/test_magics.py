import os
import subprocess
import sys

import nbformat
import pytest
from nbclient import NotebookClient

from guesslib.course import BUILTIN_CATALOG, Exercise
from guesslib.course.cells import read_answer
from guesslib.notebook.error_display import Stopped

SOLUTION = BUILTIN_CATALOG["phase-1"].solution


@pytest.mark.parametrize(
    "opening",
    [
        "%%exercise phase-1",
        "# My answer\n\n# is below\n%%exercise phase-1",
        "\n\n%%exercise   PHASE-1  ",
        "%%exercise phase-1  # my first game",
    ],
)
def test_an_answer_cell_may_open_in_many_ways(run_cell, opening):
    assert "gl-pass" in run_cell(f"{opening}\n{SOLUTION}").html


@pytest.mark.parametrize("body", ["", "\n", "\n# Write here.\n"])
def test_an_empty_answer_is_an_invitation(run_cell, folder, body):
    assert "Your turn" in run_cell(f"%%exercise phase-1{body}").html
    assert not (folder / "games").exists()


@pytest.mark.parametrize("magic", ["%%console", "%%predict phase-1-anything"])
def test_other_empty_cells_say_what_to_do(run_cell, magic):
    assert "Shift+Enter" in run_cell(magic).text


def test_code_above_the_magic_is_explained_and_not_run(run_cell):
    shown = run_cell(f"print('ran')\n%%exercise phase-1\n{SOLUTION}")
    assert "has to be the first line" in shown.text
    assert "ran" not in shown.text


def test_a_magic_inside_a_string_is_left_alone(run_cell):
    assert run_cell('print("""\n%%console\n""")').text.strip() == "%%console"


@pytest.mark.parametrize("id", ["", "phase-99", "<b>"])
def test_an_unknown_id_is_told_this_lessons_line(run_cell, id):
    run_cell('guesslib.lesson("level-2")')
    shown = run_cell(f"%%exercise {id}\nprint()")
    assert "<code>%%exercise level-2</code>" in shown.html
    assert "<b>" not in shown.html
    assert shown.widget is None


def test_another_lessons_answer_is_judged_with_a_warning_and_not_saved(run_cell, folder):
    run_cell('guesslib.lesson("phase-2")')
    shown = run_cell(f"%%exercise phase-1\n{SOLUTION}")
    assert "<code>%%exercise phase-2</code>" in shown.html
    assert "gl-pass" in shown.html
    assert not (folder / "games/phase-1.py").exists()


@pytest.mark.parametrize(("above", "line"), [("", 3), ("\n", 4), ("# one\n\n# two\n", 6)])
def test_lines_are_numbered_as_in_the_cell(run_cell, above, line):
    ending = run_cell(f"{above}%%console\nprint('hi')\nprint(gues)").widget.play["ending"]
    assert f"Line {line} of the cell" in ending
    assert "print(gues)" in ending
    assert "NameError" in ending


@pytest.mark.parametrize("above", ["", "# one\n\n# two\n"])
@pytest.mark.parametrize("body", ["print(1)", "\n\nprint(1)\n\n", "print(1) \\"])
def test_what_is_judged_and_played_is_the_text_that_grading_reads(
    run_cell, monkeypatch, above, body
):
    judged, check = [], Exercise.check
    monkeypatch.setattr(Exercise, "check", lambda *both: judged.append(both[1]) or check(*both))
    cell = f"{above}%%exercise phase-1\n{body}"
    bench = run_cell(cell).widget
    assert judged == [bench.game.source] == [read_answer(cell).body]


def test_the_verdict_and_the_stepper_count_the_lines_above_the_program(run_cell):
    shown = run_cell("# one\n# two\n%%exercise phase-1\nprint('hi')\nprint(gues)")
    assert "Line 5 of your program:\n    print(gues)" in shown.text
    shown.widget.receive({"do": "record"})
    assert "Line 4 is about to run" in shown.widget.step["view"]
    assert shown.widget.sent[-1]["say"].endswith("print('hi')")


def test_code_on_the_consoles_own_line_is_not_skipped_in_silence(run_cell):
    assert "I skipped `print(1)`" in run_cell("%%console print(1)\nprint(2)").text


def test_an_interrupted_check_says_one_line_and_the_answer_is_saved(run_cell, folder, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Exercise, "check", interrupt)
    with pytest.raises(Stopped) as stopped:
        run_cell(f"%%exercise phase-1\n{SOLUTION}")
    assert stopped.value._render_traceback_() == ["Stopped. To try again, run this cell."]
    assert (folder / "games/phase-1.py").read_text("utf-8") == SOLUTION


def test_a_new_kernel_needs_no_set_up_cell_and_its_outputs_hold_under_nbval(tmp_path):
    sources = [
        f"# before any import\n%%exercise phase-1\n{SOLUTION}",
        'guesslib.lesson("phase-5")',
        "%%exercise phase-5\nprint(gues)",
        "%%console\nimport random, time\nprint(random.random(), time.time())",
        "%%predict\nprint(1)",
        "guesslib.progress()",
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(s) for s in sources])
    NotebookClient(notebook, timeout=300, store_widget_state=False).execute(cwd=str(tmp_path))
    assert "gl-pass" in notebook.cells[0].outputs[0].data["text/html"]

    nbformat.write(notebook, tmp_path / "lesson.ipynb")
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "lesson.ipynb"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "6 passed" in result.stdout, result.stdout
    assert "games" not in os.listdir(tmp_path)
