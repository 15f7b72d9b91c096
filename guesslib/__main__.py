"""`python -m guesslib` is the `guesslib` command."""

import sys

from guesslib.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
