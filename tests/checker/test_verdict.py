import pickle

import pytest

from guesslib import check
from guesslib.checker.message import format_message, offset_line_numbers


def get_problem(source, offset):
    verdict = pickle.loads(pickle.dumps(check("phase-2", source)))  # as from a process pool
    return verdict.moved_down(offset).lead.problem


def test_offset_renumbers_our_references_and_pythons():
    problem = get_problem("if input():\nprint()\n", 2)
    assert (problem.line, problem.message[:7]) == (4, "Line 3 ")
    assert problem.advice.endswith("line 3.")
    assert problem.python_says.endswith("on line 3")


@pytest.mark.parametrize("source", ['int("line 3")', 'raise ValueError("on line 3")'])
def test_offset_leaves_the_learners_own_text_alone(source):
    problem = get_problem(source, 1)
    assert "line 3" in problem.python_says and "line 4" not in repr(problem)


def test_a_message_inside_another_keeps_its_line_numbers():
    inner = format_message(t"Line {2:line} showed {'line 7'}.")
    outer = format_message(t"In round {1}: {inner}")
    assert offset_line_numbers(outer, 2) == "In round 1: Line 4 showed line 7."
