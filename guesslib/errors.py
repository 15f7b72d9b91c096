"""The base class of the errors that a user can put right."""


class GuesslibError(Exception):
    """The message names the cause, so the command shows it without a traceback."""

    exit_status = 2  # a wrong call, or input that cannot be used
