"""Check a perplexity from your own program, and name the mistake that gives it."""

import argparse
import json

from gramarium.cli import options
from gramarium.errors import InputError
from gramarium.exercises.answers import parse_answer
from gramarium.exercises.diagnosis import Diagnoser, Texts, both_blank_readings
from gramarium.lm.arpa import is_arpa
from gramarium.lm.counts import TrainingText
from gramarium.text.corpus import Corpus
from gramarium.text.reading import read_text


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_model_options(parser, "none")
    parser.add_argument("test", metavar="TEST")
    parser.add_argument("--perplexity", required=True, metavar="X", help="with all its digits")
    parser.add_argument("--json", action="store_true")


def run(args: argparse.Namespace) -> None:
    if len(args.model or ()) != 1:
        raise InputError("Name the one model that your program implements, with --model.")
    answer, tokenizer = parse_answer(args.perplexity), options.tokenizer(args)
    train, test = read_text(args.train), read_text(args.test)
    if is_arpa(train):
        raise InputError("Diagnosis needs the training text, not an ARPA file.")
    text = TrainingText(Corpus.read(train, tokenizer, args.train), options.min_count(args))
    skipping = Texts(text, Corpus.read(test, tokenizer, args.test))
    texts = both_blank_readings(skipping, tokenizer.blank_lines(train), tokenizer.blank_lines(test))
    diagnosis = Diagnoser(texts, options.spec(args, args.model[0], args.order)).diagnose(answer)
    if args.json:
        options.note(diagnosis.verdict)
        print(json.dumps({"correct": diagnosis.correct, "causes": diagnosis.causes}, indent=2))
    else:
        print(diagnosis.verdict, *(f"- {cause}" for cause in diagnosis.causes), sep="\n")
