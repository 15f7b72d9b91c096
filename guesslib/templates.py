"""The Jinja set-up that the notebook's outputs and the grading pages share."""

import re

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

BACKTICKS = re.compile(r"`([^`\n]+)`")


def templates_of(package: str) -> Environment:
    """A package's templates folder. Everything put into a template is escaped."""
    return Environment(
        loader=PackageLoader(package),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )


def inline(text: str) -> Markup:
    """One paragraph, with what is in `backticks` as code."""
    return Markup(BACKTICKS.sub(r"<code>\1</code>", str(escape(text))))
