"""The Linux calls that the sandbox needs and Python does not wrap."""

import ctypes

_PR_SET_NO_NEW_PRIVS = 38

_libc = ctypes.CDLL(None)
_syscall, _prctl, _unshare, _mount = _libc.syscall, _libc.prctl, _libc.unshare, _libc.mount


def _words(arguments: tuple[int | bytes, ...]) -> list[ctypes.c_long | bytes]:
    """These calls take full-width arguments, where ctypes would pass a 32-bit int."""
    return [ctypes.c_long(value) if isinstance(value, int) else value for value in arguments]


def syscall(*arguments: int | bytes) -> int:
    """Make a system call by its number. A negative result is a failure."""
    return int(_syscall(*_words(arguments)))


def prctl(*arguments: int | bytes) -> bool:
    """Change a setting of this process. Returns whether that worked."""
    return bool(_prctl(*_words((*arguments, 0, 0, 0, 0)[:5])) == 0)


def unshare(flags: int) -> bool:
    """Move this process to new namespaces. Return whether that worked."""
    return bool(_unshare(flags) == 0)


def mount(source: bytes, target: bytes, kind: bytes, flags: int, options: bytes) -> bool:
    """Mount a file system. Return whether that worked."""
    return bool(_mount(*_words((source, target, kind, flags, options))) == 0)


def forgo_privileges() -> bool:
    """What a process must do before it may confine itself."""
    return prctl(_PR_SET_NO_NEW_PRIVS, 1)
