import json
import platform
import subprocess
import sys
import threading
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor

import pytest

import guesslib
from guesslib.answers.extraction import Candidate
from guesslib.answers.python_version import allow_for_python
from guesslib.course import Exercise
from guesslib.grading import CannotGrade, executor, grade_class, pipeline
from guesslib.grading import executor as judging
from guesslib.runner import SandboxStatus, SandboxUnavailableError
from tests.grading.hand_ins import (
    RIGHT,
    RIGHT_1,
    ROOT,
    STARTER,
    UNSURE,
    WRONG,
    answer,
    contents,
    lesson,
    notebook,
    program,
    statuses,
    table,
    write,
)

HOST = sys.version_info[:2]
FOUR = {
    "a.ipynb": lesson(RIGHT),
    "b.ipynb": lesson(WRONG),
    "c.ipynb": lesson(UNSURE),
    "d.ipynb": lesson(STARTER),
}
STATUSES = {
    ("a", "level-2"): "pass",
    ("b", "level-2"): "fail",
    ("c", "level-2"): "unsure",
    ("d", "level-2"): "missing",
}


class AtOnce(Executor):
    """The least that an executor can be. It notes what it is asked to do."""

    def __init__(self, **answers):
        self.calls, self.answers = [], answers

    def submit(self, function, *arguments):
        self.calls += [answer for answer in arguments if isinstance(answer, tuple)]
        future = Future()
        future.set_result(self.answers.get(function.__name__) or function(*arguments))
        return future


def test_results_json_has_format_1(grade, out):
    grade(FOUR)
    results = json.loads((out / "results.json").read_text(encoding="utf-8"))
    assert results["format"] == 1
    assert statuses(out) == STATUSES
    b = results["students"][1]
    assert (b["id"], b["name"], b["warnings"], b["total"]) == ("b", "b", [], 0)
    assert (out / b["feedback"]).is_file()
    learners = guesslib.check("level-2", WRONG).to_dict()
    assert b["exercises"]["level-2"]["requirements"] == learners["requirements"]


def test_grades_csv_is_for_excel_and_leaves_unsure_blank(grade, out):
    grade(FOUR | {"Zoë.ipynb": lesson(RIGHT)})
    data = (out / "grades.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbfid,name,level-2,total,")
    assert data.count(b"\r\n") == data.count(b"\n") == 6
    assert [(row["id"], row["level-2"], row["total"]) for row in table(out / "grades.csv")] == [
        ("a", "1", "1"),
        ("b", "0", "0"),
        ("c", "", ""),
        ("d", "0", "0"),
        ("Zoë", "1", "1"),
    ]


def test_the_canvas_import_file(grade, out):
    book = grade({"a_11_1_x.ipynb": lesson(RIGHT), "b_12_2_x.ipynb": lesson(UNSURE)})
    assert (out / "canvas.csv").read_text(encoding="utf-8").splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Guess the Number",
        "Points Possible,,,,,1",
        "a,11,,,,1",
    ]
    assert not (out / "moodle.csv").exists()
    assert "Left out of canvas.csv" in book.notes[0] and "b (12)" in book.notes[0]


def test_folder_names_go_to_canvas_as_logins(grade, out):
    grade({"login/x.ipynb": lesson(RIGHT)})
    assert (out / "canvas.csv").read_text(encoding="utf-8").endswith("login,,,login,,1\n")


def test_the_moodle_import_file(grade, out):
    grade({"Student A_11_assignsubmission_file/x.ipynb": lesson(RIGHT)})
    assert (out / "moodle.csv").read_text(encoding="utf-8").splitlines() == [
        "Identifier,Full name,Grade,Last modified (grade)",
        "Participant 11,Student A,1,-",
    ]


