"""`guesslib grade`."""

import argparse
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TextIO

from guesslib.checker.report import printable
from guesslib.grading import WorkerDied
from guesslib.grading.gradebook import Gradebook
from guesslib.grading.lms.grade_export import DEFAULT_TITLE, MOODLE_CSV
from guesslib.grading.pipeline import grade_class
from guesslib.grading.reports.html import counted
from guesslib.grading.reports.output_directory import RULINGS
from guesslib.runner import RunnerError

INTERRUPTED = 130
WARNINGS_SHOWN = 5
UNTOUCHED = "Nothing was written, and any earlier results are as they were."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        metavar="PATH",
        nargs="+",
        type=Path,
        help="the class: a zip, a folder or a notebook. Late hand-ins are further paths",
    )
    parser.add_argument(
        "--out", metavar="DIR", type=Path, required=True, help="the folder for the results"
    )
    parser.add_argument(
        "--assign",
        metavar="IDS",
        action="append",
        help="tracks and exercises, as in phase,level-1 (default: all that anybody handed in)",
    )
    parser.add_argument(
        "--exercises", metavar="DIR", type=Path, help="a folder of your own exercises"
    )
    parser.add_argument(
        "--roster",
        metavar="FILE",
        type=Path,
        help="gives everybody a row: a Canvas gradebook, a Moodle grading worksheet or a list",
    )
    parser.add_argument(
        "--partial", action="store_true", help="give a failing answer a score between 0 and 1"
    )
    parser.add_argument(
        "--title",
        metavar="TEXT",
        default=DEFAULT_TITLE,
        help=f"the assignment's name in Canvas (default: {DEFAULT_TITLE})",
    )
    parser.add_argument(
        "--no-sandbox",
        dest="sandbox",
        action="store_false",
        help="run programs even where no sandbox is available, with access to your files",
    )
    parser.epilog = f"To rule on unsure answers, fill in DIR/{RULINGS} and run this again."


def run(args: argparse.Namespace) -> int:
    """Grade, and return the exit status: 0 once the class is graded, whatever its scores."""
    try:
        book = _grade(args)
    except (OSError, RunnerError, WorkerDied) as error:
        _say(f"guesslib grade: {_trouble(error)}\n{UNTOUCHED}", sys.stderr)
        return WorkerDied.exit_status
    except KeyboardInterrupt:
        _say(f"Stopped. {UNTOUCHED}", sys.stderr)
        return INTERRUPTED
    for note in book.notes:
        _say(f"Note: {note}", sys.stderr)
    _say(summary(book), sys.stdout)
    return 0


def summary(book: Gradebook) -> str:
    """A few lines on how the class did, and on what to do next."""
    count = book.count()
    tally = ", ".join(f"{count[s]:,} {s}" for s in ("pass", "fail", "unsure", "missing"))
    size = f"{counted(len(book.rows), 'student')} on {counted(len(book.assigned), 'exercise')}"
    lines = [f"Graded {size}: {tally}."]
    if warnings := [f"  {row.student.label}: {text}" for row in book.rows for text in row.warnings]:
        lines += ["", f"{counted(len(warnings), 'warning')}:", *warnings[:WARNINGS_SHOWN]]
        if len(warnings) > WARNINGS_SHOWN:
            lines.append("  The rest are in the report.")
    if count["unsure"]:
        lines += [
            "",
            f"Your ruling is needed on {counted(count['unsure'], 'answer')}: see the report,",
            f"write pass or fail in {book.out / RULINGS}, and run this command again.",
        ]
    if MOODLE_CSV in book.uploads:
        lines += [
            "",
            "When you upload moodle.csv, tick the box that allows updating records that were",
            "modified more recently. Without it, Moodle may skip grades and not say so.",
        ]
    if MOODLE_CSV in book.uploads and not (book.roster and book.roster.system == "Moodle"):
        lines += [
            "Do not import moodle.csv into a team assignment, nor feedback.zip: their numbers",
            "would be groups'. Give the grading worksheet as --roster to be sure.",
        ]
    lines += [
        "",
        f"Open {book.out / 'report.html'}",
        f"Beside it: {', '.join(['grades.csv', *book.uploads])}, results.json, feedback/",
    ]
    return "\n".join(lines)


def _grade(args: argparse.Namespace) -> Gradebook:
    names = ("assign", "exercises", "roster", "partial", "title", "sandbox")
    options = {name: vars(args)[name] for name in names}
    with _progress_bar() if sys.stderr.isatty() else nullcontext() as progress:
        return grade_class(args.paths, args.out, progress=progress, **options)


@contextmanager
def _progress_bar() -> Iterator[Callable[[int, int], None]]:
    from tqdm import tqdm  # slow to import, and only a terminal needs it

    tqdm.monitor_interval = 0  # its thread would keep the workers from being forked
    with tqdm(desc="Reading", unit=" students", leave=False, miniters=1) as bar:

        def progress(done: int, total: int) -> None:
            if done == 0:
                bar.set_description("Grading", refresh=False)
                bar.reset(total)
            else:
                bar.update()

        yield progress


def _trouble(error: Exception) -> str:
    if not isinstance(error, OSError):
        return str(error)
    where = f" ({error.filename})" if error.filename else ""
    advice = " If it is open in a spreadsheet, close it." * isinstance(error, PermissionError)
    return f"{error.strerror or error}{where}.{advice}"


def _say(text: str, stream: TextIO) -> None:
    print(printable(text), file=stream)
