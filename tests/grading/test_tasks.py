"""Practice and the words track count only when they should."""

import pytest

from guesslib.answers.extraction import exercise_named
from guesslib.course import BUILTIN_CATALOG
from guesslib.grading import grade_class
from guesslib.grading.submissions.assignment import parse_assignment
from guesslib.grading.submissions.loader import load_submissions


@pytest.fixture
def hand_ins(tmp_path):
    folder = tmp_path / "class" / "ada"
    folder.mkdir(parents=True)
    for id in ("phase-2", "phase-2a", "word-1"):
        (folder / f"{id}.py").write_text(BUILTIN_CATALOG[id].solution, "utf-8")
    for id in ("phase-3", "word-2"):
        (folder / f"{id}.py").write_text("# a starter\n", "utf-8")
    return folder.parent


def test_unless_assigned_practice_never_counts_and_a_word_step_only_if_answered(hand_ins):
    with load_submissions([hand_ins], BUILTIN_CATALOG) as roll:
        assert roll.assigned == ("phase-2", "phase-3", "word-1")


def test_a_track_means_its_steps_and_practice_is_assigned_by_name():
    assert parse_assignment("phase", BUILTIN_CATALOG) == tuple(f"phase-{n}" for n in range(1, 9))
    assert parse_assignment("practice", BUILTIN_CATALOG) == tuple(
        BUILTIN_CATALOG.get_practice_ids()
    )
    assert parse_assignment("phase-3,phase-2a,phase-2", BUILTIN_CATALOG) == (
        "phase-2",
        "phase-2a",
        "phase-3",
    )


def test_assigned_practice_is_graded(hand_ins, tmp_path):
    grade_class(hand_ins, tmp_path / "out", assign="phase-2a")
    pages = [page.read_text("utf-8") for page in (tmp_path / "out").rglob("*.html")]
    assert any("Your program does everything" in page for page in pages)


@pytest.mark.parametrize(
    ("name", "id"),
    [("Phase_2a", "phase-2a"), ("phase2ada", "phase-2"), ("phase-2v", "phase-2")],
)
def test_a_file_name_tells_practice_from_its_step(name, id):
    assert exercise_named(name, BUILTIN_CATALOG) == id
