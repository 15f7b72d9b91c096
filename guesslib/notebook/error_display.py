"""A few plain words, in place of a traceback through our own code."""

from collections.abc import Iterator
from contextlib import contextmanager


class Stopped(Exception):
    """An error of one line. Like any error, it also stops the cells that are waiting to run."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


@contextmanager
def without_traceback() -> Iterator[None]:
    """For all that a learner's cell calls. It also works as a decorator."""
    try:
        yield
    except KeyboardInterrupt:
        raise Stopped("Stopped. To try again, run this cell.") from None
    except Exception as error:
        # Imported late, because every kernel loads this file as it starts.
        from guesslib.course import UnknownExercise
        from guesslib.course.handout import HandoutError
        from guesslib.course.schema import TaskError
        from guesslib.notebook.display import notify

        if isinstance(error, TaskError):
            notify(f"This exercise's file has a fault. Please show your teacher this:\n\n{error}")
        elif isinstance(error, UnknownExercise | HandoutError):
            notify(str(error))
        else:
            raise
