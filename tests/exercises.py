"""Derives exercises from the built-in ones."""

from dataclasses import replace


def replace_spec(exercise, **changes):
    """Return `exercise` with these fields of its spec replaced."""
    return replace(exercise, spec=replace(exercise.spec, **changes))
