"""Find the program in the file that someone gave to `guesslib check`."""

import re
from pathlib import Path

from guesslib.answers.extraction import Candidate, Work, find_in_notebook, find_in_script
from guesslib.answers.ipynb import read_notebook
from guesslib.answers.limits import MAX_FILE_BYTES, MB, Unreadable
from guesslib.answers.selection import shortlists
from guesslib.course import Catalog
from guesslib.encoding import decode_source
from guesslib.errors import GuesslibError

DOCUMENTS = {
    b"{\\rtf": "rich text (in TextEdit, choose Format > Make Plain Text)",
    b"PK\x03\x04": "a zip or a word processor's document",
    b"\xd0\xcf\x11\xe0": "a word processor's document",
    b"%PDF-": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"<!DOCTYPE": "a web page",
    b"<html": "a web page",
}
NOTEBOOK_START = re.compile(r'\s*\{\s*"(?:cells|metadata|nbformat|nbformat_minor)"\s*:')


class NotAProgram(GuesslibError, ValueError):
    """The file is neither a script nor a notebook that can be read."""


def read_program(path: Path, id: str, catalog: Catalog) -> tuple[Candidate, list[str]]:
    """The answer that grading would choose from this file, and notes on how it was chosen."""
    work = _find(path, id, catalog)
    if script := next((one for one in work.candidates if one.kind == "script"), None):
        return script, []  # whatever exercise it names, the user has said which it answers
    (shortlist,), _ = shortlists(work, [id], catalog)
    (answer,) = shortlist.finalists
    notes = [*work.warnings, *shortlist.warnings(answer)]
    answer_cells = catalog.sort_ids({one.exercise for one in work.candidates})
    if id not in answer_cells:
        found = f" It has answer cells for: {', '.join(answer_cells)}." if answer_cells else ""
        notes.append(f"No cell of this notebook starts with `%%exercise {id}`.{found}")
    return answer, notes


def _find(path: Path, id: str, catalog: Catalog) -> Work:
    text = _read_text(path)
    try:
        if path.suffix.lower() == ".ipynb" or NOTEBOOK_START.match(text):
            return find_in_notebook(read_notebook(text.encode("utf-8")), path.name, catalog)
        return find_in_script(text, path.name, id, catalog)
    except Unreadable as cause:
        raise NotAProgram(f"{path} cannot be read: {cause}.") from None


def _read_text(path: Path) -> str:
    if path.is_dir():
        raise NotAProgram(f"{path} is a folder. Name one file, or try `guesslib grade`.")
    if not path.exists():
        # Windows hides a file's ending, and Notepad adds one of its own.
        names = (Path(f"{path}{ending}") for ending in (".py", ".txt", ".ipynb"))
        likely = next((f" Did you mean {name}?" for name in names if name.is_file()), "")
        raise NotAProgram(f"There is no file called {path}.{likely}")
    with path.open("rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise NotAProgram(f"{path} is over {MAX_FILE_BYTES // MB} MB, which is too big to check.")
    kind = next((kind for start, kind in DOCUMENTS.items() if data.startswith(start)), None)
    if kind:
        raise NotAProgram(f"{path} is {kind}. Save your program as plain text, in a .py file.")
    text = decode_source(data)
    if "\0" in text:
        raise NotAProgram(f"{path} is not text. Save your program as plain text, in a .py file.")
    return text
