"""A class gets the same marks in any layout, under any names, and however it is split up."""

import tempfile
from pathlib import Path

import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from guesslib.grading import grade_class
from tests.grading.conftest import Remembering
from tests.grading.hand_ins import RIGHT, RIGHT_1, UNSURE, WRONG, lesson, statuses, write

SOURCES = {
    "level-1": {"pass": RIGHT_1, "fail": "input()"},
    "level-2": {"pass": RIGHT, "fail": WRONG, "unsure": UNSURE},
}
BEST_LAST = ["fail", "unsure", "pass"]
WORDS = ["de", "la", "Zoë", "Ñuñez", "李", "o'neil", "Group", "lab", "1", "12", "2026", "a-b"]
STEMS = ["{}", "my {} (1)", "10_{}", "2026_03_{}", "{}_1_2_final"]

names = st.lists(st.sampled_from(WORDS), min_size=1, max_size=4).map("_".join)
answers = st.sampled_from([(id, status) for id in SOURCES for status in SOURCES[id]])
uploads = st.tuples(answers, st.sampled_from(STEMS), st.sampled_from([".ipynb", ".py"]))
classes = st.lists(
    st.tuples(names, st.lists(uploads, min_size=1, max_size=3)), min_size=1, max_size=4
)


# Each gives a student's ID, and the files of the upload that was sent at the time `n`.
def canvas(name, user, n, file, content):
    return str(user), {f"{name}{'_LATE' * (n % 3 == 0)}_{user}_{950000 + n}_{file}": content}


def moodle(name, user, n, file, content):
    return str(user), {f"{name}_{user}_assignsubmission_file/{n}/{file}": content}


def blackboard(name, user, n, file, content):
    login = f"{name}{user}"
    attempt = f"Week_1_{login}_poging_2026-01-30-20-{n:02}-00"
    return login, {f"{attempt}_{file}": content, f"{attempt}.txt": f"Naam: {name} ({login})"}


def brightspace(name, user, n, file, content):
    return str(user), {f"{user}-5 - {name} - Nov 26, 2025 9{n:02} PM/{file}": content}


def gradescope(name, user, n, file, content):
    entry = yaml.dump({f"submission_{n}": {":submitters": [{":name": name, ":sid": str(user)}]}})
    return str(user), {f"submission_{n}/{file}": content, "submission_metadata.yml": entry}


def folders(name, user, n, file, content):
    # Alone in a download, a folder of differently named answers to one exercise is a class.
    return f"{name}{user}", {f"{name}{user}/my-work ({n})/{file}": content}


DATED = [canvas, blackboard, brightspace, gradescope]


@settings(max_examples=200, derandomize=True, database=None, deadline=None)
@given(classes, st.sampled_from([*DATED, moodle, folders]), st.randoms(use_true_random=False))
def test_the_marks_do_not_depend_on_how_the_class_arrives(students, layout, luck):
    downloads, expected = [{} for _ in range(luck.randint(1, 4))], {}
    # One student's plain name shows what Canvas's numbers look like, as in any real class.
    students = [("zed", [(("level-1", "pass"), "{}", ".py")]), *students]
    sent = [(name, 41000 + i, one) for i, (name, ones) in enumerate(students) for one in ones]
    luck.shuffle(sent)
    for n, (name, user, ((exercise, status), stem, suffix)) in enumerate(sent, start=1):
        source = SOURCES[exercise][status]
        content = source if suffix == ".py" else lesson(source, exercise)
        id, files = layout(name, user, n, stem.format(exercise) + suffix, content)
        download = luck.choice(downloads)
        download |= {path: download.get(path, "") + text for path, text in files.items()}
        earlier = expected.get((id, exercise), status)
        best = max(earlier, status, key=BEST_LAST.index)
        expected[id, exercise] = status if layout in DATED else best
    expected = {(id, one): "missing" for id, _ in expected for one in SOURCES} | expected

    with tempfile.TemporaryDirectory() as folder, Remembering(1) as executor:
        top, paths = write(Path(folder), {"all/": ""}) / "all", []
        for number, files in enumerate(filter(None, downloads)):
            wrapper = luck.choice(["", "export/submissions/"])
            path = top / f"submissions ({number}){luck.choice(['', '.zip'])}"
            paths.append(write(path, {wrapper + name: text for name, text in files.items()}))
        luck.shuffle(paths)
        out = Path(folder) / "results"
        grade_class(luck.choice([paths, top]), out, assign=list(SOURCES), executor=executor)
        assert statuses(out) == expected
