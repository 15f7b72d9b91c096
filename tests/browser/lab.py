"""Drives real JupyterLab in Chromium, for the browser tests and for tools/take_screenshot.py."""

import json
import os
import re
import secrets
import shutil
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import nbformat

from guesslib.jupyterlab import PREFERENCES

PATIENCE = 120  # seconds; only a failing test waits this long
KEY_DELAY = 30  # milliseconds
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "docmanager-extension/plugin": {"autosave": False},
    "notebook-extension/tracker": {
        **PREFERENCES["@jupyterlab/notebook-extension:tracker"],
        "windowingMode": "none",  # otherwise cells that are out of sight are not on the page
    },
}
OURS = ".gl, .gl-output, .gl-asleep"
PRACTICE = re.compile(r"%%exercise \w+-\d+[a-z]")


def find_chromium():
    """The browser that GUESSLIB_CHROMIUM names, or else one on PATH."""
    chosen = os.environ.get("GUESSLIB_CHROMIUM")
    return next(filter(None, map(shutil.which, [chosen] if chosen else BROWSERS)), None)


@dataclass(frozen=True)
class Server:
    """A running JupyterLab, and the folder that it serves."""

    url: str
    token: str
    root: Path

    def call(self, path, method="GET"):
        headers = {"Authorization": f"token {self.token}"}
        request = urllib.request.Request(self.url + path, headers=headers, method=method)
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(request, timeout=PATIENCE) as response:
            return json.loads(response.read() or "null")

    def stop_kernels(self):
        for session in self.call("api/sessions"):
            self.call(f"api/sessions/{session['id']}", "DELETE")


def write_settings(config):
    """Put the tests' settings for JupyterLab in this Jupyter configuration folder."""
    for name, values in SETTINGS.items():
        file = config / "lab/user-settings/@jupyterlab" / f"{name}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values), encoding="utf-8")


@contextmanager
def serve(folder):
    """Run JupyterLab with its files, settings and log in `folder`, and none of the user's."""
    root = folder / "root"
    root.mkdir()
    write_settings(folder / "config")
    # Kernels must not know that they are under pytest, or they would leave games/ alone.
    env = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    env |= {
        f"JUPYTER_{kind.upper()}_DIR": str(folder / kind) for kind in ("config", "data", "runtime")
    }
    env |= {"IPYTHONDIR": str(folder / "ipython"), "JUPYTER_TOKEN": secrets.token_hex(16)}
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--port=0",
        "--expose-app-in-browser",
    ]
    options += ["--LabApp.extension_manager=readonly", "--LabApp.news_url=None"]
    log = folder / "jupyter.log"
    with log.open("wb") as output:
        command = [sys.executable, "-m", "jupyterlab", *options]
        process = subprocess.Popen(command, cwd=root, env=env, stdout=output, stderr=output)
    try:
        yield _when_ready(process, folder, log)
    finally:
        process.terminate()
        try:
            process.wait(PATIENCE)
        except subprocess.TimeoutExpired:
            process.kill()


def _when_ready(process, folder, log):
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        for file in (folder / "runtime").glob("jpserver-*.json"):
            with suppress(OSError, ValueError):
                about = json.loads(file.read_text(encoding="utf-8"))
                server = Server(about["url"], about["token"], folder / "root")
                server.call("api/status")
                return server
        with suppress(subprocess.TimeoutExpired):
            process.wait(0.1)
            break
    raise RuntimeError(f"JupyterLab did not start:\n{log.read_text('utf-8', 'replace')}")


