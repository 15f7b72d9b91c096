"""What each subcommand does. Each imports only what it needs, so that it starts fast."""

import argparse
import contextlib
import io
import json
import sys
from pathlib import Path

from guesslib.cli.output import refuse, say, warn

EXIT_STATUS = {"pass": 0, "fail": 1, "missing": 1, "unsure": 3}
WORK_FOLDER = "my-work"


def run_lab(args: argparse.Namespace) -> int:
    from guesslib import jupyterlab
    from guesslib.course import handout

    folder = args.dir or _work_folder()
    handout.write(folder)
    _offer_updates(folder)
    jupyterlab.serve(folder, args.jupyter_options)
    return 0


def run_play(args: argparse.Namespace) -> int:
    from guesslib.cli.play import play

    sys.stdin = sys.stdin or io.StringIO()  # started with no input at all
    return play(args.id)


def run_check(args: argparse.Namespace) -> int:
    from guesslib.answers.file import read_program
    from guesslib.answers.python_version import allow_for_python
    from guesslib.checker.report import report
    from guesslib.course import load_catalog

    if args.id.lower().endswith((".py", ".ipynb")):
        return refuse("check", f"The ID comes first: guesslib check {args.file} {args.id}")
    catalog = load_catalog(args.exercises)
    exercise = catalog.get_exercise(args.id)
    answer, notes = read_program(args.file, exercise.id, catalog)
    for note in notes:
        warn(f"Note: {note}")
    verdict = allow_for_python(exercise.check(answer.source), answer, sys.version_info[:2])
    as_seen = verdict.moved_down(answer.above.count("\n"))
    if args.json:  # it counts a cell's lines from under the magic, and a script's from the top
        say(json.dumps((verdict if answer.cell else as_seen).to_dict(), indent=2))
    else:
        say(report(as_seen, answer.above + answer.source))
    return EXIT_STATUS[verdict.status]


def run_solution(args: argparse.Namespace) -> int:
    from guesslib.course import BUILTIN_CATALOG

    exercise = BUILTIN_CATALOG.get_exercise(args.id)
    if not exercise.solution:
        return refuse("solution", f"{exercise.id} has no model solution.")
    say(exercise.solution, end="")
    return 0


def run_restore(args: argparse.Namespace) -> int:
    from guesslib.course import handout

    folder = args.dir or _work_folder()
    lesson = handout.lesson_file(args.lesson, folder)
    if not folder.is_dir():
        raise handout.HandoutError(
            f"There is no folder called {folder}. Name the one that holds your lessons: "
            f"guesslib restore {args.lesson} FOLDER"
        )
    kept = handout.restore(lesson, folder)
    say(f"{folder / lesson} is as new.")
    if kept:
        say(f"Your old copy is kept as {kept}.")
        say("If the lesson is open in JupyterLab, choose File > Reload Notebook from Disk.")
    return 0


def run_update(args: argparse.Namespace) -> int:
    from guesslib.course import handout

    folder = args.dir or _work_folder()
    if not folder.is_dir():
        return refuse("update", f"There is no folder called {folder}. Name your lessons' folder.")
    names = handout.with_updates(folder)
    for name in names:
        say(f"Updated {name}. Your old copy is kept as {handout.update(name, folder)}.")
    if names:
        say("If one is open in JupyterLab, choose File > Reload Notebook from Disk.")
    else:
        say(f"No lesson in {folder} has a newer version.")
    return 0


def run_validate(args: argparse.Namespace) -> int:
    from guesslib.course.custom_loader import exercise_files
    from guesslib.course.validation import faults_in

    status = 0
    for file in exercise_files(args.dir):
        faults = faults_in(file)
        say("\n".join(faults) or f"{file} is ready.")
        status = 1 if faults else status
    return status


def run_handout(args: argparse.Namespace) -> int:
    from guesslib.course import handout, load_catalog

    written = len(handout.write(args.dir, not args.no_solutions, args.exercises))
    say(f"Wrote {written} notebook{'' if written == 1 else 's'} to {args.dir}.")
    custom_count = len(load_catalog(args.exercises).custom_definitions)
    if kept := len(handout.lessons()) + custom_count - written:
        say(f"Left alone the {kept} that {'was' if kept == 1 else 'were'} already there.")
    if not handout.solutions_allowed(args.dir):
        say(f"Help stops before the model solutions. To undo that, delete {handout.SETTINGS}.")
    _offer_updates(args.dir)
    return 0


def run_site(args: argparse.Namespace) -> int:
    from guesslib.site import build, server

    # Before the build, so that a port that is taken costs no wait.
    listener = None if args.port is None else server.listen(args.dir, args.port)
    with listener or contextlib.nullcontext():
        build.build(args.dir, not args.no_solutions, say, args.exercises)
        say(f"The site is in {args.dir}. Any web server with HTTPS can publish that folder.")
        if listener:
            server.serve(listener, say=say)
    return 0


def run_grade(args: argparse.Namespace) -> int:
    from guesslib.cli.grade import run

    return run(args)


def run_autograder(args: argparse.Namespace) -> int:
    from guesslib.grading.lms.gradescope import write_autograder

    assigned = write_autograder(args.file, args.assign, args.partial, args.exercises)
    say(f"Wrote {args.file}. Upload it under Configure Autograder in Gradescope.")
    if assigned:
        say(f"Set the assignment's autograder points to {len(assigned)}: {', '.join(assigned)}.")
    else:
        say("Every step in a hand-in earns a point. To count only what you set, give --assign.")
    return 0


def _offer_updates(folder: Path) -> None:
    from guesslib.course import handout

    if count := len(handout.with_updates(folder)):
        say(
            f"{count} {'lesson has' if count == 1 else 'lessons have'} a newer version, which is "
            "offered when you run its first cell.\nTo take them all, with your answers carried "
            f'over and the old copies kept: guesslib update "{folder}"'
        )


def _work_folder() -> Path:
    from guesslib.course.handout import lessons

    here = any(Path(lesson.name).exists() for lesson in lessons())
    return Path() if here else Path(WORK_FOLDER)
