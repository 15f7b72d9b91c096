"""The hand-ins that are known to break other graders, as far as finding the answer goes."""

import json

import pytest

from guesslib.course import BUILTIN_CATALOG
from guesslib.grading import CannotGrade
from guesslib.grading.submissions.assignment import parse_assignment
from tests.grading.hand_ins import (
    RIGHT,
    RIGHT_1,
    ROOT,
    STARTER,
    UNSURE,
    WRONG,
    Found,
    answer,
    cell,
    lesson,
    notebook,
    set_up,
    write,
)

ACCENTED = RIGHT.replace("Welcome", "Olá, café")
FLOOD = [{"output_type": "stream", "name": "stdout", "text": "flood " * 1_000_000}]
HARMLESS = {
    "moved": notebook(answer(ACCENTED), cell("# Title", "markdown"), set_up()),
    "set-up cell deleted": notebook(answer(ACCENTED)),
    "a blank copy below": notebook(set_up(), answer(ACCENTED), answer(STARTER)),
    "another letter case": notebook(answer(ACCENTED, "LEVEL-2")),
    "the magic in capitals": notebook(cell(f"%% EXERCISE level-2\n{ACCENTED}")),
    "a comment above": notebook(cell(f"# mine\n\n%%exercise level-2\n{ACCENTED}")),
    "a broken scratch cell": notebook(cell("1 / 0 ("), cell("%%console\nx"), answer(ACCENTED)),
    "stripped": json.dumps({"cells": [{"source": f"%%exercise level-2\n{ACCENTED}"}]}),
    "Colab": notebook(answer(ACCENTED), nbformat_minor=0, metadata={"colab": {}}),
    "another kernel": notebook(answer(ACCENTED), metadata={"kernelspec": {"name": "conda-x"}}),
    "megabytes of output": notebook(answer(ACCENTED, outputs=FLOOD)),
    "odd cells": notebook(None, {"source": None}, {"source": [1]}, answer(ACCENTED)),
    "BOM": lesson(ACCENTED).encode("utf-8-sig"),
    "UTF-16": lesson(ACCENTED).encode("utf-16"),
    "Windows code page": lesson(ACCENTED).encode("cp1252"),
    "CRLF": lesson(ACCENTED.replace("\n", "\r\n")).replace("\n", "\r\n"),
}


@pytest.mark.parametrize("change", HARMLESS)
def test_it_makes_no_difference(found, change):
    result = found({"Élève 李.ipynb": HARMLESS[change]})
    assert result.answers == {"Élève 李": {"level-2": ACCENTED}}
    assert result.warnings == {"Élève 李": ""}


def test_of_a_copied_cell_the_last_counts(found):
    result = found({"a.ipynb": notebook(set_up(), answer(WRONG), answer(RIGHT))})
    assert result.level_2 == {"a": RIGHT}
    assert "cell 3 counts, and not: a.ipynb, cell 2" in result.warnings["a"]


def test_the_answer_in_its_own_lesson_beats_a_later_one_elsewhere(found):
    elsewhere = notebook(set_up("level-3"), answer(WRONG))
    result = found({"a/10-level-2.ipynb": lesson(RIGHT), "a/11-level-3.ipynb": elsewhere})
    assert result.level_2 == {"a": RIGHT}
    assert "2 answers to level-2" in result.warnings["a"]


def test_an_answer_elsewhere_beats_an_untouched_starter(found):
    result = found({"a/10-level-2.ipynb": lesson(STARTER), "a/mine.ipynb": notebook(answer(RIGHT))})
    assert result.level_2 == {"a": RIGHT}


@pytest.mark.parametrize(
    ("old", "mended"),
    [
        ("10-level-2.ipynb", "10-level-2 (1).ipynb"),
        ("level_2.py", "level_2 (1).py"),
        ("10-level-2.ipynb", "level_2.py"),
        ("10-level-2.ipynb", "game.py"),
        ("my-work/10-level-2.ipynb", "my-work 2/10-level-2.ipynb"),
    ],
)
@pytest.mark.parametrize(("worse", "better"), [(WRONG, RIGHT), (WRONG, UNSURE), (UNSURE, RIGHT)])
def test_between_undated_files_the_best_verdict_counts(found, old, mended, worse, better):
    for pair in ({old: worse, mended: better}, {old: better, mended: worse}):
        files = {f"a/{n}": s if n.endswith(".py") else lesson(s) for n, s in pair.items()}
        result = found(files | {"b.ipynb": lesson(RIGHT)}, "level-2")
        assert result.level_2["a"] == better
        assert "2 answers to level-2" in result.warnings["a"]


