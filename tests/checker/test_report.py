from guesslib.checker.report import report
from guesslib.checker.verdict import Example, Finding, Problem, Verdict
from guesslib.runner.model import Script


def failing(problem):
    findings = (
        Finding("asks", "It asks.", "met"),
        Finding("direction", "It gives directions.", "not met", problem),
        Finding("limit", "It has a limit.", "not reached"),
    )
    return Verdict("phase-6", "fail", findings, tips=("Mind the gap.",))


def game(screens, typed, marked, marked_line=0):
    return Example(Script(), tuple(screens), tuple(typed), marked, marked_line)


def test_a_failure_shows_its_game_and_every_requirement():
    example = game(["Hello\nGuess: ", "Hmm\nToo low\nGuess: "], ["60"], 1, marked_line=1)
    problem = Problem("60 is higher than 37.", "Too high.", "Look at the `if`.", example)
    assert report(failing(problem)).splitlines() == [
        "phase-6: Not yet.",
        "",
        "60 is higher than 37.",
        "",
        "The game that I played:",
        "    | Hello",
        "    | Guess: 60",
        "    | Hmm",
        "--> | Too low",
        "    | Guess:",
        "",
        "Expected: Too high.",
        "",
        "Look at the `if`.",
        "",
        "Requirements:",
        "  [met]         It asks.",
        "  [not met]     It gives directions.",
        "  [not reached] It has a limit.",
        "",
        "Tip: Mind the gap.",
    ]


def test_an_error_quotes_the_learners_line_and_python():
    verdict = failing(Problem("A name is misspelt.", line=2, python_says="NameError: gess"))
    text = report(verdict, "guess = 1  # \x0c\n    print(gess)\n")
    assert "Line 2 of your program:\n    print(gess)\n\nPython says: NameError: gess" in text
    assert "Look at line 2 of your program." in report(verdict)


def test_a_long_game_keeps_its_start_its_end_and_the_marked_line():
    screens = [f"turn {turn}: " for turn in range(1201)]
    text = report(failing(Problem("Wrong.", example=game(screens, ["5"] * 1200, marked=600))))
    assert len(text.splitlines()) < 50
    for part in ("| turn 0: 5", "... 588 more lines ...", "--> | turn 600: 5", "| turn 1200:"):
        assert part in text


def test_silence_can_be_the_fault():
    problem = Problem("It said nothing.", example=game(["Guess: ", ""], ["5"], marked=1))
    assert "--> | (nothing was shown)" in report(failing(problem))


def test_a_program_that_never_started_has_no_game_to_show():
    problem = Problem("A colon is missing.", example=game([""], [], marked=0))
    assert "The game that I played" not in report(failing(problem))


def test_a_game_cannot_command_the_terminal():
    noisy = "\x1b[2J\x1b]0;title\x07\x1b[31mred\x1b[0m\x9b\x07\u202e\ud800"
    problem = Problem(noisy, noisy, noisy, game([noisy + "x" * 5000], [], 0), 1, noisy)
    lines = report(failing(problem), noisy).splitlines()
    assert all(line.isprintable() and len(line) < 250 for line in lines)
    assert "Expected: red" in lines
