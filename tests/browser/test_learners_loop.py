"""What a learner does, in real JupyterLab."""

from playwright.sync_api import expect

from guesslib.course import BUILTIN_CATALOG, handout

SET_UP = 'import guesslib\n\nguesslib.lesson("{}")'
ECHO = "%%console\nwhile True:\n    print('\\033[31mgot\\033[0m', repr(input('Say: ')))"

# The verdict is announced after a delay, which a quick click may beat.
HOLD_THE_SUMMARY = """() => {
    const later = setTimeout;
    window.held = [];
    window.setTimeout = (act, ...rest) =>
        `${act}`.includes("dataset.summary") ? void held.push(act) : later(act, ...rest);
}"""


def button(place, name):
    return place.get_by_role("button", name=name)


def test_a_lesson_from_the_finished_game_to_the_learners_own(lab):
    handout.write(lab.folder)
    lab.open("02-phase-2.ipynb")
    lab.run_all()
    answer = lab.output("%%exercise")
    expect(answer).to_contain_text("Your turn")
    expect(lab.page.locator('[data-mime-type="application/vnd.jupyter.stderr"]')).to_have_count(0)

    reference = lab.output("guesslib.play")
    reference.get_by_role("textbox").fill("42")
    lab.page.keyboard.press("Enter")
    expect(reference).to_contain_text("You got it")

    solution = BUILTIN_CATALOG["phase-2"].solution
    lab.run("%%exercise", f"%%exercise phase-2\n{solution.replace('42', '41')}")
    expect(answer.locator(".gl-fail")).to_contain_text("The game that I played")
    expect(answer.locator(".gl-fail")).to_contain_text("look here")
    expect(answer.locator(".gl-fail")).to_contain_text("42")
    expect(answer.get_by_role("status")).to_contain_text("Not yet")
    button(answer, "Step through my game").click()
    expect(button(answer, "The game shown above")).to_have_attribute("aria-pressed", "true")
    button(answer, "Next line").click()
    expect(answer).to_contain_text("Step 2 of")

    lab.run("%%exercise", f"%%exercise phase-2\n{solution}")
    expect(answer.locator(".gl-pass")).to_be_visible()
    answer.get_by_role("textbox").fill("42")
    lab.page.keyboard.press("Enter")
    expect(answer).to_contain_text("The program has finished")
    assert (lab.folder / "games/phase-2.py").read_text("utf-8") == solution

    answer.get_by_role("link", name="Phase 3").click()
    lab.wait_for_kernel("03-phase-3.ipynb")
    starter = lab.sources()[lab.index("%%exercise")]
    button(lab.run("%%exercise"), "Start from my last step").click()
    expect(lab.output("%%exercise")).to_contain_text("now in the cell")
    assert lab.sources()[lab.index("%%exercise")].split() == f"{starter}\n{solution}".split()


def test_the_console_and_the_stepper_by_keyboard(lab):
    lab.notebook(ECHO)
    console, keys = lab.run(0), lab.page.keyboard
    field = console.get_by_role("textbox", name="Say:")
    field.click()
    keys.type("dd a\n\nbm00\n")  # each is a shortcut, and none waits for the kernel
    expect(console.locator("kbd")).to_have_text(["dd a", "", "bm00"])
    expect(field).to_be_focused()
    expect(console.get_by_text("got", exact=True).first).to_have_css("color", "rgb(255, 143, 133)")
    expect(console.get_by_role("status")).to_contain_text("got 'bm00'")

    keys.press("Tab")
    expect(button(console, "Undo")).to_be_focused()
    keys.type("ddabx\n")
    expect(console.locator("kbd")).to_have_count(2)
    expect(field).to_be_focused()

    button(console, "Step through").press("Enter")
    expect(console).to_contain_text("Line 2 is about to run")
    console.get_by_role("slider").press("End")
    expect(console).to_contain_text("Line 3 is waiting")
    expect(console.get_by_label("Output so far")).to_contain_text("got 'dd a'")
    keys.press("ArrowLeft")
    expect(console.locator(".gl-caption")).to_contain_text("Line 3 is about to run")

    button(console, "Play").press("Enter")
    button(console, "New game").press("Enter")
    expect(console.locator('[data-panel="play"] kbd')).to_have_count(0)
    console.locator(".gl").click(position={"x": 5, "y": 5})
    keys.type("50dd")
    assert lab.sources() == [ECHO]
    keys.press("Escape")
    keys.press("b")
    expect(lab.page.locator(".jp-Cell")).to_have_count(2)


