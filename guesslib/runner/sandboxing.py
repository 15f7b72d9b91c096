"""Selects the sandbox that workers start in, and reports on it."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from typing import Literal

from guesslib.runner import processes
from guesslib.runner.budget import Allowance
from guesslib.runner.connection import Connection
from guesslib.runner.errors import RunnerError

SANDBOX_VARIABLE = "GUESSLIB_SANDBOX"
_THREATS = {
    "files": "reading or changing your files",
    "programs": "starting other programs",
    "network": "using the network",
    "signals": "signalling other processes",
    "memory": "using up the memory",
}

_is_required = ContextVar("is_sandbox_required", default=False)


@dataclass(frozen=True)
class SandboxStatus:
    """What runs programs, and what confines them."""

    kind: Literal["native", "webassembly", "none"]
    python_version: tuple[int, int]  # of the interpreter that runs programs
    runtime_id: str  # changes whenever the runtime might change a verdict
    warning: str  # one sentence on what is not enforced, or ""


@contextmanager
def require_sandbox() -> Iterator[None]:
    """Start workers only in a sandbox: the native one if it is complete, else WebAssembly.

    If neither is available, starting a worker raises SandboxUnavailableError. The requirement is
    a context variable, so each thread or process has to enter it.
    """
    token = _is_required.set(True)
    try:
        yield
    finally:
        _is_required.reset(token)


def get_sandbox_status() -> SandboxStatus:
    """Describe workers started in the current context, or raise SandboxUnavailableError."""
    if _needs_webassembly():
        from guesslib.runner.webassembly.runtime import find_runtime

        runtime = find_runtime()
        _probe_protections(_start_node_worker)
        return SandboxStatus("webassembly", runtime.python_version, runtime.id, "")
    warning = _format_warning(_probe_protections(processes.start_worker))
    kind: Literal["native", "none"] = "none" if warning else "native"
    return SandboxStatus(
        kind, sys.version_info[:2], f"{kind} {sys.platform} {sys.version}", warning
    )


def open_connection(source: str, allowance: Allowance) -> Connection:
    """Start a worker for `source`, in the sandbox that the current context requires."""
    start_worker = _start_node_worker if _needs_webassembly() else processes.start_worker
    connection = Connection(source, allowance, start_worker)
    if _is_required.get() and (warning := _format_warning(connection.protections)):
        connection.close()  # the source has not been sent yet
        raise RunnerError(f"A worker could not enter its sandbox. {warning}")
    return connection


def _start_node_worker() -> processes.Worker:
    from guesslib.runner.webassembly.node_worker import NodeWorker  # only grading needs it

    return NodeWorker()


def _needs_webassembly() -> bool:
    if not _is_required.get():
        return False
    forced_kind = os.environ.get(SANDBOX_VARIABLE, "")
    if forced_kind not in ("", "webassembly"):
        raise RunnerError(
            f"{SANDBOX_VARIABLE} must be 'webassembly' or unset, not {forced_kind!r}."
        )
    if forced_kind or sys.platform != "linux":
        return True
    return bool(_format_warning(_probe_protections(processes.start_worker)))


@cache
def _probe_protections(start_worker: Callable[[], processes.Worker]) -> list[str]:
    connection = Connection("", Allowance(), start_worker)
    connection.close()
    return connection.protections


def _format_warning(protections: list[str]) -> str:
    missing = [threat for name, threat in _THREATS.items() if name not in protections]
    if not missing:
        return ""
    threats = ", ".join(missing[:-1]) + " or " * (len(missing) > 1) + missing[-1]
    return f"This system cannot stop a hostile program from {threats}."
