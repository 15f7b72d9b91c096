"""An instructor's week, in any order: downloads, rulings, late work, regrades, dropped options."""

import csv
import json
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    precondition,
    rule,
    run_state_machine_as_test,
)

from guesslib.grading import grade_class
from tests.grading.conftest import Remembering
from tests.grading.hand_ins import RIGHT, UNSURE, WRONG, lesson, table, write

# By Canvas ID: the name in a download, and then each name that late work may have.
NAMES = {
    "41001": ["quillada", "41001", "0071", "71", "AQuill", "Ada Quill", "quill_ada"],
    "41002": ["vanderbergsam", "41002", "0072", "login60", "Sam van der Berg"],
    "41003": ["chenwei", "41003", "wchen", "Wei Chen"],
}
ROSTERS = {
    "Canvas": """Student,ID,SIS User ID,SIS Login ID,Section
"Quill, Ada",41001,0071,aquill,A
"van der Berg, Sam",41002,0072,login60,A
"Chen, Wei",41003,0073,wchen,A
""",
    "list": """ID,Canvas ID,Login,Name
0071,41001,aquill,Ada Quill
0072,41002,login60,Sam van der Berg
0073,41003,wchen,Wei Chen
""",
}
ROSTER_IDS = {"Canvas": list(NAMES), "list": ["0071", "0072", "0073"]}
users = st.sampled_from(list(NAMES))
sources = st.sampled_from([RIGHT, WRONG, UNSURE, f"{UNSURE}# again\n", "input(\n"])


class Week(RuleBasedStateMachine):
    """Each program ends with its author's ID, so a page shows whose answer it is about."""

    def __init__(self):
        super().__init__()
        self.directory = tempfile.TemporaryDirectory()
        self.root = Path(self.directory.name)
        self.out = self.root / "results"
        self.canvas_files, self.paths = {}, []
        self.results = []  # for each row of the last run: its JSON, its author and its program
        self.rulings = {}  # program -> the score that the instructor gave it
        self.ruled_ids = {}  # program -> the IDs of the row that was ruled on
        self.programs = set()

    def teardown(self):
        self.directory.cleanup()

    @initialize(roster=st.sampled_from(list(ROSTERS)), source=sources)
    def start(self, roster, source):
        self.roster = roster
        write(self.root, {"roster.csv": ROSTERS[roster]})
        self.upload_and_download("41001", source)
        self.regrade(has_roster=True)

    @rule(user=users, source=sources)
    def upload_and_download(self, user, source):
        name = f"{NAMES[user][0]}_{user}_{900000 + len(self.canvas_files)}_work.ipynb"
        self.canvas_files[name] = lesson(self.sign(source, user))
        path = self.root / f"submissions ({len(self.paths)}).zip"
        self.paths.append(write(path, self.canvas_files))

    @rule(user=users, source=sources, data=st.data())
    def add_late_work(self, user, source, data):
        name = f"{data.draw(st.sampled_from(NAMES[user][1:]))}.ipynb"
        directory = write(self.root / str(len(self.paths)), {name: lesson(self.sign(source, user))})
        self.paths.append(directory / name)

    @precondition(lambda self: self.results)
    @rule(data=st.data(), score=st.sampled_from([0, 1]), has_code=st.booleans())
    def add_ruling(self, data, score, has_code):
        student, _, program = data.draw(st.sampled_from(self.results))
        if program and program not in self.rulings:
            self.rulings[program] = score
            self.ruled_ids[program] = {student["id"], *student["aliases"]}
            code = student["exercises"]["level-2"]["code"] if has_code else ""
            with (self.out / "rulings.csv").open("a", encoding="utf-8", newline="") as stream:
                csv.writer(stream).writerow([student["id"], "", "level-2", score, "", "", code])

    @rule(has_roster=st.booleans(), partial=st.booleans(), is_reversed=st.booleans())
    def regrade(self, has_roster, partial=True, is_reversed=False):
        previous, backups = self.results, set(self.out.glob("earlier-*"))
        previous_grades = table(self.out / "grades.csv") if previous else None
        with Remembering(1) as executor:
            book = grade_class(
                self.paths[:: -1 if is_reversed else 1],
                self.out,
                assign="level-2",
                roster=self.root / "roster.csv" if has_roster else None,
                partial=partial,
                executor=executor,
            )
        self.results = list(self.read_results())
        assert {path.name for path in (self.out / "feedback").iterdir()} == {
            Path(row.feedback).name for row in book.rows
        }
        if has_roster:
            assert (
                sorted(student["id"] for student, _, _ in self.results) == ROSTER_IDS[self.roster]
            )
        for student, user, program in self.results:
            answer = student["exercises"]["level-2"]
            if has_roster and user:
                assert student["id"] == ROSTER_IDS[self.roster][list(NAMES).index(user)]
            # A ruling applies to the program that was seen, whenever it counts, and to no other.
            # Without a roster, the same program under a new ID may be another student's.
            row_ids = {student["id"], *student["aliases"]}
            is_ruled_student = has_roster or row_ids & self.ruled_ids.get(program, set())
            if "ruling" in answer:
                assert answer["score"] == self.rulings.get(program)
            elif is_ruled_student:
                assert program not in self.rulings
        for student, user, _ in previous:
            rows_now = [now for now, author, _ in self.results if author == user]
            if user and max(now["total"] or 0 for now in rows_now) < (student["total"] or 0):
                (note,) = (note for note in book.notes if "Scores are lower" in note)
                assert any(f"{now['id']}" in note for now in rows_now)
                (backup,) = set(self.out.glob("earlier-*")) - backups
                assert table(backup / "grades.csv") == previous_grades

    def sign(self, source, user):
        self.programs.add(program := f"{source}# by {user}, version {len(source)}.\n")
        return program

    def read_results(self):
        for student in json.loads((self.out / "results.json").read_bytes())["students"]:
            page = (self.out / student["feedback"]).read_text(encoding="utf-8")
            program = next((p for p in self.programs if p.splitlines()[-1] in page), "")
            yield student, program.rpartition("# by ")[2][:5], program


@pytest.mark.parametrize("week_count", [40, pytest.param(600, marks=pytest.mark.full)])
def test_ids_rulings_and_scores_survive_any_week(week_count):
    seeded = settings(
        max_examples=week_count,
        stateful_step_count=25,
        derandomize=True,
        database=None,
        deadline=None,
    )
    run_state_machine_as_test(Week, settings=seeded)
