"""The reference widget's Python side. tests/browser plays it on a real page."""

import re

import pytest

from guesslib.course import BUILTIN_CATALOG
from guesslib.game.replay import TypedLine, in_turn, replay
from guesslib.game.rules import STEPS
from guesslib.game.samples import SAMPLES
from guesslib.notebook.widgets import reference_view as board
from guesslib.notebook.widgets.reference_game import ReferenceGame
from guesslib.notebook.widgets.reference_view import FLAG_WIDTH, number_line


def played(step, typed, secrets=(37, 37)):
    answers = [TypedLine(line, seconds=1.5) for line in typed.split()]
    return STEPS[step], replay(STEPS[step], answers, in_turn(*secrets))


def line_of(step, typed):
    return number_line(played(step, typed)[1].rounds[-1])


@pytest.mark.parametrize("step", STEPS)
def test_the_console_shows_the_real_dialogue_of_every_step(step):
    widget = ReferenceGame(BUILTIN_CATALOG[step])
    for line in SAMPLES[step][1].split():
        widget.answer(line)
        shown = re.sub(r"<[^>]*>", "", widget.view["html"]).replace("&#39;", "'")
        assert all(row in shown for row in widget.game.text.splitlines())


@pytest.mark.parametrize(
    ("step", "typed", "expected"),
    [
        ("phase-1", "", {}),
        ("phase-4", "1", {"Guess number": "2", "Guesses left": "3"}),
        ("phase-7", "", {"Difficulty": "–", "Guesses left": "–"}),
        ("phase-8", "cheater 1", {"Difficulty": "Cheater", "Guesses left": "No limit"}),
        (
            "level-6",
            "1 37 y 20 5 60",
            {"Guesses made": "2", "Range": "20 to 60", "Best": "2 guesses"},
        ),
        ("arcade-4", "easy 1 2", {"Difficulty": "Easy", "Attempts left": "8", "Hint": "In 1 miss"}),
        (
            "arcade-5",
            "hard 1 2 3 37",
            {"Difficulty": "Hard", "Attempts left": "11", "Hint": "It is odd", "Time": "6.00 s"},
        ),
    ],
)
def test_each_step_has_its_own_gauges(step, typed, expected):
    assert {gauge.name: gauge.value for gauge in board.gauges(*played(step, typed))} == expected


@pytest.mark.parametrize(
    ("step", "typed", "headline"),
    [
        ("phase-1", "banana", "You guessed banana"),
        ("phase-2", "1", "It was 42"),
        ("phase-5", "60", "It is not 60"),
        ("phase-6", "60", "60 is too high"),
        ("level-4", "60 70", "That one is free"),
        ("level-5", "37 no", "You got it: 37!"),
        ("level-5", "37 yes", "Can you guess my number?"),
        ("arcade-6", "easy 37 yes", "How hard do you like it?"),
    ],
)
def test_the_headline(step, typed, headline):
    assert board.news(*played(step, typed)).headline == headline


def test_only_a_beaten_record_is_marked_new():
    easy, medium, _ = board.scores(*played("arcade-6", "easy 1 37 yes easy oops oops 37"))
    assert (easy.record.count, easy.new_count) == (1, True)
    assert (easy.record.seconds, easy.new_time) == (3.0, False)
    assert medium.record is None


def test_the_line_gives_no_direction_before_the_game_does():
    assert [pin.kind for pin in line_of("phase-5", "10 90").pins] == ["wrong", "wrong"]
    assert [pin.kind for pin in line_of("phase-6", "10 90").pins] == ["too high", "too low"]


def test_the_band_closes_in_and_wild_guesses_stay_on_the_line():
    assert line_of("level-3", "20 60").band == (20, 60)
    assert [pin.place for pin in line_of("level-3", f"-5 {10**400}").pins] == [100, 0]


def test_flags_never_cover_one_another_and_the_newest_always_flies():
    pins = line_of("level-1", "30 31 32 33 34 35 36 38 39 40 37").pins
    flying = [pin for pin in pins if pin.lane is not None]
    assert flying[0].number == 37
    for index, pin in enumerate(flying):
        neighbours = [other for other in flying[:index] if other.lane == pin.lane]
        assert all(abs(pin.flag_middle - other.flag_middle) >= FLAG_WIDTH for other in neighbours)


def test_the_browser_is_not_sent_the_secret():
    first, second = (ReferenceGame(BUILTIN_CATALOG["level-6"]) for _ in range(2))
    first.seed, second.seed = 1, 3
    for widget in (first, second):
        widget.answer("0")
    assert first.game.rounds[0].secret != second.game.rounds[0].secret
    assert first.view == second.view


def test_what_is_typed_stays_text():
    widget = ReferenceGame(BUILTIN_CATALOG["phase-1"])
    widget.answer("<img src=x>")
    assert "<img" not in widget.view["html"]
    assert "&lt;img src=x&gt;" in widget.view["html"]


def test_stray_enters_after_a_round_leave_the_scores_on_show():
    widget = ReferenceGame(BUILTIN_CATALOG["arcade-6"])
    widget.answer("easy")
    for line in (str(widget.game.rounds[0].secret), "", "", ""):
        widget.answer(line)
    assert "★ new" in widget.view["html"]
    assert widget.view["spoken"].startswith("Play again?")


def test_only_a_bare_enter_restarts_a_game_that_has_ended():
    widget = ReferenceGame(BUILTIN_CATALOG["phase-2"])
    widget.answer("42")
    widget.answer("43")
    assert widget.game.rounds[0].guesses == (42,)
    widget.answer("")
    assert widget.game.question == "Your guess: "


def test_the_clock_runs_from_the_start_of_the_round_until_the_next():
    widget, sent = ReferenceGame(BUILTIN_CATALOG["arcade-6"]), []
    widget.send = sent.append
    widget.answer("easy")
    widget.round_began -= 7000
    widget.answer(str(widget.game.rounds[0].secret))
    widget.receive({"do": "tell-time"})
    assert sent[-1]["seconds"] >= 7000
    for line in ("yes", "easy"):
        widget.answer(line)
    assert sent[-1] == {"seconds": 0}
