"""grades.csv, and what every spreadsheet of ours has in common."""

import re
from collections.abc import Iterable, Iterator, Sequence

from guesslib.checker.report import printable
from guesslib.grading.csv_io import UTF_8, encode_csv
from guesslib.grading.gradebook import Gradebook

# Where Excel splits at semicolons, what follows one starts a cell too.
FORMULA = re.compile(r"^(?=\s*[=+\-@])|(?<=;)(?=[\s\"]*[=+\-@])")

Cells = Sequence[str | float | None]


def as_text(cell: str) -> str:
    """The cell, marked so that no spreadsheet runs it as a formula."""
    return FORMULA.sub("'", printable(cell))


def defused(rows: Iterable[Cells]) -> Iterator[Cells]:
    for row in rows:
        yield [as_text(cell) if isinstance(cell, str) and cell != "-" else cell for cell in row]


def render_grades(book: Gradebook) -> bytes:
    return encode_csv(defused(_grades(book)), UTF_8)


def _grades(book: Gradebook) -> Iterator[Cells]:
    yield ["id", "name", *book.assigned, "total", "out of", "to review", "warnings", "feedback"]
    for row in book.rows:
        scores = [*row.scores.values(), row.total, len(book.assigned), row.unsure]
        yield [row.student.id, row.student.name, *scores, " ".join(row.warnings), row.feedback]
