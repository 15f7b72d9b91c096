"""The reference game is held to the same rules as a learner's."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from guesslib.course import BUILTIN_CATALOG, EXERCISES
from guesslib.course.validation import as_one_program
from guesslib.game.rules import Difficulty
from tests.exercises import replace_spec

# Each track's last step, and the steps with a rule that the later ones drop.
STEPS = ["phase-1", "phase-2", "phase-3", "phase-4", "phase-8", "level-6", "arcade-6"]
NAMES = {
    2: ["Easy", "Hard"],
    3: ["Easy", "Medium", "Hard"],
    4: ["Easy", "Medium", "Hard", "Expert"],
}


def assert_passes(step, **changes):
    exercise = replace_spec(
        BUILTIN_CATALOG[step], rules=replace(BUILTIN_CATALOG[step].spec.rules, **changes)
    )
    verdict = exercise.check(as_one_program(exercise.spec.rules))
    assert verdict.status == "pass", verdict.lead


@pytest.mark.parametrize("step", STEPS)
def test_the_reference_game_passes_its_own_step(step):
    assert_passes(step)


@pytest.mark.parametrize(
    ("step", "difficulties"),
    [
        ("phase-6", [("", 1, 6, 4)]),
        ("level-6", [("", 1, 6, None)]),
        ("level-6", [("", 1, 20, None)]),
        ("level-4", [("", 1, 10_000, None)]),
        ("arcade-2", [("", -50, 50, 12)]),
        ("arcade-6", [("Easy", 1, 50, 10), ("Hard", 1, 200, 15)]),
        ("arcade-6", [("Easy", 1, 50, 10), ("Medium", 1, 100, 7), ("Hard", 1, 200, 5)]),
    ],
    ids=str,
)
def test_the_reference_game_passes_these_variants(step, difficulties):
    assert_passes(step, difficulties=tuple(Difficulty(*each) for each in difficulties))


@st.composite
def variants(draw):
    """A step, with other ranges, other limits and another number of difficulties."""
    step = draw(st.sampled_from(list(EXERCISES)))
    usual = BUILTIN_CATALOG[step].spec.rules

    def varied(name, limit):
        low = draw(st.sampled_from([1, 0, -50, -1000, 10]))
        width = draw(st.sampled_from([6, 7, 10, 13, 20, 101, 1000, 10_000]))
        return Difficulty(name, low, low + width - 1, limit and draw(st.integers(1, 20)))

    if len(usual.difficulties) == 1:
        difficulties = [varied(usual.difficulties[0].name, usual.difficulties[0].limit)]
    else:
        difficulties = [varied(name, 1) for name in NAMES[draw(st.integers(2, 4))]]
        difficulties += [varied(each.name, None) for each in usual.difficulties if not each.limit]
    return step, {
        "difficulties": tuple(difficulties),
        "fixed_secret": usual.fixed_secret and draw(st.sampled_from(difficulties[0].numbers)),
        "hint_every": usual.hint_every and draw(st.integers(2, 5)),
    }


@settings(derandomize=True, database=None, deadline=None, max_examples=25)
@given(variants())
def test_the_reference_game_passes_under_any_sensible_rules(variant):
    step, changes = variant
    assert_passes(step, **changes)
