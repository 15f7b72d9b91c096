"""Gives a worker a small file system of its own, so that it cannot use up another's space."""

import os

from guesslib.runner import limits
from guesslib.runner.worker.libc import mount, unshare

_CLONE_NEWNS, _CLONE_NEWUSER = 0x20000, 0x10000000
_MS_REC, _MS_PRIVATE = 1 << 14, 1 << 18
_OPTIONS = b"mode=700,size=%d,nr_inodes=%d" % (limits.FILE_SYSTEM_BYTES, limits.FILE_SYSTEM_INODES)


def mount_private_tmpfs(directory: str) -> bool:
    """Mount a tmpfs that only this process sees. Return whether the system permits that."""
    user_id, group_id = os.geteuid(), os.getegid()
    # In a user namespace, root could no longer read a Python that belongs to another user.
    if not unshare(_CLONE_NEWNS | (_CLONE_NEWUSER if user_id else 0)):
        return False
    if user_id:
        try:
            _write_setting("setgroups", "deny")
            _write_setting("uid_map", f"{user_id} {user_id} 1")
            _write_setting("gid_map", f"{group_id} {group_id} 1")
        except OSError:
            return False
    is_private = mount(b"none", b"/", b"", _MS_REC | _MS_PRIVATE, b"")
    return is_private and mount(b"tmpfs", os.fsencode(directory), b"tmpfs", 0, _OPTIONS)


def _write_setting(name: str, value: str) -> None:
    descriptor = os.open(f"/proc/self/{name}", os.O_WRONLY)
    try:
        os.write(descriptor, value.encode())
    finally:
        os.close(descriptor)
