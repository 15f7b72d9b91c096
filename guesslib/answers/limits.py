"""The size limit on a file of answers, and the error for one that cannot be read."""

MB = 1024 * 1024
MAX_FILE_BYTES = 64 * MB


class Unreadable(Exception):
    """One file cannot be used. The message finishes the sentence "It cannot be read: ..."."""
