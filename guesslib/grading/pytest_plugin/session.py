"""A pytest session that grades: it collects students in place of files."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest

from guesslib.checker.report import printable
from guesslib.grading import CannotGrade
from guesslib.grading.custom_exercises import load_grading_catalog
from guesslib.grading.executor import judge_here, probe_sandbox
from guesslib.grading.overrides import Overrides, match_overrides, read_sheet
from guesslib.grading.previous_results import read_previous_results
from guesslib.grading.pytest_plugin.collection import REVIEW, RebuiltNotebook, SharedKernel
from guesslib.grading.submissions.loader import load_submissions
from guesslib.runner import RunnerError


class GradingSession:
    """The hooks that are in force under --grade. Each of xdist's workers has its own."""

    def __init__(self, config: pytest.Config) -> None:
        option, here = config.option, config.invocation_params.dir
        if not config.pluginmanager.has_plugin("nbval"):
            raise pytest.UsageError("--grade needs the nbval plugin, which is turned off.")
        paths = [here / Path(path).expanduser() for path in option.grade]
        exercises = option.exercises and here / Path(option.exercises).expanduser()
        with _as_usage_error():
            self.catalog = catalog = load_grading_catalog(exercises, paths)
        roster = option.roster and here / Path(option.roster).expanduser()
        with (
            _as_usage_error(),
            load_submissions(paths, catalog, option.assign, roster=roster) as roll,
        ):
            self.sandbox_warning = probe_sandbox(not option.no_sandbox).warning
            get_verdict = partial(judge_here, catalog=catalog, sandbox=not option.no_sandbox)
            overrides = Overrides(catalog, partial=option.partial)
            if option.rulings is not None:
                rulings_path = here / Path(option.rulings).expanduser()
                previous = read_previous_results(rulings_path.parent)
                roll = replace(roll, students=previous.add_former_ids(roll.students))
                sheet = read_sheet(rulings_path)
                overrides = match_overrides(sheet, roll, previous, catalog, option.partial)
            self.notes = [*roll.notes, *overrides.notes]
            self.outcomes = {}
            for submission in roll:
                student = submission.student
                outcomes = [
                    overrides.select_answer(student, shortlist, get_verdict)
                    for shortlist in submission.shortlists
                ]
                texts = [*submission.warnings, *(text for one in outcomes for text in one.warnings)]
                self.notes += [f"{student.label}: {text}" for text in texts]
                self.outcomes[student] = outcomes
        config.args = []
        self.kernel = SharedKernel(config.option.nbval_kernel_startup_timeout)
        config.add_cleanup(self.kernel.close)

    @pytest.hookimpl(tryfirst=True)
    def pytest_make_collect_report(
        self, collector: pytest.Collector
    ) -> pytest.CollectReport | None:
        """Answer for the session itself, so that pytest never looks into a folder."""
        if not isinstance(collector, pytest.Session):
            return None
        notebooks: list[pytest.Item | pytest.Collector] = [
            RebuiltNotebook.of(student, outcomes, self.catalog, collector, self.kernel)
            for student, outcomes in self.outcomes.items()
        ]
        return pytest.CollectReport(collector.nodeid, "passed", None, notebooks)

    @pytest.hookimpl(tryfirst=True)
    def pytest_report_teststatus(self, report: pytest.TestReport) -> tuple[str, str, str] | None:
        properties = getattr(report, "user_properties", ())
        if report.when == "call" and ("status", "unsure") in map(tuple, properties):
            return "failed", "R", REVIEW
        return None

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        if lines := [*filter(None, [self.sandbox_warning]), *self.notes]:
            terminalreporter.section("warnings from grading", yellow=True)
            terminalreporter.line(printable("\n".join(lines)))


@contextmanager
def _as_usage_error() -> Iterator[None]:
    try:
        yield
    except (CannotGrade, RunnerError, OSError) as error:
        raise pytest.UsageError(printable(str(error))) from None
