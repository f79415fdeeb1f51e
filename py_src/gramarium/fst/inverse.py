"""Run a machine backwards, from an output to the words that give it."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from gramarium.errors import InputError
from gramarium.fst.arcs import COPY, Arc
from gramarium.fst.lattice import Lattice
from gramarium.fst.limits import MAX_ARCS, check_limit
from gramarium.fst.machine import Builder, Machine
from gramarium.fst.search import MAX_OUTPUTS, Transduction, apply

UNKNOWN_LETTER = "?"


@lru_cache(maxsize=8)
def invert(machine: Machine) -> Machine:
    """A machine that reads what this one writes. Its first states are this one's."""
    builder = Builder()
    for name in machine.names:
        builder.state(name)
    builder.finals.update(machine.finals)
    for arc in machine.arcs:
        _add_inverse(builder, arc)
        check_limit(len(builder.arcs), MAX_ARCS, "arcs in the inverse machine")
    return builder.build(machine.start, ignores_case=machine.ignores_case)


def _add_inverse(builder: Builder, arc: Arc) -> None:
    if arc.guesses:
        raise InputError("This machine is an inverse that guesses letters. Use the original.")
    if arc.writes == COPY:
        builder.arcs.append(arc)
    elif arc.reads is None or not arc.reads.open:
        for letter in [""] if arc.reads is None else sorted(arc.reads.listed):
            builder.add_chain(arc.source, arc.target, arc.output(letter), letter, arc.rule)
    else:
        # An open class cannot be spelt out, so it gets an arc of its own between the fixed texts.
        before, after = builder.new_state(), builder.new_state()
        builder.add_chain(arc.source, before, arc.writes[0], "", arc.rule)
        if len(arc.writes) == 1:
            builder.arcs.append(Arc(before, after, None, (UNKNOWN_LETTER,), guesses=arc.reads))
        else:
            builder.arcs.append(Arc(before, after, arc.reads))
        builder.add_chain(after, arc.target, "".join(arc.writes[1:]), "")


def apply_inverse(
    machine: Machine, word: str, among: Iterable[str] | None = None, limit: int = MAX_OUTPUTS
) -> Transduction:
    """The words that `machine` turns into `word`; with `among`, just those in that list."""
    if isinstance(among, str):
        raise InputError("Give the words to choose among as a list, not as one string.")
    inverse = invert(machine)
    result = apply(inverse, word, limit)
    if among is None:
        return result
    words = Lattice(inverse, result.word).outputs_among(sorted(map(machine.spell, among)))
    return replace(
        result, outputs=tuple(words[:limit]), truncated=len(words) > limit, unbounded=False
    )
