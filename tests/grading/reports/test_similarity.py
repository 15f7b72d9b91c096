"""The report on copies, on inputs whose right result is known by construction."""

import json
import random
import re
from itertools import combinations

import pytest

from guesslib.answers.extraction import Candidate
from guesslib.course import BUILTIN_CATALOG, EXERCISES, get_previous_step, handout, load_catalog
from guesslib.course.exercise import lesson_of
from guesslib.course.lesson_help import START, hints, movable_lines
from guesslib.game.samples import sample_game
from guesslib.grading.reports.similarity.detector import DuplicateDetector
from guesslib.grading.submissions.student import Student
from guesslib.notebook.widgets.hints import make_puzzle
from tests.grading.disguises import EDITS, disguise_program
from tests.grading.hand_ins import RIGHT, STARTER, WRONG, lesson, samples
from tests.own_exercises import TASK, write_exercises

DISTINCTIVE = """\
import random
print("Ahoy! The parrot has buried a number on this island.")
loot = random.randint(0, 100)
digs = 0
while True:
    spot = int(input("Where shall we dig, matey? "))
    digs += 1
    if spot < loot:
        print("Only sand here, so sail further north.")
    elif spot > loot:
        print("You overshot the palm tree, turn the ship around.")
    else:
        break
print(f"The chest is yours after {digs} holes!")
"""


def build_detector(sources, exercise="level-2", teams=None, catalog=BUILTIN_CATALOG):
    detector = DuplicateDetector(catalog)
    for index, source in enumerate(sources):
        student = Student(str(index), "", "plain", team=teams[index] if teams else "")
        detector.add(student, Candidate(exercise, source))
    return detector


def find_duplicates(*arguments, **options):
    groups = build_detector(*arguments, **options).get_duplicate_groups()
    return [group.student_ids for group in groups]


def find_models(*arguments, **options):
    groups = build_detector(*arguments, **options).get_model_solution_groups()
    return [group.student_ids for group in groups]


def collect_supplied_snippets(exercise):
    """Return code that a learner can copy from the exercise's lesson and help."""
    path = next(one for one in handout.lessons() if one.stem[3:] == lesson_of(exercise.id))
    snippets = []
    for cell in json.loads(path.read_bytes())["cells"]:
        text = "".join(cell["source"])
        if cell["cell_type"] == "code":
            snippets.append(re.sub(r"^%%.*\n?", "", text))
        else:
            snippets += re.findall(r"```python\n(.*?)```", text, re.DOTALL)
            snippets += re.findall(r"`([^`\n]+\))`", text)
            for run in re.findall(r"```text\n(.*?)```", text, re.DOTALL):
                snippets += [f"print({line!r})" for line in run.splitlines()]
    for requirement in [START, *exercise.sentences]:
        if found := hints(exercise, requirement):
            snippets += [f"print({found.hint!r})", found.example.code if found.example else ""]
    snippets += [f"print({sentence!r})" for sentence in exercise.sentences.values()]
    if exercise.id in EXERCISES:
        snippets += [f"print({line!r})" for line in sample_game(exercise.id).splitlines()]
    return snippets


@pytest.mark.parametrize("exercise_id", BUILTIN_CATALOG)
def test_followers_of_the_course_are_no_pair(exercise_id):
    """Both students make exactly the same choices, which is the worst case."""
    rng, exercise = random.Random(exercise_id), BUILTIN_CATALOG[exercise_id]
    snippets = collect_supplied_snippets(exercise)
    bases = [exercise.solution, (get_previous_step(exercise) or exercise).solution]
    if movable := movable_lines(exercise):
        puzzle = make_puzzle(exercise.solution, movable)
        bases.append(puzzle.program(puzzle.start))
    sources = [*bases, "\n".join(bases + snippets)]
    for base in bases:
        lines = "\n".join([base, *rng.sample(snippets, 8)]).split("\n")
        sources += ["\n".join(lines), "\n".join(rng.sample(lines, len(lines)))]
    sources.append(disguise_program("\n".join(bases[:2]), rng))
    for source in sources:
        assert find_duplicates([source, source], exercise_id) == [], source


def test_advice_in_a_verdict_is_not_evidence():
    sources = [WRONG, 'print "hi"', 'input("a", "b")', 'print("a" + 1)', "int(input)", "x = x"]
    problems = [BUILTIN_CATALOG["level-2"].check(source).lead.problem for source in sources]
    source = RIGHT + "".join(f"print({problem.advice!r})\n" for problem in problems)
    assert len(source) > len(RIGHT) + 400
    assert find_duplicates([source, source]) == []


