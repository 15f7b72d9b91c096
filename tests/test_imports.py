"""Imports run one way, and nothing heavy is loaded until it is needed."""

import ast
import subprocess
import sys
from collections import defaultdict
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

import guesslib

PACKAGE = Path(guesslib.__file__).parent
# A part may import from lower layers and from itself.
LAYERS = [
    {"encoding", "errors", "filesystem", "formatting", "game", "import_path", "templates"},
    {"runner"},
    {"checker"},
    {"course"},
    {"answers"},
    {"notebook", "grading", "jupyterlab"},
    {"site"},
    {"cli"},
    {"__main__", "__init__"},
]
HEIGHT = {part: height for height, layer in enumerate(LAYERS) for part in layer}
HEAVY = {"IPython", "anywidget", "ipywidgets", "jinja2", "nbformat", "pytest", "zmq"}


def imports():
    """(file, its part of the package, a name that it imports), also from inside functions."""
    for path in sorted(PACKAGE.rglob("*.py")):
        parts = path.relative_to(PACKAGE).with_suffix("").parts
        package = ".".join(["guesslib", *parts[:-1]])
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from ((path, parts[0], alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                module = resolve_name("." * node.level + (node.module or ""), package)
                yield from ((path, parts[0], f"{module}.{alias.name}") for alias in node.names)


def test_imports_run_one_way():
    wrong = []
    for path, part, name in imports():
        if name.startswith("guesslib."):
            target = name.split(".")[1]
            if target != part and HEIGHT.get(target, HEIGHT["__init__"]) >= HEIGHT[part]:
                wrong.append(f"{path} imports {name}")
    assert wrong == []


def test_no_module_of_the_checker_is_in_an_import_cycle():
    needs = defaultdict(set)
    for path, part, name in imports():
        if part == "checker" and name.startswith("guesslib.checker."):
            module = ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
            needs[module] |= {name, name.rpartition(".")[0]}
    assert list(TopologicalSorter(needs).static_order())


def test_the_checkers_jobs_import_one_way():
    jobs = ["nlp", "execution", "comparison", "discovery", "requirement", "requirements"]
    pairs = {
        (path.relative_to(PACKAGE).with_suffix("").parts[1], name.split(".")[2])
        for path, part, name in imports()
        if part == "checker" and name.startswith("guesslib.checker.")
    }
    assert [p for p in pairs if set(p) <= set(jobs) and jobs.index(p[0]) < jobs.index(p[1])] == []


def test_the_runner_and_the_game_need_only_the_standard_library():
    used = {name.split(".")[0] for _, part, name in imports() if part in ("runner", "game")}
    assert used - sys.stdlib_module_names == {"guesslib"}


def loaded_by(code):
    program = f"{code}\nimport sys\nprint(*sys.modules, file=sys.stderr)"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return set(done.stderr.split())


def test_importing_the_package_loads_nothing_else():
    loaded = loaded_by("import guesslib")
    assert {name for name in loaded if name.startswith("guesslib")} == {"guesslib"}
    assert not loaded & HEAVY


@pytest.mark.parametrize(
    "code",
    [
        "import guesslib; guesslib.check('phase-1', 'print(gess)')",
        "from guesslib.cli.main import main; main(['solution', 'phase-1'])",
    ],
)
def test_a_terminal_never_waits_for_jupyter(code):
    assert not loaded_by(code) & HEAVY
