"""Writes requests to a worker, and reads its replies.

A program can write anything in a reply, so nothing there is taken on trust. That is why replies
are JSON, while requests use `marshal`, which is quicker but unsafe to read from a stranger.
"""

import json
import marshal
import re
from itertools import chain, starmap
from math import isfinite
from typing import Any, get_args

from guesslib.runner import limits
from guesslib.runner.model import Draw, Ending, EndingKind, Read, Script, Step, Transcript

_KINDS = frozenset(get_args(EndingKind))
_SURROGATE = re.compile(rb"\\u[dD][89a-fA-F]")
_STACK_LINE = re.compile(rb'File "game\.py", line (\d{1,6}) ')
_MAYBE_INT, _MAYBE_STR = (int, type(None)), (str, type(None))
_new = tuple.__new__  # three times as quick as calling a NamedTuple


def request(message: Any) -> bytes:
    """Its length on a line, and then the message."""
    data = marshal.dumps(message)
    return b"%d\n%b" % (len(data), data)


def scripts(batch: list[Script]) -> bytes:
    """The request to play these. `marshal` takes only plain tuples."""
    rows = [
        (lines, pauses, asides, [*map(tuple, steers)], *rest)
        for lines, pauses, asides, steers, *rest in batch
    ]
    return request(rows)


def transcripts(reply: bytes, most: int) -> list[Transcript] | None:
    """The transcripts in a reply, or None if it is malformed."""
    try:
        parts = json.loads(reply.decode())
        if _SURROGATE.search(reply):  # half a character could not be printed or saved later
            parts = json.loads(json.dumps(parts, ensure_ascii=False).encode("utf-8", "replace"))
        screens, reads, endings, rows = parts
        _require(type(rows) is list and 0 < len(rows) <= most)
        _require_text(screens)
        reads, endings = [*starmap(_read, reads)], [*starmap(_ending, endings)]
        played = [_transcript(row, screens, reads, endings) for row in rows]
        return played if _characters(played) <= limits.REPLY_BYTES else None
    except ValueError, TypeError, IndexError, RecursionError, OverflowError:
        return None


def usage(report: bytes) -> tuple[float, float, bool] | None:
    """Seconds of work and of waiting, and whether files were written. None if it is malformed."""
    try:
        worked, waited, has_written = map(float, report.split())
    except ValueError:
        return None
    return (worked, waited, bool(has_written)) if worked >= 0 and waited >= 0 else None


def death(last_words: bytes) -> Ending:
    """Why a worker died, from the stack that faulthandler wrote as it did."""
    found = _STACK_LINE.search(last_words)
    line = int(found[1]) if found else None
    if last_words.startswith((b"Stack (most recent call first)", b"Timeout (")):
        return Ending("endless", line, message=limits.SLOW_TURN, name="processor")
    return Ending("killed", line, message="Python itself stopped")


def _characters(played: list[Transcript]) -> int:
    """The text that a reply stands for: it could name a long screen or prompt again and again."""
    screens = chain.from_iterable(each.screens for each in played)
    prompts = [read.prompt for each in played for read in each.reads]
    return sum(map(len, chain(screens, prompts)))


def _transcript(
    row: Any, all_screens: list[str], all_reads: list[Read], all_endings: list[Ending]
) -> Transcript:
    screens, typed, reads, ending, draws, microseconds, called_function, steps = row
    ending, turns = all_endings[ending], len(typed)
    _require_text(typed)
    if not (
        len(screens) == turns + 1
        and len(reads) == turns + (ending.kind == "waiting")
        and isfinite(microseconds)
        and type(called_function) is bool
    ):
        raise ValueError
    fields = (
        tuple(map(all_screens.__getitem__, screens)),
        tuple(typed),
        tuple(map(all_reads.__getitem__, reads)),
        ending,
        tuple([_draw(turns, *draw) for draw in draws]) if draws else (),
        microseconds / 1e6,
        called_function,
        tuple([_step(turns, *step) for step in steps]) if steps else (),
    )
    return _new(Transcript, fields)


def _read(site: Any, line: Any, prompt: Any, microseconds: Any) -> Read:
    if not (type(site) is type(prompt) is str and type(line) is int and isfinite(microseconds)):
        raise ValueError
    return _new(Read, (site, line, prompt, microseconds / 1e6))


def _draw(turns: int, key: Any, line: Any, size: Any, turn: Any, seed: Any) -> Draw:
    _require(
        type(key) is str
        and type(line) is type(turn) is int
        and 0 <= turn <= turns
        and (size is None or (type(size) is int and 0 < size <= 2**64))
        and type(seed) in _MAYBE_STR
    )
    return _new(Draw, (key, line, size, turn, seed))


def _ending(
    kind: Any, line: Any, error: Any, message: Any, column: Any, name: Any, variables: Any
) -> Ending:
    _require(
        kind in _KINDS
        and type(line) in _MAYBE_INT
        and type(column) in _MAYBE_INT
        and type(error) is type(message) is type(name) is str
    )
    pairs = _pairs(variables) if variables else ()
    return _new(Ending, (kind, line, error, message, column, name, pairs))


def _step(turns: int, line: Any, function: Any, variables: Any, turn: Any, shown: Any) -> Step:
    _require(type(line) is type(turn) is type(shown) is int and type(function) is str)
    _require(0 <= turn <= turns)
    return Step(line, function, _pairs(variables), turn, shown)


def _pairs(pairs: Any) -> tuple[tuple[str, str], ...]:
    _require(all(type(name) is type(text) is str for name, text in pairs))
    return tuple((name, text) for name, text in pairs)


def _require_text(items: Any) -> None:
    _require(type(items) is list)
    "".join(items)  # raises TypeError unless they are all text


def _require(condition: bool) -> None:
    if not condition:
        raise ValueError
