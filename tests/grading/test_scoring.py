"""--partial keeps to its bounds on every exercise."""

import html
import json

import pytest

from guesslib.course import BUILTIN_CATALOG, EXERCISES, check, get_previous_step
from guesslib.grading import CannotGrade
from guesslib.grading.scoring import credit_for, new_requirements, score_of
from tests.grading.hand_ins import RIGHT, RIGHT_1, UNSURE, WRONG, lesson, samples, table

STEPS = list(EXERCISES)
LAST_WEEKS = [
    (before.id, id) for id in BUILTIN_CATALOG if (before := get_previous_step(BUILTIN_CATALOG[id]))
]
LAST_WEEKS += [("phase-8", "level-1"), ("phase-8", "arcade-1"), ("level-6", "arcade-1")]
SWAPPED = RIGHT.replace("Too low", "Too big").replace("Too high", "Too low")
SLIPS = {
    "phase-3": ('print("Sorry, that is wrong.")', "pass"),
    "phase-4": ("range(4)", "range(5)"),
    "phase-5": ("break", "pass"),
    "phase-6": ("break", "pass"),
}


def score(id, source):
    return score_of(check(id, source), BUILTIN_CATALOG[id], partial=True)


@pytest.mark.parametrize(("before", "id"), LAST_WEEKS)
def test_last_weeks_answer_earns_at_most_half(before, id):
    assert score(id, BUILTIN_CATALOG[before].solution) <= 0.5


@pytest.mark.parametrize("id", STEPS[2:])  # before that, no old requirement earns anything
def test_all_that_is_new_with_one_old_slip_keeps_most(id):
    right = BUILTIN_CATALOG[id].solution
    source = right.replace(*SLIPS[id]) if id in SLIPS else right
    if id not in SLIPS:
        source = source.replace("too high", "too low").replace("Too high", "Too low")
    verdict = check(id, source)
    (missed,) = (one.id for one in verdict.requirements if one.state == "not met")
    assert missed not in new_requirements(BUILTIN_CATALOG[id])
    assert 0.7 <= score_of(verdict, BUILTIN_CATALOG[verdict.exercise], partial=True) < 1


@pytest.mark.parametrize("id", BUILTIN_CATALOG)
def test_merely_running_or_crashing_earns_nothing(id):
    assert [score(id, source) for source in ('print("hi")', "input()\n1 / 0", "if")] == [0, 0, 0]


def test_the_samples_keep_to_the_bounds():
    """Every tenth, since tests/checker already plays them all."""
    following = {before: id for before, id in LAST_WEEKS if before != "phase-8"}
    for one in list(samples())[::10]:
        id = one["exercise"]
        if one["expect"] == "fail":
            earned, missed = score(id, one["source"]), one["requirement"]
            assert earned < 1, one["name"]
            assert earned == 0 or missed not in ("runs", "asks"), one["name"]
            assert earned <= 0.5 or missed not in new_requirements(BUILTIN_CATALOG[id]), one["name"]
        elif one["expect"] == "pass" and id in following:
            verdict = check(following[id], one["source"])
            assert (
                verdict.status != "fail"
                or credit_for(verdict, BUILTIN_CATALOG[verdict.exercise]).score <= 0.5
            ), one["name"]


def test_an_exercise_that_builds_on_nothing_shares_the_whole_point():
    assert (
        score("phase-1", 'print("Can you guess my secret number?")\ninput("Your guess> ")') == 0.5
    )
    assert {new_requirements(BUILTIN_CATALOG[id]) for id in BUILTIN_CATALOG.get_practice_ids()} == {
        ()
    }


def test_what_was_not_reached_earns_nothing():
    credit = credit_for(
        check("phase-7", BUILTIN_CATALOG["phase-6"].solution), BUILTIN_CATALOG["phase-7"]
    )
    assert (credit.met, credit.out_of, credit.score) == (0, 9, 0)


@pytest.mark.parametrize(("written_for", "earns"), [("level-4", 0.94), ("level-3", 0.36)])
def test_a_new_requirement_that_an_old_slip_hides_goes_by_the_others(written_for, earns):
    verdict = check(
        "level-4", BUILTIN_CATALOG[written_for].solution.replace("count = 0", "count = 1")
    )
    assert verdict.requirements[-1].state == "not reached"
    assert score_of(verdict, BUILTIN_CATALOG[verdict.exercise], partial=True) == earns


def test_the_scores_are_in_every_file_and_the_page_explains_them(grade, out):
    answers = {"a": RIGHT, "b": SWAPPED, "c": RIGHT_1, "d": UNSURE, "e": 'print("hi")'}
    grade({f"{who}.ipynb": lesson(source) for who, source in answers.items()}, partial=True)
    scores = ["1", "0.96", "0.43", "", "0"]
    assert [row["total"] for row in table(out / "grades.csv")] == scores
    exported = [row["Guess the Number"] for row in table(out / "canvas.csv")[1:]]
    assert exported == ["1", "0.96", "0.43", "0"]
    students = json.loads((out / "results.json").read_bytes())["students"]
    assert [one["exercises"]["level-2"]["score"] for one in students] == [1, 0.96, 0.43, None, 0]
    b, c = (html.unescape((out / f"feedback/{who}.html").read_text("utf-8")) for who in "bc")
    assert "Score: 0.96 of 1" in b and "earns 0.7" in b and "met 7 of those 8" in b
    assert "the most you can earn is 0.5" in c and "met 7 of those 8" in c
    assert c.count("<b>New:</b>") == 1


def test_of_two_failing_answers_the_better_counts(grade):
    files = {"a/x.ipynb": lesson(WRONG), "a/y.ipynb": lesson(SWAPPED), "a/z.ipynb": lesson(RIGHT_1)}
    assert grade(files | {"b/x.ipynb": lesson(RIGHT)}, partial=True).rows[0].total == 0.96


@pytest.mark.parametrize(
    ("ruling", "total"), [("0.8", 0.8), ('"0,25"', 0.25), (".5", 0.5), ("fail", 0)]
)
def test_a_ruling_may_be_a_score(grade, out, ruling, total):
    grade({"a.ipynb": lesson(UNSURE)}, partial=True)
    rulings = out / "rulings.csv"
    rulings.write_bytes(rulings.read_bytes().replace(b"level-2,,", f"level-2,{ruling},".encode()))
    (row,) = grade(partial=True).rows
    assert (row.total, row.statuses) == (total, {"level-2": "fail"})
    assert (f"earns {total} of 1" in (out / row.feedback).read_text("utf-8")) == bool(total)


@pytest.mark.parametrize("ruling", ["1.5", "-0.5", "0.999", "80"])
def test_a_score_out_of_range_stops_the_run(grade, out, ruling):
    grade({"a.ipynb": lesson(UNSURE)})
    rulings = out / "rulings.csv"
    rulings.write_bytes(rulings.read_bytes().replace(b"level-2,,", f"level-2,{ruling},".encode()))
    with pytest.raises(CannotGrade, match="from 0 to 1"):
        grade(partial=True)
