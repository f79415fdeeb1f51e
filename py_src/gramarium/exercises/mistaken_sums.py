"""Ways to get from right probabilities to a wrong perplexity or sentence probability."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import permutations
from math import e, fsum, inf, log2

from gramarium.lm.scoring import perplexity, surprisal
from gramarium.text.corpus import EOS, UNK

Scored = list[list[tuple[str, float]]]
Outcome = tuple[str, Decimal]

_BASES = {"2": 2.0, "e": e, "10": 10.0}


def _bits(scored: Scored) -> float:
    return fsum([surprisal(probability) for sentence in scored for _, probability in sentence])


def _tokens(scored: Scored) -> int:
    return sum(map(len, scored))


def _perplexity(bits: float, tokens: int) -> Decimal:
    return Decimal(perplexity(bits, tokens) if tokens else inf)


def _probability(bits: float) -> Decimal:
    return Decimal(2) ** Decimal(-bits)


def result(scored: Scored, of_sentence: bool) -> Decimal:
    bits = _bits(scored)
    return _probability(bits) if of_sentence else _perplexity(bits, _tokens(scored))


def mistaken_sums(scored: Scored, of_sentence: bool) -> Iterator[Outcome]:
    bits, tokens = _bits(scored), _tokens(scored)
    omissions = {
        "</s> was not scored": [[t for t in sentence if t[0] != EOS] for sentence in scored],
        "Unknown words were skipped": [[t for t in sentence if t[0] != UNK] for sentence in scored],
        "Tokens with probability 0 were skipped": [[t for t in each if t[1]] for each in scored],
    }
    for omission, rest in omissions.items():
        yield f"{omission}, but every token after <s> counts.", result(rest, of_sentence)
        if not of_sentence:
            yield f"{omission}, though still counted in N.", _perplexity(_bits(rest), tokens)
    for (taken, log_base), (undone, power_base) in permutations(_BASES.items(), 2):
        mixed = bits * log2(power_base) / log2(log_base)
        yield (
            f"Logarithm bases were mixed: taken in base {taken} and undone in base {undone}.",
            _probability(mixed) if of_sentence else _perplexity(mixed, tokens),
        )
    for name, base in _BASES.items():
        if of_sentence:
            yield f"This is the log probability, in base {name}.", Decimal(-bits / log2(base))
        else:
            cause = f"This is the cross-entropy in base {name}; it was never exponentiated."
            yield cause, Decimal(bits / tokens / log2(base))
    if not of_sentence:
        yield from _mistaken_averages(scored, bits, tokens)


def _mistaken_averages(scored: Scored, bits: float, tokens: int) -> Iterator[Outcome]:
    sentences = len(scored)
    yield (
        "<s> was counted in N, the number of tokens to average over, though it is not predicted.",
        _perplexity(bits, tokens + sentences),
    )
    yield (
        "</s> was scored but left out of N, the number of tokens to average over.",
        _perplexity(bits, tokens - sentences),
    )
    yield "The minus sign in the exponent is missing.", _perplexity(-bits, tokens)
    yield (
        "The log probability was averaged per sentence: divided by sentences, not by tokens.",
        _perplexity(bits, sentences),
    )
    each = [(_bits([sentence]), len(sentence)) for sentence in scored]
    yield (
        "Perplexity was computed per sentence and then averaged. Pool all tokens first.",
        sum((_perplexity(*sentence) for sentence in each), Decimal(0)) / sentences,
    )
    yield (
        "Log probability was averaged per sentence and then over sentences. Pool all tokens first.",
        _perplexity(fsum([b / n for b, n in each]), sentences),
    )
