"""Reads and updates rulings.csv, and matches its rows to the answers that they override."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from guesslib.answers.extraction import Candidate
from guesslib.answers.selection import Shortlist
from guesslib.checker.verdict import Status, Verdict
from guesslib.course import Catalog
from guesslib.grading import CannotGrade
from guesslib.grading.csv_io import (
    DELIMITERS,
    SAVE_AS_UTF_8,
    UTF_8,
    encode_csv,
    read_text,
    splits,
    tidy,
)
from guesslib.grading.previous_results import RESULTS_JSON, PreviousResults
from guesslib.grading.scoring import score_of, tidy_score
from guesslib.grading.submissions.loader import SubmissionAnswers
from guesslib.grading.submissions.student import Student

COLUMNS = ("student", "name", "exercise", "ruling", "comment", "why unsure", "code")
NEEDED = ("student", "exercise", "ruling", "code")


@dataclass
class Sheet:
    """Every row of the file, the instructor's own columns included."""

    name: str = "rulings.csv"
    rows: list[list[str]] = field(default_factory=lambda: [list(COLUMNS)])
    header: int = 0  # which row
    delimiter: str = ","
    encoding: str = UTF_8  # a guessed code page is kept, so that a wrong guess changes no byte
    changed: bool = False

    def __post_init__(self) -> None:
        self._columns = [tidy(title) for title in self.rows[self.header]]

    def get(self, row: int, column: str) -> str:
        cells = dict(zip(self._columns, self.rows[row], strict=False))
        return cells.get(column, "").strip()

    def put(self, row: int, column: str, value: str) -> None:
        """Fill in a cell. A new column goes to the right of all that is written."""
        if self.get(row, column) == value:
            return
        if column not in self._columns:
            titles = [""] * (max(map(len, self.rows)) - len(self._columns)) + [column]
            self.rows[self.header] += titles
            self._columns += titles
        self.rows[row] += [""] * (len(self._columns) - len(self.rows[row]))
        self.rows[row][self._columns.index(column)] = value
        self.changed = True

    def add(self, cells: dict[str, str]) -> None:
        self.rows.append([cells.get(column, "") for column in self._columns])
        self.changed = True

    def body(self) -> range:
        return range(self.header + 1, len(self.rows))

    def comments(self) -> list[str]:
        return [self.get(row, "comment") for row in self.body()]

    def fault(self, row: int, message: str) -> CannotGrade:
        if self.encoding != UTF_8 and not self.get(row, "student").isascii():
            message += f" The cause may be the file's encoding: {SAVE_AS_UTF_8}."
        return CannotGrade(f"{self.name}, row {row + 1}: {message}")

    def notes(self) -> list[str]:
        """What was guessed in reading it."""
        accented = [comment for comment in self.comments() if not comment.isascii()]
        if self.encoding == UTF_8 or not accented:
            return []
        return [
            f"{self.name} does not name its encoding, and was read as {self.encoding}. "
            f"If “{accented[0][:60]}” is not what you wrote, {SAVE_AS_UTF_8}."
        ]

    def encode(self) -> bytes:
        return encode_csv(self.rows, self.encoding, self.delimiter)


def read_sheet(path: Path) -> Sheet:
    """Read the file in any encoding, with any delimiter, column order or rows above the header."""
    text, encoding = read_text(path, lambda text: _parse(path, text).comments())
    return replace(_parse(path, text), encoding=encoding)


def _parse(path: Path, text: str) -> Sheet:
    if not text.strip():
        return Sheet(str(path))
    for delimiter, rows in splits(text):
        for number, row in enumerate(rows):
            titles = list(map(tidy, row))
            if all(titles.count(column) == 1 for column in NEEDED):
                return Sheet(str(path), rows, number, ";" if delimiter == ";" else ",")
    raise CannotGrade(
        f"{path} needs a row that names each of these columns once: {', '.join(NEEDED)}."
    )


SPELLINGS = {
    1: re.compile(r"pass(ed)?|y(es)?|true|1([.,]0+)?"),
    0: re.compile(r"fail(ed)?|no?|false|0([.,]0+)?"),
}
FRACTION = re.compile(r"0?[.,]([0-9]{1,2})0*")
CODE = re.compile(r"k[0-9a-f]{12}")
RUN_TOGETHER = re.compile(rf"[{DELIMITERS}]{CODE.pattern}(?:[{DELIMITERS}]|$)", re.MULTILINE)
STALE = "stale"  # a column that is added once a row needs it

