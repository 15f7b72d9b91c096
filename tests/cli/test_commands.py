"""The `guesslib` command. What only a real process can show is tested in one."""

import json
import os
from importlib.metadata import version

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from guesslib import check
from guesslib.checker.report import report
from guesslib.cli.main import main
from guesslib.course import BUILTIN_CATALOG, handout

RIGHT = BUILTIN_CATALOG["phase-2"].solution
WRONG = 'guess = input("Guess: ")\nprint("You win!" if guess == 42 else "Wrong!")\n'
UNREADABLE = """import random
secreto = random.randint(0, 100)
while (n := int(input("¿Número? "))) != secreto:
    print("Zorp" if n > secreto else "Blip")
print("¡Bien!")
"""


@pytest.fixture
def call(tmp_path, monkeypatch, capsys):
    """Calls the command in this process, and returns (status, stdout, stderr)."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as leaving:
            status = leaving.code
        return (status, *capsys.readouterr())

    return run


@pytest.fixture
def save(tmp_path):
    def write(content, name="game.py"):
        path = tmp_path / name
        path.write_bytes(content.encode("utf-8") if isinstance(content, str) else content)
        return path

    return write


def notebook(*cells):
    return nbformat.writes(new_notebook(cells=[*map(new_code_cell, cells)]))


@pytest.mark.parametrize(
    ("id", "source", "word", "status"),
    [
        ("phase-2", RIGHT, "pass", 0),
        ("phase-2", WRONG, "fail", 1),
        ("phase-2", "# later\n", "missing", 1),
        ("level-1", UNREADABLE, "unsure", 3),
    ],
    ids=["pass", "fail", "missing", "unsure"],
)
def test_check_gives_the_librarys_verdict(call, save, id, source, word, status):
    verdict = check(id, source)
    assert verdict.status == word
    assert call("check", id, save(source)) == (status, report(verdict, source) + "\n", "")
    json_status, out, _ = call("check", id.upper(), save(source), "--json")
    assert (json_status, json.loads(out)) == (status, verdict.to_dict())


@pytest.mark.parametrize(("above", "line"), [("", 2), ("# mine\n%%exercise phase-2\n", 4)])
def test_an_error_is_explained_at_the_files_own_line(call, save, above, line):
    status, out, _ = call("check", "phase-2", save(above + 'guess = input("? ")\nprint(gess)\n'))
    assert status == 1
    assert f"Line {line} of your program:\n    print(gess)" in out
    assert "NameError" in out
    assert "Traceback" not in out


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_script_saved_on_windows(call, save, encoding):
    source = f"# Zoë’s game\n{RIGHT}".replace("\n", "\r\n")
    assert call("check", "phase-2", save(source.encode(encoding), "my game.py.txt"))[0] == 0


@pytest.mark.parametrize("name", ["lesson.ipynb", "LESSON.IPYNB", "lesson.ipynb.json", "lesson.py"])
def test_a_notebook_is_judged_by_its_answer_cell(call, save, name):
    path = save(notebook("1 / 0", f"# mine\n%%exercise Phase-2\n{RIGHT}"), name)
    assert call("check", "phase-2", path)[::2] == (0, "")


def test_the_last_written_answer_in_a_notebook_counts(call, save):
    cells = (f"%%exercise phase-2\n{body}" for body in (WRONG, RIGHT, "# starter"))
    status, _, err = call("check", "phase-2", save(notebook(*cells), "a.ipynb"))
    assert status == 0
    assert "2 answers to phase-2. The one in a.ipynb, cell 2 counts" in err


def test_an_answer_in_a_text_cell_counts_as_it_does_in_grading(call, save):
    cells = [new_markdown_cell(f"%%exercise phase-2\n{RIGHT}")]
    path = save(nbformat.writes(new_notebook(cells=cells)), "a.ipynb")
    status, _, err = call("check", "phase-2", path)
    assert status == 0
    assert "text cell" in err


def test_a_notebook_without_that_answer_says_which_it_has(call, save):
    path = save(notebook(f"%%exercise phase-3\n{RIGHT}"), "a.ipynb")
    status, out, err = call("check", "phase-2", path, "--json")
    assert (status, json.loads(out)["status"]) == (1, "missing")
    assert "answer cells for: phase-3" in err


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.py", rb"{\rtf1\ansi print(1)}", "Make Plain Text"),
        ("a.docx", b"PK\x03\x04...", "word processor"),
        ("a.pyc", b"\xa7\r\r\n\0\0\0\0", "is not text"),
        ("a.ipynb", notebook(RIGHT)[:60], "cannot be read"),
        ("a.ipynb", "[]", "no list of cells"),
        ("a.ipynb", "", "it is empty"),
    ],
    ids=["rtf", "docx", "pyc", "cut short", "other JSON", "empty"],
)
def test_a_file_that_holds_no_program_is_a_wrong_call(call, save, name, content, cause):
    status, out, err = call("check", "phase-2", save(content, name))
    assert (status, out) == (2, "")
    assert cause in err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "usage: guesslib"),
        ("check phase-2", "FILE"),
        ("check phase-99 game.py", "phase-99"),
        ("check game.py phase-2", "guesslib check phase-2 game.py"),
        ("check phase-2 game", "Did you mean game.py?"),
        ("check phase-2 .", "is a folder"),
        ("play phase-99", "phase-99"),
        ("solution phase-99", "phase-99"),
        ("handout game.py", "game.py: "),
        ("restore phase-99", "start-here, phase-1"),
        ("restore phase-1", "no folder called my-work"),
        ("grade", "PATH"),
    ],
)
def test_a_wrong_call_names_its_cause(call, save, arguments, cause):
    save(RIGHT)
    status, out, err = call(*arguments.split())
    assert (status, out) == (2, "")
    assert cause in err


def test_solution_and_version(call):
    assert call("solution", "Phase-2") == (0, RIGHT, "")
    assert call("--version") == (0, f"guesslib {version('guesslib')}\n", "")


def test_handout_then_restore(call, tmp_path, monkeypatch):
    count = len(handout.lessons())
    assert call("handout", "my-work")[:2] == (0, f"Wrote {count} notebooks to my-work.\n")
    assert f"Left alone the {count} " in call("handout", "my-work", "--no-solutions")[1]
    assert not handout.solutions_allowed("my-work")
    assert "01-phase-1-old-1.ipynb" in call("restore", "phase-1")[1]
    monkeypatch.chdir(tmp_path / "my-work")
    assert "01-phase-1-old-2.ipynb" in call("restore", "phase-1")[1]


def test_play(guesslib_command):
    done = guesslib_command("play", "phase-1", input="1717\n")
    assert (done.returncode, done.stderr) == (0, "")
    assert "1717" in done.stdout


def test_grade_counts_the_answer_written_after_a_restore(guesslib_command, save, tmp_path):
    (tmp_path / "class/student-a").mkdir(parents=True)
    lesson, set_up = "class/student-a/02-phase-2.ipynb", 'guesslib.lesson("phase-2")'
    save(notebook(set_up, f"%%exercise phase-2\n{WRONG}"), lesson)
    handout.restore("phase-2", tmp_path / "class/student-a")
    save(notebook(set_up, f"%%exercise phase-2\n{RIGHT}"), lesson)
    assert guesslib_command("grade", "class", "--out", "out").returncode == 0
    (student,) = json.loads((tmp_path / "out/results.json").read_bytes())["students"]
    assert student["exercises"]["phase-2"]["status"] == "pass"


def test_a_code_page_without_emoji(guesslib_command, save):
    path = save('input("🎲 Guess: ")\nprint("🎲", gess)\n')
    code_page = {"PYTHONIOENCODING": "cp437"}
    done = guesslib_command("check", "phase-2", path, env=code_page)
    assert (done.returncode, done.stderr) == (1, "")
    assert 'print("?", gess)' in done.stdout
    data = guesslib_command("check", "phase-2", path, "--json", env=code_page).stdout
    assert "🎲" in str(json.loads(data))


@pytest.mark.parametrize(
    ("arguments", "statuses"),
    [("check phase-2 game.py", {0}), ("play", {0, 141}), ("--help", {0})],
)
def test_a_closed_pipe_is_no_error(guesslib_command, save, arguments, statuses):
    save(RIGHT)
    reading, writing = os.pipe()
    os.close(reading)
    done = guesslib_command(*arguments.split(), stdout=writing)
    os.close(writing)
    assert done.stderr == ""
    assert done.returncode in statuses
