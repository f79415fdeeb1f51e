"""Installs what is needed and runs every check and test. Further arguments go to pytest."""

import sys

from environment import (
    PYTHON,
    SITE,
    build_site,
    install_chromium,
    install_python,
    node_program,
    run,
)


def main() -> None:
    install_python("check")
    install_chromium()
    run(PYTHON, "-m", "ruff", "check")
    run(PYTHON, "-m", "ruff", "format", "--check", "--quiet")
    run(PYTHON, "-m", "mypy")
    build_site()
    run(node_program("npm"), "run", "--silent", "check", cwd=SITE)
    run(PYTHON, "-m", "pytest", "--numprocesses=2", *sys.argv[1:])


if __name__ == "__main__":
    main()
