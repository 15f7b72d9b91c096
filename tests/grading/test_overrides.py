import csv
import io
import json
import os
import shutil
import subprocess
import zipfile

import pytest

from guesslib.grading import CannotGrade, grade_class
from tests.grading.hand_ins import RIGHT, ROOT, UNSURE, WRONG, contents, lesson, statuses, table

CLASS = {"007.ipynb": lesson(UNSURE), "Zoë 李.ipynb": lesson(UNSURE), "b.ipynb": lesson(WRONG)}
RULED = {("007", "level-2"): "pass", ("b", "level-2"): "fail", ("Zoë 李", "level-2"): "fail"}


def as_csv(rows, **options):
    text = io.StringIO()
    csv.writer(text, **options).writerows([list(rows[0]), *(row.values() for row in rows)])
    return text.getvalue()


@pytest.fixture
def rows(grade, out):
    """The rows of a first run's rulings.csv, filled in."""
    grade(CLASS)
    first, second = table(out / "rulings.csv")
    return [first | {"ruling": "pass", "comment": "Bien, très bien"}, second | {"ruling": "fail"}]


@pytest.fixture
def regrade(grade, out):
    def run(saved, files=None, **options):
        (out / "rulings.csv").write_bytes(saved.encode() if isinstance(saved, str) else saved)
        return grade(files, **options)

    return run


def with_rulings(rows, *words):
    return [row | {"ruling": word} for row, word in zip(rows, words, strict=True)]


SAVED = {
    "clean": as_csv,
    "Excel, UTF-8": lambda rows: as_csv(rows).encode("utf-8-sig"),
    "Excel, with the IDs mangled": lambda rows: (
        as_csv(rows).replace("007", "7").encode("cp1252", "replace")
    ),
    "semicolons": lambda rows: as_csv(rows, delimiter=";"),
    "sep line": lambda rows: "sep=;\r\n" + as_csv(rows, delimiter=";"),
    "Unicode text": lambda rows: as_csv(rows, delimiter="\t").encode("utf-16"),
    "old Mac": lambda rows: as_csv(rows, lineterminator="\r"),
    "all quoted": lambda rows: as_csv(rows, quoting=csv.QUOTE_ALL),
    "a title and empty rows": lambda rows: "Week 1,,\n\n" + as_csv(rows) + ",,,,,,\n\n",
    "sorted and moved": lambda rows: as_csv([dict(reversed(r.items())) for r in rows[::-1]]),
    "other headings": lambda rows: as_csv(
        [{f" {k.title()}": v for k, v in r.items()} for r in rows]
    ),
    "capitals and spaces": lambda rows: as_csv(with_rulings(rows, " PASS\xa0", "Failed")),
    "wide letters and a full stop": lambda rows: as_csv(with_rulings(rows, "ｐａｓｓ", "Fail.")),
    "numbers": lambda rows: as_csv(with_rulings(rows, "1,00", "0")),
    "booleans": lambda rows: as_csv(with_rulings(rows, "TRUE", "FALSE")),
}


@pytest.mark.parametrize("way", SAVED)
def test_rulings_apply_however_they_were_saved(rows, regrade, out, way):
    saved = SAVED[way](rows)
    book = regrade(saved)
    assert statuses(out) == RULED
    assert [row.warnings for row in book.rows] == [(), (), ()]
    assert "Bien, très bien" in (out / "feedback" / "007.html").read_text(encoding="utf-8")
    assert contents(out)["rulings.csv"] == (saved.encode() if isinstance(saved, str) else saved)


def test_a_ruling_gives_the_score_and_is_recorded(rows, regrade, out):
    regrade(as_csv(rows))
    assert [row["total"] for row in table(out / "grades.csv")] == ["1", "0", "0"]
    student = json.loads((out / "results.json").read_text(encoding="utf-8"))["students"][0]
    assert student["exercises"]["level-2"]["ruling"]["checker_said"] == "unsure"


def test_new_rows_are_added_and_the_instructors_columns_survive(rows, regrade, out):
    mine = [row | {"my notes": "ask\non Monday"} for row in rows]
    regrade(as_csv(mine), {"new.ipynb": lesson(UNSURE)})
    *old, new = table(out / "rulings.csv")
    assert old == mine
    assert (new["student"], new["ruling"]) == ("new", "")


def test_a_ruling_does_not_follow_an_answer_that_has_changed(rows, regrade, out):
    book = regrade(as_csv(rows), {"007.ipynb": lesson(UNSURE + "print('new')\n")})
    assert statuses(out)["007", "level-2"] == "unsure"
    assert "has changed since it was ruled on" in book.rows[0].warnings[0]
    old, _, new = table(out / "rulings.csv")
    assert (old["ruling"], new["ruling"], new["student"]) == ("pass", "", "007")
    assert (old["stale"], new["stale"]) == ("stale: the answer has changed", "")


def test_a_stale_row_is_live_again_when_its_answer_is_back(rows, regrade, grade, out):
    regrade(as_csv(rows), {"007.ipynb": lesson(RIGHT)})
    grade(CLASS)
    assert statuses(out) == RULED
    assert not any(row["stale"] for row in table(out / "rulings.csv"))


