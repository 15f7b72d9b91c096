"""Grades a class from end to end."""

import json
import os
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

from guesslib.answers.selection import Shortlist
from guesslib.course import Catalog
from guesslib.grading import CannotGrade, WorkerDied
from guesslib.grading.cache import Store, checker_version
from guesslib.grading.custom_exercises import load_grading_catalog
from guesslib.grading.executor import ANSWERS_IN_FLIGHT, ClassVerdicts, Dispatch, probe_sandbox
from guesslib.grading.gradebook import Gradebook, Mark, Row
from guesslib.grading.lms.feedback_export import (
    FEEDBACK_ZIP,
    add_reply,
    notes_on_replies,
    takes_reply,
)
from guesslib.grading.lms.grade_export import DEFAULT_TITLE, GradeExporter
from guesslib.grading.overrides import (
    Outcome,
    Overrides,
    Sheet,
    bind_typed_rows,
    match_overrides,
    read_sheet,
)
from guesslib.grading.previous_results import RESULTS_JSON
from guesslib.grading.process_pool import answers_in_a_task, every_core
from guesslib.grading.reports.csv_export import as_text, render_grades
from guesslib.grading.reports.html import feedback_paths, render_page
from guesslib.grading.reports.output_directory import (
    RULINGS,
    STORE,
    OutputDirectory,
    open_output_directory,
)
from guesslib.grading.reports.regressions import describe_regressions
from guesslib.grading.reports.similarity.detector import DuplicateDetector
from guesslib.grading.reports.statistics import Insights
from guesslib.grading.submissions.file_tree import RESULTS_MARK
from guesslib.grading.submissions.loader import SubmissionAnswers, SubmissionSet, load_submissions
from guesslib.grading.submissions.student import Student

FORMAT = 1

PathName = str | os.PathLike[str]
FileVersion = tuple[int, int] | None


