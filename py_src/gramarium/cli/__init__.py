"""The command line. Results go to standard output, notes and errors to standard error."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from contextlib import redirect_stderr
from importlib import import_module
from time import monotonic

from gramarium.errors import InputError
from gramarium.progress import listening

COMMANDS = ("perplexity", "generate", "sweep", "transduce", "train", "diagnose", "serve", "export")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="gramarium", description="N-gram language models and finite-state transducers."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name in COMMANDS:
        module = import_module(f"{__name__}.{name}")
        summary = (module.__doc__ or "").partition("\n")[0]
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        module.configure(command)
        command.set_defaults(run=module.run)
    return parser


def _run(args: argparse.Namespace) -> None:
    """Holds notes back until the command succeeds, so that an error stands alone."""
    terminal, notes = sys.stderr, io.StringIO()
    announced: set[str] = set()
    patience = monotonic() + 1

    def show_progress(task: str, _: float) -> None:
        if task not in announced and monotonic() > patience:
            announced.add(task)
            print(f"{task}…", file=terminal)

    with listening(show_progress if terminal.isatty() else None), redirect_stderr(notes):
        args.run(args)
    sys.stdout.flush()
    print(notes.getvalue(), end="", file=terminal)


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    args = _parser().parse_args(argv)
    try:
        _run(args)
    except InputError as error:
        print(f"gramarium: {error}", file=sys.stderr)
        return 2
    except BrokenPipeError:
        # The reader has all that it wanted; keep Python from complaining as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    return 0
