"""seccomp: a worker may make only the system calls that computing and using files need.

That leaves out starting a process, opening a socket, signalling or tracing another process,
and raising its own limits.
"""

import ctypes
import errno
import os
import struct
import sys
from collections.abc import Mapping

from guesslib.runner.worker.libc import forgo_privileges, prctl

_MACHINES = {"x86_64": (0, 0xC000003E), "aarch64": (1, 0xC00000B7)}  # column, audit architecture
# name: (number on x86_64, number on aarch64)
ALLOWED = {
    "read": (0, 63),
    "write": (1, 64),
    "readv": (19, 65),
    "writev": (20, 66),
    "pread64": (17, 67),
    "pwrite64": (18, 68),
    "lseek": (8, 62),
    "close": (3, 57),
    "open": (2, None),
    "openat": (257, 56),
    "dup": (32, 23),
    "dup2": (33, None),
    "dup3": (292, 24),
    "stat": (4, None),
    "fstat": (5, 80),
    "lstat": (6, None),
    "newfstatat": (262, 79),
    "statx": (332, 291),
    "access": (21, None),
    "faccessat": (269, 48),
    "readlink": (89, None),
    "readlinkat": (267, 78),
    "getdents64": (217, 61),
    "getcwd": (79, 17),
    "chdir": (80, 49),
    "fchdir": (81, 50),
    "mkdir": (83, None),
    "mkdirat": (258, 34),
    "rmdir": (84, None),
    "unlink": (87, None),
    "unlinkat": (263, 35),
    "rename": (82, None),
    "renameat": (264, 38),
    "renameat2": (316, 276),
    "ftruncate": (77, 46),
    "sendfile": (40, 71),
    "copy_file_range": (326, 285),
    "umask": (95, 166),
    "flock": (73, 32),
    "mmap": (9, 222),
    "munmap": (11, 215),
    "mremap": (25, 216),
    "mprotect": (10, 226),
    "madvise": (28, 233),
    "brk": (12, 214),
    "futex": (202, 98),
    "sched_yield": (24, 124),
    "rt_sigaction": (13, 134),
    "rt_sigprocmask": (14, 135),
    "rt_sigreturn": (15, 139),
    "sigaltstack": (131, 132),
    "restart_syscall": (219, 128),
    "setitimer": (38, 103),
    "clock_gettime": (228, 113),
    "clock_getres": (229, 114),
    "gettimeofday": (96, 169),
    "clock_nanosleep": (230, 115),
    "times": (100, 153),
    "getrusage": (98, 165),
    "poll": (7, None),
    "ppoll": (271, 73),
    "select": (23, None),
    "pselect6": (270, 72),
    "getpid": (39, 172),
    "gettid": (186, 178),
    "getuid": (102, 174),
    "geteuid": (107, 175),
    "getgid": (104, 176),
    "getegid": (108, 177),
    "getrandom": (318, 278),
    "uname": (63, 160),
    "exit": (60, 93),
    "exit_group": (231, 94),
}
# These succeed and do nothing. Landlock cannot keep a change of mode, owner or time to one folder,
# and a file that lasts for one game is not worth waiting for the disk.
PRETENDED = {
    "chmod": (90, None),
    "fchmod": (91, 52),
    "fchmodat": (268, 53),
    "chown": (92, None),
    "fchown": (93, 55),
    "lchown": (94, None),
    "fchownat": (260, 54),
    "utimensat": (280, 88),
    "fsync": (74, 82),
    "fdatasync": (75, 83),
    "msync": (26, 227),
    "sync": (162, 81),
}
# These fail as on a file system that lacks them, which shutil.copy2 and the C library get around.
UNSUPPORTED = {
    "listxattr": (194, 11),
    "llistxattr": (195, 12),
    "flistxattr": (196, 13),
    "fallocate": (285, 47),
}
SPECIAL = {"fcntl": (72, 25), "tgkill": (234, 131), "ioctl": (16, 29)}

