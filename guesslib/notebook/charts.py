"""Charts of how strategies do, each with alt text made from the same numbers."""

import base64
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count

from guesslib.game.messages import counted
from guesslib.game.rules import PHASE_DIFFICULTIES
from guesslib.game.strategies import win_rate
from guesslib.notebook.display import render, show


@dataclass(frozen=True)
class Plot:
    """A picture, and the words that stand in for it."""

    svg: str
    alt: str

    @property
    def data_uri(self) -> str:
        """The picture, as the source of an image."""
        return "data:image/svg+xml;base64," + base64.b64encode(self.svg.encode()).decode()

    def show(self) -> None:
        """Show the plot as the running cell's output."""
        show("plot.html", self.alt, plot=self)


@dataclass(frozen=True)
class Axis:
    """The values from `low` to `high`, laid along the pixels from `start` to `end`."""

    low: float
    high: float
    start: int
    end: int
    ticks: Sequence[int]

    @property
    def middle(self) -> float:
        """The pixel halfway along."""
        return (self.start + self.end) / 2

    @property
    def unit(self) -> float:
        """The pixels from one whole number to the next."""
        return (self.end - self.start) / (self.high - self.low)

    def at(self, value: float) -> float:
        """The pixel where a value lies."""
        return round(self.start + (value - self.low) * self.unit, 2)


def round_ticks(highest: int, most_steps: int) -> range:
    """Round numbers, evenly spaced, from 0 to at least `highest`."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if step * most_steps >= highest)
    return range(0, highest + step, step)


Results = Mapping[str, Sequence[int]]  # a strategy's name: the guesses that it needed in each game
LONGEST_LIMIT = 14
LEFT, RIGHT, TOP, GAP = 76, 620, 44, 38  # pixels, on the paper of plot_parts.svg


def guesses_by_secret(results: Results, secrets: range) -> Plot:
    """A bar for each secret, as tall as the guesses that it took. Strategies go side by side."""
    heights = round_ticks(max(map(max, results.values())), most_steps=8)
    y = Axis(0, heights[-1], start=TOP + 190, end=TOP, ticks=heights)
    round_numbers = round_ticks(secrets[-1], most_steps=10 // len(results))
    ticks = [secrets[0], *(tick for tick in round_numbers if tick in secrets[1:])]
    stride = (RIGHT - LEFT + GAP) // len(results)
    panels = [
        Axis(secrets[0] - 0.5, secrets[-1] + 0.5, left, left + stride - GAP, ticks)
        for left in range(LEFT, RIGHT, stride)
    ]
    svg = render("plot_bars.svg", results=results, secrets=secrets, panels=panels, y=y)

    sentences = [
        f"{name}: from {counted(min(needed), 'guess')} for the secret "
        f"{secrets[needed.index(min(needed))]}, up to {max(needed)} for the secret "
        f"{secrets[needed.index(max(needed))]}."
        for name, needed in results.items()
    ]
    opening = f"Bar chart of the guesses needed for each secret from {secrets[0]} to {secrets[-1]}."
    return Plot(svg, " ".join([opening, *sentences]))


def wins_by_limit(results: Results) -> Plot:
    """A line for each strategy: how often it wins as more guesses are allowed."""
    limits = range(1, LONGEST_LIMIT + 1)
    marked = {level.limit: level.name for level in reversed(PHASE_DIFFICULTIES) if level.limit}
    x = Axis(0.5, LONGEST_LIMIT + 0.5, start=LEFT, end=RIGHT, ticks=limits)
    y = Axis(0, 100, start=TOP + 240, end=TOP, ticks=range(0, 101, 20))
    curves = {
        name: {limit: 100 * win_rate(needed, limit) for limit in limits}
        for name, needed in results.items()
    }
    svg = render("plot_lines.svg", curves=curves, marked=marked, x=x, y=y)

    sentences = [
        f"{name} wins "
        + ", ".join(f"{win_rate(needed, limit):.0%} with {limit}" for limit in marked)
        + " guesses."
        for name, needed in results.items()
    ]
    opening = f"Line chart of the games won with 1 to {LONGEST_LIMIT} guesses allowed."
    return Plot(svg, " ".join([opening, *sentences]))
