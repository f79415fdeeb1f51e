"""The smoothing rules. Each says what a seen word keeps and what its context passes on:

    P(w | h) = own(w) + passed * P(w | h without its first word)

`c` is the count of the word after the context `h`. Chen and Goodman (1998) survey them all.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any, ClassVar, Protocol

from gramarium.lm.terms import abbreviate


class Context(Protocol):
    """What a rule may know of a context."""

    total: float  # N: the sum of its followers' counts
    types: float  # T: how many distinct followers it has
    once: float
    twice: float

    def with_count(self, count: int) -> float: ...


@dataclass(unsafe_hash=True)
class Totals:
    """A context known only by its totals."""

    total: float
    types: float = 0
    once: float = 0
    twice: float = 0

    def with_count(self, count: int) -> float:
        return {1: self.once, 2: self.twice}.get(count, 0)


def parameter(
    tex: str, meaning: str, tunable: tuple[float, float] | None = None, **how: Any
) -> Any:
    return field(metadata={"tex": tex, "meaning": meaning, "tunable": tunable}, **how)


def _concentration() -> Any:
    return parameter(
        r"\theta", "extra count set aside for the shorter context", (0, 1e4), default=0
    )


@dataclass(frozen=True)
class Rule(ABC):
    # Whether the passed mass goes to unseen words only (backoff), or to all (interpolation).
    backs_off: ClassVar[bool] = False

    @abstractmethod
    def own(self, c: float, h: Context) -> float: ...

    @abstractmethod
    def passed(self, h: Context) -> float: ...


@dataclass(frozen=True)
class MaximumLikelihood(Rule):
    def own(self, c: float, h: Context) -> float:
        return c / h.total

    def passed(self, h: Context) -> float:
        return 0.0


@dataclass(frozen=True)
class AddK(Rule):
    """With the uniform floor 1/V beneath it, this is (c + k) / (N + kV)."""

    k: float = parameter("k", "count added to every word", (1e-9, 1e3))
    size: float = parameter("V", "number of possible words")

    def own(self, c: float, h: Context) -> float:
        return c / (h.total + self.k * self.size)

    def passed(self, h: Context) -> float:
        return self.k * self.size / (h.total + self.k * self.size)


@dataclass(frozen=True)
class AddGamma(AddK):
    """Add-k in CIS 530's notation."""

    k: float = parameter(r"\gamma", "count added to every bin")
    size: float = parameter("B", "bins: distinct followers of the context in the full data")


@dataclass(frozen=True)
class Interpolation(Rule):
    """Jelinek and Mercer's fixed mixture."""

    weight: float = parameter(r"\lambda", "weight of this order", (0, 1))

    def own(self, c: float, h: Context) -> float:
        return self.weight * c / h.total

    def passed(self, h: Context) -> float:
        return 1 - self.weight


@dataclass(frozen=True)
class WittenBell(Rule):
    """A context that has met many different words expects to meet more."""

    def own(self, c: float, h: Context) -> float:
        return c / (h.total + h.types)

    def passed(self, h: Context) -> float:
        return h.types / (h.total + h.types)


@dataclass(frozen=True)
class Discounting(Rule):
    """Absolute discounting; on continuation counts it is Kneser-Ney."""

    discount: float = parameter("D", "discount", (0.01, 1))
    concentration: float = _concentration()

    def own(self, c: float, h: Context) -> float:
        return (c - self.discount) / (h.total + self.concentration)

    def passed(self, h: Context) -> float:
        return (self.discount * h.types + self.concentration) / (h.total + self.concentration)


@dataclass(frozen=True)
class ModifiedDiscounting(Rule):
    """Counts of 1, of 2 and of 3 or more each have a discount of their own."""

    d1: float = parameter("D_1", "discount on a count of 1", (0.01, 1))
    d2: float = parameter("D_2", "discount on a count of 2", (0.01, 2))
    d3: float = parameter("D_{3+}", "discount on a count of 3 or more", (0.01, 3))
    concentration: float = _concentration()

    def own(self, c: float, h: Context) -> float:
        discount = self.d1 if c == 1 else self.d2 if c == 2 else self.d3
        return (c - discount) / (h.total + self.concentration)

    def passed(self, h: Context) -> float:
        more = abbreviate(
            h.types - h.once - h.twice, "T_{3+}", "followers with a count of 3 or more"
        )
        taken = self.d1 * h.once + self.d2 * h.twice + self.d3 * more
        return (taken + self.concentration) / (h.total + self.concentration)


@dataclass(frozen=True)
class Katz(Rule):
    """Small counts shrink by their Good-Turing ratio; the rest goes to unseen words."""

    backs_off = True
    d1: float = parameter("d_1", "share that a count of 1 keeps")
    d2: float = parameter("d_2", "share that a count of 2 keeps")
    d3: float = parameter("d_3", "share that a count of 3 keeps")
    d4: float = parameter("d_4", "share that a count of 4 keeps")
    d5: float = parameter("d_5", "share that a count of 5 keeps")

    def ratio(self, c: float) -> float:
        return 1 if c > 5 else (self.d1, self.d2, self.d3, self.d4, self.d5)[int(c) - 1]

    def own(self, c: float, h: Context) -> float:
        return self.ratio(c) * c / h.total

    def passed(self, h: Context) -> float:
        taken = 0.0
        for c in range(1, 6):
            taken += (1 - self.ratio(c)) * c * h.with_count(c)
        return abbreviate(taken, "R", "count removed from all followers together") / h.total


@dataclass(frozen=True)
class KatzReserve(Rule):
    """Where Katz discounts no follower, one imagined extra token keeps unseen words possible."""

    backs_off = True

    def own(self, c: float, h: Context) -> float:
        return c / (h.total + 1)

    def passed(self, h: Context) -> float:
        return 1 / (h.total + 1)


@dataclass(frozen=True)
class StupidBackoff(MaximumLikelihood):
    """Nothing is taken from seen words, so the scores add up to more than 1."""

    backs_off = True
    factor: float = parameter(r"\alpha", "penalty for backing off")

    def passed(self, h: Context) -> float:
        return self.factor
