"""`guesslib.progress()`: a map of the course, and the lesson to do next."""

from dataclasses import dataclass
from itertools import groupby, pairwise
from pathlib import Path

from guesslib.course import (
    EXERCISES,
    Catalog,
    Exercise,
    get_previous_step,
    is_blank,
    load_handout_catalog,
)
from guesslib.course.cells import read_answer
from guesslib.notebook import api, documents, passed_games, saved_games
from guesslib.notebook.api import Link, link_after, link_to
from guesslib.notebook.display import show
from guesslib.notebook.error_display import without_traceback
from guesslib.notebook.widgets.lesson_update import offer_update

CHANGED = "done, but changed since"
STANDINGS = {"pass": "done", "fail": "started", "unsure": "unsure", "missing": "to do"}


@dataclass(frozen=True)
class MapEntry:
    """One step on the map."""

    exercise: Exercise
    standing: str
    passed_at: float | None = None

    @property
    def link(self) -> Link:
        """The way to its lesson."""
        return link_to(self.exercise)

    @property
    def has_passed(self) -> bool:
        """Whether there is a passing game, in its cell or kept."""
        return self.passed_at is not None

    @property
    def is_begun(self) -> bool:
        """Whether an answer has been run."""
        return self.standing != "to do"


@without_traceback()
def progress() -> None:
    """Show a map of the course, with how far each step has come."""
    catalog = load_handout_catalog()
    stops = []
    for id in catalog.get_step_ids():
        with without_traceback():  # one faulty file of an instructor's must not cost the whole map
            stops.append(_stop(catalog[id]))
    practice = {
        step: [_stop(catalog[id]) for id in catalog.get_practice_ids(step)]
        for step in catalog.get_step_ids()
    }
    # The guessing game ends with its closing notebook, unless the learner has gone beyond it.
    game = [stop for stop in stops if stop.exercise.id in EXERCISES]
    is_beyond = any(stop.is_begun for stop in stops if stop not in game)
    by_track = groupby(stops, key=lambda stop: stop.exercise.track)
    show(
        "progress.html",
        "\n".join(f"{stop.link.text} ({stop.standing})" for stop in stops),
        tracks={track: list(steps) for track, steps in by_track},
        changed=[stop.link for stop in stops if stop.standing == CHANGED],
        practice=practice,
        onward=_onward(stops if is_beyond else game, catalog),
    )
    if api.current is None:  # or else the set-up cell has made the offer
        offer_update()


def has_changed(exercise: Exercise) -> bool:
    """Whether a step's answer cell, as far as can be told from here, holds no passing game."""
    return passed_games.status(exercise.id, _latest_answer(exercise)) != "pass"


def _stop(exercise: Exercise) -> MapEntry:
    if kept := passed_games.last(exercise.id):
        return MapEntry(exercise, CHANGED if has_changed(exercise) else "done", kept.saved_at)
    return MapEntry(
        exercise, STANDINGS[passed_games.status(exercise.id, saved_games.load(exercise.id) or "")]
    )


def _latest_answer(exercise: Exercise) -> str:
    """The answer as it was last run, or as it is in the lesson if that was saved later."""
    lesson = link_to(exercise).file
    if lesson is None or saved_games.modified_at(Path(lesson)) <= saved_games.last_run_at(
        exercise.id
    ):
        return saved_games.load(exercise.id) or ""
    answers = filter(None, (read_answer(cell.text) for cell in documents.code_cells(Path(lesson))))
    bodies = [answer.body for answer in answers if answer.argument.lower() == exercise.id]
    return next((body for body in reversed(bodies) if not is_blank(body)), "")


def _onward(stops: list[MapEntry], catalog: Catalog) -> Link | None:
    """Carry on from the latest pass. A look into some far lesson does not move the learner."""
    passed = [stop for stop in stops if stop.has_passed]
    latest = max(reversed(passed), key=lambda stop: stop.passed_at or 0, default=None)
    ahead = [stop for stop in stops[stops.index(latest) if latest else 0 :] if not stop.has_passed]
    if not ahead:
        return link_after(stops[-1].exercise, catalog)
    # Between tracks the learner may choose, and has chosen the first that they have begun.
    openings = [stop for stop in ahead if get_previous_step(stop.exercise) is None]
    here = ahead[0]
    if here in openings:
        here = next((stop for stop in openings if stop.is_begun), here)
    # Someone who is stuck, or whose games cannot be read, moves on without a pass.
    for stop, following in pairwise(ahead):
        if stop is here and stop.is_begun and following.is_begun:
            here = following
    return here.link
