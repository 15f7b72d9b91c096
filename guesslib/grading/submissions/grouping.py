"""Groups the files of any number of downloads into one submission for each student."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from guesslib.course import Catalog
from guesslib.formatting import format_truncated_list
from guesslib.grading.lms.filenames import SubmittedFile, System, parse_submitted_files
from guesslib.grading.roster.matching import RosterIndex
from guesslib.grading.roster.model import Person, Roster
from guesslib.grading.submissions.file_tree import File, Node
from guesslib.grading.submissions.layout import Listing, NodeClassifier, find_listings, get_stem
from guesslib.grading.submissions.scanner import Upload
from guesslib.grading.submissions.student import Student

# Somebody's hand-in, though not one that can be graded.
DOCUMENT = re.compile(r".+\.(pdf|docx?|odt|rtf|pages|html?|txt|png|jpe?g|rar|7z|gz|tar)", re.I)
PAPERWORK = re.compile(r"readme|index|licen[cs]e|requirements", re.IGNORECASE)

SenderKey = tuple[System, str]  # a platform and an ID on it


@dataclass(frozen=True, slots=True)
class Submission:
    """All that one student sent."""

    student: Student
    uploads: tuple[Upload, ...]
    warnings: tuple[str, ...]


def find_submissions(
    roots: Sequence[Node], catalog: Catalog, roster: Roster | None
) -> tuple[list[Submission], list[str]]:
    """Return the submissions by name, and notes on whatever was left out or guessed.

    Everybody on `roster` has one, even if it is empty. Nobody has one if no file is a student's.
    """
    index = RosterIndex(roster) if roster else None
    classifier = NodeClassifier(catalog)
    listings, notes = find_listings(
        roots, classifier, lambda name: bool(index and index.has_name(name))
    )
    files, stray_names = _collect_files(listings, classifier, roster)
    if stray_names:
        notes.append(
            f"Not graded, since they seem to be nobody's hand-in: "
            f"{format_truncated_list(stray_names, 20)}."
        )
    if not files:
        return [], notes
    is_group_work = bool(index and index.has_unlisted_groups(files))
    submissions = [
        _make_submission(owner, owned_files, roster, is_group_work)
        for owner, owned_files in _assign_owners(files, index).items()
    ]
    submissions = _sort_with_unique_ids(submissions)
    return submissions, notes + list(_describe_class([s.student for s in submissions], roster))


def _collect_files(
    listings: list[Listing], classifier: NodeClassifier, roster: Roster | None
) -> tuple[list[SubmittedFile], list[str]]:
    """Return the files that are some student's, and the names of the rest."""
    canvas_ids = {p.id for p in roster.people} if roster and roster.system == "Canvas" else set()
    files, other_nodes = parse_submitted_files(listings, canvas_ids)
    has_platform = bool(files)
    stray_names = []
    for node in other_nodes:
        stem = get_stem(node)
        is_paperwork = PAPERWORK.fullmatch(stem)
        is_document = DOCUMENT.fullmatch(node.name) and not (is_paperwork or has_platform)
        if classifier.holds_work(node) or is_document or (isinstance(node, File) and node.fault):
            files.append(SubmittedFile("plain", stem, stem, node))
        elif not (is_paperwork or classifier.is_results_directory(node)):
            stray_names.append(node.name)
    return sorted(files, key=lambda file: (file.order, file.node.name, file.name)), stray_names


def _assign_owners(
    files: list[SubmittedFile], index: RosterIndex | None
) -> dict[Person | SenderKey, list[SubmittedFile]]:
    """Give each file to the people on the roster that it is from, or else to its sender."""
    # With a Moodle worksheet, a late file's number is a participant's, and never a group's.
    joins_platform = not (index and index.roster.system == "Moodle")
    senders: dict[str, dict[System, SubmittedFile]] = defaultdict(dict)
    for file in files:
        if file.system != "plain" and joins_platform:
            senders[file.id][file.system] = file
    matches = index.match_files(files) if index else {}
    owned: dict[Person | SenderKey, list[SubmittedFile]] = defaultdict(list)
    for person in index.roster.people if index else ():
        owned[person] = []
    for file in files:
        key = file.system, file.id
        if file.system == "plain" and key not in matches and len(senders[file.id]) == 1:
            key = min(senders[file.id]), file.id  # late work, named with the platform's ID
        if (match := matches.get(key)) is None:
            owned[key].append(file)
            continue
        if match.group:
            file = replace(file, team=match.group, note=f"A group's hand-in: {match.group}.")
        for person in match.people:
            owned[person].append(file)
    return owned


def _make_submission(
    owner: Person | SenderKey,
    files: list[SubmittedFile],
    roster: Roster | None,
    is_group_work: bool,
) -> Submission:
    warnings = list(_describe_files(files))
    if not isinstance(owner, Person):
        student = _identify_sender(files)
        if roster:
            warnings.append("This hand-in matches nobody on the roster.")
        if roster and roster.system == "Moodle":
            student = replace(student, reply_as="")  # its number may be somebody else's
    elif files:
        assert roster
        student = _identify_person(owner, files, roster)
    else:
        assert roster
        student = Student(owner.id, owner.name, roster.system, owner.id, owner, handed_in=False)
        student = replace(student, may_be_in_group=is_group_work)
        warnings.append(
            "This is group work, and the download does not say which group's file is this "
            "student's, so there is no score."
            if is_group_work
            else "Nothing was handed in."
        )
    has_attempts = len({file.attempt for file in files if file.system != "plain"}) > 1
    uploads = tuple(
        Upload(file.node, file.order, f"{file.attempt}/" if has_attempts and file.attempt else "")
        for file in files
    )
    return Submission(student, uploads, tuple(warnings))


