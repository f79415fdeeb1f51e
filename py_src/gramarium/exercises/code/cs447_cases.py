"""The checks of each CS447 language model. Wrong numbers go to the diagnosis."""

from collections import Counter
from collections.abc import Callable
from decimal import Decimal
from itertools import pairwise
from math import isnan
from typing import Any

from gramarium.courses import cs447
from gramarium.exercises.answers import Answer
from gramarium.exercises.code.checks import Case, Data, Names, Probe
from gramarium.exercises.code.sampling_checks import DRAWS, wrong_rate
from gramarium.exercises.diagnosis import Diagnoser, Texts
from gramarium.lm.counts import TrainingText
from gramarium.lm.training import ModelSpec, train
from gramarium.text.corpus import Corpus
from gramarium.text.tokenizer import END, START

REFERENCE: Names = vars(cs447)
CLASSES = {
    "unigram": "UnigramModel",
    "laplace-unigram": "SmoothedUnigramModel",
    "bigram": "BigramModel",
    "bigram-ad": "SmoothedBigramModelAD",
    "bigram-kn": "SmoothedBigramModelKN",
}


class LanguageModel:
    """The handout's parent class, which leaves all the work to its subclasses."""

    def __init__(self, corpus: Data | None = None) -> None:
        pass


# What the handout's file defines before the student's classes.
PROVIDED: Names = {"LanguageModel": LanguageModel, "start": START, "end": END} | {
    name: REFERENCE[name] for name in ("UNK", "UnigramDist", "preprocess", "preprocessTest")
}


def _causes(
    name: str, text: TrainingText, test: Data, of_sentence: bool
) -> Callable[..., list[str]]:
    def causes(got: Any, _: Names) -> list[str]:
        if not isinstance(got, int | float) or isnan(got):
            return []
        diagnoser = Diagnoser(
            [Texts(text, Corpus.of(test, cs447.UNK))], ModelSpec(name), of_sentence
        )
        return diagnoser.diagnose(Answer(Decimal(got), Decimal(0), None)).causes

    return causes


def _judge_sentences(name: str, text: TrainingText) -> Callable[[Any, Names], str | None]:
    model = train(text, ModelSpec(name))
    words, encode = text.vocabulary.words[1:], text.vocabulary.encode

    def probability(context: str, word: str) -> float:
        known = word in words
        return model.probability(encode([context]) if context else "", encode([word])) * known

    def judge(sentences: Any, _: Names) -> str | None:
        for each in sentences:
            if not isinstance(each, list) or each[:1] != [START] or each[-1:] != [END]:
                return f"Got {each!r}. Return a list that starts with <s> and ends with </s>."
            if START in each[1:] or END in each[:-1]:
                return f"Got {each!r}. <s> is never drawn, and a sentence stops at its first </s>."
        pairs = (pair for each in sentences for pair in pairwise(each))
        return wrong_rate(((h * (model.order - 1), w) for h, w in pairs), words, probability)

    return judge


def language_model(name: str, data: Data) -> Case | None:
    """The last sentence is the test text."""
    *training, test = data or [[]]
    if not (training and test and all(training)):
        return None
    corpus = cs447.preprocess([list(sentence) for sentence in training])
    vocab = {word for sentence in corpus for word in sentence}
    bigrams = Counter(pair for sentence in corpus for pair in pairwise(sentence))
    # With no UNK, or no bigram seen once or twice, the assignment leaves S or D in doubt.
    if cs447.UNK not in vocab or len(vocab) < 4 or not {1, 2} <= set(bigrams.values()):
        return None
    [sentence] = cs447.preprocessTest(vocab, [list(test)])
    text = TrainingText(Corpus.of(training, cs447.UNK), min_count=2)
    probes = [
        Probe(
            f"model.getSentenceProbability({corpus[0]!r})", _causes(name, text, training[:1], True)
        ),
        Probe(f"model.getSentenceProbability({sentence!r})", _causes(name, text, [test], True)),
        Probe("model.getCorpusPerplexity(corpus)", _causes(name, text, training, False)),
        Probe(f"model.getCorpusPerplexity([{sentence!r}])", _causes(name, text, [test], False)),
    ]
    if len(data) == 5 and len(test) <= 2:  # Sampling is slow, so only some inputs are sampled from.
        calls = f"[model.generateSentence() for _ in range({DRAWS})]"
        probes.append(Probe(calls, judge=_judge_sentences(name, text)))
    lines = "".join(f"    {each!r},\n" for each in corpus)
    return Case(f"corpus = [\n{lines}]\nmodel = {CLASSES[name]}(corpus)", probes)
