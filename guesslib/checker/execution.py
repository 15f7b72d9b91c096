"""Builds inputs, runs them against one program, and caches the results."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from guesslib.checker.nlp.tokenizer import tidy
from guesslib.checker.verdict import Example
from guesslib.runner import Program
from guesslib.runner.model import SLOW_ENDINGS, Draw, Ending, Read, Script, Steer, Transcript
from guesslib.runner.terminal import plain


class Game:
    """One run, counted in moves: the script's own lines, without its automatic answers."""

    def __init__(self, script: Script, transcript: Transcript) -> None:
        self.script = script
        self.transcript = transcript
        self.waiting = transcript.ending.kind == "waiting"
        self.broke = not self.waiting and transcript.ending.kind != "finished"
        self.hung = transcript.ending.kind in SLOW_ENDINGS
        # Where the run has got to: the read that it waits at, or else how it ended.
        self.place: str = transcript.reads[-1].site if self.waiting else transcript.ending.kind
        # For each move, its turn in the transcript; then the turn of the last screen.
        self.turns = self._turns()
        self.moves = len(self.turns) - 1  # how many of the script's lines the program read

    def _turns(self) -> Sequence[int]:
        typed = len(self.transcript.typed)
        if not self.script.asides:
            return range(typed + 1)
        asides, reads = dict(self.script.asides), self.transcript.reads
        return [turn for turn in range(typed) if reads[turn].site not in asides] + [typed]

    def read(self, move: int) -> Read | None:
        """The read that took this move, or that is waiting for it."""
        if move < self.moves or (move == self.moves and self.waiting):
            return self.transcript.reads[self.turns[move]]
        return None

    def shown(self, move: int) -> str:
        """All that was shown between the move before and this one."""
        if not self.script.asides:
            return tidy(self.transcript.screens[move])
        return "\n".join(tidy(self.transcript.screens[turn]) for turn in self._turns_before(move))

    @property
    def last_shown(self) -> str:
        """All that was shown after the last move."""
        return self.shown(self.moves)

    def example(self, move: int | None = None, blame: str = "") -> Example:
        """The game as evidence, marked before that move, at the line that holds `blame`."""
        screens = tuple(map(plain, self.transcript.screens))
        turns = self._turns_before(self.moves if move is None else min(move, self.moves))
        for turn in turns if blame else ():
            for index, line in enumerate(screens[turn].split("\n")):
                if blame in tidy(line):
                    return Example(self.script, screens, self.transcript.typed, turn, index)
        return Example(self.script, screens, self.transcript.typed, turns[-1])

    def prompt_example(self) -> Example:
        """The game as evidence, marked at the prompt that it ends with."""
        example = self.example()
        return replace(example, marked_line=example.screens[-1].rstrip().count("\n"))

    def _turns_before(self, move: int) -> range:
        return range(self.turns[move - 1] + 1 if move else 0, self.turns[move] + 1)


LUCK = 0.365372  # where draws land: 37 out of 100, off centre and with room on both sides
PAUSE = 0.23  # seconds a line: so few that a time on the screen is never taken for a count
QUICKLY = 0.1  # seconds to answer a question on the way
START = Script(luck=LUCK, clock=1_750_000_036.365365, list_draws=False, time_reads=False)

Steers = tuple[Steer, ...]


def then(script: Script, *lines: object, pause: float = PAUSE) -> Script:
    """The script with more lines typed, each after that pause."""
    typed, pauses, *rest = script  # quicker than _replace, which matters at this rate
    fields = (typed + tuple(map(str, lines)), pauses + (pause,) * len(lines), *rest)
    return tuple.__new__(Script, fields)


def answer(script: Script, line: str) -> Script:
    """The script with one more line, typed quickly."""
    return then(script, line, pause=QUICKLY)


def cut(script: Script, moves: int) -> Script:
    """The script with only its first few lines."""
    return script._replace(lines=script.lines[:moves], pauses=script.pauses[:moves])


def steered(script: Script, steers: Steers) -> Script:
    """The script with these draws steered too."""
    if not steers:
        return script
    typed, pauses, asides, earlier, *rest = script
    return tuple.__new__(Script, (typed, pauses, asides, earlier + steers, *rest))


def with_draws(script: Script) -> Script:
    """The script that also lists its random draws."""
    return script._replace(list_draws=True)


def timed(script: Script, time_reads: bool = True) -> Script:
    """The script that also records when each read began, or that no longer does."""
    return script._replace(time_reads=time_reads)


class Broke(Exception):
    """The program crashed, or went over a limit, on input that it should have coped with."""

    def __init__(self, game: Game) -> None:
        super().__init__(game.transcript.ending.kind)
        self.game = game


class Player:
    """Runs each script once."""

    def __init__(self, program: Program) -> None:
        self.stalled: Game | None = None  # a game so costly that no other is played after it
        self._program = program
        self._games: dict[Script, Game] = {}
        self._queue: list[Script] = []

    @property
    def is_repeatable(self) -> bool:
        """Whether no game so far ran out of time or memory, or lost its worker."""
        endings = (game.transcript.ending.kind for game in self._games.values())
        return not self.stalled and "killed" not in endings

    def play(self, script: Script) -> Game:
        """The game that this script gives."""
        return self._games.get(script) or self.play_all([script])[0]

    def play_all(self, scripts: Sequence[Script]) -> list[Game]:
        """The games, played in one batch. In a batch, a game that hangs raises Broke."""
        if needed := [script for script in scripts if script not in self._games]:
            self._run(needed)
        games = []
        for game in map(self._games.__getitem__, scripts):
            if game.hung and len(scripts) > 1:
                raise Broke(game)
            games.append(game)
        return games

    def prefetch(self, scripts: Iterable[Script]) -> None:
        """Play these along with the next game, since one batch is much quicker than many."""
        self._queue += scripts

    def _run(self, needed: list[Script]) -> None:
        if self.stalled:
            raise Broke(self.stalled)
        queued, self._queue = [s for s in self._queue if s not in self._games], []
        batch = list(dict.fromkeys(needed + queued))
        for script, transcript in zip(batch, self._program.run_all(batch), strict=True):
            game = Game(script, transcript)
            if game.hung and _is_costly(transcript.ending):
                self.stalled = game
                raise Broke(game)
            self._games[script] = game
            if game.hung:  # the rest of the batch was not really played
                return

    def play_through(self, script: Script) -> Game:
        """The game, which must not break."""
        game = self.play(script)
        if game.broke:
            raise Broke(game)
        return game

    def draws(self, script: Script) -> tuple[Draw, ...]:
        """The random draws of that game. They are listed only on request, as there may be many."""
        return self.play(with_draws(script)).transcript.draws

    def read_times(self, script: Script) -> list[float]:
        """When each read of that game began. Without their times, most reads are alike."""
        return [read.at for read in self.play(timed(script)).transcript.reads]


def _is_costly(ending: Ending) -> bool:
    """Whether the run took seconds, or all its memory."""
    return ending.kind in ("memory", "timeout") or ending.name in ("processor", "blocked")
