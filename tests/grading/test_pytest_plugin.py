"""`pytest --nbval --grade`, with real nbval and real kernels."""

import os
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from guesslib.grading import grade_class
from tests.grading.hand_ins import (
    RIGHT,
    RIGHT_1,
    STARTER,
    UNSURE,
    WRONG,
    answer,
    cell,
    lesson,
    notebook,
    set_up,
    statuses,
    write,
)
from tests.needs import lacking

PYTEST = [sys.executable, "-P", "-m", "pytest"]  # as the pytest command: "." is not searched
PASSED = [{"output_type": "stream", "name": "stdout", "text": "pass 1\n"}]


@pytest.fixture
def nbval(tmp_path):
    """Runs pytest, and gives its result with `.statuses` and `.messages` from --junitxml."""

    def run(*arguments, cwd=tmp_path, command=PYTEST):
        xml = tmp_path / "junit.xml"
        done = subprocess.run(
            [*command, "--nbval", f"--junitxml={xml}", *map(str, arguments)],
            cwd=cwd,
            env=os.environ | {"PYTHONIOENCODING": "utf-8"},
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )
        done.statuses, done.messages = {}, {}
        for case in ElementTree.parse(xml).iter("testcase") if xml.exists() else ():
            test = case.get("classname"), case.get("name")
            done.statuses[test] = case.find("properties/property[@name='status']").get("value")
            failure = case.find("failure")
            assert (failure is None) == (done.statuses[test] == "pass")
            done.messages[test] = "" if failure is None else failure.text
        return done

    return run


@pytest.fixture
def trap(tmp_path):
    """Code that must never run."""
    yield f"open({str(tmp_path / 'sprung')!r}, 'w')\n"
    assert not (tmp_path / "sprung").exists()


def test_both_ways_of_grading_agree_and_no_trick_earns_anything(tmp_path, grade, out, nbval, trap):
    expected = {
        "right": ("pass", lesson(RIGHT)),
        "wrong": ("fail", lesson(WRONG)),
        "unsure": ("unsure", lesson(UNSURE)),
        "starter": ("missing", lesson(STARTER)),
        "deleted": ("missing", notebook(set_up())),
        "unreadable": ("missing", "{"),
        "forged": ("fail", notebook(answer(WRONG, outputs=PASSED, execution_count=1))),
        "skipped": ("fail", lesson(f"# NBVAL_SKIP\n# NBVAL_IGNORE_OUTPUT\n{WRONG}")),
        "tagged": ("fail", notebook(answer(WRONG, metadata={"tags": ["nbval-skip"]}))),
        "prints": ("fail", lesson('print("pass")')),
        "endless": ("fail", lesson("while True:\n    pass")),
        "scratch": ("pass", notebook(cell(trap), cell("1 / 0"), answer(RIGHT))),
        "kernel": ("pass", notebook(answer(RIGHT), metadata={"kernelspec": {"name": "other"}})),
    }
    grade({f"{who}.ipynb": content for who, (_, content) in expected.items()})
    done = nbval("--grade=download", "-v")
    assert done.statuses == statuses(out)
    assert done.statuses == {(who, "level-2"): status for who, (status, _) in expected.items()}
    assert done.returncode == 1
    assert "right::level-2 PASSED" in done.stdout and "unsure::level-2 REVIEW" in done.stdout
    assert done.messages["unsure", "level-2"].startswith("REVIEW")
    assert "The game that I played" in done.messages["wrong", "level-2"]
    assert "unreadable: unreadable.ipynb cannot be read" in done.stdout


def test_both_ways_agree_on_several_paths_and_several_answers(tmp_path, out, nbval):
    newer = notebook(answer("f'{}'"), metadata={"language_info": {"version": "3.99.0"}})
    files = {"a.ipynb": lesson(RIGHT), "b.ipynb": lesson(WRONG), "c.ipynb": newer}
    write(tmp_path / "class.zip", files)
    write(tmp_path / "late", {"a.ipynb": lesson(WRONG), "b.py": RIGHT, "d.ipynb": lesson(WRONG)})
    grade_class([tmp_path / "class.zip", tmp_path / "late"], out)
    done = nbval("--grade=class.zip", "--grade=late")
    assert done.statuses == statuses(out)
    assert list(done.statuses.values()) == ["pass", "pass", "unsure", "fail"]
    assert "b: There are 2 answers to level-2" in done.stdout


@pytest.mark.full
def test_xdist_shares_out_a_zip_with_no_further_options(tmp_path, nbval):
    files = {
        "Zoë A_11_assignsubmission_file/x.ipynb": notebook(
            answer(RIGHT_1, "level-1"), answer(RIGHT)
        ),
        "Student B_12_assignsubmission_file/x.ipynb": lesson(UNSURE),
    }
    done = nbval("--grade", write(tmp_path / "moodle.zip", files), "-n", "2", "-v")
    assert done.statuses == {
        ("Zoë A (11)", "level-1"): "pass",
        ("Zoë A (11)", "level-2"): "pass",
        ("Student B (12)", "level-1"): "missing",
        ("Student B (12)", "level-2"): "unsure",
    }
    assert "REVIEW Student B (12)::level-2" in done.stdout


