"""Measures speed, memory and accuracy beside peers in the same run, and prints Markdown tables."""

import argparse
import sys
from importlib import import_module
from pathlib import Path

from environment import PYTHON, VENV, build_site, install_chromium, install_python, run

SUITES = ("course", "smoothing", "startup", "transducers", "classifiers")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"any of: {', '.join(SUITES)}")
    suites = parser.parse_args().suites or SUITES
    if unknown := set(suites) - set(SUITES):
        parser.error(f"there is no suite called {min(unknown)}")
    if Path(sys.prefix).resolve() != VENV:
        install_python("check")
        install_chromium()
        build_site()
        run(PYTHON, __file__, *suites)
        return
    for suite in suites:
        print(f"\n| {suite.capitalize()} | Measured | Target |\n|---|--:|---|", flush=True)
        for what, figure, target in import_module(f"benchmarks.{suite}").run():
            shown = f"{figure:,.0f}" if figure >= 100 else f"{figure:#.3g}"
            print(f"| {what} | {shown} | {target} |", flush=True)


if __name__ == "__main__":
    main()
