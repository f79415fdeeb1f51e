"""CIS 530, homework 2: estimators, an n-gram model over a stream of words, and a gamma sweep."""

from collections.abc import Hashable, Mapping, Sequence
from random import Random

from gramarium.errors import InputError
from gramarium.lm.model import interpolate
from gramarium.lm.rules import AddK, MaximumLikelihood, Totals
from gramarium.lm.sampling import extend, sampler
from gramarium.lm.stream import StreamModel, check_gamma, reciprocal_gammas, stream_counts, sweep
from gramarium.text.corpus import Corpus
from gramarium.text.vocabulary import Vocabulary

Context = tuple[str, ...] | None


def _tokens(samples: Sequence[str]) -> list[str]:
    if isinstance(samples, str):
        raise InputError(
            f"Expected a list of words, not the string {samples[:40]!r}. Split it first."
        )
    return list(samples)


def _corpus(samples: Sequence[str]) -> Corpus:
    # This model has no unknown word, so no token of the text may be taken for one.
    return Corpus.of([_tokens(samples)], unknown="\0")


class MLEProbDist:
    def __init__(self, freq_dist: Mapping[Hashable, int]) -> None:
        self._counts, self._totals = dict(freq_dist), Totals(sum(freq_dist.values()))

    def prob(self, event: Hashable) -> float:
        count = self._counts.get(event, 0)
        return MaximumLikelihood().own(count, self._totals) if count else 0.0


class AddGammaProbDist:
    def __init__(self, freq_dist: Mapping[Hashable, int], bins: int, gamma: float) -> None:
        check_gamma(gamma)
        seen = sum(count > 0 for count in freq_dist.values())
        if bins < max(1, seen):
            raise InputError(
                f"bins must be at least 1 and cover the {seen} events seen, not {bins}."
            )
        self._counts, self._totals = dict(freq_dist), Totals(sum(freq_dist.values()))
        self._rule = AddK(gamma, bins)

    def prob(self, event: Hashable) -> float:
        own = self._rule.own(self._counts.get(event, 0), self._totals)
        return interpolate(own, self._rule.passed(self._totals), 1 / self._rule.size)


def make_ngram_tuples(samples: Sequence[str], n: int) -> list[tuple[Context, str]]:
    if n < 1:
        raise InputError(f"The order must be 1 or more, not {n}.")
    words = _tokens(samples)
    return [
        (tuple(words[end - n + 1 : end]) or None, words[end]) for end in range(n - 1, len(words))
    ]


class NGramModel:
    def __init__(
        self,
        training_data: Sequence[str],
        n: int,
        full_data: Sequence[str] | None = None,
        gamma: float = 1.0,
        *,
        seed: int | None = None,
    ) -> None:
        corpora = [_corpus(data) for data in (training_data, full_data) if data is not None]
        vocabulary = Vocabulary.of(*corpora)
        train, *full = (stream_counts(vocabulary, corpus) for corpus in corpora)
        self._model = StreamModel(train, n, full[0] if full else None, gamma)
        self._random = Random(seed)

    def prob(self, context: Context, event: str) -> float:
        encode = self._model.vocabulary.encode
        return self._model.probability(encode(context or ()), encode([event]))

    def items(self) -> list[tuple[Context, str, float]]:
        model = self._model
        decode = model.vocabulary.decode
        events = dict.fromkeys(model.events((model.full or model.counts).stream[:-1]))
        return [
            (tuple(decode(context)) or None, decode(word)[0], model.probability(context, word))
            for context, word in events
        ]

    def generate(self, n: int, context: Context) -> list[str]:
        """Up to `n` words, the context among them."""
        model, given = self._model, _tokens(context or ())
        next_word = sampler(model, self._random)
        sequence, _ = extend(model, model.vocabulary.encode(given), next_word, n - len(given))
        return (given + model.vocabulary.decode(sequence[len(given) :]))[: max(n, 0)]


def sweep_smoothing(
    full_words: Sequence[str],
    train_words: Sequence[str],
    test_words: Sequence[str],
    n: int,
    min_smooth: int,
    max_smooth: int,
) -> list[tuple[float, float]]:
    gammas = reciprocal_gammas(min_smooth, max_smooth)
    full, train, test = map(_corpus, (full_words, train_words, test_words))
    vocabulary = Vocabulary.of(train, full, test)
    points = sweep(
        stream_counts(vocabulary, train), stream_counts(vocabulary, full), test, n, gammas
    )
    return [(point.gamma, point.divergence) for point in points]
