"""An instructor's exercises: variants, freezing, handing out and `validate`."""

import re
from pathlib import Path

import pytest

from guesslib.cli.main import main
from guesslib.course import (
    BUILTIN_CATALOG,
    EXERCISES,
    Catalog,
    UnknownExercise,
    check,
    handout,
    lesson_help,
    load_catalog,
)
from guesslib.course.custom_loader import ExerciseDefinition
from guesslib.course.handout import notebook_for
from guesslib.course.schema import TaskError
from guesslib.course.validation import faults_in
from tests.own_exercises import SOCKS, TASK, VARIANT, write_exercises

TESTS = Path(__file__).parents[1]
TASK_FILES = sorted((TESTS / "checker/cases/fixtures").glob("*.toml"))
NOTHING_AT_0 = TASK.replace('"spiders * 8"', '"*range(spiders)"').replace("[3]", "[0]")
MISTAKE = '[[requirement.mistake]]\nold = "Spiders"\nnew = "Ants"\nadvice = "Spiders!"'


def declared(text):
    return ExerciseDefinition(Path("quiz-1.toml"), text)


def resolve_cases(task):
    return [case_set.resolved_cases for case_set in task.spec.case_sets.values()]


def variant(step, keys):
    return f'title = "Mine"\nvariant_of = "{step}"\n{keys}\n'


def test_a_number_is_the_difficultys_or_else_the_files_or_else_the_steps():
    keys = "high = 500\nlimit = 9\ndifficulty.hard = { low = -5, limit = 3 }"
    rules = declared(variant("phase-8", keys)).exercise.spec.rules
    numbers = [(each.low, each.high, each.limit) for each in rules.difficulties]
    assert numbers == [(1, 500, 9), (1, 500, 9), (-5, 500, 3), (1, 500, None)]


@pytest.mark.parametrize("id", list(EXERCISES)[1:])
def test_a_variants_help_names_no_number_but_its_own(id):
    keys = "secret = 77" if BUILTIN_CATALOG[id].spec.rules.fixed_secret else "low = 333\nhigh = 777"
    exercise = declared(variant(id, keys)).exercise
    own = set(re.findall(r"\d+", " ".join(exercise.changed_sentences)))
    assert own & {"77", "777"} <= set(
        re.findall(r"\d+", lesson_help.hints(exercise, lesson_help.START).hint)
    )
    for requirement in exercise.sentences:
        hints = lesson_help.hints(exercise, requirement)
        text = f"{hints.nudge} {hints.hint}".replace(exercise.base_step.name, "")
        assert hints.nudge and hints.hint and set(re.findall(r"\d+", text)) <= own


@pytest.mark.parametrize(
    "text", [NOTHING_AT_0, *(file.read_text("utf-8") for file in TASK_FILES)], ids=lambda _: "task"
)
def test_freezing_keeps_every_case_and_needs_no_model(text):
    task, frozen = (
        declared(text).exercise,
        declared(text).to_resolved(include_solution=False).exercise,
    )
    assert not frozen.solution
    assert frozen.sentences == task.sentences
    assert frozen.spec.initial_input == task.spec.initial_input
    assert resolve_cases(frozen) == resolve_cases(task)


@pytest.mark.parametrize(
    ("hide", "solutions", "kept"),
    [
        ("[]", True, {"solution", "help"}),
        ("[]", False, {"help"}),
        ('["solution"]', True, {"help"}),
        ('["help"]', True, {"solution"}),
    ],
)
def test_what_is_hidden_is_nowhere_in_a_handout(tmp_path, hide, solutions, kept):
    mine = write_exercises(tmp_path / "mine", {"quiz-1.toml": f"hide = {hide}\n{TASK}"})
    handout.write(tmp_path / "out", solutions, mine)
    everything = "".join(file.read_text("utf-8") for file in tmp_path.glob("out/**/quiz-1.*"))
    signs = {"solution": "spiders * 8", "help": "Count the legs"}
    assert {part for part, sign in signs.items() if sign in everything} == kept
    assert "Spiders? 3" in (tmp_path / "out/quiz-1.ipynb").read_text("utf-8")


def test_parsing_a_task_runs_no_program():
    task = declared(TASK.replace("randint", "oops")).exercise
    assert list(task.sentences) == ["runs", *task.spec.case_sets]
    with pytest.raises(TaskError, match="gives no plain value"):
        resolve_cases(task)


def test_a_price_in_a_requirement_is_no_formula():
    notebook = notebook_for(declared(TASK.replace("8 socks", "$8, as `a * 8`,")))
    assert "<span>&#36;</span>8, as `a * 8`" in notebook["cells"][-2]["source"]


def test_hidden_help_takes_the_steps_hints_too():
    exercise = declared(f'{VARIANT}hide = ["help"]').to_resolved().exercise
    assert lesson_help.hints(exercise, "limit") is None


