"""Every lesson has all of its parts, and tells the learner the truth about its exercise."""

import re
import tomllib
from pathlib import Path

import nbformat
import pytest

from guesslib.course import BUILTIN_CATALOG, is_blank
from guesslib.course.exercise import is_practice, lesson_of
from tests.course.constructs import constructs
from tests.course.lessons import (
    IN_ORDER,
    LESSONS,
    NOTEBOOKS,
    PRACTICE,
    START,
    cells_of,
    help_of,
    one_line,
    path_of,
    read_cells,
    text_of,
    track_of,
)

EVERY_NOTEBOOK = sorted(NOTEBOOKS.glob("*.ipynb"))
COURSE = [path_of(name).name for name in IN_ORDER[1:]]
LAST_OF_TRACK = {track_of(lesson): lesson for lesson in LESSONS}

every_lesson = pytest.mark.parametrize("lesson", LESSONS)
every_notebook = pytest.mark.parametrize("path", EVERY_NOTEBOOK, ids=lambda path: path.stem)


def links(text):
    return re.findall(r"\]\((?!https?:)([^)#\s]+)", text)


def role(cell, lesson):
    """Which of a lesson's fixed parts this cell is, if any."""
    if "fix" in cell.tags:
        return "fix" if cell.kind == "console" else None
    if cell.kind == "exercise" and is_practice(cell.argument):
        return None
    if cell.kind == "code":
        calls = {f'guesslib.{name}("{lesson}")': name for name in ("play", "sample")}
        return calls.get(cell.body.strip())
    return cell.kind if cell.kind in ("predict", "exercise") else None


def test_the_folder_holds_the_course_and_nothing_else():
    assert [path.name for path in EVERY_NOTEBOOK] == [path_of(START).name, *COURSE]


@every_notebook
def test_a_notebook_is_valid_and_opens_with_the_usual_kernel(path):
    notebook = nbformat.read(path, as_version=nbformat.NO_CONVERT)
    nbformat.validate(notebook)
    assert (notebook.nbformat, notebook.nbformat_minor) == (4, 5)
    assert notebook.metadata.kernelspec.name == "python3"


@every_notebook
def test_links_lead_somewhere(path):
    text = "\n".join(cell.body for cell in read_cells(path) if cell.kind == "markdown")
    assert [link for link in links(text) if not (NOTEBOOKS / link).is_file()] == []


def test_start_here_links_to_the_whole_course():
    assert set(links(text_of(START))) == set(COURSE)


@every_lesson
def test_a_lesson_opens_with_its_title_and_its_set_up_cell(lesson):
    heading = lesson.replace("-", " ").capitalize()
    assert (
        cells_of(lesson)[0].body.splitlines()[0] == f"# {heading}: {BUILTIN_CATALOG[lesson].title}"
    )
    first_code = next(cell for cell in cells_of(lesson) if cell.kind != "markdown")
    assert first_code.body.strip() == f'import guesslib\n\nguesslib.lesson("{lesson}")'


@every_lesson
def test_a_lesson_plays_predicts_fixes_and_makes(lesson):
    roles = [found for cell in cells_of(lesson) if (found := role(cell, lesson))]
    assert [found for found in roles if found != "predict"] == ["play", "sample", "fix", "exercise"]
    assert "predict" in roles[: roles.index("fix")]


@every_lesson
def test_the_answer_cells_are_for_this_step_and_its_practice_and_start_blank(lesson):
    answers = cells_of(lesson, "exercise")
    assert sorted(cell.argument for cell in answers) == [
        lesson,
        *BUILTIN_CATALOG.get_practice_ids(lesson),
    ]
    assert all(is_blank(cell.body) for cell in answers)


@pytest.mark.parametrize("id", PRACTICE)
def test_practice_is_set_with_its_title_its_sample_run_and_its_requirements(id):
    task, text = BUILTIN_CATALOG[id], one_line(text_of(lesson_of(id)))
    _runs, *sentences = task.sentences.values()
    parts = [task.title, one_line(task.render_sample()), *sentences]
    assert [part for part in parts if part not in text] == []


@every_lesson
def test_a_lesson_states_every_requirement(lesson):
    """In the checker's words, or in the lesson's own, which stated/<track>.toml quotes."""
    table = Path(__file__).with_name("stated") / f"{track_of(lesson)}.toml"
    own = tomllib.loads(table.read_text("utf-8")).get(lesson, {}) if table.exists() else {}
    text, sentences = one_line(text_of(lesson)), BUILTIN_CATALOG[lesson].sentences
    assert own.keys() <= sentences.keys()
    assert [each for each in {**sentences, **own}.values() if not each or each not in text] == []


@every_lesson
def test_the_nudge_for_the_planted_bug_follows_it(lesson):
    cells = cells_of(lesson)
    position = next(number for number, cell in enumerate(cells) if "fix" in cell.tags)
    below = one_line(" ".join(cell.body for cell in cells[position + 1 : position + 3]))
    nudge = one_line(help_of(lesson)["fix"]["nudge"])
    assert nudge.replace("`", "") in re.sub("`|</?code>", "", below)
    assert below.count("<details>") >= 2


@pytest.mark.parametrize("lesson", [lesson for lesson in LESSONS if lesson != IN_ORDER[-1]])
def test_a_lesson_ends_with_the_way_on(lesson):
    following = path_of(IN_ORDER[IN_ORDER.index(lesson) + 1]).name
    assert following in links(cells_of(lesson, "markdown")[-1].body)


@pytest.mark.parametrize("lesson", [START, *LAST_OF_TRACK.values()])
def test_progress_is_shown_at_the_start_and_after_each_track(lesson):
    assert "guesslib.progress()" in [cell.body.strip() for cell in cells_of(lesson, "code")]


@pytest.mark.parametrize("lesson", [START, *LESSONS])
def test_plain_cells_neither_wait_for_input_nor_vary(lesson):
    for cell in cells_of(lesson, "code"):
        assert not constructs(cell.body) & {"input", "random", "time"}, cell.body
