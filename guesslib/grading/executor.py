"""Gets a verdict on each distinct answer, from the cache or from an Executor."""

import logging
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager, nullcontext
from functools import lru_cache
from typing import IO

from guesslib.answers.extraction import Candidate
from guesslib.answers.python_version import allow_for_python
from guesslib.answers.selection import Shortlist
from guesslib.checker.report import report
from guesslib.checker.verdict import Finding, Problem, Verdict
from guesslib.course import Catalog
from guesslib.course.catalog import SerializedCatalog
from guesslib.grading import CannotGrade
from guesslib.grading.cache import Store, write_store
from guesslib.grading.scoring import score_of
from guesslib.grading.submissions.loader import SubmissionAnswers
from guesslib.grading.temporary_store import Shelf
from guesslib.runner import (
    RunnerError,
    SandboxStatus,
    SandboxUnavailableError,
    get_sandbox_status,
    require_sandbox,
)

Answer = tuple[str, str, SerializedCatalog, bool]  # the arguments of `judge`


def probe_sandbox(sandbox: bool) -> SandboxStatus:
    """Describe where `judge` runs programs. Raise CannotGrade if a `sandbox` cannot be had."""
    with _confine_programs(sandbox):
        return get_sandbox_status()


@contextmanager
def _confine_programs(sandbox: bool) -> Iterator[None]:
    try:
        with require_sandbox() if sandbox else nullcontext():
            yield
    except SandboxUnavailableError as error:
        raise CannotGrade(
            f"{error} Or pass --no-sandbox, if you trust every program with your files."
        ) from None


def judge(exercise: str, source: str, serialized: SerializedCatalog, sandbox: bool) -> Verdict:
    """The learner's own verdict. A fault of ours goes to review, and does not stop the class.

    `serialized` must define `exercise` if it is custom: this process may be on another machine.
    """
    try:
        with _confine_programs(sandbox):
            return Catalog.deserialize(serialized).get_exercise(exercise).check(source)
    except OSError, RunnerError, CannotGrade:
        raise  # the machine's trouble, such as a full disk, is no verdict on anybody
    except Exception as error:
        logging.getLogger(__name__).exception("The checker raised on an answer to %s", exercise)
        problem = Problem(
            "The checker broke down on this answer, so a person has to look at it.",
            python_says=f"{type(error).__name__}: {error}",
        )
        finding = Finding("checked", "The checker can play it.", "unsure", problem)
        return Verdict(exercise, "unsure", (finding,), is_repeatable=False)


def judge_each(*answers: Answer) -> list[Verdict]:
    """One task for an executor."""
    return [judge(*answer) for answer in answers]


class Dispatch:
    """The answers that are out, by their keys. Each task holds up to `together` of them."""

    def __init__(self, executor: Executor, together: int, catalog: Catalog, sandbox: bool) -> None:
        self._catalog = catalog
        self._sandbox = sandbox
        self._executor = executor
        self._together = together
        self._unsent: dict[bytes, Answer] = {}
        self._sent: dict[bytes, tuple[Future[list[Verdict]], int]] = {}  # and where in the list

    def __contains__(self, key: bytes) -> bool:
        return key in self._sent or key in self._unsent

    def add(self, program: Candidate) -> None:
        serialized = self._catalog.serialize(program.exercise)
        self._unsent[program.key] = (program.exercise, program.source, serialized, self._sandbox)
        if len(self._unsent) == self._together:
            self.send()

    def send(self) -> None:
        """Wait no longer for a task to fill."""
        if self._unsent:
            future = self._executor.submit(judge_each, *self._unsent.values())
            self._sent |= {key: (future, index) for index, key in enumerate(self._unsent)}
            self._unsent.clear()

    def is_pending(self, key: bytes) -> bool:
        """Whether taking this verdict would mean waiting."""
        return key in self._unsent or (key in self._sent and not self._sent[key][0].done())

    def take(self, key: bytes) -> Verdict:
        """Wait for this verdict."""
        if key in self._unsent:
            self.send()
        future, index = self._sent[key]
        verdict = future.result()[index]
        del self._sent[key]
        return verdict

    def cancel(self) -> None:
        for future, _ in self._sent.values():
            future.cancel()


