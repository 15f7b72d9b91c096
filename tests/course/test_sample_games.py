"""The last model solutions replay the sample games that the levels and the arcade come from."""

import re
import subprocess
import sys
from threading import Timer
from unittest.mock import patch

from guesslib.course import BUILTIN_CATALOG


def replay(exercise, secrets, typed, clock=()):
    """Play a model solution. Returns the ranges drawn from, and the screen before each read.

    `clock` is the time at which each line is typed. The last screen follows the last line.
    """
    screens = [""]

    def show(text=""):
        screens[-1] += f"{text}\n"

    def read(prompt=""):
        screens[-1] += prompt
        screens.append("")
        return typed[len(screens) - 2]

    with (
        patch("random.randint", side_effect=secrets) as draw,
        patch("time.time", lambda: clock[len(screens) - 2]),
    ):
        exec(BUILTIN_CATALOG[exercise].solution, {"print": show, "input": read})
    return [call.args for call in draw.call_args_list], screens


def facts(screen):
    """What a screen says, less its wording: its numbers and its telling words, in order."""
    telling = r"\d+(?:\.\d+)?|too high|too low|not between|congratulations|again|easy|medium|hard"
    return re.findall(telling, screen.lower())


def test_level_6_replays_the_sample_game_of_the_levels():
    typed = ["50", "25", "75", "85", "80", "yes", "20", "3", "no"]
    ranges, screens = replay("level-6", secrets=[80, 3], typed=typed)
    assert ranges == [(0, 100), (0, 100)]
    assert [facts(screen) for screen in screens] == [
        ["0", "100"],
        ["too low", "50", "100"],
        ["not between", "50", "100", "50", "100"],
        ["too low", "75", "100"],
        ["too high", "75", "85"],
        ["congratulations", "4", "4", "again"],
        ["0", "100"],
        ["too high", "0", "20"],
        ["congratulations", "2", "2", "again"],
        [],
    ]


def test_arcade_6_replays_the_sample_game_of_the_arcade():
    typed = ["easy", "25", "10", "20", "no"]
    clock = [1000, 1002, 1004, 1005.67, 1010]
    ranges, screens = replay("arcade-6", secrets=[20], typed=typed, clock=clock)
    assert ranges == [(1, 50)]
    assert [facts(screen) for screen in screens] == [
        ["easy", "medium", "hard"],
        ["1", "50", "10", "1", "50"],
        ["too high", "1", "50"],
        ["too low", "1", "50"],
        ["congratulations", "20", "3", "5.67", "easy", "3", "5.67", "medium", "hard", "again"],
        [],
    ]


def answer(game, line=None):
    """Type a line into a running game, and return what it shows up to its next question."""
    if line is not None:
        print(line, file=game.stdin, flush=True)
    screen = ""
    while not screen.endswith("): ") and (letter := game.stdout.read(1)):
        screen += letter
    return screen


def win_by_halving(game, low, high):
    """Returns the secret, the number of attempts that it took, and the winning screen."""
    for attempts in range(1, 9):
        guess = (low + high) // 2
        screen = answer(game, guess)
        if "too high" in screen:
            high = guess - 1
        elif "too low" in screen:
            low = guess + 1
        else:
            return guess, attempts, screen
    raise AssertionError("eight halvings find any of 200 numbers")


def test_arcade_6_can_be_won_as_python_guess_game_py(tmp_path):
    (tmp_path / "guess_game.py").write_text(BUILTIN_CATALOG["arcade-6"].solution, "utf-8")
    # -I and -S hide every installed package, as on a friend's computer.
    command = [sys.executable, "-I", "-S", "guess_game.py"]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, cwd=tmp_path, stdin=pipe, stdout=pipe, encoding="utf-8") as game:
        watchdog = Timer(60, game.kill)  # a changed prompt must fail the test, not hang it
        watchdog.start()
        try:
            assert "difficulty" in answer(game)
            assert "between 1 and 200" in answer(game, "hard")
            secret, attempts, screen = win_by_halving(game, 1, 200)
            assert facts(screen)[:3] == ["congratulations", str(secret), str(attempts)]
            assert f"hard: fewest attempts {attempts}," in screen
            assert "Goodbye" in answer(game, "no")
            assert game.wait() == 0
        finally:
            watchdog.cancel()
            game.kill()
