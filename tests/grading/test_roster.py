"""--roster and --title, and what the platforms' importers make of the files."""

import csv
import io
import json

import pytest

from guesslib.grading import CannotGrade
from guesslib.grading.roster.parser import read_roster
from tests.grading.hand_ins import RIGHT, UNSURE, WRONG, lesson, table
from tests.grading.platforms import (
    CANVAS_ROSTER,
    ENGLISH,
    GERMAN,
    canvas_import,
    canvas_upload,
    moodle_import,
    worksheet,
)

CANVAS = {
    "abarazoë_41001_901_a.ipynb": lesson(RIGHT),
    "bergann_41002_902_a.ipynb": lesson(WRONG),
}
PEOPLE = [
    {"id": 11, "name": "Zoë O'Neil"},
    {"id": 12, "name": "Ann Berg", "comment": "<p>- Well done,\n“Ann”</p>"},
    {"id": 13, "name": "Wei Chen", "grade": "1", "comment": "<p>On paper</p>"},
]
TEAMS = [
    one | {"team": team}
    for one, team in zip(PEOPLE, ["Red Sky", "Red Sky", "Blue Sea"], strict=True)
]
NO_RECORDS = {one["id"]: (None, one.get("comment", "")) for one in PEOPLE}


def moodle(**folders):
    return {f"{name}_assignsubmission_file/a.ipynb": lesson(one) for name, one in folders.items()}


@pytest.fixture
def save(tmp_path):
    def write(content):
        path = tmp_path / "roster.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


def totals(out):
    return {row["id"]: row["total"] for row in table(out / "grades.csv")}


def test_everybody_but_the_test_student_gets_a_row(grade, out, save):
    book = grade(CANVAS | {"stray_41500_903_a.ipynb": lesson(RIGHT)}, roster=save(CANVAS_ROSTER))
    assert totals(out) == {"41001": "1", "41002": "0", "41003": "0", "41004": "0", "41500": "1"}
    assert book.rows[0].student.name == "Abara, Zoë"
    assert "Chen, Wei (41003); Diaz, Raúl (41004)" in book.notes[0]
    assert "match nobody" in book.notes[1] and "stray (41500)" in book.notes[1]
    assert canvas_import(out / "canvas.csv", {}) == {"Guess the Number": {41001: "1", 41002: "0"}}


@pytest.mark.parametrize("title", ["Week 3", "week 3", "Week 3 (512)"])
def test_the_canvas_import_fills_that_assignment_and_erases_nothing(grade, out, save, title):
    book = grade(CANVAS, roster=save(CANVAS_ROSTER), title=title)
    before = {511: {41003: "0.00"}, 512: {41004: "EX"}}
    assert canvas_import(out / "canvas.csv", before) == {
        511: {41003: "0.00"},
        512: {41001: "1", 41002: "0", 41004: "EX"},
    }
    assert len(book.notes) == 1


def test_an_unsure_answer_erases_no_grade_either(grade, out, save):
    grade({"diaz_41004_9_a.ipynb": lesson(UNSURE)}, roster=save(CANVAS_ROSTER), title="Week 2")
    before = {511: {41001: "1.00", 41002: "1.00", 41003: "0.00", 41004: "1.00"}}
    assert canvas_import(out / "canvas.csv", before) == before


def test_a_title_needs_no_roster(grade, out):
    grade(CANVAS, title="Week 3, loops")
    assert canvas_import(out / "canvas.csv", {}) == {"Week 3, loops": {41001: "1", 41002: "0"}}


@pytest.mark.parametrize("title", ["", "Final Score, week 3", "Section", "Week 3"])
def test_a_title_that_canvas_would_misread_is_refused(grade, save, title):
    with pytest.raises(CannotGrade, match="--title"):
        grade(CANVAS, roster=save(CANVAS_ROSTER.replace("Week 2", "Week 3")), title=title)


@pytest.mark.parametrize("name", ["41003", "73", "WChen", "Wei Chen", "chen_wei"])
def test_late_work_is_known_by_any_id_or_by_name(grade, out, save, name):
    grade(CANVAS | {f"{name}.ipynb": lesson(RIGHT)}, roster=save(CANVAS_ROSTER))
    assert canvas_import(out / "canvas.csv", {})["Guess the Number"][41003] == "1"
    assert len(totals(out)) == 4


def test_two_hand_ins_of_one_student_are_one_row(grade, out, save):
    grade(CANVAS | {"Ann Berg.ipynb": lesson(RIGHT)}, roster=save(CANVAS_ROSTER))
    assert totals(out) == {"41001": "1", "41002": "1", "41003": "0", "41004": "0"}


