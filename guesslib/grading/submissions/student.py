"""Who a row of the gradebook is."""

from dataclasses import dataclass

from guesslib.answers.extraction import Candidate, digest
from guesslib.grading.lms.filenames import System
from guesslib.grading.roster.model import Person


@dataclass(frozen=True, slots=True)
class Student:
    """One row of the gradebook. No two have the same id."""

    id: str  # the roster's if the student is on one, and otherwise the submission's
    name: str
    system: System
    platform_id: str = ""  # what the platform's import file calls them
    listed_as: Person | None = None  # on the roster
    handed_in: bool = True
    team: str = ""  # the same for all who share one hand-in
    reply_as: str = ""  # the path under which the platform takes feedback, if it does
    aliases: tuple[str, ...] = ()  # the IDs that their files came under, here and in earlier runs
    may_be_in_group: bool = False  # no file is theirs, but a group's file may be

    @property
    def label(self) -> str:
        return self.name if self.name == self.id else f"{self.name} ({self.id})"

    def compute_answer_hash(self, answer: Candidate) -> str:
        """Return the `code` of results.json and rulings.csv, which ignores blank lines."""
        return _hash_answer(self.id, answer.exercise, _normalize(answer.source))

    def compute_stored_hashes(self, answer: Candidate) -> dict[str, str]:
        """Map each `code` that any run can have stored for `answer` to its present spelling.

        A code is salted with the student's ID at the time. Format version 1 hashed the exact text.
        """
        normalized = _normalize(answer.source)
        return {
            _hash_answer(salt, answer.exercise, text): _hash_answer(
                salt, answer.exercise, normalized
            )
            for salt in (self.id, *self.aliases)
            for text in (answer.source, normalized)
        }


def _normalize(source: str) -> str:
    return "\n".join(filter(None, map(str.rstrip, source.split("\n"))))


def _hash_answer(salt: str, exercise: str, text: str) -> str:
    return "k" + digest(salt, exercise, text).hex()[:12]  # no number to a spreadsheet
