"""The WebAssembly sandbox. Every target here is one that the test sets up."""

import pickle
import random
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context

import psutil
import pytest

import guesslib
from guesslib.course import EXERCISES
from guesslib.runner import Program, get_sandbox_status, require_sandbox, run
from guesslib.runner.model import Script
from guesslib.runner.webassembly import node_worker
from tests.checker.test_programs import labelled

pytestmark = pytest.mark.usefixtures("webassembly")
SEED, SHARE = 15, 25
DIFFERENT = {"faults/score-in-shelve": "unsure"}  # Pyodide has no dbm
LIBC = "import ctypes, os\nlibc = ctypes.CDLL(None)\n"
# Switches the audit hook off, so that the standard library's calls meet the sandbox itself.
UNGUARDED = "import os, sys\nsys.setrecursionlimit.__self__.guarded = False\n"


def list_node_processes(parent=None):
    children = psutil.Process(parent).children()
    return {child for child in children if "supervisor.mjs" in " ".join(child.cmdline())}


def get_output(source):
    transcript = run(source, Script())
    assert transcript.ending.kind == "finished", transcript.ending
    return transcript.screens[0]


def test_status_describes_pyodide(webassembly):
    assert (webassembly.kind, webassembly.warning) == ("webassembly", "")
    output = get_output("import sys\nprint(sys.platform, sys.version_info[:2])")
    assert output == f"emscripten {webassembly.python_version}\n"
    assert pickle.loads(pickle.dumps(webassembly)) == webassembly


def test_variable_has_no_effect_outside_require_sandbox(webassembly):
    with ThreadPoolExecutor(1) as pool:  # a new thread has a new context
        assert pool.submit(get_sandbox_status).result().runtime_id != webassembly.runtime_id
        assert pool.submit(get_output, "import sys\nprint(sys.platform)").result() == (
            f"{sys.platform}\n"
        )


def test_programs_can_be_open_at_once():
    def play(number):
        with require_sandbox(), Program(f"print({number}, input())") as program:
            return [program.run(Script((str(line),))).screens[1] for line in range(20)]

    with ThreadPoolExecutor(2) as pool:
        results = list(pool.map(play, range(2)))
    assert results == [[f"{number} {line}\n" for line in range(20)] for number in range(2)]


def test_sandbox_refuses_processes_and_network(port, tmp_path):
    marker = tmp_path / "started"
    source = f"""{LIBC}
import socket, struct
address = struct.pack("=H", socket.AF_INET) + struct.pack("!H4B8x", {port}, 127, 0, 0, 1)
stream = libc.socket(socket.AF_INET, socket.SOCK_STREAM, 0)
print({{
    stream, libc.connect(stream, address, 16), libc.socket(socket.AF_INET, socket.SOCK_DGRAM, 0),
    libc.fork(), libc.system({f"echo > {marker}".encode()!r}),
}})
"""
    assert get_output(source) == "{-1}\n"
    assert not marker.exists()


@pytest.mark.parametrize(
    "attempt",
    [
        "import js",
        "import pyodide_js",
        f"{LIBC}libc.emscripten_run_script_int(b'6 * 7')",
        # The bridge's own objects are still in memory.
        """import gc
gc.unfreeze()
modules = [each for each in gc.get_objects() if type(each) is type(gc)]
core, *_ = [each for each in modules if vars(each).get("__name__") == "_pyodide_core"]
core.to_js([42])""",
    ],
    ids=["js", "pyodide_js", "eval", "bridge"],
)
def test_javascript_is_unreachable(attempt):
    transcript = run(f"{attempt}\nprint('reached')", Script())
    expected = ("crashed", "ModuleNotFoundError") if "\n" not in attempt else ("killed", "")
    assert (transcript.ending.kind, transcript.ending.error) == expected


def test_node_runs_with_its_permission_model():
    run("", Script())
    for process in list_node_processes() or pytest.fail("no Node.js process"):
        options = {argument.partition("=")[0] for argument in process.cmdline()}
        assert "--permission" in options
        granted = {option for option in options if option.startswith("--allow")}
        assert granted == {"--allow-fs-read", "--allow-worker"}


