"""A backoff model whose numbers come from a file."""

from bisect import bisect_left
from functools import cached_property
from itertools import accumulate
from random import Random

from gramarium.lm.index import CACHE_ENTRIES
from gramarium.lm.levels import Level, Working
from gramarium.lm.model import Model
from gramarium.lm.sampling import pick
from gramarium.lm.terms import symbol
from gramarium.text.corpus import EOS
from gramarium.text.vocabulary import Vocabulary


class ArpaModel(Model):
    name = "arpa"

    def __init__(
        self, vocabulary: Vocabulary, entries: list[dict[str, float]], backoffs: dict[str, float]
    ) -> None:
        """`entries` has a table of probabilities for each order, lowest first."""
        self.vocabulary, self.entries, self.backoffs = vocabulary, entries, backoffs
        self.order = len(entries)
        self._sorted: dict[int, list[str]] = {}
        self._levels: dict[str, Level] = {}

    def floor(self, context: str) -> float:
        return 0.0

    def levels(self, context: str) -> list[Level]:
        # Pruned files can list a context without its shorter ending, so none may be skipped.
        if len(self._levels) > CACHE_ENTRIES:
            self._levels.clear()
        endings = [context[start:] for start in range(len(context), -1, -1)]
        for ending in endings:
            if ending not in self._levels:
                self._levels[ending] = _ListedLevel(self, ending)
        return [self._levels[ending] for ending in endings]

    def listed_after(self, context: str) -> dict[str, float]:
        table = self.entries[len(context)]
        if len(context) not in self._sorted:
            self._sorted[len(context)] = sorted(table)
        grams = self._sorted[len(context)]
        start, stop = (bisect_left(grams, context + edge) for edge in (EOS, "\U0010ffff"))
        return {gram[-1]: table[gram] for gram in grams[start:stop]}


class _ListedLevel(Level):
    backs_off = True

    def __init__(self, model: ArpaModel, context: str) -> None:
        self._model, self.context = model, context
        self.passed = model.backoffs.get(context, 1.0)

    def own(self, word: str) -> float | None:
        return self._model.entries[len(self.context)].get(self.context + word)

    def shares(self) -> dict[str, float]:
        return self._model.listed_after(self.context)

    @cached_property
    def _choices(self) -> tuple[list[str], list[float]]:
        shares = self.shares()
        return list(shares), list(accumulate(shares.values())) or [0.0]

    @property
    def envelope(self) -> float:  # type: ignore[override]
        return self._choices[1][-1]

    def propose(self, random: Random) -> str | None:
        words, cumulative = self._choices
        return words[pick(cumulative, random)]

    def working(self, word: str) -> Working:
        own = self.own(word)
        return Working(
            0.0 if own is None else symbol("p", "probability listed in the file", own),
            symbol("b", "the context's backoff weight; 1 if the file gives none", self.passed),
            note="The file does not list this n-gram." if own is None else "",
        )