@pytest.mark.parametrize("key", ["story", "nudge", "sample"])
def test_an_instructors_text_is_not_evidence(tmp_path, key):
    declaration = f"{key} = '''\n{DISTINCTIVE}'''\n{TASK}"
    directory = write_exercises(tmp_path / "own", {"quiz-2.toml": declaration})
    catalog = load_catalog(directory).to_resolved()
    assert find_duplicates([DISTINCTIVE] * 2, "quiz-2", catalog=catalog) == []
    assert find_models([f"# mine\n{catalog['quiz-2'].solution}"], "quiz-2", catalog=catalog) == [
        ["0"]
    ]
    assert find_duplicates([DISTINCTIVE] * 2) == [["0", "1"]]


def test_comments_docstrings_and_names_are_not_evidence():
    header = "On my honor I have neither given nor received unauthorized aid from any parrot"
    source = f'"""{header}"""\n# {header}\n{header.replace(" ", "_")} = 1\n{RIGHT}'
    assert find_duplicates([source, source]) == []


def test_short_answers_may_agree_by_chance():
    source = 'guess = input("Enter your guess: ")\nprint("Your guess was", guess)\n'
    assert find_duplicates([source, source], "phase-1") == []


def test_equal_translations_of_the_model_solution_are_no_pair():
    messages = iter(
        ["Benvenuto a Indovina il numero!", "Inserisci un numero tra 0 e 100. ", "Troppo basso."]
        + ["Troppo alto.", "Hai indovinato! Tentativi: {count}"]
    )
    source = re.sub('".*"', lambda _: f'"{next(messages)}"', RIGHT)
    assert find_duplicates([source, source]) == []


def test_code_that_unrelated_answers_share_is_not_evidence():
    banner = "".join(line.strip() + "\n" for line in DISTINCTIVE.splitlines() if "print" in line)
    others = [one["source"] for one in samples() if one["exercise"] == "level-2"][:6]
    sources = [banner + source for source in [RIGHT, RIGHT, *others]]
    assert find_duplicates(sources[:2]) == [["0", "1"]]
    assert not any("0" in group for group in find_duplicates(sources))


def test_independent_samples_are_no_pair():
    """Within a batch, samples are often edits of each other."""
    batches = {}
    for one in samples():
        batches.setdefault(one["exercise"], []).append((one["batch"], one["source"]))
    for exercise, programs in batches.items():
        for group in find_duplicates([source for _, source in programs], exercise):
            assert len({programs[int(index)][0] for index in group}) == 1


@pytest.mark.parametrize("exercise_id", BUILTIN_CATALOG)
def test_disguised_model_solution_is_listed_as_the_model(exercise_id):
    solution = BUILTIN_CATALOG[exercise_id].solution
    sources = [solution, f'"""Mine."""\n{solution}'.replace("\n", "\r\n")]
    sources.append(disguise_program(solution, random.Random(exercise_id)))
    assert find_models(sources, exercise_id) == [["0", "1", "2"]]
    assert find_duplicates(sources, exercise_id) == []


def test_changed_model_solution_is_not_listed_as_the_model():
    sources = [
        RIGHT.replace("guess < secret", "secret < guess"),
        RIGHT.replace("100)", "99)"),
        RIGHT.replace("\nprint(f", "\n    print(f"),
        RIGHT.replace("print(f", "print("),
        STARTER,
    ]
    assert find_models(sources) == []


@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize("seed", range(5))
def test_disguised_copy_is_found(edit, seed):
    rng = random.Random(seed)
    copy = disguise_program(EDITS[edit](DISTINCTIVE, rng), rng)
    (group,) = build_detector([DISTINCTIVE, RIGHT, WRONG, copy]).get_duplicate_groups()
    assert group.student_ids == ["0", "3"]
    assert group.is_exact == (edit == "no other change")


def test_disguise_does_not_hide_a_copy_of_a_sample():
    rng, found_count = random.Random(0), 0
    for one in rng.sample(list(samples()), 200):
        try:
            sources = [disguise_program(one["source"], rng) for _ in range(2)]
        except SyntaxError:
            continue
        expected = find_duplicates([sources[0]] * 2, one["exercise"])
        assert find_duplicates(sources, one["exercise"]) == expected
        found_count += len(expected)
    assert found_count > 100


def test_many_near_copies_are_one_group():
    sources = [f'print("Student {index}")\n{DISTINCTIVE}' for index in range(40)]
    assert find_duplicates(sources) == [sorted(map(str, range(40)))]


