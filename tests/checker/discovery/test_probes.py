from hypothesis import given, settings
from hypothesis import strategies as st

from guesslib.checker.discovery.context import misses, spread
from guesslib.game.rules import Difficulty


@settings(derandomize=True, database=None)
@given(st.integers(-99, 99), st.integers(5, 300), st.integers(0, 30), st.data())
def test_misses_are_in_range_and_close_in_until_none_is_left(low, width, count, data):
    difficulty = Difficulty("", low, low + width, None)
    secret = data.draw(st.sampled_from(difficulty.numbers))
    found = misses(difficulty, secret, count, data.draw(st.sampled_from(["h", "l", "hl", "lhh"])))

    assert len(found) == count
    assert set(found) <= set(difficulty.numbers) - {secret}
    assert len(set(found)) == min(count, width)
    highs, lows = [n for n in found if n > secret], [n for n in found if n < secret]
    assert (highs, lows) == (sorted(highs, reverse=True), sorted(lows))


def test_a_wide_range_is_sampled_at_its_ends_and_between():
    assert spread(range(201)) == range(201)
    sample = spread(range(1, 10_001))
    assert len(sample) < 150
    assert {1, 2, 9_999, 10_000} <= set(sample)
