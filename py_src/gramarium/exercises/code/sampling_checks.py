"""Judging random output by its shape and its rates."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from math import sqrt
from typing import TypeVar

DRAWS = 400
_DEVIATIONS = 5

Context = TypeVar("Context", bound=Hashable)


def wrong_rate(
    events: Iterable[tuple[Context, str]],
    words: Iterable[str],
    probability: Callable[[Context, str], float],
) -> str | None:
    drawn: defaultdict[Context, Counter[str]] = defaultdict(Counter)
    for context, word in events:
        drawn[context][word] += 1
    for context, counts in drawn.items():
        total = counts.total()
        for word in dict.fromkeys([*counts, *words]):
            p = probability(context, word)
            spread = _DEVIATIONS * sqrt(total * p * (1 - p)) + 2 if p else 0
            if abs(counts[word] - total * p) > spread:
                after = f" after {context!r}" if context else ""
                return (
                    f"{word!r} was drawn {counts[word]} times in {total}{after}, but its "
                    f"probability is {p:.3g}. Draw each word in proportion to its probability."
                )
    return None
