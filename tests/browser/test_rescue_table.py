"""The rescue table of "start here" holds in desktop JupyterLab."""

import pytest

from guesslib.course import handout
from tests.browser.lab import PATIENCE, Lab
from tests.browser.rescue_table import CHECKS, list_rows


@pytest.fixture(scope="module")
def start_here(lab_server, chromium):
    with chromium.new_page() as page:
        page.set_default_timeout(PATIENCE * 1000)
        lab = Lab(lab_server, page, lab_server.root / "rescue")
        handout.write(lab.folder)
        lab.open(handout.START_HERE)
        yield lab
    lab_server.stop_kernels()


@pytest.mark.parametrize("row", list_rows())
def test_rescue_works_on_the_desktop(start_here, row):
    CHECKS[row](start_here)
