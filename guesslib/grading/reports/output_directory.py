"""Puts results in place all at once or not at all, and never over a file that is not ours."""

import hashlib
import json
import os
import shutil
import tempfile
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from io import BufferedIOBase
from pathlib import Path
from typing import IO, cast

from guesslib import filesystem
from guesslib.filesystem import free_name
from guesslib.formatting import format_truncated_list
from guesslib.grading import CannotGrade
from guesslib.grading.previous_results import RESULTS_JSON, PreviousResults, read_previous_results
from guesslib.grading.reports.output_lock import lock_output_directory
from guesslib.grading.signals import undisturbed
from guesslib.grading.submissions.file_tree import RESULTS_MARK

RULINGS = "rulings.csv"
STORE = ".guesslib-verdicts"
UNTRACKED = (STORE, RULINGS)  # replaced whatever has become of them
CLASS_FILES = (
    RESULTS_JSON,
    "report.html",
    "grades.csv",
    "canvas.csv",
    "moodle.csv",
    "feedback.zip",
)
TRANSACTION_PREFIX = ".unfinished-"
REPLACED = "replaced"  # in a transaction: the previous results, while the new ones move in
JOURNAL = "journal.json"  # in a transaction: its moves, so that the next run can undo them

Move = tuple[Path, Path]


class OutputDirectory:
    """A locked directory of results, and the files that are staged for it.

    They are staged in a file without a name, so a run that is killed leaves nothing behind.
    """

    def __init__(self, path: Path, staging: zipfile.ZipFile) -> None:
        self.path = path
        self._staging = staging
        self._hashes: dict[str, str] = {}
        manifest = _read_manifest(path)
        previous = read_previous_results(path, is_expected=bool(manifest))
        self.has_lost_manifest = not manifest and bool(previous.students)
        if self.has_lost_manifest:
            names = [*CLASS_FILES, *(student.feedback_path for student in previous.students)]
            paths = (path / name for name in names if _is_output_path(path, name))
            manifest = {p.relative_to(path).as_posix(): _hash_file(p) for p in paths if p.is_file()}
        has_files = any((path / name).exists() for name in manifest)
        self.previous = previous if has_files else PreviousResults()
        self._manifest = manifest

    def check_conflicts(self, names: Iterable[str]) -> None:
        """Raise CannotGrade if writing `names` would replace a file that we did not write."""
        conflicts = [n for n in names if n not in self._manifest and os.path.lexists(self.path / n)]
        if conflicts:
            raise CannotGrade(
                f"{self.path} holds files that guesslib did not write, and will not replace: "
                f"{format_truncated_list(conflicts)}. Move them, or choose another --out."
            )

    def stage(self, name: str, content: bytes) -> None:
        self._hashes[name] = hashlib.sha256(content).hexdigest()[:32]
        self._staging.writestr(name, content)

    @contextmanager
    def stage_stream(self, name: str) -> Iterator[IO[bytes]]:
        """Stage a file that is too large to hold in memory."""
        with tempfile.TemporaryFile(dir=self.path) as stream:
            yield stream
            stream.seek(0)
            self._hashes[name] = _hash_stream(stream)
            stream.seek(0)
            with self._staging.open(name, "w", force_zip64=True) as member:
                shutil.copyfileobj(stream, member)

    def find_backup_path(self) -> Path:
        return free_name(self.path / "earlier", "-{}")

    def publish(self, backup_path: Path | None) -> list[str]:
        """Move the staged files in, and the previous ones to `backup_path` if there is one.

        Return the new names of files that the instructor had edited, which are always kept.
        """
        manifest = {n: self._hashes[n] for n in sorted(self._hashes) if n not in UNTRACKED}
        self.check_conflicts(manifest)
        self._staging.writestr(RESULTS_MARK, json.dumps(manifest, indent=0))
        # Not by mkdtemp: on Windows, files made in its directory stay private when moved out.
        transaction = self.path / f"{TRANSACTION_PREFIX}{os.getpid()}"
        replaced = transaction / REPLACED
        with undisturbed():
            try:
                (replaced / "feedback").mkdir(parents=True)
                self._staging.extractall(transaction)
                moves, edited_paths = self._plan_removal(replaced, manifest)
                if backup_path:
                    if (self.path / RULINGS).is_file():
                        shutil.copyfile(self.path / RULINGS, replaced / RULINGS)
                    moves.append((replaced, backup_path))
                # The rulings go last: they are replaced in one step, so that cannot be undone.
                names = [RESULTS_MARK, *manifest, *(n for n in UNTRACKED if n in self._hashes)]
                moves += [(transaction / name, self.path / name) for name in names]
                _write_journal(transaction, moves)
                (self.path / "feedback").mkdir(exist_ok=True)
                for source, target in moves:  # on Windows, a file open in Excel cannot be moved
                    source.replace(target)
            finally:
                _end_transaction(transaction)
        return [path.relative_to(self.path).as_posix() for path in edited_paths]

    def _plan_removal(
        self, replaced: Path, new_manifest: dict[str, str]
    ) -> tuple[list[Move], list[Path]]:
        moves, edited_paths = [], []
        for name, file_hash in self._manifest.items():
            if (path := self.path / name).is_file() and _hash_file(path) == file_hash:
                moves.append((path, replaced / name))
            elif os.path.lexists(path) and name in new_manifest:
                edited_paths.append(free_name(path, " (edited {})"))
                moves.append((path, edited_paths[-1]))
        hidden = [name for name in (RESULTS_MARK, STORE) if os.path.lexists(self.path / name)]
        return moves + [(self.path / name, replaced / name) for name in hidden], edited_paths


