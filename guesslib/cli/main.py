"""The `guesslib` command: runs a subcommand, and turns what goes wrong into an exit status."""

import argparse
import contextlib
import sys
from collections.abc import Sequence

from guesslib.cli.output import discard_output, is_closed_pipe, refuse, say, tolerate_any_text
from guesslib.cli.parser import parse
from guesslib.errors import GuesslibError
from guesslib.grading.signals import stopping_once

INTERRUPTED = 130  # what shells expect after Ctrl-C
CLOSED_PIPE = 141  # and after `| head`


def main(argv: Sequence[str] | None = None) -> int:
    """Run one subcommand, and return the exit status."""
    argv = list(sys.argv[1:] if argv is None else argv)
    try:
        with stopping_once() if argv[:1] == ["grade"] else contextlib.nullcontext():
            tolerate_any_text()
            return _run(parse(argv))
    except KeyboardInterrupt:
        print("\nStopped.", file=sys.stderr)
        return INTERRUPTED


def _run(args: argparse.Namespace) -> int:
    try:
        status: int = args.run(args)
        say(end="")
    except OSError as error:
        if is_closed_pipe(error):
            discard_output()
            return CLOSED_PIPE
        where = f"{error.filename}: " if error.filename else ""
        return refuse(args.command, f"{where}{error.strerror or error}")
    except GuesslibError as error:  # any other is a bug, and shows as one
        refuse(args.command, str(error))
        return error.exit_status
    return status
