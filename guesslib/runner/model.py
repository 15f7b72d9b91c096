"""The input and the result of one run of a program."""

from typing import Literal, NamedTuple


class Steer(NamedTuple):
    """Where one random draw lands, once `after` of the script's lines have been typed."""

    key: str  # a Draw.key from an earlier transcript
    position: float  # from 0 up to 1; a draw among n things gives the one at int(position * n)
    after: int = 0


class Script(NamedTuple):
    """The lines typed, the time that they take, and the luck of the draws."""

    lines: tuple[str, ...] = ()
    pauses: tuple[float, ...] = ()  # seconds before each line; the lines past its end take PAUSE
    # (Read.site, line): typed whenever that site reads, in no time and without using up `lines`.
    asides: tuple[tuple[str, str], ...] = ()
    steers: tuple[Steer, ...] = ()  # of those that apply to a draw, the last one wins
    # Where a call's first draw of a size in each turn lands unless it is steered. Further ones in
    # the same turn follow `seed`. None leaves every draw to real generators, started from `seed`.
    luck: float | None = None
    seed: int = 0
    clock: float = 1_750_000_000.0  # time.time() when the program starts
    trace: bool = False  # record Transcript.steps
    list_draws: bool = True  # record Transcript.draws
    files: tuple[tuple[str, str], ...] = ()  # (name, text): in its folder when the program starts
    given: str = ""  # code that runs first, unseen, to define functions for the program
    time_reads: bool = True  # record Read.at


PAUSE = 1.0


class Read(NamedTuple):
    """One time that the program asked for a line."""

    site: str  # names the call and its two nearest callers; the same in every run of a program
    line: int
    prompt: str  # what was passed to input(); it is also the end of the screen before this read
    at: float  # seconds since the start, when the program began to wait. See Script.time_reads


class Draw(NamedTuple):
    """One random choice."""

    key: str  # the call, its size, and how many such draws there had already been in this turn
    line: int
    size: int | None  # how many outcomes it has; None for a fraction, as from random()
    turn: int  # how many lines had been typed, asides included
    seed: str | None  # the repr of what the program itself seeded this generator with


EndingKind = Literal[
    "finished",  # ran to its end, or called exit()
    "waiting",  # asked for a line when the script had no more
    "crashed",  # an exception that it did not catch
    "unparsable",  # Python cannot compile it
    "endless",  # too many steps, or too much processor time, without asking for a line
    "flood",  # too much output
    "memory",  # too much memory
    "killed",  # it left the game: os._exit(), a debugger, or a crash of Python
    "forbidden",  # it tried something that a game may not, such as starting a program
    "timeout",  # we gave up on it, which shows nothing to be wrong with it
]


class Ending(NamedTuple):
    """How a run ended, and where in the program."""

    kind: EndingKind
    line: int | None = None
    error: str = ""  # the exception's class, as in "NameError"
    message: str = ""  # Python's own message, or the limit that was reached
    column: int | None = None
    name: str = ""  # the name, attribute or module that was not found
    # For "forbidden", `name` is "file" (elsewhere), "files" (too many or too large), "program",
    # "disk" (its file system is full), "network", "signal", "thread", "settings", "terminal" or
    # "system" (any other call).
    # For "killed", it is the call that did it, if that is known: "os._exit", "breakpoint".
    # For "endless", it is "" (steps), "processor" (time) or "blocked" (asleep for good).
    # For "timeout", it is what ran out: "processor", "waiting", "transcripts" or "clock".
    variables: tuple[tuple[str, str], ...] = ()  # (name, type) in scope at a crash


class Step(NamedTuple):
    """The moment before one line ran."""

    line: int  # 0 for the final state of a program that finished
    function: str  # "" at the top level
    variables: tuple[tuple[str, str], ...]  # (name, short repr)
    turn: int  # the output so far is screens[:turn], and `shown` characters of screens[turn]
    shown: int


class Transcript(NamedTuple):
    """screens[i] was shown before typed[i]; the last screen follows the last line typed."""

    screens: tuple[str, ...]  # always one more than typed
    typed: tuple[str, ...]  # asides included
    reads: tuple[Read, ...]  # one for each line typed, and one more if the run ended waiting
    ending: Ending
    draws: tuple[Draw, ...] = ()  # in order; of a long series, only the first and the last few
    seconds: float = 0.0  # on the virtual clock, from the start to the ending
    called_function: bool = False  # a function written with `def` in the program was called
    steps: tuple[Step, ...] = ()


# A run that ends in one of these ways took long or took its worker with it.
SLOW_ENDINGS: frozenset[EndingKind] = frozenset({"endless", "flood", "memory", "killed", "timeout"})
