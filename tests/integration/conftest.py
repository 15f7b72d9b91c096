"""The browser tests' Chromium."""

from tests.browser.conftest import chromium, chromium_path  # noqa: F401
