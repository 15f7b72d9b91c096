"""feedback.zip, as the platforms' bulk uploads read it."""

import ast
import io
import zipfile

import nbformat

from tests.grading.hand_ins import RIGHT, WRONG, lesson, zipped
from tests.grading.platforms import canvas_upload, moodle_upload


def test_canvas_gets_feedback_of_the_kind_that_each_student_sent(grade, out):
    book = grade(
        {
            "abara_LATE_41001_9001_10-level-2.ipynb": lesson(RIGHT),
            "abara_41001_9005_10-level-2-1.ipynb": lesson(f"{WRONG}# ``` <img src=x>\n"),
            "team_7_41002_9002_level_2_link.py": WRONG,
            "chen_41003_9003_work.zip": zipped({"a.ipynb": lesson(RIGHT)}),
            "diaz_41004_9004_game.pdf": "%PDF-",
        },
        partial=True,
    )
    files = canvas_upload(out / "feedback.zip")
    assert set(files) == {(41001, 9005), (41002, 9002), (41003, 9003)}

    notebook = nbformat.reads(files[41001, 9005].decode(), as_version=4)
    nbformat.validate(notebook)
    assert {cell.cell_type for cell in notebook.cells} == {"markdown"}
    assert "Not yet" in notebook.cells[1].source and "Score: 0.43" in notebook.cells[1].source
    assert notebook.cells[2].source.endswith("# ``` <img src=x>\n````")

    script = files[41002, 9002].decode()
    assert ast.parse(script).body == []
    assert "[not met]" in script and "&#" not in script

    page = zipfile.ZipFile(io.BytesIO(files[41003, 9003])).read("feedback.html")
    assert page == (out / "feedback/chen-41003.html").read_bytes()
    assert "diaz (41004)" in book.notes[-1]


def test_moodle_gets_each_page_under_its_participants_number(grade, out):
    folders = ["Ann_7 Berg_11_assignsubmission_file/", "Wei Chen_12_assignsubmission_file_"]
    book = grade({f"{folder}a.ipynb": lesson(RIGHT) for folder in folders})
    pages = {int(row.student.id): (out / row.feedback).read_bytes() for row in book.rows}
    assert moodle_upload(out / "feedback.zip") == pages
    assert set(pages) == {11, 12}


def test_brightspace_gets_the_folder_of_the_latest_upload(grade, out):
    folders = [f"101-7 - Ann Berg - Nov {day}, 2025 933 PM" for day in (9, 26)]
    grade({f"{folder}/a.ipynb": lesson(RIGHT) for folder in folders})
    with zipfile.ZipFile(out / "feedback.zip") as archive:
        assert archive.namelist() == [f"{folders[1]}/feedback.html"]


def test_there_is_no_zip_where_it_could_reach_the_wrong_person_or_nobody(grade, out):
    grade({"Group A_11_assignsubmission_file/a.ipynb": lesson(RIGHT), "b.ipynb": lesson(RIGHT)})
    assert not (out / "feedback.zip").exists()
