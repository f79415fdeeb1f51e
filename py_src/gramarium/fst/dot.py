"""Diagrams in Graphviz's DOT language, with ids and without colours, for a style sheet to theme."""

from dataclasses import dataclass

from gramarium.fst.arcs import arc_id, state_id
from gramarium.fst.machine import Machine
from gramarium.fst.notation import arc_label, escape
from gramarium.fst.tracing import Trace

MAX_DRAWN_STATES = 60
MAX_DRAWN_ARCS = 150
_MAX_LABEL = 48


@dataclass(frozen=True)
class Diagram:
    dot: str
    states: int
    arcs: int
    states_drawn: int
    arcs_drawn: int
    note: str
    """Says which part is drawn, when it is not the whole."""


def write_dot(machine: Machine) -> str:
    """The whole machine, however large."""
    return _dot(machine, list(range(len(machine.names))), list(range(len(machine.arcs))), None)


def draw(machine: Machine, around: Trace | None = None) -> Diagram:
    """A small machine whole; of a large one, the paths of a trace, or else the start."""
    states, arcs = list(range(len(machine.names))), list(range(len(machine.arcs)))
    note = ""
    if len(states) > MAX_DRAWN_STATES or len(arcs) > MAX_DRAWN_ARCS:
        states, arcs = _part(machine, _arcs_of(around) if around else _arcs_from_start(machine))
        note = (
            f"The machine has {len(machine.names):,} states and {len(machine.arcs):,} arcs. Only "
            f"the part around {'this word’s path' if around else 'its start'} is drawn."
        )
    dot = _dot(machine, states, arcs, _MAX_LABEL)
    return Diagram(dot, len(machine.names), len(machine.arcs), len(states), len(arcs), note)


def _arcs_of(around: Trace) -> list[int]:
    ids = [arc for route in around.routes for arc in route.arcs]
    ids += [path.arc for step in around.steps for path in step.paths if path.arc]
    return [int(arc[1:]) for arc in dict.fromkeys(ids)]


def _arcs_from_start(machine: Machine) -> list[int]:
    arcs: list[int] = []
    queue = [machine.start]
    for state in queue:
        for number, arc in machine.outgoing[state]:
            arcs.append(number)
            if len(arcs) == MAX_DRAWN_ARCS // 4:
                return arcs
            if arc.target not in queue:
                queue.append(arc.target)
    return arcs


def _part(machine: Machine, wanted: list[int]) -> tuple[list[int], list[int]]:
    states = {machine.start}
    arcs = []
    for number in wanted[:MAX_DRAWN_ARCS]:
        more = states.union(machine.arcs[number][:2])
        if len(more) <= MAX_DRAWN_STATES:
            states = more
            arcs.append(number)
    return sorted(states), sorted(arcs)


def _quote(text: str, longest: int | None) -> str:
    if longest is not None and len(text) > longest:
        text = text[: longest - 1] + "…"
    # Graphviz reads entities and backslash sequences even inside quotes.
    plain = escape(text, "").replace("&", "&amp;").replace("\\", "\\\\").replace('"', '\\"')
    return f'"{plain}"'


def _dot(machine: Machine, states: list[int], arcs: list[int], longest: int | None) -> str:
    lines = [
        "digraph machine {",
        'graph [rankdir=LR, bgcolor="transparent", nodesep=0.25, ranksep=0.3]',
        'node [shape=ellipse, fontname="Helvetica", fontsize=12, width=0.45, height=0.45]',
        'edge [fontname="Helvetica", fontsize=12, arrowsize=0.7]',
        'entry [id="entry", shape=point, width=0.08]',
    ]
    for state in states:
        name = state_id(state)
        final = ', peripheries=2, class="final"' if state in machine.finals else ""
        lines.append(f'{name} [id="{name}", label={_quote(machine.names[state], longest)}{final}]')
    lines.append(f'entry -> {state_id(machine.start)} [id="entry-arc"]')
    for number in arcs:
        arc = machine.arcs[number]
        ends = f"{state_id(arc.source)} -> {state_id(arc.target)}"
        lines.append(f'{ends} [id="{arc_id(number)}", label={_quote(arc_label(arc), longest)}]')
    return "\n".join([*lines, "}", ""])
