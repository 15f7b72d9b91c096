"""A plain static host for the site: under a sub-path, with gzip, and with no special headers."""

import gzip
import threading
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

from guesslib.site.server import HOST, SiteHandler, SiteServer

SUB_PATH = "/school/course/"


@cache
def gzipped(content):
    return gzip.compress(content, compresslevel=6)


class Handler(SiteHandler):
    def do_GET(self):
        host = self.server
        if not host.online:
            return None  # hang up without a word
        path = urlsplit(self.path).path
        sub_path = max(filter(path.startswith, host.sub_paths), key=len, default="")
        name = path.removeprefix(sub_path) + "index.html" * path.endswith("/")
        file = host.folder / name
        if not (sub_path and file.is_file()) or name in host.missing:
            return self.send_error(404)
        content = host.replaced.get(name) or file.read_bytes()
        tag = f'"{hash(content)}"'
        body = b"" if self.headers["If-None-Match"] == tag else gzipped(content)
        self.send_response(200 if body else 304)
        self.send_header("Content-Type", self.guess_type(name))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("ETag", tag)
        self.end_headers()
        host.sent.append(len(body))
        return self.wfile.write(body)


class Host(SiteServer):
    """Serves `folder`. A test may change any of its attributes."""

    def __init__(self, folder):
        super().__init__((HOST, 0), Handler)
        self.folder = Path(folder)
        self.url = f"http://{HOST}:{self.server_port}{SUB_PATH}"
        self.sub_paths = {SUB_PATH}  # the site is published at each
        self.online = True
        self.missing = set()  # names of files
        self.replaced = {}  # a file's name: other content
        self.sent = []  # the size of each response

    def publish_at(self, sub_path):
        """Serve the site at another path too. Return its URL."""
        self.sub_paths.add(sub_path)
        return f"http://{HOST}:{self.server_port}{sub_path}"


@contextmanager
def hosting(folder):
    with Host(folder) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()
