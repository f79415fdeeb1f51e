"""Sweep gamma over 1/x for CIS 530's model, and print the divergence at each."""

import argparse
from dataclasses import asdict

from gramarium.cli import options
from gramarium.errors import InputError
from gramarium.lm.stream import reciprocal_gammas, stream_counts, sweep
from gramarium.text.corpus import Corpus
from gramarium.text.reading import read_text
from gramarium.text.vocabulary import Vocabulary


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("train", metavar="TRAIN")
    parser.add_argument("test", metavar="TEST")
    parser.add_argument("--order", type=int, default=2)
    parser.add_argument("--min", type=int, default=1, help="the first x (default 1)")
    parser.add_argument("--max", type=int, default=10, help="the last x (default 10)")
    parser.add_argument("--json", action="store_true")


def _words(path: str) -> Corpus:
    corpus = Corpus.of(line.split() for line in read_text(path).splitlines())
    if not corpus.token_count:
        raise InputError(f"{path} is empty: it needs at least one word.")
    return corpus


def run(args: argparse.Namespace) -> None:
    gammas = reciprocal_gammas(args.min, args.max)
    train, test = _words(args.train), _words(args.test)
    vocabulary = Vocabulary.of(train, test)
    counts, full = stream_counts(vocabulary, train), stream_counts(vocabulary, train, test)
    rows = [asdict(point) for point in sweep(counts, full, test, args.order, gammas)]
    (options.print_json if args.json else options.print_table)(rows)