def test_handing_out_again_refreshes_the_data_and_only_offers_the_notebook(tmp_path):
    mine, out = write_exercises(tmp_path / "mine"), tmp_path / "out"
    handout.write(out, exercises=mine)
    before = (out / "quiz-1.ipynb").read_bytes()
    write_exercises(mine, {"quiz-1.toml": VARIANT.replace("1000", "2000")})
    assert handout.write(out, exercises=mine) == []
    assert (out / "quiz-1.ipynb").read_bytes() == before
    assert handout.with_updates(out) == ["quiz-1.ipynb"]
    assert handout.restore("quiz-1", out).read_bytes() == before
    assert "from 1 to 2000" in (out / "quiz-1.ipynb").read_text("utf-8")


def test_a_fault_stops_a_handout_before_anything_is_written(tmp_path, capsys):
    mine = write_exercises(tmp_path / "mine", {"quiz-1.toml": TASK.replace("randint", "oops")})
    assert main(["handout", str(tmp_path / "out"), "--exercises", str(mine)]) == 2
    assert "`requirement[1].generate.type`" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_one_of_ours_is_never_replaced():
    with pytest.raises(TaskError, match="already has an exercise called phase-1"):
        Catalog((ExerciseDefinition(Path("phase-1.toml"), VARIANT),))


def test_serialize_carries_only_the_requested_definition(tmp_path):
    catalog = load_catalog(write_exercises(tmp_path)).to_resolved()
    assert Catalog.deserialize(catalog.serialize()) == catalog
    assert set(Catalog.deserialize(catalog.serialize("quiz-2"))) == {*BUILTIN_CATALOG, "quiz-2"}
    assert catalog.serialize("phase-1") == ()


def test_check_finds_a_custom_exercise_only_in_the_working_directory(tmp_path, monkeypatch):
    handout.write(tmp_path / "out", exercises=write_exercises(tmp_path / "custom"))
    monkeypatch.chdir(tmp_path / "out")
    assert check("quiz-2", SOCKS).status == "pass"
    monkeypatch.chdir(tmp_path)
    with pytest.raises(UnknownExercise):
        check("quiz-2", SOCKS)


@pytest.mark.parametrize("name", ["phase-6", "phase-9", "levels-1", "Quiz-1", "quiz", "quiz-1a"])
def test_validate_refuses_a_name(tmp_path, name):
    (fault,) = faults_in(write_exercises(tmp_path, {f"{name}.toml": VARIANT}) / f"{name}.toml")
    assert f"{name}.toml" in fault and "as in quiz-" in fault


FAULTS = [
    ("title = ", "not valid TOML"),
    ('title = "Mine"', "`variant_of` is missing"),
    (variant("phase-9", ""), "`variant_of` must be a step"),
    (variant("phase-6", "limits = 3"), "`limits` is not known"),
    (variant("phase-6", 'high = "9"'), "`high` must be a whole number"),
    (variant("phase-6", "low = 200"), "`high` is 100, but must be from 201"),
    (variant("phase-4", "high = 20"), "`secret` is 42, but must be from 1 to 20"),
    (variant("phase-6", "high = 1_000_000"), "`high` is 1000000, but must be from 2 to 10,000"),
    (variant("level-1", "limit = 3"), "`limit` is not something that level-1 has"),
    (variant("phase-7", "difficulty.hard.limit = 0"), "`difficulty.hard.limit` is 0"),
    (variant("phase-7", "difficulty.expert.limit = 2"), "`difficulty.expert` is not known"),
    (variant("phase-6", "limit = 4"), "no number that it checks is changed"),
    (variant("level-6", "low = 1\nhigh = 2"), "`low`, `high` would keep even a right game"),
    (f'{VARIANT}hide = ["hints"]', "`hide` may hold only"),
    (
        f"{VARIANT}solution = '''{BUILTIN_CATALOG['phase-6'].solution}'''",
        "`solution` does not pass",
    ),
    (TASK.replace(f'"""{SOCKS}"""', '""'), "`requirement[1].shows` needs a `solution`"),
    (TASK.replace("[3]", '["three"]'), "`requirement[1].shows` fails on the solution"),
    (TASK.replace("spiders * 8", "spiders"), "`requirement` can be met by a cheat (echoing"),
    (TASK + MISTAKE, "`requirement[1].mistake[1].new` changes no case's answer"),
]


@pytest.mark.parametrize(("text", "says"), FAULTS, ids=[says for _, says in FAULTS])
def test_validate_names_the_file_and_the_key(tmp_path, text, says):
    (fault,) = faults_in(write_exercises(tmp_path, {"quiz-1.toml": text}) / "quiz-1.toml")
    assert "quiz-1.toml" in fault and says in fault


def test_validate_reports_on_every_file(tmp_path, capsys):
    assert main(["validate", str(tmp_path)]) == 2
    assert "holds no exercises" in capsys.readouterr().err
    write_exercises(tmp_path, {"quiz-1.toml.txt": TASK, "quiz-2.toml": TASK})
    assert main(["validate", str(tmp_path)]) == 1
    first, second = sorted(capsys.readouterr().out.splitlines())
    assert "the name must be" in first and second.endswith("quiz-2.toml is ready.")
