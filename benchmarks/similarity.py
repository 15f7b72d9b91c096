"""Measures the report on copies: false pairs, copies found, time and memory. Linux only.

    python -m benchmarks.similarity [ATTEMPTS.json]

ATTEMPTS.json is a list of questions, each with "attempts" that have a "label" and a "source".
"""

import argparse
import json
import random
import resource
import time
import tomllib
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from itertools import combinations
from pathlib import Path

from guesslib.answers.extraction import Candidate
from guesslib.course import BUILTIN_CATALOG, EXERCISES
from guesslib.grading.reports.similarity.detector import DuplicateDetector, DuplicateGroup
from guesslib.grading.reports.similarity.supplied import build_supplied_index
from guesslib.grading.submissions.student import Student
from tests.grading.disguises import EDITS, disguise_program

TESTS = Path(__file__).resolve().parents[1] / "tests"


def find_groups(answers: Iterable[tuple[str, str]]) -> list[DuplicateGroup]:
    detector = DuplicateDetector(BUILTIN_CATALOG)
    for index, (exercise, source) in enumerate(answers):
        detector.add(Student(str(index), "", "plain"), Candidate(exercise, source))
    return detector.get_duplicate_groups()


def read_samples(directory: str) -> list[tuple[str, str, str]]:
    """Return each program's batch, exercise and source."""
    return [
        (path.parent.name, program.get("exercise", path.stem), program["source"])
        for path in sorted((TESTS / directory).rglob("*.toml"))
        for program in tomllib.loads(path.read_text(encoding="utf-8"))["program"]
    ]


def measure_false_pairs() -> None:
    """Programs within one batch are often edits of each other, so only other pairs count."""
    samples = read_samples("corpus")
    pairs = [(a, b) for a, b in combinations(samples, 2) if a[1] == b[1] and a[0] != b[0]]
    count = sum(bool(find_groups([first[1:], second[1:]])) for first, second in pairs)
    print(f"Samples from different batches: {count} of {len(pairs):,} pairs listed")


def measure_attempts(path: Path) -> None:
    rng = random.Random(0)
    for question in json.loads(path.read_bytes()):
        sources = [one["source"] for one in question["attempts"] if one["label"] == "correct"]
        classes = [sources, *(rng.sample(sources, 30) for _ in range(200))]
        whole, *small = [find_groups(("level-2", source) for source in one) for one in classes]
        groups = [group for each in small for group in each]
        verbatim = sum(len({tuple(e.source.split()) for e in g.examples}) == 1 for g in groups)
        print(
            f"{len(sources)} correct attempts: {len(whole)} groups. In 200 classes of 30:", end=""
        )
        print(f" {len(groups)} groups, {verbatim} of them equal word for word")


def measure_copies(directory: str) -> None:
    rng = random.Random(0)
    found: Counter[str] = Counter()
    program_count = 0
    for _, exercise, source in read_samples(directory):
        with suppress(SyntaxError):
            copies = {
                name: disguise_program(edit(source, rng), rng) for name, edit in EDITS.items()
            }
            program_count += 1
            for name, copy in copies.items():
                found[name] += bool(find_groups([(exercise, source), (exercise, copy)]))
    for name, count in found.items():
        print(f"Copies of {directory}, disguised, {name}: {count} of {program_count} found")


def measure_cost(student_count: int) -> None:
    samples = read_samples("corpus")
    programs = {id: [one[2] for one in samples if one[1] == id] for id in EXERCISES}
    answers = (
        (id, f'author = "student {index}"\n{sources[index % len(sources)]}')
        for id, sources in programs.items()
        for index in range(student_count)
    )
    before = resource.getrusage(resource.RUSAGE_SELF)
    find_groups(answers)
    after = resource.getrusage(resource.RUSAGE_SELF)
    seconds, kilobytes = after.ru_utime - before.ru_utime, after.ru_maxrss - before.ru_maxrss
    print(f"{student_count:,} students, 20 exercises: {seconds:.1f} s, {kilobytes / 1024:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("attempts", nargs="?", type=Path)
    attempts = parser.parse_args().attempts
    start = time.process_time()
    build_supplied_index(BUILTIN_CATALOG)
    print(f"Index of the course: {time.process_time() - start:.2f} s")
    measure_cost(2000)  # first, since it reads the peak memory
    measure_copies("corpus")
    measure_copies("tasks")
    if attempts:
        measure_attempts(attempts)
    measure_false_pairs()


if __name__ == "__main__":
    main()