def test_a_ruling_holds_when_only_blank_lines_change(rows, regrade, out):
    regrade(as_csv(rows), {"007.ipynb": lesson("\n" + UNSURE.replace("\n", "  \n\n"))})
    assert statuses(out) == RULED


def test_a_comment_is_shown_without_a_ruling(rows, regrade, out):
    typed = "b,,level-2,,See me\nnobody,,level-2,,Who?\n,,,,a note to myself\n"
    book = regrade(as_csv(with_rulings(rows, "", "")) + typed)
    assert statuses(out)["007", "level-2"] == "unsure"
    assert "Bien, très bien" in (out / "feedback" / "007.html").read_text(encoding="utf-8")
    assert "See me" in (out / "feedback" / "b.html").read_text(encoding="utf-8")
    assert book.notes[0] == "The comment in row 5 fits no answer in this class."


def test_a_ruling_on_one_of_several_answers_stays_as_it_was_meant(regrade, grade, out):
    grade({"a/level-2.py": RIGHT, "a/level-2 (1).py": f"{RIGHT}#\n", "b/level-2.py": WRONG})
    regrade("student,exercise,ruling,code\na,level-2,fail,\nb,level-2,pass,\n")
    grade({"b/level-2 (1).py": UNSURE})
    assert statuses(out) == {("a", "level-2"): "fail", ("b", "level-2"): "pass"}


@pytest.mark.parametrize(
    ("encoding", "comment"),
    [
        ("cp1252", "Très bien – l’idée y est, à 100 €"),
        ("cp1250", "Świetnie, działa"),
        ("cp1250", "Výborně, přesně tak"),
        ("cp1254", "Çok güzel, teşekkürler"),
        ("cp850", "Schön gelöst, grüße"),
        ("mac_roman", "Très bien, ça a été réussi"),
        ("cp1251", "Очень хорошо, всё работает правильно"),
    ],
)
def test_a_comment_keeps_its_letters_in_any_code_page(rows, regrade, out, encoding, comment):
    saved = as_csv([rows[0] | {"comment": comment}, rows[1]]).encode(encoding, "replace")
    book = regrade(saved, {"new.ipynb": lesson(UNSURE)})
    assert comment in (out / "feedback" / "007.html").read_text(encoding="utf-8")
    assert f"read as {encoding}" in book.notes[0]
    assert contents(out)["rulings.csv"].startswith(saved)


def test_a_typed_row_may_name_its_student_in_a_code_page(grade, regrade, out):
    grade({"Александра Петрова.ipynb": lesson(WRONG)})
    regrade("student;exercise;ruling;code\nАлександра Петрова;level-2;pass;\n".encode("cp1251"))
    assert list(statuses(out).values()) == ["pass"]


