"""The reference game, played from lists of answers."""

import re

import pytest

from guesslib.game import messages
from guesslib.game.replay import TypedLine, in_turn, replay
from guesslib.game.rules import STEPS
from guesslib.game.samples import SAMPLES, sample, sample_game


def play(step, *typed, secrets=(37,)):
    answers = [line if isinstance(line, TypedLine) else TypedLine(str(line)) for line in typed]
    return replay(STEPS[step], answers, in_turn(*secrets))


def prompts(game):
    return [line.shown for line in game.lines if line.typed is not None]


def said(game):
    return [line.shown for line in game.lines if line.typed is None]


def test_the_sample_game_of_the_levels():
    game = play("level-6", 50, 25, 75, 85, 80, "yes", 20, 3, "no", secrets=(80, 3))
    assert game.text.splitlines() == [
        "Let's play Guess the Number!",
        "I'm thinking of a number from 0 to 100.",
        "Your guess (0 to 100): 50",
        "Too low.",
        "Your guess (50 to 100): 25",
        "That is outside 50 to 100, so it does not count.",
        "Your guess (50 to 100): 75",
        "Too low.",
        "Your guess (75 to 100): 85",
        "Too high.",
        "Your guess (75 to 85): 80",
        "You got it! That took 4 guesses.",
        "Your best so far is 4 guesses.",
        "Play again? (yes/no): yes",
        "I'm thinking of a number from 0 to 100.",
        "Your guess (0 to 100): 20",
        "Too high.",
        "Your guess (0 to 20): 3",
        "You got it! That took 2 guesses.",
        "Your best so far is 2 guesses.",
        "Play again? (yes/no): no",
        "Thanks for playing!",
    ]


def test_the_sample_game_of_the_arcade():
    guesses = TypedLine("25", 2.0), TypedLine("10", 2.0), TypedLine("20", 1.67)
    game = play("arcade-6", TypedLine("easy", 9.0), *guesses, "no", secrets=(20,))
    assert game.text.splitlines() == [
        "Let's play Guess the Number!",
        "Pick a difficulty (easy/medium/hard): easy",
        "I'm thinking of a number from 1 to 50. You have 10 attempts.",
        "Your guess (1 to 50): 25",
        "Too high.",
        "Your guess (1 to 50): 10",
        "Too low.",
        "Your guess (1 to 50): 20",
        "You got it! You found 20 in 3 attempts and 5.67 seconds.",
        "High scores",
        "  Easy: 3 attempts, 5.67 seconds",
        "  Medium: no win yet",
        "  Hard: no win yet",
        "Play again? (yes/no): no",
        "Thanks for playing!",
    ]


@pytest.mark.parametrize("step", STEPS)
def test_a_lessons_sample_is_a_whole_game_that_uses_every_answer(step):
    game = sample(step)
    assert game.question is None
    assert len(prompts(game)) == len(SAMPLES[step][1].split())
    assert all(round.secret in round.difficulty.numbers for round in game.rounds)
    assert sample_game(step) == game.text


def test_phase_1_shows_back_whatever_was_typed():
    assert said(play("phase-1", "banana"))[-1] == "You guessed banana"


def test_phase_2_does_not_show_a_wrong_guess_back():
    assert "17" not in "".join(said(play("phase-2", 17)))


def test_phase_3_goes_on_after_a_win_but_never_calls_it_a_loss():
    game = play("phase-3", 42, 1, 2, 3)
    assert said(game)[2:] == ["You got it!", *["Sorry, that's wrong."] * 3]
    assert game.question is None


@pytest.mark.parametrize(("step", "numbers"), [("phase-4", "1234"), ("phase-5", "4321")])
def test_prompts_count_up_and_then_down(step, numbers):
    assert re.findall(r"\d+", "".join(prompts(play(step, 1, 2, 3, 4)))) == list(numbers)


@pytest.mark.parametrize(
    ("step", "menu", "limit"),
    [
        ("phase-6", [], 4),
        ("phase-7", ["easy"], 8),
        ("phase-7", [" Medium "], 6),
        ("phase-7", ["", "cheater", "HARD"], 4),
        ("arcade-1", [], 12),
        ("arcade-3", ["easy"], 10),
        ("arcade-3", ["medium"], 12),
        ("arcade-3", ["hard"], 15),
    ],
)
def test_the_last_allowed_guess_wins_or_reveals_the_secret(step, menu, limit):
    misses = [*menu, *range(1, limit)]
    won, lost = play(step, *misses, 37), play(step, *misses, 38)
    assert said(won)[-1].startswith("You got it!")
    assert said(lost)[-1] == "Game over. The secret was 37."
    assert won.question is lost.question is None


def test_a_cheater_is_never_stopped():
    assert play("phase-8", "cheater", *[1] * 1200).question == "Your guess: "


def test_an_outside_guess_moves_the_end_until_level_4_refuses_it():
    assert play("level-3", 30, 10).question == "Your guess (10 to 100): "
    assert play("level-4", 30, 10).question == "Your guess (30 to 100): "


def test_a_guess_that_has_become_an_end_stays_legal():
    assert said(play("level-4", 30, 30, 37))[-1] == "You got it! That took 3 guesses."


@pytest.mark.parametrize("bad", ["abc", "4.5", "", "²", "0", "101", "9" * 5000], ids=len)
def test_bad_input_costs_nothing(bad):
    assert said(play("arcade-2", bad, 37))[-1] == "You got it! That took 1 attempt."


@pytest.mark.parametrize(
    ("answer", "again"),
    [("y", True), ("Yep", True), (" YES", True), ("no", False), ("nay", False)],
)
def test_playing_again(answer, again):
    game = play("level-5", 37, answer, secrets=(37, 5))
    assert game.question == ("Your guess (0 to 100): " if again else None)


def test_an_empty_line_is_asked_to_play_again_once_more():
    assert play("level-5", 37, "", " ").question == messages.PLAY_AGAIN


@pytest.mark.parametrize(("secret", "parity"), [(37, "odd"), (38, "even")])
def test_a_hint_follows_every_third_miss(secret, parity):
    def hinted(*typed):
        return said(play("arcade-4", "easy", *typed, secrets=(secret,)))[-1].endswith(f"{parity}.")

    assert [misses for misses in range(11) if hinted(*[1] * misses)] == [3, 6, 9]
    assert not hinted(1, 2, secret)
    assert not hinted(1, 2, "oops")


def test_each_record_stands_alone_and_only_wins_set_them():
    few_but_slow = ["easy", TypedLine("37", 30.0), "yes"]
    many_but_fast = ["easy", 1, 2, TypedLine("37", 4.0), "yes"]
    lost_at_once = ["easy", *[1] * 10]
    game = play("arcade-6", *few_but_slow, *many_but_fast, *lost_at_once, secrets=(37, 37, 37))
    assert "Easy: 1 attempt, 4.00 seconds" in said(game)[-1]
    assert game.question == messages.PLAY_AGAIN
