"""JupyterLab, set up for the course: `guesslib lab`.

Its settings live in a temporary folder that Jupyter is told about, so the user's own
configuration is never written to, and an option on the command line still wins.
"""

import json
import os
import signal
import sysconfig
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import zmq
from ipykernel.kernelspec import get_kernel_dict
from jupyter_server.services.kernels.kernelmanager import MappingKernelManager
from jupyterlab.labapp import LabApp

from guesslib.course.handout import START_HERE

PREFERENCES = {
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 20},
    # Errors and the stepper name a line by its number.
    "@jupyterlab/notebook-extension:tracker": {"codeCellConfig": {"lineNumbers": True}},
}
WELCOME = """\
JupyterLab is starting. If no browser opens, use an address from below.
Your notebooks are in {folder}
Leave this window open while you work. To finish, save your notebook and press Ctrl-C here."""


def serve(folder: Path, options: Sequence[str]) -> None:
    """Run JupyterLab on "start here" until the user stops it."""
    folder = folder.resolve()
    with tempfile.TemporaryDirectory(prefix="guesslib-", ignore_cleanup_errors=True) as name:
        for file, content in _settings(folder).items():
            path = Path(name, file)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(content), encoding="utf-8")
        _put_first("JUPYTER_CONFIG_PATH", name)
        _put_first("JUPYTER_PATH", name)
        _put_first("PATH", sysconfig.get_path("scripts"))  # for `python` in JupyterLab's terminal
        print(WELCOME.format(folder=folder), flush=True)
        _run(list(options))
    print("\nJupyterLab has stopped. Run the same command to carry on.")


def _run(options: list[str]) -> None:
    server = LabApp.initialize_server(options)  # type: ignore[no-untyped-call]
    if not server.identity_provider.token_generated:
        print(server.display_url, flush=True)  # Jupyter prints it only with a token of its own
    # Jupyter's own Ctrl-C asks a question that times out, or leaves without closing the kernels.
    signal.signal(signal.SIGINT, lambda *_: server.stop(from_signal=True))
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, signal.getsignal(signal.SIGINT))  # the window was closed
    server.start()


def _settings(folder: Path) -> dict[str, Any]:
    server: dict[str, Any] = {
        "ServerApp": {
            "root_dir": str(folder),
            "allow_root": True,
            "log_level": "ERROR",  # routine warnings look like trouble to a beginner
        },
        "LabApp": {
            "default_url": f"/lab/tree/{START_HERE}",
            "workspaces_dir": str(folder / ".jupyter" / "workspaces"),  # which tabs were open
            "extension_manager": "readonly",
            "news_url": None,
            "log_level": "ERROR",
        },
    }
    if zmq.has("curve") and hasattr(MappingKernelManager, "transport_encryption"):
        server["MappingKernelManager"] = {"transport_encryption": "auto"}  # else each kernel warns
    return {
        "jupyter_server_config.json": server,
        "labconfig/default_setting_overrides.json": PREFERENCES,
        # The lessons ask for "python3", and the user may have given that name to another Python.
        "kernels/python3/kernel.json": get_kernel_dict(),
    }


def _put_first(variable: str, folder: str) -> None:
    os.environ[variable] = os.pathsep.join(filter(None, [folder, os.environ.get(variable)]))
