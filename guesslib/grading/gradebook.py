"""A verdict and a ruling make a mark, and a student's marks make a row of the gradebook."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any

from guesslib.answers.extraction import Candidate
from guesslib.checker.verdict import Status, Verdict
from guesslib.course import Exercise
from guesslib.grading.overrides import GradeOverride
from guesslib.grading.roster.model import Roster
from guesslib.grading.scoring import Credit, credit_for, score_of, tidy_score
from guesslib.grading.submissions.student import Student


@dataclass(frozen=True, slots=True)
class Mark:
    """All that is known about one answer."""

    exercise: Exercise
    answer: Candidate
    code: str
    verdict: Verdict
    ruling: GradeOverride | None
    comment: str  # the instructor's, for the student
    partial: bool
    may_be_in_group: bool = False  # see Student

    @property
    def status(self) -> Status:
        return (self.ruling or self.verdict).status

    @property
    def score(self) -> float | None:
        if self.ruling:
            return self.ruling.score
        return None if self.may_be_in_group else score_of(self.verdict, self.exercise, self.partial)

    @property
    def credit(self) -> Credit | None:
        """How the score came about, if it is partial credit."""
        is_partial = self.partial and self.status == "fail" and not self.ruling
        return credit_for(self.verdict, self.exercise) if is_partial else None

    @property
    def verdict_stands(self) -> bool:
        """False where the instructor has set aside what the checker said."""
        return self.status == self.verdict.status

    @property
    def shows_problem(self) -> bool:
        """Whether the checker's problem is the student's reason, as it is for any but a pass."""
        lead = self.verdict.lead
        return self.status != "pass" and bool(lead and lead.problem)

    @property
    def cell(self) -> str:
        """The answer as the student sees it, with its `%%exercise` line."""
        return self.answer.above + self.answer.source

    @property
    def verdict_on_cell(self) -> Verdict:
        """The verdict, with the cell's line numbers."""
        lines = self.answer.above.count("\n")
        return self.verdict if self.verdict.status == "pass" else self.verdict.moved_down(lines)

    def to_dict(self) -> dict[str, Any]:
        """The mark as plain data, ready for JSON."""
        data = self.verdict.to_dict()
        data |= {"status": self.status, "score": self.score}
        data |= {"file": self.answer.where or None, "code": self.code}
        if self.ruling:
            data["ruling"] = {"comment": self.comment, "checker_said": self.verdict.status}
        return data


@dataclass(frozen=True, slots=True)
class Row:
    """One student's result, small enough to keep for the whole class."""

    student: Student
    statuses: dict[str, Status]  # by exercise, with the rulings applied
    scores: dict[str, float | None]
    ruled: tuple[str, ...]  # the exercises that have a ruling
    warnings: tuple[str, ...]
    feedback: str  # the page's path, from the folder of results

    @property
    def passed(self) -> int:
        return sum(status == "pass" for status in self.statuses.values())

    @property
    def answered(self) -> int:
        return sum(status != "missing" for status in self.statuses.values())

    @property
    def unsure(self) -> int:
        return sum(status == "unsure" for status in self.statuses.values())

    @property
    def earned(self) -> float:
        return tidy_score(sum(filter(None, self.scores.values())))

    @property
    def total(self) -> float | None:
        """The score, which is unknown while any exercise's is."""
        return None if None in self.scores.values() else self.earned

    def to_dict(self, marks: list[Mark]) -> dict[str, Any]:
        """The student's entry in results.json."""
        return {
            "id": self.student.id,
            "name": self.student.name,
            "aliases": list(self.student.aliases),
            "handed_in": self.student.handed_in,
            "total": self.total,
            "exercises": {mark.answer.exercise: mark.to_dict() for mark in marks},
            "warnings": list(self.warnings),
            "feedback": self.feedback,
        }


@dataclass(frozen=True)
class Gradebook:
    """What grading a class came to."""

    out: Path
    assigned: tuple[str, ...]
    rows: tuple[Row, ...]
    notes: tuple[str, ...]  # for the instructor, about the class as a whole
    uploads: tuple[str, ...] = ()  # the files in `out` that are for the learning platform
    roster: Roster | None = None

    @property
    def behind(self) -> list[Row]:
        """Those who have earned nothing, or less than half the median, furthest behind first."""
        rows = [row for row in self.rows if not row.student.may_be_in_group]
        threshold = median([row.earned for row in rows] or [0]) / 2
        behind = (row for row in rows if row.earned + row.unsure < threshold or row.total == 0)
        return sorted(behind, key=lambda row: (row.earned, row.student.handed_in))

    def count(self, exercise: str | None = None) -> Counter[Status]:
        """How many answers have each status: to one exercise, or to all."""
        exercises = [exercise] if exercise else self.assigned
        return Counter(row.statuses[one] for row in self.rows for one in exercises)
