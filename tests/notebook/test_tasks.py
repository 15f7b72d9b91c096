"""Practice and the words track in a notebook."""

from guesslib.course import BUILTIN_CATALOG, handout

PIZZA = BUILTIN_CATALOG["phase-2a"].solution


def test_practice_belongs_to_its_lesson_and_shows_on_the_map(run_cell, folder):
    run_cell('guesslib.lesson("phase-2")')
    shown = run_cell(f"%%exercise phase-2a\n{PIZZA}")
    assert "Your program does everything" in shown.html
    assert "another lesson" not in shown.html and "Next:" not in shown.html
    assert (folder / "games/passed/phase-2a.py").read_text("utf-8") == PIZZA
    progress = run_cell("guesslib.progress()").html
    assert "Practice: Pizza party (done)" in progress and "0 of 8 done" in progress


def test_practice_has_a_nudge_a_hint_and_the_solution_if_that_is_allowed(run_cell, folder):
    bench = run_cell("%%exercise phase-2a\n").widget
    assert bench.ladder.rungs == ["nudge", "hint", "solution"]
    assert "Start from my last step" not in bench.frame
    handout.write(folder, solutions=False)
    assert run_cell("%%exercise phase-2a\n").widget.ladder.rungs == ["nudge", "hint"]


def test_a_word_step_leads_on_and_starts_from_the_last(run_cell):
    assert "Word 2" in run_cell(f"%%exercise word-1\n{BUILTIN_CATALOG['word-1'].solution}").html
    bench = run_cell("%%exercise word-2\n").widget
    bench.receive({"do": "last-step"})
    assert bench.sent[-1]["program"] == BUILTIN_CATALOG["word-1"].solution.rstrip()


def test_the_console_has_the_files_and_the_stepper_follows_a_failing_call(run_cell):
    keeps_newlines = BUILTIN_CATALOG["word-3"].solution.replace("line.strip()", "line")
    bench = run_cell(f"%%exercise word-3\n{keeps_newlines}").widget
    assert bench.game.waiting
    bench.receive({"do": "record"})
    assert bench.recording.transcript.typed == ('load_words("pets.txt")',)
    assert "load_words" in [step.function for step in bench.recording.transcript.steps]


def test_playing_a_task_runs_its_model_without_showing_it(run_cell):
    console = run_cell('guesslib.play("phase-2a")').widget
    console.receive({"do": "type", "line": "2"})
    assert "16 slices" in console.play["screen"]
    assert "Step through" not in console.frame


def test_the_last_word_step_leads_to_a_program_of_ones_own(run_cell):
    shown = run_cell(f"%%exercise word-4\n{BUILTIN_CATALOG['word-4'].solution}")
    assert "26-your-own-program.ipynb" in shown.html


def test_a_terminal_is_offered_only_where_the_program_needs_nothing_of_ours(run_cell):
    for id, is_offered in [("word-2", True), ("word-3", False)]:
        bench = run_cell(f"%%exercise {id}\n{BUILTIN_CATALOG[id].solution}").widget
        assert ("you can play it with" in bench.frame) == is_offered
