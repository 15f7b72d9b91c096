"""Learners' strategies, played through the real runner."""

import textwrap

import pytest

from guesslib.game.strategies import halving, hunt
from guesslib.notebook import charts, strategy_evaluation, strategy_magic
from guesslib.notebook.strategy_evaluation import Failure, try_out

SECRETS = range(1, 101)
HALVING = "return (low + high) // 2"


def function(body):
    return "def next_guess(low, high):\n" + textwrap.indent(body, "    ")


@pytest.fixture
def shown(monkeypatch):
    """The plain text of all that a cell displays."""
    texts = []
    for module in (strategy_magic, charts):
        monkeypatch.setattr(module, "show", lambda template, text, **values: texts.append(text))
    return texts


def test_the_games_are_those_that_real_secrets_would_give():
    outcome = try_out(function(HALVING), SECRETS)
    assert outcome.hunts == {secret: tuple(hunt(halving, secret, 1, 100)) for secret in SECRETS}
    assert not outcome.uses_luck


def test_a_strategy_may_remember_and_starts_each_game_afresh():
    source = "count = 0\n" + function("global count\ncount += 1\nreturn count")
    assert try_out(source, range(1, 11)).hunts[10] == tuple(range(1, 11))


def test_a_random_strategy_has_the_same_luck_each_time():
    source = "import random\n" + function("return random.randint(low, high)")
    outcome = try_out(source, SECRETS)
    assert outcome == try_out(source, SECRETS)
    assert outcome.uses_luck
    assert list(outcome.hunts) == list(SECRETS)


def test_prints_and_reused_names_do_not_upset_the_referee():
    source = "input = int = 5\n" + function(f"print('low is', low)\n{HALVING}")
    assert try_out(source, range(1, 4)).printed == "low is 1\nlow is 3\n"


@pytest.mark.parametrize(
    ("source", "words", "line"),
    [
        (function("while True:\n    pass"), "on and on", 2),
        (function("return next_guess(low, high)"), "on and on", 2),
        ("while True:\n    print('hi')", "on and on", 2),
        (function("return 50"), "guessed 50 again, but the secret had to be from 1 to 49", None),
        (function("return high + 1"), "guessed 101, but", None),
        (function("return (low + high) / 2"), "guessed 50.5", None),
        (function("print(low)"), "`None`", None),
        (function("return '50'"), "the string '50'", None),
        (function("return True"), "True, which is not a whole number", None),
        (function("return int(input())"), "called `input`", 2),
        (function("exit()"), "ended the program", None),
        ("def guess(low, high):\n    return low", "could not find", None),
        ("def next_guess():\n    return 1", "could not find", None),
        (function("return secret"), "Nice try", 2),
        (function("return globals()['secret']"), "Nice try", 2),
        ("import sys\n" + function("return sys._getframe(1).f_locals['secret']"), "Nice try", 3),
    ],
)
def test_a_strategy_that_goes_wrong_is_told_how(source, words, line):
    problem = try_out(source, SECRETS).problem
    assert words in problem.message
    assert problem.advice
    assert problem.line == line


@pytest.mark.parametrize(
    ("draw", "advice"),
    [
        ("randrange(low, high)", "stop before their second number"),
        ("choice(range(low, high))", "stop before their second number"),
        ("randint(low + 1, high - 1)", "leave neither out"),
        ("randint(high, low)", "smaller number goes first"),
    ],
)
def test_a_draw_from_no_numbers_is_given_its_true_cause(draw, advice):
    problem = try_out("import random\n" + function(f"return random.{draw}"), SECRETS).problem
    assert advice in problem.advice
    assert problem.line == 3


@pytest.mark.parametrize("look", ["vars()", "locals()", "len(globals())"])
def test_a_strategy_may_look_at_its_own_variables(look):
    assert len(try_out(function(f"print({look})\n{HALVING}"), SECRETS).hunts) == len(SECRETS)


def test_a_guess_that_equals_everything_wins_nothing():
    source = "class Joker(int):\n    __eq__ = lambda self, other: True\n"
    assert isinstance(try_out(source + function("return Joker(50)"), SECRETS), Failure)


@pytest.mark.parametrize(
    ("source", "error", "line"),
    [
        (function("return lwo"), "NameError", 2),
        (function("return low + 1 // (high - low)"), "ZeroDivisionError", 2),
        ("def next_guess(low, high):", "IndentationError", 1),
    ],
)
def test_an_error_is_shown_at_the_learners_own_line(source, error, line):
    problem = try_out(source, SECRETS).problem
    assert error in problem.python_says
    assert problem.line == line


def test_a_slow_strategy_is_stopped(monkeypatch):
    monkeypatch.setattr(strategy_evaluation, "PATIENCE", -1)
    assert try_out(function(HALVING), SECRETS).problem == strategy_evaluation.SLOW


def test_the_magic_reports_perfect_play(shown):
    strategy_magic.run_cell(" Middle ", function(HALVING), 1)
    report, alt = shown
    assert "No strategy can promise fewer!" in report
    assert "Middle | 7 | 5.8 | 100% | 63% | 15%" in report
    assert "Middle: from 1 guess for the secret 50, up to 7" in alt


def test_the_magic_reports_a_failure_without_a_plot(shown):
    strategy_magic.run_cell("", function("print('thinking')\nreturn secret"), 1)
    [report] = shown
    assert "`next_guess(1, 100)`" in report
    assert "line 4 of the cell: `return secret`" in report
    assert report.endswith("thinking")


def test_an_untouched_cell_says_how_to_begin(shown):
    strategy_magic.run_cell("", "# Write it here.\n", 1)
    assert shown == [
        "Nothing to play yet. Write a function that begins `def next_guess(low, high):`"
    ]


def test_the_comparison(shown):
    strategy_magic.compare_strategies()
    table, bars, lines = shown
    assert "One by one | 100 | 50.5 | 8% | 6% | 4%" in table
    assert "Halving | 7 | 5.8 | 100% | 63% | 15%" in table
    assert all(name in alt for name in ("One by one", "Random", "Halving") for alt in (bars, lines))
    assert "Halving wins 15% with 4, 63% with 6, 100% with 8" in lines
