"""Runs in the browser: stops a plain cell that runs away, since Interrupt cannot do so there."""

import signal
import sys
from traceback import walk_stack
from types import FrameType
from typing import Any

from guesslib.notebook.error_display import Stopped
from guesslib.runner.limits import OUTPUT_PER_TURN

SECONDS = 10
LINES = 2_000  # each is a message to the page, which a flood would freeze
_RINGS_A_SECOND = 4  # as interpreter.js sends them
_ADVICE = "Look for a loop that never ends. Fix it, and run the cell again."


class PlainCellGuard:
    """Counts a cell's work and output. Waiting for `input()` counts as neither."""

    def __init__(self) -> None:
        self._running = False
        self._rings = self._lines = self._characters = 0

    def install(self, shell: Any) -> None:
        """Watch every cell from now on."""
        shell.events.register("pre_execute", self._begin)
        shell.events.register("post_execute", self._end)
        signal.signal(signal.SIGALRM, self._ring)
        for stream in (sys.stdout, sys.stderr):
            self._count_output(stream)

    def _begin(self) -> None:
        self._running = True
        self._rings = self._lines = self._characters = 0

    def _end(self) -> None:
        self._running = False

    def _ring(self, number: int, frame: FrameType | None) -> None:
        if self._running and _is_learners(frame):
            self._rings += 1
            if self._rings > SECONDS * _RINGS_A_SECOND:
                raise Stopped(f"This cell ran for {SECONDS} seconds, so I stopped it. {_ADVICE}")

    def _count_output(self, stream: Any) -> None:
        write = stream.write

        def counting_write(text: str) -> Any:
            self._lines += text.count("\n")
            self._characters += len(text)
            too_much = self._lines > LINES or self._characters > OUTPUT_PER_TURN
            if too_much and self._running and _is_learners(sys._getframe(1)):
                raise Stopped(f"This cell kept printing, so I stopped it. {_ADVICE}")
            return write(text)

        stream.write = counting_write


def _is_learners(frame: FrameType | None) -> bool:
    """Whether a cell's own code is at work, and not guesslib, which has limits of its own."""
    modules = {str(each.f_globals.get("__name__")) for each, _ in walk_stack(frame)} - {__name__}
    return "__main__" in modules and not any(name.startswith("guesslib.") for name in modules)
