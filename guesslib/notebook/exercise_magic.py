"""`%%exercise ID`: judge the cell's program, save it, and offer a console and help."""

import logging

from guesslib.checker.verdict import Status
from guesslib.course import Exercise, UnknownExercise, is_blank, load_handout_catalog
from guesslib.course.exercise import lesson_of
from guesslib.notebook import api, passed_games, saved_games
from guesslib.notebook.display import notify
from guesslib.notebook.interactive_run import as_in_cell
from guesslib.notebook.verdict_view import show_verdict
from guesslib.notebook.widgets.exercise import Workbench

# A learner gets an unsure verdict for a bug in the checker, and not its traceback.
logging.getLogger("guesslib").addHandler(logging.NullHandler())


def run_cell(line: str, cell: str, lines_above: int) -> None:
    """Deal with one run of an answer cell."""
    catalog = load_handout_catalog()
    taught = api.taught_here(catalog)
    first_line = f"`%%exercise {taught[0] if taught else 'phase-1'}`"
    try:
        exercise = catalog.get_exercise(line)
    except UnknownExercise as error:
        cause = error if line.strip() else "I need to know which exercise this is."
        mend = "In this lesson, the first line should be" if taught else "A first line looks like"
        notify(f"{cause}\n\n{mend} {first_line}. Your program starts on the line under it.")
        return

    # A cell that was copied from the last lesson must not replace that lesson's saved game.
    belongs = not taught or lesson_of(exercise.id) in taught
    if belongs:
        notice = _save(exercise, cell)
    else:
        notice = (
            f"This cell says `%%exercise {exercise.id}`, which is another lesson's exercise, so it "
            f"is checked against that one and is not saved as your answer. To answer this "
            f"lesson's, change that line to {first_line}."
        )
    if notice:
        notify(notice)

    verdict = exercise.check(cell).moved_down(lines_above)
    not_kept = _keep(exercise, cell, verdict.status, belongs)
    show_verdict(verdict, as_in_cell(cell, lines_above), api.link_after(exercise, catalog))
    if not_kept:
        notify(not_kept)
    has_lapsed = belongs and verdict.status != "pass" and passed_games.last(exercise.id) is not None
    if has_lapsed:
        notify(
            f"You passed this step before, and that {verdict.noun} is safe. But it is this cell "
            f"that counts. To put that {verdict.noun} in it again, "
            'press the "Bring back" button below.'
        )
    saved = saved_games.in_use() and not notice and not is_blank(cell)
    Workbench(exercise, cell, lines_above, verdict, saved, has_lapsed).show()


def _save(exercise: Exercise, cell: str) -> str:
    """Save the answer before it is judged, in case that is interrupted. Returns any notice."""
    try:
        passed_games.keep_saved(exercise.id)
        return saved_games.save(exercise.id, cell)
    except OSError as error:
        return (
            f"I could not save your program as `{saved_games.path(exercise.id).as_posix()}` "
            f"({error.strerror}). It is still here in the notebook, but this step may not show "
            "in your progress."
        )


def _keep(exercise: Exercise, cell: str, status: Status, belongs: bool) -> str:
    """Keep the answer for good, if it is worth keeping. Returns any notice."""
    try:
        passed_games.keep(exercise.id, cell, status, as_last=belongs)
    except OSError as error:
        return (
            f"I could not keep a copy of this program in `{passed_games.FOLDER.as_posix()}` "
            f"({error.strerror}). Copy it somewhere safe before you change it."
        )
    return ""
