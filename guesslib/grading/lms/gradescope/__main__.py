"""Grades the folder that is named, and prints Gradescope's results. Its settings come on stdin."""

import json
import sys
from pathlib import Path

from guesslib.course import Catalog
from guesslib.grading.lms.gradescope.report import report_on

if __name__ == "__main__":
    settings = json.load(sys.stdin)
    catalog = Catalog.deserialize(settings["exercises"].items())
    results = report_on(Path(sys.argv[1]), catalog, settings["assigned"], settings["partial"])
    json.dump(results, sys.stdout)
