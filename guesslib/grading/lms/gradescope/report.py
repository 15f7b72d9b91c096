"""One student's verdicts, as the results.json that Gradescope shows."""

import functools
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from guesslib.answers.selection import answers_in, shortlists
from guesslib.checker.report import printable
from guesslib.course import Catalog
from guesslib.grading.executor import judge_here
from guesslib.grading.gradebook import Mark
from guesslib.grading.overrides import Overrides
from guesslib.grading.reports.html import text_parts
from guesslib.grading.scoring import tidy_score
from guesslib.grading.submissions.assignment import assumed_from
from guesslib.grading.submissions.file_tree import open_download
from guesslib.grading.submissions.scanner import Upload, read_work
from guesslib.grading.submissions.student import Student
from guesslib.runner import get_sandbox_status

ANYBODY = Student("", "", "Gradescope")


def report_on(
    submission: Path, catalog: Catalog, assigned: Sequence[str], partial: bool
) -> dict[str, Any]:
    """All that is in the folder is one student's, whatever its files are called."""
    with open_download(submission) as folder:
        work = read_work([Upload(folder)], catalog)
    assigned = assigned or assumed_from(answers_in(work), catalog)
    lists, warnings = shortlists(work, assigned, catalog)
    # The container holds one student, so a kernel without Landlock is no reason to refuse.
    get_verdict = functools.partial(judge_here, catalog=catalog, sandbox=False)
    overrides = Overrides(catalog, partial=partial)
    outcomes = [overrides.select_answer(ANYBODY, shortlist, get_verdict) for shortlist in lists]
    warnings += [warning for outcome in outcomes for warning in outcome.warnings]
    answers = [outcome.answer for outcome in outcomes]
    marks = [
        Mark(catalog[answer.exercise], answer, "", get_verdict(answer), None, "", partial)
        for answer in answers
    ]
    tests = list(map(_test, marks))
    if unsure := [mark.answer.exercise for mark in marks if mark.status == "unsure"]:
        warnings.insert(
            0, f"Your score is not final: your instructor will grade {', '.join(unsure)}."
        )
        # Gradescope shows a student no total while a test is held back like this.
        held_back = {"name": f"REVIEW {', '.join(unsure)}", "visibility": "after_published"}
        tests.append(held_back | {"output": "The checker was unsure, and gave these no score."})
    return {
        "score": tidy_score(sum(mark.score or 0 for mark in marks)),
        "output": printable("\n".join(warnings)),
        # The default for "output" is HTML. These three keys cover every string that is shown.
        "output_format": "text",
        "test_name_format": "text",
        "test_output_format": "text",
        "tests": tests,
        "extra_data": {"review": unsure, "sandbox lacks": get_sandbox_status().warning},
    }


def _test(mark: Mark) -> dict[str, Any]:
    """An unsure answer has neither a score nor a status, since Gradescope has no third one."""
    parts = text_parts()
    test = {"name": parts.heading(mark), "output": printable(parts.result(mark)).strip()}
    if mark.status == "unsure":
        return test | {"tags": ["review"]}
    status = "passed" if mark.status == "pass" else "failed"
    return test | {"score": mark.score, "max_score": 1, "status": status}
