"""Machines as other toolkits hold them: one symbol in and one out on each arc."""

from collections.abc import Iterable
from typing import NamedTuple

from gramarium.errors import InputError
from gramarium.fst.arcs import COPY, Arc, merge_parallel
from gramarium.fst.letters import Letters
from gramarium.fst.machine import Builder, Machine

# foma's names for a letter outside the machine's alphabet: copied, and not copied.
IDENTITY = "@_IDENTITY_SYMBOL_@"
UNKNOWN = "@_UNKNOWN_SYMBOL_@"


class SymbolArc(NamedTuple):
    source: int
    target: int
    reads: str
    writes: str


def from_symbol_arcs(
    arcs: list[SymbolArc], start: int, finals: Iterable[int], alphabet: Iterable[str] = ()
) -> Machine:
    symbols = {*alphabet, *(symbol for arc in arcs for symbol in arc[2:])} - {IDENTITY, UNKNOWN}
    others = ~Letters.of(symbol for symbol in symbols if len(symbol) == 1)
    long_symbols = sorted(symbol for symbol in symbols if len(symbol) > 1)
    if long_symbols and any(arc.reads in (IDENTITY, UNKNOWN) for arc in arcs):
        raise InputError(
            f"The symbol {long_symbols[0]} is longer than one letter, in a machine that also "
            "passes any other letter. Use a single letter in its place."
        )

    builder = Builder()
    finals = sorted(finals)
    for state in sorted(
        {start, *finals, *(end for arc in arcs for end in (arc.source, arc.target))}
    ):
        builder.state(str(state))
    builder.finals.update(builder.state(str(state)) for state in finals)
    for arc in arcs:
        source, target = builder.state(str(arc.source)), builder.state(str(arc.target))
        if arc.reads == arc.writes == IDENTITY:
            builder.arcs.append(Arc(source, target, others, COPY))
        elif arc.writes in (IDENTITY, UNKNOWN):
            raise InputError("An arc writes any letter at all. Name the letters that it may write.")
        elif arc.reads in (IDENTITY, UNKNOWN):
            builder.arcs.append(Arc(source, target, others, (arc.writes,)))
        else:
            builder.add_chain(source, target, arc.reads, arc.writes)
    builder.arcs = merge_parallel(builder.arcs)
    return builder.build(builder.state(str(start)))


def to_symbol_arcs(machine: Machine) -> tuple[list[SymbolArc], list[int]]:
    """The arcs and the final states, renumbered so that the start is 0 and comes first."""
    swap = {machine.start: 0, 0: machine.start}
    arcs: list[SymbolArc] = []
    fresh = len(machine.names)
    # Arcs that end alike share their tails.
    tails: dict[tuple[int, str, str], int] = {}

    def add_chain(source: int, target: int, pairs: list[tuple[str, str]]) -> None:
        for pair in reversed(pairs[1:]):
            key = (target, *pair)
            if key not in tails:
                tails[key] = fresh + len(tails)
                arcs.append(SymbolArc(tails[key], target, *pair))
            target = tails[key]
        arcs.append(SymbolArc(source, target, *pairs[0]))

    def writing(text: str) -> list[tuple[str, str]]:
        return [("", letter) for letter in text]

    for arc in machine.arcs:
        if arc.guesses:
            raise InputError("An inverse that guesses letters cannot be exported.")
        ends = swap.get(arc.source, arc.source), swap.get(arc.target, arc.target)
        letters = (arc.reads & Letters(machine.alphabet)).listed if arc.reads else [""]
        for letter in sorted(letters):
            output = arc.output(letter)
            add_chain(*ends, [(letter, output[:1]), *writing(output[1:])])
        if arc.reads and arc.reads.open:
            wildcard = (IDENTITY, IDENTITY) if arc.writes[1:] else (UNKNOWN, "")
            add_chain(*ends, [*writing(arc.writes[0]), wildcard, *writing("".join(arc.writes[1:]))])

    if machine.input_letters.open:
        # A letter on no arc would count as "any other", so it gets an arc that leads nowhere.
        unused = machine.alphabet - {symbol for arc in arcs for symbol in arc[2:]}
        arcs += [SymbolArc(0, fresh + len(tails), letter, letter) for letter in sorted(unused)]
    arcs.sort(key=lambda arc: arc.source)
    return arcs, sorted(swap.get(state, state) for state in machine.finals)
