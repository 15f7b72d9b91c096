"""What the runner costs, beside starting Python once for each game.

Run it as `python benchmarks/running.py`. Figures are processor time, workers included.
"""

import resource
import subprocess
import sys
from collections.abc import Callable
from functools import partial

from guesslib.runner import Program, get_sandbox_status, run
from guesslib.runner.model import Script
from guesslib.runner.processes import stop_zygote

GAME = """\
import random

secret = random.randint(0, 100)
guesses = 0
guess = None
while guess != secret:
    guess = int(input("Your guess: "))
    guesses += 1
    if guess < secret:
        print("Too low.")
    elif guess > secret:
        print("Too high.")
print(f"You got it in {guesses} guesses.")
"""
SCRIPT = Script(("25", "75", "50"), luck=0.5)
DECORATIONS = {
    "a draw": "random.randint(1, 6)",
    "a letter printed after a random pause": (
        "print('a', end='', flush=True); time.sleep(random.uniform(0, 0.1))"
    ),
}
HOSTILE = {
    "an endless loop": "while True:\n    pass",
    "a flood of output": "while True:\n    print('Too low')",
    "a memory hog": "hoard = []\nwhile True:\n    hoard.append(' ' * 10**6)",
    "9**9**9": "9**9**9",
    "sum(range(10**12))": "sum(range(10**12))",
}


def milliseconds(work: Callable[[], object], times: int = 1) -> float:
    """Processor time for doing `work` that many times, in this process and all below it."""

    def used() -> float:
        stop_zygote()  # its children's time is counted only once it has ended
        usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
        return sum(usage.ru_utime + usage.ru_stime for usage in usages)

    before = used()
    for _ in range(times):
        work()
    return 1000 * (used() - before)


def plain_python() -> None:
    """The usual way to test a console program."""
    typed = "\n".join(map(str, range(101))).encode()
    subprocess.run([sys.executable, "-S", "-c", GAME], input=typed, capture_output=True, check=True)


def main() -> None:
    """Print the table."""
    start = milliseconds(get_sandbox_status)
    rows = {
        "a new Python for one game (the peer)": milliseconds(plain_python, 50) / 50,
        "starting the zygote, once": start,
        "opening and closing a program": (milliseconds(lambda: run(GAME, SCRIPT), 300) - start)
        / 300,
    }
    for size in (1, 10, 100):
        program = Program(GAME)
        total = milliseconds(partial(program.run_all, [SCRIPT] * size), 20_000 // size)
        rows[f"one game, in batches of {size}"] = (total - start) / 20_000
        program.close()
    for name, statement in DECORATIONS.items():
        source = f"import random, time\nfor _ in range(100_000):\n    {statement}"
        total = milliseconds(partial(run, source, SCRIPT._replace(list_draws=False)))
        rows[f"{name}, 1,000 times"] = (total - start) / 100
    for name, source in HOSTILE.items():
        rows[f"stopping {name}"] = milliseconds(partial(run, source, SCRIPT)) - start
    for name, cost in rows.items():
        print(f"{name:52}{cost:10.3f} ms")


if __name__ == "__main__":
    main()
