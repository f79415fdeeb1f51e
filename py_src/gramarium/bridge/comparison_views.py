"""Views that compare models on test text: the perplexity table, the gamma sweep and the curves."""

import re
from dataclasses import dataclass, replace
from functools import partial
from math import inf
from typing import Literal

from gramarium.bridge import settings as names
from gramarium.bridge import workspace
from gramarium.bridge.model_views import title_of
from gramarium.bridge.settings import ModelSettings, TextSettings
from gramarium.bridge.token_views import plain_model
from gramarium.bridge.workspace import Texts, model_of, spec_of, text_part, texts_of
from gramarium.lm import curves as plots
from gramarium.lm import stream
from gramarium.lm.catalogue import COURSE_KINDS, GENERAL_KINDS, KINDS
from gramarium.lm.scoring import Evaluation, evaluate
from gramarium.lm.training import check_order
from gramarium.progress import listening, report
from gramarium.text.corpus import Corpus

_MODEL_SETS = {
    "course": [kind.name for kind in COURSE_KINDS],
    "general": [kind.name for kind in GENERAL_KINDS if kind.gives_probabilities],
}
_MODEL_SETS["all"] = _MODEL_SETS["course"] + _MODEL_SETS["general"]


@dataclass(frozen=True)
class PerplexitySettings(ModelSettings):
    model: str = ""
    models: str = "course"


@dataclass(frozen=True)
class PerplexityCell:
    result: Evaluation
    why_infinite: str
    best: bool = False


@dataclass(frozen=True)
class PerplexityRow:
    name: str
    title: str
    order: int
    cells: list[PerplexityCell]  # none for a model that has no perplexity
    caveat: str  # why it does not compare with the other rows
    settings: dict[str, str]  # what makes this model differ from the widget's own


@dataclass(frozen=True)
class PerplexityView:
    tests: list[str]
    rows: list[PerplexityRow]


def _row(texts: Texts, settings: ModelSettings, tests: dict[str, Corpus]) -> PerplexityRow:
    model = model_of(settings)
    fixed = settings.model in _MODEL_SETS["course"]
    title = title_of(model.name) + ("" if fixed else f", order {model.order}")
    caveat, cells = "", []
    if not model.gives_probabilities:
        caveat, tests = "Its scores are not probabilities, so it has no perplexity.", {}
    elif not model.start:
        caveat = (
            "Not comparable with the other models: it predicts no sentence ends, has no unknown "
            "word, and when smoothed takes its bins from the test text itself."
        )
    elif not model.counts:
        caveat = "Comparable with the other models only if the file has their vocabulary."
    for name, corpus in tests.items():
        if model.name == names.SMOOTHED_STREAM_MODEL:
            model = model_of(replace(settings, test_set=name))
        if model.name in KINDS:
            key = spec_of(settings), name
            result = texts.results.get(key, partial(evaluate, model, corpus))
        else:
            result = evaluate(model, corpus)
        cells.append(PerplexityCell(result, result.why_infinite() if result.zeros else ""))
    return PerplexityRow(model.name, title, model.order, cells, caveat, {})


def _mark_best(rows: list[PerplexityRow], columns: int) -> None:
    compared = [row.cells for row in rows if not row.caveat]
    for column in range(columns):
        least = min((cells[column].result.perplexity for cells in compared), default=inf)
        for cells in compared:
            if cells[column].result.perplexity == least < inf:
                cells[column] = replace(cells[column], best=True)


def perplexity(settings: PerplexitySettings) -> PerplexityView:
    texts = texts_of(settings)
    tests = texts.tests or {"training text": texts.train.corpus}
    if not texts.tests:
        workspace.notes.append(
            "There is no test text, so this is the training text, which flatters every model. "
            "Add a test text or set a held-out share."
        )
    asked = re.findall(r"[^\s,]+", settings.models)
    listed = dict.fromkeys(name for each in asked for name in _MODEL_SETS.get(each, [each]))
    plain = [
        ModelSettings(**text_part(settings), model=name, order=settings.order) for name in listed
    ]
    # Sorting once at the highest order serves all the lower ones.
    orders = [KINDS[name].order or settings.order for name in listed if name in KINDS]
    check_order(max(orders, default=1), len(texts.train.stream))
    texts.train.index(max(orders, default=1))

    rows: list[PerplexityRow] = []
    for each in plain:
        report(f"Scoring {title_of(each.model)}", len(rows), len(plain))
        with listening(None):
            row = _row(texts, each, tests)
        rows.append(replace(row, settings=plain_model(each.model, each.order)))
    if settings.model:
        own = _row(texts, settings, tests)
        if not any(row.name == own.name and row.cells == own.cells for row in rows):
            rows.append(replace(own, title=f"Your model: {own.title}"))
    _mark_best(rows, len(tests))
    return PerplexityView(list(tests), rows)


@dataclass(frozen=True)
class SweepSettings(TextSettings):
    ngram: int = 2
    test_set: str = ""
    range: Literal["course", "log"] = "course"
    min: int = 1
    max: int = 10
    lowest: float = 0.01
    highest: float = 100.0
    steps: int = 17


@dataclass(frozen=True)
class SweepView:
    tests: list[str]
    test: str
    points: list[stream.SweepPoint]
    least_divergence: int  # which point
    least_weighted: int


def sweep(settings: SweepSettings) -> SweepView:
    if settings.range == "course":
        gammas = stream.reciprocal_gammas(settings.min, settings.max)
    else:
        gammas = stream.logarithmic_gammas(settings.lowest, settings.highest, settings.steps)
    texts = texts_of(settings)
    name, test = texts.test_named(settings.test_set)
    check_order(settings.ngram, texts.train.corpus.token_count)
    points = stream.sweep(texts.stream, texts.full_data(name), test, settings.ngram, gammas)
    plain, weighted = [p.divergence for p in points], [p.weighted for p in points]
    least = plain.index(min(plain)), weighted.index(min(weighted))
    return SweepView(list(texts.tests), name, points, *least)


@dataclass(frozen=True)
class CurvesSettings(ModelSettings):
    curve: Literal["order", "size", "parameter", "rank"] = "order"
    max_order: int = 5


@dataclass(frozen=True)
class CurvesView:
    axis: str
    logarithmic: bool
    ranks: list[plots.Rank]
    points: list[plots.CurvePoint]
    tests: list[str]
    test: str = ""
    sampled: bool = False  # whether training perplexity is of a sample of the sentences


def curves(settings: CurvesSettings) -> CurvesView:
    texts = texts_of(settings)
    if settings.curve == "rank":
        return CurvesView("rank", True, plots.rank_frequency(texts.train), [], [])
    spec, (name, test) = spec_of(settings), texts.test_named(settings.test_set)
    if settings.curve == "order":
        axis, points = "order", plots.against_order(texts.train, spec, test, settings.max_order)
    elif settings.curve == "size":
        axis, points = "training tokens", plots.against_size(texts.train, spec, test)
    else:
        axis, points = plots.against_parameter(texts.train, spec, test)
    sampled = len(texts.train.stream) >= 2 * plots.TRAINING_SAMPLE_TOKENS
    logarithmic = settings.curve == "size" or axis == "k"
    return CurvesView(axis, logarithmic, [], points, list(texts.tests), name, sampled)
