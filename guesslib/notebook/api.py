"""What a lesson's plain cells call: `lesson`, `sample` and `restore`, and links between lessons."""

from dataclasses import dataclass
from pathlib import Path

from guesslib.course import EXERCISES, Catalog, Exercise, handout, load_handout_catalog
from guesslib.course.cells import lesson_named
from guesslib.course.exercise import lesson_of
from guesslib.game.samples import SAMPLES, sample_game
from guesslib.notebook import documents
from guesslib.notebook.display import notify
from guesslib.notebook.error_display import without_traceback
from guesslib.notebook.widgets.lesson_update import offer_update

CLOSING = "Can you always win?"
OWN_PROGRAM = "Your own program"

current: Exercise | None = None  # the step that this notebook's set-up cell named


@dataclass(frozen=True)
class Link:
    """A way to another notebook. An instructor's own exercise may have no file."""

    text: str
    file: str | None


@without_traceback()
def lesson(id: str) -> None:
    """Say which step this notebook teaches."""
    global current
    current = load_exercise(id)
    print(f"Ready for {link_to(current).text}")
    offer_update()


@without_traceback()
def sample(id: str) -> None:
    """Print a game of one step, as the reference game plays it."""
    exercise = load_exercise(id)
    id = exercise.id
    if id in SAMPLES:
        print(sample_game(id).rstrip("\n"))
    elif run := exercise.render_sample():
        print(run)
    else:
        notify(
            f"There is no sample game for `{id}`: only the course's own steps have one. "
            f'To see how it goes, play it with `guesslib.play("{id}")`.'
        )


@without_traceback()
def restore(name: str = "") -> None:
    """Bring back a fresh copy of one lesson, such as "phase-1", and keep the old copy."""
    if not name or not isinstance(name, str):
        return notify('Give the lesson\'s name in quotes, like this: `guesslib.restore("phase-3")`')
    try:
        kept = handout.restore(name, Path.cwd())
    except OSError as error:
        return notify(f"I could not restore that lesson: {error}")
    where = kept and kept.relative_to(Path.cwd()).as_posix()
    return notify(
        f"`{handout.lesson_file(name)}` is as good as new."
        + (f" Your old copy, as it was last saved, is `{where}`." if kept else "")
        + "\n\nIf that lesson is open, its tab still shows the old one. Go to the tab and choose "
        "File, then Reload Notebook from Disk. If JupyterLab says that the file has changed, "
        "reload it, and do not choose Overwrite."
        "\n\nThen put a `#` in front of the line that you just ran, so that it does not run again."
    )


def load_exercise(id: str) -> Exercise:
    """Look up `id` in the catalog of this notebook's directory. Raise UnknownExercise if absent."""
    return load_handout_catalog().get_exercise(str(id))


def taught_here(catalog: Catalog) -> list[str]:
    """The steps that this notebook's set-up cells name, whether or not they have been run."""
    saved = (lesson_named(cell.text) for cell in documents.own_cells())
    return [id for id in (current.id if current else None, *saved) if id and id in catalog]


def link_to(exercise: Exercise) -> Link:
    """The way to a step's lesson."""
    return Link(f"{exercise.name}: {exercise.title}", _file(lesson_of(exercise.id)))


def link_after(exercise: Exercise, catalog: Catalog) -> Link | None:
    """The way to the notebook that follows a step's lesson."""
    is_game = exercise.id in EXERCISES
    steps = list(EXERCISES) if is_game else catalog.get_step_ids(exercise.track)
    if exercise.id not in steps:
        return None
    if later := steps[steps.index(exercise.id) + 1 :]:
        return link_to(catalog[later[0]])
    if is_game:
        return Link(CLOSING, _file("can-you-always-win"))
    return Link(OWN_PROGRAM, _file("your-own-program")) if exercise.track == "word" else None


def _file(name: str) -> str | None:
    try:
        return handout.lesson_file(name)
    except handout.HandoutError:
        return None
