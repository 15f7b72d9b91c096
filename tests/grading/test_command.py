import os
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import psutil
import pytest

from tests.grading.hand_ins import (
    RIGHT,
    RIGHT_1,
    SAMPLE_CLASS,
    WRONG,
    contents,
    lesson,
    statuses,
    table,
    write,
)
from tests.needs import linux_only


def test_the_sample_class_shows_every_kind_of_result(guesslib_command, out):
    done = guesslib_command("grade", SAMPLE_CLASS, "--out", out)
    assert done.returncode == 0, done.stderr
    assert done.stdout.startswith("Graded 6 students on 3 exercises:")
    assert "student-f: 11-level-3.ipynb cannot be read" in done.stdout
    assert "rulings.csv" in done.stdout
    assert set(statuses(out).values()) == {"pass", "fail", "unsure", "missing"}


def test_any_name_is_safe_in_any_terminal_and_locale(tmp_path, guesslib_command, out):
    files = {"李 \x1b[2J\x07.ipynb": "", "Zoë.ipynb": lesson(RIGHT)}
    windows = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    download = write(tmp_path / "download.zip", files)
    done = guesslib_command(
        "grade", download, "--out", out, env=windows | {"PYTHONIOENCODING": "cp1252"}
    )
    assert done.returncode == 0, done.stderr
    assert "cannot be read" in done.stdout and not {"\x1b", "\x07"} & set(done.stdout)
    assert [(row["id"][0], row["total"]) for row in table(out / "grades.csv")] == [
        ("Z", "1"),
        ("李", "0"),
    ]


def test_a_week_with_resubmissions_and_a_late_hand_in(tmp_path, guesslib_command, out):
    def grade(*paths):
        done = guesslib_command("grade", *paths, "--assign=level-1,level-2", "--out", out)
        assert done.returncode == 0, done.stderr
        return done.stderr, {r["ID"]: r["Guess the Number"] for r in table(out / "canvas.csv")[1:]}

    download = {
        "ann_41001_950001_09-level-1.ipynb": lesson(RIGHT_1, "level-1"),
        "ann_41001_950002_10-level-2.ipynb": lesson(WRONG),
        "ann_41001_950050_level_2.py": RIGHT,
        "bob_41002_950003_10-level-2.ipynb": lesson(RIGHT),
        "bob_41002_950051_10-level-2-1.ipynb": lesson(WRONG),
    }
    late = "de_la_cruz_LATE_43000_950060_10-level-2.ipynb"
    write(tmp_path / "submissions.zip", download)
    write(tmp_path, {late: lesson(RIGHT)})
    assert grade("submissions.zip")[1] == {"41001": "2", "41002": "0"}
    said, totals = grade(late)
    assert totals == {"43000": "1"} and "ann (41001); bob (41002)" in said
    assert len(table(out / "earlier-1" / "grades.csv")) == 2
    assert grade("submissions.zip", late)[1] == {"41001": "2", "41002": "0", "43000": "1"}
    assert grade(".")[1] == {"41001": "2", "41002": "0", "43000": "1"}


def test_a_wrong_call_gets_one_line(guesslib_command, out):
    done = guesslib_command("grade", "nowhere", "--out", out)
    assert done.returncode == 2
    assert done.stderr == "guesslib grade: There is no folder, zip or notebook at nowhere.\n"


@pytest.mark.skipif(os.name != "posix", reason="needs a terminal and process groups")
def test_a_terminal_gets_a_progress_bar_and_ctrl_c_stops_politely(tmp_path, grade, out):
    import pty
    import termios

    grade({"a.ipynb": lesson(RIGHT)})
    before = contents(out)
    files = {f"{number}.ipynb": lesson(f"{WRONG}# {number}") for number in range(3000)}
    command = ["-m", "guesslib", "grade", write(tmp_path / "large.zip", files), "--out", out]
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    with subprocess.Popen([sys.executable, *command], stderr=theirs, process_group=0) as grading:
        os.close(theirs)
        shown = b""
        while not re.search(rb"[1-9]\d*/3000", shown):
            shown += os.read(ours, 4096)
        os.killpg(grading.pid, signal.SIGINT)
        while b"as they were" not in shown:
            shown += os.read(ours, 4096)
    os.close(ours)
    assert grading.returncode == 130
    assert b"Grading" in shown and b"/3000" in shown and b"Traceback" not in shown
    assert contents(out) == before


def ctrl_c_again_and_again(grading):
    while grading.poll() is None:
        os.killpg(grading.pid, signal.SIGINT)
        time.sleep(0.002)


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


STOPS = {
    "Ctrl-C again and again": (ctrl_c_again_and_again, 130),
    "kill": (lambda grading: grading.terminate(), 130),
    "kill the group": (lambda grading: os.killpg(grading.pid, signal.SIGTERM), 130),
    "a closed terminal": (lambda grading: os.killpg(grading.pid, signal.SIGHUP), 130),
    "a dead worker": (lambda grading: grading.children()[0].kill(), 1),
    "kill -9": (lambda grading: grading.kill(), -9),
}


@contextmanager
def under_way(download, out, temp, hang_up=signal.SIG_DFL):
    """The command, once it plays its first answer. It does not inherit the tests' own `nohup`."""
    with psutil.Popen(
        [sys.executable, "-m", "guesslib", "grade", download, "--out", out, "--assign=level-2"],
        process_group=0,
        preexec_fn=lambda: signal.signal(signal.SIGHUP, hang_up),
        stderr=subprocess.PIPE,
        env=os.environ | {"TMPDIR": str(temp)},
    ) as grading:
        while not any(temp.glob("guesslib-*/*")) and grading.poll() is None:
            time.sleep(0.01)
        yield grading


@linux_only
def test_under_nohup_it_outlives_a_closed_terminal(tmp_path, out):
    files = {f"s{number}.py": f"{RIGHT}# {number}\n" for number in range(20)}
    with under_way(write(tmp_path / "class.zip", files), out, tmp_path, signal.SIG_IGN) as grading:
        while grading.poll() is None:
            os.killpg(grading.pid, signal.SIGHUP)
            time.sleep(0.01)
        assert grading.returncode == 0, grading.stderr.read()
    assert statuses(out) == {(f"s{number}", "level-2"): "pass" for number in range(20)}


@linux_only
@pytest.mark.parametrize("stop", STOPS)
def test_however_it_is_stopped_nothing_is_left_behind(tmp_path, out, stop):
    files = {f"{number}.py": f"input()  # {number}\n9**9**9" for number in range(200)}
    download, temp = write(tmp_path / "slow.zip", files), write(tmp_path, {"temp/": ""}) / "temp"
    act, status = STOPS[stop]
    with under_way(download, out, temp) as grading:
        helpers = grading.children(recursive=True)
        act(grading)
        said = grading.communicate(timeout=120)[1]
    deadline = time.monotonic() + 120
    while (any(map(is_running, helpers)) or any(temp.iterdir())) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert not any(map(is_running, helpers))
    assert grading.returncode == status
    assert b"Traceback" not in said
    assert not any(temp.iterdir())
    assert out.exists() == (stop == "kill -9")
    assert contents(out) == {}


def test_ctrl_c_twice_at_start_up_is_no_traceback():
    script = (
        "import signal, sys, guesslib.cli.main as cli\n"
        "cli.parse = lambda argv: signal.raise_signal(signal.SIGINT)\n"
        "status = cli.main(['grade'])\n"
        "signal.raise_signal(signal.SIGINT)\n"
        "sys.exit(status)\n"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (130, "\nStopped.\n")
