"""A deterministic automaton that knows, after each letter, which spelling rule would apply."""

from typing import NamedTuple

from gramarium.fst.english.spelling import ALPHABET, CLASSES, SpellingRule


class Context(NamedTuple):
    name: str
    rule: SpellingRule
    after: dict[str, int]


# A rule's number, the sets of letters that its ending has matched, and those still to match.
_Item = tuple[int, tuple[str, ...], tuple[str, ...]]


def contexts(rules: list[SpellingRule]) -> list[Context]:
    """The subset construction over the rules' endings. Context 0 is the start of a word."""
    anywhere: list[_Item] = []
    at_start: list[_Item] = []
    for number, rule in enumerate(rules):
        for ending in rule.endings.split("|"):
            sets = tuple(ending.split())
            if sets[:1] == ("#",):
                at_start.append((number, sets[:1], sets[1:]))
            else:
                anywhere.append((number, (), sets))

    def advance(items: list[_Item], letter: str) -> list[_Item]:
        if letter == "-":
            return at_start + anywhere
        moved = [
            (number, (*seen, ahead[0]), ahead[1:])
            for number, seen, ahead in items
            if ahead and letter in CLASSES.get(ahead[0], ahead[0])
        ]
        waiting = [item for item in items if item[1] == ("#",) and letter in CLASSES["C"]]
        return moved + waiting + anywhere

    def future(items: list[_Item]) -> tuple[int, frozenset[tuple[int, tuple[str, ...], bool]]]:
        first_fitting = min(number for number, _, ahead in items if not ahead)
        return first_fitting, frozenset(
            (number, ahead, seen == ("#",)) for number, seen, ahead in items if ahead
        )

    queue = [at_start + anywhere]
    numbers = {future(queue[0]): 0}
    found = []
    for items in queue:
        after = {}
        for letter in ALPHABET:
            moved = advance(items, letter)
            after[letter] = numbers.setdefault(future(moved), len(queue))
            if after[letter] == len(queue):
                queue.append(moved)
        found.append(Context(_name(items), rules[future(items)[0]], after))
    return found


def _name(items: list[_Item]) -> str:
    seen = max((seen for _, seen, _ in items), key=len)
    spelt = "".join(each if len(each) == 1 else "C" if each[4:] else f"[{each}]" for each in seen)
    return spelt if spelt.startswith("#") else f"…{spelt}"
