"""JupyterLite itself, with the lessons and the course's settings."""

import json
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from guesslib.jupyterlab import PREFERENCES
from guesslib.site import external_tools

_EXTENSIONS = ("anywidget-", "jupyterlab_widgets-", "jupyterlite_pyodide_kernel-")
_PREFERENCES = {
    "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 2},
    # Each kernel holds two Pythons, and a tablet has little memory.
    "@jupyterlab/notebook-extension:tracker": {"kernelShutdown": True},
}
_KERNEL = {
    "pyodideUrl": "./course/python.js",
    "disablePyPIFallback": True,
    # python.js brings these, or does without. Named here, they are not looked for.
    "loadPyodideOptions": {
        "packages": [
            "micropip",
            "piplite",
            "ipykernel",
            "comm",
            "pyodide-kernel",
            "jedi",
            "ipython",
        ]
    },
}


def write(folder: Path, wheels: Iterable[Path], scratch: Path) -> None:
    """Build JupyterLite in a new folder. The lessons are in the folder `files` of `scratch`."""
    build = {
        "apps": ["lab"],
        "output_dir": str(folder),
        "federated_extensions": [str(one) for one in wheels if one.name.startswith(_EXTENSIONS)],
        "ignore_sys_prefix": True,
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
        # Where it is installed, the kernel's own add-on would configure the kernel as well.
        "disable_addons": [
            "jupyterlite-pyodide-kernel-piplite",
            "jupyterlite-pyodide-kernel-pyodide",
        ],
    }
    settings = {
        "jupyter_lite_config.json": {"LiteBuildConfig": build},
        "jupyter-lite.json": {"jupyter-lite-schema-version": 0, "jupyter-config-data": _page()},
    }
    for name, content in settings.items():
        (scratch / name).write_text(json.dumps(content), encoding="utf-8")
    external_tools.run_module(
        "jupyterlite_core", "build", cwd=scratch, failure="JupyterLite could not be built."
    )
    shutil.rmtree(folder / "doc", ignore_errors=True)


def _page() -> dict[str, Any]:
    preferences: dict[str, Any] = PREFERENCES
    return {
        "appName": "Guess the Number",
        "exposeAppInBrowser": True,  # for page.js
        "disabledExtensions": [
            "@jupyterlab/extensionmanager-extension",
            "@jupyterlite/apputils-extension:extension-manager-model",
        ],
        "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": _KERNEL},
        "settingsOverrides": {
            plugin: values | _PREFERENCES.get(plugin, {}) for plugin, values in preferences.items()
        },
    }
