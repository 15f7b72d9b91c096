"""Fixtures for the runner's tests: sandboxes, and targets that a program must not reach."""

import socket

import pytest

from guesslib.runner import SandboxUnavailableError, get_sandbox_status, require_sandbox
from tests.needs import lacking


@pytest.fixture
def webassembly(monkeypatch):
    """Force the WebAssembly sandbox."""
    monkeypatch.setenv("GUESSLIB_SANDBOX", "webassembly")
    with require_sandbox():
        try:
            status = get_sandbox_status()
        except SandboxUnavailableError as error:
            if "could not start Pyodide" in str(error):
                raise
            lacking(str(error))
        yield status


@pytest.fixture
def grades(tmp_path):
    """A file of the instructor's, which must come through untouched and alone."""
    file = tmp_path / "grades.txt"
    file.write_text("private", encoding="utf-8")
    before = file.stat()
    yield file
    assert list(tmp_path.iterdir()) == [file]
    assert file.read_text(encoding="utf-8") == "private"
    assert (file.stat().st_mode, file.stat().st_ctime_ns) == (before.st_mode, before.st_ctime_ns)


@pytest.fixture
def port():
    """A loopback server that nobody may have called by the end."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield server.getsockname()[1]
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
