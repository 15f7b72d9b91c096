"""Finds the secret, the random call that it comes from, and every value that it can have."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import prod

from guesslib.checker.comparison import outcome
from guesslib.checker.discovery.context import Context, ordinary_guesses, spread
from guesslib.checker.execution import LUCK, Broke, Game, Steers, steered, then, with_draws
from guesslib.checker.nlp.tokenizer import sentences
from guesslib.game.rules import Difficulty
from guesslib.runner.model import Draw, Script, Steer

_MENU_KEYS = range(11)


@dataclass(frozen=True)
class Search:
    """Looks for winning guesses at the read that a script leads to."""

    context: Context
    script: Script
    difficulty: Difficulty
    since: int = 0  # the move at which this round began: earlier draws are not its own

    def guess(self, number: int, steers: Steers = ()) -> Script:
        """The script that makes one guess."""
        return then(steered(self.script, steers), number)

    def play(self, numbers: Iterable[int], steers: Steers = ()) -> list[Game]:
        """A game for each of these first guesses."""
        return self.context.player.play_all([self.guess(number, steers) for number in numbers])

    @cached_property
    def probing(self) -> Script:
        """The script that makes one ordinary guess, and lists its draws."""
        return with_draws(self.guess(ordinary_guesses(self.difficulty)[1]))

    def probe(self) -> Game:
        """The game that it gives."""
        return self.context.player.play(self.probing)

    def draws(self) -> list[Draw]:
        """The draws made for this round, up to the reply to its first guess."""
        return self.draws_in(self.probe())

    def draws_in(self, game: Game) -> list[Draw]:
        """The draws that a game made for this round."""
        first_turn = game.turns[min(self.since - 1, game.moves)] + 1 if self.since else 0
        made = self.context.player.draws(game.script)
        found = {draw.key: draw for draw in made if draw.turn >= first_turn}
        return [draw for draw in found.values() if draw.size != 1]

    def likely_secrets(self) -> list[int]:
        """What the secret is if it is the rules' own, or comes from a draw in any usual way."""
        width, fixed = len(self.difficulty.numbers), self.context.rules.fixed_secret
        draws = sorted(self.draws(), key=lambda draw: abs((draw.size or width) - width))
        results = list(dict.fromkeys(map(self.result_of, draws)))[:6]
        offsets = (self.difficulty.low, 1, 0, 2, -1)
        drawn = [result + offset for result in results for offset in offsets]
        return list(dict.fromkeys(drawn if fixed is None else [fixed, *drawn]))

    def result_of(self, draw: Draw, position: float | None = None) -> int:
        """Which of its results a draw gives at that position, or else where the script puts it."""
        if position is None:
            positions = {steer.key: steer.position for steer in self.script.steers}
            position = positions.get(draw.key, self.script.luck or LUCK)
        return int(position * (draw.size or len(self.difficulty.numbers)))

    def winner(self, candidates: Iterable[int], steers: Steers = ()) -> int | None:
        """The candidate that the program treats unlike the numbers on both sides of it."""
        unusual = {}
        for number in candidates:
            below, game, above = self.play((number - 1, number, number + 1), steers)
            if game.place not in (below.place, above.place):
                return number
            if outcome(game) not in (outcome(below), outcome(above)):
                unusual[number] = game
        # The game goes on after a win. "So close!" is unusual too, but lies beside the winner.
        best = [number for number, game in unusual.items() if self._cheers(game)] or list(unusual)
        return sorted(best)[len(best) // 2] if best else None

    def any_winner(self, steers: Steers = ()) -> int | None:
        """The winner, looked for among all the numbers of the range."""
        numbers = self.difficulty.numbers
        games = self.play(numbers, steers)
        if (inside := self.winner(numbers[1:-1], steers)) is not None:
            return inside
        for end, neighbour in ((0, 1), (-1, -2)):
            game, other = games[end], games[neighbour]
            cheers = outcome(game) != outcome(other) and self._cheers(game)
            if (cheers or game.place != other.place) and not game.broke:
                return numbers[end]
        return None

    def is_secret(self, winner: int | None) -> bool:
        """Whether a winner is more than a key on a menu, which no draw would move."""
        if winner is None:
            return False
        is_fixed = winner == self.context.rules.fixed_secret
        return is_fixed or winner not in _MENU_KEYS or bool(self.deciding_draws(winner))

    def deciding_draws(self, secret: int) -> list[Draw]:
        """The draws whose change moves the winning guess. Halving finds them among any number."""
        return self._deciding(secret, self.draws())

    def _deciding(self, secret: int, draws: list[Draw]) -> list[Draw]:
        # As an inner function this would be a cycle, which keeps all of a check's games alive.
        if not draws or all(self.winner([secret], s) is not None for s in self._moves(draws)):
            return []
        if not (half := len(draws) // 2):
            return draws
        return self._deciding(secret, draws[:half]) + self._deciding(secret, draws[half:])

    def _moves(self, draws: Sequence[Draw]) -> list[Steers]:
        """Two ways to steer the draws, of which at least one changes each."""
        return [
            tuple(Steer(d.key, far if (d.size or 100) < 10 else near, self.since) for d in draws)
            for near, far in ((0.465913, 0.99), (0.812347, 0.01))
        ]

    def _cheers(self, game: Game) -> bool:
        return bool(self.context.reader.read(sentences(game.last_shown), ["win"], game.last_shown))


_EDGE = 1e-9  # random() can come this near to 0 and to 1
_MOST_RESULTS = 2100
_MOST_SEARCHES = 25


@dataclass(frozen=True)
class Stray:
    """A draw that gives no secret inside the range."""

    secret: int  # the guess that wins, or else the one that should have
    won: bool
    game: Game


@dataclass(frozen=True)
class Survey:
    """The secrets inside the range that the program can draw, and how to get each."""

    steers: Mapping[int, Steers]
    stray: Stray | None = None
    complete: bool = True


def take_survey(search: Search, secret: int, draws: Sequence[Draw]) -> Survey:
    """Play the results of the draws, and see which guess wins."""
    numbers, player = search.difficulty.numbers, search.context.player
    grids = [
        [Steer(draw.key, at, search.since) for at in _positions(draw, len(numbers))]
        for draw in draws
    ]
    if prod(map(len, grids)) > max(_MOST_RESULTS, 3 * len(numbers)):
        return Survey({}, complete=False)
    every = list(product(*grids))
    # Nearly always the secret is the draw plus a constant, so one game confirms each result.
    offset = secret - search.result_of(draws[0])
    if draws[0].size is None and offset == numbers[0] + 1:  # round() went up, just this once
        offset = numbers[0]
    expected = [offset + search.result_of(draws[0], steers[0].position) for steers in every]
    finder = _Finder(search, secret)
    sample = spread(range(len(every)))
    games = player.play_all([search.guess(expected[at], every[at]) for at in sample])
    as_expected = all(map(finder.is_win, (expected[at] for at in sample), games, strict=False))

    found: dict[int, Steers] = {}
    stray = None
    for steers, number in zip(every, expected, strict=True):
        if as_expected or finder.confirms(number, steers):
            winner: int | None = number
        elif stray:
            continue
        elif finder.searches >= _MOST_SEARCHES:
            return Survey(found, complete=False)
        else:
            winner = finder.find(steers)
        if winner is not None and winner in numbers:
            finder.stride, finder.latest = winner - finder.latest, winner
            found.setdefault(winner, steers)
        elif not stray:
            shown = number if winner is None else winner
            stray = Stray(shown, winner is not None, player.play(search.guess(shown, steers)))
    return Survey(found, stray)


def _positions(draw: Draw, count: int) -> list[float]:
    if draw.size and draw.size <= max(_MOST_RESULTS, count):
        return [(result + 0.5) / draw.size for result in range(draw.size)]
    evenly = [(step + 0.5) / count for step in range(count)]
    in_a_row = [(result + 0.5) / draw.size for result in range(count)] if draw.size else []
    return [_EDGE, *in_a_row, *evenly, 1 - _EDGE]


class _Finder:
    """Knows a win when it sees one, by its likeness to a win that is certain."""

    def __init__(self, search: Search, secret: int) -> None:
        self.search = search
        self.latest = secret
        self.stride = 1
        self.searches = 0
        self._numbers = search.difficulty.numbers
        below, self._win, above = search.play((secret - 1, secret, secret + 1))
        self._stops = self._win.place not in (below.place, above.place)

    def is_win(self, guess: int, game: Game) -> bool:
        if game.place != self._win.place or game.moves < len(game.script.lines):
            return False
        # A guess outside the range may end the game too, so there the words must match as well.
        return (self._stops and guess in self._numbers) or outcome(game) == outcome(self._win)

    def confirms(self, guess: int, steers: Steers) -> bool:
        game = self.search.context.player.play(self.search.guess(guess, steers))
        if game.broke and guess in self._numbers:
            raise Broke(game)
        return self.is_win(guess, game)

    def find(self, steers: Steers) -> int | None:
        """The winner of a draw that did not go as expected. It is often beside the latest."""
        low, high = self._numbers[0], self._numbers[-1]
        nearby = [self.latest + step for step in (self.stride, 1, -1, 0)] + [low, high]
        if (winner := self._among(nearby, steers)) is not None:
            return winner
        self.searches += 1
        winner = self._among(range(low - 2, high + 3), steers)
        return self.search.any_winner(steers) if winner is None and not self._stops else winner

    def _among(self, guesses: Sequence[int], steers: Steers) -> int | None:
        games = zip(guesses, self.search.play(guesses, steers), strict=True)
        return next((guess for guess, game in games if self.is_win(guess, game)), None)
