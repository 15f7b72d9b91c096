"""Checks that a problem's line numbers all follow the program into its cell."""

import re

# A quotation is matched too, so that a "line 3" in the learner's own words is passed over.
REFERENCE = re.compile(r'"[^"\n]*"|`[^`\n]*`|\b[Ll]ine (\d+)')


def assert_references_move(problem):
    def find_line_numbers(each):
        return [int(n) for n in REFERENCE.findall(f"{each.message}\n{each.advice}") if n]

    expected = [number + 100 for number in find_line_numbers(problem)]
    assert find_line_numbers(problem.moved_down(100)) == expected
