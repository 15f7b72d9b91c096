"""Counts a run's steps, and stops the run."""

import sys
from types import FrameType
from typing import NoReturn

from guesslib.runner import limits
from guesslib.runner.model import Ending, EndingKind
from guesslib.runner.worker import termination
from guesslib.runner.worker.instrumentation import Compiled
from guesslib.runner.worker.termination import crash

_WATCHED_STEPS = 5_000  # the last steps of a turn, in which we look for the loop to blame
_TOO_MANY_STEPS = Ending("endless", message=limits.LONG_TURN)
_TOO_SLOW = Ending("endless", message=limits.SLOW_TURN, name="processor")
_set_real_limit = sys.setrecursionlimit


class Stop(BaseException):
    """Unwinds the program. Every later step raises it again, so catching it gains nothing."""


class Meter:
    """The state of the current run that every part of the engine shares."""

    compiled: Compiled

    def __init__(self) -> None:
        self.ending: Ending | None = Ending("finished")  # None only while a program is running
        self.guarded = False  # from the start of a run until its objects are gone
        self.runs = 0
        self.turn = 0  # lines typed, asides included
        self.used = 0  # lines of the script typed
        self.left = 0
        self.calls = 0
        self.frames = 0
        self._spent = 0
        self._our_frames = 0  # around the program's. Few runs go deep enough to need them counted
        self._outermost: tuple[int, int] | None = None
        self._overrun = _TOO_MANY_STEPS  # how the run ends when no steps are left

    def start(self) -> None:
        """Begin a run."""
        self.runs += 1
        self.turn = self.used = self.calls = self._spent = self._our_frames = 0
        self.left = limits.STEPS_PER_TURN
        self._outermost, self._overrun = None, _TOO_MANY_STEPS
        if self.frames != limits.FRAMES:
            self.set_frames(limits.FRAMES)
        self.ending = None

    def next_turn(self) -> None:
        """A line has been typed."""
        self.turn += 1
        self._spent += limits.STEPS_PER_TURN - self.left
        self.left = limits.STEPS_PER_TURN
        self._outermost, self._overrun = None, _TOO_MANY_STEPS
        if self._spent > limits.STEPS_PER_RUN:
            self.stop("endless", f"more than {limits.STEPS_PER_RUN:,} steps in one game")

    def set_frames(self, limit: int) -> None:
        """Stands in for sys.setrecursionlimit."""
        self.frames = min(max(limit, 50), limits.MOST_FRAMES)
        # Python's own limit lies well beyond ours, so that it never strikes inside the engine.
        _set_real_limit(3 * self.frames + 200)

    def loop(self) -> None:
        """One pass of a loop."""
        self.left -= 1
        if self.left < 0:
            self._run_out(sys._getframe(1))

    def call(self) -> None:
        """The start of a function."""
        if self.ending:
            raise Stop
        self.calls += 1
        self.left -= 2
        if self.left < -_WATCHED_STEPS:
            self._run_out(sys._getframe(1))
        if self.calls >= self.frames:
            self._our_frames = self._our_frames or self.compiled.places.frames_around()
            try:
                sys._getframe(self.frames + self._our_frames + 1)
            except ValueError:
                return
            raise RecursionError("maximum recursion depth exceeded")

    def catch(self) -> None:
        """The start of an `except` block, which may not hide a limit or a refusal."""
        error = sys.exception()
        ran_out = isinstance(error, (RecursionError, MemoryError))
        if error is not None and not self.ending and (ran_out or termination.behind(error)):
            self.end(crash(error, self.compiled))
        if self.ending:
            raise Stop
        self.left -= 10

    def charge(self, steps: int) -> None:
        """Count a slow call as several steps, so that a loop around it still ends quickly."""
        if self.ending:
            raise Stop
        self.left -= steps

    def end(self, ending: Ending) -> None:
        """Freeze the transcript. The first ending stands."""
        self.ending = self.ending or ending
        self.left = -1

    def stop(self, kind: EndingKind, message: str, name: str = "") -> NoReturn:
        """End the run at the line that the program is on."""
        if not self.ending:
            line = self.compiled.places.here().line
            self.end(Ending(kind, line or None, message=message, name=name))
        raise Stop

    def run_out_of_time(self) -> None:
        """Leave the turn only the steps that show which loop to blame. A second call stops it."""
        if self._overrun is _TOO_SLOW:
            self.stop(_TOO_SLOW.kind, _TOO_SLOW.message, _TOO_SLOW.name)
        self._overrun, self.left = _TOO_SLOW, min(self.left, 0)

    def stop_at_debugger(self, call: str) -> NoReturn:
        """End the run, before a debugger takes the player's lines for its commands."""
        self.stop("killed", "it started Python's debugger", call)

    def _run_out(self, frame: FrameType) -> None:
        if self.ending:
            raise Stop
        # Of the loops that are still turning, the outermost is the one that fails to end.
        here = (_depth(frame), frame.f_lineno)
        self._outermost = min(here, self._outermost or here)
        if self.left < -_WATCHED_STEPS:
            self.end(self._overrun._replace(line=self._outermost[1]))
            raise Stop


def _depth(frame: FrameType | None) -> int:
    depth = 0
    while frame is not None:
        depth += 1
        frame = frame.f_back
    return depth
