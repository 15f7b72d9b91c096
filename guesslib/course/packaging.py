"""Packs the guesslib that is running as a wheel. An installed package has no source to build."""

import shutil
import subprocess
import sys
from importlib.metadata import distribution
from pathlib import Path

from guesslib.course import handout

PACKAGE = Path(__file__).parents[1]
LAB_EXTENSION = PACKAGE / "notebook" / "labextension"
_WHEEL = "Wheel-Version: 1.0\nGenerator: guesslib\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
_METADATA = ("METADATA", "entry_points.txt", "licenses/LICENSE")


def pack(folder: Path) -> Path:
    """Make the wheel in a new folder."""
    installed = distribution("guesslib")
    tree, name = folder / "tree", f"guesslib-{installed.version}"
    litter = shutil.ignore_patterns("__pycache__", ".*")
    shutil.copytree(PACKAGE, tree / "guesslib", ignore=litter, copy_function=shutil.copyfile)

    added = {f"guesslib/course/notebooks/{one.name}": one.read_bytes() for one in handout.lessons()}
    startup = PACKAGE / "notebook" / "startup.py"
    added[f"{name}.data/data/etc/ipython/startup/50-guesslib.py"] = startup.read_bytes()
    for path in filter(Path.is_file, LAB_EXTENSION.rglob("*")):
        target = (
            f"share/jupyter/labextensions/guesslib/{path.relative_to(LAB_EXTENSION).as_posix()}"
        )
        added[f"{name}.data/data/{target}"] = path.read_bytes()
    added[f"{name}.dist-info/WHEEL"] = _WHEEL.encode()
    for file in _METADATA:
        added[f"{name}.dist-info/{file}"] = (installed.read_text(file) or "").encode()
    for file, content in added.items():
        (tree / file).parent.mkdir(parents=True, exist_ok=True)
        (tree / file).write_bytes(content)

    command = [sys.executable, "-m", "wheel", "pack", tree.name]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise OSError(f"wheel could not pack guesslib. {done.stderr.strip()}")
    (wheel,) = folder.glob("*.whl")
    return wheel
