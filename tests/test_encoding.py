import codecs

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from guesslib.encoding import decode_source

FRENCH = 'réponse = input("Devinez – c’est à vous : ")\nprint(réponse)\n'


@pytest.mark.parametrize(
    "data",
    [
        FRENCH.encode("utf-8"),
        FRENCH.encode("utf-8-sig"),
        codecs.BOM_UTF8 + FRENCH.encode("utf-8-sig"),
        FRENCH.encode("utf-16"),
        codecs.BOM_UTF16_BE + FRENCH.encode("utf-16-be"),
        FRENCH.encode("utf-16-le"),
        FRENCH.encode("utf-16-be"),
        FRENCH.encode("utf-32"),
        FRENCH.encode("cp1252"),
        FRENCH.replace("\n", "\r\n").encode("cp1252") + b"\x1a",
        FRENCH.replace("\n", "\r\r\n").encode("utf-8"),
        FRENCH.replace("\n", "\r").encode("utf-8"),
    ],
    ids=range(12),
)
def test_every_way_of_saving_gives_the_same_text(data):
    assert decode_source(data) == FRENCH


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1251", 'число = int(input("Угадайте число от 1 до 100: "))\nprint("Слишком много")\n'),
        ("cp932", 'print("数を当ててください。あなたの予想を表示します")\nprint("可能")\n'),
    ],
)
def test_code_pages_of_other_alphabets_are_recognised(encoding, text):
    assert decode_source(text.encode(encoding)) == text


@pytest.mark.parametrize("above", ["", "#!/usr/bin/env python3\n"])
def test_a_coding_line_is_believed(above):
    text = above + '# -*- coding: cp1250 -*-\nprint("Za dużo")\n'
    assert decode_source(text.encode("cp1250")) == text


@pytest.mark.parametrize("name", ["latin-1", "no-such-codec", "rot13", "unicode_escape"])
def test_a_stale_coding_line_does_not_spoil_utf8(name):
    text = f"# coding: {name}\n{FRENCH}"
    assert decode_source(text.encode("utf-8")) == text


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(
    st.sampled_from([b"", codecs.BOM_UTF16_LE, b"# coding: utf-7\n", b"# coding: hex\n"]),
    st.binary(),
)
def test_any_bytes_give_text_that_can_be_saved_again(start, rest):
    assert b"\r" not in decode_source(start + rest).encode("utf-8")
