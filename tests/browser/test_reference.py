"""The reference widget, on a real page."""

import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.full


def send(lab, game, line):
    """Type a line wherever the focus is, and return the headline once it has been answered."""
    typed = game.locator("kbd").count()
    lab.page.keyboard.type(f"{line}\n")
    expect(game.locator("kbd")).to_have_count(typed + 1)
    return game.locator(".gl-ref-headline").inner_text()


def win(lab, game, low, high):
    """Play by halving, and return the guesses made."""
    guess = (low + high) // 2
    headline = send(lab, game, guess)
    if "too low" in headline:
        return [guess, *win(lab, game, guess + 1, high)]
    if "too high" in headline:
        return [guess, *win(lab, game, low, guess - 1)]
    assert headline == f"You got it: {guess}!"
    return [guess]


def test_the_full_game_is_won_by_keyboard_and_suits_everyone(lab):
    lab.notebook("import guesslib\nguesslib.play('arcade-6')")
    game = lab.run(0).locator(".gl")
    field = game.get_by_label("Pick a difficulty")
    field.focus()
    assert lab.accessibility_faults() == []

    # Back past the console, to the last of the difficulties.
    for key in ("Shift+Tab", "Shift+Tab", "Enter"):
        lab.page.keyboard.press(key)
    expect(game.get_by_label("Your guess (1 to 200):")).to_be_focused()
    expect(game.get_by_role("timer")).to_have_text(re.compile(r"^[1-9]\d* s$"))

    assert send(lab, game, "abc") == "That one is free"
    expect(game.get_by_role("status")).to_contain_text("Please type a whole number.")
    guesses = win(lab, game, 1, 200)
    expect(game.get_by_label("Play again?")).to_be_focused()
    expect(game.get_by_role("status")).to_contain_text(f"in {len(guesses)} attempt")
    expect(game.get_by_role("img", name=f"{guesses[-1]} is right")).to_be_visible()
    expect(game.get_by_role("row", name="Hard")).to_contain_text(f"{len(guesses)} ★ new")

    for theme in ("Light", "Dark"):
        lab.theme(theme)
        assert lab.accessibility_faults() == []

    lab.page.set_viewport_size({"width": 600, "height": 500})  # the same window at 200%
    lab.page.wait_for_function("el => el.clientWidth < 600", arg=game.element_handle())
    assert game.evaluate("el => el.scrollWidth <= el.clientWidth")

    game.get_by_role("button", name="No").click()
    expect(game.get_by_label("The program has ended")).to_be_focused()
    lab.page.keyboard.press("Enter")
    expect(game.locator("kbd")).to_have_count(0)
    assert len(lab.sources()) == 1  # no key was taken for one of JupyterLab's shortcuts


def test_stray_enters_and_a_double_click_keep_the_scores(lab):
    lab.notebook("import guesslib\nguesslib.play('arcade-6')")
    game = lab.run(0).locator(".gl")
    game.get_by_role("button", name="Easy").dblclick()
    expect(game.locator("kbd")).to_have_text(["easy"])
    guesses = win(lab, game, 1, 50)
    for _ in range(2):
        send(lab, game, "")
    game.get_by_role("button", name="Yes").dblclick()
    expect(game.get_by_label("Pick a difficulty")).to_be_focused()
    send(lab, game, "hard")
    expect(game.locator("kbd")).to_have_text(["easy", *map(str, guesses), "", "", "yes", "hard"])
    expect(game.get_by_role("row", name="Easy")).not_to_contain_text("No win yet")


def test_the_clock_goes_on_after_a_reload(lab):
    lab.notebook(
        "from guesslib.course import BUILTIN_CATALOG\n"
        "from guesslib.notebook.widgets.reference_game import ReferenceGame\n"
        "game = ReferenceGame(BUILTIN_CATALOG['arcade-5'])\n"
        "game.answer('easy')\n"
        "game.round_began -= 7000\n"
        "game"
    )
    expect(lab.run(0).get_by_role("timer")).to_be_visible()
    lab.command("docmanager:save")
    lab.open("test.ipynb")
    expect(lab.output(0).get_by_role("timer")).to_have_text(re.compile(r"^7\d\d\d s$"))
