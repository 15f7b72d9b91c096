"""The base of every widget: one look, repeatable output, and a notice when the kernel is gone."""

from typing import Any

import anywidget
from IPython.display import display, publish_display_data

from guesslib.checker.report import printable
from guesslib.notebook.display import show, static


def script(*names: str) -> str:
    """A widget's JavaScript: what all widgets share, and then these files."""
    return static("view.js", "widget.js", *names)


class Widget(anywidget.AnyWidget):
    """A widget that is shown with `display(widget)`.

    A subclass puts the shared files before its own:

        _esm = script("mine.js")
        _css = static("widget.css", "mine.css")

    and mine.js ends with `export default widget(({ model, root }) => { ... })`.
    """

    _css = static("widget.css")
    label = "A widget"  # its text/plain, which never varies, because nbval compares it
    purpose = "play"  # completes "To ..., run this cell"

    def __init__(self, **traits: Any) -> None:
        super().__init__(**traits)
        self.on_msg(lambda _widget, message, _buffers: self.receive(message))

    def receive(self, message: dict[str, Any]) -> None:
        """Act on what the browser sent with `model.send`. A subclass may override this."""

    def say(self, text: str) -> None:
        """Send a screen reader some words, which the browser passes to its `announcer`."""
        self.send({"say": printable(text).replace("`", "").strip()})

    def show(self) -> None:
        """Show the widget as the running cell's output."""
        display(self)  # type: ignore[no-untyped-call]

    def _ipython_display_(self) -> None:
        # A saved widget outlives its kernel, and JupyterLab then shows an error in its place. So
        # a notice goes first, with a style sheet that shows either the notice or a live widget.
        advice = f"To {self.purpose}, run this cell: click its code, then press Shift+Enter."
        show("asleep.html", advice, advice=advice, style=static("asleep.css"))
        publish_display_data(*self._repr_mimebundle_())  # type: ignore[no-untyped-call]

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        # An untrusted notebook shows the HTML instead, and the notice has said all there is to say.
        return {**data, "text/plain": self.label, "text/html": "<span></span>"}, metadata
