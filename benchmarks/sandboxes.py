"""What an answer costs in the WebAssembly sandbox, beside the native one. Linux only.

Run it as `python benchmarks/sandboxes.py`. Figures are processor time, workers included.
"""

import os
import resource
import tempfile
from collections.abc import Callable
from functools import partial

import guesslib
from guesslib.course import EXERCISES
from guesslib.runner import require_sandbox, run
from guesslib.runner.model import Script
from guesslib.runner.processes import stop_zygote
from guesslib.runner.webassembly.node_worker import stop_idle_processes
from guesslib.runner.webassembly.runtime import find_runtime

SANDBOXES = {"native": "", "WebAssembly": "webassembly"}
ROUND_COUNT = 5
RUNAWAYS = {
    "an endless loop": "while True:\n    pass",
    "a flood of output": "while True:\n    print('Too low')",
    "a memory hog": "hoard = []\nwhile True:\n    hoard.append(' ' * 10**6)",
    "9**9**9": "9**9**9",
    "sum(range(10**12))": "sum(range(10**12))",
}


def get_processor_seconds() -> float:
    """Return the time used so far. A child's time is counted only once it has ended."""
    stop_zygote()
    stop_idle_processes()
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


def measure(work: Callable[[], object], count: int = 1) -> list[float]:
    """Return the milliseconds for calling `work` `count` times in each sandbox, with its start."""
    costs = []
    for name in SANDBOXES.values():
        os.environ["GUESSLIB_SANDBOX"] = name
        before = get_processor_seconds()
        with require_sandbox():
            for _ in range(count):
                work()
        costs.append(1000 * (get_processor_seconds() - before))
    return costs


def check_solutions(exercise_ids: list[str]) -> None:
    """Check the model solution of each exercise."""
    for exercise_id in exercise_ids:
        verdict = guesslib.check(exercise_id, EXERCISES[exercise_id].solution)
        assert verdict.status == "pass", exercise_id


def print_row(label: str, costs: list[float]) -> None:
    """Print the native cost, the WebAssembly cost and their ratio."""
    native, webassembly = costs
    print(f"{label:44}{native:10.1f} ms{webassembly:12.1f} ms{webassembly / native:8.1f}")


def main() -> None:
    """Print the table."""
    run_empty_program = partial(run, "", Script())
    print(f"{'':44}{'native':>13}{'WebAssembly':>15}{'ratio':>8}")
    find_runtime()  # so that the download is not measured
    print_row("the first start, with no snapshot", measure(run_empty_program))
    start = [*map(min, *(measure(run_empty_program) for _ in range(3)), strict=True)]
    print_row("a later start", start)

    def report(label: str, work: Callable[[], object], count: int = 1, size: int = 1) -> None:
        totals = zip(measure(work, count), start, strict=True)
        print_row(label, [(total - overhead) / count / size for total, overhead in totals])

    report("opening and closing a program", run_empty_program, 300)
    check_solutions(list(EXERCISES))  # loads the checker
    report("an answer to level-2", partial(check_solutions, ["level-2"]), 200)
    check_all = partial(check_solutions, list(EXERCISES))
    report(f"an answer, over {len(EXERCISES)} exercises", check_all, ROUND_COUNT, len(EXERCISES))
    for name, source in RUNAWAYS.items():
        report(f"stopping {name}", partial(run, source, Script()))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as cache_directory:
        os.environ["XDG_CACHE_HOME"] = cache_directory
        main()
