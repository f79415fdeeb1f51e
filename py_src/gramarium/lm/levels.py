"""A level is one context under one rule: a single step of the recursion."""

from abc import ABC, abstractmethod
from collections import Counter
from copy import copy
from dataclasses import dataclass, fields, replace
from functools import cached_property
from math import fsum
from random import Random

from gramarium.lm.counts import Followers
from gramarium.lm.rules import Context, Rule
from gramarium.lm.terms import Term, symbol


@dataclass(frozen=True)
class Working:
    """A level's two numbers for one word, as terms that can be typeset."""

    own: float
    passed: float
    count: int | None = None
    continuation: bool = False
    note: str = ""


class Level(ABC):
    context: str
    passed: float
    backs_off: bool
    # `propose` returns each word with probability own(word) / envelope.
    envelope = 1.0

    @abstractmethod
    def own(self, word: str) -> float | None:
        """The mass that the word keeps here, or None if it never followed this context."""

    @abstractmethod
    def shares(self) -> dict[str, float]:
        """`own` of every seen word."""

    @abstractmethod
    def propose(self, random: Random) -> str | None: ...

    @abstractmethod
    def working(self, word: str) -> Working: ...


class CountedLevel(Level):
    note = ""

    def __init__(self, context: str, followers: Followers, rule: Rule) -> None:
        self.context, self.followers, self.rule = context, followers, rule
        self.backs_off = rule.backs_off
        self.passed = rule.passed(followers)

    def own(self, word: str) -> float | None:
        count = self.followers.count(word)
        return self.rule.own(count, self.followers) if count else None

    def shares(self) -> dict[str, float]:
        counts = self.followers.counts()
        by_count = {c: self.rule.own(c, self.followers) for c in set(counts.values())}
        return dict(zip(counts, map(by_count.__getitem__, counts.values()), strict=True))

    def propose(self, random: Random) -> str | None:
        # No rule gives a word more than its share of the counts, so thinning that share is exact.
        word = self.followers.draw(random)
        count = self.followers.count(word)
        kept = self.rule.own(count, self.followers) * self.followers.total / count
        return word if random.random() < kept else None

    def working(self, word: str) -> Working:
        count, continuation = self.followers.count(word), self.followers.continuation
        rule, context = symbolic_rule(self.rule), symbolic_context(self.followers)
        own = rule.own(symbolic_count(count, continuation), context) if count else 0.0
        return Working(own, rule.passed(context), count, continuation, self.note)


class KatzLevel(CountedLevel):
    """Scales what is left over so that it exactly fills the unseen words."""

    def __init__(
        self, context: str, followers: Followers, rule: Rule, shorter: CountedLevel | float
    ) -> None:
        """`shorter` is the level below, or the floor."""
        self.context, self.followers, self.rule = context, followers, rule
        self.backs_off = True
        self._shorter = shorter

    @cached_property
    def passed(self) -> float:  # type: ignore[override]  # Only unseen words need it.
        return self.spread(self.rule.passed(self.followers), self._seen_mass())

    @staticmethod
    def spread(left_over: float, seen_mass: float) -> float:
        if isinstance(left_over, Term):
            meaning = "probability that the shorter context gives to the followers seen here"
            seen_mass = symbol("S", meaning, seen_mass)
        return left_over / (1 - seen_mass)

    def _seen_mass(self) -> float:
        if not isinstance(self._shorter, CountedLevel):
            return self.followers.types * self._shorter
        # A word seen after a context was also seen after the shorter one.
        rule, below = self._shorter.rule, self._shorter.followers
        counts = Counter(map(below.counts().__getitem__, self.followers.counts()))
        return fsum([words * rule.own(count, below) for count, words in counts.items()])

    def working(self, word: str) -> Working:
        plain = super().working(word)
        return replace(plain, passed=self.spread(plain.passed, self._seen_mass()))


def symbolic_count(count: float, continuation: bool) -> Term:
    if continuation:
        return symbol("c", "distinct words seen before this n-gram (continuation count)", count)
    return symbol("c", "times this n-gram occurs in training", count)


def symbolic_context(context: Context) -> Context:
    named = copy(context)
    named.total = symbol("N", "sum of c over all followers of the context", context.total)
    named.types = symbol("T", "distinct followers of the context", context.types)
    named.once = symbol("T_1", "followers with a count of 1", context.once)
    named.twice = symbol("T_2", "followers with a count of 2", context.twice)
    return named


def symbolic_rule(rule: Rule) -> Rule:
    """The rule with its parameters as symbols. One left at its default drops out of formulas."""
    symbols = {
        each.name: symbol(each.metadata["tex"], each.metadata["meaning"], getattr(rule, each.name))
        for each in fields(rule)
        if getattr(rule, each.name) != each.default
    }
    return replace(rule, **symbols)
