"""The twenty exercises. Each list of requirements grows from the one before it."""

from guesslib.checker import requirements as must
from guesslib.checker.requirement import Requirement, Tip
from guesslib.checker.requirements import tips
from guesslib.course.exercise import Exercise
from guesslib.course.game_spec import GameSpec
from guesslib.game.rules import STEPS

_BEGIN = (must.runs, must.asks)
_DRAW = (must.random_secret, must.steady_secret, must.hidden_secret)
_JUDGE = (must.says_win, must.says_miss)
_GUIDE = (must.says_win, must.directions, must.stops)

_PHASE_3 = (*_BEGIN, must.fixed_secret, *_JUDGE, must.limit)
_PHASE_4 = (*_BEGIN, must.fixed_secret, *_JUDGE, must.stops, must.limit, must.guess_number)
_PHASE_5 = (*_BEGIN, *_DRAW, *_JUDGE, must.stops, must.limit, must.guesses_left)
_PHASE_6 = (*_BEGIN, *_DRAW, *_GUIDE, must.limit, must.guesses_left)
_PHASE_7 = (*_BEGIN, must.menu, *_DRAW, *_GUIDE, must.limit, must.guesses_left)

_LEVEL_1 = (*_BEGIN, *_DRAW, *_GUIDE, must.no_limit)
_LEVEL_2 = (*_LEVEL_1, must.count)
_LEVEL_3 = (*_LEVEL_2, must.shows_range)
_LEVEL_4 = (*_LEVEL_3, must.refuses_outside, must.outside_is_free)
_LEVEL_5 = (*_LEVEL_4, must.replay, must.fresh_round)

_ROUND = (*_DRAW, *_GUIDE, must.limit, must.states_rules, must.count, must.says_loss)
_VALIDATE = (must.bad_input, must.bad_input_is_free)
_ARCADE_1 = (*_BEGIN, must.function, *_ROUND)
_ARCADE_3 = (*_BEGIN, must.function, must.menu, *_ROUND, *_VALIDATE, must.unknown_level)
_ARCADE_4 = (*_ARCADE_3, must.parity_hint)
_ARCADE_5 = (*_ARCADE_4, must.win_secret, must.win_time)
_ARCADE_6 = (*_ARCADE_5, must.replay_menu, must.fresh_round, must.high_scores)

# Each tip, with the steps that are about the idea which it misses.
_TIPS: dict[Tip, str] = {
    tips.pasted_copies: "phase-3 phase-4 phase-5 phase-6",
    tips.unnamed_choices: "phase-7 phase-8 arcade-3",
    tips.big_number: "phase-8",
    tips.idle_function: "arcade-1",
    tips.bare_except: "arcade-2 arcade-3 arcade-4 arcade-5 arcade-6",
    tips.no_dictionary: "arcade-3",
}


def _step(id: str, title: str, *requirements: Requirement) -> Exercise:
    own_tips = tuple(tip for tip, ids in _TIPS.items() if id in ids.split())
    return Exercise(id, title, GameSpec(STEPS[id], requirements, own_tips))


COURSE = (
    _step("phase-1", "Ask for a guess", *_BEGIN, must.invites, must.echoes),
    _step("phase-2", "Right or wrong", *_PHASE_3, must.no_echo),
    _step("phase-3", "Four chances", *_PHASE_3),
    _step("phase-4", "Count the guesses", *_PHASE_4),
    _step("phase-5", "A real secret", *_PHASE_5),
    _step("phase-6", "Too high, too low", *_PHASE_6),
    _step("phase-7", "Pick a difficulty", *_PHASE_7),
    _step("phase-8", "Cheater mode", *_PHASE_7, must.cheater),
    _step("level-1", "Until you get it", *_LEVEL_1),
    _step("level-2", "How many guesses?", *_LEVEL_2),
    _step("level-3", "Closing in", *_LEVEL_3),
    _step("level-4", "Out of range", *_LEVEL_4),
    _step("level-5", "Play again", *_LEVEL_5),
    _step("level-6", "Best score", *_LEVEL_5, must.best_score),
    _step("arcade-1", "A game made of functions", *_ARCADE_1),
    _step("arcade-2", "Bad input", *_ARCADE_1, *_VALIDATE),
    _step("arcade-3", "Three difficulties", *_ARCADE_3),
    _step("arcade-4", "Odd or even", *_ARCADE_4),
    _step("arcade-5", "Against the clock", *_ARCADE_5),
    _step("arcade-6", "High scores", *_ARCADE_6),
)
