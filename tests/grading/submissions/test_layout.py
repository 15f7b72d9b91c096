import pytest

from guesslib.grading import CannotGrade
from tests.grading.hand_ins import (
    RIGHT,
    RIGHT_1,
    STARTER,
    WRONG,
    Found,
    answer,
    lesson,
    notebook,
    set_up,
    write,
    zipped,
)

A, B = lesson(RIGHT), lesson(WRONG)
GRADESCOPE = """---
submission_11:
  :submitters:
  - :name: Student A
    :sid: 007
    :email: a@example.org
  :created_at: 2026-03-05 18:12:00.000000000 Z
submission_12:
  :submitters:
  - :name: Student B
    :sid:
    :email: b@example.org
"""
PLAIN = {"a": "a", "b": "b"}
NUMBERED = {"11": "Student A", "12": "Student B"}
LAYOUTS = {
    "Canvas": (
        {"astudent_11_901_10-level-2.ipynb": A, "bstudent_LATE_12_902_my_1_2_work.ipynb": B},
        {"11": "astudent", "12": "bstudent"},
    ),
    "Canvas, anonymous": (
        {"anon_Ab1x9_901_work.ipynb": A, "LATE_anon_Zz2y8_902_work.ipynb": B},
        {"Ab1x9": "anon", "Zz2y8": "anon"},
    ),
    "Moodle": (
        {
            "Student A_11_assignsubmission_file_/work.ipynb": A,
            "Student A_11_assignsubmission_onlinetext_/onlinetext.html": "<p>Hello</p>",
            "Student B_12_assignsubmission_file/work.ipynb": B,
        },
        NUMBERED,
    ),
    "Moodle, flat": (
        {
            "Student A_11_assignsubmission_file_work.ipynb": A,
            "Student B_12_assignsubmission_file_level_2.py": WRONG,
        },
        NUMBERED,
    ),
    "Blackboard": (
        {
            "Week_1_s_a_attempt_2026-01-30-20-30-10_work.ipynb": A,
            "Week_1_s_a_attempt_2026-01-30-20-30-10.txt": "Name: Student A (s_a)\nAssignment:",
            "Week_1_t_b_attempt_2026-01-30-21-30-10_work.ipynb": B,
        },
        {"s_a": "Student A", "t_b": "t_b"},
    ),
    "Brightspace": (
        {
            "11-500 - Student A - Nov 26, 2025 933 PM/work.ipynb": A,
            "12-500 - Student B - 05 March 2026 612 PM/work.ipynb": B,
            "index.html": "<html></html>",
        },
        NUMBERED,
    ),
    "Gradescope": (
        {
            "submission_11/work.ipynb": A,
            "submission_12/work.ipynb": B,
            "submission_metadata.yml": GRADESCOPE,
        },
        {"007": "Student A", "b@example.org": "Student B"},
    ),
    "nbgrader": ({"a/week1/10-level-2.ipynb": A, "b/week1/10-level-2.ipynb": B}, PLAIN),
    "git clones": ({"a/.git/HEAD": "", "a/x.ipynb": A, "b/README.md": "", "b/x.ipynb": B}, PLAIN),
    "flat": ({"a.ipynb": A, "b.ipynb": B, "README.txt": ""}, PLAIN),
    "other suffixes": ({"a.IPYNB": A, "b.ipynb.json": B}, PLAIN),
    "own zips": (
        {"a.zip": zipped({"my-work/10-level-2.ipynb": A}), "b/work.zip": zipped({"x.ipynb": B})},
        PLAIN,
    ),
}
CLUTTER = {
    "__MACOSX/._a.ipynb": b"\0\5\x16\7",
    ".ipynb_checkpoints/c-checkpoint.ipynb": B,
    ".DS_Store": b"\0",
}


