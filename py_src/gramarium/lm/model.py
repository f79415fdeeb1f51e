"""The one recursion that every probability comes from.

Contexts and words here are strings of ids (see `text.corpus`).
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from gramarium.lm.counts import Counts, Followers
from gramarium.lm.index import CACHE_ENTRIES
from gramarium.lm.levels import CountedLevel, KatzLevel, Level
from gramarium.lm.rules import Katz, KatzReserve, MaximumLikelihood, Rule
from gramarium.text.corpus import BOS, EOS, Corpus
from gramarium.text.vocabulary import Vocabulary


@dataclass(frozen=True)
class Visit:
    """One step of a probability's computation."""

    level: Level
    own: float | None
    shorter: float
    probability: float


def interpolate(own: float, passed: float, shorter: float) -> float:
    return own + passed * shorter


class Model(ABC):
    name: str
    order: int
    vocabulary: Vocabulary
    counts: Counts | None = None  # None for a model that was loaded, not trained
    gives_probabilities = True  # and not mere scores
    # Uses the whole context or nothing, never a shorter one.
    flat = False
    # Whether the floor covers the unknown word; CS447's does only if training has one.
    draws_unknown = True
    start = BOS  # what every sequence begins with

    @abstractmethod
    def levels(self, context: str) -> list[Level]:
        """The seen endings of the context, shortest first."""

    @abstractmethod
    def floor(self, context: str) -> float:
        """What each word gets beneath the shortest context."""

    def require_distribution(self) -> None:  # noqa: B027
        """Raises if the model cannot say which words may come next."""

    def trim(self, history: str) -> str:
        """The part of a history that the model can see."""
        return history[max(0, len(history) - self.order + 1) :]

    def probability(self, context: str, word: str, trace: list[Visit] | None = None) -> float:
        probability = self.floor(context)
        for level in self.levels(context):
            own, shorter = level.own(word), probability
            if own is not None and level.backs_off:
                probability = own
            else:
                probability = interpolate(own or 0.0, level.passed, shorter)
            if trace is not None:
                trace.append(Visit(level, own, shorter, probability))
        return probability

    def distribution(self, context: str) -> list[float]:
        """`probability` of every word at once, by id, in a list of the caller's own."""
        levels = self.levels(context)
        if levels and not levels[0].context:
            return _apply(levels[1:], self._unigrams.copy())
        return _apply(levels, self._uniform(context))

    def _uniform(self, context: str) -> list[float]:
        return [0.0] + [self.floor(context)] * self.vocabulary.size

    @cached_property
    def _unigrams(self) -> list[float]:
        return _apply(self.levels(""), self._uniform(""))

    def opening(self, start: Sequence[str]) -> str:
        """The sequence that generation carries on from."""
        return BOS + self.vocabulary.encode(start)

    def encode(self, corpus: Corpus) -> list[str]:
        """The corpus as the sequences that this model reads."""
        return [sentence + EOS for sentence in self.vocabulary.recode(corpus).split(EOS)[:-1]]

    def events(self, sequence: str) -> Iterator[tuple[str, str]]:
        """Each predicted word with its context. `<s>` is only ever context."""
        reach = self.order - 1
        for position in range(1, len(sequence)):
            yield (
                sequence[position - reach if position > reach else 0 : position],
                sequence[position],
            )


def _apply(levels: Sequence[Level], probabilities: list[float]) -> list[float]:
    for level in levels:
        passed, shorter = level.passed, probabilities
        probabilities = [passed * each for each in shorter]
        for word, own in level.shares().items():
            number = ord(word)
            probabilities[number] = (
                own if level.backs_off else interpolate(own, passed, shorter[number])
            )
    return probabilities


class CountedModel(Model):
    """A cheap view of shared counts: a rule for each order, lowest first."""

    counts: Counts

    def __init__(
        self,
        name: str,
        counts: Counts,
        rules: Sequence[Rule],
        *,
        continuation: bool = False,
        flat: bool = False,
        floor_size: int,
        has_floor: bool = True,
    ) -> None:
        self.name, self.counts, self.rules, self.flat = name, counts, rules, flat
        self.vocabulary, self.order = counts.vocabulary, len(rules)
        self._floor_size, self._floor = floor_size, has_floor / floor_size
        counts.index(self.order)
        self._tables = [
            counts.table(order, continuation and order < self.order)
            for order in range(1, self.order + 1)
        ]
        self._levels: dict[str, CountedLevel | None] = {}

    def floor(self, context: str) -> float:
        return self._floor

    def levels(self, context: str) -> list[Level]:
        found: list[Level] = []
        for start in (0,) if self.flat else range(len(context), -1, -1):
            ending = context[start:]
            level = self._levels[ending] if ending in self._levels else self._add_level(ending)
            if level is None:
                break
            found.append(level)
        return found

    def _add_level(self, context: str) -> CountedLevel | None:
        if len(self._levels) > CACHE_ENTRIES:
            self._levels = {"": self._levels[""]} if "" in self._levels else {}
        followers = self._tables[len(context)].followers(context)
        level = self._levels[context] = self._level(context, followers) if followers else None
        return level

    def _level(self, context: str, followers: Followers) -> CountedLevel:
        rule = self.rules[len(context)]
        if type(rule) is not Katz:
            return CountedLevel(context, followers, rule)
        if followers.types >= min(self.vocabulary.size, self._floor_size):
            level = CountedLevel(context, followers, MaximumLikelihood())
            level.note = "Every word has been seen here, so Katz has no one to give to."
            return level
        shorter = self.levels(context[1:])[-1] if context else self._floor
        assert isinstance(shorter, CountedLevel | float)
        if rule.passed(followers) > 0:
            return KatzLevel(context, followers, rule, shorter)
        level = KatzLevel(context, followers, KatzReserve(), shorter)
        level.note = "No count here is small enough to discount, so one extra token is set aside."
        return level
