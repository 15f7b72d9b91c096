"""Failures of the runner or its environment. None of them may become a verdict."""


class RunnerError(RuntimeError):
    """The runner itself failed. It says nothing about the learner's program."""


class SandboxUnavailableError(RunnerError):
    """A sandbox is required, and this system has none. The message says what to install."""
