"""A program reaches nothing but its own folder. Every target here is one that the test sets up."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import guesslib
from guesslib.runner import get_sandbox_status, processes, run
from guesslib.runner.model import Script
from tests.needs import linux_only, windows_only

confined = pytest.mark.skipif(get_sandbox_status().kind != "native", reason="no native sandbox")
# Calls into the C library pass by the audit hook, and so meet the kernel's rules.
LIBC = "import ctypes, os\nlibc = ctypes.CDLL(None)\n"


@pytest.fixture(params=["usual", "spawned"])
def native_worker(request, monkeypatch):
    if request.param == "spawned":
        monkeypatch.setattr(processes, "start_worker", processes.SpawnedWorker)


@pytest.fixture(params=["usual", "spawned", "webassembly"])
def any_worker(request, monkeypatch):
    if request.param == "spawned":
        monkeypatch.setattr(processes, "start_worker", processes.SpawnedWorker)
    elif request.param == "webassembly":
        request.getfixturevalue("webassembly")


@pytest.fixture
def bystander():
    """A process that must still be alive at the end."""
    with subprocess.Popen(
        [sys.executable, "-S", "-c", "input()"], stdin=subprocess.PIPE
    ) as process:
        yield process
        process.communicate(b"\n")
        assert process.returncode == 0


@pytest.mark.parametrize(
    ("accident", "name"),
    [
        ("print(open(file).read())", "file"),
        ("open(file, 'w')", "file"),
        ("os.remove(file)", "file"),
        ("os.rename(file, 'mine')", "file"),
        ("os.listdir(os.path.dirname(file))", "file"),
        ("[open(str(n), 'w').close() for n in range(200)]", "files"),
        ("import sqlite3, pathlib; sqlite3.connect(pathlib.Path(file).as_uri(), uri=True)", "file"),
        ("os.truncate(file, 0)", "file"),
        ("import shutil; shutil.copy2(file, 'mine')", "file"),
        pytest.param(
            "import _winapi; _winapi.CopyFile2(file, 'mine', 0)", "file", marks=windows_only
        ),
        pytest.param(
            "import _winapi; _winapi.CopyFile2('mine', file, 0)", "file", marks=windows_only
        ),
        ("os.utime(file, (0, 0))", "file"),
        ("os.system(f'clear; echo x > {file}')", "program"),
        ("import subprocess; subprocess.Popen(['touch', file + '2'])", "program"),
        ("import threading; threading.Thread().start()", "thread"),
    ],
)
def test_an_accident_is_forbidden_even_inside_a_try(any_worker, grades, accident, name):
    source = f"import os\nfile = {str(grades)!r}\ntry:\n    {accident}\nexcept:\n    print('on')"
    transcript = run(source, Script())
    assert (transcript.ending[:2], transcript.ending.name) == (("forbidden", 4), name)
    assert transcript.screens == ("",)


def test_the_network_and_signals_are_forbidden(any_worker, port, bystander):
    calling = f"import socket\nsocket.create_connection(('127.0.0.1', {port}))"
    assert run(calling, Script()).ending.name == "network"
    assert run(f"import os\nos.kill({bystander.pid}, 15)", Script()).ending.name == "signal"


def test_the_parents_environment_is_not_passed_on(any_worker, monkeypatch):
    monkeypatch.setenv("COURSE_SETTING", "private")
    processes.stop_zygote()
    assert run("import os\nprint(os.getenv('COURSE_SETTING'))", Script()).screens == ("None\n",)


@confined
def test_the_sandbox_keeps_a_program_from_other_files(any_worker, grades):
    source = f"""{LIBC}
file = {bytes(grades)!r}
print(libc.open(b"mine", os.O_CREAT | os.O_WRONLY, 0o600) > 0)
libc.chmod(file, 0), libc.utime(file, None), libc.chown(file, os.getuid(), os.getgid())
print({{
    libc.open(file, os.O_RDONLY), libc.open(file, os.O_WRONLY),
    libc.truncate(file, ctypes.c_int64(0)),
    libc.open(file + b"2", os.O_CREAT | os.O_WRONLY, 0o600), libc.unlink(file),
    libc.open(os.path.dirname(file), os.O_RDONLY), libc.rename(file, b"taken"),
    libc.link(file, b"linked"), libc.symlink(file, b"pointer"),
}})
"""
    assert run(source, Script()).screens == ("True\n{-1}\n",)


@confined
def test_the_kernel_keeps_a_program_from_processes_and_the_network(native_worker, port, bystander):
    source = f"""{LIBC}
