import itertools

import pytest

from guesslib.checker.verdict import Finding, Problem, Verdict
from guesslib.course import BUILTIN_CATALOG, EXERCISES, handout, lesson_help
from guesslib.notebook.widgets.hints import RUNGS, Placed, make_ladder, make_puzzle

WRONG = "%%exercise phase-1\nprint('Hello')"


def verdict_on(exercise, requirement, state="not met"):
    finding = Finding(requirement, "A sentence.", state, Problem("Hm.", advice="Say it plainly."))
    return Verdict(exercise.id, "fail" if state == "not met" else "unsure", (finding,))


def solved(puzzle, solution):
    """The arrangement that gives the model solution back."""
    lines = solution.strip().splitlines()
    unused, arrangement = list(puzzle.pieces), []
    for line in itertools.compress(lines, (line is None for line in puzzle.lines)):
        piece = unused.index(line.strip())
        unused[piece] = None
        arrangement.append(Placed(piece, (len(line) - len(line.lstrip())) // 4))
    return arrangement


@pytest.mark.parametrize("exercise", EXERCISES.values(), ids=EXERCISES)
def test_every_requirement_of_every_step_has_all_five_rungs(exercise):
    for requirement in [lesson_help.START, *exercise.sentences]:
        ladder = make_ladder(exercise, verdict_on(exercise, requirement), solutions=True)
        assert ladder.rungs == list(RUNGS), requirement


@pytest.mark.parametrize("exercise", EXERCISES.values(), ids=EXERCISES)
def test_every_puzzle_starts_unsolved_and_can_be_solved(exercise):
    puzzle = make_puzzle(exercise.solution, lesson_help.movable_lines(exercise))
    arrangement = solved(puzzle, exercise.solution)
    assert puzzle.fits(arrangement)
    assert exercise.check(puzzle.program(arrangement)).status == "pass"
    assert exercise.check(puzzle.program(puzzle.start)).status == "fail"


def test_any_arrangement_that_passes_is_right(run_cell, monkeypatch):
    solution = BUILTIN_CATALOG["phase-5"].solution
    opening = [line for line in solution.splitlines() if line.startswith(("secret", "print"))]
    monkeypatch.setattr(lesson_help, "movable_lines", lambda exercise: opening)
    bench = run_cell("%%exercise phase-5").widget
    swapped = solved(bench.ladder.puzzle, solution)[::-1]
    assert bench.ladder.puzzle.program(swapped) != solution
    bench.receive({"do": "arrange", "arrangement": swapped})
    bench.receive({"do": "check-puzzle"})
    assert "That works" in bench.sent[-2]["judged"]


def test_a_recurring_line_is_cut_from_beside_the_other_pieces():
    puzzle = make_puzzle("a\nb\nc\na\nd\n", ["a", "d"])
    assert puzzle.lines == ("a", "b", "c", None, None)


def test_pieces_that_the_solution_lacks_are_an_error():
    with pytest.raises(ValueError, match="does not have these lines"):
        make_puzzle("a\nb\n", ["b", "a"])


def test_a_hint_comes_from_the_nearest_step_of_the_same_track(monkeypatch):
    files = {id: {"hints": {"x": {"nudge": id, "hint": ""}}} for id in ("phase-1", "phase-3")}
    monkeypatch.setattr(lesson_help, "_read", lambda id: files.get(id, {}))
    nudges = [
        lesson_help.hints(BUILTIN_CATALOG[f"phase-{number}"], "x").nudge for number in (2, 3, 8)
    ]
    assert nudges == ["phase-1", "phase-3", "phase-3"]
    assert lesson_help.hints(BUILTIN_CATALOG["level-1"], "x") is None


def test_an_unsure_answer_is_helped_to_be_clear():
    exercise = BUILTIN_CATALOG["phase-6"]
    ladder = make_ladder(exercise, verdict_on(exercise, "directions", "unsure"), solutions=True)
    assert "may well be right" in ladder.hints.nudge
    assert "Say it plainly." in ladder.hints.hint


def test_a_program_that_cannot_be_read_gets_help_with_reading_it(run_cell):
    shown = run_cell("%%exercise arcade-6\nif x = 3:\n    pass")
    assert "one character at a time" in shown.widget.help
    assert "Line 2 of the cell" in shown.html
    assert "The game that I played" not in shown.html


def test_help_goes_one_rung_at_a_time_and_keeps_its_place(run_cell):
    bench = run_cell(WRONG).widget
    bench.receive({"do": "open", "panel": "help"})
    bench.receive({"do": "rung", "rung": 4})
    assert 'aria-label="Nudge"' in bench.help
    bench.receive({"do": "rung", "rung": 1})
    again = run_cell(WRONG + "\n# still wrong").widget
    assert 'aria-label="Hint"' in again.help
    assert 'data-tab="help" aria-expanded="true"' in again.frame


def test_a_new_problem_starts_from_its_nudge(run_cell):
    run_cell("%%exercise phase-1").widget.receive({"do": "rung", "rung": 1})
    assert 'aria-label="Nudge"' in run_cell(WRONG).widget.help


def test_without_solutions_the_ladder_ends_at_the_puzzle(run_cell, folder):
    handout.write(folder, solutions=False)
    bench = run_cell("%%exercise phase-2").widget
    for rung in range(1, 6):
        bench.receive({"do": "rung", "rung": rung})
    assert 'aria-label="Puzzle"' in bench.help
    assert "Solution" not in bench.help
    bench.receive({"do": "last-model"})
    assert bench.sent[-1]["program"] is None
    assert (
        "Compare"
        not in run_cell(f"%%exercise phase-1\n{BUILTIN_CATALOG['phase-1'].solution}").widget.frame
    )


def test_the_checker_judges_the_puzzle_and_the_arrangement_is_kept(run_cell):
    bench = run_cell(WRONG).widget
    bench.receive({"do": "check-puzzle"})
    assert "Not yet" in bench.sent[-2]["judged"]
    arrangement = solved(bench.ladder.puzzle, BUILTIN_CATALOG["phase-1"].solution)
    bench.receive({"do": "arrange", "arrangement": arrangement})
    bench.receive({"do": "arrange", "arrangement": [[0, 0]]})
    again = run_cell(WRONG).widget
    again.receive({"do": "check-puzzle"})
    assert "That works" in again.sent[-2]["judged"]
