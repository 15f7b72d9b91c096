"""Reads a CSV file however a person or a spreadsheet saved it, and writes one."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from guesslib.answers.limits import MAX_FILE_BYTES, Unreadable
from guesslib.encoding import decode_source, likely_code_page
from guesslib.grading import CannotGrade
from guesslib.grading.submissions.file_tree import File

WESTERN = (
    "àâæçéèêëîïôœùûüÿ",  # French
    "äöüß",  # German
    "áéíóúüñ¡¿ºª",  # Spanish
    "áâãàçéêíóôõúºª",  # Portuguese
    "àèéìòù",  # Italian
    "åäöæøé",  # Nordic
    "áéíóúèëïö",  # Dutch
)
CENTRAL = (
    "ąćęłńóśźż",  # Polish
    "áäčďéěíĺľňóôŕřšťúůýž",  # Czech and Slovak
    "áéíóöőúüű",  # Hungarian
    "čćđšž",  # Croatian and Slovene
    "ăâîşţ",  # Romanian
)
ALPHABETS = {
    "cp1252": WESTERN,
    "cp1250": CENTRAL,
    "cp1254": ("âçğıİîöşûü",),
    "cp850": WESTERN,
    "cp852": CENTRAL,
    "mac_roman": WESTERN,
}
USUAL = "cp1252"
# Signs that any language has. Only apostrophes and dashes stand between two letters.
SIGNS = re.compile(r"[’–—\xa0]|(?<!\w)[‘“”„«»€£°§•]|[“”«»…€°×](?![^\W\d])")


def is_unicode(data: bytes) -> bool:
    """Whether the bytes are UTF-8, or have the zeros of UTF-16."""
    return b"\0" in data or data.decode(errors="ignore").encode() == data


def code_page(data: bytes, prose_in: Callable[[str], Iterable[str]]) -> str | None:
    """The code page in which the file's prose is spelt as in some language. None if in doubt."""
    fitting: dict[tuple[str, ...], str] = {}
    for page, alphabets in ALPHABETS.items():
        try:
            prose = tuple(prose_in(data.decode(page)))
        except UnicodeDecodeError:
            continue
        if all(_is_spelt_in(alphabets, text) for text in prose):
            fitting.setdefault(prose, page)
    has_evidence = any(not text.isascii() for prose in fitting for text in prose)
    if not has_evidence and (page := likely_code_page(data)) != USUAL:
        return page  # another alphabet altogether, in the prose or in the names
    if USUAL in fitting.values():
        return USUAL
    return fitting.popitem()[1] if len(fitting) == 1 else None


def _is_spelt_in(alphabets: Iterable[str], text: str) -> bool:
    letters = {one for one in SIGNS.sub("", text) if not one.isascii()}
    pairs = zip(text, text[1:], strict=False)
    if any(a.islower() and b.isupper() and not (a + b).isascii() for a, b in pairs):
        return False
    return any(letters <= {*alphabet, *alphabet.upper()} for alphabet in alphabets)


DELIMITERS = ",;\t|"
UTF_8 = "utf-8-sig"  # Excel needs the BOM
SAVE_AS_UTF_8 = "save it again as “CSV UTF-8”"

Rows = list[list[str]]


def read_text(path: Path, prose_in: Callable[[str], Iterable[str]]) -> tuple[str, str]:
    """The file's text and its encoding. A code page is told by the spelling of its prose."""
    try:
        data = File(path.name, str(path)).read()
    except Unreadable as cause:
        raise CannotGrade(f"{path} cannot be read: {cause}.") from None
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise CannotGrade(f"{path} is a workbook. Save it again as CSV.")
    if is_unicode(data):
        return _plain(data), UTF_8
    page = code_page(data, lambda text: prose_in(_plain(text.encode())))
    if page is None:
        raise CannotGrade(
            f"{path} is not UTF-8, and its encoding cannot be told, so its accented letters "
            f"could be garbled. Open it, and {SAVE_AS_UTF_8}."
        )
    return _plain(data.decode(page, "replace").encode()), page


def splits(text: str) -> Iterator[tuple[str, Rows]]:
    """Each delimiter, with the rows that it gives."""
    # The limit is global, and a worksheet's cell can hold a pasted picture.
    csv.field_size_limit(max(csv.field_size_limit(), MAX_FILE_BYTES))
    for delimiter in DELIMITERS:
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        yield delimiter, list(reader)


def encode_csv(
    rows: Iterable[Iterable[object]], encoding: str = "utf-8", delimiter: str = ","
) -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue().encode(encoding, "replace")


def tidy(cell: str) -> str:
    """A word of ours, however a keyboard spelt it."""
    letters = unicodedata.normalize("NFKC", re.sub("[\u200b\ufeff]", "", cell))
    return " ".join(letters.split()).rstrip(".!").lower()


def _plain(unicode: bytes) -> str:
    return re.sub(r"\Asep=.\n", "", decode_source(unicode))
