"""Finds the would-be answers in one file, for `guesslib check` and both ways of grading."""

import ast
import hashlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Literal

from guesslib.answers.ipynb import Cell, NotebookText
from guesslib.answers.limits import MB, Unreadable
from guesslib.course import Catalog, is_blank
from guesslib.course.cells import lesson_named, read_answer, read_magic
from guesslib.course.exercise import is_practice, lesson_of

# JupyterLab starts a cell with `# In[1]:`. VS Code and Jupytext's percent format say `# %%`.
CELL_START = re.compile(r"^# ?(?:In\[[ \d]*\]:|%%(?: (?!exercise).*)?)$\n?", re.M | re.I)
# Jupytext's light format puts a cell between `# +` and `# -` only if it holds a blank line.
LIGHT_START = re.compile(r"# \+(?: (?:\w+=|[\[{]).*)?")
LIGHT_END = "# -"
LIGHT_HEADER = "# ---\n# jupyter:\n"
# Colab marks no cells, but comments out the whole of one that starts with a magic.
COLAB_NOTE = "# Commented out IPython magic to ensure Python compatibility.\n"

_TEXT = r"""(?:'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+")"""
# What becomes of a magic's line, or of its whole cell, so that the script is Python.
AS_CALL = re.compile(
    rf"^get_ipython\(\)\.run_(?:cell|line)_magic\(({_TEXT}(?:, {_TEXT}){{1,2}})\)$", re.M
)
AS_COMMENT = re.compile(r"^#[ !]?(?=%% ?exercise\b)", re.M | re.I)
AS_METADATA = re.compile(r'^(# (?:%%|\+)) .*\bmagic_args="(exercise [^"\n]*)".*', re.M | re.I)


def exported_cells(script: str) -> list[str]:
    """The set-up cells and the answer cells. A script that is no export has none."""
    cells = map(_with_its_magic, _cells(AS_METADATA.sub(r"\1\n%%\2", script)))
    return [cell for cell in cells if read_answer(cell) or lesson_named(cell)]


def _cells(script: str) -> list[str]:
    pasted = read_answer(script)
    if pasted and not CELL_START.search(pasted.above):
        return []
    if COLAB_NOTE in script:
        before, *parts = script.split(COLAB_NOTE)
        return [before, *map(_uncommented, parts)]
    if CELL_START.search(script):
        return CELL_START.split(script)
    if calls := [call[0] for call in AS_CALL.finditer(script)]:
        return calls
    is_lesson = AS_COMMENT.search(script) and (lesson_named(script) or "# +\n" in script)
    return list(_light_cells(script)) if is_lesson or LIGHT_HEADER in script else []


def _uncommented(text: str) -> str:
    lines = takewhile(lambda line: line.startswith("#"), text.split("\n"))
    return "".join(f"{line[1:].removeprefix(' ')}\n" for line in lines)


def _light_cells(script: str) -> Iterator[str]:
    lines: list[str] = []
    is_fenced = False
    for line in script.split("\n"):
        opens = LIGHT_START.fullmatch(line) is not None
        if opens or (line == LIGHT_END if is_fenced else not line):
            yield "".join(lines)
            lines, is_fenced = [], opens
        else:
            lines.append(f"{line}\n")
    yield "".join(lines)


def _with_its_magic(cell: str) -> str:
    """The cell as it was typed, as far as the export tells."""
    cell = cell.strip("\n") + "\n"
    call = AS_CALL.search(cell)
    if call is None:
        return cell if read_answer(cell) else AS_COMMENT.sub("", cell, count=1)
    try:
        name, argument, *body = ast.literal_eval(call[1])
    except (SyntaxError, ValueError) as error:
        raise Unreadable("it is a damaged export of a notebook") from error
    # Under a comment, a cell magic is exported as a line magic, and its body is left as it was.
    below = body[0] if body else cell[call.end() + 1 :]
    return f"{cell[: call.start()]}%%{name.lstrip('%')} {argument}\n{below}"


MAX_PROGRAM_BYTES = 1 * MB
# A first line that was made a heading, commented out or mistyped. A `%` tells it from a title.
DAMAGED_MAGIC = re.compile(
    r"\s*+(?:[# ]*+%+ *)?ex[a-z]{4,8} +(?P<track>[a-z]+)[-_ ]?(?P<number>\d+[a-z]?) *(?:#.*)?\r?\n",
    re.IGNORECASE,
)

Kind = Literal["code cell", "text cell", "other cell", "script", "saved game", "kept pass"]


@dataclass(frozen=True, slots=True)
class Candidate:
    """A program that may be a student's answer. Where they gave none, the source is empty."""

    exercise: str  # empty for a script whose name does not tell
    source: str = ""
    file: str = ""
    kind: Kind = "script"
    cell: int = 0  # from 1, if it is in a notebook
    above: str = ""  # the lines of its cell that come before the program
    python: tuple[int, ...] = ()  # the version that its notebook was last run with
    in_other_lesson: bool = False  # its notebook sets up another step, and not this one
    sent: float = 0  # greater is later, and 0 where the platform does not say

    @property
    def where(self) -> str:
        return f"{self.file}, cell {self.cell}" if self.cell else self.file

    @property
    def key(self) -> bytes:
        """The same for identical answers, whoever gave them."""
        return digest(self.exercise, self.source)

    @property
    def reads_input(self) -> bool:
        """Every game does, so this tells one from a helper or a scribble."""
        return "input" in self.source


