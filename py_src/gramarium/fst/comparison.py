"""Find a shortest word on which two machines differ, or prove that there is none."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache
from itertools import count, product, takewhile
from operator import eq
from typing import Literal

from gramarium.fst.ambiguity import SearchTooLargeError, WordSearch
from gramarium.fst.layers import Layers
from gramarium.fst.letters import Letters
from gramarium.fst.machine import Machine
from gramarium.fst.notation import letters_label
from gramarium.fst.search import Transduction, apply
from gramarium.progress import report

MAX_WORDS_TRIED = 30_000
_TASK = "Comparing the machines"


@dataclass(frozen=True)
class Comparison:
    verdict: Literal["proved", "checked", "different"]
    """Equal on all words; equal on words of up to `checked_length` letters; or not equal."""
    message: str
    checked_length: int | None = None
    got: Transduction | None = None
    """The machine's result on a shortest word on which the two differ."""
    expected: Transduction | None = None


def compare(machine: Machine, target: Machine, *, min_length: int = 1) -> Comparison:
    """Compare on words of `min_length` letters or more, spelt with letters that `target` reads."""
    readable = target.input_letters
    named = machine.alphabet | target.alphabet
    # Two unnamed letters stand for the rest: one could not tell a copy from a swap.
    letters = [letter for letter in sorted(named) if letter in readable]
    letters += (readable - Letters(named)).examples(2)

    suspects: list[str] = []
    covered: list[int] = []
    for find in _different_acceptance, _different_output:
        try:
            if (word := find(machine, target, letters, min_length)) is not None:
                suspects.append(word)
        except SearchTooLargeError as stop:
            covered.append(stop.length)

    suspects.sort(key=lambda word: (len(word), word))
    if suspects and not _differ(machine, target, suspects[0]):
        # Some word has several outputs, and then equivalence is undecidable in general.
        length, word = _try_all_words(machine, target, letters, min_length)
        covered = [length]
        suspects = suspects[1:] if word is None else [word]
    for word in suspects:
        if _differ(machine, target, word):
            got, expected = apply(machine, word), apply(target, word)
            message = f"On “{word}” the machine {_does(got)}, but the target {_does(expected)}."
            return Comparison("different", message, got=got, expected=expected)

    scope = f"words over {letters_label(readable)}"
    if min_length > 1:
        scope += f" of {min_length} letters or more"
    if covered:
        message = f"Checked, not proved: the machines agree on {scope} up to length {min(covered)}."
        return Comparison("checked", message, checked_length=min(covered))
    return Comparison("proved", f"Proved: the machines agree on all {scope}.")


def _does(result: Transduction) -> str:
    outputs = " and ".join(f"“{output}”" for output in result.outputs[:3])
    more = " and more" if result.truncated or result.outputs[3:] else ""
    return f"gives {outputs}{more}" if result.outputs else "gives nothing"


def _differ(machine: Machine, target: Machine, word: str) -> bool:
    got, expected = apply(machine, word), apply(target, word)
    if got.unbounded != expected.unbounded:
        return True
    return any(
        not whole.truncated and not set(part.outputs) <= set(whole.outputs)
        for part, whole in ((got, expected), (expected, got))
    )


def _try_all_words(
    machine: Machine, target: Machine, letters: list[str], min_length: int
) -> tuple[int, str | None]:
    tried = 0
    for length in count(min_length):
        tried += max(len(letters) ** length, length * 100)
        if tried > MAX_WORDS_TRIED:
            break
        report(_TASK, tried, MAX_WORDS_TRIED)
        for word in map("".join, product(letters, repeat=length)):
            if _differ(machine, target, word):
                return length, word
            result = apply(machine, word)
            # Listing the outputs of several paths costs as much as many plain words.
            tried += result.ambiguous * len(word) * len(result.outputs)
            if result.truncated or tried > MAX_WORDS_TRIED:
                return max(0, length - 1), None
    return max(0, length - 1), None


def _different_acceptance(
    machine: Machine, target: Machine, letters: list[str], min_length: int
) -> str | None:
    ours, theirs = (Layers(each.outgoing, each.start, each.finals) for each in (machine, target))
    search = WordSearch(_TASK, (0, 0, 0))
    for our, their, length in search:
        if length == min_length and bool(ours.endings[our]) != bool(theirs.endings[their]):
            return search.word()
        for letter in letters:
            size = ours.size + theirs.size
            after = (
                ours.after(our, machine.spell(letter)),
                theirs.after(their, target.spell(letter)),
            )
            # Spent in step with the memory used, so that the search ends before that runs out.
            search.spend(4 * (ours.size + theirs.size - size))
            search.add((*after, min(length + 1, min_length)), letter)
    return None


def _different_output(
    machine: Machine, target: Machine, letters: list[str], min_length: int
) -> str | None:
    """A shortest word for which a path in each machine accepts, and they write differently.

    A node holds two states and the delay: what each path has written beyond the other. Whatever
    follows can make up for one delay at most, so two for each pair of states are enough.
    """
    search = WordSearch(_TASK, (machine.start, target.start, 0, "", ""))
    delays: defaultdict[tuple[int, int, int], set[tuple[str, str]]] = defaultdict(set)

    @cache
    def options(which: Machine, state: int) -> dict[str, list[tuple[int, str]]]:
        """Targets and outputs by letter, after any empty arcs. Under "" are the ways to stop."""
        moves = defaultdict(list)
        spellings = [(letter, which.spell(letter)) for letter in letters]
        for middle, written in _two_ways_along_empty_arcs(which, state):
            search.spend(1 + len(which.outgoing[middle]) + len(letters))
            if middle in which.finals:
                moves[""].append((middle, written))
            for _, arc in which.outgoing[middle]:
                if arc.reads and arc.target in which.live_states:
                    for letter, read in spellings:
                        if read in arc.reads:
                            moves[letter].append((arc.target, written + arc.output(read)))
        return moves

    for our, their, length, our_delay, their_delay in search:
        ours, theirs = options(machine, our), options(target, their)
        for letter in ["", *letters] if length == min_length else letters:
            for (one, wrote), (other, other_wrote) in product(
                ours.get(letter, ()), theirs.get(letter, ())
            ):
                search.spend(2)
                texts = [our_delay + wrote, their_delay + other_wrote]
                if not letter:
                    if texts[0] != texts[1]:
                        return search.word()
                    continue
                place = (one, other, min(length + 1, min_length))
                if len(delays[place]) < 2:
                    agreed = sum(takewhile(bool, map(eq, *texts)))
                    delay = (texts[0][agreed:], texts[1][agreed:])
                    delays[place].add(delay)
                    search.add((*place, *delay), letter)
    return None


def _two_ways_along_empty_arcs(machine: Machine, state: int) -> list[tuple[int, str]]:
    ways = [(state, "")]
    seen = set(ways)
    arrivals = Counter([state])
    for middle, written in ways:
        for _, arc in machine.outgoing[middle]:
            way = (arc.target, written + arc.output())
            if arc.reads is None and arrivals[arc.target] < 2 and way not in seen:
                arrivals[arc.target] += 1
                seen.add(way)
                ways.append(way)
    return ways
