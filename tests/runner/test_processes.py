"""Workers come and go cleanly, and nothing that they send is trusted."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from guesslib.runner import Program, RunnerError, limits, processes, protocol, run
from guesslib.runner.connection import Connection
from guesslib.runner.model import Script
from guesslib.runner.workdir import GameFolder
from tests.needs import linux_only

ECHO = "print(input())"
WHEREABOUTS = "import os\nopen('scores', 'w').close()\nprint(os.getpid(), os.getcwd(), end='')"


@pytest.fixture(params=["usual", "spawned"])
def either_worker(request, monkeypatch):
    if request.param == "spawned":
        monkeypatch.setattr(processes, "start_worker", processes.SpawnedWorker)


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.01)
    return condition()


def whereabouts(program, *lines):
    pid, folder = program.run(Script(lines)).screens[0].split(" ", 1)
    return int(pid), Path(folder)


def is_alive(pid):
    try:
        return ") Z " not in Path(f"/proc/{pid}/stat").read_text("utf-8")
    except OSError:
        return False


def test_a_spawned_worker_gives_the_same_transcripts(monkeypatch):
    source = "import random, time\ndef f():\n    input(random.random() + time.time())\n    f()\nf()"
    scripts = [Script(("é",) * 1100), Script(("1",), luck=0.3, trace=True)]
    with Program(source) as program:
        usual = program.run_all(scripts)
    monkeypatch.setattr(processes, "start_worker", processes.SpawnedWorker)
    with Program(source) as program:
        assert program.run_all(scripts) == usual


@linux_only
def test_closing_leaves_no_process_and_no_folder(either_worker):
    with Program(WHEREABOUTS) as program:
        pid, folder = whereabouts(program)
        assert is_alive(pid) and folder.is_dir()
    assert eventually(lambda: not is_alive(pid) and not folder.exists())


@linux_only
def test_ctrl_c_kills_a_busy_worker_and_the_program_stays_usable(either_worker, monkeypatch):
    def interrupt(worker):
        raise KeyboardInterrupt

    with Program(WHEREABOUTS + "\ninput()\nsum(range(10**12))") as program:
        pid, folder = whereabouts(program)
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(processes.ForkedWorker, "receive", interrupt)
            patch.setattr(processes.SpawnedWorker, "receive", interrupt)
            program.run(Script(("go",)))
        assert eventually(lambda: not is_alive(pid) and not folder.exists())
        assert program.run(Script()).ending.kind == "waiting"


@linux_only
@pytest.mark.parametrize("end", ["pass", "os.kill(os.getpid(), 9)"])
def test_nothing_outlives_the_parent(tmp_path, end):
    code = f"""
