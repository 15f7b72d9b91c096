"""Each file in words/ has the form that docs/adding-a-language.md describes."""

import re
from pathlib import Path

import pytest

from guesslib.checker.nlp.glossary import ANSWER_MEANINGS
from guesslib.checker.nlp.lexicon import Phrases, codes, expand, language, parts_of

DOC = (Path(__file__).parents[3] / "docs" / "adding-a-language.md").read_text(encoding="utf-8")
DOCUMENTED = set(re.findall(r"`\[?(\w+)\]?`", DOC))


@pytest.mark.parametrize("code", codes())
def test_every_table_is_there_and_every_key_is_documented(code):
    tables = language(code).tables
    fixed = [table for name, table in tables.items() if name != "numbers"]
    keys = {tag for table in fixed for key in table for tag in key.split()}

    assert set(tables) == set(language("en").tables)
    assert set(tables["answers"]) == set(ANSWER_MEANINGS)
    assert (keys | set(tables)) - DOCUMENTED == set()


@pytest.mark.parametrize("code", codes())
def test_every_bracket_is_closed(code):
    texts = [text for table in language(code).tables.values() for text in table.values()]
    phrases = [phrase for text in texts for part in text.split(";") for phrase in expand(part)]
    assert [phrase for phrase in phrases if re.search(r"[(\[\]|]", phrase)] == []


def test_a_template_stands_for_each_choice():
    assert expand("[too ](big|lo[w])") == {"too big", "too lo", "too low", "big", "lo", "low"}


def test_the_longest_phrase_wins_and_other_tokens_have_no_tag():
    phrases = Phrases([("short", ["too"]), ("long", parts_of("too hi* #"))])
    text = "Tooo highish 12, too low"
    found = [(tag, text[start:end]) for tag, start, end in phrases.scan(text)]
    assert found == [("long", "Tooo highish 12"), ("", ","), ("short", "too"), ("", "low")]
