"""HTML from the templates folder. Everything put into a template is escaped."""

import re
from functools import cache
from importlib.resources import files
from typing import Any

from IPython.display import publish_display_data
from jinja2 import Environment
from markupsafe import Markup

from guesslib.templates import inline, templates_of

STATIC = files("guesslib.notebook") / "static"
FENCE = re.compile(r"^```\w*\n(.*?)\n```$", re.MULTILINE | re.DOTALL)


def static(*names: str) -> str:
    """The text of these files in the static folder, one after the other."""
    return "\n".join((STATIC / name).read_text(encoding="utf-8") for name in names)


def render(template: str, /, **values: Any) -> str:
    """Fill in one template."""
    html = _environment().get_template(template).render(**values)
    # A program can print half of a character, which could not be sent to the browser.
    return html.encode("utf-8", errors="replace").decode("utf-8")


def show(template: str, text: str, /, **values: Any) -> None:
    """Show a template as a cell's output, with `text` for wherever HTML cannot be shown."""
    bundle = {"text/html": render(template, **values), "text/plain": text}
    publish_display_data(bundle)  # type: ignore[no-untyped-call]


def notify(message: str) -> None:
    """Tell the learner something that needs their attention, without it being an error."""
    show("notice.html", message, message=message)


def prose(text: str) -> Markup:
    """Paragraphs, which may have ``` fences of code between them."""
    blocks = []
    for index, piece in enumerate(FENCE.split(text.strip())):
        if index % 2:
            blocks.append(Markup("<pre>{}</pre>").format(piece))
        else:
            paragraphs = filter(None, map(str.strip, piece.split("\n\n")))
            blocks.extend(Markup("<p>{}</p>").format(inline(words)) for words in paragraphs)
    return Markup().join(blocks)


@cache
def _environment() -> Environment:
    environment = templates_of("guesslib.notebook")
    environment.filters.update(inline=inline, prose=prose)
    environment.globals.update(static=static)
    return environment
