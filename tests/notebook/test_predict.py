import tomllib

import pytest

from guesslib.course import lesson_help
from guesslib.notebook import documents
from guesslib.notebook.widgets.prediction import shuffled

CHOICES = (
    lesson_help.Choice("cat", "It looks the name up.", right=True),
    lesson_help.Choice("pet", "Only quotes would do that."),
    lesson_help.Choice("An error", "The name exists.", error="NameError"),
)
CELL = "%%predict pets\npet = 'cat'\nprint(pet)"


@pytest.fixture
def ask(run_cell, monkeypatch):
    monkeypatch.setattr(
        lesson_help, "prediction", {"pets": lesson_help.Prediction("Which?", CHOICES)}.get
    )
    return run_cell


def test_nothing_is_given_away_before_the_learner_commits(ask):
    view = ask(CELL).widget.view
    assert all(choice.text in view and choice.why not in view for choice in CHOICES)
    assert "What happened" not in view


@pytest.mark.parametrize("choice", CHOICES)
def test_each_choice_gets_its_reason_and_cannot_be_taken_back(ask, choice):
    question = ask(CELL).widget
    question.receive({"choice": question.choices.index(choice)})
    view = question.view
    assert choice.why in view.partition("What happened")[0]
    assert ("Just as you predicted" in view) == choice.right
    question.receive({"choice": question.choices.index(CHOICES[0])})
    assert question.view == view


@pytest.mark.parametrize(
    ("code", "answer", "right"),
    [("print('pet')", "pet \n", True), ("print('pet')", "cat", False), ("pat", "An error", True)],
)
def test_edited_code_is_predicted_in_the_learners_own_words(ask, code, answer, right):
    question = ask(f"%%predict pets\n{code}").widget
    assert "changed the code" in question.view
    question.receive({"text": answer})
    assert ("Just as you predicted" in question.view) == right


def test_an_edit_that_changes_nothing_keeps_the_choices(ask):
    assert ask(CELL + "  # a note").widget.choices


@pytest.mark.parametrize(("height", "has_reasons"), [("250  # tall", True), ("150", False)])
def test_reasons_are_given_only_for_the_lessons_own_code(run_cell, height, has_reasons):
    code = documents.course_magic("predict", "phase-6-first").body.replace("250", height)
    question = run_cell(f"%%predict phase-6-first\n{code}").widget
    question.receive({"choice": [choice.right for choice in question.choices].index(False)})
    for reason in ("250 is greater", "Both conditions are true"):
        assert (reason in question.view) == has_reasons


def test_code_that_reads_is_sent_to_the_console(ask):
    assert "%%console" in ask("%%predict pets\ninput()").text


def test_an_unknown_name_is_reported(ask):
    assert "no prediction called `pots`" in ask("%%predict pots\nprint(1)").text


def test_the_right_choice_has_no_usual_place_in_the_course():
    lessons = [tomllib.loads(path.read_text("utf-8")) for path in lesson_help.FOLDER.glob("*.toml")]
    names = [name for lesson in lessons for name in lesson.get("predictions", {})]
    orders = [shuffled(name, lesson_help.prediction(name).choices) for name in names]
    places = [[choice.right for choice in order].index(True) for order in orders]
    assert max(map(places.count, places)) <= len(places) / 2
