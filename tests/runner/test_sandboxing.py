"""Which sandbox a worker starts in, and what is reported about it."""

import pickle
import sys

import pytest

from guesslib.runner import (
    RunnerError,
    SandboxUnavailableError,
    get_sandbox_status,
    processes,
    require_sandbox,
    run,
)
from guesslib.runner.model import Script

native_only = pytest.mark.skipif(get_sandbox_status().kind != "native", reason="no native sandbox")


class UnconfinedWorker:
    def receive(self):
        return b'["memory", "programs", "signals"]\n'

    def stop(self):
        pass


@pytest.fixture
def without_landlock(monkeypatch):
    monkeypatch.setattr(processes, "start_worker", UnconfinedWorker)


@native_only
def test_require_sandbox_prefers_native_sandbox():
    with require_sandbox():
        status = get_sandbox_status()
        assert run("import sys\nprint(sys.platform)", Script()).screens == ("linux\n",)
    assert (status.kind, status.warning) == ("native", "")
    assert status.python_version == sys.version_info[:2]
    assert pickle.loads(pickle.dumps(status)) == status


def test_status_names_missing_protections(without_landlock):
    status = get_sandbox_status()
    assert status.kind == "none"
    assert status.warning == (
        "This system cannot stop a hostile program from reading or changing your files "
        "or using the network."
    )


def test_require_sandbox_raises_without_any_sandbox(without_landlock, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with require_sandbox(), pytest.raises(SandboxUnavailableError) as caught:
        run("print(1)", Script())
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


@native_only
def test_require_sandbox_rejects_worker_that_failed_to_enter_it(monkeypatch):
    workers = iter([processes.start_worker(), UnconfinedWorker()])
    monkeypatch.setattr(processes, "start_worker", lambda: next(workers))
    with require_sandbox(), pytest.raises(RunnerError, match="could not enter its sandbox"):
        run("print(1)", Script())


def test_unknown_sandbox_name_is_rejected(monkeypatch):
    monkeypatch.setenv("GUESSLIB_SANDBOX", "wasm")
    with require_sandbox(), pytest.raises(RunnerError, match="not 'wasm'"):
        get_sandbox_status()
