"""The files that Canvas and Moodle import. A total that neither would take is named instead."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from guesslib.grading import CannotGrade
from guesslib.grading.csv_io import encode_csv, tidy
from guesslib.grading.gradebook import Row
from guesslib.grading.lms.moodle import NUMBER
from guesslib.grading.reports.csv_export import Cells, defused
from guesslib.grading.roster.model import Roster
from guesslib.grading.submissions.student import Student

DEFAULT_TITLE = "Guess the Number"
CANVAS_CSV, MOODLE_CSV = "canvas.csv", "moodle.csv"
CANVAS_HEADINGS = ("Student", "ID", "SIS User ID", "SIS Login ID", "Section")
POINTS_POSSIBLE = "Points Possible"
# Canvas takes a column with such a name for one of its own.
RESERVED_TITLE = re.compile(r"(Current|Final|Override) (Score|Points|Grade|Status)")
ASSIGNMENT_NUMBER = re.compile(r" \(\d+\)$")
MOODLE_DATE = re.compile(r"-|[^\n]{0,60}\d[:.h]\d\d[^\n]{0,60}")
# A worksheet's "Grade can be changed" is in the teacher's language.
MOODLE_NO = {"no", "nein", "non", "não", "nee", "nej", "nei", "nie", "ne", "ei", "нет", "否"}


@dataclass
class ExportResult:
    files: dict[str, bytes] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class GradeExporter:
    """With a platform's roster there is one file, and only people on the roster are in it."""

    roster: Roster | None  # a platform's
    title: str
    points: int
    column: int | None  # the roster's own for this assignment, if it has one

    @classmethod
    def create(cls, roster: Roster | None, title: str, points: int) -> GradeExporter:
        title = " ".join(title.split())
        if not title or title in CANVAS_HEADINGS or RESERVED_TITLE.search(title):
            raise CannotGrade(f"Canvas would skip a column called “{title}”. Give another --title.")
        if roster is None or roster.system == "plain":
            return cls(None, title, points, None)
        if roster.system == "Moodle":
            return cls(roster, title, points, roster.grade_column)
        column = _find_canvas_column(roster, title)
        return cls(roster, title if column is None else roster.headings[column], points, column)

    def select_filenames(self, students: Sequence[Student]) -> dict[str, str]:
        """Map the ID of each student who belongs in an import file to that file's name."""
        if self.roster:
            filename = CANVAS_CSV if self.roster.system == "Canvas" else MOODLE_CSV
            return {student.id: filename for student in students if student.listed_as}
        # Moodle knows only its participant numbers, and Canvas takes no anonymous IDs back.
        filenames = {"Moodle": MOODLE_CSV, "Moodle team": "", "anonymous Canvas": ""}
        systems = {student.system for student in students}
        if "Moodle" in systems and "Canvas" not in systems:
            filenames["plain"] = MOODLE_CSV  # to be named as left out of it
        selected = {student.id: filenames.get(student.system, CANVAS_CSV) for student in students}
        return {student_id: filename for student_id, filename in selected.items() if filename}

    def export(self, rows: Sequence[Row]) -> ExportResult:
        result = ExportResult(notes=list(self._check_assignment()))
        filenames = self.select_filenames([row.student for row in rows])
        accepted: dict[str, list[Row]] = defaultdict(list)
        problems: dict[str, list[str]] = defaultdict(list)
        for row in rows:
            filename = filenames.get(row.student.id)
            if not filename or not (row.student.handed_in or row.ruled):
                continue  # whatever grade the platform has for them stays
            problem, is_exported = self._find_problem(row, filename)
            if problem:
                total = "" if row.total is None else f": {row.total}"
                problems[problem].append(f"{row.student.label}{total}")
            if is_exported:
                accepted[filename].append(row)
        result.notes += (f"{text}: {'; '.join(labels)}." for text, labels in problems.items())
        if CANVAS_CSV in filenames.values():
            result.files[CANVAS_CSV] = encode_csv(defused(self._build_canvas(accepted[CANVAS_CSV])))
        if MOODLE_CSV in filenames.values():
            result.files[MOODLE_CSV] = encode_csv(defused(self._build_moodle(accepted[MOODLE_CSV])))
        return result

    def _check_assignment(self) -> Iterator[str]:
        maximum = _parse_number(self._get_maximum())
        if self.roster and self.roster.headings and self.column is None:
            yield (
                f"The roster has no assignment called “{self.title}”, so {CANVAS_CSV} is for a "
                "new one. To fill in one that is there, give its name as --title."
            )
        elif self.roster and maximum not in (None, self.points):
            yield (
                f"In {self.roster.system} the assignment is out of {self._get_maximum()}, but "
                f"these totals are out of {self.points}. Set it to {self.points} there "
                "before you import."
            )

    def _get_maximum(self) -> str:
        """Return the assignment's maximum, or a Moodle scale's lines, as the roster has them."""
        if self.roster is None or self.column is None:
            return ""
        return self.roster.out_of[self.column].strip()

    def _find_problem(self, row: Row, filename: str) -> tuple[str, bool]:
        """Return what keeps the row's total from being imported, and whether to export it still."""
        if row.total is None:
            return f"Left out of {filename} until every exercise of theirs has a score", False
        person = row.student.listed_as
        cells = person.cells[self.column :] if person and self.column is not None else ("",)
        manual = f"Enter these totals by hand. They are not in {filename}, since"
        if filename == CANVAS_CSV:
            if cells[0].strip() == "N/A":
                return f"{manual} Canvas has not assigned this to them", False
            return "", True
        maximum = _parse_number(self._get_maximum())
        if not self.roster and row.student.system != "Moodle":
            return f"{manual} their participant numbers are not known", False
        # "Grade can be changed" follows the maximum, or else the marking workflow's state.
        if MOODLE_NO.intersection(map(tidy, cells[2:4])):
            return f"{manual} their grades are locked or overridden in Moodle", False
        if self._get_maximum() and maximum is None:
            if str(row.total) not in map(str.strip, self._get_maximum().splitlines()):
                return f"{manual} the assignment is graded on a scale that lacks them", False
        elif maximum is not None and row.total > maximum:
            return f"{manual} they are above the assignment's maximum", False
        elif row.total == 0 and _parse_number(cells[0]) != 0:
            return "Moodle 5.3 skips a total of 0 in an import. There, enter these by hand", True
        return "", True

    def _build_canvas(self, rows: list[Row]) -> Iterator[Cells]:
        """In Canvas a blank erases a grade, so every row here has a total."""
        yield [*CANVAS_HEADINGS, self.title]
        yield [POINTS_POSSIBLE, "", "", "", "", self.points]
        has_canvas_ids = any(row.student.system == "Canvas" for row in rows)
        for row in rows:
            student, own_id = row.student, row.student.platform_id
            # Canvas tries the ID, the school's number and the login, in that order.
            if self.roster:
                ids = [student.id, "", ""]
            elif student.system == "Canvas":
                ids = [own_id, "", ""]
            elif student.system == "Gradescope":
                ids = ["", own_id, ""]
            else:
                is_canvas_id = has_canvas_ids and own_id.isdecimal() and not student.listed_as
                ids = [own_id if is_canvas_id else "", "", own_id]
            # Canvas would take a row with those two words for the assignment's maximum.
            name = student.name.replace(POINTS_POSSIBLE, POINTS_POSSIBLE.lower())
            yield [name, *ids, "", row.total]

    def _build_moodle(self, rows: list[Row]) -> Iterator[Cells]:
        """Leave out the worksheet's texts: Moodle would put stale comments over newer ones."""
        if not self.roster:
            yield ["Identifier", "Full name", "Grade", "Last modified (grade)"]
            for row in rows:
                yield [f"Participant {row.student.platform_id}", row.student.name, row.total, "-"]
            return
        totals = {row.student.listed_as: row.total for row in rows}
        grade_column = self.roster.grade_column
        date_columns = _find_date_columns(self.roster)
        headings = self.roster.headings
        yield [*headings[: grade_column + 1], *(headings[index] for index in date_columns)]
        for person in self.roster.people:
            dates = (person.cells[index] for index in date_columns)
            yield [*person.cells[:grade_column], totals.get(person), *dates]


