"""A plot's marks stand where its own axes say that their numbers are."""

import re
from xml.etree import ElementTree

import pytest

from guesslib.notebook.charts import guesses_by_secret, round_ticks, wins_by_limit


def find(plot, path):
    return ElementTree.fromstring(plot.svg).findall(path, {"": "http://www.w3.org/2000/svg"})


def labels(plot, coordinate):
    """Where each number is written along the x axis or the y axis."""
    texts = find(plot, "text[@class='end']" if coordinate == "y" else "text[@x]")
    return {text.text: float(text.get(coordinate)) for text in texts}


@pytest.mark.parametrize(
    ("highest", "step", "last"), [(1, 1, 1), (7, 1, 7), (13, 2, 14), (51, 10, 60), (100, 20, 100)]
)
def test_ticks_are_round_and_reach_the_highest_value(highest, step, last):
    assert round_ticks(highest, most_steps=8) == range(0, last + 1, step)


def test_each_bar_stands_on_its_secret_and_reaches_its_count():
    plot = guesses_by_secret({"Mine": [2, 1, 3]}, range(11, 14))
    x, y = labels(plot, "x"), labels(plot, "y")
    [path] = find(plot, "path[@class='series-1']")
    bars = [tuple(map(float, bar)) for bar in re.findall(r"M(\S+) (\S+?)V([^M]+)", path.get("d"))]
    assert bars[:2] == [(x["11"], y["0"], y["2"]), (x["12"], y["0"], y["1"])]
    assert bars[2][1:] == (y["0"], y["3"])


def test_a_line_passes_through_the_share_of_games_won():
    plot = wins_by_limit({"Mine": [1, 2, 2, 4, 99]})
    x, y = labels(plot, "x"), labels(plot, "y")
    [line] = find(plot, "g/polyline")
    points = [tuple(map(float, point.split(","))) for point in line.get("points").split()]
    assert points[:3] == [(x["1"], y["20%"]), (x["2"], y["60%"]), (x["3"], y["60%"])]
    assert points[-1] == (x["14"], y["80%"])
    assert x["Medium"] == x["6"]


def test_a_name_is_drawn_as_typed():
    name = '<b>Zoë & "me"'
    [title] = find(guesses_by_secret({name: [1, 2]}, range(1, 3)), "text[@class='name']")
    assert title.text == name
