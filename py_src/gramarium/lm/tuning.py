"""Fits rules' parameters so that held-out words are as likely as possible."""

from collections.abc import Iterable, Sequence
from dataclasses import fields, replace
from math import fsum, log

from gramarium.lm.levels import CountedLevel
from gramarium.lm.model import CountedModel, interpolate
from gramarium.lm.rules import Interpolation, Rule, Totals
from gramarium.progress import report

_MAX_ROUNDS = 40
_ENOUGH_GAIN = 2e-4  # nats per token in a round


# All that a rule needs of one word in one context: its count, and the context's totals.
# Many tokens share the same one.
Sighting = tuple[float, Totals]


class Evidence:
    """What each order of a model saw of each held-out token."""

    def __init__(
        self, model: CountedModel, events: Iterable[tuple[str, str]], leave_out: int = 0
    ) -> None:
        """With `leave_out=1` the events are training tokens, each judged without itself."""
        orders = 1 if model.flat else model.order
        numbering: list[dict[Sighting, int]] = [{} for _ in range(orders)]
        # Per order, the number of each token's sighting, for the tokens whose context was seen.
        self.seen: list[dict[int, int]] = [{} for _ in range(orders)]
        self.floor, self.size = model.floor(""), 0
        for context, word in events:
            if not model.probability(context, word):
                continue  # No parameter can help it.
            for order, level in enumerate(model.levels(context)):
                assert isinstance(level, CountedLevel)
                h = level.followers
                if h.total > leave_out:
                    count, total = h.count(word) - leave_out, h.total - leave_out
                    sighting = count, Totals(total, h.types, h.once, h.twice)
                    known = numbering[order]
                    self.seen[order][self.size] = known.setdefault(sighting, len(known))
            self.size += 1
        self.sightings = [list(known) for known in numbering]

    def masses(self, order: int, rule: Rule) -> list[tuple[float, float]]:
        return [
            (rule.own(count, totals) if count else 0.0, rule.passed(totals))
            for count, totals in self.sightings[order]
        ]


class _OneOrder:
    """The likelihood as a function of one order's rule, with the other orders held still."""

    def __init__(self, evidence: Evidence, rules: Sequence[Rule], order: int) -> None:
        self._evidence, self._order = evidence, order
        below = [evidence.floor] * evidence.size
        above, weight = [0.0] * evidence.size, [1.0] * evidence.size
        for other in range(len(rules)):
            masses = evidence.masses(other, rules[other]) if other != order else []
            for token, number in evidence.seen[other].items() if masses else ():
                own, passed = masses[number]
                if other < order:
                    below[token] = interpolate(own, passed, below[token])
                else:
                    above[token] = interpolate(own, passed, above[token])
                    weight[token] *= passed
        self._tokens = [
            (number, below[token], above[token], weight[token])
            for token, number in evidence.seen[order].items()
        ]

    def probabilities(self, rule: Rule) -> list[float]:
        masses = self._evidence.masses(self._order, rule)
        return [
            interpolate(above, weight, interpolate(masses[number][0], masses[number][1], below))
            for number, below, above, weight in self._tokens
        ]

    def improve(self, rule: Rule, names: Sequence[str]) -> tuple[Rule, float]:
        """A better rule, and the log likelihood that it gains."""
        now = self.probabilities(rule)
        start = fsum(map(log, now))
        if isinstance(rule, Interpolation):
            for _ in range(3):
                rule = self._expectation_maximisation(rule, now)
                now = self.probabilities(rule)
        else:
            for each in fields(rule):
                if each.name in names:
                    rule, now = self._newton(rule, now, each.name, *each.metadata["tunable"])
        return rule, fsum(map(log, now)) - start

    def _expectation_maximisation(self, rule: Interpolation, now: list[float]) -> Interpolation:
        masses = self._evidence.masses(self._order, rule)
        supplied = reached = 0.0
        for (number, _, above, weight), probability in zip(self._tokens, now, strict=True):
            supplied += weight * masses[number][0] / probability
            reached += 1 - above / probability
        # One imagined token each way keeps the weight strictly between 0 and 1.
        return Interpolation((supplied + 1) / (reached + 2))

    def _newton(
        self, rule: Rule, now: list[float], name: str, low: float, high: float
    ) -> tuple[Rule, list[float]]:
        value: float = getattr(rule, name)
        nudge = 1e-5 * (value or 1)
        nudged = self.probabilities(replace(rule, **{name: value + nudge}))
        slopes = [(after / before - 1) / nudge for before, after in zip(now, nudged, strict=True)]
        curvature = fsum([slope * slope for slope in slopes])
        if curvature < 1e-12:
            return rule, now
        step = min(high, max(low, value / 5, value + fsum(slopes) / curvature)) - value
        likelihood = fsum(map(log, now))
        for _ in range(4):
            tried = replace(rule, **{name: value + step})
            after = self.probabilities(tried)
            if fsum(map(log, after)) >= likelihood:
                return tried, after
            step /= 3
        return rule, now


def fit(evidence: Evidence, rules: Sequence[Rule], names: Sequence[Sequence[str]]) -> list[Rule]:
    """Climbs one order at a time; `names` lists each order's parameters that may move."""
    fitted = list(rules)
    for round_number in range(_MAX_ROUNDS):
        gain = 0.0
        for order, movable in enumerate(names):
            if movable:
                done = round_number + order / len(names)
                report("Fitting parameters", done, done + 2)
                one_order = _OneOrder(evidence, fitted, order)
                fitted[order], gained = one_order.improve(fitted[order], movable)
                gain += gained
        if gain <= _ENOUGH_GAIN * evidence.size:
            break
    return fitted
