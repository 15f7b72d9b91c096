"""Steers and records random draws, at the generator underneath `randint` and its kin."""

import _random
import os
import random
from hashlib import shake_128
from itertools import chain
from typing import Any

from guesslib.runner import limits
from guesslib.runner.model import Script
from guesslib.runner.worker.instrumentation import Place
from guesslib.runner.worker.step_counter import Meter, Stop

Listed = tuple[str, int, int | None, int, str | None]  # the fields of Draw


class DrawList:
    """Keeps the first few and the last few of each series."""

    def __init__(self) -> None:
        self._made = 0
        self._kept: dict[tuple[int, str], list[tuple[int, Listed]]] = {}

    def add(self, turn: int, series: str, draw: Listed) -> None:
        """Note the draw that is being made."""
        kept = self._kept.setdefault((turn, series), [])
        if len(kept) == 2 * limits.LISTED_DRAWS:
            del kept[limits.LISTED_DRAWS]  # the oldest of the last few
        self._made += 1
        kept.append((self._made, draw))

    def in_order(self) -> list[Listed]:
        """Those that were kept, in the order in which they were made."""
        return [draw for _, draw in sorted(chain(*self._kept.values()))]


_EXACT = 2**53  # a float can pick any one of this many things
_ALMOST_ONE = 1 - 1 / _EXACT
_STEPS = 4  # for a draw
_real_seed, _real_shuffle = random.Random.seed, random.Random.shuffle
_real_bits, _real_fraction = _random.Random.getrandbits, _random.Random.random


class Draws:
    """The luck of the current run."""

    def __init__(self, meter: Meter) -> None:
        self._meter = meter
        self._shared: random.Random = vars(random)["_inst"]
        self._system = random.Random()  # what SystemRandom draws from in live play
        self.start(Script())

    def start(self, script: Script) -> None:
        """Begin a run."""
        self._script = script
        self._steers: dict[str, list[tuple[float, int]]] = {}  # by the draw's key
        for key, position, after in script.steers:
            self._steers.setdefault(key, []).append((position, after))
        self._list = DrawList() if script.list_draws else None
        self._entropy_calls = 0
        self._begin_turn(0)
        shared = vars(self._shared)
        # Seeding is slow, and a run with `luck` does not use the generators.
        if script.luck is None or shared.get("_chosen_seed"):
            _real_seed(self._shared, script.seed)
            _real_seed(self._system, f"system {script.seed}")
        shared.clear()
        shared["gauss_next"] = None

    def listed(self) -> list[Listed]:
        """The run's draws for its transcript, in the order in which they were made."""
        return self._list.in_order() if self._list else []

    def install(self) -> None:
        """Replace the sources of randomness."""

        def below(generator: random.Random, n: int) -> int:
            return int(self._draw(generator, n)) if n > 0 else 0

        def fraction(generator: random.Random) -> float:
            return self._draw(generator, None)

        def getrandbits(generator: random.Random, k: int) -> int:
            if k < 0:
                raise ValueError("number of bits must be non-negative")
            return int(self._draw(generator, 1 << k, bits=k))

        def shuffle(generator: random.Random, x: Any) -> None:
            if self._script.luck is None or len(x) < 2:
                return _real_shuffle(generator, x)
            first = below(generator, len(x))
            items = [x[index] for index in range(len(x))]
            for index, item in enumerate(items[first:] + items[:first]):
                x[index] = item
            return None

        def seed(generator: random.Random, a: Any = None, version: int = 2) -> None:
            if a is not None or self._script.luck is None:  # as in `start`
                _real_seed(generator, self._entropy(16) if a is None else a, version)
            chosen = None if a is None else repr(a)[:100]
            vars(generator).update(_chosen_seed=chosen, gauss_next=None)

        methods = {"_randbelow": below, "random": fraction, "getrandbits": getrandbits}
        for name, method in {**methods, "shuffle": shuffle, "seed": seed}.items():
            setattr(random.Random, name, method)
            if name in methods:
                setattr(random.SystemRandom, name, method)
            if name in vars(random):
                setattr(random, name, getattr(self._shared, name))
        vars(os)["urandom"] = vars(random)["_urandom"] = self._entropy

    def _draw(self, generator: random.Random, size: int | None, bits: int | None = None) -> float:
        """One of range(size), or a fraction if there is no size."""
        meter, script = self._meter, self._script
        if meter.ending:
            raise Stop
        meter.left -= _STEPS
        if self._turn != meter.turn:
            self._begin_turn(meter.turn)
        place = meter.compiled.places.here()
        listed_size = size if size is None or size <= 2**64 else None
        series = f"{place.name}/{listed_size}"
        count = self._counts[series] = self._counts.get(series, -1) + 1
        key = f"{series}/{count}"
        if self._list:
            seed = vars(generator).get("_chosen_seed")
            self._list.add(self._turn, series, (key, place.line, listed_size, self._turn, seed))

        # The usual outcome is worked out even for a steered draw, so that later draws stay put.
        if script.luck is None:
            outcome = self._real(generator, size, bits)
        elif count:
            outcome = _outcome(self._scatter(series, place, listed_size).random(), size)
        else:
            outcome = _outcome(script.luck, size)
        for position, after in self._steers.get(key, ()):
            if after <= meter.used:
                outcome = _outcome(position, size)
        return outcome

    def _begin_turn(self, turn: int) -> None:
        """A series is the draws of one size that one call makes in one turn."""
        self._turn = turn
        self._counts: dict[str, int] = {}  # of the latest draw in each series, from 0
        self._scatters: dict[str, _random.Random] = {}

    def _scatter(self, series: str, place: Place, size: int | None) -> _random.Random:
        """A generator that depends on the seed, and on no other draw and no place in the text."""
        if series not in self._scatters:
            call = self._meter.compiled.fingerprint(place)
            seed = f"{self._script.seed} {self._turn} {call} {size}"
            self._scatters[series] = _random.Random(int.from_bytes(seed.encode()))
        return self._scatters[series]

    def _real(self, generator: random.Random, size: int | None, bits: int | None) -> float:
        """Exactly what Python's own generator gives."""
        if isinstance(generator, random.SystemRandom):
            generator = self._system
        if size is None:
            return _real_fraction(generator)
        if bits is not None:
            return _real_bits(generator, bits)
        while (value := _real_bits(generator, size.bit_length())) >= size:
            pass
        return value

    def _entropy(self, size: int, /) -> bytes:
        self._entropy_calls += 1
        return shake_128(f"{self._script.seed} {self._entropy_calls}".encode()).digest(size)


def _outcome(position: float, size: int | None) -> float:
    """Where a draw of that size lands."""
    if position > _ALMOST_ONE:
        return _ALMOST_ONE if size is None else size - 1
    if size is None:
        return position
    if size > _EXACT:
        return int(position * _EXACT) * size // _EXACT
    return int(position * size)
