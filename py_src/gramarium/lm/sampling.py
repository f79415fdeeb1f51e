"""Drawing words and sentences from a model.

Only `Random.random` is used: Python keeps its sequence the same in every version.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from math import isfinite
from random import Random
from typing import Literal

from gramarium.errors import InputError
from gramarium.lm.model import Model
from gramarium.text.corpus import EOS, UNK

DEFAULT_LENGTH_CAP = 500
_TRIES = 200

Ending = Literal["end", "dead end", "length cap"]
Sampler = Callable[[str], str | None]


@dataclass(frozen=True)
class Shaping:
    """Applied in this order. With the defaults, words come exactly as the model scores them."""

    temperature: float = 1.0
    top_k: int = 0  # 0 keeps every word
    top_p: float = 1.0

    def __post_init__(self) -> None:
        if not (isfinite(self.temperature) and self.temperature > 0):
            raise InputError(f"The temperature must be above 0, not {self.temperature:g}.")
        if self.top_k < 0:
            raise InputError(f"Top-k must be 1 or more, or 0 for off, not {self.top_k}.")
        if not 0 < self.top_p <= 1:
            raise InputError(f"Top-p must be above 0 and at most 1, not {self.top_p:g}.")


def pick(cumulative: Sequence[float], random: Random) -> int:
    return bisect_right(cumulative, random.random() * cumulative[-1], hi=len(cumulative) - 1)


def draw(model: Model, context: str, random: Random) -> str | None:
    """A word with exactly its scored probability, or None at a dead end.

    A level is picked by the mass that reaches it and proposes a word. Starting over whenever the
    level declines, or a longer context has claimed the word by backoff, leaves the right rates.
    """
    levels = model.levels(context)[::-1]
    size = model.vocabulary.size
    weights, reaching = [], 1.0
    for level in levels:
        weights.append(reaching * level.envelope)
        reaching *= level.passed
    cumulative = list(accumulate([*weights, reaching * model.floor(context) * size]))
    if not cumulative[-1]:
        return None
    for _ in range(_TRIES):
        depth = pick(cumulative, random)
        if depth < len(levels):
            word = levels[depth].propose(random)
        else:
            word = chr(ord(EOS) + int(random.random() * size))
        if word == UNK and not model.draws_unknown:
            continue
        if word and not any(up.backs_off and up.own(word) is not None for up in levels[:depth]):
            return word
    return chr(pick(list(accumulate(model.distribution(context))), random))


def shaped(model: Model, context: str, shaping: Shaping) -> tuple[list[int], list[float]]:
    """The ids that survive the shaping, likeliest first, with their cumulative weights."""
    probabilities = model.distribution(context)
    ranked = sorted(range(len(probabilities)), key=probabilities.__getitem__, reverse=True)
    del ranked[len(ranked) - probabilities.count(0.0) :]
    ranked = ranked[: shaping.top_k or None]
    if not ranked:
        return [], []
    # Dividing by the largest first keeps a low temperature from rounding everything to 0.
    largest, power = probabilities[ranked[0]], 1 / shaping.temperature
    cumulative = list(accumulate([(probabilities[each] / largest) ** power for each in ranked]))
    kept = bisect_left(cumulative, shaping.top_p * cumulative[-1] * (1 - 1e-12)) + 1
    return ranked[:kept], cumulative[:kept]


def sampler(model: Model, random: Random, shaping: Shaping | None = None) -> Sampler:
    model.require_distribution()
    if shaping is None or shaping == Shaping():
        return lambda context: draw(model, context, random)

    @lru_cache(maxsize=16)
    def choices(context: str) -> tuple[list[int], list[float]]:
        return shaped(model, context, shaping)

    def draw_shaped(context: str) -> str | None:
        ids, cumulative = choices(context)
        return chr(ids[pick(cumulative, random)]) if ids else None

    return draw_shaped


def extend(model: Model, sequence: str, next_word: Sampler, most: int) -> tuple[str, Ending]:
    """Adds up to `most` words to the sequence."""
    for _ in range(most):
        word = next_word(model.trim(sequence))
        if word is None:
            return sequence, "dead end"
        sequence += word
        if word == EOS:
            return sequence, "end"
    return sequence, "length cap"
