"""Index everything that a learner can get from the course, none of which is evidence of copying."""

import json
import re
import tomllib
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

import guesslib
from guesslib.course import Catalog, handout
from guesslib.grading.reports.similarity.ngrams import (
    Ngram,
    extract_ngrams,
    extract_possible_phrases,
)
from guesslib.grading.reports.similarity.tokenizer import tokenize_source

_PACKAGE_DIRECTORY = Path(guesslib.__file__).parent
_MESSAGE_PATTERNS = ("checker/**/*.py", "game/*.py")  # advice, and the reference game
_MARKDOWN_CODE = re.compile(r"```\w*\n(.*?)```|`([^`\n]+)`", re.DOTALL)
_PROSE_KEYS = {"title", "sentence", "story", "nudge", "hint", "advice", "question", "why", "text"}


def build_supplied_index(catalog: Catalog) -> frozenset[Ngram]:
    """Return the n-grams of the course, and of the custom exercises in `catalog`."""
    index = _build_course_index()
    tables = [definition.table.data for definition in catalog.custom_definitions]
    return index.union(_index_texts(_walk_strings(tables))) if tables else index


@cache
def _build_course_index() -> frozenset[Ngram]:
    return frozenset(_index_texts(_read_course()))


def _read_course() -> Iterator[tuple[str, bool]]:
    """Yield each text of the course, and whether it may be a program."""
    for path in handout.lessons():
        for cell in json.loads(path.read_bytes())["cells"]:
            yield "".join(cell["source"]), cell["cell_type"] == "code"
            for output in cell.get("outputs", ()):
                yield "".join(output.get("text", ())), False
    for path in _PACKAGE_DIRECTORY.glob("course/**/*.toml"):
        yield from _walk_strings(tomllib.loads(path.read_text(encoding="utf-8")))
    for path in _PACKAGE_DIRECTORY.glob("course/solutions/*.py"):
        yield path.read_text(encoding="utf-8"), True
    for pattern in _MESSAGE_PATTERNS:
        for path in _PACKAGE_DIRECTORY.glob(pattern):
            yield path.read_text(encoding="utf-8"), False


def _walk_strings(value: object, key: str = "") -> Iterator[tuple[str, bool]]:
    """Yield each string in a declaration, and whether its `key` may hold a program."""
    if isinstance(value, str):
        yield value, key not in _PROSE_KEYS
    elif isinstance(value, dict):
        for child_key, child in value.items():
            yield from _walk_strings(child, child_key)
    elif isinstance(value, list | tuple):
        for child in value:
            yield from _walk_strings(child, key)


def _index_texts(texts: Iterable[tuple[str, bool]]) -> set[Ngram]:
    ngrams: set[Ngram] = set()
    programs: set[str] = set()
    for text, is_program in set(texts):
        ngrams |= extract_possible_phrases(text)
        programs.update(block or span for block, span in _MARKDOWN_CODE.findall(text))
        if is_program:
            programs.add(text)
    for program in programs:
        ngrams |= extract_ngrams(tokenize_source(program))
    return ngrams
