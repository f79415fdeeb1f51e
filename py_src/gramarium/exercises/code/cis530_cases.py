"""The checks of each part of CIS 530's assignment, with its likely mistakes."""

from collections import Counter
from math import log, log2
from typing import Any

from gramarium.courses import cis530
from gramarium.exercises.code.checks import Case, Data, Names, Probe, fitting
from gramarium.exercises.code.nltk_stand_in import FreqDist
from gramarium.exercises.code.sampling_checks import DRAWS, wrong_rate

REFERENCE: Names = vars(cis530) | {"FreqDist": FreqDist}
_GAMMA = 0.5
_LENGTH = 6


def mle(data: Data) -> Case | None:
    if len(data) != 1 or not data[0]:
        return None
    [words] = data

    def probe(word: str) -> Probe:
        count = words.count(word)
        wrong = {
            "That is the count. Divide it by the total.": lambda _: count,
            "That divides by the number of distinct events, not by the total count.": (
                lambda _: count / len(set(words))
            ),
            "That is whole-number division. Use / and not //.": lambda _: count // len(words),
        }
        return Probe(f"dist.prob({word!r})", fitting(wrong))

    probes = [probe(word) for word in dict.fromkeys([*words, "unseen"])]
    return Case(f"dist = MLEProbDist(FreqDist({words!r}))", probes)


def add_gamma(data: Data) -> Case | None:
    if len(data) != 1:
        return None
    [words] = data
    total, types = len(words), len(set(words))
    bins = types + 3

    def probe(word: str) -> Probe:
        c = words.count(word)
        wrong = {
            "The denominator adds B, not gamma times B.": lambda _: (c + _GAMMA) / (total + bins),
            "That adds 1, not gamma.": lambda _: (c + 1) / (total + bins),
            "The denominator was not smoothed.": lambda _: (c + _GAMMA) / total,
            "That uses the number of seen events in place of bins.": (
                lambda _: (c + _GAMMA) / (total + _GAMMA * types)
            ),
            "Brackets are missing around c + gamma.": lambda _: (
                c + _GAMMA / (total + _GAMMA * bins)
            ),
        }
        return Probe(f"dist.prob({word!r})", fitting(wrong))

    probes = [probe(word) for word in dict.fromkeys([*words, "unseen"])]
    return Case(f"dist = AddGammaProbDist(FreqDist({words!r}), {bins}, {_GAMMA})", probes)


def ngram_tuples(data: Data) -> Case | None:
    if len(data) != 1:
        return None

    def probe(n: int) -> Probe:
        right = cis530.make_ngram_tuples(data[0], n)
        wrong = {
            "For n = 1 the context is None.": lambda _: [(h or (), w) for h, w in right],
            "A context must be a tuple, not a list.": lambda _: [
                (list(h or ()), w) for h, w in right
            ],
            "A one-word context is still a tuple: (word,).": lambda _: [
                (h and h[0], w) for h, w in right
            ],
            "Repeated n-grams must be kept.": lambda _: list(dict.fromkeys(right)),
            "The last n-gram is missing: the range stops one short.": lambda _: right[:-1],
            "The first n-gram is missing: the range starts one late.": lambda _: right[1:],
        }
        return Probe(f"list(make_ngram_tuples(samples, {n}))", fitting(wrong))

    return Case(f"samples = {data[0]!r}", [probe(n) for n in (1, 2, 3)])


def _judge_generation(sentences: Any, ours: Names) -> str | None:
    model, start = ours["plain"], ours["train"][0]
    continues = {context for context, _, _ in model.items()}
    for sentence in sentences:
        if not isinstance(sentence, list) or sentence[:1] != [start]:
            return f"Got {sentence!r}. Return a list that begins with the context's words."
        if len(sentence) > _LENGTH:
            return f"Got {sentence!r}, which is too long: the length includes the context."
        if len(sentence) < _LENGTH and (sentence[-1],) in continues:
            return f"Got {sentence!r}, which stops early though it is not at a dead end."
    events = (event for sentence in sentences for event in cis530.make_ngram_tuples(sentence, 2))
    return wrong_rate(events, ours["train"], model.prob)