@pytest.fixture(scope="module")
def spreadsheet(tmp_path_factory):
    """Opens a CSV in LibreOffice, and saves it over itself with the filter options given."""
    if not (soffice := shutil.which("soffice")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("LibreOffice is not installed")
    home = tmp_path_factory.mktemp("libreoffice")

    def save_again(path, options):
        command = [soffice, f"-env:UserInstallation={(home / 'profile').as_uri()}", "--headless"]
        command += ["--infilter=CSV:44,34,76", "--convert-to"]
        command += [f"csv:Text - txt - csv (StarCalc):{options}", "--outdir", home, path]
        subprocess.run(command, check=True, capture_output=True, timeout=300)
        shutil.move(home / path.name, path)

    return save_again


# The separator, the quotation mark and the character set, by LibreOffice's numbers.
@pytest.mark.parametrize(
    "options", ["44,34,76", "59,34,1", "9,34,65535"], ids=["UTF-8", "cp1252", "UTF-16"]
)
def test_rulings_saved_again_by_a_real_spreadsheet(
    rows, spreadsheet, guesslib_command, out, options
):
    comment = "Très bien; a, b\nand “more”"
    typed = as_csv([rows[0] | {"comment": comment}, rows[1]]) + "b,,level-2,,See me\n"
    (out / "rulings.csv").write_bytes(typed.encode("utf-8-sig"))
    spreadsheet(out / "rulings.csv", options)
    assert b"007" not in contents(out)["rulings.csv"]  # it took the ID for a number
    done = guesslib_command("grade", "download", "--out", out)
    assert done.returncode == 0, done.stderr
    assert statuses(out) == RULED
    assert comment in (out / "feedback" / "007.html").read_text(encoding="utf-8")
    assert "See me" in (out / "feedback" / "b.html").read_text(encoding="utf-8")


def test_the_first_releases_results_and_rulings_still_hold(tmp_path, out):
    # A class, and the results that guesslib 1.0.0 (2c5255a) made of it, with two rulings.
    with zipfile.ZipFile(ROOT / "tests" / "grading" / "first-release.zip") as archive:
        archive.extractall(tmp_path)
    before, rulings = statuses(out), table(out / "rulings.csv")
    assert before == {
        ("11", "level-2"): "pass",
        ("12", "level-2"): "pass",
        ("13", "level-2"): "unsure",
    }
    book = grade_class(tmp_path / "class", out)
    assert statuses(out) == before
    assert not [note for note in book.notes if "earlier" in note or "edited" in note]
    assert "Très bien" in (out / book.rows[0].feedback).read_text(encoding="utf-8")
    assert [row | {"code": ""} for row in table(out / "rulings.csv")] == [
        row | {"code": ""} for row in rulings
    ]
    script = tmp_path / "class" / "b_12_902_level_2.py"
    script.write_bytes(b"\n" + script.read_bytes())
    grade_class(tmp_path / "class", out)
    assert statuses(out) == before


def test_the_second_releases_results_and_rulings_still_hold(tmp_path, out):
    # Made by 1955943, where late work kept its file's name as its ID. The last row has no code.
    with zipfile.ZipFile(ROOT / "tests" / "grading" / "second-release.zip") as archive:
        archive.extractall(tmp_path)
    options = {"roster": tmp_path / "roster.csv", "assign": "level-2", "partial": True}
    for _ in range(2):
        book = grade_class(tmp_path / "class", out, **options)
        totals = {row.student.id: row.total for row in book.rows}
        assert totals == {"41001": 1, "41002": 0.8, "41003": 0.5, "41004": 0}
        assert not [note for note in book.notes if "earlier" in note or "edited" in note]
        assert len(list((out / "feedback").iterdir())) == 4


def test_a_typed_row_binds_to_the_answer_that_was_graded_last(rows, regrade, out):
    typed = as_csv(rows) + "b,,level-2,0.9\n"
    book = regrade(typed, {"b.ipynb": lesson(RIGHT)}, partial=True)
    assert (book.rows[1].student.id, book.rows[1].total) == ("b", 1)
    assert "has changed since it was ruled on" in book.rows[1].warnings[0]
    assert table(out / "rulings.csv")[2]["stale"]


def test_a_row_typed_during_a_run_binds_to_the_results_before_it(rows, grade, out):
    def save_rulings(done, total):
        (out / "rulings.csv").write_bytes((as_csv(rows) + "b,,level-2,fail\n").encode())

    grade({"b.ipynb": lesson(RIGHT)}, progress=save_rulings)
    grade()
    assert statuses(out)["b", "level-2"] == "pass"


def test_a_typed_row_is_refused_if_the_last_results_are_unreadable(rows, regrade, out):
    (out / "results.json").write_bytes(b"{")
    with pytest.raises(CannotGrade, match="row 4: its code is empty"):
        regrade(as_csv(rows) + "b,,level-2,pass\n")


def test_rulings_survive_a_run_on_other_exercises(rows, regrade, grade, out):
    assert not any("ruling" in note for note in regrade(as_csv(rows), assign="level-1").notes)
    grade()
    assert statuses(out) == RULED


def test_a_ruling_for_nobody_is_noted(tmp_path, rows, regrade):
    (tmp_path / "download" / "007.ipynb").unlink()
    assert "The ruling in row 2 fits no answer in this class." in regrade(as_csv(rows)).notes


def test_a_typed_row_overrules_the_checker_and_is_tied_to_that_answer(rows, regrade, grade, out):
    regrade(as_csv(rows) + "b,,Level-2,pass\n")
    assert statuses(out)["b", "level-2"] == "pass"
    grade({"b.ipynb": lesson(WRONG + "# again\n")})
    assert statuses(out)["b", "level-2"] == "fail"


def test_rulings_saved_during_a_run_are_not_lost(rows, grade, out):
    def save(done, total):
        (out / "rulings.csv").write_text(as_csv(rows), encoding="utf-8", newline="")

    book = grade({"new.ipynb": lesson(UNSURE)}, progress=save)
    assert table(out / "rulings.csv") == rows
    assert "Grade again" in book.notes[-1]


MISTAKES = {
    "row 2: the ruling is “0.5”": lambda rows: as_csv(with_rulings(rows, "0.5", "")),
    "row 4: an earlier row": lambda rows: as_csv([*rows, rows[0] | {"ruling": "fail"}]),
    "row 4: there is no student “bb”": lambda rows: as_csv(rows) + "bb,,level-2,pass\n",
    "row 4: its code is another": lambda rows: as_csv([*rows, rows[0] | {"student": "b"}]),
    "row 2: “12” is not a code": lambda rows: as_csv([rows[0] | {"code": "12"}]),
    "row 2: its cells run together": lambda rows: as_csv(
        [row | {"comment": "@", "why unsure": ""} for row in rows]
    ).replace("@", '"open', 1),
    "columns once: student, exercise, ruling, code": lambda rows: "a,b\n1,2\n",
    "encoding cannot be told": lambda rows: as_csv(rows).encode("cp850", "replace"),
    "is a workbook": lambda rows: b"PK\x03\x04",
}


@pytest.mark.parametrize("message", MISTAKES)
def test_a_mistake_is_named_and_nothing_changes(rows, regrade, out, message):
    results = contents(out)["results.json"]
    with pytest.raises(CannotGrade, match=message):
        regrade(MISTAKES[message](rows), {"b.ipynb": lesson(RIGHT)})
    assert contents(out)["results.json"] == results
