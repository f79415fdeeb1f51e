"""Find a word with two accepting paths, by running a machine against itself."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from functools import cache
from typing import Generic, TypeVar

from gramarium.fst.layers import close
from gramarium.fst.letters import Letters
from gramarium.fst.machine import Machine
from gramarium.progress import report

MAX_WORK = 3_000_000

Node = TypeVar("Node", bound=Hashable)


class SearchTooLargeError(Exception):
    """Every word of up to `length` letters was covered before the search gave up."""

    def __init__(self, length: int) -> None:
        self.length = length


class WordSearch(Generic[Node]):
    """A breadth-first search that knows a shortest word to each node."""

    def __init__(self, task: str, root: Node) -> None:
        self._task = task
        self._queue = [(root, 0, "", 0)]
        self._seen = {root}
        self._current = 0
        self._work = 0

    def __iter__(self) -> Iterator[Node]:
        for place, (node, _, _, _) in enumerate(self._queue):
            self._current = place
            yield node

    def add(self, node: Node, letter: str) -> None:
        self.spend(1)
        if node not in self._seen:
            self.spend(5)
            self._seen.add(node)
            self._queue.append((node, self._current, letter, self._queue[self._current][3] + 1))

    def spend(self, work: int) -> None:
        if (self._work + work) // 100_000 > self._work // 100_000:
            report(self._task, min(self._work, MAX_WORK), MAX_WORK)
        self._work += work
        if self._work > MAX_WORK:
            raise SearchTooLargeError(max(0, self._queue[self._current][3] - 1))

    def word(self) -> str:
        letters = []
        place = self._current
        while place:
            _, place, letter, _ = self._queue[place]
            letters.append(letter)
        return "".join(reversed(letters))


def shortest_ambiguous_word(machine: Machine) -> str | None:
    # A node is where two paths for one word have got to, and whether they have parted.
    search = WordSearch("Looking for ambiguity", (machine.start, machine.start, False))

    @cache
    def options(state: int) -> tuple[int, dict[Letters, list[tuple[int, int, bool]]]]:
        """After any empty arcs: the ways to stop, and (arc, target, reached twice) by letters."""
        stops = 0
        moves = defaultdict(list)
        for middle, (_, _, twice) in close(machine.outgoing, [(state, ("", state, False))]).items():
            search.spend(1 + len(machine.outgoing[middle]))
            stops += (middle in machine.finals) * (1 + twice)
            for number, arc in machine.outgoing[middle]:
                if arc.reads and arc.target in machine.live_states:
                    moves[arc.reads].append((number, arc.target, twice))
        return stops, moves

    @cache
    def shared_letter(first: Letters, second: Letters) -> str:
        return "".join((first & second).examples())

    for one, other, parted in search:
        (stops, moves), (other_stops, other_moves) = options(one), options(other)
        if stops and other_stops and (parted or stops > 1):
            return search.word()
        search.spend(len(moves) * len(other_moves) // 2)
        for letters, arcs in moves.items():
            for other_letters, other_arcs in other_moves.items():
                if letters.overlaps(other_letters):
                    letter = shared_letter(letters, other_letters)
                    for arc, target, twice in arcs:
                        for other_arc, other_target, _ in other_arcs:
                            low, high = sorted((target, other_target))
                            search.add((low, high, parted or twice or arc != other_arc), letter)
    return None
