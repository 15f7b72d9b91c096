"""The learner's loop in Firefox and WebKit. Playwright drives only its own builds of those."""

import json
import os
import shutil

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import WebDriverWait

from guesslib.course import BUILTIN_CATALOG
from tests.browser.lab import PATIENCE
from tests.needs import lacking

pytestmark = pytest.mark.full

RIGHT = f"%%exercise phase-2\n{BUILTIN_CATALOG['phase-2'].solution}"
ANSWER_CELL = """const notebook = jupyterapp.shell.currentWidget.content;
const cell = notebook.widgets.find((one) => one.model.sharedModel.source.startsWith("%%exercise"));
"""
RUN = """notebook.activeCellIndex = notebook.widgets.indexOf(cell);
cell.model.sharedModel.setSource(arguments[0]);
jupyterapp.commands.execute("notebook:run-cell");"""
READY = """return window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status
    === "idle" && document.querySelector("[data-gl-notice=loading]").hidden"""
# WebKit's driver cannot save a download, so take the zip from the link that the page clicks.
DOWNLOAD = """const done = arguments[0];
HTMLAnchorElement.prototype.click = async function () {
    done([...new Uint8Array(await (await fetch(this.href)).arrayBuffer())]);
};
document.querySelector("[data-gl-part=download]").click();"""

SAVE_AND_KEEP_BUSY = """const [visit, done] = arguments, { contents } = jupyterapp.serviceManager;
const save = (path) => contents.save(path, { type: "file", format: "text", content: visit });
window.isBusy = true;
const repeat = (action) => action().then(() => repeat(action));
save("note.txt").then(() => contents.get("note.txt", { content: true })).then((note) => {
    for (const path of ["a.txt", "b.txt"]) repeat(() => save(path));
    repeat(() => contents.get(""));
    document.addEventListener("visibilitychange", () => save("c.txt"));
    done(note.content);
});"""


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or lacking(f"{names[0]} is missing")


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    # No name is looked up, so only loopback can be reached.
    options.set_preference("network.dns.disabled", True)
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit():
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"))
    if not os.environ.get("DISPLAY"):
        lacking("WebKit needs a display: run the tests under xvfb-run")
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


@pytest.fixture(params=[firefox, webkit])
def driver(request):
    with request.param() as driver:
        driver.set_window_size(1200, 1000)
        yield driver


@pytest.fixture
def wait_for(driver):
    waiting = WebDriverWait(driver, PATIENCE, ignored_exceptions=[WebDriverException])
    return lambda script: waiting.until(lambda driver: driver.execute_script(script), script)


def test_a_page_that_is_left_while_busy_does_not_block_the_next(driver, wait_for, host):
    host.missing.add("python/packages.tar.xz")  # none of this needs Python
    for visit in ("first", "second", "third", "fourth"):
        driver.get(f"{host.url}lab/index.html?path=02-phase-2.ipynb")
        wait_for("return jupyterapp.shell.currentWidget.context.isReady")
        assert driver.execute_async_script(SAVE_AND_KEEP_BUSY, visit) == visit
    driver.back()  # a restored page reloads, because it may have missed another page's edits
    wait_for("return !window.isBusy && jupyterapp.shell.currentWidget.context.isReady")
    assert driver.execute_async_script(SAVE_AND_KEEP_BUSY, "back") == "back"


def test_from_a_wrong_answer_to_a_grade(driver, wait_for, host, tmp_path, guesslib_command):
    def expect_output(text):
        wait_for(f"{ANSWER_CELL} return cell.outputArea.node.textContent.includes({text!r})")

    def open_lesson():
        driver.get(f"{host.url}lab/index.html?path=02-phase-2.ipynb")
        wait_for(READY)

    open_lesson()
    for source, verdict in [
        (RIGHT.replace("42", "41"), "Not yet"),
        ("%%exercise phase-2\nprint(9**9**9)", "taking too long"),
        ("%%exercise phase-2\ndef f():\n    f()\nf()", "kept calling"),
        (RIGHT, "You did it!"),
    ]:
        driver.execute_script(ANSWER_CELL + RUN, source)
        expect_output(verdict)
    wait_for(f"{ANSWER_CELL} return cell.node.querySelector('.gl-terminal input')").send_keys(
        "42", Keys.ENTER
    )
    expect_output("The program has finished")

    wait_for("return !jupyterapp.shell.currentWidget.context.model.dirty")
    open_lesson()
    assert driver.execute_script(f"{ANSWER_CELL} return cell.model.sharedModel.source") == RIGHT
    assert driver.find_element(By.CSS_SELECTOR, "[data-gl-notice=reminder]").is_displayed()
    (tmp_path / "ada.zip").write_bytes(bytes(driver.execute_async_script(DOWNLOAD)))
    guesslib_command("grade", "ada.zip", "--out", "results", "--assign", "phase-2")
    (student,) = json.loads((tmp_path / "results/results.json").read_bytes())["students"]
    assert student["total"] == 1
