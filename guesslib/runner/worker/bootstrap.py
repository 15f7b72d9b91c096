"""Run as a script, this becomes a zygote or a single worker."""

import sys
from pathlib import Path
from types import ModuleType


def main() -> None:
    """Load the runner without the rest of guesslib, which a worker has no use for."""
    runner = Path(__file__).parents[1]
    for name, folder in (("guesslib", runner.parent), ("guesslib.runner", runner)):
        package = sys.modules[name] = ModuleType(name)
        package.__path__ = [str(folder)]

    if sys.argv[1] == "zygote":
        from guesslib.runner.worker.forkserver import main as start
    else:
        from guesslib.runner.worker.server import main as start
    real_stderr = sys.stderr  # the engine takes over sys.stderr
    try:
        start()
    except Exception:
        sys.stderr = real_stderr
        raise


if __name__ == "__main__":
    main()
