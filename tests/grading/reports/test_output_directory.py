import errno
import itertools
import os
import signal
import tempfile
import zipfile
from pathlib import Path

import pytest

from guesslib.grading import CannotGrade
from tests.grading.hand_ins import RIGHT, UNSURE, WRONG, contents, lesson, statuses, write
from tests.needs import linux_only

FIRST = {"a.ipynb": lesson(WRONG), "b.ipynb": lesson(RIGHT)}
SECOND = {"a.ipynb": lesson(RIGHT)}
RULED = "student,exercise,ruling,code\nc,level-2,pass,\n"
SCORE_FILES = ("results.json", "grades.csv", "canvas.csv", "report.html", "feedback/b.html")


def press_ctrl_c(done, total):
    if done == 1:
        raise KeyboardInterrupt


def fail_on_move(monkeypatch, failing_move):
    move, moves = Path.replace, iter(range(100))

    def move_unless_locked(source, target):
        if next(moves) == failing_move:
            raise PermissionError(errno.EACCES, "It is open in Excel")
        return move(source, target)

    monkeypatch.setattr(Path, "replace", move_unless_locked)


def test_ctrl_c_leaves_earlier_results_whole(grade, out):
    grade(FIRST)
    before = contents(out)
    with pytest.raises(KeyboardInterrupt):
        grade(SECOND, progress=press_ctrl_c)
    assert contents(out) == before


def test_a_first_run_that_is_stopped_leaves_nothing(grade, out):
    with pytest.raises(KeyboardInterrupt):
        grade(FIRST, progress=press_ctrl_c)
    assert not out.exists()


def test_ctrl_c_while_files_move_in_comes_too_late(grade, out, monkeypatch):
    grade(FIRST)
    move = Path.replace
    monkeypatch.setattr(
        Path, "replace", lambda *paths: (signal.raise_signal(signal.SIGINT), move(*paths))
    )
    grade(SECOND)
    assert statuses(out)["a", "level-2"] == "pass"


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("failing_file", range(6))
def test_a_full_disk_leaves_earlier_results_whole(grade, out, monkeypatch, failing_file):
    grade(FIRST)
    before, create_file, counter = contents(out), tempfile.TemporaryFile, itertools.count()

    def create_file_on_full_disk(**options):
        if next(counter) == failing_file:
            return Path("/dev/full").open("w+b", buffering=0)
        return create_file(**options)

    def extract_to_full_disk(archive, path):
        archive.extract("report.html", path)
        Path("/dev/full").write_bytes(b"x")

    monkeypatch.setattr(tempfile, "TemporaryFile", create_file_on_full_disk)
    monkeypatch.setattr(zipfile.ZipFile, "extractall", extract_to_full_disk)
    with pytest.raises(OSError, match="No space left"):
        grade(SECOND)
    assert contents(out) == before


@pytest.mark.parametrize("failing_move", range(14))
def test_a_file_that_cannot_be_moved_puts_everything_back(grade, out, monkeypatch, failing_move):
    grade(FIRST)
    before = contents(out)
    fail_on_move(monkeypatch, failing_move)
    with pytest.raises(PermissionError):
        grade(SECOND)
    assert contents(out) == before


@pytest.mark.parametrize("name", ["grades.csv", "feedback/a.html", "feedback"])
def test_somebody_elses_file_is_never_replaced(grade, out, name):
    before = contents(write(out, {name: "mine"}))
    with pytest.raises(CannotGrade, match=Path(name).name):
        grade(FIRST)
    assert contents(out) == before


def test_other_files_are_left_alone_and_an_edited_one_is_kept(grade, out):
    grade(FIRST)
    write(out, {"notes.txt": "mine", "feedback/extra.html": "mine", "grades.csv": "edited"})
    book = grade(SECOND)
    after = contents(out)
    assert after["notes.txt"] == after["feedback/extra.html"] == b"mine"
    assert after["grades (edited 1).csv"] == b"edited"
    assert "grades (edited 1).csv" in book.notes[-1]
    assert b"level-2" in after["grades.csv"]


def test_a_regrade_that_drops_a_student_keeps_the_earlier_results_whole(tmp_path, grade, out):
    grade(FIRST)
    before = contents(out)
    (tmp_path / "download" / "b.ipynb").unlink()
    (note,) = grade().notes
    assert "not in this run (1): b." in note and "earlier-1" in note and "every path" in note
    assert contents(out / "earlier-1") == before
    assert [path.name for path in (out / "feedback").iterdir()] == ["a.html"]
    assert grade().notes == ()
    assert contents(out / "earlier-1") == before


@pytest.mark.parametrize(
    ("files", "assign"),
    [({"b.ipynb": ""}, "level-2"), ({"b.ipynb": lesson(WRONG)}, "level-2"), ({}, "level-1")],
    ids=["unreadable", "worse", "not assigned"],
)
def test_a_regrade_that_drops_an_answer_keeps_them_too(grade, out, files, assign):
    grade(FIRST)
    before = contents(out)
    assert "b: level-2 " in grade(files, assign=assign).notes[0]
    assert contents(out / "earlier-1") == before


