"""Reads a Moodle grading worksheet. Its words are in any language, so its shape has to tell."""

import re

from guesslib.grading.csv_io import tidy
from guesslib.grading.roster.model import Person, Roster, Table, UnclearRoster, padded

# "Participant 12", or "Participant 12 (Ada Quill)" for a teacher who may see through anonymity.
IDENTIFIER = re.compile(r"(?P<word>\D+?)\s*(?P<number>\d+)(?: \((?P<name>.+)\))?")
NUMBER = re.compile(r"\d+([.,]\d+)?")
FEWEST_COLUMNS = 6  # identifier, status, grade, maximum, whether it can be changed, and a date


def read_worksheet(table: Table) -> Roster | None:
    """None if the table is something else."""
    start = next((at for at, (_, row) in enumerate(table) if len(list(filter(None, row))) > 2), 0)
    if len(table) < start + 2:
        return None
    headings = tuple(table[start][1])
    titles = [tidy(heading) for heading in headings]
    is_english = {"identifier", "grade", "last modified (grade)"} <= set(titles)
    body = {at: padded(row, len(titles)) for at, row in table[start + 1 :] if row != [*headings]}
    if not body:
        return None
    columns = [[cell.strip() for cell in column] for column in zip(*body.values(), strict=True)]
    first = titles.index("identifier") if is_english else 0
    identifiers = [IDENTIFIER.fullmatch(cells[first].strip()) for cells in body.values()]
    words = {found["word"] for found in identifiers if found}
    maximum = _find_maximum_column(columns, titles)
    if not is_english:
        # A date that is not set is a dash. It tells a worksheet from a list of s101, s102, ...
        has_dates = any("-" in column for column in columns[4:]) or maximum
        if len(words) != 1 or len(titles) < FEWEST_COLUMNS or not has_dates:
            return None
        if not maximum:
            raise UnclearRoster(
                "it looks like a Moodle worksheet, but has no column of grades beside their "
                "maximum. Set the assignment to be graded in points, and download it again."
            )
    grade = titles.index("grade") if is_english else maximum - 1
    if is_english:
        names = columns[titles.index("full name")] if "full name" in titles else []
    else:  # under anonymous marking, the second column is the status
        names = columns[1] if grade > 2 and 2 * len(set(columns[1])) > len(body) else []
    people = []
    for at, ((number, cells), found) in enumerate(zip(body.items(), identifiers, strict=True)):
        if not found:
            raise UnclearRoster(f"it is a Moodle worksheet, but row {number} has no identifier.")
        name = names[at] if names and names[at] else found[0]
        revealed = IDENTIFIER.fullmatch(name)
        name = found["name"] or (revealed and revealed["name"]) or name
        aliases = tuple(cell.strip() for cell in cells[first + 1 : grade] if _is_alias(cell))
        people.append(Person(number, found["number"], name, aliases, cells))
    out_of = [columns[maximum][0] if maximum and at == grade else "" for at in range(len(titles))]
    return Roster("Moodle", tuple(people), headings, tuple(out_of), grade, min(words))


def _find_maximum_column(columns: list[list[str]], titles: list[str]) -> int:
    """Return the index of the maximum grade or of the scale's lines, or 0 if there is neither."""
    for title in ("maximum grade", "scale"):
        if title in titles:
            return titles.index(title)
    for index in reversed(range(3, len(columns) - 2)):
        grades, (maximum, *others) = set(columns[index - 1]) - {""}, set(columns[index])
        is_scale = "\n" in maximum and grades <= set(map(str.strip, maximum.splitlines()))
        if not others and (is_scale or all(map(NUMBER.fullmatch, [maximum, *grades]))):
            return index
    return 0


def _is_alias(cell: str) -> bool:
    return len(cell.split()) == 1
