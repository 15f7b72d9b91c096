"""One virtual clock behind `time`, `datetime` and `timeit`."""

import datetime
import gc
import time
from collections.abc import Callable
from typing import Any

from guesslib.runner.worker.step_counter import Meter

_UPTIME = 86_400.0  # not zero, so that a reading is never mistaken for a duration
_TICK = 1e-6
_HURRIED_TICK = 0.01
_PATIENT_READINGS = 200  # in one turn; more than that is a program waiting for time to pass


class Clock:
    """Time passes when the player thinks, when the program sleeps, and a little at each look."""

    def __init__(self, meter: Meter) -> None:
        self._meter = meter
        self.start(0.0)

    def start(self, epoch: float) -> None:
        """Begin a run at this time.time()."""
        self._epoch = epoch
        self.elapsed = self._busy = 0.0
        self._turn = self._readings = 0

    def install(self) -> None:
        """Replace the real clocks."""
        clocks: dict[str, Callable[[], float]] = {
            "time": self._time,
            "monotonic": self._monotonic,
            "perf_counter": self._monotonic,
            "process_time": self._process_time,
            "thread_time": self._process_time,
        }
        now = clocks["time"]
        for name, clock in clocks.items():
            setattr(time, name, clock)
            setattr(time, f"{name}_ns", _in_nanoseconds(clock))
        for name in ("localtime", "gmtime", "ctime"):
            setattr(time, name, _defaulting(getattr(time, name), now))
        strftime, localtime = time.strftime, time.localtime
        vars(time).update(
            sleep=self.sleep,
            asctime=_defaulting(time.asctime, localtime),
            strftime=lambda form, moment=None: strftime(form, moment or localtime()),
            clock_gettime=lambda which: clocks["monotonic" if which else "time"](),
        )
        _replace_class_methods(datetime.date, today=lambda cls: cls.fromtimestamp(now()))
        _replace_class_methods(
            datetime.datetime,
            now=lambda cls, tz=None: cls.fromtimestamp(now(), tz),
            utcnow=lambda cls: cls.now(datetime.UTC).replace(tzinfo=None),
        )

    def microseconds(self) -> int:
        """The time since the start, as a reply carries it: floats are slow to write and read."""
        return int(self.elapsed * 1e6 + 0.5)

    def sleep(self, seconds: float, /) -> None:
        """Stands in for time.sleep."""
        self._meter.charge(5)
        if not isinstance(seconds, (int, float)):
            kind = type(seconds).__name__
            raise TypeError(f"'{kind}' object cannot be interpreted as an integer")
        if not seconds >= 0:
            raise ValueError("sleep length must be non-negative")
        if seconds > 9e9:
            raise OverflowError("timestamp out of range for platform time_t")
        self.elapsed += seconds

    def _read(self) -> float:
        if self._meter.ending:  # the engine's own imports may look at the clock
            return self.elapsed
        self._meter.charge(10)
        if self._turn != self._meter.turn:
            self._turn, self._readings = self._meter.turn, 0
        self._readings += 1
        tick = _TICK if self._readings < _PATIENT_READINGS else _HURRIED_TICK
        self._busy += tick
        self.elapsed += tick
        return self.elapsed

    def _time(self) -> float:
        return self._epoch + self._read()

    def _monotonic(self) -> float:
        return _UPTIME + self._read()

    def _process_time(self) -> float:
        self._read()
        return 0.02 + self._busy


def _in_nanoseconds(clock: Callable[[], float]) -> Callable[[], int]:
    return lambda: round(clock() * 1e6) * 1000


def _defaulting(real: Callable[[Any], Any], default: Callable[[], Any]) -> Callable[..., Any]:
    return lambda moment=None: real(default() if moment is None else moment)


def _replace_class_methods(cls: type, **methods: Callable[..., Any]) -> None:
    """Change a built-in class in place. With a subclass, `pickle` and `isinstance` would break.

    Python caches a method once it has been looked up, so this has to come first.
    """
    (attributes,) = gc.get_referents(vars(cls))  # the dictionary behind the read-only view
    attributes.update({name: classmethod(method) for name, method in methods.items()})
