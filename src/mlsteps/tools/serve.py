"""Serve the copy of the course that was built into this package."""

import contextlib
import errno
import logging
import socket
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import waitress
from whitenoise import WhiteNoise

from mlsteps.tools.language import InputError, _, page_path

SITE = Path(__file__).parents[1] / "site"
RUNTIME = "assets/runtime"  # the Python that runs in the page
MORE_TYPES = {".wav": "audio/wav", ".csv": "text/csv"}  # than WhiteNoise knows


def site_application(site: Path, prefix: str = "/") -> Callable:
    """A WSGI application that answers Range requests, which Safari's audio needs."""

    def not_found(request: Any, respond: Callable) -> list[bytes]:
        respond("404 Not Found", [("Content-Type", "text/html; charset=utf-8")])
        return [(site / "404.html").read_bytes()]

    return WhiteNoise(
        not_found,
        root=site,
        prefix=prefix,
        index_file=True,
        max_age=0,
        allow_all_origins=False,
        mimetypes=MORE_TYPES,
    )


def make_server(application: Callable, host: str, port: int) -> Any:
    # The socket is made here because waitress's own hides a busy port on Windows.
    try:
        listener = socket.create_server((host, port))
    except (OSError, OverflowError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            message = _("Port {port} is in use. Choose another with --port.", port=port)
        else:
            where = f"{host}:{port}"
            message = _("Cannot listen on {where}: {reason}", where=where, reason=error)
        raise InputError(message) from None
    logging.getLogger("waitress").setLevel(logging.ERROR)  # a short queue is no news
    return waitress.create_server(
        application,
        sockets=[listener],
        connection_limit=500,  # each browser of a class holds up to six
        asyncore_use_poll=True,
    )


def serve(host: str, port: int, site: Path = SITE) -> None:
    if not (site / "index.html").is_file():
        raise InputError(
            _("This is an editable install, with no built site. Run `mkdocs serve`.")
        )
    server = make_server(site_application(site), host, port)
    url = f"http://{host}:{server.effective_port}/{page_path()}"
    print(_("The course is at {url} (Ctrl+C stops it)", url=url), flush=True)
    if not (site / RUNTIME).is_dir():
        warning = _(
            "No code will run in the pages: the install could not fetch their Python. "
            "Install Node.js, then install mlsteps again, with a network."
        )
        print(warning, file=sys.stderr)
    with contextlib.suppress(KeyboardInterrupt):
        server.run()
