"""Probabilities of sentences and perplexities of texts, in logarithms."""

from collections import Counter
from dataclasses import dataclass
from decimal import Decimal
from math import fsum, inf, log2

from gramarium.errors import InputError
from gramarium.lm.model import Model
from gramarium.progress import report
from gramarium.text.corpus import UNK, Corpus

_ZEROS_NAMED = 5


@dataclass(frozen=True)
class Zero:
    """An n-gram with probability 0, and how often the text has it."""

    context: list[str]
    word: str
    occurrences: int


@dataclass(frozen=True)
class Evaluation:
    perplexity: float
    bits: float  # minus log2 of the text's probability
    tokens: int
    unknown: int
    zeros: int
    commonest_zeros: list[Zero]

    def why_infinite(self) -> str:
        grams = [f"“{' '.join([*zero.context, zero.word])}”" for zero in self.commonest_zeros[:3]]
        cause = f"{self.zeros:,} of {self.tokens:,} tokens have probability 0"
        return f"{cause}, such as {', '.join(grams)}."


@dataclass(frozen=True)
class ScoredToken:
    context: list[str]
    word: str
    probability: float
    surprisal: float  # bits


def surprisal(probability: float) -> float:
    return 0.0 - log2(probability) if probability else inf


def perplexity(bits: float, tokens: int) -> float:
    return 2 ** (bits / tokens) if bits / tokens < 1023 else inf


def probability_text(bits: float, digits: int = 4) -> str:
    """2 ** -bits in decimal, even where a float would round it to 0."""
    if bits < 1000 or bits == inf:
        return f"{2**-bits:.{digits}g}"
    return f"{Decimal(2) ** Decimal(-bits):.{digits - 1}e}"


def score(model: Model, sequence: str) -> list[ScoredToken]:
    decode = model.vocabulary.decode
    scored = []
    for context, word in model.events(sequence):
        probability = model.probability(context, word)
        scored.append(
            ScoredToken(decode(context), decode(word)[0], probability, surprisal(probability))
        )
    return scored


def total_bits(model: Model, sequence: str) -> float:
    return fsum([surprisal(model.probability(*event)) for event in model.events(sequence)])


def evaluate(model: Model, corpus: Corpus) -> Evaluation:
    if not model.gives_probabilities:
        raise InputError(f"{model.name} gives scores, not probabilities, so it has no perplexity.")
    sequences = model.encode(corpus)
    zeros: Counter[tuple[str, str]] = Counter()
    logarithms: list[float] = []
    unknown = 0
    for done, sequence in enumerate(sequences):
        if done % 200 == 0:
            report("Scoring", done, len(sequences))
        unknown += sequence.count(UNK)
        for context, word in model.events(sequence):
            if probability := model.probability(context, word):
                logarithms.append(log2(probability))
            else:
                zeros[context, word] += 1
    tokens = len(logarithms) + zeros.total()
    if not tokens:
        raise InputError(f"The test text is shorter than the order, {model.order}.")
    bits = inf if zeros else 0.0 - fsum(logarithms)
    decode = model.vocabulary.decode
    named = [Zero(decode(h), decode(w)[0], n) for (h, w), n in zeros.most_common(_ZEROS_NAMED)]
    return Evaluation(perplexity(bits, tokens), bits, tokens, unknown, zeros.total(), named)
