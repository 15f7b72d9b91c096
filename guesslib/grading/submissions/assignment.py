"""Which exercises were set."""

from collections import Counter
from collections.abc import Iterable, Sequence

from guesslib.course import EXERCISES, Catalog, UnknownExercise
from guesslib.course.exercise import is_practice
from guesslib.grading import CannotGrade

FEW = 0.1  # of the class


def parse_assignment(assign: str | Iterable[str], catalog: Catalog) -> tuple[str, ...]:
    """The exercises that tracks and IDs such as "phase,level-1" stand for, in course order."""
    text = assign if isinstance(assign, str) else ",".join(assign)
    tracks = catalog.get_tracks()
    chosen = set()
    for word in text.lower().replace(",", " ").split():
        if (track := word if word in tracks else word.removesuffix("s")) in tracks:
            chosen |= set(catalog.get_step_ids(track))
            continue
        if word == "practice":
            chosen |= set(catalog.get_practice_ids())
            continue
        try:
            chosen.add(catalog.get_exercise(word).id)
        except UnknownExercise as error:
            raise CannotGrade(
                f"{error} You can also assign a track: {', '.join(tracks)}. Or assign practice."
            ) from None
    if not chosen:
        raise CannotGrade("Nothing is assigned. Give tracks or IDs, as in phase,level-1.")
    return catalog.sort_ids(chosen)


def assumed_from(answered: Counter[str], catalog: Catalog) -> tuple[str, ...]:
    """What counts if nothing is assigned. A starter is enough only for the guessing game."""
    steps = (id for id in answered if not is_practice(id))
    return catalog.sort_ids({id for id in steps if id in EXERCISES or answered[id]})


def infer_assignment(
    answered: Sequence[Counter[str]], catalog: Catalog
) -> tuple[tuple[str, ...], list[str]]:
    """Return the exercises to grade if none is assigned, and notes on the doubtful ones.

    `answered` has a result of `answers_in` for each submission. An exercise that only one of three
    or more has is left out where others are shared, so that nobody adds to what everybody owes.
    """
    holder_counts = Counter(id for counts in answered for id in assumed_from(counts, catalog))
    shared = {
        exercise for exercise, count in holder_counts.items() if count > 1 or len(answered) <= 2
    }
    assigned = catalog.sort_ids(shared or set(holder_counts))
    answer_counts = sum(answered, Counter[str]())
    unanswered = [exercise for exercise in assigned if not answer_counts[exercise]]
    rare = [exercise for exercise in assigned if 0 < answer_counts[exercise] <= FEW * len(answered)]
    doubts = [
        f"{who} answered {len(exercises)} of the {len(assigned)} exercises that count towards "
        f"the total: {', '.join(exercises)}."
        for who, exercises in (("Nobody", unanswered), ("Hardly anybody", rare))
        if exercises
    ]
    if left_out := catalog.sort_ids(answer_counts.keys() & holder_counts.keys() - {*assigned}):
        doubts.append(f"Not graded, since only one hand-in has them: {', '.join(left_out)}.")
    if not doubts:
        return assigned, []
    likely = [exercise for exercise in assigned if exercise not in unanswered + rare]
    advice = f"Say what was set, as in --assign={','.join(likely or assigned[:1])}."
    return assigned, [" ".join([*doubts, advice])]
