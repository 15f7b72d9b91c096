"""`guesslib site` says what is in its way. tests/browser/site/ uses what it builds."""

import json
import shutil
import socket

import pytest

from guesslib.site import SiteError, build, downloads, external_tools
from tests.needs import lacking


def test_a_folder_with_other_work_is_left_alone(guesslib_command, tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/index.html").write_text("mine")
    done = guesslib_command("site", "mine")
    assert done.returncode == 2
    assert "mine is in use" in done.stderr
    assert (tmp_path / "mine/index.html").read_text() == "mine"


def test_a_missing_node_is_named(guesslib_command, tmp_path):
    done = guesslib_command("site", "new", env={"PATH": str(tmp_path)})
    assert done.returncode == 2
    assert "node and npm could not be found" in done.stderr
    assert not (tmp_path / "new").exists()


def test_missing_tools_are_named(monkeypatch):
    monkeypatch.setattr(external_tools, "find_spec", lambda name: name == "pip")
    with pytest.raises(SiteError, match=r"lacks jupyterlite_core.*\[site\]"):
        external_tools.require_all()


def test_a_port_that_is_taken_is_named(guesslib_command):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = guesslib_command("site", "new", "--port", port)
    assert done.returncode == 2
    assert f"Port {port} cannot be used" in done.stderr


def test_a_wheel_that_was_tampered_with_is_refused(monkeypatch, tmp_path):
    (tmp_path / "wheels.txt").write_text(f"comm==0.2.3 --hash=sha256:{'0' * 64}")
    (tmp_path / "comm-0.2.3-py3-none-any.whl").write_bytes(b"something else")
    monkeypatch.setattr(downloads, "PINS", tmp_path)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    with pytest.raises(SiteError, match="(?s)pip could not download.*DO NOT MATCH THE HASHES"):
        downloads.wheels(tmp_path / "downloads")


def test_npm_follows_the_users_settings(monkeypatch, tmp_path):
    if not shutil.which("npm"):
        lacking("npm was not found")
    monkeypatch.setenv("npm_config_offline", "true")
    monkeypatch.setenv("npm_config_cache", str(tmp_path / "empty"))
    with pytest.raises(SiteError, match="(?s)npm could not download.*ENOTCACHED"):
        downloads.node_modules(tmp_path / "downloads")


@pytest.mark.parametrize("pins", [downloads.PINS, downloads.files.DIRECTORY / "pins"])
def test_every_npm_package_has_a_hash_and_no_address(pins):
    packages = json.loads((pins / "package-lock.json").read_bytes())["packages"]
    pinned = [package for path, package in packages.items() if path]
    assert {("integrity" in one, "resolved" in one) for one in pinned} == {(True, False)}


def test_a_newer_site_replaces_only_the_last_one(tmp_path):
    def publish(*names):
        built = tmp_path / "built"
        built.mkdir(exist_ok=True)
        for name in names:
            (built / name).write_text(" ".join(names))
        build.move_in(built, tmp_path / "site")

    publish("index.html", "old.js")
    (tmp_path / "site/CNAME").write_text("mine")
    publish("index.html", "new.js")
    files = {path.name: path.read_text() for path in tmp_path.glob("site/[!.]*")}
    assert files == {
        "CNAME": "mine",
        "index.html": "index.html new.js",
        "new.js": "index.html new.js",
    }
    with pytest.raises(SiteError, match="CNAME is in the way"):
        publish("CNAME")
    assert (tmp_path / "site/CNAME").read_text() == "mine"
