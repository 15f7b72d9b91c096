"""The closing notebook keeps its promises. nbval checks its saved outputs."""

from guesslib.game.strategies import win_rate
from guesslib.notebook.strategy_evaluation import try_out
from guesslib.notebook.strategy_magic import SECRETS
from tests.course.lessons import NOTEBOOKS, fenced, read_cells
from tests.course.test_taught import known_after, used_by

CELLS = read_cells(NOTEBOOKS / "21-can-you-always-win.ipynb")
TEXT = "\n".join(cell.body for cell in CELLS if cell.kind == "markdown")


def test_it_explains_all_that_the_course_has_not_taught():
    new = set().union(*map(used_by, CELLS)) - known_after("arcade-6")
    assert {name for name in new if f"`{name}` divides" not in TEXT} == set()


def test_its_answer_earns_the_figures_in_its_text():
    [answer] = fenced(TEXT, "python")
    needed = [len(hunt) for hunt in try_out(answer, SECRETS).hunts.values()]
    assert max(needed) == 7
    assert f"wins Medium {win_rate(needed, 6):.0%} of the time" in TEXT
    assert f"wins Hard just {win_rate(needed, 4):.0%} of the time" in TEXT
