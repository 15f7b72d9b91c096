"""Play a learner's strategy against every secret, in the runner.

No secret is ever chosen, so there is none to steal. Each guess is followed three ways: it was
right, the secret is lower, or the secret is higher. Every number ends exactly one of those games.
Each game is replayed from its start, so a strategy may remember things in global variables.
"""

import re
import time
from dataclasses import dataclass, replace
from typing import NamedTuple

from guesslib.checker.diagnostics import explain
from guesslib.checker.verdict import Problem
from guesslib.runner import Program, run
from guesslib.runner.model import Ending, Script, Transcript

PATIENCE = 30  # seconds for all the games together
SEED = 1  # under seed 0, random guessing happens to open with 50, and looks like a plan

# Goes after the learner's code. It reads a range, and reports the guess in its next prompt.
REFEREE = """
import builtins as _python
_report = ""
while True:
    _low, _high = _python.map(_python.int, _python.input(_report).split())
    _guess = next_guess(_low, _high)
    _report = _python.repr(_guess)[:40]
    if _python.isinstance(_guess, _python.str):
        _report = "the string " + _report
"""

HEADER = "`def next_guess(low, high):`"
BOTH_ENDS = (
    "`low` and `high` can each be the secret, so leave neither out. `randrange` and `range` stop "
    "before their second number. `random.randint(low, high)` includes it."
)
NO_FUNCTION = Problem(
    "I could not find a function called `next_guess` that takes two numbers.",
    advice=f"Begin it with {HEADER} at the very start of a line.",
)
PEEKING = Problem(
    "Nice try! But there is no secret here to find: I only tell your function `low` and `high`.",
    advice="The good news is that those two are all that a perfect player needs.",
)
ASKING = Problem(
    "Your strategy called `input`, but it plays alone, and nobody is there to type.",
    advice="Work the guess out from `low` and `high`, then `return` it.",
)
QUITTING = Problem(
    "Your strategy ended the program in the middle of a game.",
    advice="Use `return` to hand back a guess. I will stop calling when it is right.",
)
ENDLESS = Problem(
    "Your strategy went on and on without making a guess, so I stopped it.",
    advice="It needs no loop. Return one guess, and I will call it again for the next one.",
)
SLOW = Problem(
    f"Your strategy was still thinking after {PATIENCE} seconds, so I stopped it.",
    advice="It is called for every guess of every game, so give it less to do each time.",
)


class Hunt(NamedTuple):
    """The ranges that a strategy has been given, and its guess in each but the last."""

    ranges: tuple[tuple[int, int], ...]
    guesses: tuple[int, ...] = ()

    @property
    def script(self) -> Script:
        """What the referee is told."""
        return Script(lines=tuple(f"{low} {high}" for low, high in self.ranges), seed=SEED)

    def after_missing(self, guess: int) -> list[Hunt]:
        """The ways that the game can go on: one for each side where numbers are left."""
        low, high = self.ranges[-1]
        sides = [(low, guess - 1), (guess + 1, high)]
        guesses = (*self.guesses, guess)
        return [Hunt((*self.ranges, side), guesses) for side in sides if side[0] <= side[1]]


@dataclass(frozen=True)
class Success:
    """A strategy found every secret."""

    hunts: dict[int, tuple[int, ...]]  # secret: the guesses, in order of secret
    uses_luck: bool
    printed: str  # by the strategy, in its longest game


@dataclass(frozen=True)
class Failure:
    """A strategy could not finish some game."""

    problem: Problem
    game: Hunt | None = None
    printed: str = ""


def try_out(source: str, secrets: range) -> Success | Failure:
    """Play the `next_guess` that this source defines against each of the secrets."""
    # Alone first, so that an unfinished last line cannot run on into the referee.
    alone = run(source, Script())
    if alone.ending.kind != "finished":
        return Failure(why_it_stopped(source, alone.ending), printed=printed_in(alone))
    with Program(f"{source}\n{REFEREE}") as program:
        return play_every_game(program, source, secrets)