def test_the_puzzle_by_keyboard_and_by_mouse(lab):
    lab.notebook(SET_UP.format("phase-2"), "%%exercise phase-2")
    lab.run_all()
    bench, keys, mouse = lab.output(1), lab.page.keyboard, lab.page.mouse
    for name in ("Help", "Give me a hint", "Show me an example", "Give me a puzzle"):
        button(bench, name).press("Enter")
    expect(bench.get_by_role("group", name="Puzzle", exact=True)).to_be_focused()
    button(bench, "Check my puzzle").click()
    expect(bench.locator(".gl-unsolved")).to_be_visible()

    pieces = bench.locator(".gl-piece")
    first = pieces.first.inner_text()
    start, end = pieces.first.bounding_box(), pieces.last.bounding_box()
    mouse.move(start["x"] + 5, start["y"] + 5)
    mouse.down()
    mouse.move(start["x"] + 35, end["y"] + 10, steps=5)
    mouse.up()
    expect(pieces.last).to_have_text(first)
    expect(pieces.last).to_have_css("--depth", "1")
    bench.locator('[data-key="ArrowLeft"]').last.click()
    expect(pieces.last).to_have_css("--depth", "0")

    lines = BUILTIN_CATALOG["phase-2"].solution.splitlines()
    numbers = bench.locator(".gl-gap .gl-number").all_inner_texts()
    for gap, line in enumerate(lines[int(number) - 1] for number in numbers):
        at = pieces.all_inner_texts().index(line.strip(), gap)
        pieces.nth(at).focus()
        for key in ["ArrowUp"] * (at - gap) + ["ArrowRight"] * (line.index(line.strip()) // 4):
            keys.press(key)
    button(bench, "Check my puzzle").press("Enter")
    expect(bench.locator(".gl-solved")).to_be_visible()

    lab.run(1)
    button(bench, "Check my puzzle").click()
    expect(bench.locator(".gl-solved")).to_be_visible()


def test_starting_from_the_last_step_keeps_what_was_typed(lab):
    typed = "# mine\n%%exercise phase-2\nprint('new')"
    lab.notebook("%%exercise phase-1\nprint('old')", typed)
    lab.page.evaluate(HOLD_THE_SUMMARY)
    lab.run_all()
    start = button(lab.output(1), "Start from my last step")
    start.click()
    expect(lab.output(1).get_by_role("status")).to_contain_text("What you had typed is still there")
    assert lab.page.evaluate("held.map((announce) => announce()).length")
    assert "still there" in lab.output(1).get_by_role("status").text_content()
    start.click()
    expect(lab.output(1).get_by_role("status")).to_contain_text("already in the cell")
    code = [line for line in lab.sources()[1].splitlines() if line and line[0] != "#"]
    assert code == ["%%exercise phase-2", "print('old')", "print('new')"]


def test_an_error_names_the_line_by_the_number_beside_it(lab):
    lab.notebook("%%console\nprint(1)\n\nprint(oops)", "# mine\n%%exercise phase-1\nprint(oops)")
    for index, number in enumerate("43"):
        expect(lab.run(index)).to_contain_text(f"Line {number} of the cell")
        beside = lab.cell(index).locator(".cm-lineNumbers").get_by_text(number, exact=True)
        line = lab.cell(index).locator(".cm-line", has_text="oops")
        assert abs(beside.bounding_box()["y"] - line.bounding_box()["y"]) < 5


def test_a_long_game_is_skipped_to_its_problem_by_keyboard(lab):
    lab.notebook(
        f"%%exercise phase-6\n{BUILTIN_CATALOG['phase-6'].solution.replace('range(4)', 'range(3)')}"
    )
    answer, keys = lab.run(0), lab.page.keyboard
    button(answer, "Step through").press("Enter")
    skip = button(answer, "Skip to the problem")
    expect(skip).to_be_visible()
    button(answer, "Next line").press("Tab")
    keys.press("Enter")
    expect(answer.get_by_label("Output so far").locator("kbd")).to_have_count(3)
    expect(skip).to_be_focused()
    button(answer, "The game I just played").press("Enter")
    expect(skip).to_be_hidden()


def test_code_in_help_wraps_between_words(lab):
    lab.notebook("%%exercise arcade-6")
    answer = lab.run(0)
    for name in ("Help", "a hint", "an example"):
        button(answer, name).click()
    expect(answer.locator(".gl-rung pre").first).to_have_css("word-break", "normal")


def test_a_bare_input_works_as_it_always_does(lab):
    lab.notebook(SET_UP.format("phase-1"), "print(input('Name? ') * 2)")
    lab.run(0)
    lab.cell(1).locator(".cm-content").press("Control+Enter")
    lab.page.locator(".jp-Stdin-input").fill("Jo")
    lab.page.keyboard.press("Enter")
    expect(lab.output(1)).to_contain_text("JoJo")


def test_shift_enter_leaves_the_learner_at_the_game(lab):
    lab.notebook(SET_UP.format("phase-1"), 'guesslib.play("phase-1")', ECHO, "pass")
    lab.run(0)
    before, keys = lab.sources(), lab.page.keyboard
    lab.cell(1).locator(".cm-content").press("Shift+Enter")
    expect(lab.output(1).get_by_role("textbox")).to_be_focused()
    keys.type("17\n")
    expect(lab.output(1)).to_contain_text("You guessed 17")

    keys.press("Shift+Enter")
    expect(lab.cell(2)).to_be_focused()
    keys.press("Shift+Enter")
    expect(lab.output(2).get_by_role("textbox")).to_be_focused()
    assert lab.sources() == before


def test_shift_enter_leaves_the_verdict_in_sight(lab):
    lab.page.set_viewport_size({"width": 1200, "height": 600})
    long_cell = "pass\n" * 40
    lab.notebook(SET_UP.format("phase-1"), "%%exercise phase-1\ninput()", long_cell)
    lab.run(0)
    lab.cell(1).locator(".cm-content").press("Shift+Enter")
    expect(lab.output(1).get_by_role("textbox")).to_be_focused()
    expect(lab.output(1).locator(".gl-fail").get_by_text("Not yet")).to_be_in_viewport()


def test_a_console_says_when_its_code_is_out_of_date(lab):
    lab.notebook("%%console\nprint('old')")
    warning = lab.run(0).get_by_text("still your old code")
    expect(lab.output(0)).to_contain_text("The program has finished")
    expect(warning).to_be_hidden()
    lab.cell(0).locator(".cm-content").press("x")
    expect(warning).to_be_visible()


def test_practice_from_a_wrong_answer_to_a_right_one(lab):
    handout.write(lab.folder)
    lab.open("02-phase-2.ipynb")
    lab.run("guesslib.lesson")
    cell = "%%exercise phase-2a"
    answer = lab.run(cell, f"{cell}\nprint(input('Pizzas? ') * 8)")
    expect(answer.locator(".gl-fail")).to_contain_text("The run that I tried")
    expect(answer.locator(".gl-fail")).to_contain_text("repeats a string")
    button(answer, "Help").click()
    expect(answer).to_contain_text("the coin machine")

    lab.run(cell, f"{cell}\n{BUILTIN_CATALOG['phase-2a'].solution}")
    expect(answer.locator(".gl-pass")).to_contain_text("Your program does everything")
    answer.get_by_role("textbox").fill("5")
    lab.page.keyboard.press("Enter")
    expect(answer).to_contain_text("40 slices")
    expect(button(answer, "Run again")).to_be_visible()