@pytest.mark.parametrize(
    "files",
    [
        {"a/10-level-2.ipynb": lesson(WRONG), "a/10-level-2-old-1.ipynb": lesson(RIGHT)},
        {"a_1_1_10-level-2.ipynb": lesson(WRONG), "a_1_2_10-level-2-old-1.ipynb": lesson(RIGHT)},
        {"a/10-level-2.ipynb": lesson(WRONG), "a/games/level-2.py": RIGHT},
        {"a/games/level-2.py": WRONG, "a/games/level-2-edited-1.py": RIGHT},
        {"a/games/level-2.py": WRONG, "a/games/passed/level-2.py": RIGHT},
        {"a/level-2.py": WRONG, "a/Games (1)/passed/old/game.py": RIGHT},
    ],
)
def test_a_copy_that_the_course_kept_does_not_win_by_its_verdict(found, files):
    assert list(found(files, "level-2").level_2.values()) == [WRONG]


def test_a_games_folder_given_by_itself_still_holds_no_answer_in_passed(tmp_path):
    games = write(tmp_path / "games", {"level-2.py": WRONG, "passed/level-2.py": RIGHT})
    assert Found(games).level_2 == {"games": WRONG}


def test_a_cell_pasted_into_a_later_lesson_is_no_resubmission(found):
    later = notebook(set_up("level-3"), answer(WRONG))
    assert found({"a_1_1_x.ipynb": lesson(RIGHT), "a_1_2_y.ipynb": later}).level_2 == {"1": RIGHT}


OUT_OF_PLACE = {
    "below": [answer(STARTER), cell(RIGHT)],
    "below a blank cell and a scribble": [answer(STARTER), cell(""), cell("x = 1"), cell(RIGHT)],
    "below, in a console": [answer(STARTER), cell(f"%%console\n{RIGHT}")],
    "above": [cell(RIGHT), answer(STARTER)],
    "first line deleted": [cell("## Make it", "markdown"), cell(RIGHT)],
    "a heading": [cell(f"### %%exercise level-2\n{RIGHT}", "markdown")],
    "a heading, made code again": [cell(f"### %%exercise level-2\n{RIGHT}")],
    "misspelt": [cell(f"%%exercize level-2\n{RIGHT}")],
    "one percent sign": [cell(f"%exercise level_2\n{RIGHT}")],
}


@pytest.mark.parametrize("place", OUT_OF_PLACE)
def test_an_answer_out_of_place_is_graded_with_a_warning(found, place):
    result = found({"a.ipynb": notebook(set_up(), *OUT_OF_PLACE[place])})
    assert result.level_2 == {"a": RIGHT}
    assert "but was graded: a.ipynb, cell" in result.warnings["a"]


def test_other_cells_do_not_stand_in_for_an_answer(found):
    title = cell("## Exercise level-2\nRead the input.", "markdown")
    untouched = notebook(set_up(), cell(RIGHT), title, cell(f"%%console\n{RIGHT}"), answer(STARTER))
    result = found({"a.ipynb": untouched, "b.ipynb": notebook(answer(WRONG), cell(RIGHT))})
    assert result.level_2 == {"a": "", "b": WRONG}


def test_no_lesson_has_a_cell_that_would_stand_in_for_its_answer(found):
    files = {}
    for path in (ROOT / "notebooks").glob("*.ipynb"):
        cells = json.loads(path.read_bytes())["cells"]
        kept = [one for one in cells if not "".join(one["source"]).startswith("%%exercise")]
        files[f"a/{path.name}"] = notebook(*kept)
    assert set(found(files, "phase,level,arcade").answers["a"].values()) == {""}


def test_of_a_split_cell_what_is_under_the_magic_is_graded(found):
    top, bottom = RIGHT.split("\n\nwhile")
    assert found({"a.ipynb": notebook(answer(top), cell("while" + bottom))}).level_2 == {"a": top}


@pytest.mark.parametrize("kind", ["markdown", "raw"])
def test_a_cell_whose_type_was_changed_is_graded_with_a_warning(found, kind):
    result = found({"a.ipynb": notebook(answer(RIGHT, kind=kind))})
    assert result.level_2 == {"a": RIGHT}
    assert "text cell" in result.warnings["a"]


def test_a_deleted_cell_is_missing_even_if_its_saved_game_is_there(found):
    files = {"a/10-level-2.ipynb": notebook(set_up()), "a/games/level-2.py": RIGHT}
    result = found(files, "level-2")
    assert result.level_2 == {"a": ""}
    assert "no cell that starts with %%exercise level-2" in result.warnings["a"]


def test_merged_lessons_are_found_by_content(found):
    merged = notebook(set_up("level-1"), answer(RIGHT_1, "level-1"), set_up(), answer(RIGHT))
    assert found({"a/phase-8.ipynb": merged}).answers == {
        "a": {"level-1": RIGHT_1, "level-2": RIGHT}
    }


def test_an_unknown_id_is_reported(found):
    result = found({"a.ipynb": notebook(answer(RIGHT, "level-22"))}, "level-2")
    assert "“%%exercise level-22” names no exercise" in result.warnings["a"]


