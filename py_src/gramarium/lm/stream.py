"""CIS 530's model: the text is one stream, and each context has its own number of bins."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import fsum, inf, log2

from gramarium.errors import InputError
from gramarium.lm.counts import Counts, Followers
from gramarium.lm.index import CACHE_ENTRIES
from gramarium.lm.levels import CountedLevel, Level
from gramarium.lm.model import Model
from gramarium.lm.rules import AddGamma, MaximumLikelihood
from gramarium.progress import report
from gramarium.text.corpus import BOS, EOS, UNK, Corpus
from gramarium.text.vocabulary import Vocabulary

MAX_GAMMAS = 1_000


def unmarked(vocabulary: Vocabulary, corpus: Corpus) -> str:
    return vocabulary.recode(corpus).replace(BOS, "").replace(EOS, "")


def stream_counts(vocabulary: Vocabulary, *corpora: Corpus) -> Counts:
    """Counts of the corpora run together. One EOS closes the stream, and is never a follower."""
    stream = "".join(unmarked(vocabulary, corpus) for corpus in corpora)
    return Counts(vocabulary, stream + EOS, first_id=ord(UNK))


def check_gamma(gamma: float) -> None:
    if not 1e-100 <= gamma <= 1e100:
        raise InputError(f"Gamma must be a number above 0 (from 1e-100 to 1e100), not {gamma:g}.")


class StreamModel(Model):
    """Unsmoothed, or add-gamma if there is full data to take the bins from."""

    counts: Counts
    flat = True
    start = ""

    def __init__(
        self, counts: Counts, order: int, full: Counts | None = None, gamma: float = 1.0
    ) -> None:
        if order < 1:
            raise InputError(f"The order must be 1 or more, not {order}.")
        check_gamma(gamma)
        self.name = "cis530-add-gamma" if full else "cis530"
        self.counts, self.vocabulary, self.full = counts, counts.vocabulary, full
        self.order, self.gamma = order, gamma
        self._table = counts.table(order)
        self._full_table = full.table(order) if full else None
        self._contexts: dict[str, tuple[Followers | None, float]] = {}

    def context(self, context: str) -> tuple[Followers | None, float]:
        """The context's followers in training, and its bins: its followers in the full data."""
        if len(context) != self.order - 1:
            return None, 0
        if context not in self._contexts:
            if len(self._contexts) > CACHE_ENTRIES:
                self._contexts.clear()
            seen = self._table.followers(context)
            known = self._full_table and self._full_table.followers(context)
            bins = max(each.types if each else 0 for each in (seen, known)) if self.full else 0
            self._contexts[context] = seen, bins
        return self._contexts[context]

    def levels(self, context: str) -> list[Level]:
        followers, bins = self.context(context)
        if followers is None:
            return []
        rule = AddGamma(self.gamma, bins) if bins else MaximumLikelihood()
        return [CountedLevel(context, followers, rule)]

    def floor(self, context: str) -> float:
        bins = self.context(context)[1]
        return 1 / bins if bins else 0.0

    def require_distribution(self) -> None:
        if self.full:
            raise InputError(
                "CIS 530's smoothed model cannot generate or list next words: it knows how many "
                "bins each context has, but not which words fill them. Use its unsmoothed form."
            )

    def opening(self, start: Sequence[str]) -> str:
        needed = self.order - 1
        if 0 < len(start) < needed:
            raise InputError(
                f"This model has no start marker, so order {self.order} needs {needed} tokens to "
                f"start from, not {len(start)}."
            )
        return self.vocabulary.encode(start) or self.counts.stream[:needed]

    def encode(self, corpus: Corpus) -> list[str]:
        return [unmarked(self.vocabulary, corpus)]

    def events(self, sequence: str) -> Iterator[tuple[str, str]]:
        for position in range(self.order - 1, len(sequence)):
            yield sequence[position - self.order + 1 : position], sequence[position]


@dataclass(frozen=True)
class SweepPoint:
    gamma: float
    divergence: float  # the assignment's sum over contexts, in bits
    weighted: float  # the same with each context weighted by its share of the test text


def reciprocal_gammas(lowest: int, highest: int) -> list[float]:
    """The assignment's range: 1/x for each whole x from lowest to highest."""
    if not 1 <= lowest <= highest:
        raise InputError(
            f"The range {lowest} to {highest} is not valid: gamma is 1/x, so x must start at 1 or "
            "more and must not end below its start."
        )
    _check_count(highest - lowest + 1)
    check_gamma(1 / highest)
    return [1 / x for x in range(lowest, highest + 1)]


def logarithmic_gammas(lowest: float, highest: float, count: int) -> list[float]:
    check_gamma(lowest)
    check_gamma(highest)
    if lowest >= highest or count < 2:
        raise InputError("The range needs a lowest gamma below the highest, and 2 or more steps.")
    _check_count(count)
    return [float(f"{lowest * (highest / lowest) ** (n / (count - 1)):.12g}") for n in range(count)]


def _check_count(count: int) -> None:
    if count > MAX_GAMMAS:
        raise InputError(f"The range holds {count:,} gammas, and the limit is {MAX_GAMMAS:,}.")


class _Divergence:
    """A sum of weight * log(P / Q) in which the terms that share a factor of Q are merged.

    Q = (c + gamma) / (N + gamma B), so a gamma costs one logarithm for each distinct c and each
    distinct (N, B), however many n-grams there are.
    """

    def __init__(self) -> None:
        self.constant: list[float] = []
        self.by_count: defaultdict[float, float] = defaultdict(float)
        self.by_context: defaultdict[tuple[float, float], float] = defaultdict(float)

    def add(self, weight: float, p: float, count: float, context: tuple[float, float]) -> None:
        self.constant.append(weight * log2(p))
        self.by_count[count] += weight
        self.by_context[context] += weight

    def at(self, gammas: Sequence[float]) -> list[float]:
        if any(not bins for _, bins in self.by_context):
            return [inf] * len(gammas)
        constant = fsum(self.constant)
        counts, contexts = self.by_count.items(), self.by_context.items()
        return [
            constant
            - fsum([weight * log2(c + gamma) for c, weight in counts])
            + fsum([weight * log2(n + gamma * bins) for (n, bins), weight in contexts])
            for gamma in gammas
        ]


def sweep(
    train: Counts, full: Counts, test: Corpus, order: int, gammas: Sequence[float]
) -> list[SweepPoint]:
    """The divergence of the smoothed training model from the unsmoothed test model."""
    for name, size in ("training", len(train.stream) - 1), ("test", test.token_count):
        if size < order:
            raise InputError(
                f"The {name} text is shorter than the order: it has {size} tokens, and order "
                f"{order} needs {order}."
            )
    model = StreamModel(train, order, full)
    report("Comparing the models")
    events = Counter(model.events(model.encode(test)[0]))
    totals: Counter[str] = Counter()
    for (context, _), times in events.items():
        totals[context] += times
    plain, weighted, tokens = _Divergence(), _Divergence(), events.total()
    for (context, word), times in events.items():
        followers, bins = model.context(context)
        count, total = (followers.count(word), followers.total) if followers else (0, 0)
        p = times / totals[context]
        plain.add(p, p, count, (total, bins))
        weighted.add(times / tokens, p, count, (total, bins))
    return list(map(SweepPoint, gammas, plain.at(gammas), weighted.at(gammas)))
