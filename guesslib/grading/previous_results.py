"""Reads the results.json of the last run: what the instructor has seen, and under which IDs."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from guesslib.checker.verdict import Status
from guesslib.grading.roster.model import id_key
from guesslib.grading.submissions.student import Student

RESULTS_JSON = "results.json"


@dataclass(frozen=True, slots=True)
class PreviousAnswer:
    status: Status
    score: float | None
    answer_hash: str


@dataclass(frozen=True, eq=False)
class PreviousStudent:
    id: str
    label: str
    aliases: tuple[str, ...]
    handed_in: bool
    feedback_path: str
    answers: dict[str, PreviousAnswer]  # by exercise


@dataclass(frozen=True)
class PreviousResults:
    students: list[PreviousStudent] = field(default_factory=list)
    is_unreadable: bool = False  # there was a run, but its results.json is missing or damaged

    def find_answer_hash(self, student_id: str, exercise: str) -> str:
        """Return the hash of the answer that was graded, or an empty string if none was."""
        matches = self._students_by_key[id_key(student_id)]
        matches = [student for student in matches if student.id == student_id] or matches
        answer = matches[0].answers.get(exercise) if len(matches) == 1 else None
        return answer.answer_hash if answer else ""

    def link_students(self, students: Sequence[Student]) -> dict[str, list[PreviousStudent]]:
        """Map each student's ID to the rows that were theirs. A roster can merge or split rows."""
        ids_by_alias = defaultdict(list)
        for student in students:
            for alias in student.aliases:
                ids_by_alias[alias].append(student.id)
        links: dict[str, list[PreviousStudent]] = {student.id: [] for student in students}
        for previous in self.students:
            ids = {id for alias in previous.aliases for id in ids_by_alias[alias]}
            for student_id in ids or {previous.id} & links.keys():
                links[student_id].append(previous)
        return links

    def add_former_ids(self, students: Sequence[Student]) -> tuple[Student, ...]:
        """Return `students`, with every ID that they have had among their aliases."""
        links = self.link_students(students)

        def add_aliases(student: Student) -> Student:
            aliases = set(student.aliases)
            for previous in links[student.id]:
                aliases |= {*previous.aliases, previous.id} - {student.id}
            return replace(student, aliases=tuple(sorted(aliases)))

        return tuple(map(add_aliases, students))

    @cached_property
    def _students_by_key(self) -> dict[str, list[PreviousStudent]]:
        index = defaultdict(list)
        for student in self.students:
            for key in set(map(id_key, [student.id, *student.aliases])):
                index[key].append(student)
        return index


def read_previous_results(directory: Path, is_expected: bool = False) -> PreviousResults:
    """Read `directory`'s results.json. Its absence is a fault only if it `is_expected`."""
    try:
        data = json.loads((directory / RESULTS_JSON).read_bytes(), object_hook=_drop_requirements)
        return PreviousResults(list(map(_parse_student, data["students"])))
    except OSError, ValueError, LookupError, TypeError, AttributeError:
        return PreviousResults(is_unreadable=is_expected)


def _parse_student(data: dict[str, Any]) -> PreviousStudent:
    """Format version 1 has no "handed_in", and versions 1 and 2 have no "aliases"."""
    student_id, handed_in = str(data["id"]), data.get("handed_in", True)
    answers = {
        exercise: PreviousAnswer(answer["status"], answer["score"], answer["code"])
        for exercise, answer in data["exercises"].items()
    }
    return PreviousStudent(
        student_id,
        Student(student_id, data["name"], "plain").label,
        tuple(data.get("aliases", [student_id] if handed_in else [])),
        handed_in,
        data["feedback"],
        answers,
    )


def _drop_requirements(data: dict[str, Any]) -> dict[str, Any]:
    data.pop("requirements", None)  # nearly all of a large file
    return data
