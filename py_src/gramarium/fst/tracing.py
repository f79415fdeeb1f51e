"""A word's paths through a machine, letter by letter, with the ids that the diagram uses."""

from collections import deque
from dataclasses import dataclass
from itertools import islice
from typing import Literal, NamedTuple

from gramarium.fst.arcs import arc_id, state_id
from gramarium.fst.lattice import Lattice
from gramarium.fst.letters import Letters
from gramarium.fst.machine import Machine
from gramarium.fst.notation import arc_label, letters_label
from gramarium.fst.search import Transduction, apply
from gramarium.progress import report

MAX_STEPS = 200
MAX_PATHS = 24
MAX_FORKS = 20
MAX_OUTPUT_SHOWN = 60


@dataclass(frozen=True)
class LivePath:
    id: int
    parent: int | None
    """The path that this extends: in the step before, or in this one after an empty arc."""
    state: str
    state_name: str
    arc: str | None
    arc_label: str
    rule: str
    output: str
    """So far. A long one is cut to an ellipsis and its end."""
    fate: Literal["continues", "accepted", "died"]
    succeeds: bool
    """Some continuation of this path accepts the word."""
    reason: str
    """For a path that dies here: what it expected and what it found."""


@dataclass(frozen=True)
class Step:
    position: int
    """How many letters have been read."""
    letter: str
    """The last of them."""
    paths: tuple[LivePath, ...]
    truncated: bool
    """Some live paths are left out."""


@dataclass(frozen=True)
class Route:
    """One accepting path. Each state, arc and rule is listed once, in order of first use."""

    output: str
    states: tuple[str, ...]
    arcs: tuple[str, ...]
    rules: tuple[str, ...]


@dataclass(frozen=True)
class Fork:
    """A place where accepting paths part. With a single arc, the other path stops here."""

    position: int
    state: str
    state_name: str
    arcs: tuple[str, ...]
    arc_labels: tuple[str, ...]


@dataclass(frozen=True)
class Trace:
    result: Transduction
    steps: tuple[Step, ...]
    last_position: int
    """The number of letters that the longest-lived path read."""
    routes: tuple[Route, ...]
    forks: tuple[Fork, ...]
    notes: tuple[str, ...]
    """Sentences on what was left out."""


class _Path(NamedTuple):
    parent: int
    arc: int
    state: int
    written: str
    shown: str


def trace(machine: Machine, word: str, first: int | None = None) -> Trace:
    """At most MAX_STEPS steps: from position `first`, or else the last ones."""
    result = apply(machine, word)
    lattice = Lattice(machine, result.word)
    last = sum(map(bool, lattice.visited)) - 1
    first = max(0, last + 1 - MAX_STEPS if first is None else min(first, last))
    window = range(first, min(first + MAX_STEPS, last + 1))

    walk = _Walk(lattice)
    steps = []
    for position in range(last + 1):
        if position % 2000 == 1999:
            report("Tracing", position, last)
        # Once the paths are too many anyway, two are enough to reach the steps that are shown.
        walk.advance(position, 2 if walk.truncated and position < first else MAX_PATHS)
        if position in window:
            steps.append(walk.step(position))

    notes = []
    if len(window) <= last:
        notes.append(f"Steps {first:,} to {window[-1]:,} of {last:,} are shown.")
    if walk.truncated:
        notes.append(f"There are too many paths to show: at most {MAX_PATHS} are followed.")
    if walk.looped:
        notes.append("A cycle of empty arcs gives endless paths. The trace does not go round it.")
    return Trace(
        result,
        tuple(steps),
        last,
        tuple(
            walk.route(number)
            for number in walk.live
            if lattice.accepts(last, walk.paths[number].state)
        ),
        tuple(_fork(lattice, *place) for place in islice(lattice.forks(), MAX_FORKS)),
        tuple(notes),
    )


def _fork(lattice: Lattice, position: int, state: int) -> Fork:
    arcs = lattice.columns[position][state][:MAX_PATHS]
    return Fork(
        position,
        state_id(state),
        lattice.machine.names[state],
        tuple(arc_id(number) for number, _ in arcs),
        tuple(arc_label(arc) for _, arc in arcs),
    )