def test_a_regrade_that_loses_nothing_keeps_no_copy(grade, out):
    grade(FIRST)
    assert grade(SECOND | {"c.ipynb": lesson(WRONG)}).notes == ()
    assert not list(out.glob("earlier*"))


def test_results_that_cannot_be_compared_are_kept(grade, out):
    grade(FIRST)
    (out / "results.json").unlink()
    assert "cannot be read" in grade().notes[0]
    assert (out / "earlier-1" / "grades.csv").is_file()


@pytest.mark.parametrize("failing_move", range(14))
def test_keeping_the_earlier_results_can_be_undone(grade, out, monkeypatch, failing_move):
    grade(FIRST)
    before = contents(out)
    fail_on_move(monkeypatch, failing_move)
    with pytest.raises(PermissionError):
        grade({"b.ipynb": ""})
    assert contents(out) == before


def test_the_draft_of_a_killed_run_is_cleared_away(grade, out):
    write(out, {".unfinished-x/feedback/a.html": ""})
    grade(FIRST)
    assert not list(out.glob(".unfinished-*"))


def test_results_that_an_older_release_left_hidden_are_kept(grade, out):
    write(out, {".unfinished-x/replaced/report.html": "earlier"})
    grade(FIRST)
    assert contents(out)["earlier-1/report.html"] == b"earlier"


def test_nothing_is_visible_in_the_output_directory_until_the_end(grade, out):
    grade(FIRST)
    before, snapshots = contents(out), []
    grade(SECOND, progress=lambda *_: snapshots.append(sorted(os.listdir(out))))
    if os.name == "posix":  # on Windows, temporary files have names until their process ends
        assert snapshots == [sorted(name for name in before if "/" not in name)] * 3
    assert statuses(out)["a", "level-2"] == "pass"


def test_a_second_run_into_the_same_directory_is_refused(grade, out):
    def start_second_run(done, total):
        if done == 1:
            with pytest.raises(CannotGrade, match="Another grading is writing"):
                grade()

    grade(FIRST, progress=start_second_run)
    assert statuses(out) == {("a", "level-2"): "fail", ("b", "level-2"): "pass"}


@linux_only
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("fatal_move", range(18))
def test_the_next_run_undoes_one_that_was_killed_while_publishing(grade, out, fatal_move):
    grade(FIRST | {"c.ipynb": lesson(UNSURE)})
    before = contents(out)
    if (pid := os.fork()) == 0:
        replace, counter = Path.replace, itertools.count()
        Path.replace = lambda *paths: (
            os.kill(os.getpid(), signal.SIGKILL) if next(counter) == fatal_move else replace(*paths)
        )
        try:
            grade({"b.ipynb": lesson(UNSURE)})
        finally:
            os._exit(0)
    assert os.waitpid(pid, 0)[1] == signal.SIGKILL
    is_old = {before[name] == data for name, data in contents(out).items() if name in SCORE_FILES}
    assert len(is_old) <= 1  # never a mix of the two runs
    with pytest.raises(KeyboardInterrupt):
        grade(progress=press_ctrl_c)
    assert contents(out) == before


@pytest.mark.parametrize(
    ("files", "rulings", "options", "change"),
    [
        ({"a.ipynb": lesson("input(")}, RULED, {"partial": True}, "a: level-2 from 0.43 to 0"),
        ({}, RULED, {}, "a: level-2 from 0.43 to 0"),
        ({}, "", {"partial": True}, "c: level-2 from 1 to unsure"),
        ({}, f"{RULED}b,level-2,fail,\n", {"partial": True}, "b: level-2 from 1 to 0"),
    ],
    ids=["resubmission", "no --partial", "rulings emptied", "new ruling"],
)
def test_any_lower_score_is_named_and_the_results_kept(grade, out, files, rulings, options, change):
    write(out, {"rulings.csv": RULED})
    grade(FIRST | {"c.ipynb": lesson(UNSURE)}, partial=True)
    grades = contents(write(out, {"rulings.csv": rulings}))["grades.csv"]
    assert f"{change}." in grade(files, **options).notes[-1]
    assert contents(out)["earlier-1/grades.csv"] == grades


def test_every_student_with_a_lower_score_is_named(grade):
    grade({f"s{number}.ipynb": lesson(WRONG) for number in range(40)}, partial=True)
    (note,) = grade().notes
    assert all(f"s{number}: level-2" in note for number in range(40))


def test_a_lost_manifest_is_named_and_nothing_is_overwritten(grade, out):
    grade(FIRST)
    (out / ".guesslib-results.json").unlink()
    write(out, {"grades.csv": "edited"})
    assert ".guesslib-results.json is missing" in grade(SECOND).notes[0]
    assert contents(out)["earlier-1/grades.csv"] == b"edited"
    assert statuses(out)["a", "level-2"] == "pass"
