"""Finds the level of a download at which each file or directory is one student's.

A student controls all that is inside a submission, and the instructor or the platform controls
its name. So names decide, from the outside in. Content is consulted only for a name that says
nothing, and only where no other download shows that the class is elsewhere.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial

from guesslib.answers.extraction import Work
from guesslib.answers.limits import Unreadable
from guesslib.answers.selection import candidates
from guesslib.course import Catalog
from guesslib.grading import CannotGrade
from guesslib.grading.lms.canvas import parse_canvas_name
from guesslib.grading.lms.filenames import (
    GRADESCOPE_METADATA,
    count_senders,
    has_certain_platform_name,
    has_platform_name,
    parse_submitted_files,
)
from guesslib.grading.submissions.file_tree import (
    RESULTS_MARK,
    Directory,
    File,
    Node,
    open_download_zip,
)
from guesslib.grading.submissions.scanner import TOOLING, Upload, read_work

MAX_WRAPPER_DEPTH = 10
MAX_SUBMISSIONS = 200_000

_COPY = r"(-?[ ]?copy[ ]?\d*|[ ]?\(\d+\)|-old-\d+)"
COPY_SUFFIX = re.compile(_COPY, re.IGNORECASE)
STUDENT_ID = re.compile(r"\d{3,}|\S+@\S+")
GENERIC_NAME = re.compile(
    r"(guess(lib|ing|[-_ ]the\b.*)?|(my[-_ ]?)?(game|(home)?work|answers?|solution|notebook)|main)",
    re.IGNORECASE,
)
_CLASS = r"(submissions|submitted|class|students|hand-?ins|downloads?)\b.*"
_LATE = r"late|more|extra|again|inbox|e-?mail(ed)?|resubmissions?"
CLASS_NAME = re.compile(_CLASS, re.IGNORECASE)
LATE_NAME = re.compile(rf"(?<![a-z])({_LATE})(?![a-z])", re.IGNORECASE)
DOWNLOAD_NAME = re.compile(  # these words and no others, since hw1-ann is a student's clone
    rf"""{_CLASS} | gradebook_.* | assignment_\d+_export
    | (({_LATE}|week|hw|homework|assignment|section([-_ ]?[a-z]\b)?|period|export|submissions
        |canvas|moodle|blackboard|brightspace|gradescope)[-_ ]?+\d{{0,2}}+[-_ ]?+)+{_COPY}?""",
    re.IGNORECASE | re.VERBOSE,
)

Listing = list[Node]  # the entries of one download, each of which is at most one student's


def find_listings(
    roots: Sequence[Node], classifier: NodeClassifier, is_on_roster: Callable[[str], bool]
) -> tuple[list[Listing], list[str]]:
    """Split the paths that were given into listings. Also return notes on what was guessed."""
    resolver = _LayoutResolver(classifier, is_on_roster)
    level = resolver.describe_level(roots, depth=0, may_guess=True)
    listings = [list(resolver.split_path(root, level)) for root in roots]
    if len(roots) == 1:
        return listings[0], resolver.notes

    # A student of one download is a student in the others too, whatever their files look like.
    ids_by_root = list(map(_get_student_ids, listings))
    root_counts = Counter(student_id for ids in ids_by_root for student_id in ids)

    def is_known(own_ids: set[str], name: str) -> bool:
        return is_on_roster(name) or root_counts[name] > (name in own_ids)

    merged: list[Listing] = []
    notes = []
    for root, ids in zip(roots, ids_by_root, strict=True):
        resolver = _LayoutResolver(classifier, partial(is_known, ids))
        merged += resolver.split_path(root, level)
        notes += resolver.notes
    return merged, notes


def get_stem(node: Node) -> str:
    return node.stem if isinstance(node, File) else node.name


@dataclass(frozen=True)
class _Level:
    """What the names in one directory, or of the paths that were given, say together."""

    depth: int  # 0 for the paths
    may_guess: bool  # False if the class is known to be in some other download
    work_count: int
    student_count: int  # entries whose names identify a student
    other_names: set[str]  # those that might be a student's or a download's
    main_downloads: list[Node]

    def allows_guess(self, entry: Node) -> bool:
        """Whether `entry` may be where the class is."""
        is_late = self.work_count > 1 and LATE_NAME.search(entry.name)
        return self.may_guess and not is_late and all(m is entry for m in self.main_downloads)


@dataclass
class _LayoutResolver:
    classifier: NodeClassifier
    is_known: Callable[[str], bool]
    notes: list[str] = field(default_factory=list)

    def describe_level(self, entries: Sequence[Node], depth: int, may_guess: bool) -> _Level:
        work = list(filter(self.classifier.holds_work, entries))
        others = [entry for entry in work if not self._names_student(entry)]
        main_downloads = [
            entry
            for entry in others
            if isinstance(entry, Directory) or entry.is_zip
            if CLASS_NAME.fullmatch(entry.name) or (not depth and self._count_students(entry) > 1)
        ]
        names = {
            _get_base_name(entry) for entry in others if not self.classifier.names_nobody(entry)
        }
        return _Level(depth, may_guess, len(work), len(work) - len(others), names, main_downloads)

    def split_path(self, root: Node, level: _Level) -> Iterator[Listing]:
        is_only_path = level.work_count <= 1
        entry = root.zip if isinstance(root, Directory) and root.zip else root
        listings = [[entry if has_platform_name(entry) else root]]
        if isinstance(root, Directory) and self._is_download(root, entry, level):
            split = list(self._split_download(root, level))
            work = [
                node for listing in split for node in listing if self.classifier.holds_work(node)
            ]
            if is_only_path or not (work and all(map(self.classifier.names_nobody, work))):
                listings = split
        if not is_only_path and listings == [[root]] and self.classifier.names_nobody(root):
            raise CannotGrade(
                f"{entry.name} does not say whose work it is. Give it the student's ID as its "
                "name, or put it in a folder of that name and give the folder."
            )
        yield from listings

    def _split_download(
        self, directory: Directory, parent: _Level, entry: Node | None = None
    ) -> Iterator[Listing]:
        if len(directory.children) > MAX_SUBMISSIONS:
            raise CannotGrade(
                f"{directory.name} holds more than {MAX_SUBMISSIONS:,} entries. Grade it in parts."
            )
        if self.classifier.is_one_learners(directory):
            self.notes.append(
                f"{directory.name} was read as one student's work, going by its files' names."
            )
            yield [directory]
            return
        may_guess = parent.allows_guess(entry or directory)
        level = self.describe_level(directory.children, parent.depth + 1, may_guess)
        listing = []
        for child in directory.children:
            inner = None
            if self._could_be_download(child, level):
                inner = _open(child)
                if not inner and CLASS_NAME.fullmatch(child.name) and child.name.endswith(".zip"):
                    causes = " ".join(self.classifier.scan([child]).warnings)
                    raise CannotGrade(
                        f"{child.name} seems to be a download, but is unusable. {causes}"
                    )
            if inner and self._is_download(inner, child, level):
                yield from self._split_download(inner, level, child)
            else:
                listing.append(child)
        yield listing

    def _could_be_download(self, entry: Node, level: _Level) -> bool:
        """Go by names alone, so that an ordinary student's entry is not even opened."""
        if (
            level.depth > MAX_WRAPPER_DEPTH
            or has_platform_name(entry)
            or not self.classifier.holds_work(entry)
        ):
            return False
        is_alone = level.work_count == 1 or level.other_names == {_get_base_name(entry)}
        return is_alone or bool(DOWNLOAD_NAME.fullmatch(get_stem(entry)))

    def _is_download(self, directory: Directory, entry: Node, level: _Level) -> bool:
        """Whether `directory`, which is `entry` opened, holds students rather than being one."""
        is_path, is_alone = level.depth == 0, level.work_count <= 1
        if self.is_known(directory.name):
            return False
        if has_platform_name(entry):  # CS_101_2026_all.zip only looks like a submission
            return is_path and is_alone and self._count_students(directory) > 1
        if STUDENT_ID.fullmatch(directory.name):
            return (
                is_alone
                and level.may_guess
                and self.classifier.looks_like_class(directory, strict=True)
            )
        if DOWNLOAD_NAME.fullmatch(directory.name) or (is_path and is_alone):
            return True
        if (is_path or is_alone) and level.allows_guess(directory if is_path else entry):
            if self.classifier.looks_like_class(directory, strict=not is_alone):
                return True
            if (
                is_alone
                and len(self.classifier.get_own_work(directory)) > 1
                and not directory.is_project
            ):
                self.notes.append(
                    f"{directory.name} was read as one student's work, since no two of its files "
                    "answer the same exercise. If it is a whole class, give its own path."
                )
        # A download has more students than the late work beside it.
        return self._count_students(directory) > (0 if is_path else max(1, level.student_count))

    def _names_student(self, node: Node) -> bool:
        stem = get_stem(node)
        return bool(has_platform_name(node) or STUDENT_ID.fullmatch(stem) or self.is_known(stem))

    def _count_students(self, node: Node) -> int:
        """Count the students in `node`. Return 0 unless every entry in it is named after one."""
        opened = _open(node)
        for directory in self.classifier.unwrap(opened) if opened else ():
            work = list(filter(self.classifier.holds_work, directory.children))
            if all(self._names_student(e) and not _is_named_after(directory, e) for e in work):
                return count_senders(work) + sum(not has_platform_name(entry) for entry in work)
        return 0


