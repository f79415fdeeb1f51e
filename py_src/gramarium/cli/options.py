"""The options and output that several commands share."""

import argparse
import json
import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import isinf
from typing import Any

from gramarium.errors import InputError
from gramarium.lm.arpa import MAX_ARPA_BYTES, is_arpa, read_arpa
from gramarium.lm.budget import check_text_fits
from gramarium.lm.catalogue import DEFAULT_ORDER, KINDS, MAX_ORDER, kind_named
from gramarium.lm.counts import TrainingText
from gramarium.lm.model import Model
from gramarium.lm.training import SETTINGS, ModelSpec, can_tune, parse_numbers, settings_of, train
from gramarium.text.corpus import Corpus
from gramarium.text.reading import MAX_BYTES, read_text
from gramarium.text.tokenizer import Layout, Tokenizer

_MIN_COUNT = 2
_SETTING_HELP = {
    "k": "add-k's k",
    "weights": "the interpolation weight: one, or one per order from the unigrams up",
    "discounts": "the discounts: one order's worth, or each order's in turn",
    "concentration": "an extra count that the discounting models pass down",
    "factor": "stupid backoff's penalty (default 0.4)",
}


def add_model_options(parser: argparse.ArgumentParser, default: str) -> None:
    parser.add_argument("train", metavar="TRAIN", help="UTF-8 training text, or an ARPA file")
    model = parser.add_argument_group("model")
    model.add_argument(
        "--model", action="append", metavar="M", help=f"{', '.join(KINDS)} (default: {default})"
    )
    model.add_argument("--order", type=int, help=f"1 to {MAX_ORDER} (default {DEFAULT_ORDER})")
    model.add_argument(
        "--min-count",
        type=int,
        metavar="K",
        help=f"words seen fewer times become <unk> (default {_MIN_COUNT})",
    )
    model.add_argument(
        "--tune", action="store_true", help="fit parameters on a held-out part of TRAIN"
    )
    for name, meaning in _SETTING_HELP.items():
        model.add_argument(f"--{name}", default="", metavar="X[,X...]", help=meaning)
    text = parser.add_argument_group("text")
    text.add_argument("--unit", choices=("word", "char"), default="word")
    text.add_argument("--prose", action="store_true", help="running prose, not a sentence a line")
    text.add_argument("--lowercase", action="store_true")
    text.add_argument("--split-punctuation", action="store_true")


def tokenizer(args: argparse.Namespace) -> Tokenizer:
    layout: Layout = "prose" if args.prose else "lines"
    return Tokenizer(layout, args.lowercase, args.split_punctuation, args.unit)


def read_corpus(path: str, args: argparse.Namespace) -> Corpus:
    return Corpus.read(read_text(path), tokenizer(args), path)


def min_count(args: argparse.Namespace) -> int:
    return _MIN_COUNT if args.min_count is None else int(args.min_count)


def spec(args: argparse.Namespace, model: str, order: int | None) -> ModelSpec:
    numbers = {name: parse_numbers(getattr(args, name), f"--{name}") for name in SETTINGS}
    return ModelSpec(model, order, args.tune, **numbers)


def note(message: str) -> None:
    print(message, file=sys.stderr)


def models(args: argparse.Namespace, default: Sequence[str]) -> list[Model]:
    named_arpa = args.train.lower().endswith(".arpa")
    written = read_text(args.train, MAX_ARPA_BYTES if named_arpa else MAX_BYTES)
    if named_arpa or is_arpa(written):
        return [_loaded(args, written)]
    kinds = [kind_named(name) for name in args.model or default]
    if args.order is not None and not args.model and len(default) > 1:
        raise InputError("--order needs a --model: the five CS447 models have fixed orders.")
    taken = {setting for kind in kinds for setting in settings_of(kind)}
    check_text_fits(written, args.unit, max(k.order or args.order or DEFAULT_ORDER for k in kinds))
    text = TrainingText(Corpus.read(written, tokenizer(args), args.train), min_count(args))
    trained: list[Model] = []
    # The highest order goes first, so that its index serves the others.
    for kind in sorted(kinds, key=lambda each: -(each.order or MAX_ORDER)):
        order = kind.order if kind.order and not all(k.order for k in kinds) else args.order
        for_others: dict[str, Any] = dict.fromkeys(taken - set(settings_of(kind)), ())
        model = train(text, replace(spec(args, kind.name, order), **for_others))
        for n, fitted in model.fitted.items():
            if fitted.fell_back or fitted.source.startswith("tuned"):
                note(f"{kind.name}, order {n}: {fitted.describe()}")
        if args.tune and not can_tune(kind):
            note(f"{kind.name} has nothing to tune.")
        trained.append(model)
    note(f"Vocabulary: {text.vocabulary.size:,} types with --min-count {text.min_count}.")
    return sorted(trained, key=lambda each: kinds.index(KINDS[each.name]))


def one_model(args: argparse.Namespace, default: str) -> Model:
    if len(args.model or ()) > 1:
        raise InputError("This command takes one --model.")
    return models(args, [default])[0]


def _loaded(args: argparse.Namespace, text: str) -> Model:
    for name in ("model", "order", "min_count", "tune", *SETTINGS):
        if getattr(args, name):
            option = name.replace("_", "-")
            raise InputError(f"{args.train} is a finished model, so --{option} cannot change it.")
    try:
        return read_arpa(text)
    except InputError as error:
        raise InputError(f"{args.train}: {error}") from None


def print_json(rows: Sequence[Mapping[str, object]]) -> None:
    """JSON has no infinity, so it is written as null."""
    finite = [
        {
            key: None if isinstance(value, float) and isinf(value) else value
            for key, value in row.items()
        }
        for row in rows
    ]
    print(json.dumps(finite, indent=2))


def print_table(rows: Sequence[Mapping[str, object]]) -> None:
    def shown(value: object) -> str:
        return f"{value:.7g}" if isinstance(value, float) else str(value)

    lines = [list(rows[0]), *([shown(value) for value in row.values()] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    aligners = [str.ljust if isinstance(value, str) else str.rjust for value in rows[0].values()]
    for line in lines:
        cells = zip(aligners, line, widths, strict=True)
        print("  ".join(align(cell, width) for align, cell, width in cells).rstrip())
