"""An IPython shell in an empty folder, which keeps what a cell shows."""

from dataclasses import dataclass
from types import SimpleNamespace

import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from traitlets.config import Config

from guesslib.notebook import api, magic_diagnostics, magics, passed_games, saved_games
from guesslib.notebook.widgets import exercise
from guesslib.notebook.widgets.base import Widget


@dataclass
class Shown:
    html: str
    text: str
    widget: Widget | None


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A learner's folder, in which games/ is in use as it is outside pytest."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(saved_games, "in_use", lambda: True)
    return tmp_path


@pytest.fixture(scope="module")
def shell(tmp_path_factory):
    config = Config({"HistoryManager": {"enabled": False}})
    shell = InteractiveShell.instance(config=config, ipython_dir=str(tmp_path_factory.mktemp("ip")))
    magics.load_ipython_extension(shell)
    yield shell
    shell.restore_sys_module_state()
    InteractiveShell.clear_instance()


@pytest.fixture
def run_cell(shell, folder, monkeypatch):
    """Runs a cell, which must not end in an error, and returns what it showed."""
    monkeypatch.setattr(api, "current", None)
    monkeypatch.delenv("JPY_SESSION_NAME", raising=False)
    exercise.places.clear()
    magic_diagnostics.last_run.clear()
    passed_games.statuses.clear()
    widgets = []

    def keep(widget):
        widget.sent = []
        widget.send = widget.sent.append
        widgets.append(widget)

    monkeypatch.setattr(Widget, "show", keep)
    shell.run_cell("import guesslib")

    def run(cell, id=None):
        request = {"metadata": {"cellId": id}}  # as JupyterLab sends it
        shell.kernel = SimpleNamespace(get_parent=lambda: request)
        widgets.clear()
        with capture_output() as captured:
            shell.run_cell(cell).raise_error()
        bundles = [output.data for output in captured.outputs]
        return Shown(
            "".join(bundle.get("text/html", "") for bundle in bundles),
            captured.stdout + "\n".join(bundle["text/plain"] for bundle in bundles),
            widgets[-1] if widgets else None,
        )

    return run
