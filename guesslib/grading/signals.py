"""Ctrl-C, `kill` and a closed terminal: grading stops once, and tidies up undisturbed."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

STOPS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


@contextmanager
def stopping_once() -> Iterator[None]:
    """Make the first signal a KeyboardInterrupt. The command is then ending, and heeds no more."""

    def stop(number: int) -> None:
        for each in STOPS:
            signal.signal(each, signal.SIG_IGN)
        raise KeyboardInterrupt

    with _handled_by(stop):
        yield


@contextmanager
def undisturbed() -> Iterator[list[int]]:
    """A moment in which stopping would leave things half done. Gives the signals that came."""
    came: list[int] = []
    with _handled_by(came.append):
        yield came


@contextmanager
def _handled_by(handle: Callable[[int], None]) -> Iterator[None]:
    def handler(number: int, frame: object) -> None:
        handle(number)

    can_hear = threading.current_thread() is threading.main_thread()
    heard = [one for one in STOPS if can_hear and signal.getsignal(one) != signal.SIG_IGN]  # nohup
    before = {one: signal.signal(one, handler) for one in heard}
    try:
        yield
    finally:
        for one, earlier in before.items():
            if signal.getsignal(one) is handler:
                signal.signal(one, earlier)
