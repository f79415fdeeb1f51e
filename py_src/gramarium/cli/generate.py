"""Generate sentences: each line is a probability, a space and the sentence."""

import argparse
from collections import Counter
from random import Random

from gramarium.cli import options
from gramarium.lm.generation import generate
from gramarium.lm.sampling import DEFAULT_LENGTH_CAP, Shaping

_DEFAULT = "modified-kneser-ney"


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_model_options(parser, _DEFAULT)
    parser.add_argument("--count", type=int, default=20)
    parser.add_argument("--seed", type=int, help="the same seed gives the same sentences")
    parser.add_argument("--start", default="", help="the words that every sentence begins with")
    parser.add_argument("--temperature", type=float, default=1.0)
    parser.add_argument("--top-k", type=int, default=0)
    parser.add_argument("--top-p", type=float, default=1.0)
    parser.add_argument("--length-cap", type=int, default=DEFAULT_LENGTH_CAP)


def run(args: argparse.Namespace) -> None:
    shaping = Shaping(args.temperature, args.top_k, args.top_p)
    tokenizer, model = options.tokenizer(args), options.one_model(args, _DEFAULT)
    start = tokenizer.tokens(args.start)
    sentences = generate(model, args.count, Random(args.seed), start, shaping, args.length_cap)
    for sentence in sentences:
        print(sentence.line(tokenizer), end="")
    if not model.gives_probabilities:
        options.note("The numbers are scores, not probabilities.")
    for ending, count in Counter(sentence.ending for sentence in sentences).items():
        if ending != "end":
            options.note(f"{count} of {len(sentences)} sentences stopped at a {ending}.")
