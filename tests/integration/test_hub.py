"""The course on a real JupyterHub, which listens on loopback only."""

import json
import os
import secrets
import socket
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from guesslib.course import BUILTIN_CATALOG, handout
from tests.browser.lab import PATIENCE, Lab, Server, write_settings

PASSWORD = secrets.token_hex(16)
LOOPBACK = "127.0.0.1"


def free_addresses(count):
    with ExitStack() as stack:
        servers = [stack.enter_context(socket.create_server((LOOPBACK, 0))) for _ in range(count)]
        return [f"http://{LOOPBACK}:{server.getsockname()[1]}/" for server in servers]


@pytest.fixture
def hub(tmp_path):
    """The address of a hub. Each user's home is a folder in `tmp_path`."""
    public, internal, proxy = free_addresses(3)
    config = {
        "JupyterHub": {
            "bind_url": public,
            "hub_bind_url": internal,
            "authenticator_class": "dummy",
            "spawner_class": "simple",
        },
        "ConfigurableHTTPProxy": {"api_url": proxy.rstrip("/")},
        "DummyAuthenticator": {"password": PASSWORD},
        "Spawner": {
            "args": ["--allow-root", "--LabApp.expose_app_in_browser=True"],
            "http_timeout": PATIENCE,
        },
        "SimpleLocalProcessSpawner": {"home_dir_template": str(tmp_path / "{username}")},
    }
    (tmp_path / "hub.json").write_text(json.dumps(config), encoding="utf-8")
    command = [sys.executable, "-m", "jupyterhub", "--config=hub.json"]
    env = os.environ | {"PYTHONPATH": ""}  # learners get the installed course, not this checkout
    log = tmp_path / "hub.log"
    with log.open("wb") as output:
        process = subprocess.Popen(command, cwd=tmp_path, env=env, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + PATIENCE
        while "JupyterHub is now running" not in (said := log.read_text("utf-8", "replace")):
            assert process.poll() is None and time.monotonic() < deadline, said
            time.sleep(0.1)
        yield public
    finally:
        process.terminate()  # the hub then stops its proxy and its users' servers
        process.wait(PATIENCE)


def log_in(page, hub, home):
    write_settings(home / ".jupyter")
    page.goto(hub)
    page.get_by_label("Username").fill(home.name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    expect(page.locator(".jp-Launcher")).to_be_visible()
    server = Server(f"{hub}user/{home.name}/", token="", root=home)  # the login's cookie serves
    return Lab(server, page, home)


def test_a_learner_logs_in_gets_the_lessons_and_passes_a_step(hub, chromium, tmp_path):
    page = chromium.new_page()
    page.set_default_timeout(PATIENCE * 1000)
    lab = log_in(page, hub, tmp_path / "learner")

    lab.notebook("%run -m guesslib handout guess-the-number")
    expect(lab.run(0)).to_contain_text("guess-the-number")
    lab.folder /= "guess-the-number"
    assert len(list(lab.folder.glob("*.ipynb"))) == len(handout.lessons())

    lab.open("02-phase-2.ipynb")
    solution = BUILTIN_CATALOG["phase-2"].solution
    answer = lab.run("%%exercise", f"%%exercise phase-2\n{solution.replace('42', '41')}")
    expect(answer.locator(".gl-fail")).to_contain_text("The game that I played")

    lab.run("%%exercise", f"%%exercise phase-2\n{solution}")
    expect(answer.locator(".gl-pass")).to_be_visible()
    answer.get_by_role("textbox").fill("42")
    page.keyboard.press("Enter")
    expect(answer.locator("kbd")).to_have_text(["42"])
    expect(answer).to_contain_text("The program has finished")
    assert (lab.folder / "games/phase-2.py").read_text("utf-8") == solution

    answer.get_by_role("link", name="Phase 3").click()
    expect(page.get_by_role("tab", name="03-phase-3.ipynb")).to_be_visible()