def test_a_name_that_two_people_have_stops_the_run(grade, save):
    roster = save(CANVAS_ROSTER.replace("Diaz, Raúl", "Chen, Wei"))
    with pytest.raises(CannotGrade, match="Wei Chen fits rows 6 and 7"):
        grade({"Wei Chen.ipynb": lesson(RIGHT), **CANVAS}, roster=roster)


def test_rulings_hold_when_a_roster_is_added_and_an_absent_student_is_no_loss(grade, out, save):
    grade({"aberg.ipynb": lesson(UNSURE), "zabara.ipynb": lesson(RIGHT)})
    rulings = out / "rulings.csv"
    rulings.write_bytes(rulings.read_bytes().replace(b"level-2,,", b"level-2,pass,"))
    grade(roster=save(CANVAS_ROSTER))
    book = grade({"wchen.ipynb": lesson(RIGHT)}, roster=save(CANVAS_ROSTER))
    assert totals(out) == {"41001": "1", "41002": "1", "41003": "1", "41004": "0"}
    assert not any("earlier" in note for note in book.notes)
    students = json.loads((out / "results.json").read_bytes())["students"]
    assert [one["handed_in"] for one in students] == [True, True, True, False]


@pytest.mark.parametrize("words", [ENGLISH, GERMAN], ids=["English", "German"])
def test_the_moodle_worksheet_is_filled_in_and_erases_nothing(grade, out, save, words):
    files = moodle(**{"Zoë ONeil_11": RIGHT, "Ann Berg_12": WRONG})
    book = grade(files, roster=save(worksheet(PEOPLE, words)), partial=True)
    assert totals(out) == {"11": "1", "12": "0.43", "13": "0"}
    assert moodle_import(out / "moodle.csv", NO_RECORDS | {13: (1, "<p>On paper</p>")}, words) == {
        11: (1, ""),
        12: (0.43, PEOPLE[1]["comment"]),
        13: (1, "<p>On paper</p>"),
    }
    assert book.uploads == ("moodle.csv", "feedback.zip")


def test_moodle_takes_the_file_that_is_made_without_a_roster(grade, out):
    grade(moodle(**{"Ann Berg_12": RIGHT}))
    assert moodle_import(out / "moodle.csv", NO_RECORDS)[12] == (1, PEOPLE[1]["comment"])


def test_a_maximum_that_is_not_ours_is_pointed_out(grade, save):
    book = grade(moodle(**{"Ann Berg_12": RIGHT}), roster=save(worksheet(PEOPLE, GERMAN, 100)))
    assert "out of 100,00, but these totals are out of 1" in book.notes[-1]


@pytest.mark.parametrize("words", [ENGLISH, GERMAN], ids=["English", "German"])
def test_a_teams_grade_goes_to_its_members_and_not_to_its_number(grade, out, save, words):
    book = grade(
        moodle(**{"Red Sky_13": RIGHT, "Blue Sea_11": WRONG}), roster=save(worksheet(TEAMS, words))
    )
    after = moodle_import(out / "moodle.csv", NO_RECORDS, words)
    assert {who: points for who, (points, _) in after.items()} == {11: 1, 12: 1, 13: 0}
    assert book.uploads == ("moodle.csv",)


def test_late_work_is_a_participants_though_a_team_has_that_number(grade, out, save):
    files = moodle(**{"Red Sky_13": WRONG}) | {"13.ipynb": lesson(RIGHT)}
    grade(files, roster=save(worksheet(TEAMS)))
    assert totals(out) == {"11": "0", "12": "0", "13": "1"}


def test_a_number_under_another_name_gets_no_grade_and_no_feedback(grade, out, save):
    book = grade(moodle(**{"Red Sky_11": RIGHT}), roster=save(worksheet(PEOPLE)))
    assert moodle_import(out / "moodle.csv", NO_RECORDS) == NO_RECORDS
    assert "Red Sky (11 (Moodle))" in book.notes[1]
    assert book.uploads == ("moodle.csv",)


def test_the_worksheet_shows_that_a_name_like_a_teams_is_a_persons(grade, out, save):
    people = [{"id": 11, "name": "Ida Lab"}]
    grade(moodle(**{"Ida Lab_11": RIGHT}), roster=save(worksheet(people)))
    assert moodle_import(out / "moodle.csv", {11: (None, "")}) == {11: (1, "")}


def test_anonymous_marking_in_moodle(grade, out, save):
    roster = save(
        "ID,Status,Bewertung,Bestwertung,Änderbar,Zuletzt geändert (Abgabe),"
        "Zuletzt geändert (Bewertung)\n"
        'Teilnehmer/in11,Abgegeben,,"1,00",Ja,-,-\nTeilnehmer/in12,Keine Abgabe,,"1,00",Ja,-,-\n'
    )
    grade(moodle(Teilnehmerin_11=RIGHT), roster=roster)
    after = moodle_import(out / "moodle.csv", {11: (None, ""), 12: (None, "")}, GERMAN)
    assert after == {11: (1, ""), 12: (None, "")}


