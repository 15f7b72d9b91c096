"""Loading a zip never replaces work without asking, and keeps the version that is not chosen."""

import json
import zipfile

import pytest
from playwright.sync_api import expect

from guesslib.course import BUILTIN_CATALOG, handout

LESSON = "02-phase-2.ipynb"
BACKUP = "02-phase-2-old-1.ipynb"
ANSWER = "%%exercise"
SOLUTION = BUILTIN_CATALOG["phase-2"].solution
HISTORY = "games/passed/history"


def write_laptop_zip(directory, answer, files, year):
    """Zip a handout whose phase-2 cell holds `answer`, on a computer whose clock says `year`."""
    work = directory / f"laptop-{year}"
    handout.write(work)
    notebook = json.loads((work / LESSON).read_bytes())
    for cell in notebook["cells"]:
        if "".join(cell["source"]).startswith("%%exercise phase-2\n"):
            cell["source"] = f"%%exercise phase-2\n{answer}"
    contents = {path.name: path.read_bytes() for path in work.iterdir()}
    with zipfile.ZipFile(work.with_suffix(".zip"), "w") as archive:
        for name, content in (contents | {LESSON: json.dumps(notebook)} | files).items():
            archive.writestr(zipfile.ZipInfo(f"my-work/{name}", (year, 1, 1, 0, 0, 0)), content)
    return work.with_suffix(".zip")


def list_game_files(program):
    paths = ("games/phase-2.py", "games/passed/phase-2.py", f"{HISTORY}/phase-2-1.py")
    return dict.fromkeys(paths, program)


def test_older_zip_does_not_replace_a_newer_pass(visit, tmp_path, guesslib_command):
    visit.open(LESSON)
    visit.type_at_end(ANSWER, "\nprint(41)")
    visit.page.keyboard.press("Control+Enter")
    expect(visit.output(ANSWER).locator(".gl-fail")).to_be_visible()
    older_zip = visit.download(tmp_path).rename(tmp_path / "older.zip")
    right = f"%%exercise phase-2\n{SOLUTION}"
    expect(visit.run(ANSWER, right).locator(".gl-pass")).to_be_visible()

    dialog = visit.choose_zip(older_zip)
    expect(dialog.locator('[data-side="local"]')).to_contain_text("You passed", use_inner_text=True)
    expect(dialog.locator('[data-side="incoming"]')).to_contain_text("print(41)")
    assert visit.accessibility_faults(".gl-dialog[open]") == []
    visit.page.keyboard.press("Enter")
    expect(dialog).to_contain_text(BACKUP)
    visit.press("OK")

    assert visit.get_source(ANSWER) == right
    expect(visit.scratch("guesslib.progress()")).to_contain_text("1 of 8 done")
    files = visit.download_files(tmp_path)
    assert files["games/phase-2.py"].decode() == SOLUTION
    assert b"print(41)" in files[BACKUP]
    guesslib_command("grade", "my-work.zip", "--out", "results", "--assign", "phase-2")
    (student,) = json.loads((tmp_path / "results/results.json").read_bytes())["students"]
    assert student["total"] == 1


@pytest.mark.full
@pytest.mark.parametrize("year", [1990, 2090])
def test_learner_chooses_whatever_the_clocks_say(tab, tmp_path, year):
    laptop_zip = write_laptop_zip(tmp_path, "# laptop", {}, year)
    tab.open_editor(LESSON)
    tab.type_at_end(ANSWER, "\n# browser")
    before = tab.download_files(tmp_path)
    expect(tab.choose_zip(laptop_zip).get_by_label("Keep the one that is here")).to_be_checked()
    tab.page.keyboard.press("Escape")
    assert tab.download_files(tmp_path).keys() == before.keys()

    for _ in range(2):
        assert BACKUP in tab.load(laptop_zip)
    assert tab.download_files(tmp_path).keys() - before.keys() == {BACKUP}
    assert tab.get_source(ANSWER).endswith("# browser")

    dialog = tab.choose_zip(laptop_zip)
    dialog.get_by_label("Use the one I am loading").check()
    tab.press("OK")
    expect(dialog).to_contain_text("02-phase-2-old-2.ipynb")
    tab.press("OK")
    assert tab.get_source(ANSWER).endswith("# laptop")
    assert b"# browser" in tab.download_files(tmp_path)["02-phase-2-old-2.ipynb"]


@pytest.mark.full
def test_histories_are_united_and_games_follow_their_lesson(tab, tmp_path):
    first, second = f"{SOLUTION}# first\n", f"{SOLUTION}# second\n"
    tab.open_editor(LESSON)
    tab.load(write_laptop_zip(tmp_path, first, list_game_files(first), 2026))
    other_files = list_game_files(second) | {"games/phase-3.py": "# only in the second zip"}
    second_zip = write_laptop_zip(tmp_path, second, other_files, 2027)
    tab.load(second_zip)

    files = tab.download_files(tmp_path)
    assert tab.get_source(ANSWER).endswith("# first\n")
    for path, program in (list_game_files(first) | {f"{HISTORY}/phase-2-2.py": second}).items():
        assert files[path].decode() == program
    assert files["games/phase-3.py"] == b"# only in the second zip"
    tab.load(second_zip)
    assert tab.download_files(tmp_path).keys() == files.keys()


@pytest.mark.full
def test_zip_is_merged_with_unsaved_edits_from_another_tab(tab, tmp_path):
    tab.open_editor(LESSON)
    tab.command("docmanager:toggle-autosave")
    tab.type_at_end(ANSWER, "\n# unsaved")
    second = tab.new_tab()
    second.open_editor("00-start-here.ipynb")
    second.load(write_laptop_zip(tmp_path, "# laptop", {}, 2026))
    files = second.download_files(tmp_path)
    assert b"# unsaved" in files[LESSON]
    assert b"# laptop" in files[BACKUP]
