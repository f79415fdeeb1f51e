"""Installs what is needed, builds the site into build/www and serves it on this computer."""

import argparse
import os
from contextlib import suppress

from environment import PYTHON, ROOT, build_site, install_python, run


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build-only", action="store_true", help="stop after the build")
    parser.add_argument("--port", type=int, help="default: 8000, or a free one if that is taken")
    args = parser.parse_args()
    install_python("site")
    build_site()
    if not args.build_only:
        port = () if args.port is None else ("--port", str(args.port))
        serve = [
            str(PYTHON),
            "-m",
            "gramarium",
            "serve",
            "--no-browser",
            *port,
            str(ROOT / "build/www"),
        ]
        if os.name == "posix":
            os.execv(PYTHON, serve)  # So that ending this process ends the server.
        with suppress(KeyboardInterrupt):
            run(*serve)


if __name__ == "__main__":
    main()
