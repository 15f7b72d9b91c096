"""The default executor: a process for each core, none of which outlives the grading."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager, suppress

from guesslib.grading.signals import STOPS, undisturbed

MOST_WORKERS_ON_WINDOWS = 61
_MOST_TOGETHER = 16
_TASKS_FOR_A_CORE = 16  # at the least, so that no core is left with much to do at the end


@contextmanager
def every_core(answers: int) -> Iterator[Executor]:
    """A pool with a process for each core that we may use, or for each answer if that is fewer."""
    workers = min(_cores(), answers)
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    context = multiprocessing.get_context("fork" if can_fork else "spawn")
    not_ours = set(multiprocessing.active_children())
    with _safe_path(), ProcessPoolExecutor(workers, context, _start_worker) as pool:
        try:
            with undisturbed() as put_off:  # a signal in mid-fork is lost, or leaves half a pool
                pool.submit(os.getpid)
            for number in put_off:
                signal.raise_signal(number)
            yield pool
        except BaseException:
            # The pool would wait for every answer in hand, and a slow one can take minutes.
            for worker in set(multiprocessing.active_children()) - not_ours:
                worker.kill()
            raise


def answers_in_a_task(in_flight: int) -> int:
    """Each task wakes the main process, so in a large class one task holds several answers."""
    share = in_flight // (_cores() * _TASKS_FOR_A_CORE)
    return max(1, min(share, _MOST_TOGETHER))


def _cores() -> int:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return min(cores, MOST_WORKERS_ON_WINDOWS) if sys.platform == "win32" else cores


def _start_worker() -> None:
    gc.freeze()
    gc.set_threshold(50_000)  # a check makes thousands of small objects, and drops them all at once
    if sys.platform == "linux":
        # Among batch jobs, one that wakes another keeps its core until it has to wait.
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
    for number in STOPS:  # what the terminal sends is for the main process to heed, or not
        signal.signal(number, signal.SIG_DFL if number == signal.SIGTERM else signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def _safe_path() -> Iterator[None]:
    """Keep new Pythons from importing out of the current folder, which may be a student's."""
    before = os.environ.get("PYTHONSAFEPATH")
    os.environ["PYTHONSAFEPATH"] = "1"
    try:
        yield
    finally:
        if before is None:
            del os.environ["PYTHONSAFEPATH"]
        else:
            os.environ["PYTHONSAFEPATH"] = before
