"""A static file server for this computer only."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from gramarium.errors import InputError

USUAL_PORT = 8000


class Handler(SimpleHTTPRequestHandler):
    # The system's own table can be wrong about these, and browsers insist on them.
    extensions_map = {".js": "text/javascript", ".wasm": "application/wasm"}  # noqa: RUF012

    def log_message(self, format: str, *args: object) -> None:
        pass


class SharingHandler(Handler):
    """Lets pages of other origins load the files, as script embeds and sandboxed frames must."""

    def end_headers(self) -> None:
        self.send_header("Access-Control-Allow-Origin", "*")
        super().end_headers()


def make_server(folder: Path, port: int | None, shared: bool) -> ThreadingHTTPServer:
    """With no port given, takes the usual one if it is free and any other if not."""
    handler = partial(SharingHandler if shared else Handler, directory=str(folder))
    try:
        return ThreadingHTTPServer(("127.0.0.1", USUAL_PORT if port is None else port), handler)
    except (OSError, OverflowError) as error:
        if port is None:
            return make_server(folder, 0, shared)
        raise InputError(f"Cannot listen on port {port}: {error}.") from None
