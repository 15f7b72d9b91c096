"""Finding Node.js, and caching Pyodide."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from guesslib.runner import SandboxUnavailableError
from guesslib.runner.webassembly import files, snapshots
from guesslib.runner.webassembly.runtime import find_runtime
from tests.needs import linux_only


@pytest.fixture
def empty_cache(webassembly, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "é, with spaces"))
    return files.get_cache_directory()


def test_missing_node_says_what_to_install(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SandboxUnavailableError, match="not be found. Install Node.js 26"):
        find_runtime()


def test_node_is_never_taken_from_working_directory(monkeypatch, tmp_path):
    """Windows looks there first, and it may hold submissions."""
    for name in ("node", "node.bat"):
        (tmp_path / name).write_text("#!/bin/sh\necho > started\n", encoding="utf-8")
        (tmp_path / name).chmod(0o700)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", os.pathsep.join([str(tmp_path / "bin"), ""]))
    with pytest.raises(SandboxUnavailableError, match="could not be found"):
        find_runtime()
    assert not (tmp_path / "started").exists()


@linux_only
@pytest.mark.parametrize(
    ("output", "expected"), [('["24.1.0", "node"]', "24.1.0, which is too old"), ("?", "not work")]
)
def test_unusable_node_says_what_to_install(monkeypatch, tmp_path, output, expected):
    (tmp_path / "node").write_text(f"#!/bin/sh\necho '{output}'\n", encoding="utf-8")
    (tmp_path / "node").chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SandboxUnavailableError, match=f"{expected}.* Install Node.js 26"):
        find_runtime()


@linux_only
def test_missing_npm_is_named(empty_cache, monkeypatch, tmp_path):
    (tmp_path / "node").symlink_to(find_runtime().executable)
    shutil.rmtree(empty_cache)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SandboxUnavailableError, match="npm could not be found"):
        find_runtime()


def test_failed_download_leaves_nothing_in_cache(empty_cache, monkeypatch, tmp_path):
    monkeypatch.setenv("npm_config_offline", "true")
    monkeypatch.setenv("npm_config_cache", str(tmp_path / "npm"))
    with pytest.raises(SandboxUnavailableError, match="(?s)npm could not download.*ENOTCACHED"):
        find_runtime()
    assert list(empty_cache.iterdir()) == []


def test_concurrent_downloads_give_one_installation_and_damage_is_repaired(empty_cache):
    with ThreadPoolExecutor(3) as pool:
        (directory,) = set(pool.map(lambda _: files.fetch_pyodide(), range(3)))
    assert list(empty_cache.iterdir()) == [directory.parents[1]]
    (directory / "pyodide.asm.wasm").unlink()
    assert (files.fetch_pyodide() / "pyodide.asm.wasm").is_file()


def test_damaged_snapshot_is_ignored(webassembly, tmp_path):
    runtime = replace(find_runtime(), pyodide_directory=tmp_path / "node_modules" / "pyodide")
    snapshots.save_snapshot(runtime, b"memory")
    assert snapshots.load_snapshot(runtime) == b"memory"
    (path,) = tmp_path.iterdir()
    path.write_bytes(path.read_bytes()[:-1])
    assert snapshots.load_snapshot(runtime) is None
