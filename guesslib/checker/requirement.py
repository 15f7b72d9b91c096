"""A requirement: a sentence for the learner, and the games that test it."""

from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from guesslib.checker.discovery.context import Context
from guesslib.checker.discovery.game_model import ProgramMap, explore
from guesslib.checker.discovery.play_again import ReplayQuestion
from guesslib.checker.discovery.round_driver import Stage
from guesslib.checker.discovery.round_result import PlayedRound
from guesslib.checker.execution import Broke
from guesslib.checker.nlp.clauses import Meaning, Reading
from guesslib.checker.nlp.prompts import DifficultyNames
from guesslib.checker.outcomes import NotReached, Unsure, guesses, listed
from guesslib.game.rules import Difficulty, Rules

RoundCheck = Callable[["Trial", Stage], None]
Prefetch = Callable[[Stage], None]


class Trial:
    """A requirement only reads it, but for noting doubts and tips."""

    def __init__(
        self, context: Context, repeated: Sequence[RoundCheck], prefetches: Iterable[Prefetch] = ()
    ) -> None:
        self.context = context
        self.player, self.source = context.player, context.source
        self.rules, self.reader = context.rules, context.reader
        self.repeated = repeated  # the checks that hold in later rounds too
        self.tips: list[str] = []
        self.doubts: list[Unsure] = []  # about the requirement that is being tried
        self.prefetches = iter(prefetches)  # the first requirement on rounds uses them up

    def doubt(self, unsure: Unsure) -> None:
        """Note something unreadable and play on, because a plain failure would outweigh it."""
        self.doubts.append(unsure)

    @cached_property
    def map(self) -> ProgramMap:
        """Explored on first use, so a program that is no guessing game never is."""
        return explore(self.context)

    @property
    def stages(self) -> list[Stage]:
        """A stage for each difficulty. One with no limit is left out if it cannot be reached."""
        stages = self.map.stages
        if not stages or any(d.limit and d not in stages for d in self.rules.difficulties):
            raise NotReached("get to the first guess of each difficulty")
        return list(stages.values())

    @property
    def names(self) -> DifficultyNames:
        """Finds the difficulties in what the game shows."""
        return self.map.menu.names if self.map.menu else self.context.names

    def replay(self, round: PlayedRound) -> ReplayQuestion:
        """The question that follows this round."""
        return ReplayQuestion(self.context, self.map.menu, round)

    def play_on(self, round: PlayedRound, difficulty: Difficulty | None = None) -> Stage:
        """The round after this one, on the same difficulty unless another is given."""
        if not (like := self.map.stages.get(difficulty or round.difficulty)):
            raise NotReached("start a round on each difficulty", round.example())
        return self.replay(round).next_stage(like)

    def read(
        self, round: PlayedRound, sentences: Iterable[str], *about: Meaning
    ) -> Collection[Reading]:
        """What these sentences of the round's reply say, of the meanings that are asked about."""
        guess = round.guesses[-1] if isinstance(round.guesses[-1], int) else None
        return self.reader.read(sentences, about, round.reply, guess)

    def on(self, stage: Stage) -> str:
        """How to open a sentence about a game on this stage."""
        several = len(self.rules.difficulties) > 1
        return f"I chose {stage.difficulty.name}. " if several else ""


Check = Callable[[Trial], None]
Tip = Callable[[Trial], str | None]  # advice for a program that passes, if it needs any

_ORDINALS = {1: "", 2: "second ", 3: "third ", 4: "fourth ", 5: "fifth ", 6: "sixth "}


@dataclass(frozen=True)
class Requirement:
    """One thing that a program must do."""

    id: str
    template: str  # may use {secret}, {ranges}, {limits} and {every}
    check: Check
    needs: tuple[str, ...] = ()  # when one of these is not met, a failure here is only its echo
    in_later_rounds: RoundCheck | None = None
    prefetch: Prefetch | None = None  # only for speed

    def sentence(self, rules: Rules) -> str:
        """The sentence, with these rules' numbers filled in."""
        every = rules.hint_every or 1
        return self.template.format(
            secret=rules.fixed_secret,
            ranges=_ranges(rules),
            limits=_limits(rules),
            every=f"every {_ORDINALS.get(every, f'{every}th ')}",
        )


def requirement(id: str, template: str, needs: str = "") -> Callable[[Check], Requirement]:
    """Turn a function that plays some games into a requirement."""
    return lambda check: Requirement(id, template, check, tuple(needs.split()))


def round_requirement(
    id: str,
    template: str,
    needs: str = "",
    *,
    later_rounds: bool = False,
    prefetch: Prefetch | None = None,
) -> Callable[[RoundCheck], Requirement]:
    """Turn a function that checks one round into a requirement on every difficulty."""

    def declare(check: RoundCheck) -> Requirement:
        def on_each_difficulty(trial: Trial) -> None:
            look_ahead(trial.prefetches, trial.map.stages.values())
            for stage in trial.stages:
                check(trial, stage)

        def in_a_later_round(trial: Trial, stage: Stage) -> None:
            look_ahead(filter(None, [prefetch]), [stage])
            check(trial, stage)

        again = in_a_later_round if later_rounds else None
        return Requirement(id, template, on_each_difficulty, tuple(needs.split()), again, prefetch)

    return declare


def look_ahead(prefetches: Iterable[Prefetch], stages: Collection[Stage]) -> None:
    """Let requirements say which rounds they will play, so that they share their batches."""
    for prefetch, stage in product(prefetches, stages):
        with suppress(Broke, NotReached):  # the requirement will meet it, and explain it
            prefetch(stage)


def _ranges(rules: Rules) -> str:
    spans = {each.name: f"from {each.low} to {each.high}" for each in rules.difficulties}
    if len(set(spans.values())) == 1:
        return next(iter(spans.values()))
    return listed(f"{span} on {name}" for name, span in spans.items())


def _limits(rules: Rules) -> str:
    limits = {each.name: guesses(each.limit) for each in rules.difficulties if each.limit}
    if len(rules.difficulties) == 1:
        return "".join(limits.values())
    return listed(f"{limit} on {name}" for name, limit in limits.items())
