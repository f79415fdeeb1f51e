"""Discounts estimated from counts of counts: `n[r]` n-grams have the count r.

Each estimate is None where the text is too small or too regular to give a usable one.
"""

from collections.abc import Sequence

FALLBACK_DISCOUNT = (0.75,)
FALLBACK_MODIFIED_DISCOUNTS = (0.5, 1.0, 1.5)
KATZ_CUTOFF = 5
# Katz's fallback takes half a count from each small count.
FALLBACK_KATZ_RATIOS = tuple((c - 0.5) / c for c in range(1, KATZ_CUTOFF + 1))

Estimate = tuple[float, ...] | None


def course_discount(n: Sequence[int]) -> Estimate:
    """Ney, Essen and Kneser's leave-one-out estimate, as CS447 states it."""
    return (n[1] / (n[1] + 2 * n[2]),) if n[1] else None


def discount(n: Sequence[int]) -> Estimate:
    # With no n-gram seen twice the estimate is 1, which would erase every singleton.
    return course_discount(n) if n[2] else None


def modified_discounts(n: Sequence[int]) -> Estimate:
    """Chen and Goodman's three discounts."""
    if (single := discount(n)) is None or not n[3]:
        return None
    found = tuple(r - single[0] * good_turing_count(r, n) for r in (1, 2, 3))
    return found if all(each > 1e-9 for each in found) else None


def good_turing_count(count: int, n: Sequence[int]) -> float:
    return (count + 1) * n[count + 1] / n[count]


def katz_ratios(n: Sequence[int]) -> Estimate:
    """Good-Turing ratios, scaled so that counts up to the cutoff give up n[1] between them.

    The cutoff comes down from 5 until every ratio lies between 0 and 1.
    """
    for cutoff in range(KATZ_CUTOFF, 1, -1):
        if not all(n[1 : cutoff + 1]) or (above := (cutoff + 1) * n[cutoff + 1] / n[1]) >= 1:
            continue
        ratios = [(good_turing_count(c, n) / c - above) / (1 - above) for c in range(1, cutoff + 1)]
        if all(1e-9 < ratio < 1 for ratio in ratios):
            return (*ratios, *[1.0] * (KATZ_CUTOFF - cutoff))
    return None
