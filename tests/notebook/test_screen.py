import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from guesslib.notebook.terminal import MOST_LINES, PALETTE, Look, draw
from guesslib.runner.terminal import plain

CLEAR = "\x1b[H\x1b[2J"

LINE_CODES = ["\x1b[K", "\x1b[2K", "\x1b[31m", "\x1b]0;t\a"]


def texts(*screens, typed=()):
    lines = draw(screens, typed)
    return [None if line is None else "".join(text for text, _ in line) for line in lines]


def test_what_is_typed_follows_its_prompt():
    assert texts("Hi\nGuess: ", "No\n", typed=["5"]) == ["Hi", "Guess: 5", "No", ""]


@pytest.mark.parametrize(
    ("codes", "look"),
    [
        ("31", Look(colour=PALETTE[1])),
        ("1;92", Look(colour=PALETTE[10], bold=True)),
        ("38;5;196;4", Look(colour="rgb(255,0,0)", underline=True)),
        ("48;2;1;2;3", Look(background="rgb(1,2,3)")),
        ("31;39", Look()),
        ("9" * 5000, Look()),
    ],
)
def test_colours_last_until_they_are_reset(codes, look):
    first, second = draw([f"\x1b[{codes}mon\n\x1b[0moff"], ())
    assert (first, second) == ([("on", look)], [("off", Look())])


@pytest.mark.parametrize(
    ("written", "seen"),
    [("3...\r2", "2..."), ("ab\bc", "ac"), ("long\r\x1b[Kx", "x"), ("\a\x1b]0;t\a\x1b[?25lx", "x")],
)
def test_a_line_can_be_rewritten(written, seen):
    assert texts(written) == [seen]


@pytest.mark.parametrize("code", ["\x1b(B", "\x1b7", "\x1b[1;31m", "\x1b]0;t\a", "\x7f", "\x9b"])
def test_the_console_hides_the_codes_that_the_checker_skips(code):
    assert texts(f"a{code}\tb") == [plain(f"a{code}\tb")] == ["a\tb"]


def test_clearing_wipes_earlier_turns():
    assert texts("Old\n> ", f"{CLEAR}New\n> ", typed=["1"]) == ["New", "> "]


def test_a_reply_that_is_cleared_at_once_stays_until_the_next_turn():
    screens = ["Old\n> ", f"Too high\n{CLEAR}> "]
    assert texts(*screens, typed=["9"]) == ["Too high", None, "> "]
    assert texts(*screens, "Yes", typed=["9", "4"]) == ["> 4", "Yes"]


def test_only_the_end_of_a_long_game_is_drawn():
    lines = texts("line\n" * 100_000 + "last")
    assert (len(lines), lines[-1]) == (MOST_LINES, "last")


@settings(derandomize=True, database=None, deadline=None)
@given(st.lists(st.sampled_from(["ab", "K", "\t", "\r", "\b", "\n", "\a", *LINE_CODES])))
def test_the_console_shows_what_the_checker_reads(pieces):
    assert texts("".join(pieces)) == plain("".join(pieces)).split("\n")