@pytest.mark.parametrize(
    ("old", "new"),
    [("True:", "True"), ('? "))', '? ")'), ('north.")', "north.)"), ("    digs", "\0\ud800 digs")],
)
def test_copy_that_is_not_valid_python_is_found(old, new):
    source = DISTINCTIVE.replace(old, new)
    assert find_duplicates([f"# Ann\n{source}", f"# Bob\n{source}"]) == [["0", "1"]]
    assert find_duplicates([source, DISTINCTIVE]) == [["0", "1"]]


def test_any_text_is_accepted():
    rng = random.Random(0)
    pieces = [*"()[]{}'\"\\#\n\t\r .f1é\0", '"""', 'f"', "def ", "x"]
    sources = ["".join(rng.choices(pieces, k=rng.randrange(40))) for _ in range(2000)]
    sources += [piece * 20_000 for piece in ('f"{', "(", "\\", "'{a[", "`")]
    assert find_models(sources) == []


def test_one_team_is_never_a_group():
    sources = [DISTINCTIVE, DISTINCTIVE, f"{DISTINCTIVE}print()"]
    assert find_duplicates(sources, teams=["red"] * 3) == []
    (group,) = build_detector(sources, teams=["red", "red", ""]).get_duplicate_groups()
    assert group.student_ids == ["0", "1", "2"]
    assert "2" in [example.student.id for example in group.examples]


def test_order_of_students_makes_no_difference():
    rng = random.Random(0)
    sources = [one["source"] for one in samples() if one["exercise"] == "arcade-2"]
    sources += [EDITS["one line added"](source, rng) for source in [DISTINCTIVE] * 3] + [RIGHT] * 2
    answers = list(enumerate(sources + sources[:20]))
    results = []
    for _ in range(4):
        detector = DuplicateDetector(BUILTIN_CATALOG)
        for index, source in rng.sample(answers, len(answers)):
            detector.add(Student(str(index), "", "plain"), Candidate("level-2", source))
        results.append((detector.get_duplicate_groups(), detector.get_model_solution_groups()))
    assert all(results[0])
    assert all(first == second for first, second in combinations(results, 2))


def read_section(out):
    report = (out / "report.html").read_text(encoding="utf-8")
    return report.partition('id="alike"')[2].partition("</section>")[0]


def test_report_marks_the_evidence_and_no_student_sees_it(grade, out):
    source = DISTINCTIVE.replace("Ahoy!", "<b>Ahoy!</b>")
    answers = {"ann": f"# Ann\n{source}", "bob": f"# Bob\n{source}", "cy": WRONG}
    answers |= {"di": STARTER + RIGHT.replace("count", "n"), "ed": STARTER, "flo": STARTER}
    grade({f"{name}.ipynb": lesson(source) for name, source in answers.items()})
    results = json.loads((out / "results.json").read_bytes())
    assert results["alike"] == [{"exercise": "level-2", "students": ["ann", "bob"]}]
    assert results["model_solution"] == [{"exercise": "level-2", "students": ["di"]}]
    section = read_section(out)
    marked = re.findall(r'class="line marked" data-number="(\d+)"', section)
    assert marked == ["3", "7", "10", "12", "15"] * 2
    assert "&lt;b&gt;Ahoy!" in section
    assert "The model solution, from 1 student" in section
    assert "bob" not in (out / "feedback/ann.html").read_text(encoding="utf-8")


def test_report_without_a_match_states_its_limits(grade, out):
    grade({"ann.ipynb": lesson(WRONG)})
    section = read_section(out)
    assert "No pair matched" in section
    assert "compared token by token" in section
    assert "Not detected" in section


def test_the_report_shows_who_passed_with_a_tip_or_by_a_glossary(grade, out):
    tipped = next(one for one in samples() if one.get("tip") and one["expect"] == "pass")
    glossed = '# "Zorp" means too low\n' + BUILTIN_CATALOG["level-2"].solution.replace(
        "Too low.", "Zorp"
    )
    grade({"ann.ipynb": lesson(tipped["source"], tipped["exercise"]), "bob.ipynb": lesson(glossed)})
    report = (out / "report.html").read_text(encoding="utf-8")
    tip, glossary = report.partition('id="passes"')[2].split("</article>")[:2]
    assert "A tip for 1 student" in tip and ">ann<" in tip
    assert "Zorp</bdi>” means too low" in glossary and ">bob<" in glossary