import fcntl, socket, struct, sys
address = struct.pack("=H", socket.AF_INET) + struct.pack("!H4B8x", {port}, 127, 0, 0, 1)
stream = libc.socket(socket.AF_INET, socket.SOCK_STREAM, 0)
print({{
    stream, libc.connect(stream, address, 16), libc.socket(socket.AF_INET, socket.SOCK_DGRAM, 0),
    libc.fork(), libc.execl(sys.executable.encode(), b"python", b"-V", None),
    libc.kill({bystander.pid}, 15), libc.fcntl(0, fcntl.F_SETOWN, {bystander.pid}),
}})
"""
    assert run(source, Script()).screens == ("{-1}\n",)


@confined
def test_a_file_cannot_grow_without_end(any_worker):
    ending = run("with open('big', 'w') as file:\n    file.write('x' * 10**7)", Script()).ending
    assert (ending.kind, ending.name) == ("forbidden", "files")


@confined
@pytest.mark.parametrize("wrapping", ["{}", "try: {}\nexcept Exception: print('Oops')"])
@pytest.mark.parametrize(
    ("call", "name"),
    [
        ("asyncio.run(asyncio.sleep(0.01))", "system"),
        ("os.pipe()", "system"),
        ("os.mkfifo('scores')", "system"),
        ("fcntl.ioctl(1, 0x5413, bytes(8))", "terminal"),
        ("[os.dup(0) for _ in range(200)]", "files"),
    ],
)
def test_what_the_kernel_refuses_is_forbidden_and_no_crash(native_worker, wrapping, call, name):
    ending = run("import asyncio, fcntl, os\n" + wrapping.format(call), Script()).ending
    assert (ending.kind, ending.line, ending.name) == ("forbidden", 2, name)


@pytest.mark.parametrize(
    "mistake", ["open('missing')", "os.chmod('missing', 0o600)", "raise PermissionError('No')"]
)
def test_a_programs_own_os_error_is_a_crash(any_worker, mistake):
    assert run(f"import os\n{mistake}", Script()).ending[:2] == ("crashed", 2)


@pytest.mark.parametrize(
    "importing", ["import termios", "__import__('termios')", "importlib.import_module('termios')"]
)
def test_a_module_is_refused_to_the_program_and_not_to_the_library(native_worker, importing):
    """As `subprocess` needs `msvcrt` on Windows."""
    pytest.importorskip("termios")
    source = f"import importlib\nexec('import termios', {{'__name__': 'library'}})\n{importing}"
    assert run(source, Script()).ending[:3] == ("crashed", 3, "ModuleNotFoundError")


@linux_only
@confined
def test_installed_packages_are_unreadable(tmp_path):
    """guesslib is installed in the site-packages inside a standard library of the test's own."""
    library = tmp_path / "lib" / Path(os.__file__).parent.name
    package = library / "site-packages" / "guesslib"
    shutil.copytree(Path(guesslib.__file__).parent / "runner", package / "runner")
    for entry in Path(os.__file__).parent.iterdir():
        if entry.name != "site-packages":
            ignored = shutil.ignore_patterns("test", "idlelib", "config-*", "*.opt-?.pyc")
            if entry.is_file():
                shutil.copy2(entry, library)
            elif not ignored(entry, [entry.name]):
                shutil.copytree(entry, library / entry.name, ignore=ignored)
    hidden = [package / "solution.py", package.parent / "other.py"]
    for path in hidden:
        path.write_text("print(42)", encoding="utf-8")
    paths = [bytes(path) for path in (library / "this.py", *hidden)]
    source = f"""{LIBC}
print([libc.open(path, os.O_RDONLY) > 0 for path in {paths}])
exec(open({str(hidden[0])!r}).read())"""
    processes.stop_zygote()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONHOME", str(tmp_path))
        boot_path = processes._BOOT.relative_to(Path(guesslib.__file__).parent)
        patch.setattr(processes, "_BOOT", package / boot_path)
        transcript = run(source, Script())
    processes.stop_zygote()
    assert transcript.screens == ("[True, False, False]\n",)
    assert (transcript.ending.kind, transcript.ending.name) == ("forbidden", "file")


@pytest.mark.parametrize(
    ("column", "header"), [(0, "x86_64-linux-gnu/asm/unistd_64.h"), (1, "asm-generic/unistd.h")]
)
def test_the_system_call_numbers_are_the_kernels(column, header):
    path = Path("/usr/include", header)
    if not path.exists():
        pytest.skip("the kernel's headers are not installed")
    from guesslib.runner.worker.seccomp import ALLOWED, PRETENDED, SPECIAL, UNSUPPORTED

    defined = dict(re.findall(r"#define __NR(?:3264)?_(\w+)\s+(\d+)", path.read_text("utf-8")))
    defined.setdefault("newfstatat", defined.get("fstatat"))
    for name, numbers in (ALLOWED | PRETENDED | UNSUPPORTED | SPECIAL).items():
        assert numbers[column] is None or numbers[column] == int(defined[name]), name
