"""Gives `python -m guesslib` the import path of the `guesslib` command.

`python -m` puts the working directory first on `sys.path`, where a student's `random.py` would be
imported in place of the standard library's. This module runs before that is undone, so it may
import only modules that are built in or frozen.
"""

import os
import sys


def remove_working_directory() -> None:
    """Take the working directory off `sys.path`, if `python -m guesslib` put it there."""
    if sys.flags.safe_path or not _is_main_package():
        return
    try:
        directory = os.getcwd()
    except OSError:  # Python adds no entry for a directory that has been deleted
        return
    del sys.path[0]
    if directory == os.path.dirname(os.path.dirname(__file__)):
        # In a checkout, spawned processes must import this copy: it goes as late as allows that.
        has_package = [os.path.isdir(os.path.join(entry, "guesslib")) for entry in sys.path]
        sys.path.insert([*has_package, True].index(True), directory)


def _is_main_package() -> bool:
    """Return whether the argument of `-m` is in guesslib, and not a package that imports it."""
    argument = sys.orig_argv[-len(sys.argv)]
    module_name = argument.partition("m")[2] if argument.startswith("-") else argument  # -Bmname
    return module_name.partition(".")[0] == "guesslib"
