"""Each row of the rescue table in "start here", followed with the keyboard and the menus.

The desktop and the site run the same checks, each on one open "start here".
"""

import json
import re

from playwright.sync_api import expect

from guesslib.course import BUILTIN_CATALOG, handout

PLAIN_CELL = "your first program"
ANSWER = f"%%exercise phase-1\n{BUILTIN_CATALOG['phase-1'].solution}"


def list_rows():
    """Return the first column of the table."""
    cells = json.loads((handout.course_folder() / handout.START_HERE).read_bytes())["cells"]
    (table,) = [text for cell in cells if "| If this happens" in (text := "".join(cell["source"]))]
    return re.findall(r"^\| (.*?) \|", table, re.MULTILINE)[1:]


def choose_menu_item(lab, menu, item):
    lab.page.locator(".lm-MenuBar-itemLabel").get_by_text(menu, exact=True).click()
    lab.page.locator(".lm-Menu-itemLabel").get_by_text(re.compile(f"^{item}…?$")).click()


def run_cell(lab, which, source=None):
    """Press Shift+Enter in a cell, after pasting `source` over its code. Return its output."""
    index = lab.index(which)
    lab.cell(index).locator(".cm-content").click()
    if source is not None:
        lab.page.keyboard.press("Control+a")
        lab.page.keyboard.insert_text(source)
    lab.page.keyboard.press("Shift+Enter")
    return lab.output(index)


def add_cell(lab):
    """Add an empty cell at the end of the notebook. Return its index."""
    lab.page.get_by_text("Click to add a cell.").click()
    return len(lab.sources()) - 1


def run_set_up_cell(lab):
    run_cell(lab, "import guesslib")
    expect(lab.cell("import guesslib").locator(".jp-InputPrompt")).to_have_text(re.compile(r"\d"))


def restart_kernel(lab):
    choose_menu_item(lab, "Kernel", "Restart Kernel")
    lab.page.evaluate("""() => {
        const { sessionContext } = jupyterapp.shell.currentWidget;
        window.isRestarting = false;
        sessionContext.statusChanged.connect((_, status) => {
            window.isRestarting ||= status === "restarting";
        });
    }""")
    lab.page.locator(".jp-Dialog .jp-mod-accept").click()
    lab.page.wait_for_function("isRestarting")
    lab.wait_for_kernel()


def check_text_cell_renders_again(lab):
    heading = lab.page.get_by_role("heading", name="Python skips your notes")
    heading.dblclick()
    expect(heading).to_be_hidden()
    lab.page.keyboard.press("Shift+Enter")
    expect(heading).to_be_visible()


def check_typing_is_undone(lab):
    before = lab.sources()
    lab.type_at_end(PLAIN_CELL, "x")
    assert lab.sources() != before
    lab.page.keyboard.press("Control+z")
    assert lab.sources() == before


def check_cell_operation_is_undone(lab):
    before = lab.sources()
    index = lab.index(PLAIN_CELL)
    for keys, changed in (("dd", ".jp-Cell"), ("m", ".jp-CodeCell")):
        cells = lab.page.locator(f".jp-NotebookPanel:visible {changed}")
        lab.cell(index).locator(".jp-InputPrompt").click()
        lab.page.keyboard.type(keys, delay=50)
        expect(cells.filter(has_text=PLAIN_CELL)).to_have_count(0)
        choose_menu_item(lab, "Edit", "Undo Cell Operation")
        expect(lab.cell(index).and_(lab.page.locator(".jp-CodeCell"))).to_contain_text(PLAIN_CELL)
        assert lab.sources() == before


def check_magic_line_is_named(lab):
    index = lab.index("%%console")
    original = lab.sources()[index]
    expect(run_cell(lab, index, 'print("Mended!")')).to_contain_text("Type %%console on a line")
    expect(run_cell(lab, index, "%%consle\nprint(1)")).to_contain_text("that line to %%console")
    run_cell(lab, index, original)
    index = add_cell(lab)
    for line in ("%%exercise phase-2", "%%predict mine"):
        run_cell(lab, index, f"{line}\nprint(1)").locator(".gl").wait_for()
        expect(run_cell(lab, index, "print(1)")).to_contain_text(f"Type {line} on a line")


def check_passing_game_is_brought_back(lab):
    index = add_cell(lab)
    expect(run_cell(lab, index, ANSWER).locator(".gl-pass")).to_be_visible()
    output = run_cell(lab, index, f"{ANSWER}oops")
    output.get_by_role("button", name="Bring back my passing game").click()
    expect(output).to_contain_text("back in the cell")
    expect(run_cell(lab, index).locator(".gl-pass")).to_be_visible()


def check_set_up_cell_defines_guesslib(lab):
    run_cell(lab, add_cell(lab), "del guesslib")
    expect(run_cell(lab, "guesslib.progress")).to_contain_text("NameError")
    run_set_up_cell(lab)
    expect(run_cell(lab, "guesslib.progress")).to_contain_text("Your progress")


def check_game_answers_again(lab):
    index = add_cell(lab)
    game = run_cell(lab, index, 'guesslib.play("phase-2")')
    expect(game.get_by_role("textbox")).to_be_visible()
    restart_kernel(lab)
    expect(game.locator(".gl-asleep")).to_be_visible()
    run_set_up_cell(lab)
    run_cell(lab, index).get_by_role("textbox").press_sequentially("42\n")
    expect(game).to_contain_text("You got it")


def check_endless_cell_is_stopped(lab):
    index = add_cell(lab)
    prompt = lab.cell(index).locator(".jp-InputPrompt")
    expect(run_cell(lab, index, "print(6 * 7)\nwhile True: pass")).to_contain_text("42")
    expect(prompt).to_contain_text("*")
    choose_menu_item(lab, "Kernel", "Interrupt Kernel")
    expect(prompt).not_to_contain_text("*")

    # One long built-in call cannot be interrupted on the site, and holds back unsent output.
    source = "import time\nprint(7 * 8, flush=True)\ntime.sleep(0.5)\nsum(range(10**12))"
    expect(run_cell(lab, index, source)).to_contain_text("56")
    restart_kernel(lab)
    expect(prompt).not_to_contain_text("*")
    expect(run_cell(lab, index, "print(8 * 9)")).to_contain_text("72")


def check_restart_clears_memory_and_keeps_text(lab):
    index = add_cell(lab)
    expect(run_cell(lab, index, "print = 6 * 7\nprint")).to_contain_text("42")
    before = lab.sources()
    restart_kernel(lab)
    assert lab.sources() == before
    run_set_up_cell(lab)
    expect(run_cell(lab, index, "print(7 * 8)")).to_contain_text("56")


CHECKS = {
    "A text cell turns into odd symbols": check_text_cell_renders_again,
    "You typed something that you regret": check_typing_is_undone,
    "A cell vanished or changed as you typed": check_cell_operation_is_undone,
    "A cell's `%%` line is gone or broken": check_magic_line_is_named,
    "You broke a game that had passed": check_passing_game_is_brought_back,
    "Python has never heard of `guesslib`": check_set_up_cell_defines_guesslib,
    "A game ignores you": check_game_answers_again,
    "A cell shows `[*]` and never finishes": check_endless_cell_is_stopped,
    "Nothing makes sense any more": check_restart_clears_memory_and_keeps_text,
}
