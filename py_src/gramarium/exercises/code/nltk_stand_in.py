"""A stand-in for the two NLTK classes that CIS 530 allows. It counts; it cannot plot."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator

__all__ = ["ConditionalFreqDist", "FreqDist"]


class FreqDist(Counter[Hashable]):
    def N(self) -> int:  # noqa: N802
        return self.total()

    def B(self) -> int:  # noqa: N802
        return len(self)

    def freq(self, sample: Hashable) -> float:
        return self[sample] / self.N() if self.N() else 0

    def hapaxes(self) -> list[Hashable]:
        return [sample for sample in self if self[sample] == 1]

    def max(self) -> Hashable:
        if not self:
            raise ValueError("An empty FreqDist has no commonest sample.")
        return self.most_common(1)[0][0]

    def __iter__(self) -> Iterator[Hashable]:
        return (sample for sample, _ in self.most_common())


class ConditionalFreqDist(defaultdict[Hashable, FreqDist]):
    def __init__(self, cond_samples: Iterable[tuple[Hashable, Hashable]] | None = None) -> None:
        super().__init__(FreqDist)
        for condition, sample in cond_samples or ():
            self[condition][sample] += 1

    def conditions(self) -> list[Hashable]:
        return list(self)

    def N(self) -> int:  # noqa: N802
        return sum(each.N() for each in self.values())
