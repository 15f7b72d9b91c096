"""Everything that we draw: checked by axe-core, at 200% zoom, and reached by keyboard."""

import pytest
from playwright.sync_api import expect

from guesslib.course import BUILTIN_CATALOG
from guesslib.notebook import documents
from tests.browser.lab import OURS

SOLUTION = BUILTIN_CATALOG["phase-6"].solution
CELLS = (
    "import guesslib",
    f"%%exercise phase-6\n{SOLUTION}",
    f"%%exercise phase-6\n{SOLUTION.replace('guess > secret', 'guess < secret')}",
    "%%exercise phase-7",
    "%%console\nfor n in range(8):\n    print(f'\\033[3{n}ma\\033[0;4{n}mb\\033[0m')\nprint(m)",
    f"%%predict phase-6-two-ifs\n{documents.course_magic('predict', 'phase-6-two-ifs').body}",
    "%%predict phase-6-two-ifs\nprint('edited')",
    "%%exercise nothing",
    "guesslib.progress()",
)
OVERFLOWING = """elements => elements
    .filter(element => element.scrollWidth > element.clientWidth + 1)
    .map(element => element.innerText)"""


def press(place, *names):
    for name in names:
        place.get_by_role("button", name=name).click()


@pytest.mark.parametrize(("theme", "width"), [("Light", 1280), ("Dark", 640)])
def test_axe_finds_nothing_serious_and_nothing_overflows(lab, theme, width):
    def check():
        assert lab.accessibility_faults() == []
        assert lab.page.locator(OURS).evaluate_all(OVERFLOWING) == []

    lab.page.set_viewport_size({"width": width, "height": 800})  # 640 is 1280 at 200% zoom
    lab.notebook(*CELLS)
    lab.theme(theme)
    lab.run_all()
    expect(lab.page.locator(".gl")).to_have_count(6)
    press(lab.output(3), "Help", "Start from my last step")
    expect(lab.output(3)).to_contain_text("now in the cell")
    check()

    press(lab.output(1), "Compare")
    press(lab.output(2), "Step through my game", "Next line", "Next line")
    expect(lab.output(2).locator(".gl-changed")).to_be_visible()
    expect(lab.output(2).get_by_role("button", name="Skip to the problem")).to_be_visible()
    press(lab.output(3), "a hint", "an example", "a puzzle", "Check my puzzle")
    expect(lab.output(3).locator(".gl-unsolved")).to_be_visible()
    lab.output(5).get_by_role("radio").first.check()
    press(lab.output(5), "Lock in")
    lab.output(5).get_by_text("Why not the other choices?").click()
    check()


def test_a_prediction_is_reached_made_and_announced_by_keyboard_alone(lab):
    lab.notebook(CELLS[5])
    question, keys = lab.output(0), lab.page.keyboard
    lab.cell(0).focus()
    keys.press("Control+Enter")
    first_choice = question.get_by_role("radio").first
    expect(first_choice).to_be_visible()
    expect(question).not_to_contain_text("What happened")
    for _ in range(12):  # past the cell's own toolbar
        keys.press("Tab")
        if question.locator(":focus").count():
            break
    expect(first_choice).to_be_focused()
    for key in ("ArrowDown", "Tab", "Enter"):
        keys.press(key)
    expect(question.get_by_role("group", name="The result")).to_be_focused()
    expect(question.get_by_role("status")).to_contain_text("What happened")
