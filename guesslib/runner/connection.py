"""The parent's side of the conversation with one worker."""

import json
import os
import time
import weakref
from collections.abc import Callable

from guesslib.runner import limits, processes, protocol
from guesslib.runner.budget import SILENT, Allowance
from guesslib.runner.disk_check import check_temporary_directory
from guesslib.runner.errors import RunnerError
from guesslib.runner.model import Ending, Script, Transcript
from guesslib.runner.processes import Worker

_LAST_WORDS = 2**14  # bytes; faulthandler writes at most a hundred frames
_LAST_WORD_OPENINGS = (b"Stack", b"Timeout", b"Fatal", b"Windows", b"Traceback")
_GARBLED = Ending("killed", message="it interfered with the process that runs it")


class Connection:
    """A worker for one program. All that it uses is taken from the allowance."""

    def __init__(
        self, source: str, allowance: Allowance, start_worker: Callable[[], Worker]
    ) -> None:
        self.owner = os.getpid()
        self._allowance = allowance
        self._opening = protocol.request((str(source), allowance.processor, allowance.waiting))
        self._has_written = False
        self._silence = 0.0  # seconds that we waited for the latest reply
        try:
            self._worker = start_worker()
        except OSError as error:
            raise RunnerError(f"Could not start a process for the program: {error}") from error
        self.close = weakref.finalize(self, _stop, self._worker, self.owner)
        greeting = b""
        try:
            greeting = self._receive(limits.SILENT_SECONDS)
            self.protections: list[str] = json.loads(greeting)
        except (ValueError, OSError) as error:
            self.close()
            detail = greeting.decode(errors="replace").strip() or "it ended without a word"
            raise RunnerError(f"The process that runs programs did not start: {detail}") from error
        except BaseException:
            self.close()
            raise

    def exchange(self, scripts: list[Script]) -> list[Transcript] | Ending:
        """The transcripts of the first few scripts, or the reason why the worker is lost."""
        answer = self._exchange(scripts)
        if "disk" in self.protections:  # its file system is its own
            return answer
        if _has_disk_error(answer):
            check_temporary_directory(limits.DISK_BYTES)
            answer = self._exchange(scripts)  # there is space now, so the error may not recur
        if self._has_written or _has_disk_error(answer):
            check_temporary_directory(limits.DISK_BYTES if _has_disk_error(answer) else 1)
        return answer

    def _exchange(self, scripts: list[Script]) -> list[Transcript] | Ending:
        request, self._opening = self._opening + protocol.scripts(scripts), b""
        allowance = self._allowance
        self._silence = 0.0
        try:
            self._worker.send(request)
            reply = self._receive(min(limits.SILENT_SECONDS, allowance.wall_clock))
        except TimeoutError:
            return SILENT
        except OSError:
            reply = b""
        finally:
            allowance.wall_clock -= self._silence
        if not reply.startswith(b"["):
            allowance.spend(self._silence, 0)  # it could not report, so assume that it worked
            return protocol.death(reply)
        if len(reply) > limits.REPLY_BYTES:
            return _GARBLED
        played, _, report = reply.rpartition(b"\t")
        transcripts, usage = protocol.transcripts(played, len(scripts)), protocol.usage(report)
        if not (transcripts and usage):
            return _GARBLED
        worked, waited, self._has_written = usage
        allowance.spend(worked, waited)
        allowance.keep(transcripts, len(reply))
        return transcripts

    def _receive(self, patience: float) -> bytes:
        """One line of JSON, or whatever else comes before the worker is gone."""
        reply = bytearray()
        while chunk := self._next_chunk(patience):
            reply += chunk
            if not reply.startswith(b"["):
                if len(reply) > _LAST_WORDS or not reply.startswith(_LAST_WORD_OPENINGS):
                    break
                # Windows also reports a fault that ctypes then catches. The worker lives to reply.
                if b"\n[" in reply:
                    break
            elif b"\n" in chunk or len(reply) > limits.REPLY_BYTES:
                break
        return bytes(reply)

    def _next_chunk(self, patience: float) -> bytes:
        while self._silence < patience:
            began = time.monotonic()
            chunk = self._worker.receive()
            # Any longer than a nap, and we were frozen, as when a laptop's lid is closed.
            self._silence += min(time.monotonic() - began, processes.NAP)
            if chunk is not None:
                return chunk
        raise TimeoutError


def _has_disk_error(answer: list[Transcript] | Ending) -> bool:
    return isinstance(answer, list) and any(
        (result.ending.kind, result.ending.name) == ("forbidden", "disk") for result in answer
    )


def _stop(worker: Worker, owner: int) -> None:
    if os.getpid() == owner:  # a fork of ours must leave our workers alone
        worker.stop()
