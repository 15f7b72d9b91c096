"""Compares a regrade with the results that it replaces, to name every student who loses by it."""

from collections.abc import Iterator, Sequence

from guesslib.grading.gradebook import Row
from guesslib.grading.previous_results import PreviousAnswer, PreviousResults


def describe_regressions(previous: PreviousResults, rows: Sequence[Row]) -> Iterator[str]:
    """Yield a sentence for each kind of loss. No list in one is ever cut short."""
    if previous.is_unreadable:
        yield "The earlier results.json cannot be read, so nothing could be compared."
    links = previous.link_students([row.student for row in rows])
    linked = {student for students in links.values() for student in students}
    if missing_labels := [
        student.label
        for student in previous.students
        if student not in linked
        if student.handed_in or any(answer.score for answer in student.answers.values())
    ]:
        yield (
            f"Students who were graded before are not in this run ({len(missing_labels):,}): "
            f"{'; '.join(missing_labels)}."
        )
    losses = []
    for row in rows:
        changes = dict.fromkeys(
            f"{exercise} {change}"
            for student in links[row.student.id]
            for exercise, answer in student.answers.items()
            if (change := _describe_loss(answer, row, exercise))
        )
        if changes:
            losses.append(f"{row.student.label}: {', '.join(changes)}")
    if losses:
        yield (
            f"Scores are lower than before, or answers are gone ({len(losses):,}): "
            f"{'; '.join(losses)}."
        )


def _describe_loss(before: PreviousAnswer, row: Row, exercise: str) -> str:
    """Return how `row` does worse on `exercise` than `before`, or an empty string."""
    had_answer = before.status != "missing"
    if exercise not in row.scores:
        return "is not assigned" if had_answer else ""
    status, score = row.statuses[exercise], row.scores[exercise]
    if had_answer and status == "missing":
        return f"from {'unsure' if before.score is None else before.score} to no answer"
    if before.score is not None and (score or 0) < before.score:
        return f"from {before.score} to {'unsure' if score is None else score}"
    is_replaced = exercise not in row.ruled and before.status == "unsure" and status == "fail"
    return f"from unsure to {score}" if is_replaced else ""
