import re
from dataclasses import replace

import pytest

from guesslib.checker.execution import START, then
from guesslib.checker.outcomes import NotMet, NotReached
from guesslib.checker.report import report
from guesslib.checker.requirement import requirement
from guesslib.course import BUILTIN_CATALOG
from guesslib.runner import Program
from tests.exercises import replace_spec

FINNISH = """
import random
luku = random.randint(1, 100)
for jäljellä in range(4, 0, -1):
    arvaus = int(input(f"Arvauksia jäljellä {jäljellä}: "))
    if arvaus == luku:
        print("Oikein, voitit pelin!")
        break
    print(f"Luku {arvaus} on aivan liian " + ("suuri" if arvaus > luku else "pieni")
          + ", joten joudut valitettavasti yrittämään vielä kerran uudestaan")
"""
MEANINGS = {"suuri": "too high", "pieni": "too low", "Oikein": "win"}
LYING = FINNISH.replace("arvaus > luku", "arvaus < luku")


def offer(source):
    verdict = BUILTIN_CATALOG["phase-6"].check(source)
    assert verdict.status == "unsure"
    return re.findall(r"^# .*", report(verdict), re.MULTILINE)


def filled_in(lines):
    return [
        line.replace("...", meaning)
        for line in lines
        for word, meaning in MEANINGS.items()
        if word in line
    ]


def status(comments, source):
    return BUILTIN_CATALOG["phase-6"].check("\n".join([*comments, source])).status


def test_one_offer_settles_a_game_either_way():
    assert status(filled_in(offer(FINNISH)), FINNISH) == "pass"
    assert status(filled_in(offer(LYING)), LYING) == "fail"


def test_the_offer_as_it_is_passes_nothing():
    assert status(offer(LYING), LYING) == "unsure"
    assert all(line.endswith('" means ...') for line in offer(LYING))


def test_the_verdict_shows_the_glossary():
    verdict = BUILTIN_CATALOG["phase-6"].check(f'# "suuri" means too high\n{FINNISH}')
    assert verdict.to_dict()["glossary"] == [{"text": "suuri", "meaning": "too high"}]
    assert '"suuri" means too high' in report(verdict)


def test_a_requirement_that_is_not_reached_for_no_other_reason_gives_its_own():
    @requirement("far", "It goes far.")
    def far(trial):
        raise NotReached("get far")

    step = BUILTIN_CATALOG["phase-2"]
    verdict = replace_spec(step, requirements=(*step.spec.requirements, far)).check(step.solution)

    assert (verdict.status, verdict.lead.problem.message) == ("unsure", "I could not get far.")
    assert verdict.lead.problem.advice


@pytest.mark.parametrize(("factor", "expected"), [(2, "pass"), (3, "fail")])
def test_the_judge_serves_a_program_that_is_no_guessing_game(factor, expected):
    @requirement("doubles", "It doubles a number.")
    def doubles(trial):
        if "42" not in trial.player.play_through(then(START, 21)).last_shown:
            raise NotMet("It did not show 42.")

    exercise = replace_spec(BUILTIN_CATALOG["phase-1"], requirements=(doubles,))
    assert exercise.check(f"print(int(input()) * {factor})").status == expected


def test_sentences_and_messages_come_from_the_rules():
    step = BUILTIN_CATALOG["arcade-4"]
    verdict = replace_spec(step, rules=replace(step.spec.rules, hint_every=4)).check(step.solution)

    assert "every fourth wrong guess" in verdict.lead.sentence
    assert "4, 8, 12" in verdict.lead.problem.expected


def test_a_refusal_that_only_bad_input_meets_is_not_the_learners_crash():
    step = BUILTIN_CATALOG["arcade-2"]
    refused = 'import threading; threading.Thread().start(); print("Please type a whole'
    verdict = step.check(step.solution.replace('print("Please type a whole', refused))
    assert verdict.status == "unsure"


@pytest.mark.parametrize("comments", range(6))
def test_a_secret_that_is_drawn_several_times_passes_on_any_line(comments):
    step = BUILTIN_CATALOG["phase-6"]
    shaken = step.solution.replace("secret = ", "for shake in range(3): secret = ", 1)
    assert step.check("# note\n" * comments + shaken).status == "pass"


def test_looking_ahead_plays_the_same_games_in_fewer_batches(monkeypatch):
    exercise, batches, run_all = BUILTIN_CATALOG["level-2"], [], Program.run_all

    def noting(program, scripts):
        batches.append(scripts)
        return run_all(program, scripts)

    def played(requirements):
        batches.clear()
        verdict = replace_spec(exercise, requirements=requirements).check(exercise.solution)
        return verdict, {script for batch in batches for script in batch}, len(batches)

    monkeypatch.setattr(Program, "run_all", noting)
    *ahead, few = played(exercise.spec.requirements)
    *on_demand, many = played([replace(each, prefetch=None) for each in exercise.spec.requirements])
    assert ahead == on_demand
    assert few < 10 < many