_PR_SET_SECCOMP, _FILTER_MODE = 22, 2
_LOAD, _SKIP, _IF_EQUAL, _IF_ABOVE, _RETURN = 0x20, 0x05, 0x15, 0x25, 0x06
_NUMBER, _ARCHITECTURE, _FIRST_ARGUMENT, _SECOND_ARGUMENT = 0, 4, 16, 24
_KILL, _FAIL_WITH, _ALLOW = 0x80000000, 0x00050000, 0x7FFF0000
_F_SETLKW, _F_DUPFD_CLOEXEC, _FICLONE = 7, 1030, 0x40049409


def _instruction(code: int, value: int, skip_if_so: int = 0, skip_if_not: int = 0) -> bytes:
    return struct.pack("=HBBI", code, skip_if_so, skip_if_not, value)


_GRANT = _instruction(_RETURN, _ALLOW)
_PRETEND = _instruction(_RETURN, _FAIL_WITH)
_LACK = _instruction(_RETURN, _FAIL_WITH | errno.ENOTSUP)
# As from an older kernel, so that the C library falls back on an older call where there is one.
_REFUSE = _instruction(_RETURN, _FAIL_WITH | errno.ENOSYS)


def _when(value: int, *then: bytes) -> bytes:
    """Instructions that are skipped unless the loaded word is `value`."""
    body = b"".join(then)
    return _instruction(_IF_EQUAL, value, skip_if_not=len(body) // 8) + body


def _when_among(calls: Mapping[str, tuple[int, int | None]], column: int, answer: bytes) -> bytes:
    """Instructions that give the answer if the loaded word is the number of one of the calls."""
    numbers = [number for row in calls.values() if (number := row[column]) is not None]
    tests = [
        _instruction(_IF_EQUAL, number, skip_if_so=len(numbers) - index)
        for index, number in enumerate(numbers)
    ]
    return b"".join([*tests, _instruction(_SKIP, 1), answer])


class Seccomp:
    """The filter for system calls."""

    def __init__(self) -> None:
        self._rules = b""
        machine = _MACHINES.get(os.uname().machine)
        if machine is None or sys.maxsize < 2**32:
            return
        column, architecture = machine
        special = {name: numbers[column] for name, numbers in SPECIAL.items()}
        self._tgkill = special["tgkill"]
        self._rules = b"".join(
            [
                # Linux would work out every call's answer in advance, which takes longer than
                # a worker's few calls do. It does not if the filter looks at an argument.
                _instruction(_LOAD, _FIRST_ARGUMENT),
                _instruction(_LOAD, _ARCHITECTURE),
                _instruction(_IF_EQUAL, architecture, skip_if_so=1),
                _instruction(_RETURN, _KILL),
                _instruction(_LOAD, _NUMBER),
                _when_among(ALLOWED, column, _GRANT),
                _when_among(PRETENDED, column, _PRETEND),
                _when_among(UNSUPPORTED, column, _LACK),
                _when(  # the higher commands of fcntl can have signals sent to any process
                    special["fcntl"],
                    _instruction(_LOAD, _SECOND_ARGUMENT),
                    _when(_F_DUPFD_CLOEXEC, _GRANT),
                    _instruction(_IF_ABOVE, _F_SETLKW, skip_if_so=1),
                    _GRANT,
                    _REFUSE,
                ),
                _when(
                    special["ioctl"],
                    _instruction(_LOAD, _SECOND_ARGUMENT),
                    _when(_FICLONE, _LACK),  # Path.copy tries it first
                    _instruction(_RETURN, _FAIL_WITH | errno.ENOTTY),
                ),
            ]
        )

    def enter(self) -> bool:
        """Put the filter in force. Returns whether this kernel could."""
        if not self._rules:
            return False
        # The watchdog's fuse ends the process by having it signal itself.
        only_itself = _instruction(_LOAD, _FIRST_ARGUMENT) + _when(os.getpid(), _GRANT)
        rules = self._rules + _when(self._tgkill, only_itself) + _REFUSE
        pointer = ctypes.c_char_p(rules)
        program = struct.pack("=Q", len(rules) // 8) + bytes(pointer)
        return forgo_privileges() and prctl(_PR_SET_SECCOMP, _FILTER_MODE, program)