@contextmanager
def open_output_directory(path: Path) -> Iterator[OutputDirectory]:
    """Lock `path`, and undo whatever a killed run had half done in it."""
    for directory in (path, path / "feedback"):
        if directory.exists() and not directory.is_dir():
            raise CannotGrade(
                f"{directory} is a file, where a folder is needed. Choose another --out."
            )
    with ExitStack() as stack:
        stack.enter_context(lock_output_directory(path))
        for transaction in path.glob(f"{TRANSACTION_PREFIX}*"):
            if not (transaction / JOURNAL).exists() and any(transaction.glob(f"{REPLACED}/*.html")):
                # Format version 2 kept no journal, and these may be the only whole results.
                (transaction / REPLACED).replace(free_name(path / "earlier", "-{}"))
            _end_transaction(transaction)
        stream = stack.enter_context(tempfile.TemporaryFile(dir=path))
        yield OutputDirectory(path, stack.enter_context(zipfile.ZipFile(stream, "w")))


def _write_journal(transaction: Path, moves: list[Move]) -> None:
    names = [[path.relative_to(transaction.parent).as_posix() for path in move] for move in moves]
    filesystem.replace(transaction / JOURNAL, json.dumps(names).encode())


def _end_transaction(transaction: Path) -> None:
    """Undo the transaction's moves unless the last one was made, and then remove it."""
    root = transaction.parent
    moves: list[Move] = []
    with suppress(FileNotFoundError, NotADirectoryError):
        names = json.loads((transaction / JOURNAL).read_bytes())
        moves = [(root / source, root / target) for source, target in names]
    parents = {path.parent.resolve() for move in moves for path in move}
    is_inside = all(parent.is_relative_to(root.resolve()) for parent in parents)
    if moves and is_inside and os.path.lexists(moves[-1][0]):
        for source, target in reversed(moves):
            if os.path.lexists(target) and not os.path.lexists(source):
                target.replace(source)
    # The journal goes first, or a half-removed transaction would look like one to undo.
    with suppress(OSError):
        (transaction / JOURNAL).unlink()
    shutil.rmtree(transaction, ignore_errors=True)


def _read_manifest(directory: Path) -> dict[str, str]:
    """Return the hash of each file that the last run wrote."""
    try:
        manifest = json.loads((directory / RESULTS_MARK).read_text(encoding="utf-8"))
    except FileNotFoundError, ValueError:
        return {}
    entries = manifest.items() if isinstance(manifest, dict) else ()
    return {name: file_hash for name, file_hash in entries if _is_output_path(directory, name)}


def _is_output_path(directory: Path, name: str) -> bool:
    return (directory / name).parent in (directory, directory / "feedback")


def _hash_file(path: Path) -> str:
    with path.open("rb") as stream:
        return _hash_stream(stream)


def _hash_stream(stream: IO[bytes]) -> str:
    return hashlib.file_digest(cast(BufferedIOBase, stream), "sha256").hexdigest()[:32]
