"""Train a model and write it as an ARPA file."""

import argparse
from pathlib import Path

from gramarium.cli import options
from gramarium.errors import InputError
from gramarium.lm.arpa import write_arpa
from gramarium.text.reading import write_text

_DEFAULT = "modified-kneser-ney"


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_model_options(parser, _DEFAULT)
    parser.add_argument("--arpa", metavar="OUT", required=True, help="the file to write")


def run(args: argparse.Namespace) -> None:
    model = options.one_model(args, _DEFAULT)
    if Path(args.arpa).exists() and Path(args.arpa).samefile(args.train):
        raise InputError(f"--arpa {args.arpa} would overwrite the training text.")
    write_text(args.arpa, write_arpa(model))
    options.note(f"Wrote {args.arpa}.")
