"""`guesslib validate`: finds what would go wrong with an exercise before a class does."""

import inspect
import re
from collections.abc import Iterator
from pathlib import Path

from guesslib.checker.verdict import Verdict
from guesslib.course.case_spec import CaseSpec
from guesslib.course.custom_loader import ExerciseDefinition
from guesslib.course.exercise import Exercise
from guesslib.course.schema import Table, TaskError
from guesslib.game import loop, messages, round, rules


def as_one_program(step_rules: rules.Rules) -> str:
    """The game's modules joined together, since an answer cannot import them."""
    source = "\n".join(map(inspect.getsource, [rules, round, messages, loop]))
    source = re.sub(r"^from guesslib.*$|\bmessages\.(?=\w)", "", source, flags=re.MULTILINE)
    world = "World(print, input, random.randint, time.monotonic)"
    return f"{source}\nimport random, time\nplay({step_rules!r}, {world})\n"


def generate_cheats(spec: CaseSpec, solution: str) -> Iterator[tuple[str, str]]:
    """Yield the name and source of each program that must not pass `spec`."""
    yield "nothing", "pass"
    yield "an assert that tests nothing", "assert True"
    cases = [case for case_set in spec.case_sets.values() for case in case_set.resolved_cases]
    if calls := [case for case in cases if case.call]:
        called = {case.call.partition("(")[0] for case in calls}
        names = sorted(filter(str.isidentifier, called))
        for name, value in [("the first answer", calls[0].returns), ("its argument", "a[0]")]:
            yield f"returning {name}", "\n".join(f"def {f}(*a): return {value}" for f in names)
    if not (runs := [case for case in cases if not case.call]):
        return
    ask = f"for _ in range({len(runs[0].lines)}): input()\n"
    values = [value for case in runs for value in case.shows]
    yield "echoing", f"for _ in range({len(runs[0].lines)}): print(input())"
    yield "echoing for ever", "while True: print(input())"
    yield "every number", f"{ask}for n in range(-100, 3000): print(n)"
    yield "every number on a line", f"{ask}print(*range(3000), *range(3000, -1, -1))"
    if len({case.shows for case in runs}) > 1:  # or else the sample run is all that is asked for
        yield "the sample run", f"{ask}print({spec.render_sample(solution)!r})"
        yield "every answer", f"{ask}print(*{values!r}, sep='\\n')"


def faults_in(file: Path) -> list[str]:
    """What is wrong with one exercise. Each message names the file, and the key if there is one."""
    try:
        definition = ExerciseDefinition.read(file)
        definition.to_resolved()
        return [str(fault) for fault in _faults(definition.exercise, definition.table)]
    except TaskError as error:
        return [str(error)]


def _faults(exercise: Exercise, top: Table) -> Iterator[TaskError]:
    if exercise.solution and (why := _objection(exercise.check(exercise.solution))):
        yield top.fault("solution", f"does not pass. {why}")
    if isinstance(exercise.spec, CaseSpec):
        yield from _find_task_errors(exercise, exercise.spec, top)
    elif exercise.base_step:
        yield from _find_variant_errors(exercise, exercise.base_step, exercise.spec.rules, top)


def _find_variant_errors(
    variant: Exercise, step: Exercise, variant_rules: rules.Rules, top: Table
) -> Iterator[TaskError]:
    if not variant.changed_sentences:
        yield top.fault("variant_of", f"is {step.id}, and no number that it checks is changed")
    elif why := _objection(variant.check(as_one_program(variant_rules))):
        numbers = ("low", "high", "limit", "difficulty", "secret", "hint_every")
        keys = "`, `".join(key for key in numbers if key in top.data)
        yield top.fault(keys, f"would keep even a right game from passing. {why}")


def _find_task_errors(task: Exercise, spec: CaseSpec, top: Table) -> Iterator[TaskError]:
    cheats = generate_cheats(spec, task.solution)
    if passing := [name for name, cheat in cheats if task.check(cheat).status == "pass"]:
        yield top.fault(
            "requirement",
            f"can be met by a cheat ({'; '.join(passing)}). Add cases with different answers, "
            "which are more than what was typed",
        )
    for case_set in spec.case_sets.values():
        used_advice = {entry.advice for case in case_set.resolved_cases for entry in case.mistakes}
        for mistake in case_set.mistakes:
            if mistake.advice not in used_advice:
                description = "changes no case's answer, so its advice is never given"
                yield mistake.location.make_error("new", description)


def _objection(verdict: Verdict) -> str:
    """Why a program did not pass, if it did not."""
    if verdict.status == "pass":
        return ""
    lead = verdict.lead
    if lead is None or lead.problem is None:
        return "It is only comments"
    return f"`{lead.id}` is {lead.state}: {lead.problem.message}".removesuffix(".")
