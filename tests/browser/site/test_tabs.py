"""One browser tab at a time edits a site's files, and a handover loses no keystroke."""

import pytest
from playwright.sync_api import Error, expect

from guesslib.course import BUILTIN_CATALOG

LESSON = "02-phase-2.ipynb"
BACKUP = "02-phase-2-old-1.ipynb"
ANSWER = "%%exercise"


def expect_handed_over(tab):
    expect(tab.page.get_by_role("button", name="Continue here")).to_be_visible()
    expect(tab.page.locator(".jp-Notebook")).to_have_count(0)


def open_second_tab(tab, name=LESSON):
    other = tab.new_tab()
    other.open_editor(name)
    return other


def disable_autosave(tab):
    tab.command("docmanager:toggle-autosave")


def test_second_tab_takes_over_with_unsaved_edits(tab, tmp_path):
    tab.open_editor(LESSON)
    disable_autosave(tab)
    tab.type_at_end(ANSWER, "\n# typed in the first tab")
    second = open_second_tab(tab)
    expect_handed_over(tab)
    second.type_at_end(ANSWER, "\n# and a line with spaces in the second")

    tab.press("Continue here")
    tab.wait_for_editor(LESSON)
    expect_handed_over(second)
    expected = "# typed in the first tab\n# and a line with spaces in the second"
    assert tab.get_source(ANSWER).endswith(expected)
    files = tab.download_files(tmp_path)
    assert expected.replace("\n", "\\n").encode() in files[LESSON]
    assert [path for path in files if "-old-" in path] == []
    expect(tab.page.locator(".jp-Dialog")).to_have_count(0)


def test_returning_with_three_open_lessons_shows_no_dialog(tab):
    tab.open_editor("03-phase-3.ipynb")
    for name in ("04-phase-4.ipynb", LESSON):
        tab.command("docmanager:open", path=name)
        tab.wait_for_editor(name)
        tab.type_at_end(ANSWER, "\n# mine")
        tab.wait_until_saved()
    tab.page.evaluate("""async () => {
        for (let attempt = 0; attempt < 600; attempt++) {
            const { data } = await jupyterapp.serviceManager.workspaces.fetch("default");
            if (data["layout-restorer:data"]?.main.dock.widgets.length === 3) return;
            await new Promise((resolve) => setTimeout(resolve, 100));
        }
        throw new Error("The workspace was not saved with three notebooks");
    }""")
    returning = tab.new_tab()
    tab.page.close()
    returning.open_editor(LESSON)
    returning.type_at_end(ANSWER, " and more")
    assert returning.get_source(ANSWER).endswith("# mine and more")
    expect(returning.page.locator(".jp-Dialog")).to_have_count(0)
    returning.command("docmanager:open", path="04-phase-4.ipynb")
    returning.wait_for_editor("04-phase-4.ipynb")
    assert returning.get_source(ANSWER).endswith("# mine")


@pytest.mark.full
def test_three_tabs_opened_together_leave_one_editor(tab):
    tab.open_editor(LESSON)
    tab.type_at_end(ANSWER, "\n# first")
    with tab.page.context.expect_page() as opened:
        tab.page.evaluate("for (const n of [1, 2]) open(location.href)")  # as Duplicate Tab does
    opened.value.wait_for_load_state()
    expect_handed_over(tab)
    pages = tab.page.context.pages
    for page in pages:
        page.locator('.jp-Notebook, [data-gl-part="resume"]:visible').wait_for()
    (editor,) = [page for page in pages if page.locator(".jp-Notebook").count()]
    assert len(pages) == 3
    tab.page = editor
    tab.command("docmanager:open", path=LESSON)
    tab.wait_for_editor(LESSON)
    assert tab.get_source(ANSWER).endswith("# first")


