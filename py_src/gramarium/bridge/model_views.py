"""What the model widget shows, and the choices that it offers."""

from dataclasses import dataclass

from gramarium.bridge import settings as names
from gramarium.bridge.settings import ModelSettings
from gramarium.bridge.wire import Document
from gramarium.bridge.workspace import model_of
from gramarium.errors import InputError
from gramarium.lm import arpa, training
from gramarium.lm.arpa_model import ArpaModel
from gramarium.lm.catalogue import KINDS
from gramarium.lm.formulas import RuleFormula, rule_formula
from gramarium.lm.rules import AddGamma, MaximumLikelihood
from gramarium.lm.stream import StreamModel
from gramarium.lm.terms import Symbol

_MOST_ARPA_ENTRIES = 3_000_000
_STREAM = "Reads the text as one stream, with no sentence markers and no unknown word."


@dataclass(frozen=True)
class ModelChoice:
    name: str
    title: str
    group: str
    summary: str
    has_order: bool
    settings: list[str]
    tunable: bool = False


MODEL_CHOICES = [
    *(
        ModelChoice(
            kind.name,
            kind.title,
            "CS447" if kind.order else "Any order",
            kind.summary,
            kind.order is None,
            training.settings_of(kind),
            training.can_tune(kind),
        )
        for kind in KINDS.values()
    ),
    ModelChoice(names.STREAM_MODEL, "CIS 530, unsmoothed", "CIS 530", _STREAM, True, []),
    ModelChoice(
        names.SMOOTHED_STREAM_MODEL,
        "CIS 530, add-gamma",
        "CIS 530",
        f"{_STREAM} A context's bins are its distinct followers in the training and test text "
        "together. It does not know which words those are, so it cannot generate.",
        True,
        ["gamma"],
    ),
    ModelChoice(
        names.ARPA_MODEL,
        "ARPA file",
        "From a file",
        "A backoff model from another toolkit. A listed n-gram has its listed probability; any "
        "other gets its context's backoff weight times the shorter context's probability.",
        False,
        ["arpa"],
    ),
]


def title_of(name: str) -> str:
    return next((choice.title for choice in MODEL_CHOICES if choice.name == name), name)


@dataclass(frozen=True)
class OrderView:
    order: int
    ngrams: int  # distinct
    continuation: bool
    values: list[Symbol]
    source: str


@dataclass(frozen=True)
class ModelView:
    formulas: list[RuleFormula]  # the top order's, then the lower one's if it differs
    orders: list[OrderView]
    vocabulary_size: int
    arpa_refusal: str


def model(settings: ModelSettings) -> ModelView:
    chosen = model_of(settings)
    formulas: dict[str, RuleFormula] = {}
    orders = []
    if isinstance(chosen, ArpaModel):
        for order, table in reversed(list(enumerate(chosen.entries, 1))):
            orders.append(OrderView(order, len(table), False, [], "read from the file"))
    elif isinstance(chosen, StreamModel):
        rule = AddGamma(chosen.gamma, 1) if chosen.full else MaximumLikelihood()
        formula = formulas[""] = rule_formula(rule, chosen.order, False, flat=True)
        # The stream's closing mark ends one n-gram that is not of the text.
        ngrams = chosen.counts.table(chosen.order).counts_of_counts[0] - (chosen.order > 1)
        gamma = formula.parameters[:1]
        orders.append(OrderView(chosen.order, ngrams, False, gamma, "set by hand" * len(gamma)))
    elif isinstance(chosen, training.TrainedModel):
        for order, fitted in reversed(chosen.fitted.items()):
            continuation = chosen.kind.continuation and order < chosen.order
            formula = rule_formula(fitted.rule, order, continuation, chosen.flat)
            formulas.setdefault(type(fitted.rule).__name__, formula)
            ngrams = chosen.counts.table(order).counts_of_counts[0]
            source = fitted.source if formula.parameters else ""
            orders.append(OrderView(order, ngrams, continuation, formula.parameters, source))
    try:
        arpa.check_writable(chosen)
        refusal = ""
    except InputError as error:
        refusal = str(error)
    return ModelView(list(formulas.values()), orders, chosen.vocabulary.size, refusal)


def arpa_file(settings: ModelSettings) -> Document:
    chosen = model_of(settings)
    pieces = arpa.write_arpa(chosen)
    if (entries := sum(arpa.entry_counts(chosen))) > _MOST_ARPA_ENTRIES:
        raise InputError(
            f"This model has {entries:,} n-grams, and the browser writes at most "
            f"{_MOST_ARPA_ENTRIES:,}. Lower the order, or use the command “gramarium train”."
        )
    return Document(f"{chosen.name}-{chosen.order}.arpa", "".join(pieces))
