"""Why a probability is what it is, read from the trace of the computation itself."""

from collections.abc import Sequence
from dataclasses import dataclass
from heapq import nlargest
from math import fsum

from gramarium.lm.model import Model, Visit, interpolate
from gramarium.lm.scoring import surprisal
from gramarium.lm.terms import Formula, Symbol, formula, symbol, term
from gramarium.text.corpus import UNK


@dataclass(frozen=True)
class OrderStep:
    """One order's part. A context that training never saw has no formulas."""

    order: int
    context: list[str]
    supplied: float  # how much of the final probability came from here
    note: str
    count: int | None = None
    continuation: bool = False
    kept: Formula | None = None
    passed: Formula | None = None
    result: Formula | None = None
    symbols: tuple[Symbol, ...] = ()
    smoothed: bool = True  # If not, `kept` is the whole story.


@dataclass(frozen=True)
class Explanation:
    context: list[str]
    word: str
    probability: float
    surprisal: float
    is_score: bool
    steps: list[OrderStep]  # longest context first
    floor: Formula | None  # None where the model has none
    floor_supplied: float
    why_zero: str
    offers_threshold: bool  # an unknown-word threshold of 2 would cure the zero


@dataclass(frozen=True)
class NextWord:
    word: str
    probability: float
    by_order: list[float]  # what each order supplied; the floor is at 0


@dataclass(frozen=True)
class NextWords:
    context: list[str]
    words: list[NextWord]
    remainder: float  # the sum over all other words
    others: int  # how many of those are possible


def _supplied(model: Model, context: str, trace: list[Visit]) -> list[float]:
    by_order, reaching = [0.0] * (model.order + 1), 1.0
    for visit in reversed(trace):
        by_order[len(visit.level.context) + 1] = reaching * (visit.own or 0.0)
        if visit.own is not None and visit.level.backs_off:
            return by_order
        reaching *= visit.level.passed
    by_order[0] = reaching * model.floor(context)
    return by_order


def _step(visit: Visit, word: str, shown: list[str], supplied: float, below: str) -> OrderStep:
    working, order = visit.level.working(word), len(shown) + 1
    kept = symbol(r"\text{kept}", "", working.own)
    passed = symbol(r"\text{passed}", "", working.passed)
    shorter = symbol(below, "", visit.shorter)
    stops = visit.level.backs_off and visit.own is not None
    result = kept if stops or not passed else interpolate(kept, passed, shorter)
    leaves = term(working.own).leaves + term(working.passed).leaves
    stop_note = "Seen here, so backoff goes no further." if stops else ""
    return OrderStep(
        order,
        shown,
        supplied,
        f"{working.note} {stop_note}".strip(),
        working.count,
        working.continuation,
        formula(working.own),
        formula(working.passed),
        formula(result),
        tuple(dict.fromkeys(leaves)),
        smoothed=bool(passed or term(working.passed).leaves),
    )


def explain(model: Model, history: Sequence[str], word: str) -> Explanation:
    context = model.trim(model.vocabulary.encode(history))
    token = model.vocabulary.encode([word])
    given = [*history[len(history) - len(context) :], word]
    *shown, word = model.vocabulary.decode(context + token) if model.start else given
    trace: list[Visit] = []
    probability = model.probability(context, token, trace)
    supplied = _supplied(model, context, trace)
    visits = {len(visit.level.context): visit for visit in trace}
    floor = model.floor(context)

    steps, reaches_floor = [], bool(floor)
    for length in range(len(context), len(context) - 1 if model.flat else -1, -1):
        ending = shown[len(shown) - length :]
        if (visit := visits.get(length)) is None:
            outcome = "all its mass passes down" if floor or not model.flat else "it has no counts"
            steps.append(
                OrderStep(length + 1, ending, 0.0, f"This context was never seen: {outcome}.")
            )
            continue
        below = "P_0" if model.flat else f"P_{{{length}}}"
        steps.append(_step(visit, token, ending, supplied[length + 1], below))
        if visit.level.backs_off and visit.own is not None:
            reaches_floor = False
            break

    no_unknowns = bool(model.start and model.counts and UNK not in model.counts.stream)
    untrained_unknown = not probability and token == UNK and no_unknowns
    size = symbol("V" if model.start else "B", "", round(1 / floor)) if reaches_floor else None
    return Explanation(
        shown,
        word,
        probability,
        surprisal(probability),
        not model.gives_probabilities,
        steps,
        formula(1 / size) if size else None,
        supplied[0],
        "" if probability else _why_zero(model, shown, word, bool(trace), untrained_unknown),
        untrained_unknown,
    )


def _why_zero(model: Model, context: list[str], word: str, seen: bool, unknown: bool) -> str:
    gram = " ".join([*context, word])
    if model.counts is None:
        return f"The ARPA file has no entry that gives “{gram}” a probability."
    if unknown:
        return (
            f"In “{gram}” the last word is unknown, training had no unknown word, and this model "
            "sets nothing aside for one. An unknown-word threshold of 2 trains it on rare words."
        )
    if not seen:
        return f"“{gram}” has probability 0: its context “{' '.join(context)}” was never seen."
    return f"“{gram}” never occurs in training, and nothing is set aside for it."


def next_words(model: Model, history: str, count: int) -> NextWords:
    model.require_distribution()
    context = model.trim(history)
    probabilities = model.distribution(context)
    best = nlargest(count, range(len(probabilities)), key=probabilities.__getitem__)
    words = []
    for number in filter(probabilities.__getitem__, best):
        trace: list[Visit] = []
        probability = model.probability(context, chr(number), trace)
        by_order = _supplied(model, context, trace)
        words.append(NextWord(model.vocabulary.words[number], probability, by_order))
        probabilities[number] = 0.0
    others = len(probabilities) - probabilities.count(0.0)
    return NextWords(model.vocabulary.decode(context), words, fsum(probabilities), others)
