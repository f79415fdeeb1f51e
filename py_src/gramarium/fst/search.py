"""Run a word through a machine."""

from dataclasses import dataclass

from gramarium.errors import InputError
from gramarium.fst.lattice import Lattice
from gramarium.fst.machine import Machine

MAX_OUTPUTS = 100


@dataclass(frozen=True)
class Transduction:
    word: str
    outputs: tuple[str, ...]
    """Distinct, shortest first. Empty when the word is rejected."""
    ambiguous: bool = False
    """The word has more than one accepting path, whether or not they write the same."""
    truncated: bool = False
    """The search stopped early, so there may be more outputs."""
    unbounded: bool = False
    """There is no end to the outputs."""

    def __str__(self) -> str:
        line = f"{self.word} ==> {' | '.join(self.outputs) if self.outputs else 'FAIL'}"
        if self.truncated:
            line += " | ... (unbounded)" if self.unbounded else " | ... (cut short)"
        return line


def apply(machine: Machine, word: str, limit: int = MAX_OUTPUTS) -> Transduction:
    """At most `limit` outputs for `word`, in time linear in its length."""
    if limit < 1:
        raise InputError(f"The limit on outputs must be at least 1, not {limit}.")
    word = machine.spell(word)
    layers = machine.layers()
    steps = layers.steps
    layer = 0
    history = [layers.opening]
    for letter in word:
        try:
            layer, arrivals = steps[layer][letter]
        except KeyError:
            layer, arrivals = layers.add_step(layer, letter)
        history.append(arrivals)

    endings = layers.endings[layer]
    if not endings:
        return Transduction(word, ())
    state = endings[0]
    only_path = len(endings) == 1
    pieces = []
    for arrivals in reversed(history):
        written, state, in_doubt = arrivals[state]
        pieces.append(written)
        if in_doubt:
            only_path = False
    output = "".join(pieces[::-1])
    if only_path:
        return Transduction(word, (output,))

    lattice = Lattice(machine, word)
    outputs, complete = lattice.shortest_outputs(limit)
    unbounded = lattice.is_unbounded()
    return Transduction(
        word,
        tuple(outputs) or (output,),
        ambiguous=any(lattice.forks()),
        truncated=unbounded or not complete,
        unbounded=unbounded,
    )
