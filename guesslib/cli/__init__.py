"""The `guesslib` command."""
