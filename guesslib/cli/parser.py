"""The subcommands' arguments, and their help."""

import argparse
from collections.abc import Callable
from pathlib import Path

from guesslib.cli import commands
from guesslib.cli.output import WRONG_CALL

ID_HELP = "a step, such as phase-1, level-3 or arcade-6"
EXERCISES_HELP = "a folder of your own exercises"
NO_SOLUTIONS_HELP = "make Help stop before the model solution"
DIR_HELP = f"default: this folder if it holds lessons, otherwise {commands.WORK_FOLDER}"


def parse(argv: list[str]) -> argparse.Namespace:
    """The arguments, with the subcommand's function as `run`."""
    parser = argparse.ArgumentParser(
        prog="guesslib",
        description="Guess the Number: a first programming course. Begin with `guesslib lab`.",
        allow_abbrev=False,
    )
    version = _version() if "--version" in argv else ""
    parser.add_argument("--version", action="version", version=f"guesslib {version}")
    choices = parser.add_subparsers(title="commands", dest="command", metavar="COMMAND")

    def command(run: Callable[[argparse.Namespace], int], summary: str) -> argparse.ArgumentParser:
        name = run.__name__.removeprefix("run_")
        added = choices.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        added.set_defaults(run=run)
        return added

    lab = command(commands.run_lab, "open the course in JupyterLab")
    lab.add_argument("dir", metavar="DIR", nargs="?", type=Path, help=DIR_HELP)
    lab.epilog = "Options after DIR go to JupyterLab: guesslib lab my-work --port 9999"

    play = command(commands.run_play, "play the finished game in this terminal")
    play.add_argument("id", metavar="ID", nargs="?", help=f"{ID_HELP} (default: the whole game)")

    check = command(
        commands.run_check, "play your program, and say whether it does what a step asks"
    )
    check.add_argument("id", metavar="ID", help=ID_HELP)
    check.add_argument("file", metavar="FILE", type=Path, help="a .py file or a notebook")
    check.add_argument("--json", action="store_true", help="print the verdict as JSON")
    check.add_argument("--exercises", metavar="DIR", type=Path, help=EXERCISES_HELP)
    check.epilog = "Exit status: 0 pass, 1 fail or missing, 3 unsure, 2 a wrong call."

    solution = command(commands.run_solution, "print a step's model solution")
    solution.add_argument("id", metavar="ID", help=ID_HELP)

    restore = command(commands.run_restore, "make one lesson as new, and keep the old copy")
    restore.add_argument("lesson", metavar="LESSON", help="a step, or a notebook's name")
    restore.add_argument("dir", metavar="DIR", nargs="?", type=Path, help=DIR_HELP)

    update = command(
        commands.run_update, "move your answers into newer lessons, and keep the old copies"
    )
    update.add_argument("dir", metavar="DIR", nargs="?", type=Path, help=DIR_HELP)

    validate = command(
        commands.run_validate, "find the faults in your own exercises before a class does"
    )
    validate.add_argument("dir", metavar="DIR", type=Path, help=EXERCISES_HELP)

    handout = command(
        commands.run_handout, "write the lessons to a folder, never over existing work"
    )
    handout.add_argument("dir", metavar="DIR", type=Path, help="made if it is not there")
    handout.add_argument("--no-solutions", action="store_true", help=NO_SOLUTIONS_HELP)
    handout.add_argument("--exercises", metavar="DIR", type=Path, help=EXERCISES_HELP)

    site = command(
        commands.run_site, "build the course as a web site, which needs no Python to use"
    )
    site.add_argument("dir", metavar="DIR", type=Path, help="a new folder, or an earlier site")
    site.add_argument("--no-solutions", action="store_true", help=NO_SOLUTIONS_HELP)
    site.add_argument("--exercises", metavar="DIR", type=Path, help=EXERCISES_HELP)
    site.add_argument("--port", type=int, help="then serve it, to this computer only")

    grade = command(commands.run_grade, "grade a class: notebooks, folders or zips")
    if argv[:1] == ["grade"]:
        from guesslib.cli.grade import add_arguments

        add_arguments(grade)

    autograder = command(commands.run_autograder, "make an autograder for Gradescope")
    autograder.add_argument("file", metavar="FILE.zip", type=Path, help="the zip to write")
    autograder.add_argument(
        "--assign", metavar="IDS", action="append", help="tracks and exercises, as in phase,level-1"
    )
    autograder.add_argument(
        "--partial", action="store_true", help="give a failing answer a score between 0 and 1"
    )
    autograder.add_argument("--exercises", metavar="DIR", type=Path, help=EXERCISES_HELP)

    parser.set_defaults(jupyter_options=[])
    if argv[:1] == ["lab"] and not {"-h", "--help"} & set(argv):
        ours = 2 if argv[1:] and not argv[1].startswith("-") else 1
        parser.set_defaults(jupyter_options=argv[ours:])
        argv = argv[:ours]
    args = parser.parse_args(argv)
    if args.command is None:
        parser.exit(WRONG_CALL, parser.format_help())
    return args


def _version() -> str:
    from importlib.metadata import version

    return version("guesslib")
