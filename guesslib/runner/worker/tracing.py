"""Records each line and the variables before it, for stepping through a game."""

import re
import reprlib
import sys
from types import FrameType, ModuleType
from typing import Any

from guesslib.runner import limits
from guesslib.runner.model import Step
from guesslib.runner.worker.stdio import ScriptedConsole
from guesslib.runner.worker.step_counter import Meter
from guesslib.runner.worker.termination import variables

_MOST_VARIABLES = 30
_LONGEST_VALUE = 200
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")


class _Short(reprlib.Repr):
    """Short reprs that never run the learner's code, so that tracing cannot change a game."""

    def __init__(self) -> None:
        super().__init__()
        self.maxstring = 60
        self.maxlist = self.maxtuple = self.maxset = self.maxdict = 12
        self.maxlevel = 3

    def repr1(self, x: Any, level: int) -> str:
        if type(x).__module__ == "builtins":
            return super().repr1(x, level)
        if type(x).__module__ in ("datetime", "decimal", "fractions", "time"):
            return repr(x)
        if isinstance(x, dict):
            return self.repr_dict(x, level)
        fields = getattr(x, "__dict__", {}) if level > 0 else {}
        shown = [
            f"{name}={self.repr1(value, level - 1)}"
            for name, value in list(fields.items())[: self.maxdict]
            if not name.startswith("_")
        ]
        return f"{type(x).__name__}({', '.join(shown) or '...'})"

    def repr_dict(self, x: dict[Any, Any], level: int) -> str:
        if x and level <= 0:
            return "{...}"
        # In the program's own order, which reprlib would sort.
        pairs = [
            f"{self.repr1(key, level - 1)}: {self.repr1(value, level - 1)}"
            for (key, value), _ in zip(x.items(), range(self.maxdict), strict=False)
        ]
        return "{" + ", ".join(pairs + ["..."] * (len(x) > self.maxdict)) + "}"

    def repr_instance(self, x: Any, level: int) -> str:
        return _ADDRESS.sub("", repr(x))


class Tracer:
    """A trace function for sys.settrace, and the steps that it has seen."""

    def __init__(self, meter: Meter, console: ScriptedConsole) -> None:
        self._meter = meter
        self._console = console
        self._short = _Short()
        self._last_lines: dict[int, int] = {}  # by the frame's id
        self.steps: list[Step] = []

    @property
    def full(self) -> bool:
        """Whether no more steps will be recorded."""
        return len(self.steps) >= limits.RECORDED_STEPS

    def __call__(self, frame: FrameType, event: str, argument: object) -> Tracer | None:
        if self.full or self._meter.ending:
            sys.settrace(None)
            return None
        if event == "call":
            is_ours = not self._meter.compiled.places.owns(frame)
            return None if is_ours or frame.f_code.co_name.endswith(("comp>", "expr>")) else self
        if event == "line" and not self._is_echo(frame):
            name = frame.f_code.co_name
            self.record(frame.f_lineno, "" if name == "<module>" else name, variables(frame))
        return self

    def _is_echo(self, frame: FrameType) -> bool:
        """Whether a loop's first line is reported a second time because of its step counter."""
        line, before = frame.f_lineno, self._last_lines.get(id(frame))
        self._last_lines[id(frame)] = line
        return line == before and line in self._meter.compiled.loop_headings

    def record(self, line: int, function: str, scope: dict[str, object]) -> None:
        """Add a step."""
        shown = [
            (name, self._describe(value))
            for name, value in scope.items()
            if not callable(value) and not isinstance(value, ModuleType)
        ]
        turn, characters = self._meter.turn, self._console.shown
        self.steps.append(Step(line, function, tuple(shown[-_MOST_VARIABLES:]), turn, characters))

    def _describe(self, value: object) -> str:
        try:
            return self._short.repr(value)[:_LONGEST_VALUE]
        except Exception:  # such as a number with too many digits to print
            return f"<{type(value).__name__}>"
