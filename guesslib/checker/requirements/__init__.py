"""Every requirement, written once. Exercises list the ones that they need."""

from guesslib.checker.requirements.difficulty import cheater, menu, unknown_level
from guesslib.checker.requirements.first_steps import echoes, invites, no_echo
from guesslib.checker.requirements.guess_count import count
from guesslib.checker.requirements.guess_limit import limit, no_limit, says_loss, says_miss, stops
from guesslib.checker.requirements.high_scores import best_score, high_scores
from guesslib.checker.requirements.hints import directions, parity_hint
from guesslib.checker.requirements.input_validation import bad_input, bad_input_is_free
from guesslib.checker.requirements.play_again import fresh_round, replay, replay_menu
from guesslib.checker.requirements.prompts import guess_number, guesses_left, states_rules
from guesslib.checker.requirements.range_narrowing import (
    outside_is_free,
    refuses_outside,
    shows_range,
)
from guesslib.checker.requirements.secret import (
    fixed_secret,
    hidden_secret,
    random_secret,
    steady_secret,
)
from guesslib.checker.requirements.startup import asks, function, runs
from guesslib.checker.requirements.win import says_win
from guesslib.checker.requirements.win_summary import win_secret, win_time

__all__ = [
    "asks",
    "bad_input",
    "bad_input_is_free",
    "best_score",
    "cheater",
    "count",
    "directions",
    "echoes",
    "fixed_secret",
    "fresh_round",
    "function",
    "guess_number",
    "guesses_left",
    "hidden_secret",
    "high_scores",
    "invites",
    "limit",
    "menu",
    "no_echo",
    "no_limit",
    "outside_is_free",
    "parity_hint",
    "random_secret",
    "refuses_outside",
    "replay",
    "replay_menu",
    "runs",
    "says_loss",
    "says_miss",
    "says_win",
    "shows_range",
    "states_rules",
    "steady_secret",
    "stops",
    "unknown_level",
    "win_secret",
    "win_time",
]
