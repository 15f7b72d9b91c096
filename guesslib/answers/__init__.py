"""Finds the answers in a notebook or a script, for `guesslib check` and for grading."""
