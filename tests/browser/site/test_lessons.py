"""Every part of a lesson works on the site, and nothing that runs away takes the kernel with it."""

import pytest
from playwright.sync_api import expect

from guesslib.course import BUILTIN_CATALOG, handout
from tests.browser.test_learners_loop import button
from tests.own_exercises import SOCKS

pytestmark = pytest.mark.full

ERRORS = '[data-mime-type="application/vnd.jupyter.stderr"]'


def test_the_root_opens_start_here(shared):
    expect(shared.page.get_by_role("heading", name="Start here")).to_be_visible()


def test_the_reference_game(shared):
    game = shared.scratch('import guesslib\nguesslib.play("phase-2")')
    game.get_by_role("textbox").fill("42")
    shared.page.keyboard.press("Enter")
    expect(game).to_contain_text("You got it")


def test_the_console_and_the_stepper(shared):
    console = shared.scratch("%%console\nprint(input('Name? ') * 2)")
    console.get_by_role("textbox").fill("Zoë")
    shared.page.keyboard.press("Enter")
    expect(console).to_contain_text("ZoëZoë")
    button(console, "Step through").click()
    expect(console).to_contain_text("Line 2 is about to run")


def test_a_bare_input(shared):
    output = shared.start("print(input('Name? ') * 2)")
    shared.page.locator(".jp-Stdin-input").fill("Jo")
    shared.page.keyboard.press("Enter")
    expect(output).to_contain_text("JoJo")


def test_a_pass_shows_in_progress_and_starts_the_next_step(shared):
    solution = BUILTIN_CATALOG["level-1"].solution
    expect(shared.scratch(f"%%exercise level-1\n{solution}")).to_contain_text("You did it!")
    expect(shared.scratch("import guesslib\nguesslib.progress()")).to_contain_text("1 of 6 done")
    bench = shared.scratch("%%exercise level-2")
    button(bench, "Start from my last step").click()
    expect(bench).to_contain_text("now in the cell")
    assert solution.strip() in shared.sources()[-1]


def test_an_instructors_own_exercise_is_checked(shared):
    expect(shared.scratch("%%exercise quiz-2\nprint(input())")).to_contain_text("did not show 24")
    expect(shared.scratch(f"%%exercise quiz-2\n{SOCKS}")).to_contain_text("You did it!")


def test_help_stops_before_the_solution_on_a_site_without_them(shared):
    bench = shared.scratch("%%exercise phase-2")
    for name in ("Help", "Give me a hint", "Show me an example", "Give me a puzzle"):
        button(bench, name).click()
    button(bench, "Check my puzzle").click()
    expect(bench.locator(".gl-unsolved")).to_be_visible()
    expect(button(bench, "solution")).to_have_count(0)


def test_an_answer_is_saved_after_its_folder_was_deleted(shared):
    answer = "%%exercise phase-1\nprint('hello')"
    expect(shared.scratch(answer)).to_contain_text("Not yet")
    shared.page.evaluate("jupyterapp.serviceManager.contents.delete('games')")
    expect(shared.scratch(answer)).to_contain_text("Not yet")
    assert shared.execute("print(open('games/phase-1.py').read())").strip() == "print('hello')"


def test_a_program_finds_neither_the_learners_files_nor_the_last_programs(shared):
    spoiler = "import math\nopen('left.txt', 'w')\nmath.__dict__.clear()\nwhile True: pass"
    expect(shared.scratch(f"%%console\n{spoiler}")).to_contain_text("never ends")
    looker = "import math, os\nprint('found', os.listdir(), os.path.exists('/drive'), math.e > 2)"
    expect(shared.scratch(f"%%console\n{looker}")).to_contain_text("found [] False True")


