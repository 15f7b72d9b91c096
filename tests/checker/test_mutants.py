"""Every mutant of a model solution fails for the right reason, or is a listed survivor."""

import re
import tomllib
from pathlib import Path

import pytest

from guesslib.course import EXERCISES
from tests.checker.mutants import mutants, statements

pytestmark = pytest.mark.full

EXPECTED = tomllib.loads(Path(__file__).with_name("mutation.toml").read_text(encoding="utf-8"))
FINISHED_GAMES = ("phase-8", "level-6", "arcade-6")


def mutants_of(id):
    """A finished game is mutated everywhere; any other step, on the lines that it adds."""
    track, number = id.split("-")
    before = EXERCISES.get(f"{track}-{int(number) - 1}")
    old = statements(before.solution) if before and id not in FINISHED_GAMES else []
    kept = {line.strip() for line in old}
    return [mutant for mutant in mutants(EXERCISES[id].solution) if mutant.old not in kept]


MUTANTS = [(id, mutant) for id in EXERCISES for mutant in mutants_of(id)]


def survivor_patterns(id, mutant):
    name = f"{id}: {mutant.name}"
    return [pattern for pattern in EXPECTED["survivors"] if re.search(pattern, name)]


@pytest.mark.parametrize(
    ("id", "mutant"), MUTANTS, ids=[f"{id}: {mutant.name}" for id, mutant in MUTANTS]
)
def test_mutant(id, mutant):
    verdict = EXERCISES[id].check(mutant.source)

    assert verdict.status == ("pass" if survivor_patterns(id, mutant) else "fail"), verdict.lead
    if verdict.status == "fail":
        blame = (ids for line, ids in EXPECTED["blame"].items() if re.search(line, mutant.old))
        assert verdict.lead.id in ["runs", *next(blame, [])], verdict.lead


def test_every_listed_survivor_exists():
    used = {pattern for id, mutant in MUTANTS for pattern in survivor_patterns(id, mutant)}
    assert used == set(EXPECTED["survivors"])
