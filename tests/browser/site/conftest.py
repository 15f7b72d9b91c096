"""One site for all of its tests, and a host and a browser profile for each."""

import re

import pytest
from playwright.sync_api import sync_playwright

from guesslib.site import SiteError, build
from tests.browser.site.host import hosting
from tests.browser.site.visit import ONLY_LOOPBACK, visiting
from tests.needs import lacking
from tests.own_exercises import write_exercises


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    exercises = write_exercises(tmp_path_factory.mktemp("mine"))
    try:
        build.build(folder, solutions=False, say=print, exercises=exercises)
    except SiteError as error:
        if not re.match("The site cannot be built yet|(pip|npm) could not download", str(error)):
            raise
        lacking(str(error))
    return folder


@pytest.fixture(scope="module")
def browser(chromium_path):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path, args=[ONLY_LOOPBACK])


@pytest.fixture
def host(site):
    with hosting(site) as host:
        yield host


@pytest.fixture
def visit(browser, host):
    with visiting(browser, host) as visit:
        yield visit


@pytest.fixture
def tab(host, visit):
    """An empty tab on a site whose Python cannot load, which saves the time that it takes."""
    host.missing |= {"python/packages.tar.xz", "python/pyodide.asm.wasm"}
    return visit


@pytest.fixture(scope="module")
def shared(browser, site):
    """A tab on "start here" for a whole module, because each kernel takes seconds to start."""
    with hosting(site) as host, visiting(browser, host) as visit:
        visit.open()
        yield visit