import os
from guesslib.runner import Program
from guesslib.runner.connection import Connection
from guesslib.runner.model import Script
program = Program({WHEREABOUTS!r})
print(program.run(Script()).screens[0], flush=True)
{end}
"""
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    done = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True)
    assert done.stderr == b""
    pid = int(done.stdout.split()[0])
    assert eventually(lambda: not is_alive(pid) and not any(tmp_path.iterdir()))


@linux_only
def test_a_worker_killed_while_idle_is_not_blamed_on_the_program(either_worker):
    with Program(WHEREABOUTS) as program:
        os.kill(whereabouts(program)[0], signal.SIGKILL)
        assert program.run(Script()).ending.kind == "finished"


def test_a_worker_killed_during_its_first_run_is_not_blamed_on_the_program(monkeypatch):
    exchange, deaths = Connection.exchange, [protocol.death(b"")]
    monkeypatch.setattr(
        Connection, "exchange", lambda *arguments: deaths.pop() if deaths else exchange(*arguments)
    )
    assert run(ECHO, Script(("hi",))).screens[-1] == "hi\n"
    assert not deaths


@linux_only
def test_a_zygote_that_died_is_replaced():
    run("", Script())
    zygote = processes._zygote._running[0]
    zygote.kill()
    zygote.wait()
    assert run(ECHO, Script(("hi",))).screens[-1] == "hi\n"


@linux_only
def test_a_worker_holds_no_descriptor_but_its_own():
    with Program(WHEREABOUTS) as first, Program(WHEREABOUTS) as second:
        whereabouts(first)
        assert len(list(Path(f"/proc/{whereabouts(second)[0]}/fd").iterdir())) == 4


def test_threads_do_not_mix_up_their_games():
    with Program(ECHO) as shared, ThreadPoolExecutor(4) as pool:

        def play(number):
            script = Script((str(number),))
            return (shared.run(script) if number % 2 else run(ECHO, script)).screens[-1]

        assert list(pool.map(play, range(40))) == [f"{number}\n" for number in range(40)]


@linux_only
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_fork_of_the_parent_gets_workers_of_its_own():
    with Program(WHEREABOUTS) as program:
        before = whereabouts(program)
        if (child := os.fork()) == 0:
            status = 1
            try:
                status = int(whereabouts(program) == before)
                program.close()
                processes.stop_zygote()
            finally:
                os._exit(status)
        assert os.waitpid(child, 0)[1] == 0
        assert whereabouts(program) == before


@pytest.mark.parametrize("python", ["missing", "broken"])
def test_our_own_failure_is_an_error_and_not_a_transcript(
    either_worker, monkeypatch, tmp_path, python
):
    processes.stop_zygote()
    if python == "missing":
        monkeypatch.setattr(sys, "executable", str(tmp_path / "python"))
    monkeypatch.setattr(processes, "_BOOT", tmp_path / "boot.py")
    with pytest.raises(RunnerError):
        run("", Script())
    processes.stop_zygote()


@linux_only
@pytest.mark.parametrize(
    "data", ["b'junk'", "b'[[1]]\\n'", "b'[' * 10**6 + b'\\n'", "b'[' * 2**22"]
)
def test_a_garbled_or_oversized_reply_ends_as_killed(monkeypatch, data):
    monkeypatch.setattr(limits, "REPLY_BYTES", 2**21)
    assert run(f"import os\nos.write(3, {data})", Script()).ending.kind == "killed"


def test_each_field_of_a_reply_is_checked():
    ending = ["crashed", 1, "E", "m", 1, "n", [["a", "int"]]]
    step = [1, "", [["a", "1"]], 0, 0]
    row = [[0, 1], ["x"], [0], 0, [["k", 1, 9, 0, "5"]], 1.0, True, [step]]
    screens, reads, endings, _ = good = [["a", "b"], [["s", 1, "p", 0.0]], [ending], [row]]

    def spoilt(value):
        yield {"a": {}}
        if isinstance(value, list):
            for index, item in enumerate(value):
                yield from ([*value[:index], bad, *value[index + 1 :]] for bad in spoilt(item))

    def is_taken(reply):
        return bool(protocol.transcripts(json.dumps(reply).encode(), 1))

    assert is_taken(good)
    assert not is_taken([screens, reads, endings, [row, row]])
    assert not is_taken([["a"], reads, endings, [row]])
    assert not is_taken([screens, [], endings, [row]])
    assert not is_taken([screens, reads, [], [row]])
    assert not list(filter(is_taken, spoilt(good)))


@pytest.mark.parametrize(("screen", "prompt"), [("x" * 400, ""), ("", "x" * 400)])
def test_a_reply_cannot_show_more_by_repeating_a_screen_or_a_prompt(monkeypatch, screen, prompt):
    row = [[0], [], [0], 0, [], 0, False, []]
    ending = ["waiting", None, "", "", None, "", []]
    reply = json.dumps([[screen], [["site", 1, prompt, 0]], [ending], [row] * 3])
    assert protocol.transcripts(reply.encode(), 3)
    monkeypatch.setattr(limits, "REPLY_BYTES", 1000)
    assert len(reply) < limits.REPLY_BYTES
    assert protocol.transcripts(reply.encode(), 3) is None


@pytest.mark.parametrize("report", [b"", b"1 1", b"1 -1 0", b"nan 0 0", b"a b c"])
def test_a_worker_cannot_report_less_than_no_time(report):
    assert protocol.usage(report) is None


@linux_only
def test_the_watchdog_for_windows_stops_a_long_calculation(tmp_path, monkeypatch):
    boot = tmp_path / "boot.py"
    boot.write_text(
        f"""
import sys
sys.path.append({str(processes._BOOT.parents[3])!r})
sys.modules["guesslib"] = package = type(sys)("guesslib")
package.__path__ = [sys.path.pop() + "/guesslib"]
from guesslib.runner import limits
from guesslib.runner.worker import server, watchdog
limits.CPU_SECONDS_PER_TURN = 0.5
watchdog.Alarm = watchdog.ThreadAlarm
server.Sandbox.enter = lambda self, folder: []  # Windows has no sandbox to forbid its threads
server.main()
""",
        encoding="utf-8",
    )
    monkeypatch.setattr(processes, "_BOOT", boot)
    monkeypatch.setattr(processes, "start_worker", processes.SpawnedWorker)
    assert run(ECHO, Script(("hi",))).screens[-1] == "hi\n"
    for calculation in ("9**9**9", "sum(range(10**12))"):
        assert run(f"print()\n{calculation}", Script()).ending[:2] == ("endless", 2)


def test_the_engine_never_adopts_a_folder(tmp_path):
    (tmp_path / "essay.txt").touch()
    with pytest.raises(FileExistsError):
        GameFolder(str(tmp_path))
    assert os.listdir(tmp_path) == ["essay.txt"]


@linux_only
def test_a_temporary_folder_may_go_by_another_name(either_worker, monkeypatch, tmp_path):
    (tmp_path / "a long name").mkdir()
    (tmp_path / "ALONGN~1").symlink_to("a long name")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "ALONGN~1"))
    source = "from pathlib import Path\nPath('a').resolve().touch()\n(Path.home() / 'b').touch()"
    processes.stop_zygote()
    ending = run(source, Script()).ending
    processes.stop_zygote()
    assert ending.kind == "finished"
