"""Matches submitted files to the people on a roster. A name that fits two stops the run."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from guesslib.formatting import format_truncated_list
from guesslib.grading import CannotGrade
from guesslib.grading.lms.filenames import SubmittedFile, System
from guesslib.grading.roster.model import Person, Roster, id_key, name_key, name_keys

MOODLE = ("Moodle", "Moodle team")


@dataclass(frozen=True)
class RosterMatch:
    """The people whose work a sender's files are."""

    people: list[Person]
    group: str = ""  # its name, if they are a group


class RosterIndex:
    """The people on a roster, by everything that a file may call them."""

    def __init__(self, roster: Roster) -> None:
        self.roster = roster
        self._by_id = {person.id: person for person in roster.people}
        self._by_alias: dict[str, set[Person]] = defaultdict(set)
        self._by_name: dict[str, set[Person]] = defaultdict(set)
        self._by_group: dict[str, list[Person]] = defaultdict(list)
        for person in roster.people:
            for alias in person.aliases:
                for key in (id_key(alias), id_key(alias.partition("@")[0])):
                    self._by_alias[key].add(person)
            for key in name_keys(person.name):
                self._by_name[key].add(person)
            self._by_group[person.group].append(person)

    def has_name(self, name: str) -> bool:
        """Whether a file or directory called `name` is named after somebody on the roster."""
        return bool(name in self._by_id or self._by_alias[id_key(name)] or self._find_named(name))

    def match_files(self, files: Sequence[SubmittedFile]) -> dict[tuple[System, str], RosterMatch]:
        """Return a match for each sender, by platform and ID, that fits somebody."""
        senders = {(file.system, file.id): file for file in files}
        groups = self._find_moodle_groups(files)
        prefix = self._find_clone_prefix(files)
        matches = {}
        claims: dict[tuple[Person, System], SubmittedFile] = {}
        for key, file in senders.items():
            if groups and file.system in MOODLE:
                if members := groups.get(name_key(file.name)):
                    matches[key] = RosterMatch(members, file.name)
            elif person := self._find_sender(file, prefix):
                is_group = file.system == "Canvas" and name_key(file.name) == name_key(person.group)
                if is_group and person.group:
                    matches[key] = RosterMatch(self._by_group[person.group], person.group)
                    continue
                matches[key] = RosterMatch([person])
                first = claims.setdefault((person, file.system), file)
                if first is not file and file.system != "plain":
                    raise CannotGrade(
                        f"Row {person.row} of the roster fits different students' hand-ins: "
                        f"{first.name} ({first.id}); {file.name} ({file.id}). "
                        "Give each of them a row, with their ID."
                    )
        return matches

    def has_unlisted_groups(self, files: Sequence[SubmittedFile]) -> bool:
        """Whether Canvas named the files after groups whose members the roster does not list."""
        senders = {file.id: file for file in files if file.system == "Canvas"}.values()
        pairs = [(file, person) for file in senders if (person := self._find_sender(file))]
        renamed_count = sum(
            person.name != person.id
            and not person.group
            and not _share_name(file.name, person.name)
            for file, person in pairs
        )
        return renamed_count > 1 or 0 < len(pairs) <= 2 * renamed_count

    def _find_sender(self, file: SubmittedFile, clone_prefix: str = "") -> Person | None:
        people = sorted(self._find_people(file, clone_prefix), key=lambda person: person.row)
        if len(people) > 1:
            raise CannotGrade(
                f"The hand-in of {file.name} fits rows {people[0].row} and {people[1].row} of "
                "the roster. Name it after an ID that only one of them has, or correct them."
            )
        return people[0] if people else None

    def _find_people(self, file: SubmittedFile, clone_prefix: str) -> set[Person]:
        system = self.roster.system
        numbered = {self._by_id[file.id]} if file.id in self._by_id else set()
        named = self._find_named(file.name)
        if file.system == "anonymous Canvas":
            return set()
        if file.system == system == "Canvas" or (file.system == "plain" and numbered):
            return numbered
        if file.system in MOODLE and system == "Moodle":
            # A group's number may be a participant's too, so names must agree where both are shown.
            is_anonymous = self._is_placeholder(file.name, file.id) or (
                file.system == "Moodle"
                and all(self._is_placeholder(p.name, p.id) for p in numbered)
            )
            return numbered if is_anonymous else numbered & named
        aliased = self._by_alias[id_key(file.id)]
        if file.system == "plain":
            aliased = aliased or self._by_alias[id_key(file.id.removeprefix(clone_prefix))]
        elif file.system in (*MOODLE, "Canvas", "Brightspace"):
            # A platform's own number may equal somebody else's school number by chance.
            if system != "plain" or file.system == "Moodle team":
                aliased = set()
            elif file.system != "Canvas":
                aliased = {person for person in aliased if person.name == person.id} | (
                    aliased & named
                )
        return (aliased & named) or (aliased | named)

    def _find_named(self, name: str) -> set[Person]:
        return self._by_name[name_key(name)]

    def _is_placeholder(self, name: str, number: str) -> bool:
        """Whether Moodle's anonymous marking made `name`, as it does "Participant 501"."""
        words = {"participant", name_key(self.roster.identifier_prefix)}
        return name_key(name).removesuffix(number) in words

    def _find_clone_prefix(self, files: Sequence[SubmittedFile]) -> str:
        """Return the "hw1-" of GitHub Classroom's hw1-ann and hw1-bob, or an empty string."""
        counts = Counter(
            name[: dash.end()]
            for name in sorted({file.id for file in files if file.system == "plain"})
            for dash in re.finditer("-", name)
            if self._by_alias[id_key(name[dash.end() :])]
        )
        return next((prefix for prefix, count in counts.most_common(1) if count > 1), "")

    def _find_moodle_groups(self, files: Sequence[SubmittedFile]) -> dict[str, list[Person]]:
        """Return each group's members, if the worksheet has a column of the download's names."""
        roster = self.roster
        names = {name_key(file.name) for file in files if file.system in MOODLE}
        names = {name for name in names if name and not self._by_name[name]}
        columns = [
            column
            for column in range(2, roster.grade_column)
            if any(name_key(person.cells[column]) in names for person in roster.people)
        ]
        if not columns:
            return {}
        groups = defaultdict(list)
        for person in roster.people:
            groups[name_key(person.cells[columns[0]])].append(person)
        spellings = {person.cells[columns[0]].strip() for person in roster.people}
        if len(columns) > 1 or len(spellings) > len(groups):
            headings = format_truncated_list(roster.headings[column] for column in columns)
            raise CannotGrade(
                "This is a Moodle team assignment, but the worksheet does not tell its groups "
                f"apart ({headings}). Grade without --roster."
            )
        return groups


def _share_name(canvas_name: str, full_name: str) -> bool:
    """Whether `canvas_name`, which has no spaces, is made of any word of `full_name`."""
    key = name_key(canvas_name)
    words = filter(None, map(name_key, re.split(r"[\s,-]+", full_name)))
    return any(key.startswith(word) or key.endswith(word) or word.startswith(key) for word in words)
