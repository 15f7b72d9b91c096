import re
from html import unescape

from guesslib.course import BUILTIN_CATALOG
from guesslib.notebook import interactive_run
from guesslib.notebook.widgets import debugger
from guesslib.runner.model import Script

LUCKY = "import random\nprint(random.random())\nwhile True:\n    print('got', repr(input('> ')))"


def text(html):
    return unescape(re.sub(r"<[^>]*>", "", html))


def test_lines_are_played_and_undone_with_the_same_luck(run_cell):
    console = run_cell(f"%%console\n{LUCKY}").widget
    opening = console.play["screen"]
    console.receive({"do": "type", "line": ""})
    assert "got ''" in text(console.play["screen"])
    assert "got ''" in console.sent[-1]["say"]
    console.receive({"do": "undo"})
    assert console.play["screen"] == opening
    console.receive({"do": "new-game"})
    assert console.play["screen"] != opening


def test_the_program_sees_the_time_that_the_player_took(run_cell):
    program = "import time\nstart = time.time()\ninput()\nprint((time.time() - start) // 1000)"
    console = run_cell(f"%%console\n{program}").widget
    console.asked_at -= 7000
    console.receive({"do": "type", "line": "x"})
    assert "7.0" in console.play["screen"]


def test_a_line_typed_after_the_end_is_not_kept(run_cell):
    console = run_cell("%%console\ninput()").widget
    for line in "ab":
        console.receive({"do": "type", "line": line})
    assert console.game.script.lines == ("a",)


def test_output_and_typing_stay_text(run_cell):
    console = run_cell("%%console\nprint('<img>\\ud800', input('<img>'))").widget
    console.receive({"do": "type", "line": "<img>"})
    console.receive({"do": "record"})
    console.receive({"do": "step", "position": 99})
    for html in (console.play["screen"], console.step["view"]):
        assert b"<img>" not in html.encode("utf-8")


def test_a_program_with_a_score_file_is_told_how_long_it_lasts(run_cell):
    assert "lasts for one run" in run_cell("%%console\nopen('best', 'w')").widget.frame
    assert "lasts for one run" not in run_cell("%%console\nprint(1)").widget.frame


def test_an_endless_loop_is_stopped_at_its_line(run_cell):
    assert "of the cell" in run_cell("%%console\nwhile True:\n    pass").widget.play["ending"]


def test_stepping_shows_the_line_the_variables_and_the_output_so_far():
    recording = debugger.record("a = input('? ')\nprint(a)\nb = 2\n", Script(("7",)))
    moments = [debugger.moment(recording, n) for n in range(debugger.last_position(recording) + 1)]
    assert [moment.line for moment in moments] == [1, 2, 3, None]
    assert [len(moment.output) for moment in moments] == [1, 2, 3, 3]
    assert moments[1].variables == [debugger.Variable("a", "'7'", changed=True)]
    assert [(new.name, new.changed) for new in moments[3].variables] == [("a", False), ("b", True)]


def test_stepping_ends_at_a_crash_or_at_a_read():
    for source, words in [("x = 1\nprint(y)", "stopped"), ("x = 1\ninput()", "waiting")]:
        recording = debugger.record(source, Script())
        end = debugger.moment(recording, debugger.last_position(recording))
        assert end.line == 2
        assert words in end.caption


def test_the_failing_game_can_be_skipped_to_its_marked_turn(run_cell):
    wrong = BUILTIN_CATALOG["phase-6"].solution.replace("range(4)", "range(3)")
    bench = run_cell(f"%%exercise phase-6\n{wrong}").widget
    bench.receive({"do": "record"})
    position, steps = bench.step["problem"], bench.recording.transcript.steps
    assert steps[position - 1].turn < steps[position].turn == bench.failing.marked
    bench.receive({"do": "record", "failing": False})
    assert not bench.step["problem"]


def test_a_turn_that_was_not_recorded_starts_at_the_end():
    recording = debugger.record("for n in range(9999):\n    pass\ninput()\nprint()", Script(("",)))
    assert debugger.start_of_turn(recording, 1) == debugger.last_position(recording)


def test_a_game_too_long_to_record_says_so():
    recording = debugger.record("for n in range(9999):\n    pass\nprint('end')", Script())
    end = debugger.moment(recording, debugger.last_position(recording))
    assert "long" in end.caption
    assert end.variables == []


def test_the_game_that_is_stepped_is_the_one_that_was_played():
    game = interactive_run.type_line(interactive_run.new_game(LUCKY), "x", pause=1)
    assert debugger.record(LUCKY, game.script).transcript.screens == game.transcript.screens


def test_a_program_that_cannot_be_read_has_no_steps(run_cell):
    console = run_cell("%%console\nif x = 1:").widget
    console.receive({"do": "record"})
    assert "no line of it runs" in console.step["view"]
