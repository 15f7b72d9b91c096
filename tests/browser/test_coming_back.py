"""A page whose kernel has gone says what to do, and shows no broken widget."""

import shutil

import nbformat
from playwright.sync_api import expect

from guesslib.course import handout
from guesslib.notebook.display import render, static

CELLS = ("import guesslib", 'guesslib.play("phase-1")', "%%exercise phase-1\nprint('Hello')")


def expect_notices(lab):
    for cell in (1, 2):
        expect(lab.output(cell).locator(".gl-asleep")).to_be_visible()
    expect(lab.page.locator(".gl")).to_have_count(0)
    expect(lab.output(2).locator(".gl-fail")).to_be_visible()
    expect(lab.output(2).locator(".gl-fail")).to_have_css("border-left-width", "5px")
    assert "widget" not in lab.page.locator(".jp-Notebook").inner_text().lower()


def expect_revival(lab):
    """Doing as the notice says is enough: the set-up cell is not run again."""
    for cell in (1, 2):
        expect(lab.run(cell).locator(".gl")).to_be_visible()
        expect(lab.output(cell).locator(".gl-asleep")).to_be_hidden()


def test_after_a_restart_and_after_a_shutdown(lab):
    lab.notebook(*CELLS)
    lab.run_all()
    expect(lab.page.locator(".gl")).to_have_count(2)
    lab.restart_kernel()
    expect_notices(lab)
    expect_revival(lab)
    lab.command("notebook:shutdown-kernel")
    expect_notices(lab)


def test_on_reopening_a_saved_notebook_trusted_or_not(lab):
    lab.notebook(*CELLS)
    lab.run_all()
    expect(lab.page.locator(".gl")).to_have_count(2)
    lab.command("docmanager:save")
    lab.page.goto("about:blank")
    lab.server.stop_kernels()

    lab.open("test.ipynb")
    expect(lab.page.get_by_text("model not found")).to_have_count(2)  # there, but never shown
    expect_notices(lab)

    notebook = nbformat.read(lab.folder / "test.ipynb", 4)
    notebook.cells[0].source += "  # changed elsewhere, so that the signature no longer holds"
    nbformat.write(notebook, lab.folder / "untrusted.ipynb")
    lab.open("untrusted.ipynb")
    expect_notices(lab)
    expect(lab.output(2).locator("style")).to_have_count(0)
    expect_revival(lab)


def test_an_untrusted_map_shows_none_of_its_script(lab):
    shutil.copy(handout.course_folder() / handout.START_HERE, lab.folder)
    lab.open(handout.START_HERE)
    expect(lab.output("guesslib.progress")).to_contain_text("Your progress")
    expect(lab.output("guesslib.progress")).not_to_contain_text("whenShown")


def test_a_live_widgets_styles_hide_the_notice_on_a_page_that_is_not_jupyterlab(chromium):
    page = chromium.new_page()
    page.set_content(render("asleep.html", advice="Run this cell.", style=static("asleep.css")))
    expect(page.get_by_text("Run this cell.")).to_be_visible()
    page.add_style_tag(content=static("widget.css"))
    expect(page.get_by_text("Run this cell.")).to_be_hidden()
    page.close()
