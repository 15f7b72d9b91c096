"""An audit hook that stops a game from harming the machine by accident. It is no sandbox."""

import os
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from guesslib.runner import limits
from guesslib.runner.workdir import GameFolder
from guesslib.runner.worker.disk_quota import DiskQuota
from guesslib.runner.worker.step_counter import Meter

_FORBIDDEN = {
    ("program", "start another program"): (
        "os.system os.exec os.fork os.forkpty os.posix_spawn os.spawn os.startfile "
        "subprocess.Popen webbrowser.open _winapi.CreateProcess"
    ),
    ("network", "use the network"): (
        "socket.__new__ socket.getaddrinfo socket.gethostbyname socket.gethostbyaddr "
        "socket.getnameinfo urllib.Request"
    ),
    ("signal", "send a signal to a process"): "os.kill os.killpg signal.pthread_kill",
    ("thread", "start a thread"): "_thread.start_new_thread _thread.start_joinable_thread",
    ("system", "make a link to a file"): "os.link os.symlink _winapi.CreateJunction",
    ("settings", "change the computer's settings"): (
        "resource.setrlimit resource.prlimit winreg.CreateKey winreg.DeleteKey "
        "winreg.DeleteValue winreg.SetValue sys.addaudithook"
    ),
}
_CHANGES = "os.mkdir os.remove os.rmdir os.truncate os.chdir shutil.rmtree"
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC


class Guard:
    """Keeps a program to its own folder."""

    def __init__(self, meter: Meter, quota: DiskQuota) -> None:
        self._meter, self._quota = meter, quota
        self._folder = ""
        self._library = [Path(entry) for entry in sys.path]
        self.written: set[Path] = set()  # in the current run
        checks: dict[str, Callable[..., None]] = {
            event: partial(self._forbid, name, deed)
            for (name, deed), events in _FORBIDDEN.items()
            for event in events.split()
        }
        checks |= dict.fromkeys(_CHANGES.split(), self._change)
        checks |= dict.fromkeys(["os.chmod", "os.chown", "os.utime"], self._change_details)
        checks |= dict.fromkeys(["os.listdir", "os.scandir"], self._read)
        checks |= {"open": self._open, "os.rename": self._rename, "sqlite3.connect": self._connect}
        checks["_winapi.CopyFile2"] = self._copy  # shutil.copy2 on Windows opens neither file
        checks["pdb.Pdb"] = partial(meter.stop_at_debugger, "pdb.set_trace")
        self._checks = checks

    def install(self, folder: GameFolder) -> None:
        """Guard every run from now on."""
        self._folder = folder.path
        checks, meter = self._checks, self._meter

        def hook(event: str, arguments: tuple[Any, ...]) -> None:
            if event in checks and meter.guarded:
                checks[event](*arguments)

        sys.addaudithook(hook)
        vars(os)["truncate"] = _truncate

    def _forbid(self, name: str, deed: str, *arguments: object) -> None:
        self._meter.stop("forbidden", deed, name)

    def _open(self, file: Any, mode: object, flags: int) -> None:
        if file != os.devnull:
            (self._change if flags & _WRITING else self._read)(file)

    def _rename(self, source: Any, target: Any, *folders: object) -> None:
        self._change(source)
        self._change(target)

    def _copy(self, source: str, target: str, flags: int) -> None:
        self._read(source)
        self._change(target)

    def _connect(self, database: Any) -> None:
        name = os.fsdecode(database)
        if name.startswith("file:"):  # as `shelve` names its file from Python 3.13
            from urllib.parse import unquote, urlsplit

            name = unquote(urlsplit(name).path)
            name = name.removeprefix("/") if os.path.splitdrive(name[1:])[0] else name  # /C:/
        if name != ":memory:":
            self._change(name)

    def _change_details(self, file: Any, *details: Any) -> None:
        self._change(file)
        # The sandbox only pretends to do these, but Path.touch relies on a missing file's error.
        folder = details[-1]
        os.stat(file, dir_fd=None if folder == -1 else folder)  # noqa: PTH116

    def _read(self, file: Any) -> None:
        path = self._locate(file)
        is_library = any(
            path.is_relative_to(root) and not path.is_relative_to(root / "site-packages")
            for root in self._library
        )
        if not (is_library or path.is_relative_to(self._folder)):
            self._forbid("file", "read a file outside its own folder")

    def _change(self, file: Any, *details: object) -> None:
        path = self._locate(file)
        if not path.is_relative_to(self._folder):
            self._forbid("file", "change a file outside its own folder")
        is_new = path not in self.written
        self.written.add(path)
        if len(self.written) > limits.FILES:  # those that are gone again do not count
            self.written = {path} | {each for each in self.written if each.exists()}
        if len(self.written) > limits.FILES:
            self._forbid("files", f"make more than {limits.FILES} files")
        if is_new and len(self.written) > 1:
            self._quota.check()

    def _locate(self, file: Any) -> Path:
        self._meter.left -= 200
        if file is None or isinstance(file, int):  # here, or already open
            return Path(self._folder)
        return Path(os.path.normpath(Path.cwd() / os.fsdecode(file)))


def _truncate(path: Any, length: int) -> None:
    """Stands in for os.truncate, whose system call older kernels cannot keep to one folder."""
    with open(path, "r+b", closefd=not isinstance(path, int)) as file:  # noqa: PTH123
        file.truncate(length)
