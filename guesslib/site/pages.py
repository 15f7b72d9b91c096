"""What the course adds to JupyterLite: the front page, the bar, and working offline."""

import hashlib
import json
import re
import shutil
from pathlib import Path

from guesslib.course.catalog import CUSTOM_DIRECTORY
from guesslib.course.handout import SETTINGS, START_HERE
from guesslib.course.packaging import LAB_EXTENSION
from guesslib.templates import templates_of

STATIC = Path(__file__).parent / "static"
# No lesson needs these: the wheel, fonts, licences.
_NOT_OFFLINE = re.compile(
    r"service-worker|build/.*\.(woff2?|ttf|eot|svg)$|.*(\.whl$|\.txt$|licenses)"
)
# Nor JupyterLab's largest optional parts, which draw diagrams and charts.
_OPTIONAL_PART = re.compile(r"build/\d+\.\w+\.js")
_LARGE = 400_000  # bytes


def write(site: Path, node_modules: Path, python: str) -> None:
    """Add the course's pages to a site that is otherwise complete."""
    shutil.copytree(STATIC, site / "course", copy_function=shutil.copyfile)
    shutil.copytree(
        LAB_EXTENSION / "static",
        site / "course/labextension",
        ignore=shutil.ignore_patterns("remoteEntry.js"),  # page.js imports the modules itself
        copy_function=shutil.copyfile,
    )
    shutil.copyfile(node_modules / "fflate/esm/browser.js", site / "course/fflate.js")
    (site / "service-worker.js").rename(site / "service-worker-lite.js")
    (site / "course/service-worker.js").rename(site / "service-worker.js")

    templates = templates_of("guesslib.site")
    lessons = sorted(path.name for path in site.glob("files/*.ipynb"))
    course = {"lessons": lessons, "instructors": [SETTINGS, CUSTOM_DIRECTORY], "python": python}
    for page, template in (("index.html", "front.html"), ("lab/index.html", "lab.html")):
        html = templates.get_template(template).render(start=START_HERE, course=course)
        (site / page).write_text(html, encoding="utf-8")

    (site / "offline.json").write_text(json.dumps(_digests(site)), encoding="utf-8")
    (site / ".nojekyll").touch()  # GitHub Pages would otherwise leave some files out


def _digests(site: Path) -> dict[str, str]:
    """The files to keep for working offline. A digest tells a browser that its copy is old."""
    files = {path.relative_to(site).as_posix(): path for path in sorted(site.rglob("*"))}
    return {
        name: hashlib.sha256(path.read_bytes()).hexdigest()[:16]
        for name, path in files.items()
        if path.is_file() and _is_needed(name, path.stat().st_size)
    }


def _is_needed(name: str, size: int) -> bool:
    return not (_NOT_OFFLINE.match(name) or (_OPTIONAL_PART.fullmatch(name) and size > _LARGE))
