"""Fixtures that any test may use."""

import os
import re
import signal
import subprocess
import sys

import pytest

# A notebook kept here is a test's input, and not something for `pytest --nbval` to run.
collect_ignore_glob = ["*.ipynb"]
# These need more than the developer's tools. `.ci/full` installs that, and runs them.
collect_ignore = ["integration"]

QUICK = re.compile(
    r"""tests/(
        checker/(discovery|nlp|test_(comparison|diagnostics|evaluation|misconceptions|report))
        | checker/test_(solutions|programs.py.*\[faults/)
        | course/test_(cells|handout)
        | game/test_(loop|strategies)
        | grading/(submissions/test_(answer_selection|layout)|test_overrides)
        | runner/test_(console|luck_and_time)
        | test_(encoding|imports|reference)
    )""",
    re.VERBOSE,
)


def pytest_configure():
    # A script's background job ignores Ctrl-C, and so would the programs that tests interrupt.
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(tryfirst=True)  # before -m chooses
def pytest_collection_modifyitems(items):
    for item in items:
        if QUICK.match(item.nodeid):
            item.add_marker("quick")


@pytest.fixture
def guesslib_command(tmp_path):
    """Runs `guesslib ARGUMENTS` in a process of its own, in the test's folder."""

    def run(*arguments, env=None, **options):
        options = {"cwd": tmp_path, "stdout": subprocess.PIPE, "input": "", **options}
        return subprocess.run(
            [sys.executable, "-m", "guesslib", *map(str, arguments)],
            env=os.environ | {"PYTHONIOENCODING": "utf-8"} | (env or {}),
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
            timeout=120,
            **options,
        )

    return run
