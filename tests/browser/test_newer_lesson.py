"""A learner with the first edition of a lesson takes the newer one from the page."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from guesslib.course import BUILTIN_CATALOG

pytestmark = pytest.mark.full

NAME = "02-phase-2.ipynb"
FIRST_EDITION = Path(__file__).parents[1] / "notebook" / "stored_by_1_0" / NAME
ANSWER = f"%%exercise phase-2\n{BUILTIN_CATALOG['phase-2'].solution}"


def test_an_unsaved_answer_is_in_both_the_newer_lesson_and_the_old_copy(lab):
    shutil.copy(FIRST_EDITION, lab.folder)
    lab.open(NAME)
    expect(lab.run("%%exercise", ANSWER).locator(".gl-pass")).to_be_visible()
    button = lab.run("guesslib.lesson").get_by_role("button", name="Get the newer lesson")
    expect(button).to_be_visible()
    assert lab.accessibility_faults() == []
    assert (lab.folder / NAME).read_bytes() == FIRST_EDITION.read_bytes()

    button.click()
    expect(lab.cell(0)).to_contain_text("This is the newer lesson")
    assert ANSWER in lab.sources()
    assert any(source.startswith("%%exercise phase-2a") for source in lab.sources())
    assert "secret = 42" in (lab.folder / "02-phase-2-old-1.ipynb").read_text("utf-8")

    expect(lab.run("guesslib.lesson")).to_contain_text("Ready for Phase 2")
    expect(lab.run("%%exercise").locator(".gl-pass")).to_be_visible()
    expect(lab.output("guesslib.lesson").locator(".gl")).to_have_count(0)
    lab.command("docmanager:save")
    assert "guesslib_edition" in (lab.folder / NAME).read_text("utf-8")
