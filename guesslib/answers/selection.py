"""Chooses, for each assigned exercise, the one answer that counts."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from guesslib.answers.extraction import Candidate, Work
from guesslib.checker.verdict import Status
from guesslib.course import Catalog, is_blank
from guesslib.formatting import format_truncated_list

# In each of these, the last is preferred.
KINDS = ("saved game", "other cell", "text cell", "script", "code cell")
STATUSES = ("missing", "fail", "unsure", "pass")

SET_ASIDE = re.compile(r"-(old|edited)-\d+[^/]*$")  # a copy that guesslib made before replacing it
MOST_JUDGED = 20  # of one student's programs for one exercise
OUT_OF_PLACE = {
    "text cell": "is in a text cell",
    "other cell": "is not in a cell that starts with its %%exercise line",
}


@dataclass(frozen=True, slots=True)
class Shortlist:
    """One student's answers to one exercise, narrowed down as far as can be without judging."""

    exercise: str
    finalists: tuple[Candidate, ...]  # at least one; of equal verdicts, the first is preferred
    others: tuple[str, ...] = ()  # where the answers are that cannot count
    kept_passes: tuple[Candidate, ...] = ()

    def choose(self, result_of: Callable[[Candidate], tuple[Status, float]]) -> Candidate:
        """The answer that counts: by status, then by score. A lone finalist is not judged."""
        if len(self.finalists) == 1:
            return self.finalists[0]
        results = map(result_of, self.finalists)
        ranks = [(STATUSES.index(status), score) for status, score in results]
        return self.finalists[ranks.index(max(ranks))]

    def warnings(self, chosen: Candidate) -> list[str]:
        warnings = []
        if losers := [*self.others, *(one.where for one in self.finalists if one is not chosen)]:
            why = " No other has a better verdict." if not self.others else ""
            warnings.append(
                f"There are {len(losers) + 1} answers to {self.exercise}. "
                f"The one in {chosen.where} counts, and not: {format_truncated_list(losers)}.{why}"
            )
        if fault := OUT_OF_PLACE.get(chosen.kind):
            warnings.append(
                f"The answer to {self.exercise} {fault}, but was graded: {chosen.where}."
            )
        return warnings


def candidates(work: Work) -> list[Candidate]:
    """Beside notebooks, games/ holds only copies that the magic saved, and they may be stale."""
    copies = ("kept pass", "saved game") if work.has_notebook else ("kept pass",)
    return [one for one in work.candidates if one.kind not in copies]


def answers_in(work: Work) -> Counter[str]:
    """1 for each exercise that is answered, and 0 for each that has only its starter."""
    found = candidates(work)
    written = {one.exercise for one in found if not is_blank(one.source)}
    return Counter({one.exercise: int(one.exercise in written) for one in found})


def shortlists(
    work: Work, assigned: Sequence[str], catalog: Catalog
) -> tuple[list[Shortlist], list[str]]:
    """A shortlist for each assigned exercise, and warnings about what is not on any."""
    programs = [one for one in candidates(work) if not is_blank(one.source)]
    unnamed = [one for one in programs if not one.exercise]
    kept = [one for one in work.candidates if one.kind == "kept pass"]
    lists, warnings = [], list(work.warnings)
    for exercise in assigned:
        rivals = [one for one in programs if one.exercise == exercise]
        if len(assigned) == 1:
            rivals += [one for one in unnamed if one.reads_input]
            rivals = rivals or unnamed
        if not rivals:
            warnings += _about_the_gap(exercise, work)
        lists.append(_shortlist(exercise, rivals, kept))
    answered = [bool(one.finalists[0].source) for one in lists]
    if unnamed and len(assigned) > 1 and not all(answered):
        warnings.append(
            f"Not graded, since the name does not say which exercise it answers, as "
            f"{assigned[0]}.py would: {format_truncated_list(one.where for one in unnamed)}."
        )
    if not warnings and not any(answered):
        warnings += _about_no_answers(work, programs, catalog)
    return lists, warnings


def _shortlist(exercise: str, rivals: list[Candidate], kept: list[Candidate]) -> Shortlist:
    ranked = sorted(rivals, key=_preference)  # leaves the later of equals last
    left = _last_of_each_file(ranked)
    # What may not be meant as the answer can win by its verdict, but never displace by its date.
    meant = [one for one in left if one.exercise and not one.in_other_lesson]
    doubtful = [one for one in left if not one.exercise or one.in_other_lesson]
    finalists = {*_newest(_without_old_copies(meant)), *_newest(doubtful)}
    # Equal programs are one answer, under the name of the preferred copy.
    distinct: dict[str, Candidate] = {}
    for answer in sorted(ranked, key=finalists.__contains__)[::-1]:
        distinct.setdefault(answer.source, answer)
    judged = [answer for answer in distinct.values() if answer in finalists][:MOST_JUDGED]
    others = [answer for answer in reversed(distinct.values()) if answer not in judged]
    passes = sorted((one for one in kept if one.exercise == exercise), key=lambda k: len(k.file))
    return Shortlist(
        exercise,
        tuple(replace(one, exercise=exercise) for one in judged) or (Candidate(exercise),),
        tuple(answer.where for answer in others),
        tuple(passes[:MOST_JUDGED]),
    )


def _preference(one: Candidate) -> tuple[bool, int, bool, float]:
    return bool(one.exercise), KINDS.index(one.kind), not one.in_other_lesson, one.sent


def _last_of_each_file(ranked: list[Candidate]) -> list[Candidate]:
    return list({one.file: one for one in ranked}.values())


def _without_old_copies(rivals: list[Candidate]) -> list[Candidate]:
    current = {one.kind == "script" for one in rivals if not SET_ASIDE.search(one.file)}
    return [
        one
        for one in rivals
        if not (SET_ASIDE.search(one.file) and (one.kind == "script") in current)
    ]


def _newest(rivals: list[Candidate]) -> list[Candidate]:
    """Those that were sent last, and those of which nobody knows when they were sent."""
    latest = max((one.sent for one in rivals), default=0)
    return [one for one in rivals if one.sent in (latest, 0)]


def _about_the_gap(exercise: str, work: Work) -> list[str]:
    if exercise in work.lessons and all(one.exercise != exercise for one in candidates(work)):
        return [f"{work.lessons[exercise]} has no cell that starts with %%exercise {exercise}."]
    return []


def _about_no_answers(work: Work, programs: list[Candidate], catalog: Catalog) -> list[str]:
    if others := catalog.sort_ids({one.exercise for one in programs}):
        return [
            f"The hand-in answers only exercises that are not assigned: "
            f"{format_truncated_list(others)}."
        ]
    if work.candidates:
        return []  # the starters are untouched, and "missing" says it all
    if work.has_notebook:
        return ["No cell in the hand-in starts with %%exercise."]
    if work.other_files:
        return [
            f"The hand-in has no notebook or program, only: "
            f"{format_truncated_list(work.other_files)}."
        ]
    return ["The hand-in is empty."]