@dataclass(frozen=True)
class NodeClassifier:
    """Classifies files and directories by the tracks and exercises of `catalog`."""

    catalog: Catalog

    def holds_work(self, node: Node) -> bool:
        if isinstance(node, Directory):
            return not self.is_results_directory(node)
        return (
            node.is_notebook or node.is_zip or (node.is_script and not TOOLING.fullmatch(node.stem))
        )

    def is_results_directory(self, node: Node) -> bool:
        """Whether an earlier run wrote it. A student who copied its manifest still has answers."""
        entries = node.entries if isinstance(node, Directory) else []
        return (
            any(entry.name == RESULTS_MARK for entry in entries)
            and not self.scan([node]).candidates
        )

    def is_one_learners(self, directory: Directory) -> bool:
        """Whether this is a directory of lessons, such as my-work, rather than of students."""
        lessons = [node for node in directory.children if self._is_lesson(node)]
        others = self.get_own_work(directory)
        if len(lessons) <= len(others) and not directory.is_project:
            return False
        if self._is_platform_download(directory) or any(
            CLASS_NAME.fullmatch(n.name) for n in others
        ):
            return False
        # Blank lessons beside answered files are an instructor's originals beside a class.
        return directory.is_project or (
            not any(inner and self.looks_like_class(inner) for inner in map(_open, others))
            and (
                not self.scan(others).answered
                or bool(self.scan(lessons).answered and not self._compete(others))
            )
        )

    def _is_platform_download(self, directory: Directory) -> bool:
        work = [node for node in directory.children if self.holds_work(node)]
        named = [
            node
            for node in work
            if has_certain_platform_name(node) and not _is_named_after(directory, node)
        ]
        return 2 * max(len(named), count_senders(work) - 1) > len(work) or any(
            node.name == GRADESCOPE_METADATA for node in directory.children
        )

    def looks_like_class(self, directory: Directory, strict: bool = False) -> bool:
        """Guess from the content. With `strict`, one file such as level_2.py shows a learner."""
        *wrappers, directory = self.unwrap(directory)
        if any(CLASS_NAME.fullmatch(inner.name) for inner in [*wrappers, directory]):
            return True
        if strict and any(
            self.holds_work(node) and self.names_nobody(node) for node in directory.children
        ):
            return False
        if self._is_platform_download(directory):
            return True
        others = self.get_own_work(directory)
        has_students = sum(isinstance(node, Directory) for node in others) > 1 or self._compete(
            others
        )
        return has_students and not self.is_one_learners(directory)

    def unwrap(self, directory: Directory) -> list[Directory]:
        """Return `directory`, then each directory or zip that is all the work in the last."""
        chain = [directory]
        while len(chain) < MAX_WRAPPER_DEPTH:
            work = list(filter(self.holds_work, chain[-1].children))
            if (
                len(work) != 1
                or has_certain_platform_name(work[0])
                or not (inner := _open(work[0]))
            ):
                break
            chain.append(inner)
        return chain

    def _compete(self, nodes: Iterable[Node]) -> bool:
        """Whether two of these answer one exercise, as two students would."""
        answered: set[str] = set()
        for node in {_get_base_name(node): node for node in nodes}.values():
            # Untouched starters count, and so do games that are named after their authors.
            # An answer that was copied into another step's lesson does not.
            exercises = {
                answer.exercise
                for answer in candidates(self.scan([node]))
                if (answer.exercise or answer.reads_input) and not answer.in_other_lesson
            }
            if exercises & answered:
                return True
            answered |= exercises
        return False

    def scan(self, nodes: Iterable[Node]) -> Work:
        return read_work(map(Upload, nodes), self.catalog)

    def names_nobody(self, node: Node) -> bool:
        return self._is_course_name(get_stem(node)) or bool(
            GENERIC_NAME.fullmatch(_get_base_name(node))
        )

    def get_own_work(self, directory: Directory) -> list[Node]:
        work = filter(self.holds_work, directory.children)
        return [node for node in work if not self._is_course_name(get_stem(node))]

    def _is_lesson(self, node: Node) -> bool:
        return isinstance(node, File) and self.holds_work(node) and self._is_course_name(node.stem)

    def _is_course_name(self, name: str) -> bool:
        """Whether it comes from the course or from Jupyter, and so cannot be a student's."""
        return bool(self._course_name_pattern.fullmatch(name))

    @cached_property
    def _course_name_pattern(self) -> re.Pattern[str]:
        tracks = "|".join(self.catalog.get_tracks())
        return re.compile(
            rf"""(\d\d[-_ ])?
            (({tracks})(s|[-_ ]?\d+[a-z]?)?|start-here|can-you-always-win|guess_game|games|passed
             |your-own-program|my-work|notebooks|untitled\d*){_COPY}*""",
            re.IGNORECASE | re.VERBOSE,
        )


def _get_student_ids(listings: list[Listing]) -> set[str]:
    files, other_nodes = parse_submitted_files(listings)
    return {file.id for file in files} | set(map(get_stem, other_nodes))


def _open(node: Node) -> Directory | None:
    """Return the node as a directory, or None if it is no directory or readable zip."""
    if isinstance(node, Directory):
        return node
    try:
        return open_download_zip(node) if node.is_zip else None
    except Unreadable:
        return None  # it gets a row, with the cause


def _get_base_name(node: Node) -> str:
    return COPY_SUFFIX.sub("", get_stem(node))


def _is_named_after(parent: Node, child: Node) -> bool:
    """Whether `child` is like carl/carl_20261_1042_level2.py."""
    parsed = parse_canvas_name(child.name)
    return parsed is not None and parsed.name.casefold() == get_stem(parent).casefold()
