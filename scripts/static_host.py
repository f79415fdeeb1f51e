"""A static host on loopback, like a real one, for the browser tests and the benchmark."""

import gzip
import mimetypes
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Lock, Thread
from typing import Literal, Self
from urllib.parse import urlsplit

Fault = Literal["block", "cut"]
_PIECE = 16_384
_ALREADY_PACKED = (".zip", ".whl", ".bin", ".woff2", ".png")
_TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}


@cache
def _packed(content: bytes) -> bytes:
    return gzip.compress(content, 6)


class StaticHost(ThreadingHTTPServer):
    """Serves a folder under `prefix`, and `pages` (path to content and headers) from memory."""

    request_queue_size = 64

    def __init__(self, folder: Path | None = None, prefix: str = "/", *, compress: bool = False):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder, self.prefix, self.compress = folder, prefix, compress
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.url = self.origin + prefix
        self.pages: dict[str, tuple[bytes, dict[str, str]]] = {}
        self.fault: Callable[[str], Fault | None] = lambda path: None
        self.sent: list[tuple[str, int]] = []  # each request's path, and the bytes of its answer
        self.bits_per_second = self.latency = 0.0
        self.line = Lock()  # A throttled host has one line, which its connections share.

    def __enter__(self) -> Self:
        Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *details: object) -> None:
        self.shutdown()
        self.server_close()

    def content(self, path: str) -> tuple[bytes, dict[str, str]] | None:
        if path in self.pages or not (self.folder and path.startswith(self.prefix)):
            return self.pages.get(path)
        file = (self.folder / path.removeprefix(self.prefix)).resolve()
        headers = {"Access-Control-Allow-Origin": "*", "Cache-Control": "max-age=600"}
        inside = file.is_file() and file.is_relative_to(self.folder.resolve())
        return (file.read_bytes(), headers) if inside else None


class _Handler(BaseHTTPRequestHandler):
    server: StaticHost
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self) -> None:
        host, path = self.server, urlsplit(self.path).path
        path += "index.html" * path.endswith("/")
        found, fault = host.content(path), host.fault(path)
        if found is None or fault == "block":
            host.sent.append((path, 0))
            self.send_error(503 if found else 404)
            return
        body, headers = found
        kind = _TYPES.get(Path(path).suffix) or mimetypes.guess_type(path)[0] or "text/plain"
        headers = headers | {"Content-Type": f"{kind}; charset=utf-8" if "text" in kind else kind}
        if host.compress and not path.endswith(_ALREADY_PACKED):
            body, headers = _packed(body), headers | {"Content-Encoding": "gzip"}
        host.sent.append((path, len(body)))
        time.sleep(host.latency)
        self.send_response(200)
        for name, value in (headers | {"Content-Length": str(len(body))}).items():
            self.send_header(name, value)
        self.end_headers()
        if fault == "cut":
            body, self.close_connection = body[: len(body) // 2], True
        self._send(body)

    def _send(self, body: bytes) -> None:
        speed = self.server.bits_per_second
        size = _PIECE if speed else len(body) or 1
        for start in range(0, len(body), size):
            piece = body[start : start + size]
            if speed:
                with self.server.line:
                    time.sleep(8 * len(piece) / speed)
            self.wfile.write(piece)

    def log_message(self, format: str, *args: object) -> None:
        pass
