from IPython.utils.capture import capture_output

from guesslib.checker.report import ListedLine
from guesslib.checker.verdict import Example, Finding, Problem, Verdict
from guesslib.course import BUILTIN_CATALOG
from guesslib.notebook.verdict_view import lead_rows, show_verdict
from guesslib.runner.model import Script


def failing(screens, typed, *marks, **details):
    problem = Problem("It said <i>.", example=Example(Script(), screens, typed, *marks), **details)
    findings = (
        Finding("a", "It runs.", "met"),
        Finding("b", "It asks.", "not met", problem),
        Finding("c", "It ends.", "not met", Problem("A second problem.")),
        Finding("d", "It counts.", "not reached"),
    )
    return Verdict("phase-6", "fail", findings, tips=("Try `lower`.",))


def test_a_failure_leads_with_one_problem_and_then_lists_the_rest(shell):
    details = {"expected": "Too high", "advice": "Look up.", "line": 2, "python_says": "NameError"}
    verdict = failing(("<i>? ", "Too low\n"), ("60",), 1, 0, **details)
    with capture_output() as captured:
        show_verdict(verdict, "\nprint('<i>')", None)
    html = captured.outputs[0].data["text/html"]
    order = ["Not yet", "It said", "Too low", "look here", "Too high", "Line 2", "print("]
    order += ["NameError", "Look up.", "<code>lower</code>", "1 of 4", "not reached", "It counts."]
    places = [html.index(words) for words in order]
    assert places == sorted(places)
    assert "A second problem" not in html
    assert "<i>" not in html
    assert "It said" in captured.outputs[0].data["text/plain"]


def test_the_wrong_line_is_marked():
    rows = lead_rows(failing(("? ", "Hm\n\x1b[31mToo low\x1b[0m\n? "), ("60",), 1, 1))
    assert rows == [
        ListedLine("? ", "60"),
        ListedLine("Hm"),
        ListedLine("Too low", marked=True, arrow=True),
        ListedLine("? "),
    ]


def test_with_no_line_to_blame_the_whole_reply_is_marked():
    rows = lead_rows(failing(("? ", "\nScores\n\neasy: 7\n"), ("60",), 1))
    assert [row.shown for row in rows if row.marked] == ["Scores", "", "easy: 7"]


def test_silence_can_be_the_thing_that_is_wrong():
    assert lead_rows(failing(("? ", ""), ("",), 1))[-1] == ListedLine(
        "(nothing was shown)", marked=True, arrow=True
    )


def test_a_long_game_keeps_its_start_its_end_and_the_marked_line():
    rows = lead_rows(failing(("? ",) * 1201, tuple(map(str, range(1200))), 600, 0))
    assert len(rows) < 30
    assert [row.typed for row in rows if row.marked] == ["600"]
    assert sum(row.skipped or 1 for row in rows) == 1201


def test_a_pass_links_to_the_next_notebook(run_cell):
    for id, onward in [("phase-8", "09-level-1"), ("arcade-6", "21-can-you-always-win")]:
        assert (
            f'href="{onward}.ipynb"'
            in run_cell(f"%%exercise {id}\n{BUILTIN_CATALOG[id].solution}").html
        )
