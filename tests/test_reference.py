"""docs/reference.md promises to list all that is public."""

import re
from pathlib import Path

import pytest

import guesslib
from guesslib.cli.main import main
from guesslib.notebook.magics import HOMES

REFERENCE = (Path(__file__).parents[1] / "docs/reference.md").read_text(encoding="utf-8")


def test_every_function_and_magic_is_listed():
    assert set(re.findall(r"\| `guesslib\.(\w+)\(", REFERENCE)) == set(guesslib.__all__)
    assert set(re.findall(r"\| `%%(\w+)", REFERENCE)) == set(HOMES)


def test_every_command_is_listed_with_its_flags(capsys):
    def help_of(*command):
        with pytest.raises(SystemExit):
            main([*command, "--help"])
        return capsys.readouterr().out

    listed = dict(re.findall(r"\| `guesslib (\w+)([^`]*)`", REFERENCE))
    assert set(re.findall(r"^    (\w+)", help_of(), re.MULTILINE)) == set(listed)
    for command, arguments in listed.items():
        flags = re.findall(r"^  (--[\w-]+)", help_of(command), re.MULTILINE)
        assert flags == re.findall(r"--[\w-]+", arguments)