def _identify_sender(files: list[SubmittedFile]) -> Student:
    platform_files = [file for file in files if file.system != "plain"]
    latest = (platform_files or files)[-1]
    reply_as = next((file.reply_as for file in reversed(platform_files) if file.reply_as), "")
    return Student(
        latest.id,
        latest.name,
        latest.system,
        latest.id,
        team=latest.team,
        reply_as=reply_as,
        aliases=tuple(sorted({file.id for file in files})),
    )


def _identify_person(person: Person, files: list[SubmittedFile], roster: Roster) -> Student:
    """The ID is the roster's, so that it does not depend on how the work arrived."""
    sender = _identify_sender(files)
    has_name = person.name != person.id or sender.system == "plain"
    student = replace(sender, id=person.id, name=person.name if has_name else sender.name)
    if sender.team and roster.system != "plain" and sender.system != "Gradescope":
        # The file's own ID is the group's, or another member's.
        own_files = [file for file in files if file.system == "plain"]
        reply_as = sender.reply_as if (sender.system, sender.id) == ("Canvas", person.id) else ""
        aliases = tuple(sorted({file.id for file in own_files}))
        student = replace(student, reply_as=reply_as, aliases=aliases)
    if roster.system != "plain":
        is_same_platform = sender.system in (roster.system, f"{roster.system} team", "plain")
        student = replace(student, system=roster.system) if is_same_platform else student
    elif sender.system == "plain" and person.aliases and sender.id not in person.aliases:
        student = replace(student, platform_id=person.id)
    return replace(student, listed_as=person)


def _describe_files(files: list[SubmittedFile]) -> Iterator[str]:
    yield from dict.fromkeys(file.note for file in files if file.note)
    platform_files = [file for file in files if file.system != "plain"]
    if len(names := dict.fromkeys(file.name for file in platform_files)) > 1:
        yield f"These have the same ID, so they were taken as one: {format_truncated_list(names)}."
    if len(ids := dict.fromkeys(file.id for file in files)) > 1 and not files[-1].team:
        yield f"By the roster, these are one student's hand-ins: {format_truncated_list(ids)}."
    elif not platform_files and len(names := dict.fromkeys(f.node.name for f in files)) > 1:
        yield (
            "These have the same name, so they were taken as one hand-in: "
            f"{format_truncated_list(names)}."
        )
    attempt_count = len({file.attempt for file in platform_files})
    if attempt_count > 1 and all(file.order for file in platform_files):
        yield f"There are {attempt_count} attempts. The latest answer to each exercise counts."
    elif attempt_count > 1:
        yield (
            f"There are {attempt_count} attempts, with dates that cannot be read. "
            "The best answer to each exercise counts."
        )


def _sort_with_unique_ids(submissions: list[Submission]) -> list[Submission]:
    """Where IDs collide, the person on the roster keeps theirs, or else a platform's student."""
    taken_ids: set[str] = set()
    unique = []
    for submission in sorted(submissions, key=lambda s: _get_id_priority(s.student)):
        student = submission.student
        if student.id in taken_ids:
            warning = f"Another hand-in has the ID {student.id} too. The two were kept apart."
            student = replace(student, id=f"{student.id} ({student.system})", aliases=())
            submission = Submission(student, submission.uploads, (*submission.warnings, warning))
        taken_ids.add(student.id)
        unique.append(submission)
    return sorted(unique, key=lambda s: (s.student.name.casefold(), s.student.id))


def _get_id_priority(student: Student) -> tuple[bool, bool, str]:
    return student.listed_as is None, student.system == "plain", student.system


def _describe_class(students: list[Student], roster: Roster | None) -> Iterator[str]:
    def format_labels(selected: list[Student]) -> str:
        return format_truncated_list((student.label for student in selected), 30)

    absent = [student for student in students if not student.handed_in]
    if absent and absent[0].may_be_in_group:
        yield (
            "This looks like a Canvas group assignment, whose download has each group's files "
            f"under one member's ID. These {len(absent):,} have no file, and so no score: "
            f"{format_labels(absent)}. To give each member the group's score, download the group "
            "set's CSV file from People, and give that as --roster."
        )
    elif absent:
        yield f"Nothing was handed in by {len(absent):,} on the roster: {format_labels(absent)}."
    unlisted = [student for student in students if student.listed_as is None]
    plain = [student for student in unlisted if student.system == "plain"]
    if roster and unlisted:
        left_out = " and none in the file to import" * (roster.system != "plain")
        yield (
            f"These hand-ins match nobody on the roster. Each has a row in grades.csv{left_out}: "
            f"{format_labels(unlisted)}."
        )
    elif plain and len(plain) < len(students):
        yield (
            f"These have rows of their own, without the platform's ID: {format_labels(plain)}. "
            "To add one to a student's row, rename it to that student's id in grades.csv."
        )
    if any(student.system == "Moodle team" for student in students):
        yield (
            "This looks like a Moodle team assignment, where each number is a group's and not a "
            "participant's. To get its members' grades in moodle.csv, give the assignment's "
            "grading worksheet as --roster."
        )
    yield from roster.notes if roster else ()
