"""CS447, homework 1: five language models, and the -ing transducer."""

import warnings
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from os import PathLike
from random import Random

from gramarium.courses.cs447_fst import FST, buildFST
from gramarium.lm.counts import TrainingText
from gramarium.lm.generation import MAX_LENGTH_CAP, Sentence, generate
from gramarium.lm.sampling import draw
from gramarium.lm.scoring import evaluate, total_bits
from gramarium.lm.training import ModelSpec, TrainedModel, train
from gramarium.text.corpus import BOS, EOS, Corpus
from gramarium.text.reading import read_text, write_text
from gramarium.text.tokenizer import END, START, Tokenizer, without_markers

__all__ = [
    "FST",
    "UNK",
    "BigramModel",
    "LanguageModel",
    "SmoothedBigramModelAD",
    "SmoothedBigramModelKN",
    "SmoothedUnigramModel",
    "UnigramDist",
    "UnigramModel",
    "buildFST",
    "preprocess",
    "preprocessTest",
    "readFileToCorpus",
]

UNK = "UNK"
Sentences = list[list[str]]


def readFileToCorpus(f: str | PathLike[str]) -> Sentences:
    """A list of tokens for each line. A blank line is an empty sentence, as in the course."""
    return [line.split() for line in read_text(f).splitlines()]


def preprocess(corpus: Sentences) -> Sentences:
    counts = Counter(word for sentence in corpus for word in without_markers(sentence))
    return preprocessTest({word for word, count in counts.items() if count > 1}, corpus)


def preprocessTest(vocab: Collection[str], corpus: Sentences) -> Sentences:
    # Every sentence is checked before any is changed, so bad input loses nothing.
    for sentence, words in zip(corpus, list(map(without_markers, corpus)), strict=True):
        sentence[:] = [START, *(word if word in vocab else UNK for word in words), END]
    return corpus


def _corpus(sentences: Iterable[Sequence[str]]) -> Corpus:
    return Corpus.of_token_lists(sentences, "The corpus", UNK)


def _train(name: str, corpus: Sentences) -> TrainedModel:
    text = TrainingText(_corpus(corpus))
    # The course's S counts the types that occur, so UNK only if some word was rare.
    model = train(text, ModelSpec(name), text.vocabulary.size - (not text.unknown_count))
    model.draws_unknown = bool(text.unknown_count)
    return model


class UnigramDist:
    def __init__(self, corpus: Sentences, *, seed: int | None = None) -> None:
        self._model, self._random = _train("unigram", corpus), Random(seed)

    def prob(self, word: str) -> float:
        """0 for `<s>`, and for a word that is not in the preprocessed corpus."""
        vocabulary = self._model.vocabulary
        token = vocabulary.encode([word])
        return self._model.probability("", token) if vocabulary.decode(token) == [word] else 0.0

    def draw(self) -> str:
        return self._model.vocabulary.decode(draw(self._model, "", self._random) or "")[0]


class LanguageModel:
    """The five models' parent. Built directly, it is the unsmoothed unigram model."""

    _name = "unigram"

    def __init__(self, corpus: Sentences, *, seed: int | None = None) -> None:
        self._model, self._random = _train(self._name, corpus), Random(seed)
        for fallback in self._model.fallbacks:
            warnings.warn(fallback, stacklevel=2)

    def _sentence(self) -> Sentence:
        [sentence] = generate(self._model, 1, self._random, length_cap=MAX_LENGTH_CAP)
        if sentence.ending == "length cap":
            warnings.warn(f"A sentence was cut off at {MAX_LENGTH_CAP:,} words.", stacklevel=3)
        return sentence

    def generateSentence(self) -> list[str]:
        return self._sentence().tokens

    def getSentenceProbability(self, sen: Sequence[str]) -> float:
        sequence = BOS + self._model.vocabulary.encode(without_markers(sen)) + EOS
        return float(2 ** -total_bits(self._model, sequence))

    def getCorpusPerplexity(self, corpus: Sentences) -> float:
        return evaluate(self._model, _corpus(corpus)).perplexity

    def generateSentencesToFile(
        self, numberOfSentences: int, filename: str | PathLike[str]
    ) -> None:
        write_text(filename, [self._sentence().line(Tokenizer()) for _ in range(numberOfSentences)])


class UnigramModel(LanguageModel):
    _name = "unigram"


class SmoothedUnigramModel(LanguageModel):
    _name = "laplace-unigram"


class BigramModel(LanguageModel):
    _name = "bigram"


class SmoothedBigramModelAD(LanguageModel):
    _name = "bigram-ad"


class SmoothedBigramModelKN(LanguageModel):
    _name = "bigram-kn"
