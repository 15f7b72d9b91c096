"""What the checker concludes about one program."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from guesslib.checker.message import offset_line_numbers
from guesslib.runner.model import Script

Status = Literal["pass", "fail", "unsure", "missing"]
State = Literal["met", "not met", "unsure", "not reached"]


@dataclass(frozen=True)
class Example:
    """The game that shows a problem. screens[i] was shown before typed[i]."""

    script: Script  # plays this game again
    screens: tuple[str, ...]
    typed: tuple[str, ...]
    marked: int | None = None  # the screen where it goes wrong
    marked_line: int | None = None  # which of that screen's lines, if one is to blame
    source: str = ""  # what was run, if that was not the whole program

    def to_dict(self) -> dict[str, Any]:
        """The game as plain data."""
        return {
            "screens": list(self.screens),
            "typed": list(self.typed),
            "marked": self.marked,
            "marked_line": self.marked_line,
        }


@dataclass(frozen=True)
class Problem:
    """Why a requirement is not met, or could not be judged. Code in the texts is in `backticks`."""

    message: str  # what happened in the learner's game
    expected: str = ""  # what should have happened
    advice: str = ""  # where to look, or how to make an unsure answer clear
    example: Example | None = None
    line: int | None = None  # of the learner's program, counted from its first line
    python_says: str = ""  # Python's own error message

    def moved_down(self, lines: int) -> Problem:
        """The problem as it is numbered in a cell that has that many lines above the program."""
        return replace(
            self,
            message=offset_line_numbers(self.message, lines),
            advice=offset_line_numbers(self.advice, lines),
            python_says=offset_line_numbers(self.python_says, lines),
            line=self.line and self.line + lines,
        )


@dataclass(frozen=True)
class Finding:
    """How a program did on one requirement."""

    id: str
    sentence: str
    state: State
    problem: Problem | None = None  # there is one when the state is "not met" or "unsure"

    def to_dict(self) -> dict[str, Any]:
        """The finding as plain data."""
        data: dict[str, Any] = {"id": self.id, "sentence": self.sentence, "state": self.state}
        if problem := self.problem:
            data["problem"] = {
                "message": problem.message,
                "expected": problem.expected,
                "advice": problem.advice,
                "line": problem.line,
                "python_says": problem.python_says,
                "game": problem.example.to_dict() if problem.example else None,
            }
        return data


@dataclass(frozen=True)
class Verdict:
    """The status of one answer, with a finding for each requirement."""

    exercise: str
    status: Status
    requirements: tuple[Finding, ...]
    tips: tuple[str, ...] = ()
    glossary: tuple[tuple[str, str], ...] = ()  # (text, meaning), from the program's comments
    noun: str = "game"  # what to call the answer: a task's is a "program"
    is_repeatable: bool = True  # False if a busy machine may have had a part in it

    @property
    def lead(self) -> Finding | None:
        """The one finding to deal with first."""
        wanted = "not met" if self.status == "fail" else "unsure"
        return next((found for found in self.requirements if found.state == wanted), None)

    def moved_down(self, lines: int) -> Verdict:
        """The verdict as it is numbered in a cell that has that many lines above the program."""
        findings = tuple(
            replace(found, problem=found.problem.moved_down(lines)) if found.problem else found
            for found in self.requirements
        )
        return replace(self, requirements=findings)

    def to_dict(self) -> dict[str, Any]:
        """The verdict as plain data, ready for JSON."""
        return {
            "exercise": self.exercise,
            "status": self.status,
            "requirements": [found.to_dict() for found in self.requirements],
            "tips": list(self.tips),
            "glossary": [{"text": text, "meaning": meaning} for text, meaning in self.glossary],
        }
