"""The notebooks that nbval runs: a student's answers, each saved with the output of a pass."""

import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import nbformat
import pytest
from nbval.kernel import CURRENT_ENV_KERNEL_NAME, RunningKernel  # type: ignore[import-untyped]
from nbval.plugin import IPyNbCell, IPyNbFile, NbCellError  # type: ignore[import-untyped]

from guesslib.answers.extraction import Candidate
from guesslib.checker.report import printable
from guesslib.course import Catalog
from guesslib.grading.overrides import Outcome
from guesslib.grading.submissions.student import Student

REVIEW = "REVIEW"
LABELS = {"fail": "FAIL", "missing": "MISSING", "unsure": REVIEW}


class SharedKernel:
    """One kernel serves every student, because their programs run outside it, in the sandbox."""

    def __init__(self, startup_timeout: float) -> None:
        self._startup_timeout = startup_timeout
        self._folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._running: Any = None

    def get(self) -> Any:
        """The kernel. If there is none alive, a new one starts, in an empty folder."""
        if self._running is None or not self._running.is_alive():
            self._running = RunningKernel(
                CURRENT_ENV_KERNEL_NAME, self._folder.name, self._startup_timeout
            )
        return self._running

    def stop(self) -> None:
        if self._running is not None and self._running.is_alive():
            self._running.stop()

    def close(self) -> None:
        self.stop()
        self._folder.cleanup()


class RebuiltNotebook(IPyNbFile):  # type: ignore[misc]
    """One student. No cell depends on another, so xdist may share them out in any way."""

    outcomes: list[Outcome]
    student: Student
    catalog: Catalog
    shared: SharedKernel

    @classmethod
    def of(
        cls,
        student: Student,
        outcomes: list[Outcome],
        catalog: Catalog,
        session: pytest.Session,
        shared: SharedKernel,
    ) -> pytest.Collector:
        # pytest gives "::" and slashes a meaning of their own in a test's id.
        name = printable(student.label).translate(str.maketrans(":/\\\n", "꞉∕∖ "))
        path = session.config.rootpath / name
        notebook: RebuiltNotebook = cls.from_parent(session, path=path, name=name, nodeid=name)
        notebook.student, notebook.outcomes, notebook.shared = student, outcomes, shared
        notebook.catalog = catalog
        return notebook

    def collect(self) -> Iterator[pytest.Item]:
        answers = [outcome.answer for outcome in self.outcomes]
        option = self.config.option
        cells = [
            _cell(answer, self.catalog, option.partial, not option.no_sandbox) for answer in answers
        ]
        self.nb = nbformat.from_dict({"cells": cells})  # type: ignore[no-untyped-call]
        for number, (answer, cell) in enumerate(zip(answers, self.nb.cells, strict=True)):
            # The options are ours alone: neither "# NBVAL_SKIP" nor --nbval-lax changes them.
            options = defaultdict(bool, check=True)
            item = AnswerCell.from_parent(
                self, name=answer.exercise, cell_num=number, cell=cell, options=options
            )
            item.outcome = self.outcomes[number]
            yield item

    def setup(self) -> None:
        """nbval would start a kernel here, beside the student's file."""

    def teardown(self) -> None:
        """The kernel goes on to the next student."""


class AnswerCell(IPyNbCell):  # type: ignore[misc]
    """One student's answer to one exercise."""

    outcome: Outcome

    def setup(self) -> None:
        # After a time-out, nbval would excuse every later cell. They get a new kernel instead.
        if self.outcome.ruling is None:
            self.parent.kernel = self.parent.shared.get()

    def teardown(self) -> None:
        if self.parent.timed_out:
            self.parent.shared.stop()
            self.parent.timed_out = False

    def runtest(self) -> None:
        if ruling := self.outcome.ruling:
            why = f"by ruling. {self.outcome.comment}".strip()
            return self._conclude(ruling.status, str(ruling.score), why)
        try:
            super().runtest()
        except NbCellError as error:
            printed = "".join(out.text for out in self.test_outputs if out.get("name") == "stdout")
            result, _, why = printed.partition("\n")
            status, _, score = result.partition(" ")
            if self.parent.student.may_be_in_group:
                score = ""
            if status not in LABELS:
                status, score = "unsure", ""
                why = f"no verdict was reached. {error} {error.inner_traceback}"
        else:
            status, score, why = "pass", "1", ""
        return self._conclude(status, score, why)

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException]) -> str:
        return printable(str(excinfo.value))

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.nodeid

    def _conclude(self, status: str, score: str, why: str) -> None:
        self.user_properties += [("status", status), ("score", score)]
        if status != "pass":
            pytest.fail(f"{LABELS[status]} {why}", pytrace=False)


def _cell(answer: Candidate, catalog: Catalog, partial: bool, sandbox: bool) -> dict[str, Any]:
    # As a literal, the program gets past IPython unchanged, and can do nothing in the kernel.
    serialized = catalog.serialize(answer.exercise)
    given = (
        answer.exercise,
        answer.source,
        answer.above,
        answer.python,
        serialized,
        partial,
        sandbox,
    )
    source = f"from guesslib.grading.executor import print_verdict\nprint_verdict{given!a}"
    passed = {"output_type": "stream", "name": "stdout", "text": "pass 1\n"}
    return {"cell_type": "code", "source": source, "execution_count": 1, "outputs": [passed]}
