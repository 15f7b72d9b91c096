"""The pytest plugin behind `pytest --nbval --grade=PATH`. Without --grade it only adds options."""

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("guesslib", "grading a Guess the Number class")
    group.addoption(
        "--grade",
        metavar="PATH",
        action="append",
        help="grade this notebook, folder or zip, with a test for each student and exercise "
        "(repeat it to add late hand-ins)",
    )
    group.addoption(
        "--assign",
        metavar="IDS",
        action="append",
        help="with --grade: tracks and exercises, as in phase,level-1 (default: all handed in)",
    )
    group.addoption(
        "--rulings",
        metavar="FILE",
        help="with --grade: apply this rulings.csv, as written by `guesslib grade`",
    )
    group.addoption(
        "--exercises", metavar="DIR", help="with --grade: a folder of your own exercises"
    )
    group.addoption("--roster", metavar="FILE", help="with --grade: the list of the class")
    group.addoption(
        "--partial", action="store_true", help="with --grade: give a failing answer a part score"
    )
    group.addoption(
        "--no-sandbox",
        action="store_true",
        help="with --grade: run programs even where no sandbox is available",
    )


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config, args: list[str]) -> None:
    if early_config.known_args_namespace.grade is not None:
        from guesslib.grading.pytest_plugin.isolation import quarantine

        quarantine(early_config, args)


def pytest_configure(config: pytest.Config) -> None:
    if config.option.grade is not None:
        from guesslib.grading.pytest_plugin.session import GradingSession

        config.pluginmanager.register(GradingSession(config), "guesslib-grading")
