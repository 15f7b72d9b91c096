"""A learner whose game the checker cannot read follows the way out, on a real page."""

import pytest
from playwright.sync_api import expect

from tests.checker.test_evaluation import FINNISH, filled_in

pytestmark = pytest.mark.full


def test_the_offered_comments_can_be_copied_filled_in_and_passed_with(lab):
    lab.notebook(f"%%exercise phase-6{FINNISH}")
    output = lab.run(0)
    expect(output).to_contain_text("I am not sure")
    offered = output.locator(".gl-comments").inner_text().splitlines()
    assert lab.accessibility_faults() == []

    output = lab.run(0, "\n".join(["%%exercise phase-6", *filled_in(offered), FINNISH]))

    expect(output).to_contain_text("You did it!")