@pytest.mark.parametrize(
    ("cell", "explanation"),
    [
        ("%%exercise phase-1\nwhile True:\n    pass", "This loop never ends"),
        ("%%exercise phase-1\nwhile True:\n    print('again')", "kept printing"),
        ("%%exercise phase-1\ndef f():\n    f()\nf()", "kept calling"),
        ("%%exercise phase-1\nprint(9**9**9)", "taking too long"),
        ("%%console\nhog = []\nwhile True:\n    hog.append(' ' * 10**7)", "512 MB of memory"),
        ("%%console\nclass A:\n    __repr__ = lambda a: repr(a)\nprint(A())", "ended suddenly"),
        ("while True:\n    pass", "This cell ran for 10 seconds"),
        ("while True:\n    print('again')", "This cell kept printing"),
        ("def f():\n    f()\nf()", "RecursionError"),
        ("hog = ' ' * 2**30", "MemoryError"),
    ],
)
def test_a_runaway_is_stopped_and_the_kernel_lives_on(shared, cell, explanation):
    shared.execute("still = 'here'")
    expect(shared.scratch(cell)).to_contain_text(explanation)
    assert shared.execute("print(still)") == "here\n"
    expect(shared.scratch("%%console\nprint(6 * 7)")).to_contain_text("42")


def test_what_cannot_be_stopped_gets_a_restart_and_loses_nothing(shared, tmp_path):
    stuck = "%%exercise phase-3\nprint(sum(range(10**12)))"
    shared.start(stuck)
    expect(shared.notice("stuck")).to_be_visible()
    assert shared.download(tmp_path).stat().st_size > 0
    shared.press("Restart Python")
    expect(shared.notice("loading")).to_be_visible()
    shared.wait_for_kernel()
    assert shared.sources()[-1] == stuck
    assert "10**12" in shared.execute("print(open('games/phase-3.py').read())")


def test_a_restored_lesson_opens_and_asks_for_a_prediction(shared):
    shared.execute("open('01-phase-1.ipynb', 'w').write('{}')")
    said = shared.scratch('import guesslib\nguesslib.restore("phase-1")')
    expect(said).to_contain_text("01-phase-1-old-1.ipynb")
    shared.command("docmanager:open", path="01-phase-1.ipynb")
    shared.wait_for_kernel("01-phase-1.ipynb")
    # With no set-up cell run, only the notebook's name tells which lesson this is.
    expect(shared.scratch("%%exercise")).to_contain_text("In this lesson")
    question = shared.run("%%predict")
    question.get_by_role("radio").first.check()
    button(question, "Lock in my answer").click()
    expect(question.locator(".gl-revealed")).to_be_visible()


def run_all_without_error(visit, lesson):
    visit.command("docmanager:open", path=lesson)
    visit.wait_for_kernel(lesson)
    visit.run_all()
    panel = visit.page.locator(".jp-NotebookPanel:visible")
    expect(panel.locator(".jp-CodeCell .jp-InputPrompt", has_text="*")).to_have_count(0)
    expect(panel.locator(".jp-OutputArea-output")).not_to_have_count(0)
    expect(panel.locator(ERRORS)).to_have_count(0)


def test_the_closing_notebook_draws_its_plots(shared):
    run_all_without_error(shared, "21-can-you-always-win.ipynb")
    plot = shared.output("compare_strategies").get_by_role("img").first
    assert plot.evaluate("image => image.decode().then(() => image.naturalWidth)") > 0


def test_a_fourth_notebook_closes_the_one_that_was_left_longest(shared):
    for lesson in handout.lessons()[:4]:
        shared.command("docmanager:open", path=lesson.name)
        expect(shared.page.get_by_role("tab", name=lesson.name)).to_be_visible()
    expect(shared.page.get_by_role("tab", name=".ipynb")).to_have_count(3)
    expect(shared.page.get_by_role("tab", name="00-start-here")).to_have_count(0)


def test_every_lesson_runs_offline(visit):
    visit.open()
    visit.go_offline()
    visit.open()
    for lesson in handout.lessons():
        run_all_without_error(visit, lesson.name)
