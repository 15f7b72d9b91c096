"""The backstop for what the step counter cannot see, such as 9**9**9.

The watchdog looks at the run a few times a second, and goes by processor time, so a busy machine
changes nothing. Inside one long built-in call, such as sum(range(10**12)), no look can happen.
Then a fuse that each look would have reset burns down, writes the stack and ends the process.
"""

import _thread
import faulthandler
import signal
import sys
from collections.abc import Callable
from math import inf
from os import abort as _abort
from time import (  # the real ones: the engine replaces them later
    monotonic,
    process_time,
    sleep,  # the real one: the engine replaces it later
)

from guesslib.runner import limits
from guesslib.runner.worker.step_counter import Meter

IDLE = 0.0005  # a stretch with less processor time than this was spent asleep

if sys.platform in ("win32", "emscripten"):

    def _sleepiness() -> float:
        """Nothing counts the times that a process slept, so go by its not working."""
        return IDLE * monotonic() - process_time()

else:
    from resource import RUSAGE_SELF, getrusage

    def _sleepiness() -> float:
        """Rises when the process gives up the processor, and falls when it is taken away."""
        counts = getrusage(RUSAGE_SELF)
        return counts.ru_nvcsw - counts.ru_nivcsw


class Usage:
    """Time that is lost to a busy machine counts as neither work nor waiting."""

    def __init__(self, longest_stretch: float) -> None:
        self._longest_stretch = longest_stretch  # between updates; any more, and we were frozen
        self.waited = 0.0
        self.resume()

    def resume(self) -> None:
        """Leave out whatever waiting there was since the last update."""
        self.worked, self._time, self._sleepiness = process_time(), monotonic(), _sleepiness()

    def update(self) -> None:
        """Add the stretch since the last update."""
        worked, time, sleepiness = self.worked, self._time, self._sleepiness
        self.resume()
        if self._sleepiness > sleepiness:
            not_working = self._time - time - (self.worked - worked)
            self.waited += min(max(not_working, 0), self._longest_stretch)


class WallClockUsage(Usage):
    """For a browser, which has no processor time. All the time inside a run counts as work."""

    worked = 0.0

    def resume(self) -> None:
        """Leave out the time since the last update."""
        self._time = monotonic()

    def update(self) -> None:
        """Add the stretch since the last update."""
        before = self._time
        self.resume()
        self.worked += min(self._time - before, self._longest_stretch)


_PERIOD = 0.25  # seconds between looks
_set_handler = sys.modules["_signal"].signal  # signal.signal spends 0.2 ms on making an enum


class ThreadAlarm:
    """For Windows, which has no interval timers. Its fuse has to go by the wall clock."""

    def __init__(self, look: Callable[[], None], channel: int) -> None:
        import threading  # only here, because it slows every fork

        self._channel = channel
        self._on = threading.Event()
        _set_handler(signal.SIGINT, lambda *details: look() if self._on.is_set() else None)
        threading.Thread(target=self._ring, daemon=True).start()

    def start(self) -> None:
        self.reset_fuse()
        self._on.set()

    def stop(self) -> None:
        self._on.clear()
        faulthandler.cancel_dump_traceback_later()

    def reset_fuse(self) -> None:
        seconds = 2 * limits.CPU_SECONDS_PER_TURN
        faulthandler.dump_traceback_later(seconds, exit=True, file=self._channel)

    def _ring(self) -> None:
        while self._on.wait():
            _thread.interrupt_main()
            sleep(_PERIOD)


if sys.platform == "win32":
    Alarm = ThreadAlarm
elif sys.platform == "emscripten":

    class Alarm:
        """In a browser, JavaScript sends SIGALRM every period. The fuse burns only as it rings."""

        def __init__(self, look: Callable[[], None], channel: int) -> None:
            self._look, self._channel = look, channel
            self._rings_left: float = inf

        def start(self) -> None:
            self.reset_fuse()
            _set_handler(signal.SIGALRM, self._ring)

        def stop(self) -> None:
            _set_handler(signal.SIGALRM, lambda *details: None)

        def reset_fuse(self) -> None:
            self._rings_left = limits.CPU_SECONDS_PER_TURN / _PERIOD + 2

        def _ring(self, *details: object) -> None:
            self._rings_left -= 1
            if self._rings_left < 0:
                faulthandler.dump_traceback(self._channel, all_threads=False)
                _abort()
            self._look()