AnswerKey = tuple[str, str]  # a student's ID and an exercise's


@dataclass(frozen=True, slots=True)
class GradeOverride:
    """The score that the instructor gives."""

    score: float

    @property
    def status(self) -> Status:
        return "pass" if self.score == 1 else "fail"


@dataclass(frozen=True, slots=True)
class Outcome:
    """The answer that counts, and what the instructor wrote about it."""

    answer: Candidate
    has_row: bool
    ruling: GradeOverride | None
    comment: str  # shown to the student
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class Overrides:
    """The sheet, and its rows for each student's ID and exercise."""

    catalog: Catalog
    sheet: Sheet = field(default_factory=Sheet)
    rows: dict[AnswerKey, list[int]] = field(default_factory=lambda: defaultdict(list))
    notes: list[str] = field(default_factory=list)
    partial: bool = False

    def select_answer(
        self, student: Student, shortlist: Shortlist, get_verdict: Callable[[Candidate], Verdict]
    ) -> Outcome:
        """Choose the answer that counts, and mark the rows about other answers as stale."""
        sheet, rows = self.sheet, self.rows.get((student.id, shortlist.exercise), [])

        def find_rows(answer: Candidate) -> list[int]:
            hashes = student.compute_stored_hashes(answer) if rows else {}
            return [row for row in rows if _code(sheet, row) in hashes]

        def rank_answer(answer: Candidate) -> tuple[Status, float]:
            # An overruled pass stays the answer, or a second copy of it would undo the override.
            verdict = get_verdict(answer)
            if verdict.status != "pass" and (override := _merge_rows(sheet, find_rows(answer))):
                return override.status, override.score
            exercise = self.catalog[shortlist.exercise]
            return verdict.status, score_of(verdict, exercise, self.partial) or 0

        answer = shortlist.choose(rank_answer)
        warnings = shortlist.warnings(answer)
        for row in rows:
            if not _code(sheet, row):  # no earlier run graded this student on this exercise
                sheet.put(row, "code", student.compute_answer_hash(answer))
        live_rows = find_rows(answer)
        for row in rows:
            sheet.put(row, STALE, "" if row in live_rows else "stale: the answer has changed")
        override = _merge_rows(sheet, live_rows)
        if not override and any(_ruling(sheet, row) for row in rows):
            warnings.append(
                f"The answer to {shortlist.exercise} has changed since it was ruled on, "
                "so that ruling does not apply."
            )
        comments = dict.fromkeys(filter(None, (sheet.get(row, "comment") for row in live_rows)))
        return Outcome(answer, bool(live_rows), override, "\n".join(comments), tuple(warnings))


def bind_typed_rows(sheet: Sheet, previous: PreviousResults) -> None:
    """Fill each empty `code` with the hash of the answer that the instructor has seen."""
    for row in _find_used_rows(sheet):
        student_id, exercise = _get_key(sheet, row)
        if _code(sheet, row) or any(CODE.fullmatch(tidy(cell)) for cell in sheet.rows[row]):
            continue
        if previous.is_unreadable and _ruling(sheet, row):
            raise sheet.fault(
                row,
                f"its code is empty, and {RESULTS_JSON}, which says which answer you saw, cannot "
                "be read. Grade once without this row, and then add it again.",
            )
        sheet.put(row, "code", previous.find_answer_hash(student_id, exercise))


