"""Random small machines, and the slowest, plainest way to run them."""

import random
from functools import cache
from itertools import product

from gramarium.fst import parse_machine

READS = {"a": "a", "b": "b", "[ab]": "ab", "_": "", "[^a]": "bz"}


def words(longest, letters="ab"):
    return ["".join(each) for n in range(longest + 1) for each in product(letters, repeat=n)]


class RandomMachine:
    """Empty arcs lead only to later states, unless `cycles` is set."""

    def __init__(self, seed, *, cycles=False, open_classes=False):
        chance = random.Random(seed)
        self.states = chance.randint(1, 4)
        self.finals = {0, *chance.choices(range(self.states), k=2)} - {chance.choice([0, None])}
        self.arcs = []
        for _ in range(chance.randint(1, 7)):
            source, target = chance.choices(range(self.states), k=2)
            reads = chance.choice(list(READS)[: 5 if open_classes else 4])
            writes = chance.choice(
                ["", "a", "b", "ab", *(["*", "*", "b*"] if reads != "_" else [])]
            )
            if reads != "_" or cycles or source < target:
                self.arcs.append((source, target, reads, writes))

    @property
    def machine(self):
        lines = ["start 0", *(f"final {state}" for state in self.finals)]
        lines += [f"{a} -> {b} {reads} : {writes or '_'}" for a, b, reads, writes in self.arcs]
        return parse_machine("\n".join(lines))

    def paths(self, word, state=0, empty_arcs=6):
        """The output of each accepting path that takes at most `empty_arcs` empty arcs."""
        found = [""] if not word and state in self.finals else []
        for source, target, reads, writes in self.arcs:
            if source != state:
                continue
            if reads == "_" and empty_arcs:
                found += [writes + rest for rest in self.paths(word, target, empty_arcs - 1)]
            elif word and word[0] in READS[reads]:
                written = writes.replace("*", word[0])
                found += [written + rest for rest in self.paths(word[1:], target, empty_arcs)]
        return found

    def count_paths(self, word):
        """Counts without listing, since cycles make the paths too many. Enough to tell 1 from 2."""

        @cache
        def count(state, rest, empty_arcs):
            total = not rest and state in self.finals
            for source, target, reads, _ in self.arcs:
                if source == state and reads == "_" and empty_arcs:
                    total += count(target, rest, empty_arcs - 1)
                elif source == state and rest and rest[0] in READS[reads]:
                    total += count(target, rest[1:], 2 * self.states)
            return total

        return count(0, word, 2 * self.states)

    def all_paths(self, word):
        return self.paths(word, empty_arcs=100)
