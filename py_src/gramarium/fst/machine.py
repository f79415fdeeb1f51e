"""The transducer itself, and a builder for it."""

from collections.abc import Iterable
from functools import cached_property
from unicodedata import normalize

from gramarium.fst.arcs import Arc, Outgoing, letter_arc
from gramarium.fst.graphs import components, reachable
from gramarium.fst.layers import MAX_REMEMBERED, Layers
from gramarium.fst.letters import Letters
from gramarium.fst.limits import MAX_ARCS, MAX_STATES, MAX_WORD, check_limit


class Machine:
    """An unweighted transducer. States are numbered by their place in `names`. Do not change it."""

    def __init__(
        self,
        names: Iterable[str],
        arcs: Iterable[Arc],
        finals: Iterable[int],
        start: int = 0,
        *,
        ignores_case: bool = False,
    ) -> None:
        self.names = tuple(names)
        self.arcs = tuple(arcs)
        self.finals = frozenset(finals)
        self.start = start
        self.ignores_case = ignores_case
        check_limit(len(self.names), MAX_STATES, "states in the machine")
        check_limit(len(self.arcs), MAX_ARCS, "arcs in the machine")
        outgoing: list[list[tuple[int, Arc]]] = [[] for _ in self.names]
        for numbered in enumerate(self.arcs):
            outgoing[numbered[1].source].append(numbered)
        self.outgoing: Outgoing = outgoing
        self._layers = Layers(outgoing, start, self.finals)

    def __repr__(self) -> str:
        return f"<Machine: {len(self.names)} states, {len(self.arcs)} arcs>"

    def spell(self, word: str) -> str:
        """The word as the machine reads it."""
        if len(word) > MAX_WORD:
            check_limit(len(word), MAX_WORD, "letters in the word")
        return normalize("NFC", word.lower() if self.ignores_case else word)

    def layers(self) -> Layers:
        # Starting afresh at half the limit leaves the other half for the next word.
        if self._layers.size > MAX_REMEMBERED // 2:
            self._layers = Layers(self.outgoing, self.start, self.finals)
        return self._layers

    @cached_property
    def input_letters(self) -> Letters:
        return Letters.union({arc.reads for arc in self.arcs if arc.reads})

    @cached_property
    def alphabet(self) -> frozenset[str]:
        """Every letter that an arc names. The machine treats all others alike."""
        read = {arc.reads.listed for arc in self.arcs if arc.reads}
        return frozenset().union(*read, *("".join(arc.writes) for arc in self.arcs))

    @cached_property
    def reachable_states(self) -> set[int]:
        return reachable([self.start], ((arc.source, arc.target) for arc in self.arcs))

    @cached_property
    def live_states(self) -> set[int]:
        """Those from which a final state can be reached."""
        return reachable(self.finals, ((arc.target, arc.source) for arc in self.arcs))

    @cached_property
    def empty_cycles(self) -> list[list[int]]:
        """The arcs of each knot of cycles that read nothing."""
        empty = [(number, arc) for number, arc in enumerate(self.arcs) if arc.reads is None]
        component = components([(arc.source, arc.target) for _, arc in empty])
        cycles: dict[int, list[int]] = {}
        for number, arc in empty:
            if component[arc.source] == component[arc.target]:
                cycles.setdefault(component[arc.source], []).append(number)
        return list(cycles.values())


class Builder:
    """Collects states by name."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}
        self.arcs: list[Arc] = []
        self.finals: set[int] = set()
        self._tails: dict[tuple[int, str, str, str], int] = {}

    def state(self, name: str) -> int:
        check_limit(len(self.numbers), MAX_STATES, "states in the machine")
        return self.numbers.setdefault(name, len(self.numbers))

    def new_state(self) -> int:
        """A state in the middle of what was one arc."""
        name = f"~{len(self.numbers)}"
        while name in self.numbers:
            name += "'"
        return self.state(name)

    def add_chain(self, source: int, target: int, text: str, output: str, rule: str = "") -> None:
        """Read `text` letter by letter, and write `output` with the last."""
        for letter in reversed(text[1:]):
            # Chains that end alike share their tails.
            key = (target, letter, output, rule)
            if key not in self._tails:
                self._tails[key] = self.new_state()
                self.arcs.append(letter_arc(self._tails[key], *key))
            target, output, rule = self._tails[key], "", ""
        self.arcs.append(letter_arc(source, target, text[:1], output, rule))

    def build(self, start: int = 0, *, ignores_case: bool = False) -> Machine:
        return Machine(self.numbers, self.arcs, self.finals, start, ignores_case=ignores_case)