@pytest.mark.full
@pytest.mark.parametrize("ending", ["close", "crash"])
def test_waiting_tab_resumes_after_the_editor_ends(tab, ending):
    tab.open_editor(LESSON)
    second = open_second_tab(tab)
    second.type_at_end(ANSWER, "\n# second")
    second.wait_until_saved()
    if ending == "close":
        second.page.close()
    else:
        with pytest.raises(Error), second.page.expect_event("crash"):
            second.page.goto("chrome://crash")
    tab.page.reload()
    tab.wait_for_editor(LESSON)
    assert tab.get_source(ANSWER).endswith("# second")


@pytest.mark.full
def test_frozen_tab_backs_up_its_edits_after_losing_the_lock(tab, tmp_path):
    tab.open_editor(LESSON)
    disable_autosave(tab)
    tab.type_at_end(ANSWER, "\n# frozen")
    debugger = tab.page.context.new_cdp_session(tab.page)
    debugger.send("Debugger.enable")
    debugger.send("Debugger.pause")
    second = open_second_tab(tab)
    second.type_at_end(ANSWER, "\n# second")
    debugger.send("Debugger.disable")

    expect_handed_over(tab)
    expect(second.page.get_by_role("alert").filter(has_text=BACKUP)).to_be_visible()
    files = second.download_files(tmp_path)
    assert b"# second" in files[LESSON]
    assert b"# frozen" in files[BACKUP]


@pytest.mark.full
def test_tab_that_cannot_save_keeps_its_edits_for_download(tab, tmp_path):
    tab.open_editor(LESSON)
    disable_autosave(tab)
    tab.type_at_end(ANSWER, "\n# the only copy")
    tab.page.evaluate("""() => {
        IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
    }""")
    open_second_tab(tab)
    expect(tab.notice("not-saving")).to_be_visible()
    assert b"# the only copy" in tab.download_files(tmp_path)[LESSON]


@pytest.mark.full
def test_handover_works_without_web_locks(tab):
    tab.page.context.add_init_script("delete Navigator.prototype.locks")  # as over plain http
    tab.open_editor(LESSON)
    disable_autosave(tab)
    tab.type_at_end(ANSWER, "\n# first")
    second = open_second_tab(tab)
    expect_handed_over(tab)
    assert second.get_source(ANSWER).endswith("# first")


@pytest.mark.full
def test_passes_from_two_tabs_share_one_history(visit, tmp_path):
    solution = f"%%exercise phase-2\n{BUILTIN_CATALOG['phase-2'].solution}"
    visit.open(LESSON)
    expect(visit.run(ANSWER, f"{solution}# first").locator(".gl-pass")).to_be_visible()
    second = visit.new_tab()
    second.open(LESSON)
    expect_handed_over(visit)
    expect(second.run(ANSWER, f"{solution}# second").locator(".gl-pass")).to_be_visible()
    files = second.download_files(tmp_path)
    assert b"# first" in files["games/passed/history/phase-2-1.py"]
    assert b"# second" in files["games/passed/history/phase-2-2.py"]
    assert [path for path in files if "-edited-" in path or "-old-" in path] == []


@pytest.mark.full
def test_stale_editor_neither_hides_nor_destroys_the_stored_lesson(tab, tmp_path):
    tab.open_editor(LESSON)
    disable_autosave(tab)
    tab.type_at_end(ANSWER, "\n# stale")
    tab.page.evaluate(
        """async (path) => {
            const { contents } = jupyterapp.serviceManager;
            const { content } = await contents.get(path, { content: true });
            content.cells[0].source = "written by the kernel";
            await contents.save(path, { type: "notebook", format: "json", content });
        }""",
        LESSON,
    )
    tab.page.keyboard.press("Control+s")
    expect(tab.page.locator(".jp-Dialog")).to_contain_text("has changed on disk")
    files = tab.download_files(tmp_path)
    assert b"written by the kernel" in files[LESSON]
    assert b"# stale" in files[BACKUP]

    tab.press("Overwrite")
    expect(tab.page.get_by_role("alert").filter(has_text=BACKUP)).to_be_visible()
    assert b"written by the kernel" in tab.download_files(tmp_path)[BACKUP]
