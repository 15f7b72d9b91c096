"""Whatever a learner does, in whatever order, every game that has passed can be had back."""

import os
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

import nbformat
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from guesslib.course import BUILTIN_CATALOG, handout
from guesslib.notebook import api, passed_games

STEPS = ["phase-1", "phase-2"]
WRECKS = ["print('oops'\n", "print(1)\n"]

steps = st.sampled_from(STEPS)
tabs = st.sampled_from([0, 1])
versions = st.integers(0, 3)
wrecks = st.sampled_from(WRECKS)


def passing(step, version):
    return f"{BUILTIN_CATALOG[step].solution}# version {version}\n"


@dataclass
class Kernel:
    """The notebook that a tab has open, and what its kernel remembers."""

    notebook: str
    lesson: object = None
    statuses: dict = field(default_factory=dict)


class Learner(RuleBasedStateMachine):
    """Has two tabs on each lesson. Their kernels take turns in one shell."""

    def __init__(self, run_cell, folder):
        super().__init__()
        self.run_cell = run_cell
        self.folder = Path(tempfile.mkdtemp(dir=folder))
        os.chdir(self.folder)
        self.kernels = {}
        self.passed = {step: set() for step in STEPS}
        for step in STEPS:
            handout.restore(step, self.folder)
            for tab in (0, 1):
                self.restart(step, tab)

    def run(self, step, tab, cell):
        kernel = self.kernels[step, tab]
        os.environ["JPY_SESSION_NAME"] = kernel.notebook
        api.current, passed_games.statuses = kernel.lesson, kernel.statuses
        shown = self.run_cell(cell)
        kernel.lesson = api.current
        return shown

    def answer(self, step, tab, program):
        shown = self.run(step, tab, f"%%exercise {step}\n{program}")
        if program and "by hand" not in shown.text:
            assert self.read(f"{step}.py") == program
        return shown

    def read(self, name):
        file = self.folder / "games" / name
        return file.read_text("utf-8") if file.exists() else None

    def assert_offers_a_pass(self, shown, button, step):
        shown.widget.receive({"do": button})
        program = shown.widget.sent[-1]["program"]
        assert f"{program}\n" in [passing(step, version) for version in range(4)]

    @rule(step=steps, tab=tabs)
    def restart(self, step, tab):
        self.kernels[step, tab] = Kernel(handout.lesson_file(step))

    @rule(step=steps, tab=tabs)
    def set_up(self, step, tab):
        self.run(step, tab, f"guesslib.lesson({step!r})")

    @rule(step=steps, tab=tabs, version=versions)
    def pass_a_step(self, step, tab, version):
        program = passing(step, version)
        assert "gl-pass" in self.answer(step, tab, program).html
        assert self.read(f"passed/{step}.py") == program
        self.passed[step].add(program)

    @rule(step=steps, tab=tabs, program=wrecks | st.just(""))
    def wreck(self, step, tab, program):
        shown = self.answer(step, tab, program)
        if self.passed[step]:
            assert "Bring back my" in shown.widget.frame
            self.assert_offers_a_pass(shown, "last-pass", step)

    @rule(step=steps, program=wrecks)
    def wreck_and_save_without_running(self, step, program):
        notebook = nbformat.read(handout.lesson_file(step), 4)
        first_line = f"%%exercise {step}\n"
        cell = next(cell for cell in notebook.cells if cell.source.startswith(first_line))
        cell.source = first_line + program
        nbformat.write(notebook, handout.lesson_file(step))

    @rule(step=steps)
    def restore_and_open_the_old_copy(self, step):
        shown = self.run(step, 0, f"guesslib.restore({step!r})")
        self.kernels[step, 1] = Kernel(shown.text.split("`")[3])

    @rule(step=steps, name=st.sampled_from(["{}.py", "passed/{}.py"]), edit=wrecks | versions)
    def edit_by_hand(self, step, name, edit):
        file = self.folder / "games" / name.format(step)
        if file.exists():
            file.write_text(edit if edit in WRECKS else passing(step, edit), encoding="utf-8")

    @rule(tab=tabs, edit=wrecks | versions)
    def paste_into_the_next_lesson(self, tab, edit):
        before = self.read("phase-1.py"), self.read("passed/phase-1.py")
        program = edit if edit in WRECKS else passing("phase-1", edit)
        assert "another lesson" in self.run("phase-2", tab, f"%%exercise phase-1\n{program}").text
        assert (self.read("phase-1.py"), self.read("passed/phase-1.py")) == before
        self.passed["phase-1"] |= {program} - set(WRECKS)

    @rule(tab=tabs)
    def start_from_the_last_step(self, tab):
        shown = self.answer("phase-2", tab, "")
        if self.passed["phase-1"]:
            self.assert_offers_a_pass(shown, "last-step", "phase-1")

    @invariant()
    def every_pass_is_kept_and_on_the_map(self):
        lines = self.run("phase-1", 0, "guesslib.progress()").text.splitlines()
        for step, line in zip(STEPS, lines, strict=False):
            assert self.passed[step] <= set(passed_games.every(step))
            assert "(done" in line or not self.passed[step]


def test_no_order_of_mishaps_loses_a_passing_game(run_cell, folder, monkeypatch):
    # The learner changes these, and monkeypatch puts them back.
    monkeypatch.setenv("JPY_SESSION_NAME", "")
    monkeypatch.setattr(passed_games, "statuses", {})
    seeded = settings(
        derandomize=True, database=None, deadline=None, max_examples=25, stateful_step_count=25
    )
    run_state_machine_as_test(lambda: Learner(run_cell, folder), settings=seeded)
