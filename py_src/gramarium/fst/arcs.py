"""An arc reads at most one letter and writes any text."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gramarium.fst.letters import Letters

# What an arc writes is the pieces around each copy of the letter it read: ("", "ing") is "*ing".
Writes = tuple[str, ...]
COPY: Writes = ("", "")
NOTHING: Writes = ("",)


class Arc(NamedTuple):
    source: int
    target: int
    reads: Letters | None
    """None for an empty arc."""
    writes: Writes = COPY
    rule: str = ""
    """What a trace says of a path that takes this arc."""
    guesses: Letters | None = None
    """Set only in an inverse: the open class that the original arc read and did not copy."""

    def output(self, letter: str = "") -> str:
        return letter.join(self.writes)


Outgoing = Sequence[Sequence[tuple[int, Arc]]]
"""For each state, the arcs that leave it, with their numbers."""


def letter_arc(source: int, target: int, letter: str, output: str, rule: str = "") -> Arc:
    if not letter:
        return Arc(source, target, None, (output,), rule)
    return Arc(source, target, Letters.of(letter), COPY if letter == output else (output,), rule)


def merge_parallel(arcs: Iterable[Arc]) -> list[Arc]:
    """Join arcs that differ only in their letters. Overlapping ones stay two paths."""
    merged: list[Arc] = []
    last_alike: dict[Arc, int] = {}
    for arc in arcs:
        if arc.reads is not None:
            shape = arc._replace(reads=None)
            place = last_alike.get(shape)
            earlier = None if place is None else merged[place].reads
            if place is not None and earlier is not None and not earlier & arc.reads:
                merged[place] = arc._replace(reads=earlier | arc.reads)
                continue
            last_alike[shape] = len(merged)
        merged.append(arc)
    return merged


def state_id(state: int) -> str:
    return f"s{state}"


def arc_id(number: int) -> str:
    return f"a{number}"
