"""The rescue table of "start here" holds on the site."""

import pytest
from playwright.sync_api import expect

from tests.browser.rescue_table import CHECKS, list_rows, run_cell


def test_progress_runs_before_the_set_up_cell(shared):
    expect(run_cell(shared, "guesslib.progress")).to_contain_text("Your progress")


@pytest.mark.parametrize("row", list_rows())
def test_rescue_works_on_the_site(shared, row):
    CHECKS[row](shared)
