"""The reference game in a terminal: `guesslib play`."""

import random
import time

from guesslib.course import BUILTIN_CATALOG, Exercise
from guesslib.course.game_spec import GameSpec
from guesslib.game import loop, messages
from guesslib.runner import run

FULL_GAME = "arcade-6"
INTERRUPTED = 130  # the status that shells expect after Ctrl-C


def play(id: str | None = None) -> int:
    """Play one step, or the full game, and return the exit status."""
    exercise = BUILTIN_CATALOG.get_exercise(FULL_GAME if id is None else id)
    world = loop.World(say=print, ask=input, draw=random.randint, now=time.monotonic)
    try:
        if isinstance(exercise.spec, GameSpec):
            loop.play(exercise.spec.rules, world)
        else:
            _play_model(exercise)
    except (EOFError, KeyboardInterrupt) as leaving:
        print(f"\n{messages.GOODBYE}")  # the cursor is still on the prompt's line
        return INTERRUPTED if isinstance(leaving, KeyboardInterrupt) else 0
    return 0


def _play_model(task: Exercise) -> None:
    """A task has no reference game. Its model runs again for each line, as in a notebook."""
    script = task.spec.initial_input._replace(seed=random.getrandbits(32), clock=time.time())
    while (transcript := run(task.solution, script)).ending.kind == "waiting":
        asked_at = time.monotonic()
        line = input(transcript.screens[-1])
        pauses = (*script.pauses, time.monotonic() - asked_at)
        script = script._replace(lines=(*script.lines, line), pauses=pauses)
    if not any(transcript.screens):
        print(task.render_sample() or f"There is nothing to play in {task.id}.")
    print(transcript.screens[-1], end="")
    if transcript.ending.kind != "finished":
        print(f"The program stopped: {transcript.ending.message}")