def match_overrides(
    sheet: Sheet,
    submissions: Iterable[SubmissionAnswers],
    previous: PreviousResults,
    catalog: Catalog,
    partial: bool,
) -> Overrides:
    """Find whose each row is. Mistakes in the sheet are raised here, before anything is judged."""
    overrides = Overrides(catalog, sheet, notes=sheet.notes(), partial=partial)
    bind_typed_rows(sheet, previous)
    if not (rows := _find_used_rows(sheet)):
        return overrides
    owners_by_hash: dict[str, dict[AnswerKey, None]] = defaultdict(dict)
    owners_by_id: dict[AnswerKey, list[AnswerKey]] = defaultdict(list)  # under aliases too
    present_hashes: dict[str, str] = {}
    for submission in submissions:
        student = submission.student
        for shortlist in submission.shortlists:
            owner = student.id, shortlist.exercise
            for student_id in {student.id, *student.aliases}:
                owners_by_id[student_id, shortlist.exercise].append(owner)
            for answer in shortlist.finalists:
                present_hashes |= (hashes := student.compute_stored_hashes(answer))
                for answer_hash in hashes:
                    owners_by_hash[answer_hash][owner] = None
    assigned = {exercise for _, exercise in owners_by_id}
    for row in rows:
        key, code, override = _get_key(sheet, row), _code(sheet, row), _ruling(sheet, row)
        named, owners = owners_by_id[key], list(owners_by_hash[code])
        if override:
            _check_code(sheet, row, is_known=key in named or len(named) == 1)
            if 0 < override.score < 1 and not partial:
                advice = "Write pass or fail, or grade with --partial."
                raise sheet.fault(row, f"the ruling is “{sheet.get(row, 'ruling')}”. {advice}")
            if owners and named and not set(owners) & set(named):
                raise sheet.fault(row, "its code is another answer's. Empty that cell.")
        sheet.put(row, "code", present_hashes.get(code, sheet.get(row, "code")))
        for owner in (owners := owners or ([key] if key in named else named[:1])):
            owner_rows = overrides.rows[owner]
            owner_rows.append(row)
            _merge_rows(sheet, [r for r in owner_rows if _code(sheet, r) == _code(sheet, row)])
        if not owners and key[1] in assigned:
            sheet.put(row, STALE, "stale: there is no such answer in this class")
            if written := "ruling" if override else sheet.get(row, "comment") and "comment":
                overrides.notes.append(
                    f"The {written} in row {row + 1} fits no answer in this class."
                )
    return overrides


def _find_used_rows(sheet: Sheet) -> list[int]:
    return [row for row in sheet.body() if _ruling(sheet, row) or _has_use(sheet, row)]


def _get_key(sheet: Sheet, row: int) -> AnswerKey:
    return _student(sheet.get(row, "student")), tidy(sheet.get(row, "exercise"))


def _has_use(sheet: Sheet, row: int) -> bool:
    return bool(sheet.get(row, "comment") or CODE.fullmatch(_code(sheet, row)))


def _merge_rows(sheet: Sheet, rows: list[int]) -> GradeOverride | None:
    """Return the override that `rows` give one answer. Raise CannotGrade if they disagree."""
    merged = None
    for row in rows:
        if override := _ruling(sheet, row):
            if merged not in (None, override):
                raise sheet.fault(row, "an earlier row rules the other way on the same answer.")
            merged = override
    return merged


def _ruling(sheet: Sheet, row: int) -> GradeOverride | None:
    # A quotation mark left open swallows the rows below it, and their rulings with them.
    if any(map(RUN_TOGETHER.search, sheet.rows[row])):
        raise sheet.fault(row, "its cells run together. Look for a quotation mark left open.")
    word = tidy(sheet.get(row, "ruling"))
    if word in ("", "ruling"):  # the header comes again where two files were joined
        return None
    for score, spellings in SPELLINGS.items():
        if spellings.fullmatch(word):
            return GradeOverride(score)
    if fraction := FRACTION.fullmatch(word):
        return GradeOverride(tidy_score(float(f"0.{fraction[1]}")))
    raise sheet.fault(
        row,
        f"the ruling is “{word[:40]}”. Write pass or fail, or leave it empty. "
        "With --partial, it may be a score from 0 to 1 with up to two decimals.",
    )


def _code(sheet: Sheet, row: int) -> str:
    return tidy(sheet.get(row, "code"))


def _check_code(sheet: Sheet, row: int, is_known: bool) -> None:
    """A ruling needs a code of ours, or else a student and an exercise that we know."""
    code = _code(sheet, row)
    if CODE.fullmatch(code):
        return
    if code:
        raise sheet.fault(row, f"“{code[:40]}” is not a code of ours. Has a cell been shifted?")
    if any(CODE.fullmatch(tidy(cell)) for cell in sheet.rows[row]):
        raise sheet.fault(row, "its code is in the wrong column. Has a cell been shifted?")
    if not is_known:
        student, exercise = sheet.get(row, "student"), sheet.get(row, "exercise")
        raise sheet.fault(
            row,
            f"there is no student “{student}” with an exercise “{exercise}”. "
            "Copy both from grades.csv.",
        )


def _student(cell: str) -> str:
    return re.sub(r"^'(?=[=+\-@])", "", cell)  # the mark that keeps a name from being a formula
