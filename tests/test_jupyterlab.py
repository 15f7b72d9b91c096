"""`guesslib lab`, with a real server, in the home of a user who has Jupyter settings already."""

import json
import os
import re
import signal
import subprocess
import sys
import time
import urllib.error
import urllib.request

import pytest
from jupyter_client import BlockingKernelClient

from guesslib.course import handout

FOREIGN_KERNEL = {"argv": ["another-python"], "display_name": "Another", "language": "python"}


def fetch(url, token, data=None):
    request = urllib.request.Request(url, data, {"Authorization": f"token {token}"})
    no_proxy = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for _ in range(600):
        try:
            with no_proxy.open(request, timeout=120) as reply:
                return json.load(reply)
        except urllib.error.URLError as error:
            if not isinstance(error.reason, ConnectionRefusedError):
                raise
            time.sleep(0.1)  # the server prints its address just before it listens
    pytest.fail(f"Nothing answers at {url}")


def prefix_of(connection_file):
    client = BlockingKernelClient(connection_file=str(connection_file))
    client.load_connection_file()
    client.start_channels(hb=False)
    try:
        asked = {"prefix": "sys.prefix"}
        reply = client.execute("import sys", user_expressions=asked, reply=True, timeout=120)
    finally:
        client.stop_channels()
    return reply["content"]["user_expressions"]["prefix"]["data"]["text/plain"]


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
def test_lab_opens_the_course_on_its_own_kernel_and_leaves_no_settings(tmp_path):
    config, data, work = tmp_path / "config", tmp_path / "data", tmp_path / "my work"
    (data / "kernels/python3").mkdir(parents=True)
    (data / "kernels/python3/kernel.json").write_text(json.dumps(FOREIGN_KERNEL))
    home = {"JUPYTER_CONFIG_DIR": config, "JUPYTER_DATA_DIR": data, "JUPYTER_PREFER_ENV_PATH": "0"}
    home["JUPYTER_RUNTIME_DIR"] = data / "runtime"
    options = ["--no-browser", "--ip", "127.0.0.1", "--port", "0"]
    with subprocess.Popen(
        [sys.executable, "-m", "guesslib", "lab", work, *options],
        env=os.environ | home,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as lab:
        try:
            address = re.compile(r"(http://127.0.0.1:\d+)(\S*)\?token=(\w+)")
            server, page, token = next(filter(None, map(address.search, lab.stdout))).groups()
            assert page == f"/lab/tree/{handout.START_HERE}"
            files = fetch(f"{server}/api/contents", token)["content"]
            assert {file["name"] for file in files} == {path.name for path in handout.lessons()}
            news = "lab/api/settings/@jupyterlab/apputils-extension:notification"
            properties = fetch(f"{server}/{news}", token)["schema"]["properties"]
            assert properties["fetchNews"]["default"] == "false"
            cells = "lab/api/settings/@jupyterlab/notebook-extension:tracker"
            properties = fetch(f"{server}/{cells}", token)["schema"]["properties"]
            assert properties["codeCellConfig"]["default"]["lineNumbers"] is True
            kernel = fetch(f"{server}/api/kernels", token, data=b'{"name": "python3"}')
            assert prefix_of(data / f"runtime/kernel-{kernel['id']}.json") == repr(sys.prefix)
            lab.send_signal(signal.SIGINT)
            said = lab.communicate(timeout=120)[0]
        finally:
            lab.terminate()
    assert lab.returncode == 0
    assert "JupyterLab has stopped" in said
    assert "Traceback" not in said
    assert not list(data.glob("runtime/kernel-*")), "a kernel was left running"
    assert {path.name for path in config.rglob("*")} <= {"migrated"}  # any Jupyter writes that
