"""No file that one student adds to their submission changes another's row, page or score."""

import json
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from guesslib.grading import grade_class
from tests.grading.conftest import Remembering
from tests.grading.hand_ins import RIGHT, RIGHT_1, UNSURE, WRONG, lesson, write, zipped

PEOPLE = {"ada": "41001", "bob": "41002", "carl": "41009"}
FULL_NAMES = {"ada": "Ada Quill", "bob": "Bob Ray", "carl": "Carl Dunn", "dee": "Dee Fox"}
SOURCES = {"ada": RIGHT, "bob": UNSURE, "carl": RIGHT}
ROSTER = """ID,Login,Name
41001,ada,Ada Quill
41002,bob,Bob Ray
41009,carl,Carl Dunn
4100,dee,Dee Fox
"""
ATTEMPT = "attempt_2026-01-30-20-30-10"
METADATA = "".join(
    f"submission_{user}:\n  :submitters:\n  - :name: {login}\n    :sid: {user}\n"
    for login, user in PEOPLE.items()
)

# Each returns the path of a student's file in a download. `index` tells their uploads apart.
LAYOUTS = {
    "Canvas": lambda login, user, index, name: f"{login}_{user}_{900100 + index}_{name}",
    "Moodle": lambda login, user, index, name: (
        f"{FULL_NAMES[login]}_{user}_assignsubmission_file/{name}"
    ),
    "flat Moodle": lambda login, user, index, name: (
        f"{FULL_NAMES[login]}_{user}_assignsubmission_file_{name}"
    ),
    "Blackboard": lambda login, user, index, name: f"Week 1_{login}_{ATTEMPT}_{name}",
    "Brightspace": lambda login, user, index, name: (
        f"{user}-5 - {FULL_NAMES[login]} - Nov 26, 2025 933 PM/{name}"
    ),
    "Gradescope": lambda login, user, index, name: f"submission_{user}/{name}",
    "directories": lambda login, user, index, name: f"{login}/{name}",
}
FLAT_LAYOUTS = ("Canvas", "flat Moodle", "Blackboard")
SPECIAL_NAMES = [
    "level_2.py", "09-level-1.ipynb", "ada.ipynb", "41001.py", "dee.py", "Ada Quill.ipynb",
    "ada.zip", "submissions.zip", "late.zip", "submission_metadata.yml", "run.py", "pyvenv.cfg",
    "pyproject.toml", ".guesslib-results.json", "41001_900999_level_2.py", "900999_level_2.py",
    f"x_{ATTEMPT}.txt", "course/solutions/a.py", "checks/a.py", "guesslib/course/solutions/a.py",
    "ada/level_2.py", "submissions/ada/level_2.py", "games/passed/level-2.py", "=1+1;.py",
    "anon_Ab1x9_901_level_2.py", "ada_41001_text.html",
]  # fmt: skip
FORGED_NAMES = [
    make_path(login, user, 899, "level_2.py")
    for make_path in LAYOUTS.values()
    for login, user in [("ada", "41001"), ("bob", "41002"), ("dee", "4100")]
]
CONTENTS = [
    WRONG,
    lesson(WRONG),
    lesson(RIGHT_1, "level-1"),
    lesson("input()", "\ud83d=").encode("utf-8", "backslashreplace"),
    zipped(dict.fromkeys(FORGED_NAMES[:3], WRONG)),
    zipped({"ada/level_2.py": WRONG, "bob/level_2.py": WRONG}),
    zipped({"a.py": WRONG})[:-30],
    METADATA.replace("41009\n", "41001\n"),
    "Name: Eve (a)",
    "a: [b",
    "",
]

random_names = st.text("abl1290_- .é", min_size=1, max_size=12).map(lambda stem: f"x{stem}x.py")
added_files = st.dictionaries(
    st.sampled_from(SPECIAL_NAMES) | st.sampled_from(FORGED_NAMES) | random_names,
    st.sampled_from(CONTENTS),
    min_size=1,
    max_size=4,
)


def build_downloads(layout, arrival, carls_files):
    """Return the files of the directory that the instructor grades."""
    uploads = [(login, {"work.ipynb": lesson(SOURCES[login])}) for login in ("ada", "bob")]
    late = {}
    if arrival == "own zip":
        uploads.append(("carl", {"all.zip": zipped(carls_files)}))
    elif arrival == "on time":
        uploads.append(("carl", carls_files))
    elif arrival.endswith(".zip"):
        late = {arrival: zipped(carls_files)}
    else:
        late = {f"{arrival}/{name}": content for name, content in carls_files.items()}
    download = {"submission_metadata.yml": METADATA} if layout == "Gradescope" else {}
    for login, files in uploads:
        for name, content in files.items():
            name = name.replace("/", "_") if layout in FLAT_LAYOUTS else name
            download[LAYOUTS[layout](login, PEOPLE[login], len(download), name)] = content
    return download, late


def grade_others(layout, arrival, arrangement, options, carls_files):
    """Return all that is written about anybody but Carl."""
    download, late = build_downloads(layout, arrival, carls_files)
    if arrangement != "unzipped":
        download = {"submissions.zip": zipped(download)}
    with tempfile.TemporaryDirectory() as directory, Remembering(1) as executor:
        root = write(Path(directory) / "all", download | late)
        out = Path(directory) / "results"
        if "roster" in options:
            options = options | {"roster": write(root.parent, {"list.csv": ROSTER}) / "list.csv"}
        paths = list(root.iterdir()) if arrangement == "paths" else root
        book = grade_class(paths, out, executor=executor, **options)
        pages = {
            row.student.id: (out / row.feedback).read_bytes()
            for row in book.rows
            if row.student.id not in ("carl", "41009")
        }
        students = json.loads((out / "results.json").read_bytes())["students"]
        lines = [
            line for path in sorted(out.glob("*.csv")) for line in path.read_bytes().split(b"\r\n")
        ]
        other_lines = [
            line for line in lines if b"carl" not in line.lower() and b"41009" not in line
        ]
        return pages, [student for student in students if student["id"] in pages], other_lines


@pytest.mark.parametrize("example_count", [200, pytest.param(3000, marks=pytest.mark.full)])
def test_added_files_change_no_other_student(example_count):
    @settings(max_examples=example_count, derandomize=True, database=None, deadline=None)
    @given(
        st.sampled_from(list(LAYOUTS)),
        st.sampled_from(["on time", "own zip", "41009.zip", "41009", "carl.zip", "carl"]),
        st.sampled_from(["paths", "one directory", "unzipped"]),
        st.sampled_from([{}, {"assign": "level-2"}, {"roster": True, "partial": True}]),
        added_files,
    )
    def check_isolation(layout, arrival, arrangement, options, extra_files):
        own_files = {"mine.ipynb": lesson(SOURCES["carl"])}
        before = grade_others(layout, arrival, arrangement, options, own_files)
        after = grade_others(layout, arrival, arrangement, options, extra_files | own_files)
        assert len(before[0]) == 2 + ("roster" in options)
        assert after == before

    check_isolation()