LISTS = {
    "IDs": "41001\n41002\n41003\n",
    "names": "Zoë Abara\n\nann berg \nWei Chen",
    "surnames first": "Abara, Zoë\nBerg, Ann\nChen, Wei\n",
    "a lone heading": "Name\nAbara, Zoë\nBerg, Ann\nChen, Wei\n",
    "a title": "CS1;;\n\nLast name;First name;Lab\nAbara;Zoë;A\nBerg;Ann;A\nChen;Wei;B\n",
    "one without an ID": ",Zoë Abara\n41002,Ann Berg\n41003,Wei Chen\n",
    "a role": "Zoë Abara,Student\nAnn Berg,Student\nWei Chen,Student\n",
    "a name like a heading": "Zoë Abara\nSid\nAnn Berg\n",
    "thousands": "41 001;Z A\n41.002;A B\n41,003;W C\n",
    "numbered": "1\tZoë Abara\tCS1\n2\tAnn Berg\tCS1\n3\tWei Chen\tCS1\n".encode("utf-16"),
    "typed": "1. Zoë Abara (41001)\n2. Ann Berg (41002)\n3. Wei Chen (41003)\n",
    "Excel": "ID,Name\r\n41001.0,Zoë A\r\n41002.0,Ann B\r\n41003.0,Wei C\r\n,\r\n".encode("cp1252"),
    "one twice": "41001\n41002\n41003\n41002\n",
}


@pytest.mark.parametrize("content", LISTS.values(), ids=LISTS)
def test_a_plain_list(grade, out, save, content):
    book = grade(CANVAS, roster=save(content))
    assert sorted((row.student.handed_in, row.total) for row in book.rows) == [
        (False, 0),
        (True, 0),
        (True, 1),
    ]
    assert all(row.student.listed_as for row in book.rows)
    assert canvas_import(out / "canvas.csv", {}) == {"Guess the Number": {41001: "1", 41002: "0"}}


def test_a_school_number_is_not_taken_for_a_moodle_participants(grade, out, save):
    book = grade(moodle(**{"Ann Berg_11": RIGHT}), roster=save("ID,Name\n11,Wei Chen\n12,Ann Berg"))
    assert {row.student.name: row.total for row in book.rows} == {"Ann Berg": 1, "Wei Chen": 0}


SAVED = {
    "semicolons": lambda text: text.replace(",", ";").replace("; ", ", ").encode("utf-8-sig"),
    "code page": lambda text: text.encode("cp1252"),
    "a title": lambda text: f"CS1\n\n{text},,,,\n",
    "two name columns": lambda text: (
        text.replace("Student,ID", "LastName,FirstName,ID")
        .replace('"', "")
        .replace("\n,", "\n,,")
        .replace("Possible", "Possible,")
    ),
    "another language": lambda text: text.replace("Student, Test", "Estudiante de prueba,"),
}


@pytest.mark.parametrize("saved", SAVED.values(), ids=SAVED)
def test_a_canvas_gradebook_however_it_was_saved(save, saved):
    roster = read_roster(save(saved(CANVAS_ROSTER)))
    assert roster.system == "Canvas"
    assert [(one.id, one.name) for one in roster.people[::3]] == [
        ("41001", "Abara, Zoë"),
        ("41004", "Diaz, Raúl"),
    ]
    assert len(roster.people) == 4


UNUSABLE = {
    "lists nobody": "Name\n",
    "is a workbook": b"PK\x03\x04",
    "rounded an ID to 4.1E": CANVAS_ROSTER.replace("41002", "4.1E+11"),
    "row 5 has no Canvas ID": CANVAS_ROSTER.replace("41002", ""),
    "rows 1 and 2 give 41001 two names": "41001,Ann Berg\n41001,Wei Chen\n",
    "quotation mark": '"Ann Berg\nWei Chen\nZoë Abara\n',
    "graded in points": worksheet(PEOPLE, GERMAN).replace('"1,00"', "Gut"),
}


@pytest.mark.parametrize(("cause", "content"), UNUSABLE.items(), ids=UNUSABLE)
def test_an_unusable_roster_stops_the_run_with_the_cause(grade, out, save, cause, content):
    with pytest.raises(CannotGrade, match=cause):
        grade(CANVAS, roster=save(content))
    assert not out.exists()


