"""Compare models by their perplexity on test texts."""

import argparse

from gramarium.cli import options
from gramarium.lm.catalogue import COURSE_KINDS
from gramarium.lm.scoring import evaluate


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_model_options(parser, "the five CS447 models")
    parser.add_argument("tests", metavar="TEST", nargs="+")
    parser.add_argument("--json", action="store_true")


def run(args: argparse.Namespace) -> None:
    tests = [(path, options.read_corpus(path, args)) for path in args.tests]
    rows = []
    for model in options.models(args, [kind.name for kind in COURSE_KINDS]):
        for path, corpus in tests:
            result = evaluate(model, corpus)
            if result.zeros:
                options.note(f"{model.name} on {path} is infinite: {result.why_infinite()}")
            row = {"model": model.name, "order": model.order, "file": path}
            figures = ("perplexity", "tokens", "unknown", "zeros")
            rows.append(row | {name: getattr(result, name) for name in figures})
    (options.print_json if args.json else options.print_table)(rows)
