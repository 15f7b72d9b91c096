"""What a test does when a system, a program or a download that it needs is not to be had."""

import os
import sys

import pytest

linux_only = pytest.mark.skipif(
    sys.platform != "linux", reason="needs Linux's processes, signals or memory limit"
)
windows_only = pytest.mark.skipif(sys.platform != "win32", reason="needs the Windows API")


def lacking(reason):
    """Skip, and say why. With CI set, fail."""
    if os.environ.get("CI", "").lower() in ("true", "1"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)
