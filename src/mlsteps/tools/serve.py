"""Serve the copy of the course that was built into this package."""

import contextlib
import errno
import functools
import os
from http.server import SimpleHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from typing import Any

from mlsteps.tools.language import InputError, _, page_path

SITE = Path(__file__).parents[1] / "site"


class Handler(SimpleHTTPRequestHandler):
    # Windows takes types from its registry, where other programs spoil them.
    extensions_map = {  # noqa: RUF012
        ".html": "text/html",
        ".css": "text/css",
        ".js": "text/javascript",
        ".svg": "image/svg+xml",
    }

    @property
    def error_message_format(self) -> str:  # type: ignore[override]
        page = (Path(self.directory) / "404.html").read_text(encoding="utf-8")
        return page.replace("%", "%%")

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):  # the reader has left the page
            super().handle()

    def log_message(self, *details: Any) -> None:
        pass


class Server(ThreadingTCPServer):
    """Not HTTPServer, which waits on a name lookup when there is no network."""

    allow_reuse_address = os.name != "nt"  # on Windows, that would hide a busy port
    daemon_threads = True
    request_queue_size = 64  # a page asks for many files at once

    @property
    def server_port(self) -> int:
        return self.socket.getsockname()[1]


def serve(host: str, port: int, site: Path = SITE) -> None:
    if not (site / "index.html").is_file():
        raise InputError(
            _("This is an editable install, with no built site. Run `mkdocs serve`.")
        )
    try:
        server = Server((host, port), functools.partial(Handler, directory=site))
    except (OSError, OverflowError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            message = _("Port {port} is in use. Choose another with --port.", port=port)
        else:
            where = f"{host}:{port}"
            message = _("Cannot listen on {where}: {reason}", where=where, reason=error)
        raise InputError(message) from None
    url = f"http://{host}:{server.server_port}/{page_path()}"
    print(_("The course is at {url} (Ctrl+C stops it)", url=url), flush=True)
    with server, contextlib.suppress(KeyboardInterrupt):
        server.serve_forever()
