"""Find answers that share what the course did not supply, and those that are the model solution."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from guesslib.answers.extraction import Candidate
from guesslib.course import Catalog, is_blank
from guesslib.grading.reports.similarity.ngrams import (
    PHRASE_WEIGHT,
    Ngram,
    extract_ngrams,
    is_other_language,
    sum_weights,
)
from guesslib.grading.reports.similarity.supplied import build_supplied_index
from guesslib.grading.reports.similarity.tokenizer import normalize_tokens, tokenize_source
from guesslib.grading.submissions.student import Student

MIN_SHARED_WEIGHT = 5 * PHRASE_WEIGHT  # independent answers agree on less than this by chance
# In another language the usual messages are not in the course, so translations of it look original.
MIN_SHARED_WEIGHT_OTHER_LANGUAGE = 12 * PHRASE_WEIGHT
MIN_SHARED_EVIDENCE = 0.6  # as a fraction of each answer's evidence
MIN_SHARED_STATEMENTS = 0.75  # as a fraction of each answer's statements
MAX_CLUSTER_COUNT = 4  # an n-gram in more unrelated answers is an idiom, or the instructor's
MAX_COMPARISON_COUNT = 3  # for each answer, which keeps the time linear


@dataclass(frozen=True)
class MarkedAnswer:
    """One student's program, and the numbers of the lines that hold the evidence."""

    student: Student
    source: str
    line_numbers: frozenset[int]


@dataclass(frozen=True)
class DuplicateGroup:
    """Students, sorted by ID, whose answers to one exercise match."""

    exercise: str
    students: tuple[Student, ...]
    is_exact: bool = True  # all have one token sequence
    examples: tuple[MarkedAnswer, ...] = ()  # two of the answers; none for the model solution

    @property
    def student_ids(self) -> list[str]:
        return [student.id for student in self.students]

    def to_dict(self) -> dict[str, object]:
        return {"exercise": self.exercise, "students": self.student_ids}


@dataclass
class _Profile:
    """One distinct source text, and its n-grams that the course did not supply."""

    source: str
    students: list[Student]
    token_sequence: str
    evidence: frozenset[Ngram]  # _find_groups removes those that are common in the class
    min_shared_weight: int

    @cached_property
    def statement_counts(self) -> Counter[str]:
        return Counter(normalize_tokens([statement]) for statement in tokenize_source(self.source))


@dataclass
class DuplicateDetector:
    """Keeps each distinct answer compressed, and compares one exercise at a time on demand."""

    catalog: Catalog
    _authors: dict[str, dict[bytes, list[Student]]] = field(default_factory=dict)
    _groups: tuple[list[DuplicateGroup], list[DuplicateGroup]] | None = None

    def add(self, student: Student, answer: Candidate) -> None:
        """Record `student`'s answer. The order of calls makes no difference to any result."""
        if not is_blank(answer.source):
            compressed = zlib.compress(answer.source.encode(errors="surrogatepass"))
            self._authors.setdefault(answer.exercise, {}).setdefault(compressed, []).append(student)
            self._groups = None

    def get_duplicate_groups(self) -> list[DuplicateGroup]:
        """Return the copies and near copies in course order. One team alone is never a group."""
        return self._compare_answers()[0]

    def get_model_solution_groups(self) -> list[DuplicateGroup]:
        """Return, for each exercise, the students whose tokens are its model solution's."""
        return self._compare_answers()[1]

    @cached_property
    def _supplied(self) -> frozenset[Ngram]:
        return build_supplied_index(self.catalog)

    def _compare_answers(self) -> tuple[list[DuplicateGroup], list[DuplicateGroup]]:
        if self._groups is None:
            duplicates, models = [], []
            for exercise in filter(self._authors.__contains__, self.catalog):
                model_students, profiles = self._build_profiles(exercise)
                if model_students:
                    models.append(DuplicateGroup(exercise, _sort_students(model_students)))
                duplicates += sorted(_find_groups(exercise, profiles), key=lambda g: g.student_ids)
            self._groups = duplicates, models
        return self._groups

    def _build_profiles(self, exercise: str) -> tuple[list[Student], list[_Profile]]:
        """Return the students who gave the model solution, and a profile of each other answer."""
        model_sequence = normalize_tokens(tokenize_source(self.catalog[exercise].solution))
        authors = self._authors[exercise]
        is_comparable = _count_teams(one for each in authors.values() for one in each) > 1
        model_students, profiles = [], []
        for compressed, students in authors.items():
            source = zlib.decompress(compressed).decode(errors="surrogatepass")
            statements = tokenize_source(source)
            sequence = normalize_tokens(statements)
            if sequence and sequence == model_sequence:
                model_students += students
            elif is_comparable:
                ngrams = frozenset(extract_ngrams(statements))
                is_translated = is_other_language(ngrams, self._supplied)
                weight = MIN_SHARED_WEIGHT_OTHER_LANGUAGE if is_translated else MIN_SHARED_WEIGHT
                evidence = ngrams - self._supplied
                profiles.append(_Profile(source, students, sequence, evidence, weight))
        return model_students, profiles


