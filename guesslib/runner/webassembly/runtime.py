"""Finds the Node.js and the Pyodide that the WebAssembly sandbox runs on."""

import hashlib
import json
import os
import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from guesslib.runner.errors import RunnerError, SandboxUnavailableError
from guesslib.runner.webassembly import files

MIN_NODE_VERSION = 26  # an older permission model leaves the network open
_ADVICE = f"Install Node.js {MIN_NODE_VERSION} or newer, with npm, from https://nodejs.org/."
_DESCRIBE_NODE = "JSON.stringify([process.versions.node,process.execPath])"


@dataclass(frozen=True)
class NodeRuntime:
    """What is needed to start a Node.js process for workers."""

    executable: str  # the real one, not a version manager's launcher
    pyodide_directory: Path
    worker_archive: bytes
    python_version: tuple[int, int]
    id: str  # changes with Node.js, Pyodide and the runner's own code


def find_runtime() -> NodeRuntime:
    """Return the runtime, downloading Pyodide if need be, or raise SandboxUnavailableError."""
    try:
        return _find_runtime(os.environ.get("PATH"), files.get_cache_directory())
    except (RunnerError, OSError) as error:
        raise SandboxUnavailableError(
            f"The sandbox for programs needs Node.js and Pyodide on this system. {error}"
        ) from error


@cache
def _find_runtime(search_path: str | None, cache_directory: Path) -> NodeRuntime:
    version, executable = _describe_node(search_path)
    pyodide = files.fetch_pyodide()
    python_version = json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"]["python"]
    major, minor, *_ = python_version.split(".")
    archive = files.pack_worker()
    sources = sorted([*files.DIRECTORY.glob("*/*.mjs"), *files.DIRECTORY.glob("pins/*.json")])
    digest = hashlib.sha256(b"".join([archive, *map(Path.read_bytes, sources)])).hexdigest()
    runtime_id = f"webassembly-{version}-{digest[:16]}"
    return NodeRuntime(executable, pyodide, archive, (int(major), int(minor)), runtime_id)


def _describe_node(search_path: str | None) -> tuple[str, str]:
    """Return the version and the executable of the `node` on `search_path`."""
    node = files.find_executable("node", search_path)
    if not node:
        raise RunnerError(f"Node.js could not be found. {_ADVICE}")
    result = subprocess.run(
        [node, "-p"], input=_DESCRIBE_NODE, capture_output=True, encoding="utf-8", errors="replace"
    )
    try:
        version, executable = json.loads(result.stdout.strip().rpartition("\n")[2])
        major_version = int(version.partition(".")[0])
    except ValueError, TypeError:
        raise RunnerError(f"{node} does not work: {result.stderr.strip()} {_ADVICE}") from None
    if major_version < MIN_NODE_VERSION:
        raise RunnerError(f"{node} is version {version}, which is too old. {_ADVICE}")
    return version, executable
