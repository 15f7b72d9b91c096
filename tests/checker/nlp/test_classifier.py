import pytest

from guesslib.checker.nlp.classifier import weigh
from guesslib.checker.nlp.clauses import Reading


@pytest.mark.parametrize(
    ("readings", "state"),
    [
        ([("odd", True)], "met"),
        ([("odd", False)], "met"),
        ([("even", True)], "not met"),
        ([("even", False)], "unsure"),
        ([], "unsure"),
        ([("odd", True), ("even", False)], "met"),
        ([("odd", False), ("even", False)], "unsure"),
        ([("odd", True), ("even", True)], "not met"),
    ],
)
def test_only_a_certain_reading_convicts(readings, state):
    assert weigh([Reading(*reading) for reading in readings], "odd") == state