@pytest.mark.parametrize("team", ["Group A_12", "Gruppe 2_12", "Standardgruppe", "The Foxes_12"])
def test_a_moodle_teams_number_is_never_exported_as_a_participants(grade, out, team):
    folders = [f"{name}_assignsubmission_file" for name in ("Owls_11", team)]
    book = grade({f"{folder}/x.ipynb": lesson(RIGHT) for folder in folders})
    assert [row.total for row in book.rows] == [1, 1]
    assert [path.name for path in sorted(out.glob("*.csv"))] == ["grades.csv", "rulings.csv"]
    assert "team assignment" in book.notes[0]


def test_two_platforms_may_use_one_id(grade, out):
    grade({"a_11_1_x.ipynb": lesson(RIGHT), "B B_11_assignsubmission_file/x.ipynb": lesson(WRONG)})
    assert table(out / "canvas.csv")[1]["ID"] == "11"
    assert table(out / "moodle.csv")[0]["Identifier"] == "Participant 11"


@pytest.mark.parametrize(
    "kept", ["level-2.py", "level-2-earlier-1.py", "level-2/1.py", "old/level-2.py"]
)
@pytest.mark.parametrize(("source", "status"), [(WRONG, "fail"), (STARTER, "missing")])
def test_a_kept_pass_earns_nothing_but_is_mentioned(grade, out, kept, source, status):
    grade({"a/10-level-2.ipynb": lesson(source), f"a/games/passed/{kept}": RIGHT})
    assert statuses(out) == {("a", "level-2"): status}
    for page in ("report.html", "feedback/a.html"):
        assert f"passes is kept in games/passed/{kept}" in (out / page).read_text(encoding="utf-8")


def test_a_kept_pass_is_judged_only_where_it_matters_and_not_taken_on_trust(tmp_path, out):
    files = {"a/games/level-2.py": RIGHT, "a/games/passed/level-2.py": f"{RIGHT}# kept\n"}
    files |= {"b/games/level-2.py": WRONG, "b/games/passed/level-2.py": "print('pass')"}
    executor = AtOnce()
    book = grade_class(write(tmp_path / "download", files), out, executor=executor)
    assert [row.warnings for row in book.rows] == [(), ()]
    assert {call[1] for call in executor.calls} == {RIGHT, WRONG, "print('pass')"}


@pytest.mark.parametrize(
    ("source", "version", "status"),
    [
        ("print(f'{}')", "3.99.1", "unsure"),
        ("from itertools import newly_added", "3.99.1", "unsure"),
        ("print(f'{}')", platform.python_version(), "fail"),
        ("if True:\nprint()", "3.99.1", "fail"),
        (WRONG, "3.99.1", "fail"),
    ],
)
def test_what_a_newer_python_may_accept_is_unsure(grade, out, source, version, status):
    grade({"a.ipynb": notebook(answer(source), metadata={"language_info": {"version": version}})})
    assert statuses(out) == {("a", "level-2"): status}
    report = (out / "report.html").read_text(encoding="utf-8")
    assert ("written with Python 3.99" in report) == (status == "unsure")


def test_no_name_becomes_a_formula(grade, out):
    names = ["=1+1", "+1", "-1", "@SUM(1)", "x;=1"]
    grade({f"{name}.ipynb": lesson(UNSURE) for name in names})
    safe = {"'=1+1", "'+1", "'-1", "'@SUM(1)", "x;'=1"}
    assert {row["name"] for row in table(out / "grades.csv")} == safe
    assert {row["name"] for row in table(out / "rulings.csv")} == safe
    assert {who for who, _ in statuses(out)} == set(names)
    grade({f"{name}.ipynb": lesson(RIGHT) for name in names})
    assert {row["Student"] for row in table(out / "canvas.csv")} == {*safe, "Points Possible"}