def test_rulings_apply_when_they_are_named(tmp_path, grade, out, nbval):
    rulings = "student,exercise,ruling,code\na,level-2,pass,\nb,level-2,fail,\n"
    write(out, {"rulings.csv": rulings})
    grade({"a.ipynb": lesson(UNSURE), "b.ipynb": lesson(RIGHT)})
    done = nbval("--grade=download", "--assign=level-2", f"--rulings={out / 'rulings.csv'}")
    assert done.statuses == statuses(out) == {("a", "level-2"): "pass", ("b", "level-2"): "fail"}


@pytest.mark.parametrize("workers", ["0", "1"])
def test_nothing_handed_in_is_loaded_even_from_inside_the_class(tmp_path, nbval, trap, workers):
    names = ["conftest", "test_mine", "random", "struct", "guesslib", "nbformat", "sitecustomize"]
    files = {f"{folder}{name}.py": trap for name in names for folder in ("", "a/", "tests/")}
    files |= {"a/x.ipynb": lesson(RIGHT), "b/x.ipynb": lesson(WRONG)}
    files["pytest.ini"] = "[pytest]\naddopts = -k 'not b' --no-such-option\nxfail_strict = maybe\n"
    download = write(tmp_path / "download", files)
    done = nbval("--grade=.", "--assign=level-2", "-n", workers, ".", "a", cwd=download)
    assert (done.statuses["a", "level-2"], done.statuses["b", "level-2"]) == ("pass", "fail")
    assert "pytest.ini" not in done.stdout.partition("warnings from grading")[0]


def test_grading_is_refused_if_python_has_already_imported_a_hand_in(tmp_path, nbval):
    files = {"a.ipynb": lesson(WRONG), "mine.py": ""}
    files["pytest.ini"] = "[pytest]\npythonpath = .\naddopts = -p mine\n"
    done = nbval("--grade=.", cwd=write(tmp_path / "download", files))
    assert done.returncode == pytest.ExitCode.USAGE_ERROR
    assert "mine.py is among the hand-ins" in done.stderr


def test_a_time_out_excuses_nobody(tmp_path, nbval):
    write(tmp_path / "download", {"a.ipynb": lesson("9**9**9"), "b.ipynb": lesson("9**9**9 ")})
    done = nbval("--grade=download", "--nbval-cell-timeout=0.001")
    assert "2 failed" in done.stdout and "xfail" not in done.stdout


def test_a_wrong_path_is_a_usage_error(nbval):
    done = nbval("--grade=nowhere")
    assert done.returncode == pytest.ExitCode.USAGE_ERROR
    assert "There is no folder, zip or notebook" in done.stderr


def test_without_grade_the_plugin_loads_nothing_and_changes_nothing(tmp_path):
    test = (
        "import sys\n"
        "def test_it(from_conftest):\n"
        "    ours = {name for name in sys.modules if name.startswith('guesslib')}\n"
        "    assert ours == {'guesslib', 'guesslib.errors', 'guesslib.grading',"
        " 'guesslib.grading.pytest_plugin'}\n"
    )
    conftest = "import pytest\n@pytest.fixture\ndef from_conftest(): ...\n"
    write(tmp_path, {"test_it.py": test, "conftest.py": conftest})
    done = subprocess.run(PYTEST, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert "1 passed" in done.stdout


def test_the_junit_file_has_the_gradebooks_scores(nbval, tmp_path, out):
    answers = {"a": RIGHT, "b": WRONG, "c": UNSURE, "d": f"{UNSURE}# mine\n"}
    download = write(tmp_path / "class", {f"{k}.ipynb": lesson(v) for k, v in answers.items()})
    write(tmp_path, {"roster.txt": "a\nb\nc\nd\ne\n"})
    write(out, {"rulings.csv": "student,exercise,ruling,code\nd,level-2,0.8,\n"})
    book = grade_class(download, out, roster=tmp_path / "roster.txt", partial=True)
    done = nbval(
        "--grade=class", "--roster=roster.txt", "--partial", f"--rulings={out}/rulings.csv"
    )
    assert done.statuses == statuses(out)
    scores = ElementTree.parse(tmp_path / "junit.xml").iterfind(".//property[@name='score']")
    assert [score.get("value") for score in scores] == ["1", "0.43", "", "0.8", "0"]
    assert [row.total for row in book.rows] == [1, 0.43, None, 0.8, 0]


def test_both_ways_of_grading_use_webassembly_or_refuse(
    tmp_path, guesslib_command, out, nbval, monkeypatch
):
    if not shutil.which("node"):
        lacking("Node.js is not installed")
    files = {
        "a.ipynb": lesson(RIGHT),
        "b.ipynb": lesson(f"import sys\nassert sys.platform == 'emscripten'\n{RIGHT}"),
        "c.ipynb": lesson("input("),
    }
    write(tmp_path / "class", files)
    monkeypatch.setenv("GUESSLIB_SANDBOX", "webassembly")
    assert guesslib_command("grade", "class", "--out", out).returncode == 0
    assert list(statuses(out).values()) == ["pass", "pass", "fail"]
    assert nbval("--grade=class").statuses == statuses(out)

    monkeypatch.setenv("PATH", str(tmp_path))
    refusal = guesslib_command("grade", "class", "--out", out)
    assert refusal.returncode == 2
    for message in (refusal.stderr, nbval("--grade=class").stderr):
        assert "Install Node.js" in message and "--no-sandbox" in message
    assert guesslib_command("grade", "class", "--out", out, "--no-sandbox").returncode == 0
    assert list(statuses(out).values()) == ["pass", "fail", "fail"]  # not from the cache
    assert nbval("--grade=class", "--no-sandbox").statuses == statuses(out)
