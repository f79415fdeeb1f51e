"""Raw and continuation counts of any order, read off the index when they are asked for.

A *tally* writes a context's counts as marks: counts of 3, 1 and 2 are `|xx||x`. Totals and
counts of counts are then substring searches.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from copy import copy
from functools import cached_property
from itertools import accumulate, compress
from random import Random
from typing import Self

from gramarium.lm.budget import check_fits
from gramarium.lm.index import Index
from gramarium.text.corpus import EOS, UNK, Corpus
from gramarium.text.vocabulary import Vocabulary

# A row's code is 1 if a new n-gram starts there, plus 2 if the row is counted.
_MARKS = bytes.maketrans(b"\1\2\3", b"?x|")
_IS_COUNTED = bytes.maketrans(b"\1\2\3", b"\0\1\1")
_RAW_MARKS = bytes.maketrans(b"\0\1\2\3", b"x|x|")


def _run_lengths(tally: bytes) -> list[int]:
    return [len(run) + 1 for run in tally.split(b"|")[1:]]


class Table:
    """The n-grams of one order. A continuation count is how many distinct words precede one.

    Nothing precedes `<s>`, and the index never matches across a sentence's end, so n-grams that
    begin with `<s>` keep their raw counts.
    """

    def __init__(self, index: Index, order: int, continuation: bool, first_id: int) -> None:
        self.index, self.order, self.first_id = index, order, first_id
        self.column = index.columns[order - 1]
        self.counted: bytes | None = None
        if continuation:
            starts = index.shared.translate(bytes(n < order for n in range(256)))
            new_left = index.shared_from_left.translate(bytes(2 * (n <= order) for n in range(256)))
            self.codes = (int.from_bytes(starts) | int.from_bytes(new_left)).to_bytes(index.size)
            self.counted = self.codes.translate(_IS_COUNTED)
        else:
            self.codes = index.shared.translate(bytes(2 + (n < order) for n in range(256)))

    def tally(self, start: int, stop: int) -> bytes:
        return self.codes[start:stop].translate(_MARKS, b"\0").replace(b"?x", b"|")

    def followers(self, context: str) -> "Followers | None":
        start, stop = self.index.span(context)
        if start < stop and self.column[start] < self.first_id:
            start = bisect_left(self.column, self.first_id, start, stop)
        if start == stop or EOS in context:
            return None
        return Followers(self, start, stop)

    @cached_property
    def counts_of_counts(self) -> list[int]:
        """n[r], the number of distinct n-grams with count r, for r up to 6; n[0] is all of them."""
        start = bisect_left(self.column, self.first_id) if self.order == 1 else 0
        tally = self.tally(start, self.index.size)
        at_least = [tally.count(b"|" + b"x" * extra) for extra in range(7)]
        at_least[0] -= self.index.overruns[self.order - 1]
        return [at_least[0], *(at_least[r - 1] - at_least[r] for r in range(1, 7))]


class Followers:
    """The counts of the words that follow one context."""

    __slots__ = (
        *("_counts", "_rows", "_start", "_stop", "_table", "_tally"),
        *("once", "total", "twice", "types"),
    )

    def __init__(self, table: Table, start: int, stop: int) -> None:
        self._table, self._start, self._stop = table, start, stop
        self._tally = tally = table.tally(start, stop)
        self.total: float = len(tally)
        self.types: float = tally.count(b"|")
        repeated = tally.count(b"|x")
        self.once: float = self.types - repeated
        self.twice: float = repeated and repeated - tally.count(b"|xx")
        self._rows: list[int] | None = None
        self._counts: dict[str, int] | None = None
        if stop - start > 8 * self.types:
            # Long runs are slow to measure again and again, and there are few of them.
            self.counts()

    @property
    def continuation(self) -> bool:
        return self._table.counted is not None

    def with_count(self, count: int) -> float:
        """How many distinct followers have exactly this count."""
        marks = b"|" + b"x" * (count - 1)
        return self._tally.count(marks) - self._tally.count(marks + b"x")

    def count(self, word: str) -> int:
        if self._counts is not None:
            return self._counts.get(word, 0)
        table, token = self._table, ord(word)
        start = bisect_left(table.column, token, self._start, self._stop)
        if start == self._stop or table.column[start] != token:
            return 0
        stop = bisect_right(table.column, token, start, self._stop)
        return stop - start if table.counted is None else table.counted.count(1, start, stop)

    def counts(self) -> dict[str, int]:
        if self._counts is None:
            table = self._table
            counts = runs = _run_lengths(self._tally)
            if table.counted is not None:
                runs = _run_lengths(table.codes[self._start : self._stop].translate(_RAW_MARKS))
            rows = accumulate(runs[:-1], initial=self._start)
            words = map(chr, map(table.column.__getitem__, rows))
            self._counts = dict(zip(words, counts, strict=True))
        return self._counts

    def draw(self, random: Random) -> str:
        """A follower, in proportion to its count."""
        table, nth = self._table, int(random.random() * self.total)
        if table.counted is None:
            return chr(table.column[self._start + nth])
        if self._rows is None:
            counted = table.counted[self._start : self._stop]
            self._rows = list(compress(range(self._start, self._stop), counted))
        return chr(table.column[self._rows[nth]])


class Counts:
    """One training text's counts, shared by every model of it."""

    def __init__(self, vocabulary: Vocabulary, stream: str, first_id: int = ord(EOS)) -> None:
        """Ids below `first_id` are never counted as followers."""
        self.vocabulary, self.stream, self._first_id = vocabulary, stream, first_id
        self._index: Index | None = None
        self._tables: dict[tuple[int, bool], Table] = {}

    def counting_from(self, first: str) -> Self:
        """The same text and index, with another idea of which markers count as words."""
        other = copy(self)
        other._first_id, other._tables = ord(first), {}
        return other

    def index(self, depth: int) -> Index:
        if self._index is None or self._index.depth < depth:
            check_fits(len(self.stream), len(self.vocabulary.words), depth)
            self._index, self._tables = None, {}  # Free the old one first.
            self._index = Index(self.stream, len(self.vocabulary.words), depth)
        return self._index

    def table(self, order: int, continuation: bool = False) -> Table:
        index = self.index(order + continuation)
        key = order, continuation
        if key not in self._tables:
            self._tables[key] = Table(index, order, continuation, self._first_id)
        return self._tables[key]

    def positions(self, gram: str) -> list[int]:
        """Where the n-gram starts in the stream, in text order."""
        index = self.index(len(gram))
        return sorted(index.positions[slice(*index.span(gram))])

    def distinct(self, order: int) -> Iterator[str]:
        """Each n-gram of this order once, in sorted order, `<s>` among the unigrams."""
        index, stream = self.index(order), self.stream
        starts = index.shared.translate(bytes(n < order for n in range(256)))
        for position in compress(index.positions, starts):
            gram = stream[position : position + order]
            if len(gram) == order and EOS not in gram[:-1]:
                yield gram


class TrainingText(Counts):
    """The counts of a corpus of sentences, with rare words turned into the unknown word."""

    def __init__(
        self, corpus: Corpus, min_count: int = 1, vocabulary: Vocabulary | None = None
    ) -> None:
        vocabulary = vocabulary or Vocabulary.of(corpus, min_count=min_count)
        super().__init__(vocabulary, vocabulary.recode(corpus))
        self.corpus, self.min_count = corpus, min_count

    @cached_property
    def unknown_count(self) -> int:
        return self.stream.count(UNK)