# Enough to keep a cluster busy while we wait for one slow answer, and few enough to hold.
ANSWERS_IN_FLIGHT = 500

_judge_once = lru_cache(maxsize=4096)(judge)


def judge_here(answer: Candidate, catalog: Catalog, sandbox: bool) -> Verdict:
    """The verdict, from this process and not from an executor."""
    verdict = _judge_once(
        answer.exercise, answer.source, catalog.serialize(answer.exercise), sandbox
    )
    return allow_for_python(verdict, answer, probe_sandbox(sandbox).python_version)


def print_verdict(
    exercise: str,
    source: str,
    above: str,
    python: tuple[int, ...],
    serialized: SerializedCatalog,
    partial: bool,
    sandbox: bool,
) -> None:
    """What a cell of a rebuilt notebook runs: the status and the score, and for a problem, why."""
    catalog = Catalog.deserialize(serialized)
    verdict = judge_here(Candidate(exercise, source, python=python), catalog, sandbox)
    score = score_of(verdict, catalog[exercise], partial)
    print(verdict.status, "" if score is None else score)
    if verdict.status != "pass":
        print(report(verdict.moved_down(above.count("\n")), above + source))


class ClassVerdicts:
    """The verdicts on a class's programs, each reached once or taken from the store."""

    def __init__(self, store: Store, dispatch: Dispatch, runtime: tuple[int, int]) -> None:
        self._runtime = runtime
        self._store = store
        self._dispatch = dispatch
        self._stored_as: dict[bytes, str] = {}
        self._shelf: Shelf[Verdict] = Shelf()

    def on(self, program: Candidate) -> Verdict:
        """The verdict on a program of a submission that `judge_all` has given back."""
        return allow_for_python(self._shelf[program.key], program, self._runtime)

    def kept_pass(self, shortlist: Shortlist) -> Candidate | None:
        """Where no answer passes: a program from games/passed/ that really does."""
        return next((one for one in self._fallbacks(shortlist) if self._passes(one)), None)

    def judge_all(self, class_: Iterable[SubmissionAnswers]) -> Iterator[SubmissionAnswers]:
        """Give back each submission, in order, once its programs are judged."""
        answered = self._judge(class_, lambda shortlist: shortlist.finalists)
        return self._judge(answered, self._fallbacks)

    def save(self, stream: IO[bytes]) -> None:
        """Write the store for the next run, and close the old one so that it can be replaced."""
        names = sorted(self._stored_as.items())  # whatever order the verdicts were asked for in
        write_store(stream, ((name, self._shelf[key]) for key, name in names))
        self._store.close()

    def close(self) -> None:
        self._store.close()
        self._dispatch.cancel()
        self._shelf.close()

    def _fallbacks(self, shortlist: Shortlist) -> tuple[Candidate, ...]:
        kept = shortlist.kept_passes
        return () if kept and any(map(self._passes, shortlist.finalists)) else kept

    def _passes(self, program: Candidate) -> bool:
        return self.on(program).status == "pass"

    def _judge(
        self,
        submissions: Iterable[SubmissionAnswers],
        programs_of: Callable[[Shortlist], Iterable[Candidate]],
    ) -> Iterator[SubmissionAnswers]:
        waiting: deque[tuple[SubmissionAnswers, list[bytes]]] = deque()
        for submission in submissions:
            programs = {one.key: one for each in submission.shortlists for one in programs_of(each)}
            for program in programs.values():
                self._ask_about(program)
            waiting.append((submission, list(programs)))
            while waiting and (
                len(waiting) * len(submission.shortlists) > ANSWERS_IN_FLIGHT
                or not any(map(self._dispatch.is_pending, waiting[0][1]))
            ):
                yield self._judged(*waiting.popleft())
        self._dispatch.send()
        while waiting:
            yield self._judged(*waiting.popleft())

    def _ask_about(self, program: Candidate) -> None:
        if program.key in self._stored_as:
            return
        name = self._stored_as[program.key] = self._store.name_for(program)
        if stored := self._store.get(name):
            self._shelf[program.key] = stored
        else:
            self._dispatch.add(program)

    def _judged(self, submission: SubmissionAnswers, keys: list[bytes]) -> SubmissionAnswers:
        for key in keys:
            if key in self._dispatch:
                self._shelf[key] = self._dispatch.take(key)
        return submission
