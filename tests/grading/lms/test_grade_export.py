"""An import file erases nothing, and each total that a platform would skip is named."""

import pytest

from guesslib.grading import CannotGrade
from tests.grading.hand_ins import RIGHT, UNSURE, WRONG, lesson, table, write
from tests.grading.platforms import CANVAS_ROSTER, ENGLISH, GERMAN, moodle_import, worksheet

PEOPLE = [{"id": 11, "name": "Zoë Abara"}, {"id": 12, "name": "Ann Berg"}]
FILES = {
    "Zoë Abara_11_assignsubmission_file/a.ipynb": lesson(RIGHT),
    "Ann Berg_12_assignsubmission_file/a.ipynb": lesson(WRONG),
}
in_two_languages = pytest.mark.parametrize("words", [ENGLISH, GERMAN], ids=["English", "German"])


@pytest.fixture
def grade_with_roster(tmp_path, grade):
    """Grades with the roster's text, and returns the notes as one string."""

    def run(files, roster, **options):
        path = write(tmp_path, {"roster.csv": roster}) / "roster.csv"
        return " ".join(grade(files, roster=path, **options).notes)

    return run


def get_moodle_grades(out, words):
    return [row[words["grade"]] for row in table(out / "moodle.csv")]


@pytest.mark.parametrize("has_roster", [True, False])
def test_canvas_file_never_holds_a_blank(grade, grade_with_roster, out, has_roster):
    files = {"abara_41001_901_a.ipynb": lesson(UNSURE), "berg_41002_902_a.ipynb": lesson(RIGHT)}
    notes = grade_with_roster(files, CANVAS_ROSTER) if has_roster else " ".join(grade(files).notes)
    assert [row["Guess the Number"] for row in table(out / "canvas.csv")] == ["1", "1"]
    assert "Left out of canvas.csv" in notes and "(41001)." in notes


def test_canvas_student_who_is_not_assigned_is_named(grade_with_roster, out):
    roster = CANVAS_ROSTER.replace("EX", "N/A")
    notes = grade_with_roster({"diaz_41004_9_a.ipynb": lesson(RIGHT)}, roster, title="Week 3")
    assert "Canvas has not assigned this to them: Diaz, Raúl (41004): 1." in notes
    assert len(table(out / "canvas.csv")) == 1


def test_canvas_read_only_column_is_refused(grade_with_roster):
    roster = CANVAS_ROSTER.replace("Current Score", "Total")
    with pytest.raises(CannotGrade, match="read-only"):
        grade_with_roster({"diaz_41004_9_a.ipynb": lesson(RIGHT)}, roster, title="Total")


def test_late_work_under_a_canvas_id_is_exported_with_that_id(grade, out):
    grade({"abara_41001_901_a.ipynb": lesson(RIGHT), "41009.ipynb": lesson(RIGHT)})
    assert [row["ID"] for row in table(out / "canvas.csv")] == ["", "41009", "41001"]


@in_two_languages
def test_moodle_zero_is_exported_and_named(grade_with_roster, out, words):
    notes = grade_with_roster(FILES, worksheet(PEOPLE, words))
    assert get_moodle_grades(out, words) == ["1", "0"]
    assert "enter these by hand: Ann Berg (12): 0." in notes


@in_two_languages
def test_moodle_scale_gets_no_number_that_it_lacks(grade_with_roster, out, words):
    roster = worksheet(PEOPLE, words).replace("Maximum Grade", "Scale")
    roster = roster.replace("1.00", '"Poor\nGood"').replace('"1,00"', '"Mies\nGut"')
    notes = grade_with_roster(FILES, roster)
    assert get_moodle_grades(out, words) == ["", ""]
    assert "scale that lacks them: Ann Berg (12): 0; Zoë Abara (11): 1." in notes


@in_two_languages
def test_moodle_total_above_the_maximum_is_named(grade_with_roster, out, words):
    notes = grade_with_roster(FILES, worksheet(PEOPLE, words, maximum=0))
    assert get_moodle_grades(out, words) == ["", "0"]
    assert "above the assignment's maximum: Zoë Abara (11): 1." in notes


@pytest.mark.parametrize(("words", "locked"), [(ENGLISH, "No"), (GERMAN, "Nein")])
def test_moodle_locked_grade_is_named(grade_with_roster, out, words, locked):
    notes = grade_with_roster(FILES, worksheet(PEOPLE, words).replace("Yes", locked, 1))
    assert get_moodle_grades(out, words) == ["", "0"]
    assert "locked or overridden in Moodle: Zoë Abara (11): 1." in notes


def test_moodle_late_work_without_a_number_is_named(grade, out):
    book = grade(FILES | {"Wei Chen.ipynb": lesson(RIGHT)})
    assert "participant numbers are not known: Wei Chen: 1." in " ".join(book.notes)
    assert book.uploads == ("moodle.csv", "feedback.zip")


@in_two_languages
def test_moodle_file_has_no_formula_and_keeps_newer_comments(grade_with_roster, out, words):
    people = [person | {"comment": "=HYPERLINK(A1)"} for person in PEOPLE]
    grade_with_roster(FILES, worksheet(people, words).replace("No submission", "@SUM(1)"))
    cells = [cell for row in table(out / "moodle.csv") for cell in row.values()]
    assert not any(cell.startswith(("=", "@")) for cell in cells)
    records = {11: (None, "Newer"), 12: (None, "")}
    assert moodle_import(out / "moodle.csv", records, words) == {11: (1, "Newer"), 12: (0, "")}