@pytest.mark.parametrize(
    "name",
    ["level-2.py", "Level_2.PY", "level2 (1).py", "a-level-2.py.txt", "games/level-2.py"],
)
def test_a_script_named_after_an_exercise_is_graded(found, name):
    assert found({f"a/{name}": RIGHT}, "level").level_2 == {"a": RIGHT}


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8-sig", "utf-16"])
def test_a_script_may_be_saved_as_windows_saves_it(found, encoding):
    data = ACCENTED.replace("\n", "\r\n").encode(encoding)
    assert found({"a/level-2.py": data}).level_2 == {"a": ACCENTED}


def test_a_cell_pasted_into_a_script_names_its_exercise(found):
    assert found({"a.py": f"%%exercise level-2\n{RIGHT}"}).level_2 == {"a": RIGHT}


def test_any_script_is_graded_when_one_exercise_is_assigned(found):
    files = {"a/game.py": RIGHT, "a/words.py": "HI = 1", "a/test_game.py": "input", "b.py": WRONG}
    assert found(files, "level-2").level_2 == {"a": RIGHT, "b": WRONG}
    result = found(files, "level-1,level-2")
    assert result.level_2 == {"a": "", "b": ""}
    assert "does not say which exercise" in result.warnings["b"]
    with pytest.raises(CannotGrade, match="--assign"):
        found(files)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        (lesson(RIGHT)[:200], "cut short"),
        ("<!DOCTYPE html><html>", "web page"),
        ('{\n<<<<<<< HEAD\n"cells": []', "merge conflict"),
        ("version https://git-lfs.github.com/spec/v1", "Git LFS"),
        ("[1, 2]", "no list of cells"),
        ("[" * 200_000, "nested too deeply"),
        (bytes(range(256)), "not a notebook"),
    ],
    ids=lambda value: value if len(value) < 20 and isinstance(value, str) else "",
)
def test_an_unreadable_notebook_keeps_its_row_with_the_cause(found, content, cause):
    result = found({"a.ipynb": content, "b.ipynb": lesson(RIGHT)})
    assert result.level_2 == {"a": "", "b": RIGHT}
    assert result.warnings["a"].startswith("a.ipynb cannot be read")
    assert cause in result.warnings["a"]


def test_by_default_every_exercise_with_a_cell_is_assigned(found):
    result = found({"a.ipynb": lesson(RIGHT), "b.ipynb": lesson(STARTER, "phase-3")})
    assert result.assigned == ("phase-3", "level-2")
    assert "Nobody answered 1 of the 2 exercises" in result.notes
    assert "--assign=level-2." in result.notes


def test_default_assignment_leaves_out_what_only_one_submission_has(found):
    files = {f"{number}.ipynb": lesson(RIGHT) for number in range(20)}
    files["keen.ipynb"] = lesson(RIGHT_1, "level-1")
    result = found(files)
    assert result.assigned == ("level-2",)
    assert "Not graded, since only one hand-in has them: level-1." in result.notes
    assert "Hardly anybody answered 1 of the 2" in found({"k.ipynb": files["keen.ipynb"]}).notes
    assert found(files, "level-1,level-2").notes == ""


def test_equal_answers_count_once(found):
    files = {"a/10-level-2.ipynb": lesson(RIGHT), "a/10-level-2 (1).ipynb": lesson(RIGHT)}
    result = found(files | {"a/level_2.py": RIGHT, "b.ipynb": lesson(WRONG)})
    assert (result.level_2["a"], result.warnings["a"]) == (RIGHT, "")


def test_resubmitting_an_earlier_answer_makes_it_the_newest(found):
    sources = enumerate([RIGHT, WRONG, RIGHT], start=901)
    result = found({f"a_11_{file_id}_level_2.py": source for file_id, source in sources})
    assert result.level_2 == {"11": RIGHT}
    assert "There are 2 answers" in result.warnings["11"]


def test_one_program_may_answer_two_exercises(found):
    result = found({"a/level-1.py": RIGHT, "a/level-2.py": RIGHT})
    assert result.answers == {"a": {"level-1": RIGHT, "level-2": RIGHT}}


def test_the_course_as_handed_out_is_one_learner_with_twenty_untouched_answers():
    result = Found(ROOT / "notebooks")
    assert list(result.answers["notebooks"].values()) == [""] * 20
    assert result.warnings == {"notebooks": ""}


def test_assign_takes_tracks_and_ids():
    assert parse_assignment("Arcade-1, levels,level-2", BUILTIN_CATALOG) == (
        *(f"level-{number}" for number in range(1, 7)),
        "arcade-1",
    )
    with pytest.raises(CannotGrade, match="lvl.*phase, level, arcade"):
        parse_assignment("lvl", BUILTIN_CATALOG)
    with pytest.raises(CannotGrade, match="Nothing is assigned"):
        parse_assignment(",", BUILTIN_CATALOG)
