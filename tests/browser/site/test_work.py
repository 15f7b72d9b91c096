"""A learner's work on the site lasts, moves to another computer, and is graded."""

import json
import subprocess
import sys
import zipfile

import pytest
from playwright.sync_api import expect

from guesslib.course import BUILTIN_CATALOG
from tests.browser.site.visit import visiting
from tests.browser.test_newer_lesson import FIRST_EDITION

LESSON = "02-phase-2.ipynb"
RIGHT = f"%%exercise phase-2\n{BUILTIN_CATALOG['phase-2'].solution}# für Zoë 🎲\n"
WRONG = RIGHT.replace("42", "41")
TABLET = {"viewport": {"width": 768, "height": 1024}, "has_touch": True, "is_mobile": True}


@pytest.fixture
def without_python(host, visit):
    """A tab on "start here" whose Python could not be loaded, which also saves the wait for it."""
    host.missing.add("python/packages.tar.xz")
    visit.page.goto(host.url)
    expect(visit.notice("no-python")).to_be_visible()


def answer(visit):
    return visit.sources()[visit.index("%%exercise")]


def test_from_a_wrong_answer_to_a_grade(browser, host, visit, tmp_path, guesslib_command):
    visit.page.goto(host.url)
    expect(visit.notice("loading")).to_be_visible()
    visit.page.get_by_role("link", name="Right or wrong").click()
    visit.wait_for_kernel(LESSON)
    expect(visit.notice("not-kept")).to_be_visible()  # no browser promises a new site anything

    expect(visit.run("%%exercise", WRONG).locator(".gl-fail")).to_contain_text("42")
    expect(visit.notice("reminder")).to_be_hidden()
    output = visit.run("%%exercise", RIGHT)
    expect(output.locator(".gl-pass")).to_be_visible()
    output.get_by_role("textbox").fill("42")
    visit.page.keyboard.press("Enter")
    expect(output).to_contain_text("The program has finished")

    visit.wait_until_saved()
    visit.open(LESSON)
    assert answer(visit) == RIGHT
    expect(visit.notice("reminder")).to_be_visible()
    work = visit.download(tmp_path)
    expect(visit.notice("reminder")).to_be_hidden()

    graded = guesslib_command("grade", work, "--out", "results", "--assign", "phase-2,phase-3")
    assert graded.returncode == 0, graded.stderr
    (student,) = json.loads((tmp_path / "results/results.json").read_bytes())["students"]
    assert [one["status"] for one in student["exercises"].values()] == ["pass", "missing"]
    assert student["warnings"] == []
    command = [sys.executable, "-m", "pytest", "--nbval", f"--grade={work}", "--assign=phase-2"]
    tested = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "1 passed" in tested.stdout
    with zipfile.ZipFile(work) as archive:
        assert json.loads(archive.read(LESSON))["metadata"]["language_info"]["version"] != "3.8"

    with visiting(browser, host) as elsewhere:
        elsewhere.open(LESSON)
        elsewhere.run("%%exercise", WRONG)
        said = elsewhere.load(work)
        assert "02-phase-2-old-1.ipynb" in said
        assert answer(elsewhere) == RIGHT
        for copy in ("02-phase-2-old-1.ipynb", "games/phase-2-old-1.py"):
            assert "41" in elsewhere.execute(f"print(open({copy!r}).read())")
        progress = elsewhere.execute(
            "import guesslib; print(guesslib.notebook.passed_games.last('phase-2'))"
        )
        assert "Zoë 🎲" in progress
        assert "here already" in elsewhere.load(work)


@pytest.mark.full
def test_it_works_offline_and_a_newer_site_keeps_the_work(host, visit):
    visit.open(LESSON)
    visit.run("%%exercise", WRONG)
    visit.wait_until_saved()
    visit.go_offline()
    visit.open(LESSON)
    expect(visit.run("%%exercise", RIGHT).locator(".gl-pass")).to_be_visible()
    expect(visit.output("%%exercise").get_by_role("textbox")).to_be_visible()
    visit.wait_until_saved()

    for name in (f"files/{LESSON}", "files/03-phase-3.ipynb"):
        notebook = json.loads((host.folder / name).read_bytes())
        notebook["cells"][0]["source"] = "# The second edition"
        host.replaced[name] = json.dumps(notebook).encode()
    digests = json.loads((host.folder / "offline.json").read_bytes())
    host.replaced["offline.json"] = json.dumps(digests | dict.fromkeys(host.replaced, "2")).encode()
    host.replaced["service-worker.js"] = (host.folder / "service-worker.js").read_bytes() + b"//"
    host.online = True
    # A forced reload, which also takes the page away from its service worker.
    with visit.page.expect_navigation():
        visit.page.context.new_cdp_session(visit.page).send("Page.reload", {"ignoreCache": True})
    visit.wait_for_kernel(LESSON)
    assert answer(visit) == RIGHT
    assert "Zoë" in visit.execute("print(open('games/passed/phase-2.py').read())")
    visit.go_offline()
    assert "second edition" in visit.execute("print(open('03-phase-3.ipynb').read())")


@pytest.mark.full
def test_an_older_lesson_is_offered_the_newer_one(visit):
    visit.open()
    save = """([path, content]) =>
        jupyterapp.serviceManager.contents.save(path, { format: "json", content })"""
    visit.page.evaluate(save, [LESSON, json.loads(FIRST_EDITION.read_bytes())])
    visit.command("docmanager:open", path=LESSON)
    visit.wait_for_kernel(LESSON)
    expect(visit.run("%%exercise", RIGHT).locator(".gl-pass")).to_be_visible()
    visit.run("guesslib.lesson").get_by_role("button", name="Get the newer lesson").click()
    expect(visit.cell(0)).to_contain_text("This is the newer lesson")
    assert RIGHT in visit.sources()
    assert "Zoë" in visit.execute("print(open('02-phase-2-old-1.ipynb').read())")


