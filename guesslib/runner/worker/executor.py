"""Plays scripts against one program."""

import atexit
import builtins
import gc
import sys
import warnings
from contextlib import suppress
from contextvars import Context
from types import ModuleType
from typing import Any

from guesslib.runner import limits
from guesslib.runner.model import Ending, Script
from guesslib.runner.workdir import GameFolder
from guesslib.runner.worker import isolation, stdio, termination
from guesslib.runner.worker.audit_hook import Guard
from guesslib.runner.worker.clock import Clock
from guesslib.runner.worker.disk_quota import DiskQuota
from guesslib.runner.worker.instrumentation import CALL, CATCH, FILENAME, LOOP, Compiled
from guesslib.runner.worker.isolation import Snapshot, is_plain
from guesslib.runner.worker.randomness import Draws
from guesslib.runner.worker.stdio import ScriptedConsole
from guesslib.runner.worker.step_counter import Meter, Stop
from guesslib.runner.worker.tracing import Tracer

_FINISHED = Ending("finished")
_PATH = f"./{FILENAME}"  # relative, so that it is the same in every worker
_REHEARSAL = "import random\nrandom.randint(1, 9)\nwhile True:\n    print(int(input('?')))"

Played = tuple[Any, ...]  # the fields of a Transcript, for JSON, with times in microseconds


class ScriptRunner:
    """Takes over this interpreter's streams, clocks and generators, for good."""

    def __init__(self) -> None:
        self.meter = meter = Meter()
        self._clock = Clock(meter)
        self._draws = Draws(meter)
        self._console = ScriptedConsole(meter, self._clock)
        self._quota = DiskQuota(meter)
        self.has_written = False  # whether any run has changed a file
        self._guard = Guard(meter, self._quota)
        self._fault: Ending | None = None
        warnings.simplefilter("ignore")  # they differ between versions of Python
        self._clock.install()
        self._draws.install()
        self._quota.install()
        self._streams = stdio.install(self._console, meter)
        vars(builtins).update({LOOP: meter.loop, CALL: meter.call, CATCH: meter.catch})
        vars(sys).update(
            argv=[FILENAME],
            breakpointhook=lambda *args, **options: meter.stop_at_debugger("breakpoint"),
            setrecursionlimit=meter.set_frames,
            getrecursionlimit=lambda: meter.frames,
        )

    def load(self, source: str, folder: GameFolder) -> None:
        """Compile the program, which will run in that folder. Call this once."""
        self._folder = folder
        self._quota.directory = folder.path
        folder.move_in()
        self._guard.install(folder)
        self._compile(source)

    def rehearse(self) -> None:
        """Play a small game of our own, after which Python runs the engine's code more quickly."""
        self._compile(_REHEARSAL)
        for _ in range(20):
            self.play(Script(("1", "2"), luck=0.5))

    def _compile(self, source: str) -> None:
        self.meter.set_frames(limits.FRAMES)
        try:
            self.meter.compiled = compiled = Compiled(source.removeprefix("\ufeff"))
        except Exception as error:
            self._fault = termination.unparsable(error)
            return
        if "platform" in compiled.imports:
            import platform

            platform.uname()  # it keeps the answer, for which Windows has to start a program
        if "subprocess" in compiled.imports:
            stdio.stub_subprocess(self.meter)
        if not is_plain(compiled):  # a plain game imports nothing that could be refused
            isolation.install()
        self._snapshot = Snapshot(compiled, self._streams)

    def play(self, script: Script) -> Played:
        """Run the program once."""
        if self._fault:
            return ([""], [], [], self._fault, [], 0, False, [])
        meter, console = self.meter, self._console
        console.start(script)
        self._clock.start(script.clock)
        self._draws.start(script)
        tracer = Tracer(meter, console) if script.trace else None
        main = sys.modules["__main__"] = ModuleType("__main__")
        scope = meter.compiled.places.scope = vars(main)
        scope["__file__"], scope["__builtins__"] = _PATH, builtins

        meter.guarded = True
        error = Context().run(self._execute, script, scope, tracer)  # for decimal's state
        self._snapshot.restore()
        if error is not None and meter.ending is _FINISHED:
            meter.ending = termination.crash(error, meter.compiled)
        if tracer and meter.ending is _FINISHED and tracer.steps and not tracer.full:
            tracer.record(0, "", termination.learners(scope))
        console.finish()
        del error
        self._clear_away(scope)
        return (
            console.screens,
            console.typed,
            console.reads,
            meter.ending,
            self._draws.listed(),
            self._clock.microseconds(),
            meter.calls > 0,
            tracer.steps if tracer else (),
        )

    def _provide(self, script: Script, scope: dict[str, Any]) -> None:
        """This runs under the guard, so the files are cleared away like the program's own."""
        for name, text in script.files:
            with open(name, "w", encoding="utf-8") as file:  # noqa: PTH123
                file.write(text)
        if script.given:
            exec(script.given, scope)

    def _clear_away(self, scope: dict[str, Any]) -> None:
        """See to it that nothing of this run prints, writes or is read during the next."""
        scope.clear()
        self._quota.release_files()
        if self.meter.compiled.has_finalizers or self._guard.written:
            gc.collect()
        self.meter.guarded = False
        if self._guard.written:
            self.has_written = True
            self._quota.finish_run()
            self._guard.written.clear()
            self._folder.empty()

    def _execute(
        self, script: Script, scope: dict[str, Any], tracer: Tracer | None
    ) -> BaseException | None:
        """Run the program to an ending. Returns the exception that it died of, if any."""
        meter, settrace = self.meter, sys.settrace
        try:
            try:
                meter.start()
                self._provide(script, scope)
                if tracer:
                    settrace(tracer)
                exec(meter.compiled.code, scope)
            except SystemExit as leaving:
                if isinstance(leaving.code, str):
                    self._console.write(leaving.code + "\n")
            finally:
                meter.compiled.places.top = None
                if tracer:
                    settrace(None)
                if sys.stdout is not self._streams[1]:
                    with suppress(Exception):
                        sys.stdout.flush()
            if "atexit" in meter.compiled.imports:
                atexit._run_exitfuncs()
        except Stop:
            pass
        except MemoryError as error:
            meter.end(termination.crash(error, meter.compiled))
        except BaseException as error:
            return error
        finally:
            meter.end(_FINISHED)
        return None
