"""The states that a machine can be in after each letter: a subset construction, done lazily.

Each step from one set to the next is worked out once and remembered, with a way back from every
state. A word then costs two look-ups a letter, however many of its paths die.
"""

from collections.abc import Iterable
from itertools import accumulate

from gramarium.errors import InputError
from gramarium.fst.arcs import Outgoing

# What was written on the way to a state, the state that the way began in, and whether the way is
# open to doubt: there is a second one, or it guessed a letter.
Arrival = tuple[str, int, bool]
Arrivals = dict[int, Arrival]

MAX_REMEMBERED = 1_000_000


def close(outgoing: Outgoing, seeds: Iterable[tuple[int, Arrival]]) -> Arrivals:
    """Follow empty arcs. A state is expanded when first reached and when first in doubt."""
    arrivals: Arrivals = {}
    queue = list(seeds)
    for state, (written, origin, in_doubt) in queue:
        if state in arrivals:
            written, origin, was_in_doubt = arrivals[state]
            if was_in_doubt:
                continue
            in_doubt = True
        arrivals[state] = (written, origin, in_doubt)
        for _, arc in outgoing[state]:
            if arc.reads is None:
                doubt = in_doubt or arc.guesses is not None
                queue.append((arc.target, (written + arc.writes[0], origin, doubt)))
    return arrivals


class Layers:
    def __init__(self, outgoing: Outgoing, start: int, finals: frozenset[int]) -> None:
        self._outgoing = outgoing
        self._finals = finals
        self._numbers: dict[frozenset[int], int] = {}
        self.states: list[tuple[int, ...]] = []
        self.endings: list[list[int]] = []
        self.steps: list[dict[str, tuple[int, Arrivals]]] = []
        self.size = 0
        self.opening = close(outgoing, [(start, ("", start, False))])
        self._number(self.opening)

    def add_step(self, layer: int, letter: str) -> tuple[int, Arrivals]:
        if self.size > MAX_REMEMBERED:
            raise InputError(
                "This word keeps too many states of the machine alive at once. Try a shorter word."
            )
        arrivals = close(
            self._outgoing,
            (
                (arc.target, (arc.output(letter), state, arc.guesses is not None))
                for state in self.states[layer]
                for _, arc in self._outgoing[state]
                if arc.reads is not None and letter in arc.reads
            ),
        )
        self.size += len(arrivals) + 1
        step = self.steps[layer][letter] = (self._number(arrivals), arrivals)
        return step

    def after(self, layer: int, letter: str) -> int:
        return (self.steps[layer].get(letter) or self.add_step(layer, letter))[0]

    def follow(self, word: str) -> list[int]:
        """The layer before the first letter and after each."""
        return list(accumulate(word, self.after, initial=0))

    def _number(self, arrivals: Arrivals) -> int:
        number = self._numbers.setdefault(frozenset(arrivals), len(self.states))
        if number == len(self.states):
            self.states.append(tuple(arrivals))
            self.endings.append([state for state in arrivals if state in self._finals])
            self.steps.append({})
        return number
