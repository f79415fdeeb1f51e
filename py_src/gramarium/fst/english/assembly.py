"""Join spelling rules, entries and prefixes into one transducer with one path for each verb.

A deterministic spine copies the verb, and its last state says which entry or rule applies. Where
that changes the verb's last letters, a branch leaves the spine that many letters earlier.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache

from gramarium.fst.arcs import NOTHING, Arc
from gramarium.fst.english.endings import contexts
from gramarium.fst.english.spelling import SpellingRule
from gramarium.fst.letters import Letters
from gramarium.fst.machine import Machine

# So many verbs merely end in these letters (describe, probe) that they take no prefix.
WHOLE_WORDS_ONLY = {"be"}

# The context for the rules, and each way to read the last letters as the start of a prefix or an
# entry, longest first. "#" marks the start of the word, and "" the end of a prefix.
_Place = tuple[int, tuple[str, ...]]
_START: _Place = (0, ("#", ""))


def assemble(rules: list[SpellingRule], entries: dict[str, str], prefixes: list[str]) -> Machine:
    assembly = _Assembly(rules, entries, prefixes)
    assembly.grow_spine()
    assembly.add_endings()
    used: Counter[str] = Counter()
    names = []
    for name in assembly.names:
        used[name] += 1
        names.append(name if used[name] == 1 else f"{name}{used[name]}")
    return Machine(names, assembly.arcs, [assembly.done], ignores_case=True)


def _entry_rule(verb: str, form: str) -> SpellingRule:
    kept = len(verb)
    while not form.startswith(verb[:kept]):
        kept -= 1
    return SpellingRule(f"entry: {verb} → {form}", "", add=form[kept:], drop=verb[kept:])


class _Assembly:
    def __init__(self, rules: list[SpellingRule], entries: dict[str, str], prefixes: list[str]):
        self.contexts = contexts(rules)
        self.entries = {
            f"#{verb}" if verb in WHOLE_WORDS_ONLY else verb: _entry_rule(verb, form)
            for verb, form in entries.items()
        }
        self.prefixes = set(prefixes)
        self.next_letters: defaultdict[str, set[str]] = defaultdict(set)
        for word in [*self.entries, *prefixes]:
            for end, letter in enumerate(word):
                self.next_letters[word[:end]].add(letter)
        self.next_letters[""].discard("#")
        self.places = [_START]
        self.numbers = {_START: 0}
        self.names: list[str] = []
        self.arcs: list[Arc] = []
        self.done = 0
        self.letters = cache(Letters.of)

    def _number(self, place: _Place) -> int:
        number = self.numbers.setdefault(place, len(self.places))
        if number == len(self.places):
            self.places.append(place)
        return number

    def grow_spine(self) -> None:
        @cache
        def exits(context: int, taken: frozenset[str]) -> list[tuple[int, Letters]]:
            """Where the letters that continue no prefix or entry lead."""
            groups: defaultdict[int, str] = defaultdict(str)
            for letter, after in self.contexts[context].after.items():
                if letter not in taken and letter != "-":
                    groups[after] += letter
            return [
                *(
                    (self._number((after, ())), self.letters(group))
                    for after, group in groups.items()
                ),
                (0, self.letters("-")),
            ]

        for source, (context, readings) in enumerate(self.places):
            onward: defaultdict[str, list[str]] = defaultdict(list)
            for reading in readings:
                for letter in self.next_letters.get(reading, ()):
                    onward[letter].append(reading + letter)
            for letter, longer in sorted(onward.items()):
                if not self.prefixes.isdisjoint(longer):
                    longer.append("")
                target = self._number((self.contexts[context].after[letter], tuple(longer)))
                self.arcs.append(Arc(source, target, self.letters(letter)))
            self.arcs += [Arc(source, *each) for each in exits(context, frozenset(onward))]
            self.names.append(readings[0].lstrip("#") if readings else self.contexts[context].name)
        self.names[0] = "start"
        self.done = len(self.names)
        self.names.append("done")

    def _rule_at(self, place: _Place) -> SpellingRule:
        general = self.contexts[place[0]].rule
        for reading in place[1]:
            if entry := self.entries.get(reading):
                # An entry is credited only where it overrules the spelling rules.
                add = reading[-1] * general.doubles + general.add
                return general if (entry.drop, entry.add) == (general.drop, add) else entry
        return general

    def add_endings(self) -> None:
        incoming: list[list[Arc]] = [[] for _ in self.places]
        for arc in self.arcs:
            incoming[arc.target].append(arc)
        tails: dict[tuple[SpellingRule, int], int] = {}

        def branch(sources: Iterable[int], rule: SpellingRule, dropped: int) -> None:
            """Arcs that drop the rule's letter number `dropped`, and go on to the rest."""
            reads = self.letters(rule.drop[dropped])
            arc = Arc(0, self.done, reads, (rule.add,), rule.name)
            if dropped + 1 < len(rule.drop):
                arc = Arc(0, tails[rule, dropped + 1], reads, NOTHING)
            self.arcs += [Arc(source, *arc[1:]) for source in sources]

        # The start is left out: neither the empty word nor one that ends in a hyphen is a verb.
        for state in range(1, len(self.places)):
            rule = self._rule_at(self.places[state])
            if rule.doubles:
                self.arcs += [
                    Arc(arc.source, self.done, arc.reads, ("", "", rule.add), rule.name)
                    for arc in incoming[state]
                ]
            elif not rule.drop:
                self.arcs.append(Arc(state, self.done, None, (rule.add,), rule.name))
            else:
                for dropped in range(len(rule.drop) - 1, 0, -1):
                    if (rule, dropped) not in tails:
                        tails[rule, dropped] = len(self.names)
                        self.names.append(f"−{rule.drop[dropped:]}")
                        branch([tails[rule, dropped]], rule, dropped)
                sources = {state}
                for letter in reversed(rule.drop):
                    sources = {
                        arc.source
                        for later in sources
                        for arc in incoming[later]
                        if arc.reads and letter in arc.reads
                    }
                branch(sorted(sources), rule, 0)
