"""What is true of a machine over all its inputs."""

from dataclasses import dataclass
from typing import Literal

from gramarium.fst.ambiguity import SearchTooLargeError, shortest_ambiguous_word
from gramarium.fst.arcs import arc_id, state_id
from gramarium.fst.letters import Letters
from gramarium.fst.machine import Machine


@dataclass(frozen=True)
class NamedState:
    id: str
    name: str


@dataclass(frozen=True)
class EmptyCycle:
    states: tuple[NamedState, ...]
    arcs: tuple[str, ...]
    writes: bool
    """Going round writes something, so a word that passes has endless outputs."""


@dataclass(frozen=True)
class Choice:
    """Why a machine is not deterministic: two arcs that read `letter`, or one that reads none."""

    state: NamedState
    letter: str
    arcs: tuple[str, ...]


@dataclass(frozen=True)
class Analysis:
    states: int
    arcs: int
    unreachable: tuple[NamedState, ...]
    dead: tuple[NamedState, ...]
    """States from which no final state can be reached."""
    empty_cycles: tuple[EmptyCycle, ...]
    deterministic: bool
    choice: Choice | None
    ambiguity: Literal["unambiguous", "ambiguous", "unknown"]
    """Whether any word has two accepting paths. Unknown when the search grew too large."""
    ambiguous_word: str | None
    """A shortest such word, which may be the empty one."""


def analyse(machine: Machine) -> Analysis:
    states = set(range(len(machine.names)))
    ambiguity: Literal["unambiguous", "ambiguous", "unknown"]
    choice = _first_choice(machine)
    try:
        word = shortest_ambiguous_word(machine) if choice else None
        ambiguity = "unambiguous" if word is None else "ambiguous"
    except SearchTooLargeError:
        word, ambiguity = None, "unknown"
    return Analysis(
        states=len(states),
        arcs=len(machine.arcs),
        unreachable=_named(machine, states - machine.reachable_states),
        dead=_named(machine, states - machine.live_states),
        empty_cycles=tuple(
            EmptyCycle(
                _named(machine, {machine.arcs[number].source for number in cycle}),
                tuple(map(arc_id, cycle)),
                any(machine.arcs[number].output() for number in cycle),
            )
            for cycle in machine.empty_cycles
        ),
        deterministic=choice is None,
        choice=choice,
        ambiguity=ambiguity,
        ambiguous_word=word,
    )


def _named(machine: Machine, states: set[int]) -> tuple[NamedState, ...]:
    return tuple(NamedState(state_id(state), machine.names[state]) for state in sorted(states))


def _first_choice(machine: Machine) -> Choice | None:
    for state, arcs in enumerate(machine.outgoing):
        listed: set[str] = set()
        open_class = Letters.of("")  # Any two open classes share letters, so there is one at most.
        for number, arc in arcs:
            if arc.reads is None:
                return Choice(_named(machine, {state})[0], "", (arc_id(number),))
            near = listed if arc.reads.open else listed & arc.reads.listed
            if shared := (open_class & arc.reads) | (Letters.of(near) & arc.reads):
                letter = shared.examples()[0]
                rivals = (arc_id(at) for at, rival in arcs if rival.reads and letter in rival.reads)
                return Choice(_named(machine, {state})[0], letter, tuple(rivals))
            if arc.reads.open:
                open_class = arc.reads
            else:
                listed |= arc.reads.listed
    return None
