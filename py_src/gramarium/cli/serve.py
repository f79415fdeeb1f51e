"""Open the playground, with every widget, from a server on this computer."""

import argparse
import webbrowser
from contextlib import suppress
from pathlib import Path

from gramarium.errors import InputError
from gramarium.publish.files import bundle_folder
from gramarium.publish.server import USUAL_PORT, make_server


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", type=Path, metavar="DIR", help="serve this instead")
    parser.add_argument("--port", type=int, help=f"default: {USUAL_PORT}, or any free one")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")


def run(args: argparse.Namespace) -> None:
    if args.folder and not args.folder.is_dir():
        raise InputError(f"{args.folder} is not a folder.")
    server = make_server(args.folder or bundle_folder(), args.port)
    with server, suppress(KeyboardInterrupt):
        address = f"http://127.0.0.1:{server.server_port}/"
        print(f"Serving at {address} (press Ctrl+C to stop)", flush=True)
        if not args.no_browser:
            webbrowser.open(address)
        server.serve_forever()
