"""What a verdict is worth: all or nothing, or with --partial a share of the point."""

from dataclasses import dataclass
from functools import cache
from itertools import takewhile

from guesslib.checker.requirements import asks, runs
from guesslib.checker.verdict import Status, Verdict
from guesslib.course import EXERCISES, Exercise, get_previous_step

POINTS: dict[Status, int | None] = {"pass": 1, "fail": 0, "missing": 0, "unsure": None}


@dataclass(frozen=True, slots=True)
class Credit:
    """What a failing answer earns: `base`, and `pot` shared over `out_of` requirements."""

    base: int = 0  # in hundredths, as is the pot
    pot: int = 0
    met: int = 0
    out_of: int = 0
    new: tuple[str, ...] = ()  # the IDs of the requirements that this step brings

    @property
    def score(self) -> float:
        """Rounded down, so that only a pass earns 1."""
        return tidy_score((self.base + self.pot * self.met // (self.out_of or 1)) / 100)


def score_of(verdict: Verdict, exercise: Exercise, partial: bool) -> float | None:
    """From 0 to 1, or None while it is unsure."""
    if partial and verdict.status == "fail":
        return credit_for(verdict, exercise).score
    return POINTS[verdict.status]


def credit_for(failed: Verdict, exercise: Exercise) -> Credit:
    """A requirement that was not reached earns nothing. One that could not be read counts."""
    counted, new = _counted(exercise), new_requirements(exercise)
    missed = {one.id for one in failed.requirements if one.state == "not met"}
    met = {one.id for one in failed.requirements if one.state in ("met", "unsure")} & counted.keys()
    if missed - counted.keys():  # it cannot be played
        return Credit()
    # An old slip can keep a new requirement from being reached, so one that is met has to do.
    if met.intersection(new) and not missed.intersection(new):
        return Credit(70, 30, len(met), len(counted), new)
    return Credit(0, 50 if new else 100, len(met), len(counted), new)


@cache
def new_requirements(exercise: Exercise) -> tuple[str, ...]:
    """Those that the step before did not have. Empty for an exercise that builds on nothing."""
    before = get_previous_step(exercise)
    # A class may come to the first step of a track from anywhere earlier in the course.
    earlier = [before] if before else takewhile(lambda one: one is not exercise, EXERCISES.values())
    known = {sentence for step in earlier for sentence in step.sentences.values()}
    asked = _counted(exercise)
    new = tuple(id for id, sentence in asked.items() if sentence not in known)
    return new if before or len(new) < len(asked) else ()


@cache
def _counted(exercise: Exercise) -> dict[str, str]:
    """The sentences by ID, but for running and asking, which earn nothing by themselves."""
    basics = (runs.template, asks.template)
    return {id: sentence for id, sentence in exercise.sentences.items() if sentence not in basics}


def tidy_score(points: float) -> float:
    """Without the noise of adding fractions, and written as 1 rather than 1.0."""
    points = round(points, 2)
    return int(points) if points == int(points) else points
