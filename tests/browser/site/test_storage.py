"""Each site on a host has its own files, and what release 1.0 stored is still found.

stored_by_1_0/ is what a site built from that release wrote in Chromium: phase-2 was passed twice,
`my-work.zip` was downloaded, and it was passed again. `browser.json` is Playwright's storage state.
"""

import json
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.site.visit import visiting

LESSON = "02-phase-2.ipynb"
ANSWER = "%%exercise"
STORED = Path(__file__).with_name("stored_by_1_0")
READ_FILES = """async (name) => {
    const result = (call) => new Promise((done) => (call.onsuccess = () => done(call.result)));
    const database = await result(indexedDB.open(name));
    const read = (store) => result(database.transaction(store).objectStore(store).getAll());
    return Promise.all(["files", "checkpoints"].map(read)).finally(() => database.close());
}"""
# The write that an open tab of release 1.0 makes when it saves the lesson.
SAVE_AS_RELEASE_1_0 = """(path) => new Promise((done) => {
    indexedDB.open("Guess the Number").onsuccess = ({ target: { result: database } }) => {
        const store = database.transaction("files", "readwrite").objectStore("files");
        store.get(path).onsuccess = ({ target: { result: model } }) => {
            model.content.cells.at(-1).source = "typed in the old tab";
            store.put({ ...model, last_modified: new Date().toISOString() }, path);
        };
        store.transaction.oncomplete = () => done(database.close());
    };
})"""


@pytest.fixture
def returning(browser, host):
    """A tab in a browser profile that used the site in release 1.0. Python cannot load."""
    host.missing |= {"python/packages.tar.xz", "python/pyodide.asm.wasm"}
    state = (STORED / "browser.json").read_text(encoding="utf-8")
    state = json.loads(state.replace(":PORT", f":{host.server_port}"))
    with visiting(browser, host, storage_state=state) as visit:
        yield visit


def test_release_1_0_files_open_on_their_site_and_on_no_other(returning, host, tmp_path):
    other = returning.new_tab(host.publish_at("/school/course/class-b/"))
    other.open_editor(LESSON)
    assert "Zoë" not in other.get_source(ANSWER)
    other.type_at_end(ANSWER, "\n# class B")
    other.wait_until_saved()

    returning.open_editor(LESSON)
    assert returning.get_source(ANSWER).endswith("# für Zoë 🎲\n# after the download\n")
    files = returning.download_files(tmp_path)
    with zipfile.ZipFile(STORED / "my-work.zip") as archive:
        for path in ("notes/ideas.txt", "notes/picture.png", "games/passed/history/phase-2-1.py"):
            assert files[path] == archive.read(path)
    assert b"after the download" in files["games/passed/phase-2.py"]
    expect(returning.notice("legacy")).to_have_attribute("hidden", "")

    other.type_at_end(ANSWER, " is still open")
    other_files = other.download_files(tmp_path)
    assert b"# class B is still open" in other_files[LESSON]
    assert [path for path in other_files if path.startswith(("games/", "notes/"))] == []


@pytest.mark.full
def test_migration_copies_every_record_once(returning):
    returning.open_editor("00-start-here.ipynb")
    expect(returning.notice("reminder")).not_to_have_attribute("hidden", "")
    legacy = returning.page.evaluate(READ_FILES, "Guess the Number")
    migrated = returning.page.evaluate(READ_FILES, "Guess the Number /school/course/")
    for legacy_records, migrated_records in zip(legacy, migrated, strict=True):
        assert legacy_records
        assert [record for record in legacy_records if record not in migrated_records] == []

    returning.page.evaluate("jupyterapp.serviceManager.contents.delete('notes')")
    returning.open_editor("00-start-here.ipynb")
    files, _ = returning.page.evaluate(READ_FILES, "Guess the Number /school/course/")
    assert "notes/ideas.txt" not in [model["path"] for model in files]
    assert returning.page.evaluate(READ_FILES, "Guess the Number") == legacy


@pytest.mark.full
def test_moved_site_offers_release_1_0_files(returning, host):
    host.missing.clear()
    moved = returning.new_tab(host.publish_at("/moved/"))
    moved.open(LESSON)
    moved.press("Show me")
    expect(moved.page.get_by_role("dialog")).to_contain_text(LESSON)
    moved.press("Leave it out")
    expect(moved.notice("legacy")).to_be_hidden()
    assert "Zoë" not in moved.get_source(ANSWER)

    for button in ("Where is my work?", "Look there", "Load it here"):
        moved.press(button)
    expect(moved.page.get_by_role("dialog", name="Your work is back")).to_contain_text(LESSON)
    assert "Zoë" in moved.get_source(ANSWER)
    assert "after the download" in moved.execute(
        "print(guesslib.notebook.passed_games.last('phase-2'))"
    )


@pytest.mark.full
def test_download_offers_what_an_open_release_1_0_tab_saved(returning):
    returning.open_editor(LESSON)
    old_tab = returning.new_tab().page
    old_tab.goto(f"{returning.url}offline.json")  # any page of this origin
    old_tab.evaluate(SAVE_AS_RELEASE_1_0, LESSON)
    returning.press("Download my work")
    returning.press("Load it here")
    returning.page.get_by_label("Use the one I am loading").check()
    with returning.page.expect_download() as download:
        returning.press("OK")
    with zipfile.ZipFile(download.value.path()) as archive:
        assert b"typed in the old tab" in archive.read(LESSON)


@pytest.mark.full
def test_release_1_0_zip_loads_whole(tab, tmp_path):
    tab.open_editor(LESSON)
    tab.load(STORED / "my-work.zip")
    assert tab.get_source(ANSWER).endswith("# für Zoë 🎲\n")
    files = tab.download_files(tmp_path)
    with zipfile.ZipFile(STORED / "my-work.zip") as archive:
        paths = [path for path in archive.namelist() if path.startswith(("games/", "notes/"))]
        assert len(paths) == 7
        assert {path: files[path] for path in paths} == {path: archive.read(path) for path in paths}


@pytest.mark.full
def test_nested_sites_each_work_offline(visit, host):
    visit.open(LESSON)
    visit.type_at_end(ANSWER, "\n# outer")
    inner = visit.new_tab(host.publish_at("/school/course/inner/"))
    inner.open(LESSON)
    inner.type_at_end(ANSWER, "\n# inner")
    for tab in (visit, inner):
        tab.wait_until_saved()
        tab.page.locator('[data-gl-part="offline"]:not([hidden])').wait_for(state="attached")
    host.online = False
    for tab, own, other in ((inner, "# inner", "# outer"), (visit, "# outer", "# inner")):
        tab.open(LESSON)
        saved = tab.execute(f"print(open({LESSON!r}).read())")
        assert own in saved and other not in saved


@pytest.mark.full
def test_every_address_of_a_site_has_the_same_files(tab, host):
    tab.open_editor(LESSON)
    tab.type_at_end(ANSWER, "\n# mine")
    tab.wait_until_saved()
    for url in (f"{host.url}index.html", f"{host.url}lab/", host.publish_at("/school/%63ourse/")):
        tab.page.goto(url)
        expect(tab.page.get_by_role("button", name="Load my work", exact=True)).to_be_enabled()
        tab.command("docmanager:open", path=LESSON)
        tab.wait_for_editor(LESSON)
        assert tab.get_source(ANSWER).endswith("# mine"), url
