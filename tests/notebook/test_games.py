import os
import subprocess

import pytest

from guesslib.notebook import saved_games

FIRST, SECOND, BY_HAND = "print(1)\n", "print('¡dos!')\n", "print('by hand')\n"


@pytest.fixture
def file(folder):
    saved_games.save("phase-1", FIRST)
    return folder / "games" / "phase-1.py"


def programs(file):
    return {path.name: path.read_text("utf-8") for path in file.parent.glob("*.py")}


def test_each_answer_replaces_the_last(file):
    assert saved_games.save("phase-1", f"\n\n{SECOND}") == ""
    assert programs(file) == {"phase-1.py": SECOND}
    assert saved_games.load("phase-1") == SECOND


def test_the_starter_never_replaces_a_program(file):
    saved_games.save("phase-1", "# Write your program here.\n")
    assert programs(file) == {"phase-1.py": FIRST}


def test_an_unchanged_cell_leaves_a_file_that_was_edited_by_hand(file):
    file.write_text(BY_HAND, encoding="utf-8")
    assert "left the file as it is" in saved_games.save("phase-1", FIRST)
    assert programs(file) == {"phase-1.py": BY_HAND}


def test_every_edit_by_hand_is_kept_when_a_new_answer_is_saved(file):
    file.write_text(BY_HAND, encoding="utf-8")
    assert "games/phase-1-edited-1.py" in saved_games.save("phase-1", SECOND)
    file.write_text(BY_HAND * 2, encoding="utf-8")
    saved_games.save("phase-1", FIRST)
    assert programs(file) == {
        "phase-1.py": FIRST,
        "phase-1-edited-1.py": BY_HAND,
        "phase-1-edited-2.py": BY_HAND * 2,
    }


def test_a_file_that_was_never_saved_from_a_cell_is_kept(file):
    file.with_name("phase-2.py").write_text(BY_HAND, encoding="utf-8")
    saved_games.save("phase-2", SECOND)
    assert programs(file)["phase-2-edited-1.py"] == BY_HAND


def test_an_editor_that_only_changes_line_ends_has_made_no_edit(file):
    file.write_bytes(b"\xef\xbb\xbfprint(1)\r\n")
    assert saved_games.save("phase-1", SECOND) == ""


def test_a_read_only_folder_gives_a_notice_and_loses_nothing(run_cell, file, monkeypatch):
    def refuse(*arguments, **options):  # permissions would not stop a test that runs as root
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr("pathlib.Path.write_bytes", refuse)
    assert "Permission denied" in run_cell(f"%%exercise phase-1\n{SECOND}").text
    assert programs(file) == {"phase-1.py": FIRST}


def test_a_file_in_the_folders_place_gives_a_notice(run_cell, folder):
    (folder / "games").touch()
    assert "could not save" in run_cell(f"%%exercise phase-1\n{FIRST}").text
    assert saved_games.load("phase-1") is None


@pytest.mark.skipif(os.name == "nt", reason="there, it needs the `py` launcher")
def test_the_command_to_play_works_in_any_folder(folder, monkeypatch):
    (folder / "Jo's work").mkdir()
    monkeypatch.chdir(folder / "Jo's work")
    saved_games.save("phase-1", FIRST)
    command = saved_games.command_to_play("phase-1")
    assert subprocess.check_output(command, shell=True, cwd=folder, text=True) == "1\n"


def test_under_pytest_nothing_is_read_or_written(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    file = tmp_path / "games" / "phase-1.py"
    file.parent.mkdir()
    file.write_text(FIRST, encoding="utf-8")
    saved_games.save("phase-1", SECOND)
    assert saved_games.load("phase-1") is None
    assert programs(file) == {"phase-1.py": FIRST}
