"""Connects every way of reading, printing and clearing the screen to a run's scripted console."""

import builtins
import getpass
import io
import os
import re
import sys
from functools import lru_cache, partial
from typing import Any, NoReturn, Self

from guesslib.runner import limits
from guesslib.runner.model import PAUSE, Ending, Script
from guesslib.runner.worker.clock import Clock
from guesslib.runner.worker.step_counter import Meter, Stop

_CALLERS_IN_A_SITE = 2
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]{6,}>")


class ScriptedConsole:
    """Collects what is shown, and types the script's lines."""

    def __init__(self, meter: Meter, clock: Clock) -> None:
        self._meter = meter
        self._clock = clock
        self.start(Script())

    def start(self, script: Script) -> None:
        """Begin a run."""
        self._script = script
        self._asides = dict(script.asides)
        self._asides_in_a_row = 0
        self._pieces: list[str] = []
        self.shown = 0  # characters in this turn
        self.total = 0  # characters in earlier turns
        self.screens: list[str] = []
        self.typed: list[str] = []
        self.reads: list[tuple[str, int, str, int]] = []  # the fields of Read

    def finish(self) -> None:
        """Close the last screen."""
        # The watchdog may have stopped the run half-way through a read.
        turns = len(self.typed)
        waiting = self._meter.ending is not None and self._meter.ending.kind == "waiting"
        del self.screens[turns:], self.reads[turns + waiting :]
        self.screens.append("".join(self._pieces))

    def write(self, text: str) -> int:
        """Show some text."""
        if self._meter.ending:
            raise Stop
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        if not text:  # as from end="", for each letter of a message that is typed out
            return 0
        if " at 0x" in text:  # print(a_function) must show the same in every run
            text = _ADDRESS.sub(" at 0x7f0000000000>", text)
        self._pieces.append(text)
        length = len(text)
        self.shown += length
        if self.shown > limits.OUTPUT_PER_TURN:
            self._flood(f"{limits.OUTPUT_PER_TURN:,} characters without asking for anything")
        return length

    def read(self, prompt: str) -> str:
        """Show the prompt and type the next line. With no line left, the run ends here."""
        meter, script = self._meter, self._script
        self.write(prompt)
        if self.total + self.shown > limits.OUTPUT_PER_RUN:
            self._flood(f"{limits.OUTPUT_PER_RUN:,} characters in one game")
        place = meter.compiled.places.here(_CALLERS_IN_A_SITE)
        at = self._clock.microseconds() if script.time_reads else 0
        self.reads.append((place.name, place.line, prompt, at))

        aside = self._asides.get(place.name)
        if aside is not None and self._asides_in_a_row < limits.ASIDES_IN_A_ROW:
            self._asides_in_a_row += 1
            answer = aside
        elif aside is None and (used := meter.used) < len(script.lines):
            self._asides_in_a_row = 0
            answer = script.lines[used]
            self._clock.elapsed += script.pauses[used] if used < len(script.pauses) else PAUSE
            meter.used = used + 1
        else:
            meter.end(Ending("waiting", place.line or None))
            raise Stop
        self.screens.append("".join(self._pieces))
        self.typed.append(answer)
        self._pieces.clear()
        self.total += self.shown
        self.shown = 0
        meter.next_turn()
        return answer

    def _flood(self, amount: str) -> None:
        kept = limits.OUTPUT_KEPT_OF_FLOOD
        self._pieces = ["".join(piece[:kept] for piece in self._pieces[:kept])[:kept]]
        self._meter.stop("flood", f"more than {amount}")


# Commands that only dress the terminal, pause it or make it beep. They do nothing here.
_HARMLESS = r"(?:clear|cls|reset|pause|tput|color|title|chcp|mode|echo\.?$)(?:\s[^;&|]*)?|"
_SHELL = r"(?:cmd(?:\.exe)? /c |(?:ba)?sh -c |/usr/bin/|/bin/)?"
_COMMAND = re.compile(f"{_SHELL}(?:{_HARMLESS})", re.IGNORECASE)
_SEPARATOR = re.compile(r"[;&|]+")


class _Stream:
    """What sys.stdin, sys.stdout and sys.stderr have in common."""

    encoding = "utf-8"
    errors = "strict"
    closed = False
    line_buffering = True
    flush = type(None)  # nothing is held back, and this is the quickest call that gives None

    def __init__(self, console: ScriptedConsole, number: int) -> None:
        self._number = number
        self._console = console

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.close()

    def fileno(self) -> int:
        return self._number

    def isatty(self) -> bool:
        return True

    def readable(self) -> bool:
        return self._number == 0

    def writable(self) -> bool:
        return self._number != 0

    def seekable(self) -> bool:
        return False

    def close(self) -> None:
        """The next run needs this stream too."""

    def reconfigure(self, **settings: object) -> None:
        """The console takes any text, so no setting matters."""


