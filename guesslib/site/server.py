"""Serves a site to this computer alone, to try it out."""

import webbrowser
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

from guesslib.site import SiteError

HOST = "127.0.0.1"


class SiteHandler(SimpleHTTPRequestHandler):
    """Plain files, and no log."""

    # Python asks the system for these, and Windows may answer text/plain, which browsers refuse.
    extensions_map = {
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".css": "text/css",
        ".wasm": "application/wasm",
    }

    def handle(self) -> None:
        with suppress(ConnectionError):  # a tab was closed
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """A line for each request would bury the address."""


class SiteServer(ThreadingHTTPServer):
    """A page asks for dozens of files at once."""

    request_queue_size = 128


def listen(folder: Path, port: int) -> SiteServer:
    """Take the port. No other is tried, because a browser keeps work apart by port."""
    try:
        return SiteServer((HOST, port), partial(SiteHandler, directory=str(folder)))
    except (OSError, OverflowError) as error:
        raise SiteError(
            f"Port {port} cannot be used ({error}). If the site is open in another window, stop "
            "that one. Otherwise choose another with --port."
        ) from None


def serve(server: SiteServer, say: Callable[[str], None]) -> None:
    """Open a browser, and serve until Ctrl-C."""
    address = f"http://{HOST}:{server.server_port}/"
    with suppress(KeyboardInterrupt):
        say(f"It is open at {address}, on this computer only. Press Ctrl-C to stop.")
        Thread(target=webbrowser.open, args=[address], daemon=True).start()  # it may wait
        server.serve_forever()