OBSERVER = f"""{UNGUARDED}
import json, zlib
for parent, _, names in os.walk("/"):
    for path in [parent, *(f"{{parent}}/{{name}}" for name in names)]:
        status = os.stat(path)
        print(path, status.st_mode, status.st_size, status.st_ino)
print(zlib.crc32(open(sys.path[1], "rb").read()), json.dumps(1), len("a"), os.getcwd())
print(os.open("new", os.O_CREAT), os.read(0, 1), os.umask(0), id(object()))
"""
VANDAL = f"""{UNGUARDED}
import builtins, contextlib, json
library = sys.path[1]
for attempt in (
    lambda: os.pwrite(os.open(library, os.O_RDWR), b"x" * 1000, 0),
    lambda: os.open(library, os.O_WRONLY | os.O_TRUNC),
    lambda: os.chmod(library, 0),
    lambda: os.rename(library, "/lib/moved"),
    lambda: os.remove(library),
    lambda: os.remove("/dev/null"),
    lambda: os.remove("/channel"),
    lambda: os.rename("/tmp", "/moved"),
    lambda: os.mkdir("/lib/new"),
    lambda: os.open("/new", os.O_CREAT),
    lambda: os.mkdir("/tmp/left", 0),
    lambda: os.open("/tmp/__proto__", os.O_CREAT),
    lambda: os.close(0),
    lambda: os.chdir("/lib"),
):
    with contextlib.suppress(OSError):
        attempt()
json.dumps = builtins.len = None
"""


@pytest.mark.parametrize(
    "ending", ["", "os.abort()", "os.pwrite(3, b'[', 0)", "import posix; posix.write(3, b'[]\\n')"]
)
def test_program_leaves_no_trace_in_reused_process(ending):
    expected = get_output(OBSERVER)
    processes = list_node_processes()
    run(VANDAL + ending, Script())
    assert get_output(OBSERVER) == expected
    assert list_node_processes() == processes


def test_process_is_not_reused_after_ctypes():
    node_worker.stop_idle_processes()
    assert get_output(f"{LIBC}print(libc.abs(-1))") == "1\n"
    assert list_node_processes() == set()


def test_idle_process_that_was_killed_is_replaced():
    run("", Script())
    for process in list_node_processes():
        process.kill()
        wait_until(lambda process=process: has_exited(process))
    assert get_output("print(1)") == "1\n"


def test_busy_process_that_was_killed_is_not_blamed_on_program():
    node_worker.stop_idle_processes()
    with Program("if input(): 9**9**9") as program, ThreadPoolExecutor(1) as pool:
        program.run(Script(("",)))
        (node,) = list_node_processes()
        result = pool.submit(program.run, Script(("x",)))
        wait_until_busy(node)
        node.kill()
        assert result.result().ending.kind == "timeout"


@pytest.mark.parametrize(
    ("source", "kind", "line"),
    [
        ("while True:\n    pass", "endless", 1),
        ("while True:\n    print('Too low')", "flood", 2),
        ("print()\n9**9**9", "endless", 2),
        ("sum(range(10**12))", "endless", None),
        ("hoard = []\nwhile True:\n    hoard.append(' ' * 10**6)", "memory", 3),
        ("def f():\n    f()\nf()", "crashed", 2),
        pytest.param("import queue\nqueue.Queue().get()", "endless", 2, marks=pytest.mark.full),
    ],
)
def test_runaway_ends_and_next_program_runs(source, kind, line):
    assert run(source, Script()).ending[:2] == (kind, line)
    assert get_output("print(1)") == "1\n"


def has_exited(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE and process.num_threads() <= 1
    except psutil.NoSuchProcess:
        return True


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def wait_until_busy(process):
    idle_seconds = process.cpu_times().user
    wait_until(lambda: process.cpu_times().user > idle_seconds + 1)


def test_node_exits_when_parent_is_killed():
    script = """
from guesslib.runner import Program, limits, require_sandbox
from guesslib.runner.model import Script
limits.CPU_SECONDS_PER_TURN = 1000  # so that the supervisor's timeout cannot be what ends it
with require_sandbox(), Program("if input(): sum(range(10**12))") as program:
    program.run(Script(("",)))
    print(flush=True)
    program.run(Script(("x",)))
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as parent:
        try:
            parent.stdout.readline()
            descendants = psutil.Process(parent.pid).children(recursive=True)
            (node,) = [child for child in descendants if "--permission" in child.cmdline()]
            wait_until_busy(node)
        finally:
            parent.kill()
        wait_until(lambda: has_exited(node))


def list_samples():
    samples = list(labelled())
    share = {sample.id for sample in random.Random(SEED).sample(samples, SHARE)}
    for sample in samples:
        exercise, program = sample.values
        marks = [] if sample.id in share else [pytest.mark.full]
        yield pytest.param(sample.id, exercise, program["source"], id=sample.id, marks=marks)


@pytest.mark.parametrize("exercise", EXERCISES)
def test_model_solution_passes(exercise):
    assert guesslib.check(exercise, EXERCISES[exercise].solution).status == "pass"


@pytest.mark.parametrize(("name", "exercise", "source"), list(list_samples()))
def test_verdict_matches_native_verdict(name, exercise, source):
    native = Context().run(guesslib.check, exercise, source)
    actual = guesslib.check(exercise, source)
    if name in DIFFERENT:
        assert actual.status == DIFFERENT[name]
    else:
        assert actual.status == native.status
        assert (actual.lead and actual.lead.id) == (native.lead and native.lead.id)