def _find_groups(exercise: str, profiles: list[_Profile]) -> Iterator[DuplicateGroup]:
    """Cluster once to learn which n-grams are common in the class, and again without those."""
    profiles = sorted(profiles, key=lambda profile: (profile.token_sequence, profile.source))
    cluster_counts: Counter[Ngram] = Counter()
    for cluster in _cluster_profiles(profiles):
        cluster_counts.update({ngram for profile in cluster for ngram in profile.evidence})
    common = {ngram for ngram, count in cluster_counts.items() if count > MAX_CLUSTER_COUNT}
    for profile in profiles:
        profile.evidence -= common
    for cluster in _cluster_profiles(profiles):
        if group := _build_group(exercise, cluster):
            yield group


def _cluster_profiles(profiles: Iterable[_Profile]) -> list[list[_Profile]]:
    """Put each profile in a cluster whose first member it matches, so that no chain can form."""
    clusters: list[list[_Profile]] = []
    postings: dict[Ngram, list[int]] = defaultdict(list)
    for profile in profiles:
        hits = Counter(index for ngram in profile.evidence for index in postings[ngram])
        for index in sorted(hits, key=lambda index: (-hits[index], index))[:MAX_COMPARISON_COUNT]:
            if _match_profiles(clusters[index][0], profile):
                clusters[index].append(profile)
                break
        else:
            for ngram in profile.evidence:
                if len(postings[ngram]) < MAX_CLUSTER_COUNT:
                    postings[ngram].append(len(clusters))
            clusters.append([profile])
    return clusters


def _match_profiles(first: _Profile, second: _Profile) -> frozenset[Ngram]:
    """Return the n-grams that make the two a pair, or none if they are too few."""
    shared = first.evidence & second.evidence
    shared_weight = sum_weights(shared)
    for profile in (first, second):
        if shared_weight < profile.min_shared_weight:
            return frozenset()
        if shared_weight < MIN_SHARED_EVIDENCE * sum_weights(profile.evidence):
            return frozenset()
    if first.token_sequence == second.token_sequence:
        return shared
    counts, other_counts = first.statement_counts, second.statement_counts
    min_count = MIN_SHARED_STATEMENTS * max(counts.total(), other_counts.total())
    return shared if (counts & other_counts).total() >= min_count else frozenset()


def _build_group(exercise: str, cluster: Sequence[_Profile]) -> DuplicateGroup | None:
    """Return the cluster's group, if its first answer matches that of a student in another team."""
    first = cluster[0]
    first_student = _sort_students(first.students)[0]
    for other in cluster:
        for student in _sort_students(other.students):
            if _count_teams([first_student, student]) > 1 and (
                shared := _match_profiles(first, other)
            ):
                examples = [
                    _mark_answer(first_student, first.source, shared),
                    _mark_answer(student, other.source, shared),
                ]
                return DuplicateGroup(
                    exercise,
                    _sort_students(one for profile in cluster for one in profile.students),
                    all(profile.token_sequence == first.token_sequence for profile in cluster),
                    tuple(sorted(examples, key=lambda example: example.student.id)),
                )
    return None


def _mark_answer(student: Student, source: str, shared: frozenset[Ngram]) -> MarkedAnswer:
    line_numbers = {
        line_number
        for statement in tokenize_source(source)
        if not shared.isdisjoint(extract_ngrams([statement]))
        for line_number in statement.line_numbers
    }
    return MarkedAnswer(student, source, frozenset(line_numbers))


def _sort_students(students: Iterable[Student]) -> tuple[Student, ...]:
    return tuple(sorted(students, key=lambda student: student.id))


def _count_teams(students: Iterable[Student]) -> int:
    """A student with no team counts as a team of one."""
    return len({student.team or (student.id,) for student in students})
