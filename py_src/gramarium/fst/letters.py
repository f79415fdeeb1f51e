"""Sets of letters, which may be open: every letter but a few."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, count, islice


@dataclass(frozen=True, slots=True)
class Letters:
    """The letters in `listed`, or all others when `open`. `name` is how a diagram shows them."""

    listed: frozenset[str]
    open: bool = False
    name: str = field(default="", compare=False)

    @classmethod
    def of(cls, letters: Iterable[str], name: str = "") -> "Letters":
        return cls(frozenset(letters), name=name)

    @classmethod
    def union(cls, sets: Iterable["Letters"]) -> "Letters":
        listed: set[str] = set()
        open_ones = cls.of("")
        for each in sets:
            if each.open:
                open_ones |= each
            else:
                listed |= each.listed
        return open_ones | cls.of(listed)

    def __contains__(self, letter: str) -> bool:
        return (letter in self.listed) != self.open

    def __bool__(self) -> bool:
        return self.open or bool(self.listed)

    def __invert__(self) -> "Letters":
        return Letters(self.listed, not self.open)

    def __and__(self, other: "Letters") -> "Letters":
        if self.open and other.open:
            return Letters(self.listed | other.listed, open=True)
        if self.open:
            return Letters(other.listed - self.listed)
        return Letters(self.listed - other.listed if other.open else self.listed & other.listed)

    def __or__(self, other: "Letters") -> "Letters":
        return ~(~self & ~other)

    def __sub__(self, other: "Letters") -> "Letters":
        return self & ~other

    def overlaps(self, other: "Letters") -> bool:
        if self.open or other.open:
            return bool(self & other)
        return not self.listed.isdisjoint(other.listed)

    def examples(self, how_many: int = 1) -> list[str]:
        members = _all_but(self.listed) if self.open else sorted(self.listed)
        return list(islice(members, how_many))


def _all_but(excluded: frozenset[str]) -> Iterator[str]:
    readable_first = chain(range(ord("a"), ord("z") + 1), count(ord("à")))
    return (letter for letter in map(chr, readable_first) if letter not in excluded)


ANY = Letters(frozenset(), open=True, name="any")