class _Bytes(_Stream):
    def write(self, data: bytes) -> int:
        self._console.write(bytes(data).decode("utf-8", "replace"))
        return len(data)

    def readline(self, size: int = -1) -> bytes:
        return (self._console.read("") + "\n").encode("utf-8", "replace")

    read = read1 = readline


class _Text(_Stream):
    def __init__(self, console: ScriptedConsole, number: int) -> None:
        super().__init__(console, number)
        self.buffer = _Bytes(console, number)
        self.write = console.write

    def detach(self) -> _Bytes:
        return self.buffer

    def writelines(self, lines: list[str]) -> None:
        for line in lines:
            self.write(line)

    def readline(self, size: int = -1) -> str:
        sys.stdout.flush()
        return self._console.read("") + "\n"

    __next__ = readline

    def readlines(self) -> list[str]:
        return list(self)

    def read(self, size: int = -1) -> str:
        return "".join(self) if size < 0 else self.readline()[:size]

    def __iter__(self) -> Self:
        return self


def install(console: ScriptedConsole, meter: Meter) -> list[object]:
    """Replace the standard streams and their kin. Returns the new streams."""
    stdin, stdout, stderr = (_Text(console, number) for number in range(3))

    def input(prompt: object = "", /, *more: object, **options: object) -> str:
        if options:
            raise TypeError("input() takes no keyword arguments")
        if more:
            raise TypeError(f"input expected at most 1 argument, got {1 + len(more)}")
        if sys.stdout is not stdout:  # the program has wrapped it, perhaps with a buffer
            sys.stdout.flush()
        return console.read(str(prompt))

    def read_password(
        prompt: str = "Password: ", stream: object = None, *, echo_char: object = None
    ) -> str:
        return input(prompt)

    def exit(code: object = None) -> NoReturn:
        raise SystemExit(code)

    def end_process(status: int = 0) -> NoReturn:
        meter.stop("killed", "it ended its own process", "os._exit")

    input.__qualname__, exit.__qualname__ = "input", "exit"  # as print(input) names them
    vars(builtins).update(input=input, exit=exit, quit=exit)
    vars(sys).update(stdin=stdin, stdout=stdout, stderr=stderr)
    vars(sys).update(__stdin__=stdin, __stdout__=stdout, __stderr__=stderr)
    vars(getpass).update(getpass=read_password, getuser=lambda: "player")
    vars(os).update(
        system=partial(_system, meter),
        _exit=end_process,
        getlogin=lambda: "player",
        get_terminal_size=lambda fd=1: os.terminal_size((80, 24)),
    )
    _connect_descriptors([stdin, stdout, stderr])
    return [stdin, stdout, stderr]


def _connect_descriptors(streams: list[_Text]) -> None:
    """Let the numbers 0, 1 and 2 lead to our streams, as in open(sys.stdout.fileno(), "w")."""
    real_open, real_write = io.open, os.write

    def open(file: Any, mode: str = "r", *more: Any, **options: Any) -> object:
        if type(file) is int and 0 <= file <= 2:
            return streams[file].buffer if "b" in mode else streams[file]
        return real_open(file, mode, *more, **options)

    def write(number: int, data: bytes, /) -> int:
        return streams[1].buffer.write(data) if number in (1, 2) else real_write(number, data)

    vars(builtins)["open"] = vars(io)["open"] = open
    vars(os)["write"] = write


def stub_subprocess(meter: Meter) -> None:
    """Only for the programs that import it: with it comes `threading`, which slows every fork."""
    import subprocess

    def run(args: Any, *more: object, **options: object) -> subprocess.CompletedProcess[str]:
        return subprocess.CompletedProcess(args, _system(meter, args), "", "")

    call = partial(_system, meter)
    vars(subprocess).update(run=run, call=call, check_call=call)
    if sys.platform == "emscripten":  # so that Popen gets as far as the audit hook
        vars(subprocess)["_can_fork_exec"] = True


def _system(meter: Meter, /, args: Any, *more: object, **options: object) -> int:
    meter.charge(100)
    text = " ".join(map(str, args)) if isinstance(args, list | tuple) else str(args)
    if not _is_harmless(text):
        meter.stop("forbidden", "start another program", "program")
    return 0


@lru_cache(maxsize=16)  # a game clears the screen over and over
def _is_harmless(command: str) -> bool:
    return all(_COMMAND.fullmatch(part.strip()) for part in _SEPARATOR.split(command))
