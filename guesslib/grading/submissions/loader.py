"""From downloads to each student's answers. Both ways of grading start here."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from guesslib.answers.extraction import Work
from guesslib.answers.selection import Shortlist, answers_in, candidates, shortlists
from guesslib.course import Catalog
from guesslib.formatting import format_truncated_list
from guesslib.grading import CannotGrade
from guesslib.grading.roster.model import Roster
from guesslib.grading.roster.parser import read_roster
from guesslib.grading.submissions.assignment import infer_assignment, parse_assignment
from guesslib.grading.submissions.file_tree import open_download
from guesslib.grading.submissions.grouping import find_submissions
from guesslib.grading.submissions.scanner import read_work
from guesslib.grading.submissions.student import Student
from guesslib.grading.temporary_store import Shelf

MAX_WARNINGS = 50
MAX_USUAL_DRAFTS = 4  # files of one student that answer one exercise


@dataclass(frozen=True, slots=True)
class SubmissionAnswers:
    """A student's shortlist for each assigned exercise."""

    student: Student
    shortlists: tuple[Shortlist, ...]
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class SubmissionSet:
    """A class. Going through it gives one submission at a time, from the disk."""

    students: tuple[Student, ...]
    assigned: tuple[str, ...]
    notes: tuple[str, ...]  # about the downloads as a whole
    roster: Roster | None
    _catalog: Catalog
    _work: Shelf[Work]

    def __iter__(self) -> Iterator[SubmissionAnswers]:
        return map(self.submission, self.students)

    def submission(self, student: Student) -> SubmissionAnswers:
        lists, warnings = shortlists(self._work[student.id], self.assigned, self._catalog)
        if len(warnings) > MAX_WARNINGS:
            warnings[MAX_WARNINGS:] = [f"There are {len(warnings) - MAX_WARNINGS:,} more warnings."]
        return SubmissionAnswers(student, tuple(lists), tuple(warnings))


@contextmanager
def load_submissions(
    paths: Sequence[Path],
    catalog: Catalog,
    assign: str | Iterable[str] | None = None,
    skip: Path | None = None,
    roster: Path | None = None,
) -> Iterator[SubmissionSet]:
    """Read the class at `paths`. By default, every step with a cell or script is assigned."""
    assigned = None if assign is None else parse_assignment(assign, catalog)
    listed = read_roster(roster) if roster else None
    shelf: Shelf[Work] = Shelf()
    with closing(shelf):
        students, answered, notes = _read_class(paths, catalog, skip, listed, shelf)
        if assigned is None:
            assigned, doubts = infer_assignment(answered, catalog)
            notes += doubts
        if not assigned:
            causes = format_truncated_list(
                warning for one in students for warning in shelf[one.id].warnings
            )
            raise CannotGrade(
                f"Nothing in {format_truncated_list(map(str, paths))} has an %%exercise cell or is "
                "named after an exercise. Say what was set, as in --assign=level-2. "
                f"{causes}".strip()
            )
        yield SubmissionSet(students, assigned, tuple(notes), listed, catalog, shelf)


def _read_class(
    paths: Sequence[Path],
    catalog: Catalog,
    skip: Path | None,
    roster: Roster | None,
    shelf: Shelf[Work],
) -> tuple[tuple[Student, ...], list[Counter[str]], list[str]]:
    """Store each student's work. Return the students, what each submission answers, and notes."""
    if not paths:
        raise CannotGrade("No path was given. Name the class's folder or zip.")
    answered = {}
    possible_downloads = []
    with ExitStack() as stack:
        distinct_paths = sorted({path.resolve(): path for path in paths}.items())
        roots = [stack.enter_context(open_download(path, skip)) for _, path in distinct_paths]
        submissions, notes = find_submissions(roots, catalog, roster)
        if not submissions:
            where = format_truncated_list(map(str, paths))
            raise CannotGrade(" ".join([f"There are no hand-ins in {where}.", *notes]))
        for submission in submissions:
            student, work = submission.student, read_work(submission.uploads, catalog)
            work.warnings[:0] = submission.warnings
            shelf[student.id] = work
            if student.handed_in:
                answered[student.team or student.id] = answers_in(work)
            if student.listed_as is None and _resembles_download(student, work):
                possible_downloads.append(student.label)
    if possible_downloads:
        notes.append(
            "Each of these was graded as one student, but may hold several students' work: "
            f"{format_truncated_list(possible_downloads, 20)}. If one is a download, rename it to "
            "start with “submissions”."
        )
    return tuple(submission.student for submission in submissions), list(answered.values()), notes


def _resembles_download(student: Student, work: Work) -> bool:
    answers = {(answer.exercise, answer.file) for answer in candidates(work) if answer.reads_input}
    file_counts = Counter(exercise for exercise, _ in answers)
    has_many_files = max(file_counts.values(), default=0) > MAX_USUAL_DRAFTS
    return len(work.platform_names) > 1 or (has_many_files and student.system == "plain")
