"""All the accepting paths of one word, shared as a graph, and the outputs that they write."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from heapq import heapify, heappop, heappush

from gramarium.fst.arcs import Arc
from gramarium.fst.graphs import reachable
from gramarium.fst.machine import Machine

# At one position: each state on an accepting path, with the arcs that keep it on one.
Column = dict[int, list[tuple[int, Arc]]]

_MAX_SIZE = 300_000
_SPARE_WORK = 30_000


class Lattice:
    def __init__(self, machine: Machine, word: str) -> None:
        self.machine = machine
        self.word = word
        layers = machine.layers()
        self.visited = [layers.states[layer] for layer in layers.follow(word)]
        self.columns: list[Column] = []
        self.size = 0
        # A long word repeats few columns.
        known: dict[tuple[int, str, frozenset[int]], tuple[Column, frozenset[int], int]] = {}
        ahead: frozenset[int] = frozenset()
        for position in range(len(word), -1, -1):
            states, letter = self.visited[position], word[position : position + 1]
            key = (id(states), letter, ahead)
            if key not in known:
                column = self._column(states, letter, ahead)
                known[key] = (column, frozenset(column), sum(map(len, column.values())))
            column, ahead, size = known[key]
            self.columns.append(column)
            self.size += size
        self.columns.reverse()
        self._arcs_used = {
            number
            for column, _, _ in known.values()
            for arcs in column.values()
            for number, _ in arcs
        }

    def _column(self, states: tuple[int, ...], letter: str, ahead: frozenset[int]) -> Column:
        leaving = [numbered for state in states for numbered in self.machine.outgoing[state]]
        useful = [
            (number, arc)
            for number, arc in leaving
            if arc.target in ahead and arc.reads is not None and letter in arc.reads
        ]
        ends = [arc.source for _, arc in useful] if letter else self.machine.finals & set(states)
        empty = [(number, arc) for number, arc in leaving if arc.reads is None]
        alive = reachable(ends, ((arc.target, arc.source) for _, arc in empty))
        column: Column = {state: [] for state in alive}
        for number, arc in useful + empty:
            if arc.reads is not None or arc.target in alive:
                column[arc.source].append((number, arc))
        return column

    def accepts(self, position: int, state: int) -> bool:
        return position == len(self.word) and state in self.machine.finals

    def forks(self) -> Iterator[tuple[int, int]]:
        """The positions and states at which accepting paths part."""
        for position, column in enumerate(self.columns):
            for state, arcs in column.items():
                if len(arcs) + self.accepts(position, state) > 1:
                    yield position, state

    def is_unbounded(self) -> bool:
        arcs = self.machine.arcs
        looping = (number for cycle in self.machine.empty_cycles for number in cycle)
        return any(arcs[number].guesses for number in self._arcs_used) or any(
            number in self._arcs_used and arcs[number].output() for number in looping
        )

    def _moves(self, position: int, state: int) -> Iterator[tuple[int, Arc, str]]:
        for _, arc in self.columns[position][state]:
            if arc.reads is None:
                yield position, arc, arc.output()
            else:
                yield position + 1, arc, arc.output(self.word[position])

    def _least_left_to_write(self) -> list[dict[int, int]]:
        """Dijkstra's algorithm, from the end of the word."""
        left: list[dict[int, int]] = [{} for _ in self.columns]
        for position in range(len(self.word), -1, -1):
            heap = []
            empty_into = defaultdict(list)
            for state in self.columns[position]:
                if self.accepts(position, state):
                    heap.append((0, state))
                for after, arc, written in self._moves(position, state):
                    if after == position:
                        empty_into[arc.target].append((len(written), state))
                    else:
                        heap.append((len(written) + left[after][arc.target], state))
            heapify(heap)
            while heap:
                length, state = heappop(heap)
                if state not in left[position]:
                    left[position][state] = length
                    for cost, source in empty_into[state]:
                        heappush(heap, (length + cost, source))
        return left

    def shortest_outputs(self, limit: int) -> tuple[list[str], bool]:
        """Up to `limit` distinct outputs of an accepted word, and whether these are all (A*)."""
        if self.size > _MAX_SIZE:
            return [], False
        left = self._least_left_to_write()
        texts = _Texts()
        start = (0, self.machine.start, 0)
        seen = {start}
        # Among equals the newest goes first, so one output is finished before the next is begun.
        heap = [(left[0][self.machine.start], 0, start)]
        found: set[int] = set()
        work_left = _SPARE_WORK + self.size
        while heap and len(found) <= limit and work_left > 0:
            total, _, (position, state, text) = heappop(heap)
            if self.accepts(position, state):
                found.add(text)
            length = total - left[position][state]
            for after, arc, written in self._moves(position, state):
                work_left -= 1
                item = (after, arc.target, texts.extend(text, written))
                if item not in seen:
                    seen.add(item)
                    estimate = length + len(written) + left[after][arc.target]
                    heappush(heap, (estimate, -len(seen), item))
        outputs = sorted(map(texts.spell, found), key=lambda output: (len(output), output))
        return outputs[:limit], not heap and len(found) <= limit

    def outputs_among(self, words: list[str]) -> list[str]:
        """Which of the sorted `words` are outputs. Exact, even when the outputs are endless."""
        stack = [(0, self.machine.start, "")] if self.columns[0] else []
        seen = set(stack)
        found = set()
        while stack:
            position, state, text = stack.pop()
            if self.accepts(position, state) and _first_from(words, text) == text:
                found.add(text)
            for after, arc, written in self._moves(position, state):
                choices = [written]
                if arc.guesses:
                    choices = [each for each in _next_letters(words, text) if each in arc.guesses]
                for longer in (text + choice for choice in choices):
                    item = (after, arc.target, longer)
                    if item not in seen and (_first_from(words, longer) or "").startswith(longer):
                        seen.add(item)
                        stack.append(item)
        return sorted(found, key=lambda output: (len(output), output))


def _first_from(words: list[str], text: str) -> str | None:
    place = bisect_left(words, text)
    return words[place] if place < len(words) else None


def _next_letters(words: list[str], prefix: str) -> Iterator[str]:
    last = "\U0010ffff"
    word = _first_from(words, prefix + "\0")
    while word is not None and word.startswith(prefix):
        yield word[len(prefix)]
        word = _first_from(words, word[: len(prefix) + 1] + last + last)


class _Texts:
    """Texts as numbers in a trie, so that extending a long one does not copy it."""

    def __init__(self) -> None:
        self._numbers: dict[tuple[int, str], int] = {}
        self._parents = [(0, "")]

    def extend(self, text: int, more: str) -> int:
        for letter in more:
            key = (text, letter)
            text = self._numbers.setdefault(key, len(self._parents))
            if text == len(self._parents):
                self._parents.append(key)
        return text

    def spell(self, text: int) -> str:
        letters = []
        while text:
            text, letter = self._parents[text]
            letters.append(letter)
        return "".join(reversed(letters))
