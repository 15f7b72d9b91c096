"""Slips that a beginner makes, in real lessons. None may cost them their work or their place."""

import pytest
from playwright.sync_api import expect

from guesslib.course import BUILTIN_CATALOG, handout

pytestmark = pytest.mark.full

SOLUTION = BUILTIN_CATALOG["phase-1"].solution
ANSWER = f"%%exercise phase-1\n{SOLUTION}"
ENDLESS = "while True:\n    pass"


def button(place, name):
    return place.get_by_role("button", name=name)


def shift_enter(lab, which):
    lab.cell(which).locator(".cm-content").press("Shift+Enter")
    return lab.output(which)


@pytest.fixture
def course(lab):
    """The lessons, on a laptop's screen."""
    handout.write(lab.folder)
    lab.page.set_viewport_size({"width": 1280, "height": 800})
    return lab


@pytest.mark.parametrize("wreck", [ANSWER[:-12], f"{ANSWER}oops"], ids=["cut", "added to"])
def test_a_wrecked_answer_is_brought_back_after_a_restart(course, wreck):
    course.open("01-phase-1.ipynb")
    expect(course.run("%%exercise", ANSWER).locator(".gl-pass")).to_be_visible()
    course.restart_kernel()
    answer = course.run("%%exercise", wreck)
    expect(answer).to_contain_text("You passed this step before")
    button(answer, "Bring back my passing game").click()
    expect(answer.get_by_role("status")).to_contain_text("back in the cell")
    assert course.accessibility_faults() == []
    assert course.sources()[course.index("%%exercise")].endswith(f"# {wreck.splitlines()[-1]}")
    button(answer, "Bring back my passing game").press("Enter")
    expect(answer.get_by_role("status")).to_contain_text("already in the cell")
    expect(course.run("%%exercise").locator(".gl-pass")).to_be_visible()

    answer.get_by_text("My other games").click()
    expect(button(answer, "Use game 1")).to_be_visible()
    assert course.accessibility_faults() == []


def test_a_cell_that_has_lost_its_first_line_is_not_run(course):
    course.open("02-phase-2.ipynb")
    for line in ("%%exercise phase-2", "%%console"):
        expect(course.run(line, ENDLESS)).to_contain_text(f"Type {line} on a line of its own")
    course.command("notebook:insert-cell-below")
    expect(course.run(course.sources().index(""), "print(6 * 7)")).to_contain_text("42")


def test_a_pasted_answer_is_not_saved_even_before_the_set_up_cell(course):
    course.open("02-phase-2.ipynb")
    pasted = course.run("%%exercise", "%%exercise phase-1\nprint(1)")
    expect(pasted).to_contain_text("another lesson's exercise")
    assert not (course.folder / "games").exists()


def test_the_map_and_a_restore_stay_in_view(course):
    course.open("00-start-here.ipynb")
    progress = shift_enter(course, "guesslib.progress")
    expect(progress.get_by_text("Your progress")).to_be_in_viewport(ratio=1)
    course.cell("guesslib.restore").locator(".cm-content").fill('guesslib.restore("phase-1")')
    restored = shift_enter(course, "guesslib.restore")
    expect(restored.locator(".gl-notice")).to_be_in_viewport(ratio=0.99)


def test_the_steppers_code_comes_into_view(course):
    course.open("06-phase-6.ipynb")
    wrong = BUILTIN_CATALOG["phase-6"].solution.replace("range(4)", "range(3)")
    answer = course.run("%%exercise", f"%%exercise phase-6\n{wrong}")
    tab = button(answer, "Step through my game")
    tab.evaluate("tab => tab.scrollIntoView({ block: 'end' })")
    tab.click()
    expect(answer.get_by_role("group", name="The program")).to_be_in_viewport(ratio=0.99)


def test_tab_after_shift_enter_goes_to_a_predictions_choices(course):
    course.open("06-phase-6.ipynb")
    choice = shift_enter(course, "%%predict").get_by_role("radio").first
    expect(choice).to_be_in_viewport()
    course.page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
    course.page.keyboard.press("Tab")
    expect(choice).to_be_focused()


@pytest.mark.parametrize("gap", [0, 150])  # the kernel replies after the second click, or before
def test_a_double_click_opens_one_rung_of_help(lab, gap):
    lab.notebook("%%exercise phase-2")
    answer = lab.run(0)
    button(answer, "Help").click()
    button(answer, "Give me a hint").dblclick(delay=gap)
    expect(button(answer, "2. Hint")).to_have_attribute("aria-pressed", "true")
    button(answer, "1. Nudge").click()
    expect(button(answer, "1. Nudge")).to_have_attribute("aria-pressed", "true")
    expect(button(answer, "4. Puzzle")).to_be_disabled()