class Lab:
    """One browser tab, on a learner's folder. Cells are found by index or by text in their code."""

    def __init__(self, server, page, folder):
        self.server, self.page, self.folder = server, page, folder

    def notebook(self, *sources, name="test.ipynb"):
        """Open a new notebook of these code cells."""
        cells = [nbformat.v4.new_code_cell(source) for source in sources]
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
        nbformat.write(notebook, self.folder / name)
        self.open(name)

    def open(self, name):
        """Load JupyterLab afresh on a notebook in the folder, and wait for its kernel."""
        path = (self.folder / name).relative_to(self.server.root).as_posix()
        workspace = secrets.token_hex(4)
        self.page.goto(
            f"{self.server.url}lab/workspaces/{workspace}/tree/{path}?token={self.server.token}"
        )
        self.wait_for_kernel(name)
        self.page.evaluate("jupyterapp.restored.then(() => jupyterapp.shell.collapseLeft())")
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def wait_for_kernel(self, name=""):
        self.page.wait_for_function(
            """name => {
                const panel = window.jupyterapp?.shell.currentWidget;
                const kernel = panel?.sessionContext?.session?.kernel;
                return panel?.context?.path.endsWith(name) && panel.context.isReady
                    && kernel?.connectionStatus === "connected" && kernel.status === "idle";
            }""",
            arg=name,
        )

    def command(self, name, cell_index=None, **arguments):
        """Run one of JupyterLab's commands to its end. If it hangs, fail and quote any dialog.

        `cell_index` is activated in the same task, because JupyterLab may move the focus at any
        time: it returns to a cell shortly after that cell's `input()`.
        """
        script = """([name, cellIndex, args, timeout]) => new Promise((resolve, reject) => {
            const notebook = jupyterapp.shell.currentWidget?.content;
            if (cellIndex !== null) notebook.activeCellIndex = cellIndex;
            jupyterapp.commands.execute(name, args).then(() => resolve(), reject);
            const getDialogText = () => document.querySelector(".jp-Dialog")?.innerText;
            setTimeout(() => reject(new Error(`Timed out. Dialog: ${getDialogText()}`)), timeout);
        })"""
        self.page.evaluate(script, [name, cell_index, arguments, 2 * PATIENCE * 1000])

    def sources(self):
        return self._with_notebook("notebook.widgets.map(cell => cell.model.sharedModel.source)")

    def index(self, which):
        if isinstance(which, int):
            return which
        code = self._with_notebook("notebook.widgets.map(cell => cell.model.type === 'code')")
        found = [(n, text) for n, text in enumerate(self.sources()) if code[n] and which in text]
        # A plain "%%exercise" means the step's own cell, and not the practice above it.
        return next((n for n, text in found if not PRACTICE.match(text)), found[0][0])

    def cell(self, which):
        panel = self.page.evaluate("jupyterapp.shell.currentWidget.id")
        return self.page.locator(f'[id="{panel}"] .jp-Cell').nth(self.index(which))

    def output(self, which):
        return self.cell(which).locator(".jp-OutputArea")

    def run(self, which, source=None):
        """Run a cell, first replacing its code if a source is given. Returns its output."""
        index = self.index(which)
        if source is not None:
            self._with_notebook(
                f"notebook.widgets[{index}].model.sharedModel.setSource({json.dumps(source)})"
            )
        self.command("notebook:run-cell", index)
        return self.output(index)

    def type_at_end(self, which, text):
        """Click in a code cell, and type at its end one key at a time."""
        self.cell(which).locator(".cm-content").click()
        self.page.keyboard.press("Control+End")
        self.page.keyboard.type(text, delay=KEY_DELAY)

    def get_source(self, which):
        return self.sources()[self.index(which)]

    def wait_until_saved(self):
        self.page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")

    def run_all(self):
        self.command("notebook:run-all-cells")

    def restart_kernel(self):
        self.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        self.wait_for_kernel()

    def theme(self, name):
        """Switch to "Light" or "Dark"."""
        chosen = f'body[data-jp-theme-name="JupyterLab {name}"]'
        if not self.page.locator(chosen).count():
            self.command("apputils:change-theme", theme=f"JupyterLab {name}")
            self.page.locator(chosen).wait_for(state="attached")
            self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def accessibility_faults(self, within=OURS):
        """What axe-core finds serious or critical in what we draw."""
        from axe_playwright_python.sync_playwright import Axe

        found = Axe().run(self.page, context=within).response["violations"]
        return [
            f"{fault['id']}: {node['html']}: " + re.sub(r"\s+", " ", node["failureSummary"])
            for fault in found
            for node in fault["nodes"]
            if fault["impact"] in ("serious", "critical")
        ]

    def _with_notebook(self, expression):
        return self.page.evaluate(
            f"(notebook => {expression})(jupyterapp.shell.currentWidget.content)"
        )