def play_every_game(program: Program, source: str, secrets: range) -> Success | Failure:
    """All first guesses, then all second guesses, and so on, so a failure's game is short."""
    deadline = time.monotonic() + PATIENCE
    games = [Hunt(((secrets[0], secrets[-1]),))]
    hunts, uses_luck = {}, False
    while games:
        game = games.pop(0)
        transcript = program.run(game.script)
        guess = read_guess(transcript, source, game)
        if isinstance(guess, Problem):
            return Failure(guess, game, printed_in(transcript))
        if time.monotonic() > deadline:
            return Failure(SLOW)
        hunts[guess] = (*game.guesses, guess)
        uses_luck = uses_luck or bool(transcript.draws)
        games += game.after_missing(guess)
    return Success(dict(sorted(hunts.items())), uses_luck, printed_in(transcript))


def read_guess(transcript: Transcript, source: str, game: Hunt) -> int | Problem:
    """The strategy's latest guess, or what was wrong with it."""
    if asked := [read for read in transcript.reads if is_learners(read.line, source)]:
        return replace(ASKING, line=asked[0].line)
    low, high = game.ranges[-1]
    secret_is = f"the secret had to be {low if low == high else f'from {low} to {high}'}"
    if transcript.ending.kind != "waiting":
        problem = why_it_stopped(source, transcript.ending)
        # It drew well from a wider range, so its two ends are the right way round.
        if game.guesses and re.match(r"(Value|Index)Error: .*empty", problem.python_says):
            message = f"Your strategy had no number to choose from when {secret_is}."
            return replace(problem, message=message, advice=BOTH_ENDS)
        return problem

    report = transcript.reads[-1].prompt
    if not re.fullmatch(r"-?[0-9]+", report):
        return not_a_guess(report)
    if not low <= int(report) <= high:
        again = " again" if int(report) in game.guesses else ""
        return Problem(
            f"Your strategy guessed {report}{again}, but {secret_is}.",
            advice="Return a number from `low` to `high`. They change after every miss.",
        )
    return int(report)


def not_a_guess(report: str) -> Problem:
    """What to say about something that is not a whole number."""
    if report == "None":
        return Problem(
            "Your strategy gave back `None`, which is what a function gives without a `return`.",
            advice="Printing a guess is not enough. Every way through must end in `return`.",
        )
    if re.fullmatch(r"-?[0-9]+\.[0-9]+", report):
        return Problem(
            f"Your strategy guessed {report}, but a guess must be a whole number, with no point.",
            advice="`/` always gives a float. `//` divides and drops the fraction: `7 // 2` is 3.",
        )
    shown = re.sub(r" at 0x\w*", "", report)  # an address means nothing, and changes every run
    return Problem(
        f"Your strategy gave back {shown}, which is not a whole number.",
        advice="Return one whole number, with no quotes round it.",
    )


def why_it_stopped(source: str, ending: Ending) -> Problem:
    """What to say about a run that ended before its guess."""
    line = ending.line if is_learners(ending.line, source) else None
    missing = ending.name or ending.message
    match ending:
        case Ending(kind="waiting"):
            return replace(ASKING, line=line)
        case Ending(kind="finished"):
            return QUITTING
        case Ending(kind="endless" | "flood") | Ending(error="RecursionError"):
            return replace(ENDLESS, line=line)
        case Ending(error="NameError" | "KeyError") if "secret" in missing.lower():
            return replace(PEEKING, line=line)
        case Ending(error="NameError" | "TypeError") if line is None:
            return NO_FUNCTION
    return explain(source, ending._replace(line=line))


def is_learners(line: int | None, source: str) -> bool:
    """Is this a line of the strategy, rather than of the referee?"""
    return line is not None and line <= source.count("\n") + 1


def printed_in(transcript: Transcript) -> str:
    """What the strategy printed, without the referee's prompts."""
    screens = list(transcript.screens)
    for index, read in enumerate(transcript.reads):
        screens[index] = screens[index].removesuffix(read.prompt)
    return "".join(screens)
