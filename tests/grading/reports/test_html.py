import json
import re
from html.parser import HTMLParser

from guesslib.checker.report import ListedLine, game_lines
from guesslib.checker.verdict import Example
from guesslib.grading.reports.html import feedback_paths
from guesslib.grading.submissions.student import Student
from guesslib.runner.model import Script
from tests.grading.hand_ins import (
    RIGHT,
    UNSURE,
    WRONG,
    answer,
    cell,
    lesson,
    notebook,
    write,
    zipped,
)
from tests.grading.platforms import canvas_upload

ATTACK = "<img src=x onerror=alert(1)>"


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.text = set(), set(), ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links |= {value for name, value in attributes if name in ("href", "src")}

    def handle_data(self, data):
        self.text += data


def test_feedback_stands_alone_and_shows_only_that_students_work(grade, out):
    saved = [{"output_type": "stream", "name": "stdout", "text": "saved output"}]
    grade({"a.ipynb": notebook(answer(WRONG, outputs=saved)), "other.ipynb": lesson(RIGHT)})
    page = Page(out / "feedback" / "a.html")
    assert "You passed 0 of 1 exercise" in page.text
    assert "The run that was tried" in page.text
    assert all(line in page.text for line in WRONG.splitlines())
    assert "saved output" not in page.text and "Welcome to Guess the Number" not in page.text
    assert not page.links and not page.tags & {"script", "link"}


def test_the_report_says_what_to_teach_what_to_rule_on_and_what_went_wrong(grade, out):
    sources = {"a": WRONG, "b": WRONG + "# longer\n", "c": UNSURE, "d": UNSURE}
    grade({f"{who}.ipynb": lesson(source) for who, source in sources.items()} | {"e.ipynb": ""})
    page = Page(out / "report.html")
    assert "Missed by 2 of 5 students, in level-2" in page.text
    assert "The program, by a" in page.text
    assert page.text.count("The program, the same for each of them") == 1
    assert "For your ruling (2)" in page.text and UNSURE.splitlines()[0] in page.text
    assert "e.ipynb cannot be read: it is empty." in page.text
    assert all((out / link.partition("#")[0]).exists() for link in page.links)


def test_lines_are_numbered_as_in_the_students_cell(grade, out):
    grade({"a.ipynb": notebook(cell("# mine\n%%exercise level-2\nx = 1\nif x:\nprint(x)\n"))})
    for page in ("feedback/a.html", "report.html"):
        text = Page(out / page).text
        assert "print(x) ← line 5" in text and "Line 4 ends with a colon" in text
        assert "The run that was tried" not in text  # it never started
    (student,) = json.loads((out / "results.json").read_bytes())["students"]
    assert student["exercises"]["level-2"]["requirements"][0]["problem"]["line"] == 3


def test_an_overruled_verdict_is_not_shown_beside_the_ruling(grade, out):
    rulings = "student,exercise,ruling,code\na,level-2,fail,\nb,level-2,pass,\n"
    write(out, {"rulings.csv": rulings})
    grade({"a.ipynb": lesson(RIGHT), "b.ipynb": lesson(WRONG)})
    a, b = (Page(out / "feedback" / f"{who}.html").text for who in "ab")
    assert "decided that it does not pass" in a and "decided that it passes" in b
    assert "Requirements:" not in a + b and "Start with this" not in b


def test_the_report_says_who_is_behind(grade, out):
    grade({"a.ipynb": lesson(RIGHT), "b.ipynb": lesson(RIGHT), "c.ipynb": lesson(WRONG)})
    text = Page(out / "report.html").text
    assert "Who is behind (1)" in text and "c passed 0 of 1, answered 1" in text


def test_names_code_and_game_output_stay_text(tmp_path, grade, out):
    wrong = f"print('{ATTACK}\\x1b[31m')  # \ud83d\n{WRONG}"
    own = {f"{ATTACK}.ipynb": lesson(wrong).encode("utf-8", "backslashreplace")}
    own |= {"b.ipynb": lesson(f"# </pre>{ATTACK}\n{UNSURE}"), f"c/{ATTACK}.ipynb": ""}
    write(tmp_path / "download", {"class.zip": zipped(own)})
    book = grade()
    for path in [out / "report.html", *(out / row.feedback for row in book.rows)]:
        page = Page(path)
        assert ATTACK in page.text
        assert "img" not in page.tags and "\x1b" not in page.text


def test_pages_get_names_that_every_file_system_keeps_apart():
    names = ["Ab", "ab", "a/b", "a?b", "CON", "..", "李" * 200]
    paths = feedback_paths(Student(name, name, "plain") for name in names)
    stems = ["Ab", "ab-2", "a-b", "a-b-2", "CON-2", "student", "李" * 50]
    assert list(paths.values()) == [f"feedback/{stem}.html" for stem in stems]


def test_a_game_shows_its_typing_and_its_marked_line():
    screens = ("Hi\n\x1b[1mGuess:\x1b[0m ", "Too low\nAgain\n", "")
    assert game_lines(Example(Script(), screens, ("60", ""), marked=1, marked_line=0)) == [
        ListedLine("Hi"),
        ListedLine("Guess: ", "60"),
        ListedLine("Too low", marked=True, arrow=True),
        ListedLine("Again"),
        ListedLine("", ""),
    ]


def test_a_whole_screen_is_marked_when_no_line_is_to_blame():
    lines = game_lines(Example(Script(), ("? ", "Too low\n0 to 100? "), ("60",), marked=1))
    assert [(one.marked, one.arrow) for one in lines] == [
        (False, False),
        (True, True),
        (True, False),
    ]


def test_a_long_game_keeps_its_ends_and_its_marked_line():
    lines = game_lines(Example(Script(), ("? ",) * 1001, ("1",) * 1000, marked=500))
    assert len(lines) < 50 and sum(line.marked for line in lines) == 1
    assert sum(line.skipped or 1 for line in lines) == 1001


def test_behind_lists_those_with_nothing_when_the_median_is_zero(grade, out):
    grade({"a.ipynb": lesson(RIGHT), "b.ipynb": lesson(WRONG), "c.ipynb": ""})
    assert "Who is behind (2)" in Page(out / "report.html").text


def test_an_unsure_answer_that_is_ruled_a_fail_gives_the_student_a_reason(grade, out):
    write(out, {"rulings.csv": "student,exercise,ruling,code\n11,level-2,fail,\n"})
    book = grade({"a_11_901_level_2.py": UNSURE})
    (script,) = canvas_upload(out / "feedback.zip").values()
    for text in (Page(out / book.rows[0].feedback).text, script.decode()):
        assert "could not confirm" in text and "is not available here" in text


def test_partial_credit_has_one_count_and_a_colour_of_its_own(grade, out):
    grade({"a.ipynb": lesson(WRONG), "b.ipynb": lesson("input(")}, partial=True)
    assert (
        len(re.findall(r"\d+ of (?:those )?\d\d?(?: met|,)", Page(out / "feedback/a.html").text))
        == 1
    )
    report = (out / "report.html").read_text(encoding="utf-8")
    assert '<td class="partial" style="--score: 0.43"' in report and '<td class="fail"' in report
