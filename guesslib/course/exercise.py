"""An exercise: what a program must do to pass it, with its model solution and its help."""

import re
from dataclasses import KW_ONLY, dataclass
from pathlib import Path

from guesslib.checker.verdict import Finding, Verdict
from guesslib.course.case_spec import CaseSpec
from guesslib.course.game_spec import GameSpec

_SOLUTIONS = Path(__file__).parent / "solutions"
_LINE_OF_CODE = re.compile(r"(?:^|[\r\n])[^\S\r\n]*[^#\s]")


@dataclass(frozen=True)
class Exercise:
    """A game step or a variant of one, with a GameSpec, or a task, with a CaseSpec."""

    id: str
    title: str
    spec: GameSpec | CaseSpec
    _: KW_ONLY
    inline_solution: str | None = None  # None if the model solution is a file in solutions/
    nudge: str = ""
    hint: str = ""
    base_step: Exercise | None = None  # for a variant, the step whose numbers it changes
    has_help: bool = True  # False if a variant hides its help, and so that of `base_step`
    story: str = ""  # for a custom exercise's notebook
    sample_text: str = ""  # likewise

    @property
    def track(self) -> str:
        """The part of the id before its number: "phase" for "phase-3"."""
        return self.id.rpartition("-")[0]

    @property
    def name(self) -> str:
        """What a learner calls it: "Phase 1"."""
        return self.id.replace("-", " ").capitalize()

    @property
    def solution(self) -> str:
        """The model solution's source, or nothing if there is none."""
        if self.inline_solution is not None:
            return self.inline_solution
        file = _SOLUTIONS / f"{self.id.replace('-', '_')}.py"
        return file.read_text(encoding="utf-8") if file.exists() else ""

    @property
    def sentences(self) -> dict[str, str]:
        """Each requirement's sentence, by its ID, in the order in which they are checked."""
        return self.spec.sentences

    @property
    def changed_sentences(self) -> list[str]:
        """The sentences that differ from those of `base_step`. Empty unless this is a variant."""
        base_sentences = (self.base_step or self).sentences
        return [text for id, text in self.sentences.items() if text != base_sentences[id]]

    def check(self, source: str) -> Verdict:
        """Run `source`, and return its verdict. That is "missing" if it has only comments."""
        if is_blank(source):
            results = (Finding(id, text, "not reached") for id, text in self.sentences.items())
            return Verdict(self.id, "missing", tuple(results), noun=self.spec.noun)
        return self.spec.check(self.id, source.removeprefix("\ufeff"))

    def render_sample(self) -> str:
        """Return a task's first case as its model solution runs it, or "" if there is none."""
        return self.spec.render_sample(self.solution) if isinstance(self.spec, CaseSpec) else ""


def lesson_of(id: str) -> str:
    """The step whose lesson holds an exercise: "phase-4" for "phase-4a", and for itself."""
    return re.sub(r"(?<=\d)[a-z]$", "", id)


def is_practice(id: str) -> bool:
    """Whether the exercise is practice in some step's lesson."""
    return lesson_of(id) != id


def is_blank(source: str) -> bool:
    """Whether there is nothing but comments, as in an untouched starter."""
    return not _LINE_OF_CODE.search(source.removeprefix("\ufeff"))
