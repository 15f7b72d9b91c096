"""Runs a learner's program in another process: program + script -> transcript."""

from guesslib.runner.client import Program, run
from guesslib.runner.errors import RunnerError, SandboxUnavailableError
from guesslib.runner.sandboxing import SandboxStatus, get_sandbox_status, require_sandbox

__all__ = [
    "Program",
    "RunnerError",
    "SandboxStatus",
    "SandboxUnavailableError",
    "get_sandbox_status",
    "require_sandbox",
    "run",
]
