"""Builds hand-ins and downloads for the grading tests."""

import csv
import io
import json
import tomllib
import zipfile
from pathlib import Path

from guesslib.course import BUILTIN_CATALOG
from guesslib.grading.executor import judge_here
from guesslib.grading.overrides import Overrides
from guesslib.grading.submissions.loader import load_submissions

ROOT = Path(__file__).parents[2]
SAMPLE_CLASS = ROOT / "examples" / "class"


def program(exercise, name):
    text = (ROOT / "tests" / "corpus" / f"{exercise}.toml").read_text(encoding="utf-8")
    return next(one["source"] for one in tomllib.loads(text)["program"] if one["name"] == name)


def samples():
    for path in sorted((ROOT / "tests" / "corpus").rglob("*.toml")):
        for one in tomllib.loads(path.read_text(encoding="utf-8"))["program"]:
            yield one | {"exercise": one.get("exercise", path.stem), "batch": path.parent.name}


RIGHT = BUILTIN_CATALOG["level-2"].solution
RIGHT_1 = BUILTIN_CATALOG["level-1"].solution
WRONG = program("level-2", "winning-guess-not-counted")
UNSURE = "import numpy  # ¿A third-party import cannot be judged?\n" + RIGHT
STARTER = "# Write your game here.\n"


def cell(source, kind="code", **more):
    return {"cell_type": kind, "metadata": {}, "source": source.splitlines(keepends=True), **more}


def answer(source, exercise="level-2", **more):
    return cell(f"%%exercise {exercise}\n{source}", **more)


def set_up(exercise="level-2"):
    return cell(f'import guesslib\n\nguesslib.lesson("{exercise}")')


def notebook(*cells, **more):
    content = {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 5, **more}
    return json.dumps(content, ensure_ascii=False, indent=1)


def lesson(source, exercise="level-2"):
    return notebook(set_up(exercise), answer(source, exercise))


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def write(path, files):
    """Make a zip or a folder, by the path's suffix. A name that ends in "/" is an empty folder."""
    if path.suffix == ".zip":
        path.write_bytes(zipped(files))
        return path
    for name, content in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        if name.endswith("/"):
            (path / name).mkdir()
        else:
            (path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def get_verdict(answer):
    return judge_here(answer, BUILTIN_CATALOG, sandbox=True)


class Found:
    """What discovery makes of a path, or of a list of them, by student id."""

    def __init__(self, path, assign=None):
        with load_submissions(
            path if isinstance(path, list) else [path], BUILTIN_CATALOG, assign
        ) as roll:
            submissions = list(roll)
        self.assigned, self.notes = roll.assigned, " ".join(roll.notes)
        self.names, self.warnings, self.answers = {}, {}, {}
        for one in submissions:
            who = one.student.id
            outcomes = [
                Overrides(BUILTIN_CATALOG).select_answer(one.student, each, get_verdict)
                for each in one.shortlists
            ]
            about_choices = [text for outcome in outcomes for text in outcome.warnings]
            self.names[who] = one.student.name
            self.warnings[who] = " ".join([*one.warnings, *about_choices])
            self.answers[who] = {each.answer.exercise: each.answer.source for each in outcomes}
        self.level_2 = {who: answers.get("level-2") for who, answers in self.answers.items()}


def statuses(out):
    results = json.loads((out / "results.json").read_text(encoding="utf-8"))
    return {
        (student["id"], exercise): result["status"]
        for student in results["students"]
        for exercise, result in student["exercises"].items()
    }


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.is_file() and path.read_bytes()
        for path in folder.rglob("*")
    }
