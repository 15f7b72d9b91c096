"""Text that refers to a program's lines, and can be renumbered for the cell that holds it."""

from collections.abc import Iterable
from string.templatelib import Template
from typing import Self


class Message(str):
    """A string that was joined from `parts`. A part that is an int is a line number."""

    parts: tuple[str | int, ...]

    def __new__(cls, parts: Iterable[str | int]) -> Self:
        parts = tuple(parts)
        message = super().__new__(cls, "".join(map(str, parts)))
        message.parts = parts
        return message

    def __reduce__(self) -> tuple[type[Self], tuple[object, ...]]:
        return type(self), (self.parts,)


def format_message(template: Template) -> Message:
    """Format `template`, where `{number:line}` is a line number. A Message in it keeps its own."""
    parts: list[str | int] = []
    for item in template:
        if isinstance(item, str):
            parts.append(item)
        elif item.format_spec == "line":
            parts.append(int(item.value))
        elif isinstance(item.value, Message):
            parts += item.value.parts
        else:
            parts.append(format(item.value, item.format_spec))
    return Message(parts)


def offset_line_numbers(text: str, offset: int) -> str:
    """Return `text` with `offset` added to each line number. A plain string has none."""
    if not isinstance(text, Message):
        return text
    return Message(part + offset if isinstance(part, int) else part for part in text.parts)