def grade_class(
    path: PathName | Iterable[PathName],
    out: PathName,
    *,
    assign: str | Iterable[str] | None = None,
    exercises: PathName | None = None,
    roster: PathName | None = None,
    partial: bool = False,
    title: str = DEFAULT_TITLE,
    sandbox: bool = True,
    executor: Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Gradebook:
    """Grade the folder, zip or notebook at `path`, and write the results to the folder `out`.

    Several paths, such as a download and a late hand-in, make one class. `assign`, `exercises`,
    `roster`, `partial` and `title` are the options of `guesslib grade`, and `sandbox=False` is
    its --no-sandbox.

    `executor` does the judging, and is left running; the default uses every core. `progress` is
    told how many students are done, and of how many. If this raises, `out` is as it was.
    """
    paths = [Path(path)] if isinstance(path, str | os.PathLike) else list(map(Path, path))
    out = Path(out)
    if any(one.resolve() in (out.resolve(), out.resolve() / "feedback") for one in paths):
        raise CannotGrade("The results need a folder of their own, apart from the class's.")
    catalog = load_grading_catalog(None if exercises is None else Path(exercises), paths)
    with ExitStack() as stack:
        roster_path = None if roster is None else Path(roster)
        submissions = stack.enter_context(
            load_submissions(paths, catalog, assign, out, roster_path)
        )
        exporter = GradeExporter.create(submissions.roster, title, len(submissions.assigned))
        output = stack.enter_context(open_output_directory(out))
        students = output.previous.add_former_ids(submissions.students)
        submissions = replace(submissions, students=students)
        pages = feedback_paths(students)
        uploads = sorted(set(exporter.select_filenames(students).values()))
        if any(map(takes_reply, students)):
            uploads.append(FEEDBACK_ZIP)
        output.check_conflicts(
            [RESULTS_JSON, "report.html", "grades.csv", *uploads, *pages.values()]
        )
        rulings_version = _get_file_version(out / RULINGS)
        sheet = Sheet() if rulings_version is None else read_sheet(out / RULINGS)
        overrides = match_overrides(sheet, submissions, output.previous, catalog, partial)

        try:
            with ExitStack() as judging:
                batch_size = 1
                if executor is None:
                    answer_count = len(students) * len(submissions.assigned)
                    executor = judging.enter_context(every_core(answer_count))
                    batch_size = answers_in_a_task(min(answer_count, ANSWERS_IN_FLIGHT))
                probe = executor.submit(probe_sandbox, sandbox)  # where the programs will run
                checker = executor.submit(checker_version).result()
                status = probe.result()
                assigned = [catalog[id] for id in submissions.assigned]
                store = Store(out / STORE, f"{checker} {status.runtime_id}", assigned)
                dispatch = Dispatch(executor, batch_size, catalog, sandbox)
                verdicts = ClassVerdicts(store, dispatch, status.python_version)
                stack.callback(verdicts.close)
                insights = Insights(DuplicateDetector(catalog))
                run = _Run(catalog, submissions, overrides, verdicts, output, pages, insights)
                judged = verdicts.judge_all(submissions)
                rows = run.write_students(judged, progress or (lambda done, total: None))
        except BrokenExecutor as error:
            raise WorkerDied(f"A process that was grading has died: {error}") from error
        with output.stage_stream(STORE) as stream:
            verdicts.save(stream)
        exports = exporter.export(rows)
        for name, content in exports.files.items():
            output.stage(name, content)
        notes = [*submissions.notes, *overrides.notes, *filter(None, [status.warning])]
        notes += [*exports.notes, *notes_on_replies(students)]
        backup_path, backup_notes = _plan_backup(output, rows)
        notes += [*backup_notes, *_stage_rulings(output, sheet, rulings_version)]
        book = Gradebook(
            out, submissions.assigned, rows, tuple(notes), tuple(uploads), submissions.roster
        )
        run.write_class(book)
        edited_names = output.publish(backup_path)
    edits = [f"A file that you had edited is kept as {name}." for name in edited_names]
    return replace(book, notes=(*book.notes, *edits))


def _plan_backup(output: OutputDirectory, rows: Sequence[Row]) -> tuple[Path | None, list[str]]:
    """Return where to keep the previous results, and a note on why, if there is any reason to."""
    reasons = list(describe_regressions(output.previous, rows))
    if reasons:
        reasons.append(
            "If that is not what you meant, give every path and option of the last run again: "
            "guesslib grade DOWNLOAD LATE-HAND-IN --out DIR."
        )
    if output.has_lost_manifest:
        reasons.append(
            f"The hidden file {RESULTS_MARK} is missing or damaged, as after a copy that skips "
            "hidden files, so it is not known which results you have edited."
        )
    if not reasons:
        return None, []
    path = output.find_backup_path()
    return path, [f"{' '.join(reasons)} The earlier results are kept in the subfolder {path.name}."]


def _stage_rulings(output: OutputDirectory, sheet: Sheet, version: FileVersion) -> list[str]:
    """Stage `sheet`, or else the file as the instructor saved it during the run. Return notes."""
    notes = []
    if (new_version := _get_file_version(output.path / RULINGS)) != version:
        notes.append(f"{RULINGS} was saved during grading. Grade again to apply it.")
        # Rows that were typed meanwhile are about the results that this run replaces.
        sheet = read_sheet(output.path / RULINGS) if new_version else Sheet()
        bind_typed_rows(sheet, output.previous)
    if sheet.changed or new_version is None:
        output.stage(RULINGS, sheet.encode())
    return notes


@dataclass
class _Run:
    """Turns verdicts into staged files."""

    catalog: Catalog
    submissions: SubmissionSet
    overrides: Overrides
    verdicts: ClassVerdicts
    output: OutputDirectory
    pages: dict[str, str]
    insights: Insights

    def write_students(
        self, judged: Iterable[SubmissionAnswers], progress: Callable[[int, int], object]
    ) -> tuple[Row, ...]:
        """Write each student's feedback, and their line of results.json, as verdicts come in."""
        rows: list[Row] = []
        progress(0, len(self.submissions.students))
        with ExitStack() as files:
            results = files.enter_context(self.output.stage_stream(RESULTS_JSON))
            if any(map(takes_reply, self.submissions.students)):
                stream = files.enter_context(self.output.stage_stream(FEEDBACK_ZIP))
                replies = files.enter_context(zipfile.ZipFile(stream, "w"))
            assigned = json.dumps(self.submissions.assigned)
            results.write(f'{{"format": {FORMAT}, "assigned": {assigned}, "students": ['.encode())
            for submission in judged:
                row, marks = self._grade(submission)
                page = render_page("feedback.html", row=row, marks=marks)
                self.output.stage(row.feedback, page)
                if takes_reply(row.student):
                    add_reply(replies, row, marks, page)
                separator = ",\n" if rows else "\n"
                results.write((separator + json.dumps(row.to_dict(marks))).encode())
                self.insights.add(row.student, marks)
                rows.append(row)
                progress(len(rows), len(self.submissions.students))
            detector = self.insights.duplicates
            alike = json.dumps([group.to_dict() for group in detector.get_duplicate_groups()])
            models = json.dumps([group.to_dict() for group in detector.get_model_solution_groups()])
            results.write(f'\n], "alike": {alike}, "model_solution": {models}}}\n'.encode())
        return tuple(rows)

    def write_class(self, book: Gradebook) -> None:
        self.output.stage("grades.csv", render_grades(book))
        report = render_page(
            "report.html",
            book=book,
            catalog=self.catalog,
            pages=self.pages,
            missed=self.insights.most_missed(),
            reviews=self._reviews(),
            tips=self.insights.tips,
            glossaries=self.insights.glossaries,
            alike=self.insights.duplicates.get_duplicate_groups(),
            models=self.insights.duplicates.get_model_solution_groups(),
        )
        self.output.stage("report.html", report)

    def _grade(self, submission: SubmissionAnswers) -> tuple[Row, list[Mark]]:
        student, marks, warnings = submission.student, [], list(submission.warnings)
        for shortlist in submission.shortlists:
            outcome = self.overrides.select_answer(student, shortlist, self.verdicts.on)
            marks.append(mark := self._mark(student, outcome))
            warnings += outcome.warnings
            if mark.status != "pass":
                warnings += self._about_kept_pass(shortlist)
            if mark.status == "unsure" and not outcome.has_row:
                self._ask_for_ruling(student, mark)
        statuses = {mark.answer.exercise: mark.status for mark in marks}
        scores = {mark.answer.exercise: mark.score for mark in marks}
        ruled = tuple(mark.answer.exercise for mark in marks if mark.ruling)
        return Row(student, statuses, scores, ruled, tuple(warnings), self.pages[student.id]), marks

    def _mark(self, student: Student, outcome: Outcome) -> Mark:
        answer = outcome.answer
        code, verdict = student.compute_answer_hash(answer), self.verdicts.on(answer)
        return Mark(
            self.catalog[answer.exercise],
            answer,
            code,
            verdict,
            outcome.ruling,
            outcome.comment,
            self.overrides.partial,
            student.may_be_in_group,
        )

    def _about_kept_pass(self, shortlist: Shortlist) -> list[str]:
        kept = self.verdicts.kept_pass(shortlist)
        if kept is None:
            return []
        return [
            f"The answer to {shortlist.exercise} does not pass, but an earlier program that "
            f"passes is kept in {kept.where}. It is the answer cell that is graded."
        ]

    def _ask_for_ruling(self, student: Student, mark: Mark) -> None:
        lead = mark.verdict.lead
        cells = {
            "student": student.id,
            "name": student.name,
            "exercise": mark.answer.exercise,
            "why unsure": " ".join(lead.problem.message.split()) if lead and lead.problem else "",
            "code": mark.code,
        }
        self.overrides.sheet.add({column: as_text(text) for column, text in cells.items()})

    def _reviews(self) -> Iterator[tuple[Mark, list[Student]]]:
        for owners in self.insights.unsure.values():
            student, exercise = owners[0]
            shortlist = self.submissions.submission(student).shortlists[
                self.submissions.assigned.index(exercise)
            ]
            outcome = self.overrides.select_answer(student, shortlist, self.verdicts.on)
            yield self._mark(student, outcome), [student for student, _ in owners]


def _get_file_version(path: Path) -> FileVersion:
    """Changes whenever the file is saved."""
    return (path.stat().st_mtime_ns, path.stat().st_size) if path.exists() else None
