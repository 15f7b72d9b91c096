"""A case: one run of a task and what must come of it, as plain data."""

from dataclasses import dataclass, replace

from guesslib.checker.execution import START, Game, Player
from guesslib.runner.model import Script, Steer

Value = int | float | str
Files = tuple[tuple[str, str], ...]  # (name, text)


@dataclass(frozen=True)
class Mistake:
    """What a likely wrong answer gives in one case, and the advice for it."""

    advice: str
    shows: tuple[Value, ...] = ()
    returns: str = ""


@dataclass(frozen=True)
class Case:
    """With a `call` it tries a function, and without one the whole program."""

    lines: tuple[str, ...] = ()
    pauses: tuple[float, ...] = ()
    draws: tuple[tuple[int, int], ...] = ()  # (3, 6) lands on the third of six outcomes
    files: Files = ()
    shows: tuple[Value, ...] = ()
    never: tuple[Value, ...] = ()
    before: tuple[str, ...] = ()  # calls that are made first
    call: str = ""
    returns: str = ""  # a Python literal; empty if any value will do
    leaves: Files = ()
    mistakes: tuple[Mistake, ...] = ()

    def then(self, *lines: str) -> Case:
        """The case with more lines typed at its end."""
        return replace(self, lines=(*self.lines, *lines))


def play_case(player: Player, case: Case, given: str = "") -> Game:
    """Play a case. Its draws are steered one by one, as each may decide what is drawn next."""
    script = Script(case.lines, case.pauses, luck=START.luck, files=case.files, given=given)
    done = 0
    for outcome, size in case.draws:
        ahead = player.play(script).transcript.draws[done:]
        if not ahead:
            break
        # A draw of another size is passed over if it can be: it may only choose a greeting.
        draw = next((each for each in ahead if each.size in (size, None)), ahead[0])
        done += ahead.index(draw) + 1
        steer = Steer(draw.key, (outcome - 0.5) / size, draw.turn)
        script = script._replace(steers=(*script.steers, steer))
    return player.play(script)
