"""The help is complete, and everything that it says about a program is confirmed by running it."""

import pytest

from guesslib.course import BUILTIN_CATALOG
from guesslib.runner import Program
from guesslib.runner.model import Script
from tests.course.lessons import LESSONS, cells_of, examples_of, help_of, track_up_to

SEEDS = range(20)

pytestmark = pytest.mark.parametrize("lesson", LESSONS)


def output(transcript):
    """What a run showed, with the class of its error if it had one."""
    return ("".join(transcript.screens) + transcript.ending.error).strip()


def runs(source, lines=()):
    """One run of a program, or many if luck has a say in it."""
    with Program(source) as program:
        first = program.run(Script(tuple(lines)))
        if not first.draws:
            return [first]
        return program.run_all([Script(tuple(lines), seed=seed) for seed in SEEDS])


def describes(choice, transcript):
    if transcript.ending.kind != "finished":
        return choice.get("error") == transcript.ending.error
    return "error" not in choice and choice["text"].strip() == output(transcript)


def test_every_requirement_has_a_nudge_and_a_hint(lesson):
    hints = {}
    for step in track_up_to(lesson):
        hints |= help_of(step)["hints"]
    for requirement in ["start", *BUILTIN_CATALOG[lesson].sentences]:
        assert requirement in hints
        assert hints[requirement]["nudge"].strip()
        assert hints[requirement]["hint"].strip()
        assert "```" not in hints[requirement]["nudge"], "a nudge gives no code away"


def test_a_step_has_its_own_way_to_start_and_no_stray_hints(lesson):
    assert set(help_of(lesson)["hints"]) - set(BUILTIN_CATALOG[lesson].sentences) == {"start"}


def test_every_example_runs_to_its_end(lesson):
    for example in examples_of(lesson):
        assert example["text"].strip()
        for transcript in runs(example["code"], example.get("lines", ())):
            assert transcript.ending.kind == "finished", example["code"]
            assert output(transcript)


def test_the_puzzle_is_made_of_the_model_solutions_lines_in_order(lesson):
    stripped = [line.strip() for line in BUILTIN_CATALOG[lesson].solution.splitlines()]
    lines = [line for line in stripped if line and not line.startswith("#")]
    movable = help_of(lesson)["parsons"]["movable"]
    assert min(4, len(lines)) <= len(movable) <= 9
    remaining = iter(lines)  # `in` uses up an iterator, so each search starts after the last find
    assert [line for line in movable if line not in remaining] == []


def test_every_prediction_is_asked_once_and_explains_each_choice(lesson):
    predictions = help_of(lesson)["predictions"]
    assert sorted(cell.argument for cell in cells_of(lesson, "predict")) == sorted(predictions)
    for name, prediction in predictions.items():
        choices = prediction["choices"]
        assert name.startswith(f"{lesson}-")
        assert prediction["question"].strip()
        assert len({choice["text"] for choice in choices}) == len(choices) >= 2
        assert all(choice["why"].strip() for choice in choices)


def test_running_a_prediction_bears_out_its_key_and_no_other_choice(lesson):
    for cell in cells_of(lesson, "predict"):
        choices = help_of(lesson)["predictions"][cell.argument]["choices"]
        (key,) = [choice for choice in choices if choice.get("right")]
        for transcript in runs(cell.body):
            assert [choice for choice in choices if describes(choice, transcript)] == [key]


def test_the_planted_bug_shows(lesson):
    fix = help_of(lesson)["fix"]
    (cell,) = [cell for cell in cells_of(lesson, "console") if "fix" in cell.tags]
    outputs = [output(transcript) for transcript in runs(cell.body, fix.get("lines", ()))]
    assert any(fix["broken"] in shown and fix["mended"] not in shown for shown in outputs), outputs


def test_the_mended_program_is_free_of_the_bug(lesson):
    fix = help_of(lesson)["fix"]
    for transcript in runs(fix["solution"], fix.get("lines", ())):
        assert transcript.ending.kind == "finished"
        assert fix["mended"] in output(transcript)
        assert fix["broken"] not in output(transcript)