def test_the_learners_pass_is_the_instructors_pass(grade, out):
    # The second has digits in its prompts, and a count beside the secret.
    sources = [program("level-2", "safe-with-catch-all")]
    sources += [program("level-2", "name-cheer-count-beside-secret")]
    grade({f"{number}.ipynb": lesson(source) for number, source in enumerate(sources)})
    assert [guesslib.check("level-2", source).status for source in sources] == ["pass", "pass"]
    assert list(statuses(out).values()) == ["pass", "pass"]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("while True:\n    pass\n", "loop"),
        ("hog = []\nwhile True:\n    hog.append(bytes(10**8))\n", "memory"),
        ("while True:\n    print('flood' * 1000)\n", "print"),
    ],
    ids=["endless", "hog", "flood"],
)
def test_a_runaway_program_fails_with_the_cause_and_the_rest_is_graded(grade, out, source, cause):
    grade({"a.ipynb": notebook(answer(source, "level-1"), answer(RIGHT))})
    assert statuses(out) == {("a", "level-1"): "fail", ("a", "level-2"): "pass"}
    (student,) = json.loads((out / "results.json").read_text(encoding="utf-8"))["students"]
    problems = [one.get("problem", {}) for one in student["exercises"]["level-1"]["requirements"]]
    assert any(cause in f"{one.get('message')} {one.get('advice')}" for one in problems)
    assert (out / "feedback" / "a.html").stat().st_size < 50_000


def test_a_graded_program_cannot_read_another_submission(tmp_path, grade, out):
    other = tmp_path / "download" / "b" / "level-2.py"
    thief = f"text = open({str(other)!r}).read()\nprint(text)\nexec(text)\n"
    grade({"a/level-2.py": thief, "b/level-2.py": RIGHT})
    assert [who for (who, _), status in statuses(out).items() if status == "pass"] == ["b"]
    assert "Welcome" not in (out / "feedback" / "a.html").read_text(encoding="utf-8")


def test_identical_answers_are_judged_once_by_any_executor(tmp_path, out, monkeypatch):
    monkeypatch.setattr(judging, "ANSWERS_IN_FLIGHT", 3)
    files = {f"{number:02}.ipynb": lesson([RIGHT, WRONG][number % 2]) for number in range(12)}
    executor, seen = AtOnce(), []
    grade_class(
        write(tmp_path / "download", files),
        out,
        executor=executor,
        progress=lambda done, total: seen.append((done, total)),
    )
    assert [call[:2] for call in executor.calls] == [("level-2", RIGHT), ("level-2", WRONG)]
    assert list(statuses(out).values()) == ["pass", "fail"] * 6
    assert seen == [(done, 12) for done in range(13)]


@pytest.mark.parametrize("in_flight", [2, 500])
def test_several_answers_in_a_task_change_no_result(tmp_path, monkeypatch, in_flight):
    sources = [f"# {number}\n{source}" for number, source in enumerate([RIGHT, WRONG, UNSURE] * 2)]
    files = {f"{number}/a.ipynb": lesson(source) for number, source in enumerate(sources)}
    files |= {"1/games/passed/level-2.py": RIGHT, "again/a.ipynb": lesson(sources[-1])}
    download = write(tmp_path / "download", files)
    grade_class(download, tmp_path / "singly", executor=AtOnce())
    monkeypatch.setattr(judging, "ANSWERS_IN_FLIGHT", in_flight)
    monkeypatch.setattr(pipeline, "answers_in_a_task", lambda in_flight: 4)
    book = grade_class(download, tmp_path / "together")
    assert "an earlier program that passes" in " ".join(book.rows[1].warnings)
    assert contents(tmp_path / "together") == contents(tmp_path / "singly")


def test_the_callers_process_pool_is_used_and_left_running(tmp_path, out):
    guesslib.check("level-1", RIGHT_1)  # a forked pool must not share what this has started
    with ProcessPoolExecutor(2) as pool:
        grade_class(write(tmp_path / "download", FOUR), out, executor=pool)
        assert pool.submit(abs, -1).result() == 1
    assert statuses(out) == STATUSES


