"""Offers a learner the newer edition of the lesson that is open."""

from pathlib import Path
from typing import Any

import traitlets

from guesslib.course import handout
from guesslib.notebook import documents, saved_games
from guesslib.notebook.display import render
from guesslib.notebook.widgets.base import Widget, script


def offer_update() -> None:
    """Show the offer, if this kernel's notebook is an older lesson."""
    name = documents.own_name()
    if name and saved_games.in_use() and handout.has_update(name, Path.cwd()):
        UpdateOffer(name).show()


class UpdateOffer(Widget):
    """The browser saves the notebook, the kernel rewrites it, and the browser loads it again."""

    _esm = script("update.js")
    label = "There is a newer version of this lesson"
    purpose = "see whether there is a newer version of this lesson"

    view = traitlets.Unicode().tag(sync=True)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name, self.folder = name, Path.cwd()
        self.view = render("update.html", name=name)

    def receive(self, message: dict[str, Any]) -> None:
        """Update the lesson, which the browser has just saved."""
        if message.get("do") != "update":
            return
        try:
            handout.update(self.name, self.folder)
        except (OSError, handout.HandoutError) as error:
            self.send({"failure": f"I could not update the lesson, so it is as it was. {error}"})
        else:
            self.send({"updated": True})