def ngram_model(data: Data) -> Case | None:
    if len(data) != 2 or len(data[0]) < 3:
        return None
    train, full = data[0], data[0] + data[1]
    counts = Counter(cis530.make_ngram_tuples(train, 2))

    def smoothed(context: cis530.Context, word: str) -> Probe:
        after = [count for (h, _), count in counts.items() if h == context]

        def with_bins(bins: int) -> float:
            return (counts[context, word] + _GAMMA) / (sum(after) + _GAMMA * bins)

        every = sum(h == context for h, _ in cis530.make_ngram_tuples(full, 2))
        wrong = {
            "The bins are the whole vocabulary; they should be this context's followers.": (
                lambda _: with_bins(len(set(full)))
            ),
            "The bins come from training_data, not full_data.": lambda _: with_bins(len(after)),
            "The bins count tokens, not distinct followers.": lambda _: with_bins(every),
            "An n-gram that training never saw still gets its share of the bins.": lambda _: 0.0,
        }
        return Probe(f"smooth.prob({context!r}, {word!r})", fitting(wrong))

    grams = list(dict.fromkeys(cis530.make_ngram_tuples(full, 2)))
    probes = [Probe(f"plain.prob({h!r}, {w!r})") for h, w in counts]
    probes += [smoothed(h, w) for h, w in grams]
    probes += [Probe(f"sorted({model}.items())") for model in ("plain", "smooth")]
    probes += [Probe(f"NGramModel(train, 1).prob(None, {train[0]!r})")]
    probes += [Probe("sorted(NGramModel(train, 3, full).items())")]
    if len(train) % 4 == 0:  # Sampling is slow, so only some inputs are sampled from.
        calls = f"[plain.generate({_LENGTH}, {(train[0],)!r}) for _ in range({DRAWS // 2})]"
        probes.append(Probe(calls, judge=_judge_generation))
    setup = (
        f"train = {train!r}\nfull = train + {data[1]!r}\n"
        f"plain = NGramModel(train, 2)\nsmooth = NGramModel(train, 2, full, {_GAMMA})"
    )
    return Case(setup, probes)


def sweep(data: Data) -> Case | None:
    if len(data) != 2 or min(map(len, data)) < 2:
        return None
    train, test = data

    def probe(n: int) -> Probe:
        right = cis530.sweep_smoothing(train + test, train, test, n, 1, 3)
        plain, grams = cis530.NGramModel(test, n), cis530.make_ngram_tuples(test, n)

        def divergence(gamma: float, events: Any, reverse: bool = False) -> tuple[float, float]:
            smooth = cis530.NGramModel(train, n, train + test, gamma)
            pairs = [
                (plain.prob(*gram), smooth.prob(*gram))[:: -1 if reverse else 1] for gram in events
            ]
            return gamma, sum(p * log2(p / q) for p, q in pairs)

        wrong = {
            "The logarithms are natural; use base 2.": lambda _: [
                (g, d * log(2)) for g, d in right
            ],
            "The range must include max_smooth.": lambda _: right[:-1],
            "Gamma is 1/x, not x.": lambda _: [divergence(x, set(grams)) for x in (1.0, 2.0, 3.0)],
            "A repeated test n-gram was summed each time; take each once.": (
                lambda _: [divergence(g, grams) for g, _ in right]
            ),
            "P and Q are swapped: P is the test model.": (
                lambda _: [divergence(g, set(grams), reverse=True) for g, _ in right]
            ),
        }
        return Probe(f"list(sweep_smoothing(train + test, train, test, {n}, 1, 3))", fitting(wrong))

    return Case(f"train = {train!r}\ntest = {test!r}", [probe(1), probe(2)])
