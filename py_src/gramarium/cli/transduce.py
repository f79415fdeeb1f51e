"""Run words through a finite-state transducer."""

import argparse
import sys

from gramarium.errors import InputError
from gramarium.fst import DEFAULT_MACHINE, MACHINE_NAMES, check_words, load_machine
from gramarium.fst.limits import MAX_FILE_BYTES
from gramarium.text.reading import decode, read_text


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        nargs="?",
        metavar="FILE",
        help="a word on each line, or 'word ==> expected' (default: standard input)",
    )
    parser.add_argument(
        "--machine",
        default=DEFAULT_MACHINE,
        metavar="NAME|PATH",
        help=f"{', '.join(MACHINE_NAMES)}, an .att file or a file of machine text "
        "(default: %(default)s)",
    )
    parser.add_argument(
        "--inverse", action="store_true", help="find the inputs that give each word"
    )


def run(args: argparse.Namespace) -> None:
    machine = load_machine(args.machine)
    if args.file in (None, "-"):
        name = "Standard input"
        text = decode(sys.stdin.buffer.read(), name, MAX_FILE_BYTES)
    else:
        name = args.file
        text = read_text(name, MAX_FILE_BYTES)
    checked = check_words(machine, text, inverse=args.inverse)
    if not checked.rows:
        raise InputError(f"{name} holds no words. Put one word on each line.")
    for row in checked.rows:
        print(row.result)
    for row in checked.rows:
        if row.correct is False:
            expected = " | ".join(row.expected or ["FAIL"])
            print(f"Line {row.line}: {row.result}, expected {expected}", file=sys.stderr)
    if checked.answered:
        print(f"{checked.correct} of {checked.answered} as expected.", file=sys.stderr)