def _find_canvas_column(roster: Roster, title: str) -> int | None:
    """Canvas heads a column with the assignment's name and number: "Week 3 (512)"."""
    columns = [
        column
        for column, heading in enumerate(roster.headings)
        if tidy(title) in (tidy(heading), tidy(ASSIGNMENT_NUMBER.sub("", heading)))
    ]
    if len(columns) > 1:
        first, second = (roster.headings[column] for column in columns[:2])
        raise CannotGrade(f"The roster has “{first}” and “{second}”. Give one in full as --title.")
    if columns and "read only" in roster.out_of[columns[0]]:
        raise CannotGrade(f"In Canvas, “{title}” is a read-only column. Give another --title.")
    return columns[0] if columns else None


def _find_date_columns(worksheet: Roster) -> list[int]:
    """Moodle requires the grade's date. Its heading is in any language, so all dates are kept."""
    return [
        index
        for index in range(worksheet.grade_column + 1, len(worksheet.headings))
        if tidy(worksheet.headings[index]) == "last modified (grade)"
        or all(MOODLE_DATE.fullmatch(person.cells[index].strip()) for person in worksheet.people)
    ]


def _parse_number(text: str) -> float | None:
    return float(text.replace(",", ".")) if NUMBER.fullmatch(text := text.strip()) else None
