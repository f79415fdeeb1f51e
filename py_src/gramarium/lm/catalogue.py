"""The named models, and which rule each uses at each order."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import inf

from gramarium.errors import InputError
from gramarium.lm import estimates, rules

MAX_ORDER = 10
DEFAULT_ORDER = 3


@dataclass(frozen=True)
class Recipe:
    """How to make one order's rule."""

    rule: Callable[..., rules.Rule]
    setting: str = ""  # the field of `ModelSpec` that sets its values by hand
    ceilings: tuple[float, ...] = ()  # the most that each value may be
    default: tuple[float, ...] = ()  # used as it is, or where the estimate fails
    estimate: Callable[[Sequence[int]], estimates.Estimate] | None = None
    leave_one_out: bool = False  # estimated from the likelihood of training tokens


@dataclass(frozen=True)
class Kind:
    name: str
    title: str
    summary: str
    top: Recipe
    lower: Recipe | None = None  # if the lower orders differ from the top one
    order: int | None = None  # if it is fixed
    continuation: bool = False
    flat: bool = False
    has_floor: bool = True
    gives_probabilities: bool = True


_MLE = Recipe(rules.MaximumLikelihood)
_ADD_ONE = Recipe(rules.AddK, default=(1.0,))
_COURSE_DISCOUNT = Recipe(
    rules.Discounting, "discounts", (1,), estimates.FALLBACK_DISCOUNT, estimates.course_discount
)
_DISCOUNT = Recipe(
    rules.Discounting, "discounts", (1,), estimates.FALLBACK_DISCOUNT, estimates.discount
)

COURSE_KINDS = (
    Kind(
        "unigram",
        "Unigram",
        "Each word's share of the training tokens, whatever came before.",
        _MLE,
        order=1,
        flat=True,
        has_floor=False,
    ),
    Kind(
        "laplace-unigram",
        "Unigram, add-one",
        "Each word's share of the training tokens after 1 is added to every count.",
        _ADD_ONE,
        order=1,
        flat=True,
    ),
    Kind(
        "bigram",
        "Bigram",
        "Each word's share of what followed the previous word. An unseen pair gets 0.",
        _MLE,
        order=2,
        flat=True,
        has_floor=False,
    ),
    Kind(
        "bigram-ad",
        "Bigram, absolute discounting",
        "Takes D from every seen pair and shares it out by the add-one unigram model.",
        _COURSE_DISCOUNT,
        _ADD_ONE,
        order=2,
    ),
    Kind(
        "bigram-kn",
        "Bigram, Kneser-Ney",
        "Takes D from every seen pair and shares it out by how many different words each word "
        "has followed.",
        _COURSE_DISCOUNT,
        _MLE,
        order=2,
        continuation=True,
        has_floor=False,
    ),
)

GENERAL_KINDS = (
    Kind(
        "mle",
        "Maximum likelihood",
        "Relative frequency, with no smoothing. An unseen n-gram gets 0.",
        _MLE,
        flat=True,
        has_floor=False,
    ),
    Kind(
        "add-k",
        "Add-k",
        "Adds k to the count of every possible next word.",
        Recipe(rules.AddK, "k", (inf,), (1.0,), leave_one_out=True),
        flat=True,
    ),
    Kind(
        "interpolated",
        "Linear interpolation",
        "Each order keeps a fixed share λ of what reaches it and passes the rest down.",
        Recipe(rules.Interpolation, "weights", (1,), (0.5,), leave_one_out=True),
    ),
    Kind(
        "witten-bell",
        "Witten-Bell",
        "A context passes down more the more different words have followed it.",
        Recipe(rules.WittenBell),
    ),
    Kind(
        "absolute-discounting",
        "Absolute discounting",
        "Takes D from every count and passes it to the shorter context.",
        _DISCOUNT,
    ),
    Kind(
        "kneser-ney",
        "Kneser-Ney",
        "Absolute discounting in which lower orders count contexts, not occurrences.",
        _DISCOUNT,
        continuation=True,
    ),
    Kind(
        "modified-kneser-ney",
        "Modified Kneser-Ney",
        "Kneser-Ney with separate discounts for counts of 1, of 2 and of 3 or more.",
        Recipe(
            rules.ModifiedDiscounting,
            "discounts",
            (1, 2, 3),
            estimates.FALLBACK_MODIFIED_DISCOUNTS,
            estimates.modified_discounts,
        ),
        continuation=True,
    ),
    Kind(
        "katz",
        "Katz backoff",
        "Shrinks small counts by Good-Turing and gives the rest to unseen words only.",
        Recipe(
            rules.Katz,
            "discounts",
            (1,) * estimates.KATZ_CUTOFF,
            estimates.FALLBACK_KATZ_RATIOS,
            estimates.katz_ratios,
        ),
    ),
    Kind(
        "stupid-backoff",
        "Stupid backoff",
        "Relative frequency, or a fixed fraction of the shorter context's score. Its scores are "
        "not probabilities.",
        Recipe(rules.StupidBackoff, "factor", (1,), (0.4,)),
        gives_probabilities=False,
    ),
)

KINDS = {kind.name: kind for kind in COURSE_KINDS + GENERAL_KINDS}


def kind_named(name: str) -> Kind:
    if name not in KINDS:
        raise InputError(f"There is no model called “{name}”. The models are: {', '.join(KINDS)}.")
    return KINDS[name]
