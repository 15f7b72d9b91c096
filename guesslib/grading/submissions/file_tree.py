"""Shows a folder or a zip as one kind of tree. A zip is read where it is, and never unpacked."""

import errno
import io
import os
import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import groupby
from pathlib import Path

from guesslib.answers.limits import MAX_FILE_BYTES, MB, Unreadable
from guesslib.grading import CannotGrade

MAX_ENTRIES_PER_STUDENT = 20_000
MAX_PATH_PARTS = 100  # more than is ever read, and a bound on the time that one name takes
LONGEST_NAME = 400

CLUTTER = {"__macosx", "__pycache__", "node_modules", "site-packages", "thumbs.db", "desktop.ini"}
NOTEBOOK_SUFFIX = re.compile(r"(\.ipynb)+(\.json|\.txt)?$", re.IGNORECASE)
SCRIPT_SUFFIX = re.compile(r"(\.pyw?)+(\.txt)?$", re.IGNORECASE)
# What the project has beside the folders in which a learner may work.
PROJECT_PARTS = {"benchmarks", "build", "docs", "examples", "run.py", "site", "tests", "tools"}
RESULTS_MARK = ".guesslib-results.json"  # in every folder of results that we wrote
UTF8_NAME, ENCRYPTED = 0x800, 0x1  # flags of a zip member
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OSError)
ENVIRONMENT_ERRNOS = {errno.EMFILE, errno.ENFILE, errno.ENOMEM, errno.EIO}
LINK_FAULT = "it is a link to another place, and links are not followed"

ZipMember = tuple[tuple[str, ...], zipfile.ZipInfo]  # with its path's parts


@dataclass(frozen=True, slots=True)
class File:
    """A file on the disk, or a member of a zip."""

    name: str
    place: str | zipfile.ZipInfo
    archive: zipfile.ZipFile | None = None
    fault: str = ""  # why it cannot be read, when that is known from the start

    @property
    def is_notebook(self) -> bool:
        return NOTEBOOK_SUFFIX.search(self.name) is not None

    @property
    def is_script(self) -> bool:
        return SCRIPT_SUFFIX.search(self.name) is not None

    @property
    def is_zip(self) -> bool:
        return self.name.lower().endswith(".zip")

    @property
    def stem(self) -> str:
        suffix = NOTEBOOK_SUFFIX.search(self.name) or SCRIPT_SUFFIX.search(self.name)
        return self.name[: suffix.start()] if suffix else self.name.rsplit(".", 1)[0]

    def read(self, limit: int = MAX_FILE_BYTES) -> bytes:
        """The file's bytes. A zip that lies about their number cannot make us hold more."""
        if self.fault:
            raise Unreadable(self.fault)
        if isinstance(self.place, str):
            try:
                _check_size(size := Path(self.place).stat().st_size, limit)
                with Path(self.place).open("rb") as stream:
                    return stream.read(size)
            except OSError as error:
                raise Unreadable(_cause(error)) from error
        assert self.archive is not None
        _check_size(self.place.file_size, limit)
        try:
            with self.archive.open(self.place) as member:
                return member.read(self.place.file_size + 1)
        except ZIP_ERRORS as error:
            raise Unreadable("the zip that holds it is damaged") from error


@dataclass(frozen=True, eq=False)
class Directory:
    """A directory on the disk or in a zip. It is listed on first use."""

    name: str
    list_entries: Callable[[], list[Node]]
    zip: File | None = None  # the file, if this is a zip that was given as a path

    @cached_property
    def entries(self) -> list[Node]:
        return self.list_entries()

    @cached_property
    def children(self) -> list[Node]:
        """The entries, without editors' and systems' files, and without the course's own."""
        if _is_package(self):
            return []
        return [
            entry
            for entry in self.entries
            if not _is_clutter(entry.name)
            if not (self.is_project and (entry.name in PROJECT_PARTS or _is_package(entry)))
        ]

    @cached_property
    def is_project(self) -> bool:
        """Whether this is a copy of the project. Only entries with the project's names count."""
        return {"run.py", "pyproject.toml"} <= {entry.name for entry in self.entries} or any(
            entry.name.lower().startswith("guesslib") and _is_package(entry)
            for entry in self.entries
        )


Node = File | Directory


@contextmanager
def open_download(path: Path, skip: Path | None = None) -> Iterator[Node]:
    """Open the directory, zip or single file at `path`, without the directory `skip`."""
    if path.is_dir():
        resolved, skipped = path.resolve(), str(skip.resolve()) if skip else ""
        try:
            entries = _scan_directory(str(resolved), skipped, is_root=True)
        except OSError as error:
            raise CannotGrade(f"{path} cannot be read: {_cause(error)}.") from error
        yield Directory(_clean(resolved.name or "class"), lambda: entries)
    elif not path.is_file():
        raise CannotGrade(f"There is no folder, zip or notebook at {path}.")
    elif (file := File(_clean(path.name), str(path))).is_notebook or file.is_script:
        yield file
    else:
        try:
            archive = zipfile.ZipFile(path)
        except ZIP_ERRORS as error:
            advice = " If its download was cut short, download it again." if file.is_zip else ""
            raise CannotGrade(
                f"{path} is not a folder, a notebook, a script or a whole zip.{advice}"
            ) from error
        with archive:
            yield replace(_make_zip_root(file.stem, archive), zip=file)


