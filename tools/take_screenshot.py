"""Retake docs/images/lesson.png: a wrong answer and its verdict, in real JupyterLab.

Usage: python -m tools.take_screenshot
"""

import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from guesslib.course import BUILTIN_CATALOG, handout
from tests.browser.lab import PATIENCE, Lab, find_chromium, serve

PICTURE = Path(__file__).resolve().parents[1] / "docs" / "images" / "lesson.png"
STEP = "phase-6"
WRONG_WAY_ROUND = BUILTIN_CATALOG[STEP].solution.replace("guess > secret", "guess < secret")


def photograph(lab: Lab) -> None:
    """Give the wrong answer, make one guess in it, and save what the page looks like."""
    handout.write(lab.folder)
    lab.open(handout.lesson_file(STEP))
    lab.run_all()
    output = lab.run("%%exercise", f"%%exercise {STEP}\n{WRONG_WAY_ROUND.rstrip()}")
    output.get_by_role("textbox").fill("50")
    lab.page.keyboard.press("Enter")
    output.locator("kbd").wait_for()
    lab.command("docmanager:save")
    lab.cell("%%exercise").evaluate("cell => cell.scrollIntoView({block: 'center'})")
    PICTURE.parent.mkdir(exist_ok=True)
    lab.page.screenshot(path=PICTURE)


def main() -> None:
    """Start JupyterLab and a browser for one picture."""
    chromium = find_chromium() or sys.exit("Put Chromium on PATH, or set GUESSLIB_CHROMIUM.")
    with (
        tempfile.TemporaryDirectory() as folder,
        serve(Path(folder)) as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport={"width": 900, "height": 1060}, device_scale_factor=1.5)
        page.set_default_timeout(PATIENCE * 1000)
        photograph(Lab(server, page, server.root))


if __name__ == "__main__":
    main()
