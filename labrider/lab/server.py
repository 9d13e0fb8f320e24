"""Serves the lab to this computer alone. It hands out the site's files and does nothing else."""

from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from mimetypes import MimeTypes
from urllib.parse import unquote

from labrider.errors import InputError
from labrider.lab.site import Site

LOOPBACK = "127.0.0.1"
TYPES = MimeTypes()  # Python's own table: Windows's may call a script plain text


def lab_server(site: Site, port: int) -> ThreadingHTTPServer:
    """Listening, but not yet answering. Port 0 is any that is free."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            name = unquote(self.path.partition("?")[0]).lstrip("/") or "index.html"
            if name not in site:
                self.send_error(HTTPStatus.NOT_FOUND)
                return
            self.send_response(HTTPStatus.OK)
            self.send_header(
                "Content-Type", TYPES.guess_type(name)[0] or "application/octet-stream"
            )
            self.send_header("Content-Length", str(len(site[name])))
            self.send_header("Cache-Control", "no-cache")
            with suppress(ConnectionError):  # the page was closed or reloaded
                self.end_headers()
                self.wfile.write(site[name])

        def log_message(self, format: str, *args: object) -> None:
            pass

    try:
        return ThreadingHTTPServer((LOOPBACK, port), Handler)
    except (OSError, OverflowError) as error:
        why = getattr(error, "strerror", None) or "a port is from 0 to 65535"
        advice = "If the lab is not already running there, choose another with --port."
        raise InputError(f"cannot serve on port {port}: {why}. {advice}") from None
