"""Several downloads, downloads inside downloads, and hand-ins that hold the whole project."""

import pytest

from guesslib.grading import CannotGrade
from tests.grading.hand_ins import RIGHT, RIGHT_1, ROOT, WRONG, Found, lesson, write, zipped

A, B = lesson(RIGHT), lesson(WRONG)
CANVAS = {"a_11_901_x.ipynb": A, "b_12_902_x.ipynb": B}
PLAIN = {"a/x.ipynb": A, "b/x.ipynb": B}


@pytest.fixture(scope="module")
def project():
    """This project, as a learner who has answered nothing would zip it."""
    parts = ["guesslib/**/*.py", "examples/**/*.*", "tests/grading/*.*", "notebooks/*.ipynb"]
    paths = [path for part in [*parts, "*.py", "*.toml"] for path in ROOT.glob(part)]
    found = {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in paths}
    return found | {"my-work/10-level-2.ipynb": found["notebooks/10-level-2.ipynb"]}


def inside(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


WHOLE_PROJECT = {
    "a folder": lambda files: inside("a", files),
    "a zip": lambda files: {"a.zip": zipped(inside("guess-the-number-main", files))},
    "named guesslib": lambda files: inside("a/guesslib", files),
    "on Canvas": lambda files: {"a_11_901_all.zip": zipped(files)},
    "without the package": lambda files: inside(
        "a", {name: data for name, data in files.items() if not name.startswith("guesslib/")}
    ),
}


@pytest.mark.parametrize("way", WHOLE_PROJECT)
@pytest.mark.parametrize("mine", [{}, {"my-work/10-level-2.ipynb": A}], ids=["idle", "answered"])
def test_the_courses_own_files_are_never_an_answer(found, project, way, mine):
    result = found(WHOLE_PROJECT[way](project | mine) | {"z.ipynb": B})
    answers, _ = result.answers.values()
    assert {id: text for id, text in answers.items() if text} == (
        {"level-2": RIGHT} if mine else {}
    )


@pytest.mark.parametrize("checker_name", ["checks", "checker"])
def test_a_renamed_copy_of_any_release_is_never_an_answer(found, checker_name):
    package = {"course/solutions/level_2.py": RIGHT, f"{checker_name}/__init__.py": ""}
    assert found(inside("a/lib", package) | {"b.ipynb": B}).level_2 == {"a": "", "b": WRONG}


@pytest.mark.parametrize("wrapper", ["", "a/"])
def test_the_project_alone_is_one_learner(tmp_path, project, wrapper):
    download = write(tmp_path / "a.zip", {wrapper + name: data for name, data in project.items()})
    assert set(Found(download).answers["a"].values()) == {""}
    assert list(Found(download).names) == ["a"]


@pytest.mark.parametrize(
    ("files", "ids"),
    [
        ({"submissions.zip": zipped(CANVAS), "c_LATE_13_903_x.ipynb": A}, "11 12 13"),
        ({"week1.zip": zipped(CANVAS), "more.zip": zipped({"c_13_903_x.ipynb": A})}, "11 12 13"),
        ({"week1.zip": zipped(inside("export", CANVAS)), "c.ipynb": A}, "11 12 c"),
        (inside("week1", CANVAS) | {"week1.zip": zipped(CANVAS)}, "11 12"),
        ({"submissions.zip": zipped(PLAIN), "late/c.ipynb": A}, "a b c"),
        ({"submissions.zip": zipped(CANVAS), "12.ipynb": A}, "11 12"),
        (
            {"x.zip": zipped(CANVAS), "level-1.py": RIGHT_1, "level-2.py": RIGHT},
            "11 12 level-1 level-2",
        ),
    ],
)
def test_a_download_among_other_files_is_never_one_student(found, files, ids):
    assert list(found(files).names) == ids.split()


def test_a_download_may_be_larger_than_a_students_zip(found, monkeypatch):
    monkeypatch.setattr("guesslib.grading.submissions.file_tree.MAX_ENTRIES_PER_STUDENT", 1)
    assert len(found({"week1.zip": zipped(CANVAS), "c.ipynb": A}).names) == 3


@pytest.mark.parametrize("files", [{"week1.zip": zipped(PLAIN)}, inside("week1", PLAIN)])
def test_a_download_is_recognised_by_its_name(found, files):
    assert list(found(files | {"c.ipynb": A}).names) == ["a", "b", "c"]


def test_a_damaged_download_is_refused(found):
    with pytest.raises(CannotGrade, match="submissions.zip seems to be a download"):
        found({"submissions.zip": zipped(CANVAS)[:-30], "c.ipynb": A})


@pytest.mark.parametrize(
    ("files", "student_id"),
    [
        ({"d_14_904_all.zip": zipped(CANVAS)}, "14"),
        ({"d.zip": zipped(CANVAS)}, "d"),
        (inside("d", CANVAS), "d"),
        ({f"d/{name}.py": f"{RIGHT}#{name}\n" for name in "vwxyz"}, "d"),
    ],
)
def test_what_may_be_a_class_inside_a_submission_is_a_warning(found, files, student_id):
    result = found(files | {"c.ipynb": B}, "level-2")
    assert result.level_2 == {student_id: result.level_2[student_id], "c": WRONG}
    assert result.warnings[student_id] and not result.warnings["c"]
    assert "may hold several students' work" in result.notes


LATE_ZIP = zipped({"level_2.py": RIGHT, "ada_41001_900500_level_2.py": WRONG})
ADA = {"ada_41001_900001_level_2.py": RIGHT, "bob_41002_900002_level_2.py": RIGHT}


@pytest.mark.parametrize("late_name", ["41009", "Carl Dunn"])
@pytest.mark.parametrize("arrangement", ["paths", "one directory", "unzipped"])
def test_all_of_a_late_zip_is_its_students(tmp_path, arrangement, late_name):
    download = ADA if arrangement == "unzipped" else {"submissions.zip": zipped(ADA)}
    root = write(tmp_path / "all", download | {f"{late_name}.zip": LATE_ZIP})
    result = Found(list(root.iterdir()) if arrangement == "paths" else root)
    assert result.level_2 == {"41001": RIGHT, "41002": RIGHT, late_name: RIGHT}
    assert "ada_41001_900500_level_2.py" in result.warnings[late_name]


@pytest.mark.parametrize("others", [{}, {"ann/level2.py": WRONG}])
def test_numbers_in_a_students_file_name_are_no_canvas_id(found, others):
    result = found({"carl/carl_20261_1042_level2.py": RIGHT} | others)
    assert result.level_2["carl"] == RIGHT and "20261" not in result.names


def test_a_course_number_in_several_names_is_no_canvas_id(found):
    files = {"carl_20261_1042_level2.py": RIGHT, "dana_20261_1042_level2.py": WRONG}
    assert list(found(files).level_2.values()) == [RIGHT, WRONG]


@pytest.mark.parametrize("names", [("first", "second"), ("submissions", "monday")])
@pytest.mark.parametrize("files", [CANVAS, PLAIN, {"A B_11_assignsubmission_file/x.ipynb": A}])
def test_a_second_download_repeats_no_answer(tmp_path, names, files):
    paths = [write(tmp_path / f"{name}.zip", files) for name in names]
    once, twice = Found(paths[0]), Found(paths)
    assert (twice.answers, twice.warnings) == (once.answers, once.warnings)


def test_a_directory_of_late_work_named_by_id_is_no_student(tmp_path):
    late = write(tmp_path / "tuesday", {"41001.py": WRONG, "41009.py": RIGHT})
    result = Found([write(tmp_path / "submissions.zip", ADA), late], "level-2")
    assert list(result.names) == ["41009", "41001", "41002"]


@pytest.mark.parametrize(
    "files",
    [
        {"a/week1/week1.zip": zipped(PLAIN), "b.ipynb": B},
        {f"{who}/week{week}/x.ipynb": A for who in "ab" for week in (1, 2)},
        {"a/first.ipynb": B, "a/second.ipynb": B, "a/third.ipynb": A, "b.ipynb": B},
        {"a/guesslib/course/10-level-2.ipynb": A, "b.ipynb": B},
        {"a/level_2_3_final.py": RIGHT, "b/submission_1/x.ipynb": B},
    ],
)
def test_a_students_own_folders_and_versions_are_theirs(found, files):
    result = found(files)
    assert list(result.names) == ["a", "b"] and result.level_2["a"] == RIGHT


@pytest.mark.parametrize(
    ("path", "late", "id"),
    [
        ("c.ipynb", {"c.ipynb": A}, "c"),
        ("c", {"c/work.ipynb": A}, "c"),
        ("c.zip", {"c.zip": zipped({"my-work/10-level-2.ipynb": A})}, "c"),
        ("c_13_903_all.zip", {"c_13_903_all.zip": zipped({"x.ipynb": A})}, "13"),
        ("c_13_903_all.zip", {"c_13_903_all.zip": zipped({"my-work/10-level-2.ipynb": A})}, "13"),
    ],
)
def test_a_late_hand_in_is_one_more_path(tmp_path, path, late, id):
    paths = [write(tmp_path / "submissions.zip", CANVAS), write(tmp_path, late) / path]
    assert Found(paths).level_2 == {"11": RIGHT, "12": WRONG, id: RIGHT}


@pytest.mark.parametrize("path", ["more", "more/b"])
def test_a_known_students_late_folder_is_no_class(tmp_path, path):
    write(tmp_path, {"more/b/first.ipynb": B, "more/b/second.ipynb": A})
    paths = [write(tmp_path / "submissions.zip", PLAIN), tmp_path / path]
    assert Found(paths).level_2 == {"a": RIGHT, "b": RIGHT}


def test_a_late_path_that_names_nobody_is_refused(tmp_path):
    write(tmp_path, {"10-level-2.ipynb": A})
    with pytest.raises(CannotGrade, match="10-level-2.ipynb does not say whose"):
        Found([write(tmp_path / "submissions.zip", CANVAS), tmp_path / "10-level-2.ipynb"])


def test_each_upload_to_brightspace_adds_to_the_last(found):
    result = found(
        {
            "1-5 - S - Nov 26, 2025 933 PM/a.ipynb": lesson(RIGHT_1, "level-1"),
            "1-5 - S - Nov 26, 2025 935 PM/a.ipynb": A,
        }
    )
    assert result.answers == {"1": {"level-1": RIGHT_1, "level-2": RIGHT}}


def test_a_students_zip_is_no_download_whatever_the_assignment_is_called(found):
    attempt = "Class 3_ann_attempt_2026-01-30-20-30-10"
    assert found({f"{attempt}_all.zip": zipped({"x.ipynb": A})}).level_2 == {"ann": RIGHT}


def test_a_second_download_may_be_named_after_the_assignment(tmp_path):
    late = {f"Loops_{who}_attempt_2026-01-30-20-30-10_x.ipynb": A for who in ("ann", "bob")}
    paths = [write(tmp_path / "submissions.zip", CANVAS), write(tmp_path / "Loops.zip", late)]
    assert set(Found(paths).names) == {"11", "12", "ann", "bob"}
