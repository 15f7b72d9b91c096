"""Each step's likely misconception, planted in its model solution, gets a message of its own."""

from functools import cache

import pytest

from guesslib.course import EXERCISES

# exercise: (text in the model solution, what replaces it, the requirement, words of the message)
PLANTED = {
    "phase-1": (", guess)", ', "guess")', "echoes", "without quotes"),
    "phase-2": ('int(input("Your guess> "))', 'input("Your guess> ")', "says-win", "never equal"),
    "phase-3": (
        'for turn in range(4):\n    guess = int(input("Your guess> "))',
        'guess = int(input("Your guess> "))\nfor turn in range(4):',
        "limit",
        "`input()` is outside it",
    ),
    "phase-4": ("turn + 1", "turn", "guess-number", "starts at 0"),
    "phase-5": (
        "    guesses_left =",
        "    secret = random.randint(1, 100)\n    guesses_left =",
        "steady-secret",
        "Draw once",
    ),
    "phase-6": ("        break\n    elif", "    if", "says-win", "belongs only to the `if`"),
    "phase-7": ('").lower()', '")\ndifficulty.lower()', "menu", "does not change a string"),
    "phase-8": (
        "while cheating or guesses_left > 0",
        "if cheating:\n    guesses_left = 999\nwhile guesses_left > 0",
        "cheater",
        "A big limit is still a limit",
    ),
    "level-1": ("elif guess > secret", "else", "says-win", "only at the top of each pass"),
    "level-2": ("    count += 1", "    count += guess != secret", "count", "winning guess counts"),
    "level-3": ("high = guess", "low = guess", "shows-range", "moved the low end"),
    "level-4": (
        "    if not low",
        "    count += not low <= guess <= high\n    if not low",
        "outside-is-free",
        "only after",
    ),
    "level-5": (
        'not answer.lower().startswith("y")',
        'not (answer == "y" or "Y")',
        "replay",
        "always counts as true",
    ),
    "level-6": ("    count = 0", "    count = 0\n    best = None", "best-score", "has forgotten"),
    "arcade-1": ("return int(text)", "print(int(text))", "runs", "`return`"),
    "arcade-2": (
        'print("Please type a whole number.")',
        'print("Please type a whole number.")\n            return guess',
        "bad-input",
        "does not go back and ask again",
    ),
    "arcade-3": ("max_values[difficulty]", 'max_values["difficulty"]', "runs", "quotes"),
    "arcade-4": ("attempts % 3", "attempts // 3", "parity-hint", "what is left over"),
    "arcade-5": ("time.time() - start", "start", "win-time", "does not keep ticking"),
    "arcade-6": (
        "    if difficulty not in high_scores:\n        high_scores[",
        "    high_scores = {}\n    if difficulty not in high_scores:\n        high_scores[",
        "high-scores",
        "new, local variable",
    ),
}


@cache
def lead(id):
    old, new, _, _ = PLANTED[id]
    solution = EXERCISES[id].solution
    assert old in solution
    verdict = EXERCISES[id].check(solution.replace(old, new, 1))
    assert verdict.status == "fail"
    return verdict.lead


@pytest.mark.parametrize("id", EXERCISES)
def test_the_message_names_the_misconception(id):
    _, _, requirement, words = PLANTED[id]
    problem = lead(id).problem
    assert lead(id).id == requirement
    assert words in f"{problem.message} {problem.advice}"


def test_no_two_misconceptions_share_their_advice():
    assert len({lead(id).problem.advice for id in EXERCISES}) == len(EXERCISES)
