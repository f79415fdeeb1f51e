"""The transducer interface of CS447's first homework, over `gramarium.fst`."""

from collections.abc import Iterable
from os import PathLike

from gramarium.errors import InputError
from gramarium.fst import Machine, apply, bundled_machine, read_word_list, write_machine
from gramarium.fst.arcs import COPY, Arc, Writes, letter_arc, merge_parallel
from gramarium.fst.letters import Letters
from gramarium.fst.machine import Builder
from gramarium.text.reading import normalise, read_text


class FST:
    def __init__(self, initialStateName: str = "q0") -> None:
        self._builder = Builder()
        self._machine: Machine | None = None
        self._ignores_case = False
        self.addState(initialStateName)

    def addState(self, name: str, isFinal: bool = False) -> None:
        """Adding a state again sets whether it is final, which lets the initial state accept."""
        if name == "":
            raise InputError("A state needs a name.")
        state = self._builder.state(str(name))
        if isFinal:
            self._builder.finals.add(state)
        else:
            self._builder.finals.discard(state)
        self._machine = None

    def addTransition(
        self, inStateName: str, inString: str, outString: str, outStateName: str
    ) -> None:
        source, target = self._state(inStateName), self._state(outStateName)
        self._builder.arcs.append(letter_arc(source, target, _letter(inString), _text(outString)))
        self._machine = None

    def addEpsilonTransition(self, inStateName: str, outStateName: str) -> None:
        self.addTransition(inStateName, "", "", outStateName)

    def addSelfTransition(self, inStateName: str, inString: str, outStateName: str) -> None:
        self.addTransition(inStateName, inString, inString, outStateName)

    def addSetTransition(
        self, inStateName: str, inStringSet: Iterable[str], outStateName: str
    ) -> None:
        self._add_set(inStateName, inStringSet, COPY, outStateName)

    def addSetToStringTransition(
        self, inStateName: str, inStringSet: Iterable[str], outString: str, outStateName: str
    ) -> None:
        self._add_set(inStateName, inStringSet, (_text(outString),), outStateName)

    def addSetEpsilonTransition(
        self, inStateName: str, inStringSet: Iterable[str], outStateName: str
    ) -> None:
        self.addSetToStringTransition(inStateName, inStringSet, "", outStateName)

    def parseInput(self, word: str) -> bool:
        result = apply(self.machine(), word.strip())
        hidden_paths = result.ambiguous and len(result.outputs) == 1 and not result.truncated
        print(f"{result} (by more than one path)" if hidden_paths else result)
        return bool(result.outputs)

    def parseInputFile(self, path: str | PathLike[str]) -> None:
        words = read_word_list(read_text(path))
        if not words:
            raise InputError(f"{path} holds no words.")
        parsed = sum(self.parseInput(row.word) for row in words)
        print("###", parsed / len(words), "(", parsed, "out of", len(words), ") parsed")

    def printFST(self) -> None:
        print(write_machine(self.machine()), end="")

    def machine(self) -> Machine:
        """The core machine, to trace, draw, analyse or compare."""
        if self._machine is None:
            built = self._builder
            arcs = merge_parallel(built.arcs)
            self._machine = Machine(
                built.numbers, arcs, built.finals, ignores_case=self._ignores_case
            )
        return self._machine

    def _state(self, name: str) -> int:
        if str(name) not in self._builder.numbers:
            raise InputError(f"There is no state called {name!r}. Add it with addState first.")
        return self._builder.numbers[str(name)]

    def _add_set(self, source: str, members: Iterable[str], writes: Writes, target: str) -> None:
        ends = self._state(source), self._state(target)
        letters = set(map(_letter, members))
        if "" in letters:
            self.addTransition(source, "", "".join(writes), target)
        if letters - {""}:
            self._builder.arcs.append(Arc(*ends, Letters.of(letters - {""}), writes))
        self._machine = None


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise InputError(
            f"A transition reads and writes strings, not a {type(value).__name__}. "
            "For a set of characters, use addSetTransition."
        )
    return normalise(value)


def _letter(value: object) -> str:
    letter = _text(value)
    if len(letter) > 1:
        raise InputError(f"A transition reads at most one character, and {value!r} is longer.")
    return letter


def buildFST() -> FST:
    """The bundled `course-ing` machine, built through the course's interface."""
    machine = bundled_machine("course-ing")
    names = machine.names
    fst = FST(names[machine.start])
    fst._ignores_case = machine.ignores_case
    for state, name in enumerate(names):
        fst.addState(name, state in machine.finals)
    for arc in machine.arcs:
        for letter in sorted(arc.reads.listed) if arc.reads else [""]:
            fst.addTransition(names[arc.source], letter, arc.output(letter), names[arc.target])
    return fst
