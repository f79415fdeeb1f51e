"""Views of single probabilities: a scored sentence, next words, the count table, and why."""

from dataclasses import dataclass, replace
from math import fsum
from typing import Literal

from gramarium.bridge.model_views import title_of
from gramarium.bridge.settings import ModelSettings
from gramarium.bridge.workspace import model_of, text_part, texts_of, tokenizer_of
from gramarium.errors import InputError
from gramarium.lm import explanation, grid, scoring
from gramarium.lm.model import Model
from gramarium.text.corpus import BOS, EOS, UNK, Corpus
from gramarium.text.tokenizer import END, START, UNKNOWN, Tokenizer

MAX_SENTENCE_TOKENS = 2_000
_MOST_NEXT_WORDS = 50
_MOST_GRID_WORDS = 20
_USUAL_GRID_WORDS = 7


def sentence_tokens(tokenizer: Tokenizer, sentence: str) -> list[str]:
    tokens = tokenizer.tokens(sentence)
    if len(tokens) > MAX_SENTENCE_TOKENS:
        raise InputError(
            f"The sentence has {len(tokens):,} tokens, and the limit is {MAX_SENTENCE_TOKENS:,}. "
            "Give a longer text as a test text."
        )
    return tokens


def example_sentence(corpus: Corpus, tokenizer: Tokenizer) -> str:
    """The early sentence that is nearest to a handy length."""
    handy = 6 if tokenizer.unit == "word" else 24
    nearest = min(corpus.sentences(60), key=lambda sentence: abs(len(sentence) - handy))
    return tokenizer.join(corpus.spell(nearest[: 10 * handy]))


def sentence_of(settings: ModelSettings, typed: str) -> str:
    if typed.strip():
        return typed
    texts = texts_of(settings)
    return example_sentence(next(iter(texts.tests.values()), texts.train.corpus), texts.tokenizer)


@dataclass(frozen=True)
class ScoreSettings(ModelSettings):
    sentence: str = ""


@dataclass(frozen=True)
class TypedToken(scoring.ScoredToken):
    unknown: bool


@dataclass(frozen=True)
class ScoreView:
    sentence: str
    tokens: list[TypedToken]
    probability: str
    bits: float
    perplexity: float | None  # None for mere scores


def scored_tokens(model: Model, words: list[str]) -> list[TypedToken]:
    """Like `scoring.score`, but with the words as they were typed."""
    typed = [START, *words, END] if model.start else words
    sequence = model.vocabulary.encode(typed)
    scored = scoring.score(model, sequence)
    return [
        TypedToken(
            typed[at - len(token.context) : at],
            typed[at],
            token.probability,
            token.surprisal,
            bool(model.start) and sequence[at] == UNK,
        )
        for at, token in enumerate(scored, len(typed) - len(scored))
    ]


def score(settings: ScoreSettings) -> ScoreView:
    model, sentence = model_of(settings), sentence_of(settings, settings.sentence)
    tokens = scored_tokens(model, sentence_tokens(tokenizer_of(settings), sentence))
    if not tokens:
        raise InputError(
            f"The sentence is shorter than the order. With no start marker, this model needs "
            f"{model.order} tokens to score one."
        )
    bits = fsum(token.surprisal for token in tokens)
    perplexity = scoring.perplexity(bits, len(tokens)) if model.gives_probabilities else None
    return ScoreView(sentence, tokens, scoring.probability_text(bits), bits, perplexity)


@dataclass(frozen=True)
class NextSettings(ModelSettings):
    context: str = ""
    count: int = 8
    versus: str = ""
    versus_order: int | None = None


@dataclass(frozen=True)
class NextColumn:
    title: str
    order: int
    is_score: bool
    next: explanation.NextWords
    extended: list[str | None]  # the context after each word, where it can go on
    settings: dict[str, str]  # what makes this model differ from the widget's own


def _next_column(settings: ModelSettings, context: str, count: int) -> NextColumn:
    model, tokenizer = model_of(settings), tokenizer_of(settings)
    words = sentence_tokens(tokenizer, context)
    history = model.opening(words)
    found = explanation.next_words(model, history, count)
    if not (words or model.start):
        words = model.vocabulary.decode(history)
    last = (END, UNKNOWN) if tokenizer.unit == "char" else (END,)
    extended = [None if w.word in last else tokenizer.join([*words, w.word]) for w in found.words]
    title = title_of(settings.model)
    return NextColumn(title, model.order, not model.gives_probabilities, found, extended, {})


def next_word(settings: NextSettings) -> list[NextColumn]:
    if not 1 <= settings.count <= _MOST_NEXT_WORDS:
        raise InputError(f"The number of words must be from 1 to {_MOST_NEXT_WORDS}.")
    columns = [_next_column(settings, settings.context, settings.count)]
    if settings.versus:
        order = settings.order if settings.versus_order is None else settings.versus_order
        other = ModelSettings(
            **text_part(settings), model=settings.versus, order=order, arpa=settings.arpa
        )
        column = _next_column(other, settings.context, settings.count)
        columns.append(replace(column, settings=plain_model(settings.versus, order)))
    return columns


def plain_model(name: str, order: int) -> dict[str, str]:
    """The attributes of a model with nothing set by hand."""
    unset = dict.fromkeys(("k", "weights", "discounts", "concentration", "factor"), "")
    return {"model": name, "order": str(order), "tune": "false", "gamma": "1", **unset}


@dataclass(frozen=True)
class CountsSettings(ModelSettings):
    words: str = ""
    show: Literal["counts", "probabilities", "adjusted"] = "counts"


@dataclass(frozen=True)
class CountsView:
    words: str
    columns: list[str]
    rows: list[grid.GridRow]


def counts(settings: CountsSettings) -> CountsView:
    model, tokenizer = model_of(replace(settings, order=2)), tokenizer_of(settings)
    if model.counts is None:
        raise InputError("An ARPA file holds no counts. Choose a model that is trained here.")
    ids = "".join(dict.fromkeys(model.vocabulary.encode(tokenizer.tokens(settings.words))))
    if len(ids) > _MOST_GRID_WORDS:
        raise InputError(f"The table holds at most {_MOST_GRID_WORDS} words, not {len(ids)}.")
    ids = ids or "".join(word for word, _ in grid.ranked_words(model.counts)[:_USUAL_GRID_WORDS])
    rows, columns = (BOS + ids, ids + EOS) if model.start else (ids, ids)
    decode = model.vocabulary.decode
    return CountsView(
        tokenizer.join(decode(ids)), decode(columns), grid.bigram_grid(model, rows, columns)
    )


@dataclass(frozen=True)
class GramSettings(ModelSettings):
    gram: tuple[str, ...] = ()


def explain(settings: GramSettings) -> explanation.Explanation:
    return explanation.explain(model_of(settings), settings.gram[:-1], settings.gram[-1])


@dataclass(frozen=True)
class OccurrencesView:
    count: int
    shown: list[grid.Occurrence]


def occurrences(settings: GramSettings) -> OccurrencesView:
    model = model_of(settings)
    assert model.counts is not None
    corpus = texts_of(settings).train.corpus
    return OccurrencesView(*grid.occurrences(model.counts, corpus, settings.gram))
