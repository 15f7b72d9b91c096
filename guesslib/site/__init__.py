"""The course as a static JupyterLite site: `guesslib site`."""

from guesslib.errors import GuesslibError


class SiteError(GuesslibError):
    """The site cannot be built or served. The message says what to do."""
