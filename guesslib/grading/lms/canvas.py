"""Parses Canvas's file names, gradebook exports and group sets."""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass
from itertools import dropwhile

from guesslib.grading.csv_io import tidy
from guesslib.grading.roster.model import (
    Person,
    Roster,
    Table,
    UnclearRoster,
    as_id,
    name_key,
    name_keys,
    padded,
)

# Canvas's IDs have no leading zero, which tells them from most dates and lesson numbers.
_ID = r"([1-9]\d{0,17})"
IDS = re.compile(rf"(?=(_LATE|_late)?_{_ID}_(?:{_ID}_(.+)|(?:text|link)\.html$))")
DATE = re.compile(r"20\d\d(\d{4})?")
MIN_LONG_ID = 1000  # a number in a group's name is seldom so large


@dataclass(frozen=True, slots=True)
class CanvasName:
    """The parts of a file's name."""

    name: str
    is_late: bool
    user: int
    file: int  # 0 for a text entry or a link
    original: str

    @property
    def has_real_ids(self) -> bool:
        """Unlike the numbers in ann_level_2_1_final.py or ann_2026_1103_game.py."""
        return not (0 < self.file < 100 or DATE.fullmatch(str(self.user)))


def parse_canvas_name(filename: str, user_ids: Container[str] = ()) -> CanvasName | None:
    """Parse `filename`, or return None if Canvas did not make it.

    A student chooses `original`, so the IDs are the first pair of numbers, and no other file has
    a say. The exception is a name that ends in a number, such as lab_1. The roster's `user_ids`
    settle that case, and otherwise the sizes of the numbers do.
    """
    parses = (
        CanvasName(filename[: ids.start()], bool(ids[1]), int(ids[2]), int(ids[3] or 0), ids[4])
        for ids in IDS.finditer(filename)
    )
    if (chosen := next(parses, None)) is None:
        return None
    for shifted in parses:
        if chosen.is_late or str(chosen.user) in user_ids:
            break
        if shifted.name != f"{chosen.name}_{chosen.user}" and chosen.has_real_ids:
            break
        if str(shifted.user) in user_ids and shifted.user == chosen.file:
            return shifted
        if (chosen.user < 100 or not chosen.has_real_ids) and _has_long_ids(shifted):
            chosen = shifted
    # People join words with underscores too, so such a name is Canvas's only with IDs to match.
    is_canvas = chosen.has_real_ids or "_" not in chosen.name or str(chosen.user) in user_ids
    return chosen if is_canvas else None


def is_one_user(names: Sequence[CanvasName]) -> bool:
    """Whether files with one user ID are one person's, unlike ann_1_2_x and bob_1_2_x.

    A person's name can change between downloads.
    """
    senders = {parsed.name for parsed in names}
    if len(senders) != 2:
        return len(senders) == 1
    small_ids = [parsed.file for parsed in names if not parsed.has_real_ids]
    return len(small_ids) == len(set(small_ids)) and not DATE.fullmatch(str(names[0].user))


def _has_long_ids(parsed: CanvasName) -> bool:
    is_long_file = parsed.file >= MIN_LONG_ID and not DATE.fullmatch(str(parsed.file))
    return parsed.user >= MIN_LONG_ID and (is_long_file or not parsed.file)


ALIASES = ("sis user id", "sis login id", "integration id")
GROUP_SET_COLUMNS = {"canvasuserid", "groupname"}
TEST_LOGIN = re.compile(r"[0-9a-f]{40}")  # the Test Student's, whatever the course's language


def read_gradebook(table: Table) -> Roster | None:
    """None if the table is something else."""
    start = next((at for at, (_, row) in enumerate(table) if _is_header(row)), None)
    if start is None:
        return None
    headings = tuple(heading.strip() for heading in table[start][1])
    columns = [tidy(heading) for heading in headings]
    people: list[Person] = []
    out_of = padded([], len(headings))
    for number, row in table[start + 1 :]:
        cells = padded(row, len(headings))
        cell = dict(zip(columns, map(str.strip, cells), strict=True))
        name = cell.get("student") or f"{cell.get('lastname', '')}, {cell.get('firstname', '')}"
        name, id = name.strip(", "), as_id(cell["id"], number)
        if id.isdecimal():
            aliases = tuple(cell[column] for column in ALIASES if cell.get(column))
            if "teststudent" not in name_keys(name) and not any(map(TEST_LOGIN.fullmatch, aliases)):
                people.append(Person(number, id, name or id, aliases, cells))
        elif tidy(name) == "points possible":
            out_of = cells
        elif (name or id) and not _is_header(row):
            raise UnclearRoster(f"it is a Canvas gradebook, but row {number} has no Canvas ID.")
    return Roster("Canvas", tuple(people), headings, out_of)


def read_group_set(table: Table) -> Roster | None:
    """None if the table is something else."""
    rows = dropwhile(lambda entry: not set(map(name_key, entry[1])) >= GROUP_SET_COLUMNS, table)
    if (header := next(rows, None)) is None:
        return None
    columns = list(map(name_key, header[1]))
    people = []
    for number, row in rows:
        cell = dict(zip(columns, map(str.strip, padded(row, len(columns))), strict=True))
        user_id = as_id(cell["canvasuserid"], number)
        if not user_id.isdecimal():
            raise UnclearRoster(f"it is a Canvas group set, but row {number} has no Canvas ID.")
        aliases = tuple(cell[column] for column in ("userid", "loginid") if cell.get(column))
        name = cell.get("name") or user_id
        people.append(Person(number, user_id, name, aliases, group=cell["groupname"]))
    return Roster("Canvas", tuple(people))


def _is_header(row: list[str]) -> bool:
    """A list made by hand may have the same headings, but hardly in Canvas's own order."""
    columns = [column for column in map(tidy, row) if column]
    in_order = columns[:2] == ["student", "id"] or columns[:3] == ["lastname", "firstname", "id"]
    return "id" in columns and ("sis login id" in columns or (in_order and "section" in columns))
