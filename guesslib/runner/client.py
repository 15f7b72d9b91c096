"""A learner's program, ready to be played any number of times."""

import os
import threading
from collections.abc import Iterable
from typing import Self

from guesslib.runner import limits
from guesslib.runner.budget import Allowance
from guesslib.runner.connection import Connection
from guesslib.runner.model import SLOW_ENDINGS, Ending, Script, Transcript
from guesslib.runner.sandboxing import open_connection

_TOO_LONG = Ending(
    "unparsable", message=f"the program is longer than {limits.SOURCE_CHARACTERS:,} characters"
)


class Program:
    """Plays scripts against one source text, in a worker that starts when it is first needed.

    `bounded` is for one whole check: time and memory are then limited over all of its runs.
    """

    def __init__(self, source: str, *, bounded: bool = False) -> None:
        if not isinstance(source, str):
            raise TypeError(f"A program's source must be text, not {type(source).__name__}.")
        self.source = source
        self._allowance = Allowance.for_a_check() if bounded else None
        self._connection: Connection | None = None
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.close()

    def close(self) -> None:
        """Stop the worker. Another one starts if the program is run again."""
        connection, self._connection = self._connection, None
        if connection:
            connection.close()

    def run(self, script: Script) -> Transcript:
        """Play one script."""
        return self.run_all([script])[0]

    def run_all(self, scripts: Iterable[Script]) -> list[Transcript]:
        """Play each script from a fresh start.

        Once a run ends in one of the SLOW_ENDINGS, the scripts after it are not played:
        each gets that same transcript.
        """
        scripts = list(scripts)
        if len(self.source) > limits.SOURCE_CHARACTERS:
            return [_bare(_TOO_LONG)] * len(scripts)
        played: list[Transcript] = []
        size = len(scripts)
        is_retry = False
        with self._lock:
            while len(played) < len(scripts):
                batch = scripts[len(played) : len(played) + size]
                answer = self._play(batch)
                if isinstance(answer, Ending):
                    # A worker may be killed from outside, so only a repeat is the program's fault.
                    in_doubt = len(batch) > 1 or (answer.kind == "killed" and not is_retry)
                    if in_doubt and answer.kind != "timeout":
                        size = 1  # find out which script it was that took the worker down
                        is_retry = True
                        continue
                    answer = [_bare(answer)]
                played += answer
                is_retry = False
                if played[-1].ending.kind in SLOW_ENDINGS:
                    self.close()
                    played += [played[-1]] * (len(scripts) - len(played))
        return played

    def _play(self, scripts: list[Script]) -> list[Transcript] | Ending:
        if self._allowance and (ending := self._allowance.used_up()):
            return [_bare(ending)]
        try:
            if not self._connection or self._connection.owner != os.getpid():
                self._connection = open_connection(self.source, self._allowance or Allowance())
            answer = self._connection.exchange(scripts)
        except BaseException:  # Ctrl-C above all: the worker may be in the middle of a run
            self.close()
            raise
        if isinstance(answer, Ending):
            self.close()
        return answer


def _bare(ending: Ending) -> Transcript:
    return Transcript(("",), (), (), ending)


def run(source: str, script: Script) -> Transcript:
    """Play one script against a program."""
    with Program(source) as program:
        return program.run(script)
