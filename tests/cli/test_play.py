"""`guesslib play`, through pipes and on a real terminal."""

import subprocess
import sys

import pytest

PLAY = [sys.executable, "-m", "guesslib", "play"]


def piped(*arguments, typed):
    return subprocess.run(
        [*PLAY, *arguments], input=typed, capture_output=True, text=True, timeout=60
    )


@pytest.fixture
def terminal():
    if sys.platform == "win32":
        pytest.skip("Windows has no pseudo-terminals")
    import pexpect

    with pexpect.spawn(PLAY[0], PLAY[1:], encoding="utf-8", timeout=60) as child:
        child.expect_exact("Pick a difficulty (easy/medium/hard): ")
        child.sendline("hard")
        child.expect_exact("Your guess (1 to 200): ")
        yield child


def ending(terminal):
    last_words = terminal.read()
    terminal.close()
    return last_words.splitlines()[-1], terminal.exitstatus


def test_the_full_game_can_be_won(terminal):
    low, high = 1, 200
    while True:
        guess = (low + high) // 2
        terminal.sendline(str(guess))
        terminal.expect(r"Too low|Too high|You got it")
        if terminal.after == "You got it":
            break
        low, high = (guess + 1, high) if terminal.after == "Too low" else (low, guess - 1)
    terminal.expect(r"Hard: \d attempts?, \d+\.\d\d seconds")
    terminal.sendline("no")
    assert ending(terminal) == ("Thanks for playing!", 0)


@pytest.mark.parametrize(("key", "status"), [("c", 130), ("d", 0)])
def test_a_control_key_ends_it_politely(terminal, key, status):
    terminal.sendcontrol(key)
    assert ending(terminal) == ("Thanks for playing!", status)


def test_a_step_is_chosen_in_any_letter_case():
    result = piped("Phase-2", typed="42\n")
    assert result.stdout.endswith("Your guess: You got it!\n")
    assert (result.returncode, result.stderr) == (0, "")


def test_an_unknown_step_is_named():
    result = piped("phase-99", typed="")
    assert result.returncode == 2
    assert "phase-99" in result.stderr
    assert "Traceback" not in result.stderr
