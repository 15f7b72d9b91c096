"""Help, one rung at a time, with the requirement that is failing now."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from guesslib.checker.verdict import Problem, State, Verdict
from guesslib.course import Exercise, lesson_help

INDENT = "    "
DEEPEST = 8


class Placed(NamedTuple):
    """What is in one gap of the puzzle."""

    piece: int  # an index into Puzzle.pieces
    depth: int


@dataclass(frozen=True)
class Puzzle:
    """A program with gaps, and the pieces that go in them."""

    lines: tuple[str | None, ...]  # None is a gap
    pieces: tuple[str, ...]  # shuffled

    @property
    def start(self) -> list[Placed]:
        """The arrangement that the learner is first given."""
        return [Placed(piece, 0) for piece in range(len(self.pieces))]

    @property
    def stretches(self) -> list[tuple[bool, list[tuple[int, str | None]]]]:
        """The numbered lines in runs, each with whether it is a run of gaps."""
        runs = groupby(enumerate(self.lines, start=1), key=lambda line: line[1] is None)
        return [(is_gap, list(run)) for is_gap, run in runs]

    def fits(self, arrangement: Sequence[Placed]) -> bool:
        """Whether an arrangement uses each piece once, at a depth that the puzzle allows."""
        used = sorted(piece for piece, _ in arrangement)
        depths_fit = all(0 <= depth <= DEEPEST for _, depth in arrangement)
        return used == list(range(len(self.pieces))) and depths_fit

    def program(self, arrangement: Sequence[Placed]) -> str:
        """The whole program, with the gaps filled."""
        fillings = (INDENT * depth + self.pieces[piece] for piece, depth in arrangement)
        return "\n".join(next(fillings) if line is None else line for line in self.lines) + "\n"


def make_puzzle(solution: str, movable: Sequence[str]) -> Puzzle:
    """Cut the movable lines out of a solution. The same solution always gives the same puzzle."""
    lines = solution.strip().split("\n")
    gaps = _find(movable, [line.strip() for line in lines])
    pieces, shuffler = list(movable), random.Random(solution)
    while pieces == list(movable) and len(set(movable)) > 1:
        shuffler.shuffle(pieces)
    return Puzzle(tuple(None if n in gaps else line for n, line in enumerate(lines)), tuple(pieces))


def _find(movable: Sequence[str], lines: list[str]) -> list[int]:
    """Where the movable lines are. A line like `else:` recurs, so take the closest-knit match."""
    matches = []
    for start in range(len(lines)):
        rest = iter(range(start, len(lines)))
        found = [next((n for n in rest if lines[n] == wanted), -1) for wanted in movable]
        if -1 not in found:
            matches.append(found)
    if not matches:
        raise ValueError(f"The model solution does not have these lines in this order: {movable}")
    return min(matches, key=lambda found: found[-1] - found[0])


RUNGS = ("nudge", "hint", "example", "puzzle", "solution")


@dataclass
class HelpPosition:
    """How far a learner has climbed in one exercise. It outlives each run of the cell."""

    furthest: int = 0
    rungs: dict[str, int] = field(default_factory=dict)  # the one last seen, by requirement
    arrangement: list[Placed] | None = None
    is_open: bool = False


@dataclass(frozen=True)
class Ladder:
    """The help that there is for one verdict."""

    topic: str  # a requirement's id
    sentence: str  # empty unless a requirement is failing
    hints: lesson_help.Hints | None
    puzzle: Puzzle | None
    solution: str | None

    @property
    def rungs(self) -> list[str]:
        """The rungs that have something on them."""
        example = self.hints and self.hints.example
        nudge, hint = (self.hints.nudge, self.hints.hint) if self.hints else ("", "")
        contents = (nudge, hint, example, self.puzzle, self.solution)
        return [rung for rung, content in zip(RUNGS, contents, strict=True) if content]


def make_ladder(exercise: Exercise, verdict: Verdict, solutions: bool) -> Ladder:
    """Fit the help to a verdict. After a pass, all that is left is to compare with the model."""
    solution = exercise.solution if solutions else None
    if verdict.status == "pass":
        return Ladder("passed", "", None, None, solution)
    lead, movable = verdict.lead, lesson_help.movable_lines(exercise)
    topic = lead.id if lead else lesson_help.START
    hints = lesson_help.hints(exercise, topic)
    if lead and lead.problem and (nudge := _nudge_beyond_the_lesson(lead.state, lead.problem)):
        hint = f"{lead.problem.message}\n\n{lead.problem.advice}"
        hints = lesson_help.Hints(nudge, hint, hints.example if hints else None)
    puzzle = make_puzzle(exercise.solution, movable) if movable else None
    return Ladder(topic, lead.sentence if lead else "", hints, puzzle, solution)


def _nudge_beyond_the_lesson(state: State, problem: Problem) -> str:
    """A lesson's hints are about faults in the game, and would mislead in these two cases."""
    if state == "unsure":
        return (
            "Your program may well be right. What would make it plain to a stranger who tries it?"
        )
    if problem.python_says.startswith(("SyntaxError", "IndentationError", "TabError")):
        return (
            "Python cannot read the program, so none of it has run. Read the line that it names, "
            "and the line before, one character at a time. How do they differ from the examples?"
        )
    return ""
