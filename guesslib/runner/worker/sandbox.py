"""What the operating system is asked to enforce on a worker."""

import sys

from guesslib.runner import limits

if sys.platform == "linux":
    import resource

    from guesslib.runner.worker.landlock import Landlock
    from guesslib.runner.worker.seccomp import Seccomp
    from guesslib.runner.worker.tmpfs import mount_private_tmpfs

    _RESOURCES = {
        resource.RLIMIT_AS: limits.MEMORY_BYTES,
        resource.RLIMIT_FSIZE: limits.DISK_BYTES,
        resource.RLIMIT_NOFILE: limits.DESCRIPTORS,
        resource.RLIMIT_CPU: limits.CPU_SECONDS_IN_ALL + 10,  # if the watchdog is put out
        resource.RLIMIT_CORE: 0,
    }
    _FILE_RESOURCES = {
        resource.RLIMIT_FSIZE: "RLIMIT_FSIZE",
        resource.RLIMIT_NOFILE: "RLIMIT_NOFILE",
    }

    class Sandbox:
        """Prepared once, and entered by each worker."""

        def __init__(self, home: str) -> None:
            """`home` is the directory in which workers' directories will be made."""
            self._landlock = Landlock(home)
            self._seccomp = Seccomp()

        def enter(self, folder: str) -> list[str]:
            """Confine this process for good. Returns the protections that took hold."""
            has_private_disk = mount_private_tmpfs(folder)
            for kind, wanted in _RESOURCES.items():
                ceiling = resource.getrlimit(kind)[1]
                limit = wanted if ceiling == resource.RLIM_INFINITY else min(wanted, ceiling)
                if limit < wanted and kind in _FILE_RESOURCES:
                    name = _FILE_RESOURCES[kind]
                    raise OSError(f"{name} is {limit}, and programs need at least {wanted}")
                resource.setrlimit(kind, (limit, limit))
            in_force = ["memory"] + ["disk"] * has_private_disk
            files_fenced = self._landlock.enter(folder)
            if self._seccomp.enter():
                in_force += ["programs", "network", "signals"]
                # Landlock alone would leave chmod, chown and, on older kernels, truncate.
                in_force += ["files"] * files_fenced
            return in_force

else:

    class Sandbox:
        """Pyodide is confined from outside. Elsewhere there are only audit hook and watchdog."""

        def __init__(self, home: str) -> None:
            """There is nothing to prepare."""

        def enter(self, folder: str) -> list[str]:
            """Return the protections that are in force."""
            if sys.platform == "emscripten":
                return ["memory", "disk", "programs", "network", "signals", "files"]
            return []
