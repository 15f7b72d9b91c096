"""Each kind of task, on the small ones in fixtures/."""

from pathlib import Path

import pytest

from guesslib.checker.cases.output import Matching
from guesslib.course.schema import TaskError
from guesslib.course.task_loader import load_task
from guesslib.course.validation import generate_cheats
from guesslib.runner import run

FIXTURES = Path(__file__).with_name("fixtures")
ODD = "n = int(input('Odd or even? '))\nprint(n, 'is', ['Even', 'ODD'][n % 2])"
TRYING_IT = "save(9)\nname = input()\nprint(name)\n"
SAVE_WITH_A_GLOBAL = """HOW = {}
HOW['mode'] = 'a'
def save(score):
    with open('scores.txt', HOW['mode'])"""


def task(name):
    return load_task(FIXTURES / f"{name}.toml")


@pytest.mark.parametrize("name", [path.stem for path in sorted(FIXTURES.glob("*.toml"))])
def test_a_right_program_passes_and_no_cheat_does(name):
    assert task(name).check(task(name).solution or ODD).status == "pass"
    cheats = generate_cheats(task(name).spec, task(name).solution)
    assert [n for n, cheat in cheats if task(name).check(cheat).status == "pass"] == []


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("countdown", "print(n)", "print('T minus', n, end='... ')"),
        ("countdown", "From? ", "From (0 to 100)? "),
        ("dice", "random.randint(1, 6)", "random.choice([1, 2, 3, 4, 5, 6])"),
        ("dice", "random.randint(1, 6)", "(int(random.random() * 6) + 1)"),
        ("dice", "began = ", "print(random.choice(['Hi', 'Yo']))\nbegan = "),
        ("dice", "print(total", "print(f'{total:,}'"),
        ("dice", "round(seconds, 1)", "f'{seconds:.2f}'.replace('.', ',')"),
        ("dice", "round(seconds, 1)", "time.time() - began"),
        ("words", "        return", "        print('looking', end='')\n        return"),
        ("words", "\nprint(", f"\n{TRYING_IT}print("),
        ("words", 'def save(score):\n    with open("scores.txt", "a")', SAVE_WITH_A_GLOBAL),
        ("testing", "assert is", "def is_teen(age):\n    return True\nassert is"),
    ],
)
def test_another_style_passes(name, old, new):
    assert old in task(name).solution
    verdict = task(name).check(task(name).solution.replace(old, new))
    assert verdict.status == "pass", verdict.lead


@pytest.mark.parametrize(
    ("name", "old", "new", "says"),
    [
        ("countdown", "start, 0, -1", "start, -1, -1", "showed 0, which does not belong"),
        ("countdown", "start, 0, -1", "1, start + 1", "at the right point"),
        ("countdown", 'print("Go!")', "print(go)", "`go`"),
        ("countdown", "start = int(", "input('Name? ')\nstart = int(", "asked for more"),
        ("dice", "1, 6", "1, 5", "did not show 6001"),
        ("dice", "round(seconds, 1)", "round(seconds)", "did not show 2.54"),
        ("dice", "round(seconds, 1)", "round(seconds)", "(2.54 seconds)"),
        ("countdown", "start = int(", "start = 1\nint(", "Keep the answer."),
        ("words", "max", "min", "That is the shortest."),
        ("words", "return max(file.read().split(), key=len)", "print('horse')", "Printing is not"),
        ("words", "def save", "def keep", "no function called `save`"),
        ("words", "save(score)", "save()", "I could not call `save(3)`"),
        ("words", "{score}", "{scor}", "`scor`"),
        ("words", '"a"', '"w"', "it held `'5\\n'`"),
        ("words", "scores.txt", "score.txt", "there was no such file"),
        ("testing", "is_teen(13)", "is_teen(15)", "leaves out 13"),
        ("testing", "is_teen(20)", "is_teen(30)", "Try just past the end."),
        ("testing", "is_teen(20)", "is_teen(19)", "a version that is right"),
    ],
)
def test_a_fault_is_shown_with_a_run_that_can_be_played_again(name, old, new, says):
    source = task(name).solution.replace(old, new)
    verdict = task(name).check(source)
    problem = verdict.lead.problem
    assert verdict.status == "fail"
    assert says in f"{problem.message} {problem.advice}"
    example = problem.example
    assert run(example.source or source, example.script).screens == example.screens


def test_frozen_cases_carry_their_own_advice():
    assert task("frozen").check(ODD.replace("n % 2", "1 - n % 2")).lead.problem.advice == "Swapped."


@pytest.mark.parametrize(
    ("value", "text", "is_shown"),
    [
        (12, "twelve coins", True),
        (12, "112 or 12.5", False),
        (-3, "It is -3.", True),
        (1234.5, "1.234,50 €", True),
        (2 / 3, "0.67", True),
        (2 / 3, "0.66", False),
        ("cat", "cats", False),
        ("Ada", "你好ada!", True),
        ("**", "***", False),
        ("c _ t", "c_t", True),
    ],
)
def test_a_value_is_found_however_it_is_written(value, text, is_shown):
    assert (Matching().missing([value], text) == []) == is_shown


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("title =", "title", "not valid TOML"),
        ('title = "Countdown"', "", "`title` is missing"),
        ("ordered = true", "orderd = true", "`requirement[1].orderd` is not known"),
        ("ordered = true", "ordered = 1", "`requirement[1].ordered` must be true or false"),
        ("type = [1]", "type = 1", "`requirement[1].cases[2].type` must be a list"),
        ("type = [1]", "draws = [[7, 6]]", "`requirement[1].cases[2].draws` must hold pairs"),
        ("type = [1]", "files = { '../a' = '' }", "plain file name"),
        ('"*range(start', '"*range(begin', "`requirement[1].shows` fails on the solution"),
        ("ordered = true", "generate = { type = 'nope' }", "`requirement[1].generate.type`"),
    ],
)
def test_a_fault_in_the_file_names_the_file_and_the_key(tmp_path, old, new, says):
    file = tmp_path / "mine-1.toml"
    file.write_text((FIXTURES / "countdown.toml").read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(TaskError) as raised:
        load_task(file).check("print(1)")
    assert str(file) in str(raised.value) and says in str(raised.value)