def open_zip(name: str, data: bytes) -> Directory:
    """Open a zip that is part of one submission."""
    # Counting the members' signatures is much quicker than letting zipfile list them.
    if data.count(b"PK\x01\x02") > MAX_ENTRIES_PER_STUDENT:
        raise Unreadable(f"it holds more than {MAX_ENTRIES_PER_STUDENT:,} files")
    return _open_archive(name, io.BytesIO(data))


def open_download_zip(file: File) -> Directory:
    """Open a zip that may be a whole class. On the disk, it has no size limit."""
    if file.fault or not isinstance(file.place, str):
        return open_zip(file.stem, file.read())
    return _open_archive(file.stem, file.place)  # closed when the last of its files is dropped


def _open_archive(name: str, source: str | io.BytesIO) -> Directory:
    try:
        return _make_zip_root(name, zipfile.ZipFile(source))
    except ZIP_ERRORS as error:
        raise Unreadable("it is damaged, or not really a zip") from error


def _scan_directory(path: str, skipped_path: str, is_root: bool = False) -> list[Node]:
    with os.scandir(path) as listing:
        entries = sorted(listing, key=lambda entry: entry.name)
    is_environment = not is_root and any(entry.name == "pyvenv.cfg" for entry in entries)
    return [
        _make_node(entry, skipped_path)
        for entry in entries
        if entry.path != skipped_path and not (is_environment and entry.is_dir())
    ]


def _make_node(entry: os.DirEntry[str], skipped_path: str) -> Node:
    name = _clean(entry.name)
    if entry.is_symlink():  # in a git clone, it could point at somebody else's work
        return File(name, "", fault=LINK_FAULT)
    if not entry.is_dir():
        return File(name, entry.path, fault="" if entry.is_file() else "it is not an ordinary file")

    def list_entries() -> list[Node]:
        try:
            return _scan_directory(entry.path, skipped_path)
        except OSError as error:
            return [File(name, "", fault=_cause(error))]

    return Directory(name, list_entries)


def _make_zip_root(name: str, archive: zipfile.ZipFile) -> Directory:
    members = [(_split_path(info), info) for info in archive.infolist()]
    members.sort(key=lambda member: member[0])
    return Directory(name, partial(_list_members, archive, members, 0))


def _list_members(archive: zipfile.ZipFile, members: list[ZipMember], depth: int) -> list[Node]:
    """List the zip directory whose descendants are `members`, which are sorted by path."""
    nodes: list[Node] = []
    descendants = (member for member in members if len(member[0]) > depth)
    for name, group in groupby(descendants, key=lambda member: member[0][depth]):
        inner = []
        for parts, info in group:
            if len(parts) == depth + 1 and not info.filename.endswith(("/", "\\")):
                nodes.append(File(name, info, archive, _member_fault(info)))
            else:
                inner.append((parts, info))
        if inner:
            nodes.append(Directory(name, partial(_list_members, archive, inner, depth + 1)))
    return nodes


def _is_package(node: Node) -> bool:
    """Is this guesslib itself, under any name, rather than a learner's folder named after it?"""
    parts = _get_subdirectories(node)
    has_solutions = "course" in parts and "solutions" in _get_subdirectories(parts["course"])
    has_checker = "checker" in parts or "checks" in parts  # students have copies of any release
    return has_solutions and (node.name.lower().startswith("guesslib") or has_checker)


def _get_subdirectories(node: Node) -> dict[str, Directory]:
    entries = node.entries if isinstance(node, Directory) else []
    return {entry.name: entry for entry in entries if isinstance(entry, Directory)}


def _split_path(info: zipfile.ZipInfo) -> tuple[str, ...]:
    name = info.filename
    if not info.flag_bits & UTF8_NAME:  # macOS writes UTF-8 without saying so
        with suppress(UnicodeError):
            name = name.encode("cp437").decode("utf-8")
    parts = re.split(r"[/\\]", name, maxsplit=MAX_PATH_PARTS)
    return tuple(_clean(part) for part in parts if part not in ("", ".", ".."))


def _member_fault(info: zipfile.ZipInfo) -> str:
    if info.flag_bits & ENCRYPTED:
        return "the zip that holds it needs a password"
    if stat.S_ISLNK(info.external_attr >> 16):
        return LINK_FAULT
    # With the other methods, zipfile cannot be kept from unpacking gigabytes at one go.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return "its zip is compressed in an unusual way, so unzip that first"
    return ""


def _clean(name: str) -> str:
    """One spelling of a name on every system, without control characters or undecodable bytes."""
    if len(name) > LONGEST_NAME:  # only in a zip, where it could take minutes to match
        name = f"{name[: LONGEST_NAME // 2]}…{name[-LONGEST_NAME // 2 :]}"
    name = unicodedata.normalize("NFC", name)
    return re.sub("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]", "\ufffd", name)


def _is_clutter(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in CLUTTER


def _cause(error: OSError) -> str:
    """Describe why a file cannot be read. Re-raise `error` if the machine is at fault."""
    if error.errno in ENVIRONMENT_ERRNOS:
        raise error
    return (error.strerror or str(error)).lower()


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        raise Unreadable(f"it is larger than the limit of {limit // MB} MB")
