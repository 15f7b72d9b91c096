"""Classifies the exception that ended a run, as the program's own or as the sandbox's."""

import errno
import sys
from types import FrameType, TracebackType

from guesslib.runner import limits
from guesslib.runner.model import Ending
from guesslib.runner.worker.instrumentation import Compiled

_SYSTEM = ("system", "use a service of the operating system")
# These may be the environment's failure. The parent finds out: see disk_check.py.
DISK_ERRORS = frozenset({errno.ENOSPC, errno.EDQUOT, errno.ENFILE, errno.EROFS, errno.EIO})
# For each error number that the sandbox causes: the Ending's name, and what the program tried.
_CAUSES = {
    errno.ENOSYS: _SYSTEM,  # seccomp
    errno.ENOTSUP: _SYSTEM,
    errno.EPERM: _SYSTEM,
    errno.ENOTTY: ("terminal", "control a real terminal"),
    errno.EACCES: ("file", "use a file outside its own folder"),  # Landlock
    errno.EMFILE: ("files", f"keep more than {limits.FILES} files open"),
    errno.EFBIG: ("files", limits.LARGE_FILES),
    **dict.fromkeys(DISK_ERRORS, ("disk", limits.NO_DISK_SPACE)),
}
_LONGEST_CHAIN = 20  # a program can make a ring of causes


def behind(error: BaseException | None) -> tuple[str, str] | None:
    """The name and the deed of the refusal that led to this error, if one did."""
    for _ in range(_LONGEST_CHAIN):
        if error is None:
            break
        if isinstance(error, OSError) and type(error.errno) is int and error.errno in _CAUSES:
            return _CAUSES[error.errno]
        error = error.__cause__ or error.__context__
    return None


_LONGEST_MESSAGE = 500
_MOST_VARIABLES = 200

# Address space to let go of when memory has run out, so that the ending can still be reported.
reserve = [bytes(16 * 2**20)]


def unparsable(error: Exception) -> Ending:
    """The ending of a program that Python cannot compile."""
    if isinstance(error, SyntaxError):
        kind = type(error).__name__
        return Ending(
            "unparsable", error.lineno or None, kind, error.msg[:_LONGEST_MESSAGE], error.offset
        )
    if isinstance(error, RecursionError | MemoryError):
        return Ending("unparsable", None, "SyntaxError", "too many levels of nesting")
    if isinstance(error, UnicodeError):
        return Ending("unparsable", None, "SyntaxError", "invalid non-printable character")
    return Ending("unparsable", None, "SyntaxError", _message(error))


def crash(error: BaseException, compiled: Compiled) -> Ending:
    """The ending of a program that raised `error`, at the innermost of its own lines."""
    if isinstance(error, MemoryError):
        reserve.clear()
    entries = []
    entry = error.__traceback__
    while entry is not None:
        if compiled.places.owns(entry.tb_frame):
            entries.append(entry)
        entry = entry.tb_next
    if isinstance(error, RecursionError) and len(entries) > 1:
        entries.pop()  # blame the call, not the `def` that it could not enter
    line = entries[-1].tb_lineno if entries else None
    if isinstance(error, MemoryError):
        message = f"more than {limits.MEMORY_BYTES // 2**20} MB of memory"
        return Ending("memory", line, "MemoryError", message)
    if refusal := behind(error):
        name, deed = refusal
        if name == "system" and entries and (module := _module_called(entries[-1])):
            deed += f" (through `{module}`)"
        return Ending("forbidden", line, message=deed, name=name)
    missing = getattr(error, "name", None) if type(error).__module__ == "builtins" else None
    return Ending(
        "crashed",
        line,
        type(error).__name__,
        _message(error),
        name=missing[:_LONGEST_MESSAGE] if isinstance(missing, str) else "",
        variables=_types(entries[-1].tb_frame) if entries else (),
    )


def variables(frame: FrameType) -> dict[str, object]:
    """The learner's variables that a frame can see."""
    return learners({**frame.f_globals, **frame.f_locals})


def learners(scope: dict[str, object]) -> dict[str, object]:
    """A scope without the names that Python put there."""
    return {
        name: value
        for name, value in scope.items()
        if isinstance(name, str) and name.isidentifier() and not name.startswith("__")
    }


def _module_called(entry: TracebackType) -> str:
    """The standard module that the learner's line was in the middle of calling, if any."""
    scope = entry.tb_next.tb_frame.f_globals if entry.tb_next else {}
    package = str(scope.get("__name__")).partition(".")[0]
    return package if package in sys.stdlib_module_names else ""


def _types(frame: FrameType) -> tuple[tuple[str, str], ...]:
    pairs = [(name, type(value).__name__) for name, value in variables(frame).items()]
    return tuple(pairs[-_MOST_VARIABLES:])


def _message(error: BaseException) -> str:
    try:
        return str(error)[:_LONGEST_MESSAGE]
    except BaseException:  # the learner's own __str__ can raise anything
        return ""
