"""Keeps verdicts from one run to the next. A verdict that is in any doubt is reached afresh."""

import hashlib
import json
import sys
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import IO, Any, cast

from guesslib.answers.extraction import Candidate, digest
from guesslib.checker.message import Message
from guesslib.checker.verdict import Example, Finding, Problem, Verdict
from guesslib.course import Exercise
from guesslib.runner.model import Script, Steer

PACKAGE = Path(__file__).parents[1]


@cache
def checker_version() -> str:
    """Changes with Python's version and with any of guesslib's code or data."""
    paths = {path.relative_to(PACKAGE).as_posix(): path for path in PACKAGE.rglob("*")}
    files = sorted(name for name in paths if "__pycache__" not in name and paths[name].is_file())
    hashes = (f"{name} {hashlib.sha256(paths[name].read_bytes()).hexdigest()}" for name in files)
    return digest(sys.version, *hashes).hex()


class Store:
    """A zip with a member for each verdict, so each has a checksum and is read only if needed."""

    def __init__(self, path: Path, checker: str, assigned: Iterable[Exercise]) -> None:
        self._versions = {
            exercise.id: digest(checker, exercise.id, exercise.spec.fingerprint).hex()
            for exercise in assigned
        }
        self._archive: zipfile.ZipFile | None = None
        with suppress(Exception):  # damage can raise nearly anything
            self._archive = zipfile.ZipFile(path)

    def name_for(self, program: Candidate) -> str:
        """Stands for all that the verdict depends on."""
        return digest(self._versions[program.exercise], program.source).hex()

    def get(self, name: str) -> Verdict | None:
        if self._archive is None:
            return None
        with suppress(Exception):
            stored_as, data = json.loads(self._archive.read(name))
            if stored_as == name:
                return _deserialize_verdict(data)
        return None

    def close(self) -> None:
        if self._archive:
            self._archive.close()


def write_store(stream: IO[bytes], verdicts: Iterable[tuple[str, Verdict]]) -> None:
    with zipfile.ZipFile(stream, "w") as archive:
        for name, verdict in verdicts:
            if verdict.is_repeatable:
                data = json.dumps([name, _serialize(verdict)])
                archive.writestr(zipfile.ZipInfo(name), data)


def _serialize(value: object) -> object:
    """Convert a verdict or any part of one to JSON data. A record becomes its fields in order."""
    if isinstance(value, Message):
        return {"parts": value.parts}
    if isinstance(value, Verdict | Finding | Problem | Example):
        value = tuple(vars(value).values())
    return list(map(_serialize, value)) if isinstance(value, tuple) else value


def _deserialize_value(data: Any) -> Any:
    if isinstance(data, dict):
        return Message(data["parts"])
    return tuple(map(_deserialize_value, data)) if isinstance(data, list) else data


def _deserialize_verdict(data: object) -> Verdict:
    verdict = Verdict(*_deserialize_value(data))
    return replace(verdict, requirements=tuple(map(_build_finding, verdict.requirements)))


def _build_finding(fields: Any) -> Finding:
    requirement_id, sentence, state, problem_fields = fields
    problem = Problem(*problem_fields) if problem_fields else None
    if problem and (example_fields := cast(Any, problem.example)):
        script = Script(*example_fields[0])
        script = script._replace(steers=tuple(Steer(*steer) for steer in script.steers))
        problem = replace(problem, example=Example(script, *example_fields[1:]))
    return Finding(requirement_id, sentence, state, problem)
