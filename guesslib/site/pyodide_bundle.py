"""The site's Python: Pyodide, and archives of all that the kernel and the runner import.

They are compiled here, by that same Pyodide under Node.js. Compiling them in the browser would
take most of the wait for each kernel.
"""

import json
import re
import shutil
import tarfile
import zipfile
from collections.abc import Iterable, Iterator
from io import BytesIO
from pathlib import Path

from guesslib.runner.webassembly.files import SHARED_MODULES, pack_worker
from guesslib.site import external_tools

_COMPILER = Path(__file__).parent / "compiler"
_CORE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
_KERNEL_WHEEL = re.compile(r".*/pypi/(ipykernel|piplite|pyodide_kernel)-[^/]*\.whl")
_UNUSED = re.compile(
    r"""[^/]*\.data/ | .*\.(so|c|pyi)$ | .*/(tests|labextension|nbextension)/
    | jupyterlite_pyodide_kernel | jupyterlab_widgets
    | pygments/lexers/(?!(__init__|_mapping|python|special)\.py)
    | wcwidth/table_grapheme_overrides/_known_
    | guesslib/site/.*/ | guesslib/runner/webassembly/.*/
    | guesslib/(answers|grading)/ | IPython/sphinxext/""",
    re.VERBOSE,
)


def write(folder: Path, pyodide: Path, wheels: Iterable[Path], scratch: Path) -> str:
    """Fill a new folder. Returns the version of its Python."""
    folder.mkdir()
    for name in _CORE:
        shutil.copyfile(pyodide / name, folder / name)
    for module in SHARED_MODULES.glob("*.mjs"):
        shutil.copyfile(module, folder / module.name)
    # With no packages listed, an `import numpy` in a cell asks nobody for anything.
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    (folder / "pyodide-lock.json").write_text(json.dumps(lock), encoding="utf-8")

    scratch.mkdir()
    shutil.copyfile(pyodide / "python_stdlib.zip", scratch / "python_stdlib.zip")
    files = dict(file for wheel in wheels for file in _files_in(wheel.read_bytes()))
    _archive(scratch / "packages.zip", files)
    (scratch / "runner.zip").write_bytes(pack_worker())
    external_tools.run(
        "node",
        *(_COMPILER / "run.mjs", pyodide, scratch, folder),
        cwd=scratch,
        failure="Node.js could not run Pyodide. It must be version 26 or newer.",
    )
    _tighten(folder / "packages.zip")
    return str(lock["info"]["python"])


def _files_in(wheel: bytes) -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(BytesIO(wheel)) as archive:
        for name in archive.namelist():
            if _KERNEL_WHEEL.fullmatch(name):  # JupyterLite keeps these inside its extension
                yield from _files_in(archive.read(name))
            elif not (_UNUSED.match(name) or name.endswith("/")):
                yield name, archive.read(name)


def _archive(path: Path, files: dict[str, bytes]) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)


def _tighten(path: Path) -> None:
    """Replace a zip with a .tar.xz, which is two fifths smaller."""
    with zipfile.ZipFile(path) as old, tarfile.open(path.with_suffix(".tar.xz"), "w:xz") as new:
        for entry in old.infolist():
            header = tarfile.TarInfo(entry.filename)
            header.size = entry.file_size
            new.addfile(header, old.open(entry))
    path.unlink()
