"""What a program may still use, over all of its games and all of its workers."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from typing import Self

from guesslib.runner import limits
from guesslib.runner.model import Ending, Transcript

SILENT = Ending("timeout", message="the computer took too long to run it", name="clock")
_RECORD_BYTES = 250  # of memory for a read or a draw, with its strings


@dataclass
class Allowance:
    """Seconds and bytes that are left. As it comes, it bounds only what one worker may use."""

    processor: float = limits.CPU_SECONDS_IN_ALL
    waiting: float = inf
    wall_clock: float = inf
    memory: float = inf

    @classmethod
    def for_a_check(cls) -> Self:
        """The bounds on one whole check."""
        return cls(
            limits.CPU_SECONDS_IN_ALL,
            limits.WAITING_SECONDS_IN_ALL,
            limits.SILENT_SECONDS,
            limits.TRANSCRIPT_BYTES_IN_ALL,
        )

    def spend(self, worked: float, waited: float) -> None:
        """Count the seconds that a worker used."""
        self.processor -= worked
        self.waiting -= waited

    def keep(self, transcripts: Sequence[Transcript], reply_bytes: int) -> None:
        """Count the memory that these take. A reply's length stands for the fields left out."""
        size = 0
        for transcript in transcripts:
            size += sum(map(str.__sizeof__, transcript.screens))
            size += _RECORD_BYTES * (len(transcript.reads) + len(transcript.draws))
        self.memory -= max(size, reply_bytes)

    def used_up(self) -> Ending | None:
        """How every further run ends, once something has run out."""
        if self.processor <= 0:
            return Ending("timeout", message=limits.SLOW_IN_ALL, name="processor")
        if self.waiting <= 0:
            return Ending("timeout", message=limits.LONG_WAITS, name="waiting")
        if self.memory <= 0:
            return Ending("timeout", message=limits.LARGE_TRANSCRIPTS, name="transcripts")
        return SILENT if self.wall_clock <= 0 else None
