"""Plain `jupyter lab` keeps a backup of whichever version of a file it discards."""

import pytest
from playwright.sync_api import expect

from guesslib.course import handout
from tests.browser.lab import PATIENCE, Lab

LESSON = "02-phase-2.ipynb"
BACKUP = "02-phase-2-old-1.ipynb"
ANSWER = "%%exercise"


def read_text(lab, name):
    return (lab.folder / name).read_text(encoding="utf-8")


def save(lab):
    lab.page.keyboard.press("Control+s")
    lab.wait_until_saved()


@pytest.fixture
def stale(lab, chromium):
    """A second tab, which shows "File Changed" because the first has saved the lesson."""
    handout.write(lab.folder)
    lab.open(LESSON)
    with chromium.new_page() as page:
        page.set_default_timeout(PATIENCE * 1000)
        second = Lab(lab.server, page, lab.folder)
        second.open(LESSON)
        for text in ("\n# first", " tab"):
            lab.type_at_end(ANSWER, text)
            save(lab)
        assert list(lab.folder.glob("*-old-*")) == []
        second.type_at_end(ANSWER, "\n# second tab")
        page.keyboard.press("Control+s")
        expect(page.get_by_role("button", name="Overwrite")).to_be_focused()
        yield second


def test_overwrite_keeps_the_other_tabs_version(stale):
    stale.page.keyboard.type("a stray space")
    expect(stale.page.get_by_role("alert").filter(has_text=BACKUP)).to_be_visible()
    stale.page.get_by_role("button", name="Open it").click()
    stale.wait_for_kernel(BACKUP)
    assert stale.get_source(ANSWER).endswith("# first tab")
    assert "# second tab" in read_text(stale, LESSON)


@pytest.mark.full
def test_revert_keeps_the_editors_version(stale):
    stale.page.get_by_role("button", name="Reload from Disk").click()
    expect(stale.cell(ANSWER)).to_contain_text("# first tab")
    assert "# second tab" in read_text(stale, BACKUP)
    assert "# first tab" in read_text(stale, LESSON)


@pytest.mark.full
def test_overwrite_keeps_a_text_file_that_another_program_wrote(lab):
    lab.notebook("")
    (lab.folder / "game.py").write_text("# original\n", encoding="utf-8")
    lab.command("docmanager:open", path=f"{lab.folder.name}/game.py")
    lab.page.locator(".jp-FileEditor .cm-content", has_text="original").click()
    external = "# für Zoë\r\n".encode()
    (lab.folder / "game.py").write_bytes(external)
    lab.page.keyboard.type("# edited")
    lab.page.keyboard.press("Control+s")
    lab.page.get_by_role("button", name="Overwrite").click()
    lab.wait_until_saved()
    assert (lab.folder / "game-old-1.py").read_bytes() == external
    assert "# edited" in read_text(lab, "game.py")


@pytest.mark.full
def test_upload_and_save_as_keep_the_file_that_they_replace(lab):
    for name in ("uploaded.txt", "saved.ipynb"):
        (lab.folder / name).write_text(f"the original {name}", encoding="utf-8")
    lab.notebook("# mine")

    def expect_backup(name, backup):
        lab.page.get_by_role("button", name="Overwrite").click()
        expect(lab.page.get_by_text(f"is kept as {backup}")).to_be_visible()
        assert read_text(lab, backup) == f"the original {name}"

    lab.command("filebrowser:go-to-path", path=lab.folder.name)
    with lab.page.expect_file_chooser() as chooser:
        lab.page.get_by_role("button", name="Upload Files").click()
    chooser.value.set_files({"name": "uploaded.txt", "mimeType": "text/plain", "buffer": b"new"})
    expect_backup("uploaded.txt", "uploaded-old-1.txt")

    expect(lab.page.locator(".jp-FileEditor")).to_contain_text("new")  # JupyterLab opens an upload
    lab.page.get_by_role("tab", name="test.ipynb").click()
    lab.wait_for_kernel("test.ipynb")
    lab.page.keyboard.press("Control+Shift+s")
    lab.page.locator(".jp-Dialog input").fill(f"{lab.folder.name}/saved.ipynb")
    lab.page.keyboard.press("Enter")
    expect_backup("saved.ipynb", "saved-old-1.ipynb")
