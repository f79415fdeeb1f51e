"""Perplexity against order, training size or a parameter; and frequency against rank."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from gramarium.errors import InputError
from gramarium.lm.catalogue import MAX_ORDER, kind_named
from gramarium.lm.counts import TrainingText
from gramarium.lm.grid import ranked_words
from gramarium.lm.rules import ModifiedDiscounting
from gramarium.lm.scoring import evaluate
from gramarium.lm.training import ModelSpec, check_order, train
from gramarium.progress import listening, report
from gramarium.text.corpus import Corpus

# Scoring all of a large training text would take far longer than everything else together.
TRAINING_SAMPLE_TOKENS = 15_000
_SIZE_STEPS = 7
_SHARES = (0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95)
_KS = (1e-5, 1e-4, 3e-4, 1e-3, 3e-3, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0)

Trial = tuple[float, TrainingText, ModelSpec]


@dataclass(frozen=True)
class CurvePoint:
    x: float
    training: float
    test: float


@dataclass(frozen=True)
class Rank:
    rank: int
    word: str
    count: int


def _curve(trials: Iterable[Trial], steps: int, test: Corpus) -> list[CurvePoint]:
    points: list[CurvePoint] = []
    sampled: tuple[TrainingText, Corpus] | None = None
    for x, text, spec in trials:
        report("Training and scoring each model", len(points), steps)
        if sampled is None or sampled[0] is not text:
            sampled = text, text.corpus.sample(TRAINING_SAMPLE_TOKENS)
        with listening(None):
            model = train(text, spec)
            scores = [evaluate(model, corpus).perplexity for corpus in (sampled[1], test)]
        points.append(CurvePoint(x, *scores))
    return points


def against_order(
    text: TrainingText, spec: ModelSpec, test: Corpus, highest: int
) -> list[CurvePoint]:
    if (kind := kind_named(spec.name)).order:
        raise InputError(
            f"“{kind.title}” has one fixed order. Choose a model of any order, or another curve."
        )
    check_order(highest, len(text.stream))
    text.index(highest)
    trials = ((n, text, replace(spec, order=n)) for n in range(1, min(highest, MAX_ORDER) + 1))
    return _curve(trials, highest, test)


def against_size(text: TrainingText, spec: ModelSpec, test: Corpus) -> list[CurvePoint]:
    """Halves the text again and again. One vocabulary serves all, so the points compare."""
    sentences = text.corpus.sentences()
    sizes = sorted({len(sentences) >> halvings for halvings in range(_SIZE_STEPS)} - {0})

    def trials() -> Iterator[Trial]:
        for size in sizes[:-1]:
            part = text.corpus.with_sentences(sentences[:size])
            if len(part.stream) >= (spec.order or 1) and size > spec.tune:
                yield part.token_count, TrainingText(part, text.min_count, text.vocabulary), spec
        yield text.corpus.token_count, text, spec

    return _curve(trials(), len(sizes), test)


def against_parameter(
    text: TrainingText, spec: ModelSpec, test: Corpus
) -> tuple[str, list[CurvePoint]]:
    """The parameter's name, and the curve with every order set to each of its values."""
    recipe = kind_named(spec.name).top
    spec = replace(spec, tune=False)
    if recipe.setting == "k":
        name, specs = "k", {k: replace(spec, k=(k,)) for k in _KS}
    elif recipe.setting == "weights":
        name, specs = "weight λ", {x: replace(spec, weights=(x,)) for x in _SHARES}
    elif recipe.rule is ModifiedDiscounting:
        name = "discount D₁ (D₂ = 1.5 D₁, D₃₊ = 2 D₁)"
        specs = {x: replace(spec, discounts=(x, 1.5 * x, 2 * x)) for x in _SHARES}
    elif recipe.setting == "discounts" and len(recipe.ceilings) == 1:
        name, specs = "discount D", {x: replace(spec, discounts=(x,)) for x in _SHARES}
    else:
        raise InputError(
            f"“{kind_named(spec.name).title}” has no single parameter to vary. Try add-k, linear "
            "interpolation or Kneser-Ney."
        )
    return name, _curve(((x, text, each) for x, each in specs.items()), len(specs), test)


def rank_frequency(text: TrainingText) -> list[Rank]:
    """The first hundred ranks, then ranks about 5% apart. Rare words count as themselves."""
    counts = text if text.min_count == 1 else TrainingText(text.corpus)
    words = ranked_words(counts)
    ranks, rank = [], 1
    while rank < len(words):
        ranks.append(rank)
        rank += 1 if rank < 100 else rank // 20
    return [
        Rank(rank, counts.vocabulary.words[ord(words[rank - 1][0])], words[rank - 1][1])
        for rank in [*ranks, len(words)][: len(words)]
    ]