@pytest.mark.parametrize("full_name", ["Participant 501 (Ada Quill)", "Ada Quill"])
@pytest.mark.parametrize("sender", ["Participant_501", "Participant 501_501", "Ada Quill_501"])
def test_anonymous_moodle_names_match_by_participant_number(grade, out, save, sender, full_name):
    people = [{"id": 501, "name": full_name}, {"id": 502, "name": "Participant 502"}]
    book = grade(moodle(**{sender: RIGHT, "Bo Li_502": WRONG}), roster=save(worksheet(people)))
    assert totals(out) == {"501": "1", "502": "0"}
    assert book.rows[0].student.name == "Ada Quill"


@pytest.mark.parametrize("words", [ENGLISH, GERMAN], ids=["English", "German"])
@pytest.mark.parametrize("delimiter", ",;")
def test_a_worksheets_cell_may_hold_any_text(grade, out, save, words, delimiter):
    pasted = "Student;ID;SIS Login ID\nStudent,ID,SIS Login ID\n" + "a, b; c\n" * 30_000
    rows = csv.reader(io.StringIO(worksheet(PEOPLE, words)))
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(
        [*row[:-2], pasted if index == 1 else "", *row[-2:]] for index, row in enumerate(rows)
    )
    grade(moodle(**{"Ann Berg_12": RIGHT}), roster=save(text.getvalue()))
    assert totals(out) == {"11": "0", "12": "1", "13": "0"}


GROUP_FILES = {"owls_41001_901_a.ipynb": lesson(RIGHT), "team2_41003_902_a.ipynb": lesson(WRONG)}
GROUP_SET = """\
name,canvas_user_id,user_id,login_id,sections,group_name,canvas_group_id,group_id
"Abara, Zoë",41001,0071,zabara,CS1,Owls,7,
"Berg, Ann",41002,0072,aberg,CS1,Owls,7,
"Chen, Wei",41003,0073,wchen,CS1,Team 2,8,
"Diaz, Raúl",41004,0074,rdiaz,CS1,,,
"""


def test_canvas_group_members_without_a_file_get_no_false_zero(grade, out, save):
    book = grade(GROUP_FILES, roster=save(CANVAS_ROSTER))
    assert totals(out) == {"41001": "1", "41002": "", "41003": "0", "41004": ""}
    assert "group assignment" in book.notes[0] and "Nothing was handed in" not in str(book)
    assert [row.student.id for row in book.behind] == ["41003"]


@pytest.mark.parametrize("roster", [GROUP_SET, "CS1\n\n" + GROUP_SET.replace("_", " ").title()])
def test_a_canvas_group_set_gives_each_member_the_groups_score(grade, out, save, roster):
    grade(GROUP_FILES, roster=save(roster), title="Week 3")
    assert totals(out) == {"41001": "1", "41002": "1", "41003": "0", "41004": "0"}
    assert canvas_import(out / "canvas.csv", {}) == {"Week 3": {41001: "1", 41002: "1", 41003: "0"}}
    assert set(canvas_upload(out / "feedback.zip")) == {(41001, 901), (41003, 902)}


BRIGHTSPACE_ROSTER = """\
OrgDefinedId,Username,Last Name,First Name,Email,End-of-Line Indicator
#0071,#zabara,Abara,Zoë,z@school.example,#
#0072,#aberg,Berg,Ann,a@school.example,#
#101,#wchen,Chen,Wei,w@school.example,#
"""


def test_a_brightspace_roster_matches_by_name_id_and_login(grade, out, save):
    files = {"101-7 - Zoë Abara - Nov 26, 2025 933 PM/a.ipynb": lesson(RIGHT)}
    files |= {"aberg.ipynb": lesson(RIGHT), "72.ipynb": lesson(WRONG)}
    grade(files, roster=save(BRIGHTSPACE_ROSTER))
    assert totals(out) == {"0071": "1", "0072": "1", "101": "0"}


@pytest.mark.parametrize("prefix", ["", "week-3-"])
def test_a_github_classroom_roster_matches_by_username(grade, out, save, prefix):
    roster = "identifier,github_username,github_id,name\ns1,zoe-a,9,\ns2,ann,8,Ann\n,wei,7,\n,,6,\n"
    files = {f"{prefix}{login}/a.ipynb": lesson(RIGHT) for login in ("zoe-a", "wei")}
    book = grade(files, roster=save(roster))
    assert totals(out) == {"s1": "1", "s2": "0", "wei": "1"}
    assert "were left out: 5." in book.notes[-1]


def test_two_rows_with_only_the_same_name_are_announced(grade, save):
    book = grade({"Ann Berg.ipynb": lesson(RIGHT)}, roster=save("Ann Berg\nAnn Berg\n"))
    assert "Rows 1 and 2 of the roster both say Ann Berg" in book.notes[0]