else:
    _set_timer = signal.setitimer

    class Alarm:
        """Calls `look` every period, and dumps the stack to `channel` if the fuse burns down."""

        def __init__(self, look: Callable[[], None], channel: int) -> None:
            _set_handler(signal.SIGALRM, lambda *details: look())
            faulthandler.register(signal.SIGPROF, channel, all_threads=False, chain=True)

        def start(self) -> None:
            self.reset_fuse()
            _set_timer(signal.ITIMER_REAL, _PERIOD, _PERIOD)

        def stop(self) -> None:
            _set_timer(signal.ITIMER_REAL, 0)

        def reset_fuse(self) -> None:
            _set_timer(signal.ITIMER_PROF, limits.CPU_SECONDS_PER_TURN + 2 * _PERIOD)


class Watchdog:
    """Watches whatever runs inside its `with` block."""

    def __init__(self, meter: Meter, channel: int) -> None:
        self._meter = meter
        usage = WallClockUsage if sys.platform == "emscripten" else Usage
        self._usage = usage(longest_stretch=2 * _PERIOD)
        self._most_work = self._most_waiting = inf
        self._reported = (0.0, 0.0)
        self._run = self._turn = -1
        self._run_began = self._turn_began = self._last_look = 0.0
        self._idle_looks = 0
        faulthandler.enable(channel, all_threads=False)
        self._alarm = Alarm(self._look, channel)

    def __enter__(self) -> None:
        self._usage.resume()
        self._alarm.start()

    def __exit__(self, *details: object) -> None:
        self._alarm.stop()

    def allow(self, work: float, waiting: float) -> None:
        """Set the seconds that this worker may use in all."""
        self._most_work, self._most_waiting = work, waiting

    def report(self) -> tuple[float, float]:
        """The seconds of work and of waiting since the last report."""
        self._usage.update()
        worked, waited = self._reported
        self._reported = self._usage.worked, self._usage.waited
        return self._reported[0] - worked, self._reported[1] - waited

    def _look(self) -> None:
        self._usage.update()
        meter, now = self._meter, self._usage.worked
        if self._run != meter.runs:
            self._run, self._run_began, self._turn = meter.runs, now, -1
        if self._turn != meter.turn:
            self._turn, self._turn_began, self._idle_looks = meter.turn, now, 0
        self._idle_looks = self._idle_looks + 1 if now - self._last_look < IDLE else 0
        self._last_look = now
        slow_turn = now - self._turn_began > limits.CPU_SECONDS_PER_TURN
        if meter.ending:
            if not slow_turn:  # a program that lingers after its ending is left to the fuse
                self._alarm.reset_fuse()
            return
        self._alarm.reset_fuse()
        if slow_turn:
            meter.run_out_of_time()
        if now - self._run_began > limits.CPU_SECONDS_PER_RUN:
            meter.stop("endless", limits.SLOW_RUN, "processor")
        if self._idle_looks * _PERIOD > limits.BLOCKED_SECONDS:
            meter.stop("endless", "waiting for something other than the player", "blocked")
        if now > self._most_work:
            meter.stop("timeout", limits.SLOW_IN_ALL, "processor")
        if self._usage.waited > self._most_waiting:
            meter.stop("timeout", limits.LONG_WAITS, "waiting")


def disarm_signals() -> None:
    """Let a program set handlers and alarms to no effect, so that ours stay as they are."""
    # What our parent ignored or blocked, we have inherited.
    if sys.platform != "win32" and sys.platform != "emscripten":
        signal.signal(signal.SIGPROF, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_SETMASK, ())
    vars(signal).update(
        signal=lambda number, handler: signal.SIG_DFL,
        alarm=lambda seconds: 0,
        setitimer=lambda which, seconds, interval=0.0: (0.0, 0.0),
        pthread_sigmask=lambda how, mask: set(),
    )