@dataclass
class Work:
    """What was found in a file or a whole hand-in, in the order of its files and cells."""

    candidates: list[Candidate] = field(default_factory=list)
    lessons: dict[str, str] = field(default_factory=dict)  # step -> a file that sets it up
    warnings: list[str] = field(default_factory=list)
    other_files: list[str] = field(default_factory=list)
    platform_names: list[str] = field(default_factory=list)  # of files named as in a download
    has_notebook: bool = False

    @property
    def answered(self) -> set[str]:
        """The exercises for which there is more than comments."""
        return {one.exercise for one in self.candidates if not is_blank(one.source)} - {""}


def digest(*texts: str) -> bytes:
    return hashlib.sha256("\0".join(texts).encode("utf-8", "surrogatepass")).digest()[:16]


def exercise_named(name: str, catalog: Catalog) -> str:
    """The exercise in a name such as "Level_2" or "ada-phase-1 (1)", if there is exactly one."""
    words = re.findall(r"([a-z]+)[-_ ]?0*(\d+)([a-z](?![a-z]))?", name.lower())
    ids = (f"{track}-{number}{letter}" for track, number, letter in words)
    named = {id if id in catalog else lesson_of(id) for id in ids}
    named = {id for id in named if id in catalog}
    return named.pop() if len(named) == 1 else ""


def find_in_script(source: str, file: str, named: str, catalog: Catalog) -> Work:
    """A program, a pasted cell or an exported notebook. `named` is the exercise in its name."""
    if cells := exported_cells(source):
        notebook = NotebookText([Cell(text, is_code=True) for text in cells])
        return find_in_notebook(notebook, file, catalog)
    if magic := read_answer(source):
        exercise = exercise_named(magic.argument, catalog) or named
        return Work([Candidate(exercise, magic.body, file, above=magic.above)])
    return Work([Candidate(named, source, file)])


def find_in_notebook(notebook: NotebookText, file: str, catalog: Catalog) -> Work:
    """Each answer cell, and for a step that has none written, the cell that stands in for it."""
    cells = notebook.cells
    steps = {step for cell in cells if cell.is_code and (step := lesson_named(cell.text))}
    work = Work(lessons=dict.fromkeys(steps, file))

    def add(exercise: str, number: int, kind: Kind, above: str, source: str) -> None:
        elsewhere = bool(steps) and lesson_of(exercise) not in steps
        found = Candidate(exercise, source, file, kind, number, above, notebook.python, elsewhere)
        if len(source) > MAX_PROGRAM_BYTES:
            limit = f"it is larger than the limit of {MAX_PROGRAM_BYTES // MB} MB"
            work.warnings.append(f"{found.where} was not graded: {limit}.")
        else:
            work.candidates.append(found)

    for number, cell in enumerate(cells, start=1):
        magic = read_answer(cell.text)
        if magic and (exercise := magic.argument.lower()) in catalog:
            kind: Kind = "code cell" if cell.is_code else "text cell"
            add(exercise, number, kind, magic.above, magic.body)
        elif (line := DAMAGED_MAGIC.match(cell.text)) and (exercise := _meant(line, cell, catalog)):
            kind = "other cell" if cell.is_code else "text cell"
            add(exercise, number, kind, line[0], cell.text[line.end() :])
        elif magic and not is_blank(magic.body):
            fault = f"“%%exercise {magic.argument[:40]}” names no exercise"
            work.warnings.append(f"{file}, cell {number} was not graded: {fault}.")

    # With one starter for each exercise, and one lesson, no cell is looked at many times over.
    # Practice stands among the lesson's own examples, so no cell beside it is taken for an answer.
    starters = {one.exercise: one.cell for one in work.candidates if not is_practice(one.exercise)}
    own_step = {step for step in steps if step in catalog} if len(steps) == 1 else set()
    for exercise in sorted((starters.keys() | own_step) - work.answered):
        if games := list(_games_out_of_place(cells, starters.get(exercise))):
            number, above, source = max(games, key=lambda game: len(game[2]))
            add(exercise, number, "other cell", above, source)
    return work


def _meant(line: re.Match[str], cell: Cell, catalog: Catalog) -> str:
    exercise = f"{line['track']}-{line['number']}".lower()
    return exercise if exercise in catalog and (cell.is_code or "%" in line[0]) else ""


def _games_out_of_place(
    cells: Sequence[Cell], starter: int | None
) -> Iterator[tuple[int, str, str]]:
    """Games beside an untouched starter, or anywhere in a lesson that has lost its answer cell.

    Each is a cell's number, the lines above its program, and the program. A lesson has no plain
    cell that reads input, and no `%%console` straight after its starter, so these are a learner's.
    """
    numbered = [(number, cell) for number, cell in enumerate(cells, start=1) if cell.text.strip()]
    near = numbered
    if starter:
        below = [pair for pair in numbered if pair[0] > starter]
        above = [pair for pair in reversed(numbered) if pair[0] < starter]
        near = [*takewhile(_is_no_boundary, below), *takewhile(_is_no_boundary, above)]
    for number, cell in near:
        if not (cell.is_code and re.search(r"\binput\s*\(", cell.text)):
            continue
        magic = read_magic(cell.text)
        if magic is None:
            yield number, "", cell.text
        elif magic.name == "console" and starter and number > starter:
            yield number, magic.above, magic.body


def _is_no_boundary(pair: tuple[int, Cell]) -> bool:
    return pair[1].is_code and not read_answer(pair[1].text)
