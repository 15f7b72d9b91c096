"""A game's files have a quota, and a full disk is never a verdict."""

import json
import os
import subprocess
import sys

import pytest

from guesslib.runner import Program, limits, processes, run
from guesslib.runner.budget import Allowance
from guesslib.runner.model import Script
from guesslib.runner.sandboxing import open_connection
from tests.needs import linux_only

MEGABYTE = "b'x' * 2**20"
HOGS = {
    "closed": f"for n in range(90):\n    with open(str(n), 'wb') as f: f.write({MEGABYTE})",
    "open": f"for f in [open(str(n), 'wb') for n in range(90)]: f.write({MEGABYTE})",
    "unlinked": f"""import tempfile
for f in [tempfile.TemporaryFile() for n in range(90)]: f.write({MEGABYTE})""",
    "swallowed": f"""import contextlib, pathlib
for n in range(90):
    with contextlib.suppress(BaseException): pathlib.Path(str(n)).write_bytes({MEGABYTE})""",
    "os.write": f"""import os
for n in range(90): os.write(os.open(str(n), os.O_CREAT | os.O_WRONLY), {MEGABYTE})""",
    "copies": f"""import pathlib, shutil
pathlib.Path('a').write_bytes({MEGABYTE})
for n in range(90): shutil.copy('a', str(n))""",
    "sqlite3": """import sqlite3
for n in range(2):
    sqlite3.connect(str(n)).execute('create table a as select zeroblob(3000000)')""",
}
SCORE_FILES = {
    "plain": "with open('scores', 'a') as f: f.write('7')",
    "except": "try:\n    with open('scores', 'a') as f: f.write('7')\nexcept OSError: pass",
    "unclosed": "open('scores', 'a').write('7')",
    "sqlite3": """import contextlib, sqlite3
with contextlib.suppress(Exception): sqlite3.connect('scores').execute('create table a (b)')""",
}


@pytest.fixture(params=["default", "webassembly"])
def any_sandbox(request):
    if request.param == "webassembly":
        request.getfixturevalue("webassembly")


@pytest.mark.parametrize("hog", HOGS)
def test_exceeding_quota_is_programs_own_limit(any_sandbox, hog):
    ending = run(HOGS[hog], Script()).ending
    assert (ending.kind, ending.name, ending.message) == ("forbidden", "files", limits.LARGE_FILES)


def test_quota_counts_current_size_in_each_run(any_sandbox):
    source = f"for n in range(9):\n    with open(str(n % 4), 'wb') as f: f.write({MEGABYTE})"
    with Program(source) as program:
        assert [each.ending.kind for each in program.run_all([Script()] * 2)] == ["finished"] * 2


def test_file_system_bounds_program_that_bypasses_engine(any_sandbox):
    connection = open_connection("", Allowance())
    connection.close()
    if "disk" not in connection.protections:
        pytest.skip("this system permits no private tmpfs")
    source = f"""import ctypes, os
libc, size = ctypes.CDLL(None), 0
for n in range(90):
    descriptor = libc.open(b'%d' % n, os.O_CREAT | os.O_WRONLY, 0o600)
    size += max(0, libc.write(descriptor, {MEGABYTE}, 2**20))
    libc.close(descriptor)
print(size, sum(libc.mkdir(b'd%d' % n, 0o700) == 0 for n in range(1000)))"""
    size, directory_count = map(int, run(source, Script()).screens[0].split())
    assert size == limits.FILE_SYSTEM_BYTES
    assert 0 < directory_count < limits.FILE_SYSTEM_INODES


def test_forged_disk_error_cannot_stop_the_caller(monkeypatch, tmp_path):
    monkeypatch.setattr(processes, "_BOOT", write_boot_without_tmpfs(tmp_path))
    monkeypatch.setattr(processes, "start_worker", processes.SpawnedWorker)
    ending = run("import errno\nraise OSError(errno.ENOSPC, 'full')", Script()).ending
    assert (ending.kind, ending.name) == ("forbidden", "disk")


def write_boot_without_tmpfs(directory):
    """Return a boot script for a system that permits no private tmpfs."""
    boot = directory / "boot.py"
    boot.write_text(
        f"""
import runpy, sys
sys.path.insert(0, {str(processes._BOOT.parents[3])!r})
from guesslib.runner.worker import sandbox
del sys.path[0]
sandbox.mount_private_tmpfs = lambda directory: False
runpy.run_path({str(processes._BOOT)!r}, run_name="__main__")
""",
        encoding="utf-8",
    )
    return boot


ON_FULL_DISK = """
import json, os, sys, tempfile
from contextlib import suppress
from pathlib import Path
from guesslib.runner import RunnerError, processes, run
from guesslib.runner.model import Script

processes._BOOT = Path(sys.argv[1])
run("", Script())
with suppress(OSError), open(Path(tempfile.gettempdir(), "filler"), "wb", 0) as file:
    while True:
        file.write(bytes(4096))
for source in json.loads(sys.argv[2]):
    try:
        print(run(source, Script()).ending.kind)
    except RunnerError as error:
        print(error)
"""


def run_on_full_disk(directory, boot, sources):
    """Return a line for each source, run with a full tmpfs as the temporary directory."""
    directory.mkdir()
    mount = ["unshare", "-Urm", "sh", "-c", 'mount -t tmpfs -o size=8m x "$TMPDIR" && "$@"', "sh"]
    environment = os.environ | {"TMPDIR": str(directory)}
    if subprocess.run([*mount, "true"], env=environment, capture_output=True).returncode:
        pytest.skip("this system permits no tmpfs of the test's own")
    command = [*mount, sys.executable, "-c", ON_FULL_DISK, boot, json.dumps(sources)]
    return subprocess.check_output(command, env=environment, text=True).splitlines()


@linux_only
def test_full_disk_raises_runner_error(tmp_path):
    boot = write_boot_without_tmpfs(tmp_path)
    first, *rest = run_on_full_disk(tmp_path / "tmp", boot, ["print(1)", *SCORE_FILES.values()])
    assert first == "finished"
    assert ["No space left on device" in line for line in rest] == [True] * len(SCORE_FILES), rest


@linux_only
def test_full_disk_does_not_reach_private_tmpfs(tmp_path):
    lines = run_on_full_disk(tmp_path / "tmp", processes._BOOT, [*SCORE_FILES.values()])
    assert lines == ["finished"] * len(SCORE_FILES)


@linux_only
def test_low_descriptor_limit_raises_runner_error():
    script = """
import resource
from guesslib.runner import run
from guesslib.runner.model import Script
resource.setrlimit(resource.RLIMIT_NOFILE, (40, 40))
run("files = [open(str(n), 'w') for n in range(50)]", Script())
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert "RunnerError" in result.stderr and "RLIMIT_NOFILE is 40" in result.stderr
