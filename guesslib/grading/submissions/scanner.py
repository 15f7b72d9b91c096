"""Goes through one student's files, and gathers every would-be answer in them."""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from guesslib.answers.extraction import (
    MAX_PROGRAM_BYTES,
    Candidate,
    Work,
    exercise_named,
    find_in_notebook,
    find_in_script,
)
from guesslib.answers.ipynb import read_notebook
from guesslib.answers.limits import MAX_FILE_BYTES, MB, Unreadable
from guesslib.course import Catalog
from guesslib.encoding import decode_source
from guesslib.formatting import format_truncated_list
from guesslib.grading.lms.filenames import has_certain_platform_name
from guesslib.grading.submissions.file_tree import (
    MAX_ENTRIES_PER_STUDENT,
    Directory,
    File,
    Node,
    open_zip,
)

MAX_BYTES_PER_STUDENT = 256 * MB
MAX_FILES_PER_STUDENT = 1_000
MAX_ZIP_DEPTH = 3
MAX_DIRECTORY_DEPTH = 20

TOOLING = re.compile(r"conftest|test_.*|setup|__\w+__|sitecustomize", re.IGNORECASE)
_GAMES = r"(?:^|/)games(?:\.zip| [^/]*)?/"  # also as a zip, or as "games (1)"
SAVED_GAME = re.compile(rf"{_GAMES}[^/]*$", re.IGNORECASE)
KEPT_PASS = re.compile(rf"{_GAMES}passed/(.*)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Upload:
    """A file that a student sent, or a folder of them."""

    node: Node
    sent: float = 0  # greater is later, and 0 where the platform does not say
    label: str = ""  # goes before its files' names, to tell them from another upload's


def read_work(uploads: Iterable[Upload], catalog: Catalog) -> Work:
    """Read a student's files. Nothing in them is run, and no fault in them is raised."""
    scanner = _Scanner(catalog)
    try:
        for upload in uploads:
            top = upload.node
            for node in top.children if isinstance(top, Directory) else [top]:
                scanner.scan_node(node, upload, "", zip_depth=0)
    except _LimitExceeded as limit:
        scanner.work.warnings.append(f"The hand-in holds more than {limit}. The rest was not read.")
    if names := dict.fromkeys(scanner.work.platform_names):
        scanner.work.warnings.append(
            "These are named like files of a class's download, but were taken as this student's "
            f"own: {format_truncated_list(names)}."
        )
    scanner.work.warnings[:] = dict.fromkeys(scanner.work.warnings)
    return scanner.work


class _LimitExceeded(Exception):
    """A limit on the submission as a whole was exceeded."""


@dataclass
class _Scanner:
    catalog: Catalog
    work: Work = field(default_factory=Work)
    entry_count: int = 0
    files_read: int = 0
    bytes_read: int = 0
    # For each path, the hash and the upload time of each different file that had it.
    versions: dict[str, list[tuple[bytes, float]]] = field(default_factory=dict)

    def scan_node(self, node: Node, upload: Upload, prefix: str, zip_depth: int) -> None:
        self.entry_count += 1
        if self.entry_count > MAX_ENTRIES_PER_STUDENT:
            raise _LimitExceeded(f"{MAX_ENTRIES_PER_STUDENT:,} files")
        is_opened_zip = isinstance(node, Directory) and node.name.lower().endswith(".zip")
        if node is not upload.node and not is_opened_zip and has_certain_platform_name(node):
            self.work.platform_names.append(node.name)
        path = upload.label + prefix + node.name
        try:
            if isinstance(node, Directory):
                if prefix.count("/") >= MAX_DIRECTORY_DEPTH:
                    raise Unreadable(f"it is more than {MAX_DIRECTORY_DEPTH} folders deep")
                for child in node.children:
                    self.scan_node(child, upload, f"{prefix}{node.name}/", zip_depth)
            elif node.is_notebook or (node.is_script and not TOOLING.fullmatch(node.stem)):
                self._scan_program(node, upload, prefix)
            elif node.is_zip and zip_depth >= MAX_ZIP_DEPTH:
                raise Unreadable(f"it is inside {MAX_ZIP_DEPTH} other zips")
            elif node.is_zip:
                archive = open_zip(node.name, self._bytes(node))
                self.scan_node(archive, upload, prefix, zip_depth + 1)
            elif node.fault:
                raise Unreadable(node.fault)
            elif path not in self.versions:
                self.versions[path] = []
                self.work.other_files.append(path)
        except Unreadable as cause:
            self.work.warnings.append(f"{path} cannot be read: {cause}.")

    def _scan_program(self, file: File, upload: Upload, prefix: str) -> None:
        """Add the answers in a notebook or script, unless an earlier download had the same file."""
        self.work.has_notebook |= file.is_notebook
        data = self._bytes(file, MAX_FILE_BYTES if file.is_notebook else MAX_PROGRAM_BYTES)
        path = upload.label + prefix + file.name
        versions = self.versions.setdefault(path, [])
        if (version := (hashlib.sha256(data).digest(), upload.sent)) in versions:
            return
        versions.append(version)
        if len(versions) > 1:  # answers with one path would be taken for one notebook's
            path = f"upload {len(versions)}/{path}"
        if file.is_notebook:
            extracted = find_in_notebook(read_notebook(data), path, self.catalog)
        else:
            directory_name = prefix.rstrip("/").rpartition("/")[2]
            exercise = exercise_named(file.stem, self.catalog)
            exercise = exercise or exercise_named(directory_name, self.catalog)
            extracted = find_in_script(decode_source(data), path, exercise, self.catalog)
        self._add(extracted, upload, prefix + file.name)

    def _bytes(self, file: File, limit: int = MAX_FILE_BYTES) -> bytes:
        if self.files_read >= MAX_FILES_PER_STUDENT:
            raise _LimitExceeded(f"{MAX_FILES_PER_STUDENT:,} notebooks, scripts and zips")
        if self.bytes_read >= MAX_BYTES_PER_STUDENT:
            raise _LimitExceeded(f"{MAX_BYTES_PER_STUDENT // MB} MB")
        self.files_read += 1
        data = file.read(limit)
        self.bytes_read += len(data)
        return data

    def _add(self, found: Work, upload: Upload, path: str) -> None:
        place = f"{upload.node.name}/{path}"  # the upload may itself be the games folder
        self.work.candidates += (
            _placed(one, place, upload.sent, self.catalog) for one in found.candidates
        )
        self.work.lessons |= found.lessons
        self.work.warnings += found.warnings


def _placed(found: Candidate, place: str, sent: float, catalog: Catalog) -> Candidate:
    """Where a program lies tells whether the magic saved it."""
    if kept := KEPT_PASS.search(place):
        exercise = found.exercise or exercise_named(kept[1], catalog)
        return replace(found, kind="kept pass", exercise=exercise)
    is_saved = found.kind == "script" and SAVED_GAME.search(place)
    return replace(found, kind="saved game" if is_saved else found.kind, sent=sent)
