"""From a model's name and settings to its fitted rules."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from math import isfinite

from gramarium.errors import InputError
from gramarium.lm.catalogue import DEFAULT_ORDER, MAX_ORDER, Kind, Recipe, kind_named
from gramarium.lm.counts import TrainingText
from gramarium.lm.model import CountedModel
from gramarium.lm.rules import AddK, Discounting, ModifiedDiscounting, Rule
from gramarium.lm.tuning import Evidence, fit
from gramarium.text.corpus import BOS, EOS

TUNING_SHARE = 0.1
MAX_TUNING_TOKENS = 38_000
_LEAVE_ONE_OUT_TOKENS = 2_000
SETTINGS = ("k", "weights", "discounts", "concentration", "factor")

Numbers = tuple[float, ...]


@dataclass(frozen=True)
class ModelSpec:
    """Values set by hand are for every order, or listed order by order from the unigrams up."""

    name: str
    order: int | None = None
    tune: bool = False
    k: Numbers = ()
    weights: Numbers = ()
    discounts: Numbers = ()
    concentration: Numbers = ()
    factor: Numbers = ()


@dataclass(frozen=True)
class Fitted:
    rule: Rule
    source: str  # where its values came from
    fell_back: bool = False

    def describe(self) -> str:
        values = ", ".join(f"{name} = {value:.6g}" for name, value in vars(self.rule).items())
        return f"{values} ({self.source})"


class TrainedModel(CountedModel):
    counts: TrainingText

    def __init__(
        self, kind: Kind, text: TrainingText, fitted: Sequence[Fitted], floor_size: int
    ) -> None:
        super().__init__(
            kind.name,
            text,
            [each.rule for each in fitted],
            continuation=kind.continuation,
            flat=kind.flat,
            floor_size=floor_size,
            has_floor=kind.has_floor,
        )
        self.kind, self.gives_probabilities = kind, kind.gives_probabilities
        self.fitted = dict(enumerate(fitted, 1)) if not kind.flat else {self.order: fitted[-1]}

    @property
    def fallbacks(self) -> list[str]:
        return [f"Order {n}: {each.source}." for n, each in self.fitted.items() if each.fell_back]


def parse_numbers(text: str, name: str) -> Numbers:
    if re.fullmatch(r"0,\d+", text.strip()):
        one, two = text.replace(",", "."), text.replace(",", ", ")
        raise InputError(f"{name}: write {one} for one number, or “{two}” for two.")
    try:
        return tuple(float(part) for part in re.split(r"[\s,;]+", text) if part)
    except ValueError:
        raise InputError(f"{name} takes numbers such as 0.5, not “{text}”.") from None


def settings_of(kind: Kind) -> list[str]:
    """The fields of `ModelSpec` that this kind of model takes."""
    discounts = kind.order is None and kind.top.rule in (Discounting, ModifiedDiscounting)
    return [kind.top.setting] * bool(kind.top.setting) + ["concentration"] * discounts


def can_tune(kind: Kind) -> bool:
    return kind.top.leave_one_out or kind.top.rule in (Discounting, ModifiedDiscounting)


def check_order(order: int, tokens: int) -> None:
    if not 1 <= order <= MAX_ORDER:
        raise InputError(f"The order must be from 1 to {MAX_ORDER}, not {order}.")
    if tokens < order:
        raise InputError(
            f"The training text is shorter than the order: it has {tokens} tokens, counting any "
            f"sentence markers, and order {order} needs {order}. Add text or lower the order."
        )


def train(text: TrainingText, spec: ModelSpec, floor_size: int | None = None) -> TrainedModel:
    """`floor_size` stands in for V, for conventions that count the vocabulary otherwise."""
    kind = kind_named(spec.name)
    order = (kind.order or DEFAULT_ORDER) if spec.order is None else spec.order
    if kind.order not in (None, order):
        raise InputError(f"{kind.name} always has order {kind.order}, not {order}.")
    check_order(order, len(text.stream))
    for setting in SETTINGS:
        if getattr(spec, setting) and setting not in settings_of(kind):
            raise InputError(f"{kind.name} has no setting “{setting}”.")
    size = floor_size or text.vocabulary.size
    fitted = _first_fit(text, kind, order, spec, size)
    if spec.tune and can_tune(kind):
        fitted = _tuned(text, kind, spec, fitted, size)
    elif kind.top.leave_one_out and not getattr(spec, kind.top.setting):
        fitted = _left_one_out(TrainedModel(kind, text, fitted, size), spec)
    return TrainedModel(kind, text, fitted, size)


def _by_hand(values: Numbers, name: str, ceilings: Numbers, orders: int) -> list[Numbers]:
    each = len(ceilings)
    if not values:
        return [()] * orders
    if len(values) not in (each, each * orders):
        per_order = f", or {each * orders} for the {orders} orders in turn" if orders > 1 else ""
        raise InputError(f"{name} takes {each} number(s){per_order}, but has {len(values)}.")
    may_be_zero = name in ("weights", "concentration")
    for value, ceiling in zip(values, ceilings * orders, strict=False):
        if not (0 <= value <= min(ceiling, 1e12) and (value or may_be_zero)):
            most = f" and at most {ceiling:g}" if isfinite(ceiling) else " and at most 1e12"
            least = "at least 0" if may_be_zero else "above 0"
            raise InputError(f"{name} must be {least}{most}, not {value:g}.")
    return [values[start : start + each] or values for start in range(0, each * orders, each)]


def _first_fit(
    text: TrainingText, kind: Kind, order: int, spec: ModelSpec, size: int
) -> list[Fitted]:
    own_orders = 1 if kind.flat or kind.lower else order
    setting = kind.top.setting
    given = _by_hand(getattr(spec, setting, ()), setting, kind.top.ceilings, own_orders)
    extra = _by_hand(spec.concentration, "concentration", (float("inf"),), own_orders)
    text.index(order)

    def make(recipe: Recipe, n: int, values: Numbers = (), concentration: Numbers = ()) -> Fitted:
        source, fell_back = "set by hand" if values else "fixed", False
        if not values and recipe.estimate:
            table = text.table(n, kind.continuation and n < order)
            values = recipe.estimate(table.counts_of_counts) or ()
            source, fell_back = "estimated from counts of counts", not values
            if fell_back:
                used = ", ".join(f"{value:.3g}" for value in recipe.default)
                source = f"the counts give no usable estimate, so the fallback {used} is used"
        last = (size,) if recipe.rule is AddK else concentration
        return Fitted(recipe.rule(*(values or recipe.default), *last), source, fell_back)

    lowest = order - own_orders + 1
    top = [make(kind.top, lowest + n, given[n], extra[n]) for n in range(own_orders)]
    return [make(kind.lower, n) if kind.lower else top[0] for n in range(1, lowest)] + top


def _refit(
    model: TrainedModel, evidence: Evidence, spec: ModelSpec, source: str
) -> list[Fitted] | None:
    """Fits every parameter that was not set by hand; None if there is none."""
    kind, fitted = model.kind, list(model.fitted.values())

    def is_free(name: str) -> bool:
        setting = name if name == "concentration" else kind.top.setting
        return setting in settings_of(kind) and not getattr(spec, setting)

    names = [
        [f.name for f in fields(each.rule) if f.metadata["tunable"] and is_free(f.name)]
        for each in fitted
    ]
    if kind.lower:
        names[:-1] = [[]] * (len(names) - 1)
    if not any(names):
        return None
    rules = fit(evidence, [each.rule for each in fitted], names)
    refitted = [
        Fitted(rule, source) if movable and seen else before
        for rule, movable, seen, before in zip(rules, names, evidence.seen, fitted, strict=True)
    ]
    return refitted * (model.order if kind.flat else 1)


def _left_one_out(model: TrainedModel, spec: ModelSpec) -> list[Fitted]:
    stream = model.counts.stream
    events = []
    for position in range(1, len(stream), len(stream) // _LEAVE_ONE_OUT_TOKENS + 1):
        if stream[position] != BOS:
            window = stream[max(0, position - model.order + 1) : position]
            events.append((window.rpartition(EOS)[2], stream[position]))
    source = "estimated by leaving out one training token at a time"
    fitted = _refit(model, Evidence(model, events, leave_out=1), spec, source)
    assert fitted is not None
    # On tiny text nothing repeats, and k would grow until the model ignored its counts.
    return [
        Fitted(replace(each.rule, k=1.0), f"{source}, and capped at 1")
        if isinstance(each.rule, AddK) and each.rule.k > 1
        else each
        for each in fitted
    ]


def _tuned(
    text: TrainingText, kind: Kind, spec: ModelSpec, untuned: list[Fitted], size: int
) -> list[Fitted]:
    sentences = text.corpus.sentence_count
    share = min(TUNING_SHARE, MAX_TUNING_TOKENS / len(text.stream))
    count = max(1, round(share * sentences))
    rest, held_out = text.corpus.hold_out(count)
    smaller = TrainingText(rest, text.min_count)
    start = _first_fit(smaller, kind, len(untuned), spec, smaller.vocabulary.size)
    model = TrainedModel(kind, smaller, start, smaller.vocabulary.size)
    events = (event for sequence in model.encode(held_out) for event in model.events(sequence))
    source = f"tuned on the last {count:,} of the {sentences:,} training sentences"
    tuned = _refit(model, Evidence(model, events), spec, source) or start
    return [
        before
        if after.source != source
        else Fitted(replace(after.rule, size=size), source)
        if isinstance(after.rule, AddK)
        else after
        for before, after in zip(untuned, tuned, strict=True)
    ]
