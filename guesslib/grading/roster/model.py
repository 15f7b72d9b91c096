"""What a roster says, and how its names and IDs are compared."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Literal

from guesslib.grading.csv_io import tidy

Table = list[tuple[int, list[str]]]  # the rows that are not empty, each with its number

ROUNDED = re.compile(r"\d[.,]\d+e\+?\d+", re.IGNORECASE)
WHOLE = re.compile(r"'?(\d+|\d{1,3}(?:[.,\s]\d{3})+)(?:[.,]0{1,2})?")


class UnclearRoster(Exception):
    """The message finishes the sentence "The roster cannot be used: ..."."""


@dataclass(frozen=True, slots=True)
class Person:
    """One row of a roster."""

    row: int
    id: str  # on a platform's roster, the platform's own number
    name: str
    aliases: tuple[str, ...] = ()  # such as a school's number, a login or an email address
    cells: tuple[str, ...] = ()  # on a platform's roster, the whole row
    group: str = ""  # from a Canvas group set


@dataclass(frozen=True)
class Roster:
    """Everybody who should have a grade."""

    system: Literal["Canvas", "Moodle", "plain"]
    people: tuple[Person, ...]
    headings: tuple[str, ...] = ()
    out_of: tuple[str, ...] = ()  # for each column: the most points, if it holds grades
    grade_column: int = 0  # Moodle's; Canvas has one for each assignment
    identifier_prefix: str = ""  # Moodle's "Participant", in the worksheet's language
    notes: tuple[str, ...] = ()  # about rows that gave no person of their own


def padded(row: list[str], width: int) -> tuple[str, ...]:
    return tuple((row + [""] * width)[:width])


def as_id(cell: str, row: int) -> str:
    """An ID without what a spreadsheet adds to a number."""
    cell = cell.strip()
    if ROUNDED.fullmatch(cell):
        raise UnclearRoster(
            f"in row {row}, a spreadsheet has rounded an ID to {cell}. Export the list again."
        )
    return re.sub(r"\D", "", whole[1]) if (whole := WHOLE.fullmatch(cell)) else cell


def id_key(id: str) -> str:
    """The same in any letter case, and without the leading zeros that Excel drops."""
    return tidy(id).lstrip("0") if id.isdigit() else tidy(id)


def name_key(name: str) -> str:
    """Only its letters and digits, which is all that survives in a file's name."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name.casefold())))


def name_keys(name: str) -> set[str]:
    """A key for each way round: Ada Lovelace, and Lovelace Ada."""
    words = re.split(r"[\s,]+", name)
    return {name_key("".join(words[at:] + words[:at])) for at in range(len(words))} - {""}