@pytest.mark.parametrize("wrapper", ["", "Week 1/", "export/Week 1/"])
@pytest.mark.parametrize("download", ["download", "download.zip"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_is_recognised(tmp_path, layout, download, wrapper):
    files, names = LAYOUTS[layout]
    files = {wrapper + name: content for name, content in (files | CLUTTER).items()}
    found = Found(write(tmp_path / download, files))
    assert found.names == names
    assert list(found.level_2.values()) == [RIGHT, WRONG]
    assert found.notes == ""


def test_a_download_that_was_put_in_a_folder_unopened(found):
    assert found({"week1.zip": zipped({"a.ipynb": A, "b.ipynb": B})}).names == PLAIN


def test_one_notebook_is_a_class_of_one(tmp_path):
    assert Found(write(tmp_path, {"a.ipynb": A}) / "a.ipynb").level_2 == {"a": RIGHT}


@pytest.mark.parametrize(
    "files",
    [
        {"a/renamed.ipynb": A},
        {"a/week1/renamed.ipynb": A},
        {"a/10-level-2.ipynb": A, "a/10-level-2-Copy1.ipynb": A, "a/games/level-2.py": RIGHT},
        {"a/first.ipynb": lesson(RIGHT_1, "level-1"), "a/second.ipynb": A},
        {"a/first.ipynb": A, "a/second.ipynb": notebook(set_up("level-3"), answer(WRONG))},
        {"submissions/a/renamed.ipynb": A},
    ],
)
def test_a_lone_student_is_not_taken_for_a_wrapper(found, files):
    assert found(files).level_2 == {"a": RIGHT}


def test_a_folder_of_lessons_is_one_learners_work(found):
    result = found(
        {
            "09-level-1.ipynb": lesson(RIGHT_1, "level-1"),
            "10-level-2.ipynb": A,
            "Untitled.ipynb": "{}",
            "games/level-2.py": WRONG,
        }
    )
    assert result.answers == {"download": {"level-1": RIGHT_1, "level-2": RIGHT}}
    assert "one student's work" in result.notes


def test_the_instructors_blank_lessons_do_not_swallow_the_class(found):
    blank = {f"{8 + n:02}-level-{n}.ipynb": lesson(STARTER, f"level-{n}") for n in range(1, 7)}
    result = found(blank | {"a.ipynb": A, "b/work.ipynb": B})
    assert (result.level_2["a"], result.level_2["b"]) == (RIGHT, WRONG)


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("s_11_99_work.ipynb", "s_11_100_work.ipynb"),
        ("s_11_99_work.ipynb", "s_LATE_11_100_work-1.ipynb"),
        (
            "W_s_attempt_2026-01-30-20-30-10_z.ipynb",
            "W_s_attempt_2026-02-01-08-00-00_a.ipynb",
        ),
        ("1-5 - S - Nov 26, 2025 933 PM/a.ipynb", "1-5 - S - Dec 1, 2025 100 AM/a.ipynb"),
        ("1-5 - S - Nov 26, 2025 1215 PM/a.ipynb", "1-5 - S - Nov 26, 2025 112 PM/a.ipynb"),
        ("1-5 - S - 05 March 2026 612 PM/a.ipynb", "1-5 - S - 05 March 2026 1002 PM/a.ipynb"),
    ],
)
def test_of_two_attempts_the_latest_counts_with_a_warning(found, earlier, later):
    result = found({earlier: A, later: B})
    assert list(result.level_2.values()) == [WRONG]
    assert "counts" in next(iter(result.warnings.values()))


def test_several_canvas_files_are_one_hand_in(found):
    result = found({"s_11_1_level-1.py": RIGHT_1, "s_11_2_level-2.py": RIGHT})
    assert result.answers == {"11": {"level-1": RIGHT_1, "level-2": RIGHT}}
    assert result.warnings == {"11": ""}


def test_namesakes_stay_apart(found):
    result = found({"same_11_1_a.ipynb": A, "same_12_2_a.ipynb": B})
    assert result.level_2 == {"11": RIGHT, "12": WRONG}


@pytest.mark.parametrize("numbers", ["2026_03", "2026_11", "20261103_1200", "1_2", "level_2_1"])
def test_names_that_only_look_like_canvas_are_not_merged(found, numbers):
    result = found({f"a_{numbers}_work.ipynb": A, f"b_{numbers}_work.ipynb": B})
    assert result.level_2 == {f"a_{numbers}_work": RIGHT, f"b_{numbers}_work": WRONG}


@pytest.mark.parametrize(
    ("file", "name"),
    [
        ("de_la_cruzana_43000_950060_a.ipynb", "de_la_cruzana"),
        ("lab_1_43000_950060_a.ipynb", "lab_1"),
        ("lab_1_2_LATE_43000_950060_3_4_a.ipynb", "lab_1_2"),
        ("class_2026_43000_950060_a.ipynb", "class_2026"),
        ("ann_43000_950060_10_level_2.ipynb", "ann"),
        ("ann_43000_950060_20260301_1200_a.ipynb", "ann"),
        ("ann_43000_950060_ann_43000_950001_a.ipynb", "ann"),
        ("lab_1_43000_text.html", "lab_1"),
    ],
)
def test_a_canvas_name_may_hold_underscores_and_numbers(found, file, name):
    assert found({file: A, "zed_41009_950010_a.ipynb": B}).names == {"43000": name, "41009": "zed"}


