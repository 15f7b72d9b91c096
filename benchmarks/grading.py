"""Times `guesslib grade` beside stock nbval, and on classes of several sizes. Linux only.

    python benchmarks/grading.py [--quick | --ratio]

Every hand-in is a whole lesson with its saved outputs, in a Canvas zip. The answers are the
programs in tests/corpus, right and wrong, made distinct so that none is judged once for two.
"""

import argparse
import compileall
import ctypes
import json
import os
import platform
import subprocess
import sys
import tempfile
import time
import tomllib
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from guesslib.course import EXERCISES

ROOT = Path(__file__).resolve().parents[1]
LESSONS = {id: next((ROOT / "notebooks").glob(f"*-{id}.ipynb")) for id in EXERCISES}
PR_SET_CHILD_SUBREAPER = 36
TARGET = 25  # times less processor time than nbval
ROUNDS = 5  # of each side of the ratio, by turns, so that both meet the same machine
ONE_GAME = """\
import itertools, random
random.seed(1)
guesses = itertools.count()
def input(prompt=""):
    return str(next(guesses))
"""


@dataclass(frozen=True)
class Cost:
    """What one command took, with every process that it started."""

    seconds: float
    cpu: float
    megabytes: float  # the peak of its largest process
    output: str


def measure(*arguments: str | Path, folder: Path, statuses: Sequence[int] = (0,)) -> Cost:
    """Run Python. Orphans, such as the runner's fork server, are adopted and counted too."""
    log = folder / "log"
    started = time.perf_counter()
    with log.open("wb") as stream:
        command = [sys.executable, "-m", *arguments]
        process = subprocess.Popen(command, cwd=folder, stdout=stream, stderr=stream)
    cpu = kilobytes = seconds = 0.0
    while True:
        try:
            pid, status, usage = os.wait4(-1, 0)
        except ChildProcessError:
            break
        cpu += usage.ru_utime + usage.ru_stime
        kilobytes = max(kilobytes, usage.ru_maxrss)
        if pid == process.pid:
            seconds = time.perf_counter() - started
            process.returncode = os.waitstatus_to_exitcode(status)
    output = log.read_text(encoding="utf-8")
    if process.returncode not in statuses:
        sys.exit(output)
    return Cost(seconds, cpu, kilobytes / 1024, output)


@cache
def programs(exercise: str) -> list[str]:
    text = (ROOT / "tests" / "corpus" / f"{exercise}.toml").read_text(encoding="utf-8")
    return [program["source"] for program in tomllib.loads(text)["program"]]


def hand_in(exercise: str, student: int) -> str:
    """The lesson, with this student's answer in it."""
    choices = programs(exercise)
    source = f'author = "student {student}"\n{choices[student % len(choices)]}'
    notebook = json.loads(LESSONS[exercise].read_text(encoding="utf-8"))
    for cell in notebook["cells"]:
        if "".join(cell["source"]).startswith(f"%%exercise {exercise}\n"):
            cell["source"] = f"%%exercise {exercise}\n{source}".splitlines(keepends=True)
    return json.dumps(notebook, indent=1)


def download(folder: Path, students: int, exercises: Sequence[str], distinct: bool = True) -> Path:
    path = folder / "submissions.zip"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for student in range(students):
            for number, exercise in enumerate(exercises):
                user, file = 41_000 + student, 900_000 + 100 * student + number
                name = f"student_{user}_{file}_{LESSONS[exercise].name}"
                archive.writestr(name, hand_in(exercise, student if distinct else 0))
    return path


def grade(students: int, exercises: Sequence[str] = ("level-2",), distinct: bool = True) -> Cost:
    with tempfile.TemporaryDirectory() as name:
        path = download(Path(name), students, exercises, distinct)
        return measure("guesslib", "grade", path, "--out", "results", folder=Path(name))


def grade_with_nbval(students: int) -> Cost:
    with tempfile.TemporaryDirectory() as name:
        path = download(Path(name), students, ["level-2"])
        return measure("pytest", "--nbval", f"--grade={path}", folder=Path(name), statuses=(0, 1))


def stock_nbval(notebooks: Sequence[str]) -> Cost:
    """Some cells fail, since the saved outputs are not these answers'. They are all run."""
    with tempfile.TemporaryDirectory() as name:
        for number, notebook in enumerate(notebooks):
            (Path(name) / f"{number}.ipynb").write_text(notebook, encoding="utf-8")
        # Our start-up file and our plugin would slow it down. This stand-in keeps them out.
        (Path(name) / "guesslib.py").touch()
        options = ["--nbval", "--nbval-current-env", "--tb=no", "-p", "no:guesslib"]
        return measure("pytest", *options, folder=Path(name), statuses=(0, 1))


def one_cell_notebook(source: str) -> str:
    """The least that a course could ask of nbval: one cell that plays one game."""
    cell = {"cell_type": "code", "metadata": {}, "source": ONE_GAME + source}
    cells = [cell | {"execution_count": None, "outputs": []}]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4})


def compare_on_one_core(notebooks: int, students: int) -> None:
    """Both sides pay for their own start-up, and get the same programs."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    choices = programs("level-2")
    cells = [one_cell_notebook(choices[number % len(choices)]) for number in range(notebooks)]
    theirs, ours = [], []
    for _ in range(ROUNDS):
        theirs.append(show("stock nbval, one cell, one core", notebooks, stock_nbval(cells)))
        ours.append(show("`guesslib grade`, level-2, one core", students, grade(students)))
    os.sched_setaffinity(0, cores)
    shares = ", ".join(f"1/{peer / own:.0f}" for peer, own in zip(theirs, ours, strict=True))
    print(f"\nAn answer took 1/{sum(theirs) / sum(ours):.1f} of stock nbval's processor time.")
    print(f"Round by round: {shares}. The target is 1/{TARGET}.")


def show(what: str, students: int, cost: Cost) -> float:
    """Print a row of the table, and give the processor time for each student."""
    each = cost.cpu / students
    times = [f"{1000 * seconds:,.1f} ms" for seconds in (cost.seconds / students, each)]
    cells = [what, f"{students:,}", f"{cost.seconds:.1f} s", *times, f"{cost.megabytes:.0f} MB"]
    print(f"| {' | '.join(cells)} |", flush=True)
    return each


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--quick", action="store_true", help="tiny classes: start-up dominates")
    parser.add_argument("--ratio", action="store_true", help="only the comparison with nbval")
    args = parser.parse_args()
    sizes = (2, 16, 64, 2) if args.quick else (16, 200, 2000, 90)
    batch, small, large, whole_course = sizes
    if sys.platform != "linux" or ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0):
        sys.exit("This benchmark needs Linux, to count the time of every process.")

    compileall.compile_dir(ROOT / "guesslib", quiet=1)  # as pip has done for nbval
    cores = len(os.sched_getaffinity(0))
    print(f"Python {platform.python_version()}, {platform.machine()}, {cores} cores\n")
    print("| | students | time | time each | CPU each | largest process |")
    print("|---|--:|--:|--:|--:|--:|")
    if not args.ratio:
        show("`guesslib grade`, level-2", small, grade(small))
        show("`guesslib grade`, level-2", large, grade(large))
        show("the same, all with one answer", large, grade(large, distinct=False))
        show("`pytest --nbval --grade`, level-2", small, grade_with_nbval(small))
        show("`guesslib grade`, twenty exercises", whole_course, grade(whole_course, list(LESSONS)))
    compare_on_one_core(batch, 2 * small)


if __name__ == "__main__":
    main()