class _Walk:
    """Paths kept apart, each pointing to its parent by number."""

    def __init__(self, lattice: Lattice) -> None:
        self.lattice = lattice
        self.machine = lattice.machine
        self.paths: list[_Path] = []
        self.live = range(0)
        self.truncated = False
        self.looped = False

    def advance(self, position: int, most: int) -> None:
        begin = len(self.paths)
        column = self.lattice.columns[position]
        # Paths that will accept go first, and of those the first into each state, so that
        # whatever is left out, the outcome is still shown.
        queues: list[deque[_Path]] = [deque(), deque(), deque(), deque()]
        entered: set[int] = set()

        def offer(path: _Path) -> None:
            queues[2 * (path.state not in column) + (path.state in entered)].append(path)
            entered.add(path.state)

        if position == 0:
            offer(_Path(-1, -1, self.machine.start, "", ""))
        letter = self.lattice.word[position - 1 : position]
        for parent in self.live:
            for number, arc in self.machine.outgoing[self.paths[parent].state]:
                if arc.reads is not None and letter in arc.reads:
                    offer(self._extend(parent, number, letter))

        can_go_on = False
        while queue := next(filter(None, queues), None):
            if len(self.paths) - begin >= most and (can_go_on or not column):
                self.truncated = True
                break
            path = queue.popleft()
            self.paths.append(path)
            can_go_on = (
                can_go_on
                or self.lattice.accepts(position, path.state)
                or any(arc.reads for _, arc in column.get(path.state, ()))
            )
            for number, arc in self.machine.outgoing[path.state]:
                if arc.reads is None:
                    if arc.target in entered and self._has_visited(arc.target, begin):
                        self.looped = True
                    else:
                        offer(self._extend(len(self.paths) - 1, number, ""))
        self.live = range(begin, len(self.paths))

    def _has_visited(self, state: int, begin: int) -> bool:
        number = len(self.paths) - 1
        while number >= begin and self.paths[number].state != state:
            number = self.paths[number].parent
        return number >= begin

    def _extend(self, parent: int, number: int, letter: str) -> _Path:
        arc = self.machine.arcs[number]
        written = arc.output(letter)
        shown = self.paths[parent].shown + written
        if len(shown) > MAX_OUTPUT_SHOWN:
            shown = "…" + shown[1 - MAX_OUTPUT_SHOWN :]
        return _Path(parent, number, arc.target, written, shown)

    def step(self, position: int) -> Step:
        paths = tuple(self._describe(number, position) for number in self.live[:MAX_PATHS])
        letter = self.lattice.word[position - 1 : position]
        return Step(position, letter, paths, self.truncated or len(self.live) > MAX_PATHS)

    def _describe(self, number: int, position: int) -> LivePath:
        path = self.paths[number]
        arc = self.machine.arcs[path.arc] if path.arc >= 0 else None
        ahead = self.lattice.word[position : position + 1]
        wanted = [leaving.reads for _, leaving in self.machine.outgoing[path.state]]
        fate: Literal["continues", "accepted", "died"] = "died"
        if self.lattice.accepts(position, path.state):
            fate = "accepted"
        elif any(reads is None or (ahead and ahead in reads) for reads in wanted):
            fate = "continues"
        is_final = path.state in self.machine.finals
        return LivePath(
            id=number,
            parent=path.parent if arc else None,
            state=state_id(path.state),
            state_name=self.machine.names[path.state],
            arc=arc_id(path.arc) if arc else None,
            arc_label=arc_label(arc) if arc else "",
            rule=arc.rule if arc else "",
            output=path.shown,
            fate=fate,
            succeeds=path.state in self.lattice.columns[position],
            reason=_reason(wanted, is_final, ahead) if fate == "died" else "",
        )

    def route(self, number: int) -> Route:
        taken = []
        while number >= 0:
            taken.append(self.paths[number])
            number = self.paths[number].parent
        taken.reverse()
        arcs = dict.fromkeys(path.arc for path in taken[1:])
        return Route(
            "".join(path.written for path in taken),
            tuple(map(state_id, dict.fromkeys(path.state for path in taken))),
            tuple(map(arc_id, arcs)),
            tuple(dict.fromkeys(filter(None, (self.machine.arcs[arc].rule for arc in arcs)))),
        )


def _reason(wanted: list[Letters | None], is_final: bool, ahead: str) -> str:
    expected = list(dict.fromkeys(map(letters_label, wanted)))
    if len(expected) > 4:
        together = Letters.of("")
        for letters in filter(None, wanted):
            together |= letters
        expected = [letters_label(together)]
    if is_final:
        expected.append("the end of the word")
    if not expected:
        return "No arc leaves this state, and it is not final."
    found = f"found “{ahead}”" if ahead else "the word ended"
    return f"Expected {' or '.join(expected)}, but {found}."
