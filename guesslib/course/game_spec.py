"""The specification of a guessing game: requirements that are checked by playing it."""

from dataclasses import dataclass
from typing import ClassVar

from guesslib.checker.evaluation import judge
from guesslib.checker.requirement import Requirement, Tip
from guesslib.checker.verdict import Verdict
from guesslib.game.rules import Rules
from guesslib.runner.model import Script


@dataclass(frozen=True)
class GameSpec:
    """The requirements are checked in order, with the numbers of `rules`."""

    noun: ClassVar[str] = "game"  # what feedback calls an answer

    rules: Rules
    requirements: tuple[Requirement, ...]
    tips: tuple[Tip, ...] = ()

    @property
    def sentences(self) -> dict[str, str]:
        """Each requirement's sentence, by its ID."""
        return {entry.id: entry.sentence(self.rules) for entry in self.requirements}

    @property
    def initial_input(self) -> Script:
        """The input that every run starts with, which is empty for a game."""
        return Script()

    @property
    def fingerprint(self) -> str:
        """All the data that a verdict depends on, apart from the checker's code."""
        return repr((self.rules, self.sentences))

    def check(self, exercise_id: str, source: str) -> Verdict:
        """Play the game in `source` against every requirement."""
        return judge(exercise_id, self.rules, self.requirements, source, self.tips)