@pytest.mark.full
def test_a_tablet_needs_no_keyboard_to_run_a_cell(browser, host):
    with visiting(browser, host, **TABLET) as tablet:
        tablet.open()
        expect(tablet.page.locator(".jp-FileBrowser")).to_be_hidden()
        tablet.cell("your first program").locator(".cm-content").tap()
        tablet.page.get_by_role("button", name="▶ Run cell").tap()
        expect(tablet.output("your first program")).to_contain_text("Hello!")
        for name in ("Download my work", "Load my work", "Where is my work?"):
            expect(tablet.page.get_by_role("button", name=name, exact=True)).to_be_in_viewport(
                ratio=1
            )
        tablet.press("Where is my work?")
        assert tablet.accessibility_faults("#gl-bar, .gl-dialog") == []


@pytest.mark.full
def test_without_a_service_worker_the_page_warns(browser, host):
    with visiting(browser, host) as visit:
        visit.page.add_init_script("delete Navigator.prototype.serviceWorker")  # as over plain http
        visit.open()
        expect(visit.notice("limited")).to_be_visible()
        expect(visit.scratch(RIGHT)).to_contain_text("You did it!")


def test_work_is_rescued_with_neither_python_nor_storage(visit, without_python, tmp_path):
    visit.page.evaluate("""() => {
        IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
    }""")
    visit.add_cell("# typed when the disk was full")
    expect(visit.notice("not-saving")).to_be_visible()
    with zipfile.ZipFile(visit.download(tmp_path)) as archive:
        assert b"when the disk was full" in archive.read("00-start-here.ipynb")


@pytest.mark.full
def test_slow_saves_do_not_conflict_but_another_write_does(visit, without_python, tmp_path):
    visit.page.evaluate("""() => {
        const { contents } = jupyterapp.serviceManager, save = contents.save;
        contents.save = async (...details) => {
            contents.save = save;
            const saved = await save(...details);
            await new Promise((resolve) => (window.finishSave = resolve));
            return saved;
        };
    }""")
    visit.add_cell("# typed before a slow save")
    visit.page.wait_for_function("window.finishSave !== undefined")
    visit.add_cell("# typed during it")
    visit.page.wait_for_timeout(3000)  # for the next autosave to fall due
    visit.page.evaluate("finishSave()")
    assert visit.page.locator(".jp-Dialog").all_inner_texts() == []
    visit.wait_until_saved()
    with zipfile.ZipFile(visit.download(tmp_path)) as archive:
        assert b"typed during it" in archive.read("00-start-here.ipynb")

    visit.page.wait_for_timeout(1000)  # JupyterLab takes times that are close for the same
    visit.page.evaluate("""async () => {
        const { contents } = jupyterapp.serviceManager, path = "00-start-here.ipynb";
        await contents.save(path, await contents.get(path, { content: true }));
    }""")
    visit.add_cell("# typed after the other write")
    expect(visit.page.locator(".jp-Dialog")).to_contain_text("has changed on disk")


@pytest.mark.full
def test_other_zips_are_loaded_as_far_as_is_safe(visit, without_python, tmp_path):
    def load(files):
        with zipfile.ZipFile(tmp_path / "other.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        return visit.load(tmp_path / "other.zip")

    (tmp_path / "essay.zip").write_text("Not a zip")
    assert "not a zip" in visit.load(tmp_path / "essay.zip")
    assert "no lessons" in load({"photo.jpg": ""})
    assert "several folders" in load({f"ada/{LESSON}": "{}", f"bo/{LESSON}": "{}"})
    assert "too large" in load({LESSON: bytes(101 * 2**20)})

    older_lesson = json.dumps({"cells": [{"source": "The first edition"}]})
    said = load(
        {
            f"my-work/{LESSON}": "{ damaged",
            "my-work/03-phase-3.ipynb": older_lesson,
            "my-work/.untouched-lessons": "03-phase-3.ipynb",
            "my-work/guesslib.toml": "solutions = true",
            "my-work/../outside.py": "",
            "__MACOSX/my-work/._notes.txt": "",
            "my-work/new folder/notes.txt": "mine",
        }
    )
    assert [line for line in said.splitlines() if "." in line] == ["new folder/notes.txt", LESSON]
    with zipfile.ZipFile(visit.download(tmp_path)) as archive:
        assert archive.read("new folder/notes.txt") == b"mine"


def test_download_has_edits_that_are_saved_while_it_reads(tab, tmp_path):
    lesson = "02-phase-2.ipynb"
    tab.open_editor(lesson)
    # The download's read of the lesson returns the old version only after an edit has been saved.
    tab.page.evaluate("""() => {
        const { contents } = jupyterapp.serviceManager, get = contents.get.bind(contents);
        const { context } = jupyterapp.shell.currentWidget;
        const editLesson = () => context.model.sharedModel.cells.at(-1).setSource("the last edit");
        const saveAfterRead = async (path, options) => {
            const model = await get(path, options);
            if (path === context.path && options?.content) {
                contents.get = get;
                await context.save();
            }
            return model;
        };
        const startRace = () => (editLesson(), (contents.get = saveAfterRead));
        addEventListener("click", startRace, { capture: true, once: true });
    }""")
    assert b"the last edit" in tab.download_files(tmp_path)[lesson]
