"""Time and memory over a whole check, and the wall clock of last resort."""

import os
import signal
import subprocess
import sys
import time

import pytest

from guesslib.runner import Program, limits, processes
from guesslib.runner.model import Script
from tests.needs import linux_only

WAITS = "import threading\nthreading.Event().wait({})\n"


def kinds(program, games, *lines):
    return [program.run(Script(lines)).ending.kind for _ in range(games)]


@pytest.mark.parametrize(("seconds", "games"), [(2, 3), (0.1, 40), (0.005, 800)])
def test_waits_add_up_however_short_they_are(monkeypatch, seconds, games):
    monkeypatch.setattr(limits, "WAITING_SECONDS_IN_ALL", 0.5)
    with Program(WAITS.format(seconds), bounded=True) as program:
        endings = [program.run(Script()).ending for _ in range(games)]
    assert {ending.kind for ending in endings} <= {"finished", "timeout"}
    assert (endings[-1].kind, endings[-1].name) == ("timeout", "waiting")


def test_neither_work_nor_a_pause_between_runs_is_waiting(monkeypatch):
    monkeypatch.setattr(limits, "WAITING_SECONDS_IN_ALL", 0.5)
    with Program("import time\ntime.sleep(9)\nsum(range(2 * 10**7))", bounded=True) as program:
        first = kinds(program, 2)
        time.sleep(1)
        assert first + kinds(program, 2) == ["finished"] * 4


def test_a_program_that_is_not_bounded_can_be_played_without_end(monkeypatch):
    monkeypatch.setattr(limits, "WAITING_SECONDS_IN_ALL", 0.01)
    monkeypatch.setattr(limits, "TRANSCRIPT_BYTES_IN_ALL", 10)
    with Program(WAITS.format(0.1) + "print('x' * 100)") as program:
        assert kinds(program, 4) == ["finished"] * 4


def test_transcripts_add_up(monkeypatch):
    monkeypatch.setattr(limits, "TRANSCRIPT_BYTES_IN_ALL", 3 * 2**20)
    with Program("print('x' * 100_000)", bounded=True) as program:
        played = program.run_all([Script()] * 1000)
    assert 30 < [each.ending.kind for each in played].count("finished") < 50
    assert (played[-1].ending.kind, played[-1].ending.name) == ("timeout", "transcripts")


@pytest.mark.parametrize("end", ["pass", "os._exit(0)", "os.abort()"])
def test_processor_time_adds_up_across_workers(monkeypatch, end):
    monkeypatch.setattr(limits, "CPU_SECONDS_IN_ALL", 0.3)
    with Program(f"import os\nsum(range(10**6))\n{end}", bounded=True) as program:
        for _ in range(300):
            ending = program.run(Script()).ending
            program.close()
    assert (ending.kind, ending.name) == ("timeout", "processor")


@pytest.mark.parametrize("worker", [processes.start_worker, processes.SpawnedWorker])
def test_the_last_resort_is_a_timeout(monkeypatch, worker):
    monkeypatch.setattr(processes, "start_worker", worker)
    with Program("if input():\n    import queue\n    queue.Queue().get()") as program:
        program.run(Script())
        with monkeypatch.context() as patch:
            patch.setattr(limits, "SILENT_SECONDS", 0.5)
            played = program.run_all([Script(("hang",))] * 2)
        assert [each.ending.kind for each in played] == ["timeout"] * 2
        assert kinds(program, 1, "") == ["finished"]


def test_the_wall_clock_runs_over_a_whole_check(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(limits, "SILENT_SECONDS", 1)
        program = Program(WAITS.format(0.2), bounded=True)
    with program:
        assert program.run_all([Script()] * 10)[-1].ending.name == "clock"
        assert kinds(program, 1) == ["timeout"]


@linux_only
def test_a_freeze_of_the_grader_and_its_worker_costs_nothing():
    source = "import os\nprint(os.getpid())\ninput()\n" + WAITS.format(1)
    grader = f"""
from guesslib.runner import Program, limits
from guesslib.runner.model import Script
limits.WAITING_SECONDS_IN_ALL = 2.5
program = Program({source!r}, bounded=True)
print(program.run(Script()).screens[0], end="", flush=True)
limits.SILENT_SECONDS = 3
print(program.run(Script(("",))).ending.kind, program.run(Script()).ending.kind)
"""
    with subprocess.Popen([sys.executable, "-c", grader], stdout=subprocess.PIPE) as process:
        both = (process.pid, int(process.stdout.readline()))
        time.sleep(0.1)
        for pid in both:
            os.kill(pid, signal.SIGSTOP)
        time.sleep(3.5)
        for pid in reversed(both):
            os.kill(pid, signal.SIGCONT)
        assert process.stdout.read() == b"finished waiting\n"
