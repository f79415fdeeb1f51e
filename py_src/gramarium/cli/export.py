"""Write the self-contained folder of widgets that you upload to any static host."""

import argparse
from pathlib import Path

from gramarium.errors import InputError
from gramarium.publish.files import export
from gramarium.text.reading import read_text


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR")
    parser.add_argument(
        "--corpus",
        action="append",
        default=[],
        metavar="NAME=FILE",
        help="add your own text, for widgets to use by name; it is published with the folder",
    )


def run(args: argparse.Namespace) -> None:
    texts = {}
    for entry in args.corpus:
        name, equals, path = entry.partition("=")
        if not equals:
            raise InputError(f"--corpus takes NAME=FILE, such as week1=week1.txt; not “{entry}”.")
        texts[name] = read_text(path)
    names = export(args.folder, texts)
    with_corpora = f", with your corpora: {', '.join(names)}" if names else ""
    print(f"Wrote {args.folder}{with_corpora}. Preview it with: gramarium serve {args.folder}")
