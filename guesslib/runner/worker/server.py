"""Serves one program: reads batches of scripts, and answers with their transcripts.

The worker says which protections are in force, is sent the source and the seconds that it may work
and wait, and then answers each list of scripts with one line of JSON: the different screens,
reads and endings, and then the transcripts, which refer to those by number. There are fewer
transcripts than scripts when a run went over a limit or the reply grew large. After the JSON come a
tab, the seconds worked and waited since the last reply, and 1 or 0 for whether files were written.
"""

import gc
import importlib
import io
import json
import marshal
import os
import sys
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import count
from pathlib import Path

from guesslib.runner.model import SLOW_ENDINGS, Script
from guesslib.runner.workdir import GameFolder
from guesslib.runner.worker.executor import ScriptRunner
from guesslib.runner.worker.sandbox import Sandbox
from guesslib.runner.worker.watchdog import Watchdog, disarm_signals

_LARGE_REPLY = 2**20  # characters of output
# Imported once by a zygote, they cost each game that uses them nothing.
_POPULAR = ("math", "string", "secrets", "timeit", "dataclasses", "platform", "textwrap")
# Bound now, because a program may replace what is in these modules.
_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode
_decode = marshal.loads
_as_script = partial(tuple.__new__, Script)
_write, leave = os.write, os._exit


def prepare() -> ScriptRunner:
    """Do all that does not depend on the program."""
    runner = ScriptRunner()
    disarm_signals()
    for name in [name for name in sys.modules if name.partition(".")[0] == "guesslib"]:
        del sys.modules[name]
    sys.dont_write_bytecode = True
    sys.unraisablehook = lambda unraisable: None  # a stopped program's __del__ raises Stop
    return runner


def warm_up(runner: ScriptRunner) -> None:
    """Do what is worth doing only in an interpreter that many workers will be copies of."""
    for name in _POPULAR:
        importlib.import_module(name)
    runner.rehearse()
    gc.collect()
    gc.freeze()  # a worker's collector then leaves all this, and its shared pages, alone
    gc.set_threshold(20_000)  # a batch of transcripts is many small objects, and no garbage


def serve(runner: ScriptRunner, sandbox: Sandbox, path: str, requests: int, replies: int) -> None:
    """Serve until the parent hangs up. The program's folder will be made at `path`."""
    for _ in converse(runner, sandbox, path, requests, replies):
        pass


def converse(
    runner: ScriptRunner, sandbox: Sandbox, path: str, requests: int, replies: int
) -> Iterator[None]:
    """Serve, and pause after each reply: in a browser, a worker cannot wait for a request."""
    try:
        folder = GameFolder(path)
        protections = sandbox.enter(path)
    except OSError as error:
        _send(replies, str(error))
        return
    watchdog = Watchdog(runner.meter, replies)
    _send(replies, _encode(protections))
    yield
    with io.BufferedReader(io.FileIO(requests)) as stream:
        messages = (_decode(stream.read(int(length))) for length in stream)
        source, *seconds = next(messages)
        watchdog.allow(*seconds)
        with watchdog:
            runner.load(source, folder)
        for rows in messages:
            with watchdog:
                scripts = list(map(_as_script, rows))
                played = _encode(_play(runner, scripts))
                worked, waited = watchdog.report()
                _send(replies, f"{played}\t{worked} {waited} {runner.has_written:d}")
            yield


def _play(runner: ScriptRunner, scripts: list[Script]) -> tuple[list[object], ...]:
    """The games of a batch share most of their screens, reads and endings, so each is sent once."""
    all_screens, all_reads, all_endings = _numbering(), _numbering(), _numbering()
    batch: list[object] = []
    size = 0
    for script in scripts:
        screens, typed, reads, ending, draws, time, called, steps = runner.play(script)
        shown = [*map(all_screens.__getitem__, screens)]
        asked = [*map(all_reads.__getitem__, reads)]
        batch.append((shown, typed, asked, all_endings[ending], draws, time, called, steps))
        size += sum(map(len, screens)) + 50 * len(draws) + 500 * len(steps)
        if ending.kind in SLOW_ENDINGS or size > _LARGE_REPLY:
            break
    return [*all_screens], [*all_reads], [*all_endings], batch


def _numbering() -> dict[object, int]:
    """Gives each new key the next number."""
    return defaultdict(count().__next__)


def _send(channel: int, message: str) -> None:
    data = memoryview(message.encode("utf-8", "replace") + b"\n")
    while data:
        data = data[_write(channel, data) :]


def silence_standard_streams() -> None:
    """Point descriptors 0, 1 and 2 at nothing."""
    nothing = os.open(os.devnull, os.O_RDWR)
    for number in range(3):
        os.dup2(nothing, number)
    os.close(nothing)


def main() -> None:
    """A spawned worker, whose parent is on its standard input and output.

    The folder for its folder is an argument.
    """
    requests, replies = os.dup(0), os.dup(1)
    path = str(Path(sys.argv[2], "game"))
    sandbox = Sandbox(sys.argv[2])
    runner = prepare()
    silence_standard_streams()
    try:
        serve(runner, sandbox, path, requests, replies)
    finally:
        leave(0)