def test_spawned_workers_import_nothing_from_the_class(tmp_path, out):
    trap = f"open({str(tmp_path / 'sprung')!r}, 'w')\n"
    download = write(tmp_path / "download", {"a/x.ipynb": lesson(RIGHT), "a/struct.py": trap})
    script = (
        "import threading, guesslib.grading\n"
        "threading.Thread(target=threading.Event().wait, daemon=True).start()\n"
        "import os; os.chdir('a')\n"
        f"guesslib.grading.grade_class('..', {str(out)!r})\n"
    )
    command = [sys.executable, "-c", f"import sys; sys.path[0] = {str(ROOT)!r}\n{script}"]
    subprocess.run(command, cwd=download, check=True, timeout=120)
    assert statuses(out) == {("a", "level-2"): "pass"}
    assert not (tmp_path / "sprung").exists()


def test_grading_works_off_the_main_thread(grade, out):
    thread = threading.Thread(target=grade, args=[FOUR])
    thread.start()
    thread.join()
    assert statuses(out) == STATUSES


def test_a_fault_in_the_checker_goes_to_review(tmp_path, out, monkeypatch, caplog):
    monkeypatch.setattr(Exercise, "check", lambda exercise, source: 1 / 0)
    grade_class(write(tmp_path / "download", {"a.ipynb": lesson(RIGHT)}), out, executor=AtOnce())
    assert statuses(out) == {("a", "level-2"): "unsure"}
    assert "Traceback" in caplog.text
    assert "ZeroDivisionError" in (out / "report.html").read_text(encoding="utf-8")


def test_a_dead_worker_stops_the_run_and_gives_nobody_a_verdict(tmp_path, out):
    class Broken(Executor):
        def submit(self, function, *arguments):
            raise BrokenExecutor("it was killed")

    with pytest.raises(CannotGrade, match="has died: it was killed"):
        grade_class(write(tmp_path / "download", FOUR), out, executor=Broken())
    assert not out.exists()


def test_a_lack_of_protection_is_said_once(tmp_path, out):
    status = SandboxStatus("none", (3, 15), "", "This system cannot stop it.")
    executor = AtOnce(probe_sandbox=status)
    book = grade_class(write(tmp_path / "download", FOUR), out, executor=executor)
    assert book.notes.count("This system cannot stop it.") == 1


def test_results_inside_the_class_are_not_a_student(tmp_path):
    download = write(tmp_path / "download", {"a.ipynb": lesson(RIGHT), "first/": ""})
    grade_class(download, download / "first", executor=AtOnce())
    grade_class(download, download / "second", executor=AtOnce())
    assert contents(download / "first") == contents(download / "second")
    with pytest.raises(CannotGrade, match="folder of their own"):
        grade_class(download, download)


@pytest.mark.parametrize(
    ("source", "version", "status"),
    [
        ("print(f'{}')", HOST, "fail"),
        ("print(f'{}')", (), "fail"),
        ("import random\nrandom.randInt(1, 2)", HOST, "fail"),
        ("from random import randInt", HOST, "fail"),
        ("from decimal import NewlyAdded", HOST, "unsure"),
    ],
)
def test_older_runtime_excuses_only_what_the_host_might_accept(source, version, status):
    verdict = guesslib.check("level-2", source)
    answer = Candidate("level-2", source, python=version)
    assert allow_for_python(verdict, answer, runtime=(3, 0)).status == status


def test_grading_without_any_sandbox_is_refused_unless_allowed(tmp_path, out, monkeypatch):
    def refuse_sandbox():
        raise SandboxUnavailableError("Install Node.js.")

    monkeypatch.setattr(executor, "require_sandbox", refuse_sandbox)
    download = write(tmp_path / "download", FOUR)
    with pytest.raises(CannotGrade, match=r"Install Node.js.*--no-sandbox"):
        grade_class(download, out, executor=AtOnce())
    assert not out.exists()
    grade_class(download, out, executor=AtOnce(), sandbox=False)
    assert statuses(out) == STATUSES
