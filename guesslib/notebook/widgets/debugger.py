"""A game, one line at a time: where the program is, its variables, and its output so far."""

from dataclasses import dataclass

from guesslib.notebook import terminal
from guesslib.notebook.interactive_run import Playthrough, play
from guesslib.runner.limits import RECORDED_STEPS
from guesslib.runner.model import Script, Step

LINES_IN_VIEW = 17


@dataclass(frozen=True)
class Variable:
    """A variable at one moment."""

    name: str
    value: str
    changed: bool  # by the line that has just run


@dataclass(frozen=True)
class Moment:
    """Everything that the stepper shows at one position."""

    caption: str
    line: int | None
    listing: list[tuple[int, str]]  # the numbered lines around it
    variables: list[Variable]
    output: list[terminal.Line | None]


def record(source: str, script: Script, lines_above: int = 0) -> Playthrough:
    """Play a game again, recording each step."""
    return play(source, script._replace(trace=True), lines_above)


def last_position(recording: Playthrough) -> int:
    """Positions count from 0. The last is how the game ended."""
    return len(_steps(recording))


def start_of_turn(recording: Playthrough, turn: int) -> int:
    """The first position after `turn` lines were typed, or the last if none was recorded."""
    return sum(step.turn < turn for step in _steps(recording))


def moment(recording: Playthrough, position: int) -> Moment:
    """The moment before one line runs, or else the end."""
    steps, transcript = recording.transcript.steps, recording.transcript
    before = steps[position - 1] if 0 < position <= len(steps) else None
    if position < last_position(recording):
        step = steps[position]
        number = step.line + recording.lines_above
        place = f", inside `{step.function}`" if step.function else ""
        screens = (*transcript.screens[: step.turn], transcript.screens[step.turn][: step.shown])
        return Moment(
            f"Line {number} is about to run{place}.",
            number,
            _listing(recording, number),
            _variables(step, before),
            terminal.draw(screens, transcript.typed),
        )
    caption, line = _ending(recording)
    own_steps = _steps(recording)
    last_run = (own_steps[-1].line if own_steps else 1) + recording.lines_above
    return Moment(
        caption,
        line,
        _listing(recording, line or last_run),
        _variables(steps[-1], before) if steps and not _is_cut_short(recording) else [],
        terminal.draw(transcript.screens, transcript.typed),
    )


def _steps(recording: Playthrough) -> list[Step]:
    """The steps before a line. A finished game has one more, on line 0, for its last variables."""
    return [step for step in recording.transcript.steps if step.line]


def _is_cut_short(recording: Playthrough) -> bool:
    """Whether the game went on after the last step that was recorded."""
    return len(recording.transcript.steps) >= RECORDED_STEPS


def _ending(recording: Playthrough) -> tuple[str, int | None]:
    skip = "This game is long, so here is its end. " if _is_cut_short(recording) else ""
    if recording.waiting:
        line = recording.transcript.reads[-1].line + recording.lines_above
        return f"{skip}Line {line} is waiting for the player to type something.", line
    if problem := recording.problem:
        return f"{skip}The program stopped here. {problem.message}", problem.line
    return f"{skip}The program has finished.", None


def _listing(recording: Playthrough, around: int) -> list[tuple[int, str]]:
    numbered = list(enumerate(recording.cell.rstrip().split("\n"), start=1))
    opening = next((n for n, text in numbered if text.strip() and text.lstrip()[0] != "#"), 1)
    first = max(min(around - LINES_IN_VIEW // 2, len(numbered) - LINES_IN_VIEW + 1), opening)
    return numbered[first - 1 : first - 1 + LINES_IN_VIEW]


def _variables(step: Step, before: Step | None) -> list[Variable]:
    # Coming back from a function brings its caller's variables into view without changing them.
    comparable = before is not None and before.function in ("", step.function)
    old = set(before.variables) if before and comparable else set(step.variables)
    return [Variable(name, value, (name, value) not in old) for name, value in step.variables]
