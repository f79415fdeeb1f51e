"""A static file server for this computer only."""

import re
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

from gramarium.errors import InputError

USUAL_PORT = 8000
_LOCAL_ORIGIN = re.compile(r"http://(127\.0\.0\.1|localhost)(:\d+)?")
_PUBLIC_FILE = re.compile(
    r"(/gramarium)?/(gramarium\.js|manifest\.json"
    r"|assets/(?!registered-)[\w.-]+-\w{8,10}\.(js|wasm|bin|woff2))"
)


class Handler(SimpleHTTPRequestHandler):
    # The system's own table can be wrong about these, and browsers insist on them.
    extensions_map = {".js": "text/javascript", ".wasm": "application/wasm"}  # noqa: RUF012

    def log_message(self, format: str, *args: object) -> None:
        pass

    def end_headers(self) -> None:
        # Script embeds and sandboxed frames load the widgets from another origin. Anything else
        # here may be private, so only pages on this computer may read it.
        if hasattr(self, "headers"):
            local = _LOCAL_ORIGIN.fullmatch(self.headers.get("Origin", ""))
            if local or _PUBLIC_FILE.fullmatch(urlsplit(self.path).path):
                self.send_header("Access-Control-Allow-Origin", "*")
        self.send_header("Vary", "Origin")
        super().end_headers()


def make_server(folder: Path, port: int | None) -> ThreadingHTTPServer:
    """With no port given, takes the usual one if it is free and any other if not."""
    handler = partial(Handler, directory=str(folder))
    try:
        return ThreadingHTTPServer(("127.0.0.1", USUAL_PORT if port is None else port), handler)
    except (OSError, OverflowError) as error:
        if port is None:
            return make_server(folder, 0)
        raise InputError(f"Cannot listen on port {port}: {error}.") from None