@pytest.mark.parametrize(
    "original",
    [
        "41001_950099_level_2.py",
        "ada_41001_950099_level_2.py",
        "Ada Q_41001_assignsubmission_file_level_2.py",
        "W_41001_attempt_2026-01-30-20-30-10_level_2.py",
    ],
)
def test_a_students_own_file_name_cannot_change_the_sender(found, original):
    result = found({f"carl_41009_950060_{original}": WRONG, "ada_41001_950001_a.ipynb": A})
    assert result.level_2 == {"41001": RIGHT, "41009": WRONG}


def test_one_id_under_two_names_is_one_student(found):
    result = found({"smith_41009_1_a.ipynb": B, "jones_41009_2_a.ipynb": A})
    assert (result.names, result.level_2) == ({"41009": "jones"}, {"41009": RIGHT})
    assert "smith; jones" in result.warnings["41009"]


@pytest.mark.parametrize("word", ["poging", "Versuch", "tentative", "尝试"])
def test_blackboard_may_speak_any_language(found, word):
    files = {}
    for user, content in (("s_a", A), ("s_b", B)):
        attempt = f"Week 1_{user}_{word}_2026-01-30-20-30-10"
        files |= {f"{attempt}_x.ipynb": content, f"{attempt}_y.pdf": "%PDF"}
    files[f"{attempt}.txt"] = "Naam: Student B (s_b)"
    assert found(files).level_2 == {"s_a": RIGHT, "s_b": WRONG}


def test_files_with_one_name_are_merged_aloud(found):
    result = found({"a.ipynb": A, "a.pdf": "%PDF", "b.ipynb": B})
    assert "a.ipynb; a.pdf" in result.warnings["a"]


def test_each_member_of_a_gradescope_group_has_a_row(found):
    metadata = GRADESCOPE.replace("submission_12:\n  :submitters:\n", "").replace(
        "  :created_at: 2026-03-05 18:12:00.000000000 Z\n", ""
    )
    result = found(
        {
            "submission_11/a.ipynb": A,
            "submission_13/a.ipynb": B,
            "submission_metadata.yml": metadata,
        }
    )
    assert result.level_2 == {"007": RIGHT, "b@example.org": RIGHT, "submission_13": WRONG}
    assert "group" in result.warnings["007"]
    assert "does not say whose" in result.warnings["submission_13"]


def test_damaged_gradescope_metadata_is_refused(found):
    with pytest.raises(CannotGrade, match="submission_metadata.yml cannot be read"):
        found({"submission_11/a.ipynb": A, "submission_metadata.yml": "a: [b"})


@pytest.mark.parametrize("download", ["download", "download.zip"])
def test_nobody_is_dropped(tmp_path, download):
    files = {
        "a.ipynb": A,
        "empty/": "",
        "pdf.pdf": "%PDF",
        "word/work.docx": "PK",
        "checkpoint/.ipynb_checkpoints/x-checkpoint.ipynb": A,
        "bad.zip": "not a zip",
        "roster.csv": "",
    }
    result = Found(write(tmp_path / download, files))
    assert result.warnings == {
        "a": "",
        "bad": "bad.zip cannot be read: it is damaged, or not really a zip.",
        "checkpoint": "The hand-in is empty.",
        "empty": "The hand-in is empty.",
        "pdf": "The hand-in has no notebook or program, only: pdf.pdf.",
        "word": "The hand-in has no notebook or program, only: work.docx.",
    }
    assert "roster.csv" in result.notes


def test_a_canvas_text_entry_and_a_late_hand_in_are_reported(found):
    result = found({"a_LATE_11_1_a.ipynb": A, "b_12_text.html": "<p>my dog ate it</p>"})
    assert "late" in result.warnings["11"]
    assert "no notebook" in result.warnings["12"]


def test_an_empty_class_is_refused(found):
    with pytest.raises(CannotGrade, match="no hand-ins"):
        found({"README.md": ""})
