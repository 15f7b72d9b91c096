"""What the class report says beyond the scores: what to teach again, rule on or look at."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from guesslib.checker.verdict import Finding, Verdict
from guesslib.grading.gradebook import Mark
from guesslib.grading.reports.similarity.detector import DuplicateDetector
from guesslib.grading.submissions.student import Student

MOST_MISSED = 8


@dataclass
class Miss:
    """A requirement that some students did not meet, and the shortest answer that shows how."""

    finding: Finding
    mark: Mark
    student: Student
    students: int = 0
    exercises: set[str] = field(default_factory=set)


@dataclass
class Insights:
    """Gathered one student at a time, without keeping their programs."""

    duplicates: DuplicateDetector
    misses: dict[str, Miss] = field(default_factory=dict)  # by the requirement's sentence
    # Students with the same unsure answer are listed together, so that it is read once.
    unsure: dict[bytes, list[tuple[Student, str]]] = field(
        default_factory=lambda: defaultdict(list)
    )
    # Who passed with each tip, and with each glossary, by the exercise and that.
    tips: dict[tuple[str, str], list[Student]] = field(default_factory=dict)
    glossaries: dict[tuple[str, object], list[Student]] = field(default_factory=dict)

    def add(self, student: Student, marks: Iterable[Mark]) -> None:
        missed = set()
        for mark in marks:
            self.duplicates.add(student, mark.answer)
            if mark.status == "pass":
                self._note_pass(student, mark.verdict)
            if mark.status == "unsure":
                self.unsure[mark.answer.key].append((student, mark.answer.exercise))
            for finding in mark.verdict_on_cell.requirements if mark.status == "fail" else ():
                if finding.state == "not met":
                    self._note(finding, mark, student)
                    missed.add(finding.sentence)
        for sentence in missed:
            self.misses[sentence].students += 1

    def most_missed(self) -> list[Miss]:
        return sorted(self.misses.values(), key=lambda miss: -miss.students)[:MOST_MISSED]

    def _note_pass(self, student: Student, verdict: Verdict) -> None:
        for tip in verdict.tips:
            self.tips.setdefault((verdict.exercise, tip), []).append(student)
        if verdict.glossary and verdict.status == "pass":
            self.glossaries.setdefault((verdict.exercise, verdict.glossary), []).append(student)

    def _note(self, finding: Finding, mark: Mark, student: Student) -> None:
        miss = self.misses.setdefault(finding.sentence, Miss(finding, mark, student))
        miss.exercises.add(mark.answer.exercise)
        if _clarity(finding, mark) > _clarity(miss.finding, miss.mark):
            miss.finding, miss.mark, miss.student = finding, mark, student


def _clarity(finding: Finding, mark: Mark) -> tuple[bool, int]:
    """An example is best when this is its main fault, and then when it is short."""
    lead = mark.verdict.lead
    return lead is not None and finding.id == lead.id, -len(mark.answer.source)
