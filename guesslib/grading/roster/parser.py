"""Parses a roster: a platform's export, or a list with an ID or a name in each row."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

from guesslib.grading import CannotGrade
from guesslib.grading.csv_io import read_text, splits
from guesslib.grading.lms.canvas import read_gradebook, read_group_set
from guesslib.grading.lms.moodle import read_worksheet
from guesslib.grading.roster.model import (
    WHOLE,
    Person,
    Roster,
    Table,
    UnclearRoster,
    as_id,
    name_key,
    name_keys,
    padded,
)

HEADINGS = {
    "id": r"(student|sis|user|sisuser|canvas|orgdefined|school)?id(number)?|sid|student(number|no)"
    r"|matri\w+|identifiant|identifier",
    "login": r"\w*(login(id)?|username|handle|e?mail(address)?)|user|netid|github",
    "name": r"(student|full|first|last|given|family|sur|fore|vor|nach)?names?|students?|pupils?"
    r"|(pre)?nom|nombre|nome|apellidos?",
}
ID_BESIDE_NAME = re.compile(r"[(<]?([^\s(<]*(?:\d{3}|@)[^\s)>]*)[)>]?")
BULLET = re.compile(r"^([-*•]|\d+[.)])\s+")


def read_list(tables: list[Table]) -> Roster:
    """`tables` are the ways to split the file. The one that splits the most rows is taken."""
    if not tables or any("\n" in cell.strip() for _, row in tables[0] for cell in row[:1]):
        raise UnclearRoster("its rows run together. Look for a quotation mark left open.")
    # Of equals the last, since a name has a comma more often than a semicolon or a tab.
    table = max(reversed(tables), key=lambda rows: sum(len(row) > 1 for _, row in rows))
    if not any(len(row) > 1 for _, row in table):
        table = tables[0]
    rows = [(number, row) for number, row in table if not _is_comment(row)]
    start = _header_in([row for _, row in rows])
    people = _without_header(rows) if start is None else _with_header(rows[start:])
    notes = []
    if skipped_rows := [str(person.row) for person in people if not person.id]:
        notes.append(
            f"These rows of the roster have no ID, login or name, and were left out: "
            f"{', '.join(skipped_rows)}."
        )
    return Roster("plain", tuple(person for person in people if person.id), notes=tuple(notes))


def _is_comment(row: list[str]) -> bool:
    return row[0].startswith("# ") and not any(map(_is_id, row[1:]))


def _with_header(table: Table) -> list[Person]:
    header = table[0][1]
    kinds = list(map(_kind, header))
    people = []
    for number, row in table[1:]:
        # Under a lone heading, "Lovelace, Ada" is one name.
        cells = padded([", ".join(row)] if len(header) == 1 else row, len(header))
        under = defaultdict(list)
        for kind, cell in zip(kinds, cells, strict=True):
            under[kind].append(cell)
        if row != header:
            people.append(_person(number, under["id"] + under["login"], under["name"]))
    return people


def _without_header(table: Table) -> list[Person]:
    """A cell's looks tell an ID from a name. Headings that we do not know make a row too."""
    times = Counter(cell for _, row in table for cell in row)
    idle = _idle_columns([row for _, row in table])
    people = []
    for number, row in table:
        cells = [cell for at, cell in enumerate(row) if at not in idle and cell.strip("# ")]
        names = [cell for cell in cells if not _is_id(cell)][:2]
        if names[1:] and len(names[0].split()) > 1 and (times[names[1]] > 1 or " " in names[1]):
            del names[1]  # the first is a whole name, and this is something else
        people.append(_person(number, list(filter(_is_id, cells)), names))
    return people


def _idle_columns(rows: list[list[str]]) -> set[int]:
    """Those that count the rows, or hold the code of a course or a section."""
    columns = list(zip(*rows, strict=False))
    counting = tuple(str(number) for number in range(1, len(rows) + 1))
    idle = {
        at
        for at, column in enumerate(columns)
        if column == counting or (all(map(_is_id, column)) and 2 * len({*column}) < len(column))
    }
    return idle if len(idle) < len(columns) else set()


def _person(row: int, ids: list[str], names: list[str]) -> Person:
    name = BULLET.sub("", " ".join(names).strip())
    if len(name.split()) > 1:
        ids = [*ids, *ID_BESIDE_NAME.findall(name)]
        name = ID_BESIDE_NAME.sub("", name)
    ids = [as_id(id.strip().removeprefix("#"), row) for id in ids]  # Brightspace adds the "#"
    ids = list(filter(None, ids))
    name = " ".join(name.split()) or "".join(ids[:1])
    return Person(row, ids[0] if ids else name, name, tuple(ids))


def _header_in(rows: list[list[str]]) -> int | None:
    """The first row, or the first below a title. A role such as "Student" repeats, so is none."""
    below_title = next((at for at, row in enumerate(rows) if len([*filter(None, row)]) > 1), 0)
    for at in (below_title, 0) if rows else ():
        elsewhere = {cell for row in rows if row != rows[at] for cell in row}
        if any(map(_kind, set(rows[at]) - elsewhere)) and not any(map(_is_id, rows[at])):
            return at
    return None


def _kind(heading: str) -> str:
    key = name_key(heading)
    return next((kind for kind, words in HEADINGS.items() if re.fullmatch(words, key)), "")


def _is_id(cell: str) -> bool:
    return bool(WHOLE.fullmatch(cell) or (len(cell.split()) == 1 and re.search(r"[\d@]|^#", cell)))


def read_roster(path: Path) -> Roster:
    """A Canvas gradebook export, a Moodle grading worksheet or a plain list."""
    text, _ = read_text(path, lambda text: re.split(r"[ -@\t\n|]+", text))
    tables: list[Table] = [
        [(number, row) for number, row in enumerate(rows, start=1) if "".join(row).strip()]
        for _, rows in splits(text)
    ]
    try:
        # Under a wrong delimiter, text that a student pasted into a cell would make rows.
        rosters = (
            read(table)
            for table in sorted(tables, key=_measure_regularity, reverse=True)
            for read in (read_gradebook, read_group_set, read_worksheet)
        )
        roster = _merge_repeats(next(filter(None, rosters), None) or read_list(tables))
    except UnclearRoster as cause:
        raise CannotGrade(f"The roster {path} cannot be used: {cause}") from None
    if not roster.people:
        raise CannotGrade(f"The roster {path} lists nobody.")
    return roster


def _measure_regularity(table: Table) -> float:
    """Return the share of rows that have the most usual number of cells, if that is several."""
    widths = Counter(len(row) for _, row in table if len(row) > 1)
    return max(widths.values(), default=0) / max(len(table), 1)


def _merge_repeats(roster: Roster) -> Roster:
    by_id: dict[str, Person] = {}
    notes = list(roster.notes)
    for person in roster.people:
        first = by_id.setdefault(person.id, person)
        if name_keys(first.name) != name_keys(person.name):
            raise UnclearRoster(f"rows {first.row} and {person.row} give {person.id} two names.")
        if first is not person and not person.aliases and roster.system == "plain":
            notes.append(
                f"Rows {first.row} and {person.row} of the roster both say {person.name}, and "
                "were taken as one student. If they are two, give each an ID."
            )
    return replace(roster, people=tuple(by_id.values()), notes=tuple(notes))
