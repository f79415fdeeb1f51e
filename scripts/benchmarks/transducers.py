"""The transducers' speed beside pyfoma, and their accuracy beside LemmInflect."""

import gc
import os
import random
import string
import time
import timeit
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Any

from benchmarks.lab import Row
from gramarium.fst import Machine, apply, bundled_machine, example, parse_machine
from gramarium.fst.english import english_machine
from gramarium.fst.symbol_arcs import to_symbol_arcs

# Each form's tag in the measuring data, and in LemmInflect.
TAGS = {
    "ing": ("V;V.PTCP;PRS", "VBG"),
    "past": ("V;PST", "VBD"),
    "participle": ("V;V.PTCP;PST", "VBN"),
    "s": ("V;3;SG;PRS", "VBZ"),
}


def _seconds(work: Callable[[], object]) -> float:
    """The best of three, in processor time, which a busy machine disturbs least."""
    return min(timeit.repeat(work, gc.enable, timer=time.process_time, repeat=3, number=1))


def _in_pyfoma(machine: Machine) -> Any:
    from pyfoma import FST, State

    arcs, finals = to_symbol_arcs(machine)
    peer = FST(alphabet=set(machine.alphabet))
    states = {state: State() for arc in arcs for state in (arc.source, arc.target)}
    for arc in arcs:
        label = (arc.reads,) if arc.reads == arc.writes else (arc.reads, arc.writes)
        states[arc.source].add_transition(states[arc.target], label, 0.0)
    peer.states, peer.initialstate = set(states.values()), states[0]
    peer.finalstates = {states[state] for state in finals}
    for state in peer.finalstates:
        state.finalweight = 0.0
    # The same relation, in the minimal form that pyfoma's own compiler would give it.
    return FST.re("$peer", {"peer": peer})


def _speed() -> list[Row]:
    chance = random.Random(1)
    words = [
        "".join(chance.choices(string.ascii_lowercase, k=chance.randint(3, 9))) for _ in range(2000)
    ]
    text = example("course-ing").text
    machine = parse_machine(text)
    peer = _in_pyfoma(machine)

    def ours() -> list[tuple[str, ...]]:
        # A new machine each time, so that filling its tables is part of the cost.
        fresh = parse_machine(text)
        return [apply(fresh, word).outputs for word in words]

    def theirs() -> list[tuple[str, ...]]:
        return [tuple(peer.generate(word, obey_flags=False)) for word in words]

    if ours() != theirs():
        raise RuntimeError("pyfoma gives other outputs, so the timings cannot be compared.")
    short, long = ("".join(chance.choices(string.ascii_lowercase, k=k)) for k in (1000, 10_000))
    growth = _seconds(lambda: [apply(machine, long) for _ in range(50)]) / _seconds(
        lambda: [apply(machine, short) for _ in range(50)]
    )
    our_seconds = _seconds(ours)
    return [
        ("course-ing: words per second", len(words) / our_seconds, ""),
        ("course-ing: times as fast as pyfoma", _seconds(theirs) / our_seconds, "at least 20"),
        ("course-ing: time for 10,000 letters over time for 1,000", growth, "about 10"),
        (
            "english-ing: milliseconds to load",
            1000 * _seconds(lambda: english_machine("ing")),
            "at most 100",
        ),
    ]


def half_of(lemma: str) -> str:
    """Only errors in the development half were looked at while the rules were written."""
    return ("development", "held-out")[sha256(lemma.encode()).digest()[0] % 2]


def accuracies(sample: Path, form: str, half: str) -> tuple[int, float, float]:
    """The number of verbs, our percentage right and LemmInflect's."""
    from lemminflect import getInflection

    tag, peer_tag = TAGS[form]
    rows = [line.split("\t") for line in sample.read_text(encoding="utf-8").splitlines()]
    pairs = [(lemma, right) for lemma, right, of in rows if of == tag and half_of(lemma) == half]
    machine = bundled_machine(f"english-{form}")
    ours = sum(apply(machine, lemma).outputs == (right,) for lemma, right in pairs)
    theirs = sum(getInflection(lemma, peer_tag)[:1] == (right,) for lemma, right in pairs)
    return len(pairs), 100 * ours / len(pairs), 100 * theirs / len(pairs)


def run() -> list[Row]:
    rows = _speed()
    if shared := os.environ.get("GRAMARIUM_SHARED"):
        for half in "held-out", "development":
            for form in TAGS:
                verbs, ours, theirs = accuracies(
                    Path(shared, "verbs/english-sample.tsv"), form, half
                )
                what = f"english-{form}: % right on {verbs} {half} verbs"
                rows.append((what, ours, f"at least LemmInflect's {theirs:.1f}"))
    return rows
