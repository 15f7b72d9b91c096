"""Reads the tables of a task's file, and says where a fault in them is."""

import json
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from guesslib.errors import GuesslibError

_KINDS = {
    str: "text",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    list: "a list",
    dict: "a table",
}


class TaskError(GuesslibError):
    """A task's file is at fault. No ValueError, which the judge would blame on the learner."""


@dataclass(frozen=True)
class Location:
    """Where a table is, for an error that is found after the table has been parsed."""

    file: Path
    key_prefix: str  # as in "requirement[2]."

    def make_error(self, key: str, description: str) -> TaskError:
        """Return an error that names the file and `key`, followed by `description`."""
        return TaskError(f"{self.file}: `{self.key_prefix}{key}` {description}.")

    def make_table(self, data: Mapping[str, Any]) -> Table:
        """Wrap computed `data`, so that its errors are reported at this location."""
        return Table(data, self.file, self.key_prefix)


@dataclass(frozen=True)
class Table:
    """One table of a file."""

    data: Mapping[str, Any]
    file: Path
    place: str = ""  # as in "requirement[2]."

    @property
    def location(self) -> Location:
        return Location(self.file, self.place)

    def fault(self, key: str, what: str) -> TaskError:
        """The error for something that is wrong with a key."""
        return self.location.make_error(key, what)

    def allow(self, keys: str) -> None:
        """Refuse any other key, which is likely to be misspelt or in the wrong table."""
        for key in self.data:
            if key not in keys.split():
                raise self.fault(key, f"is not known here. The keys are: {', '.join(keys.split())}")

    def get[Kind](self, key: str, kind: type[Kind], default: Kind | None = None) -> Kind:
        """A key's value. Without a default, it must be there."""
        value: Kind | None = self.data.get(key, default)
        if value is None:
            raise self.fault(key, "is missing")
        if type(value) is not kind:
            raise self.fault(key, f"must be {_KINDS[kind]}")
        return value

    def items(self, key: str, *kinds: type) -> tuple[Any, ...]:
        """A list of values of these kinds. It may be left out."""
        items = self.get(key, list, [])
        if any(type(item) not in kinds for item in items):
            raise self.fault(key, f"must hold only {' or '.join(_KINDS[kind] for kind in kinds)}")
        return tuple(items)

    def table(self, key: str) -> Table:
        """A table inside this one. It may be left out."""
        return Table(self.get(key, dict, {}), self.file, f"{self.place}{key}.")

    def tables(self, key: str) -> list[Table]:
        """A list of tables, which messages count from 1."""
        numbered = enumerate(self.items(key, dict), start=1)
        return [Table(data, self.file, f"{self.place}{key}[{n}].") for n, data in numbered]


def read_table(text: str, file: Path) -> Table:
    """The top table of a TOML file, or of one that was frozen as JSON."""
    kind, parse = ("JSON", json.loads) if file.suffix == ".json" else ("TOML", tomllib.loads)
    try:
        data = parse(text)
    except ValueError as error:
        raise TaskError(f"{file} is not valid {kind}: {error}.") from None
    if not isinstance(data, dict):
        raise TaskError(f"{file} does not hold an exercise.")
    return Table(data, file)
