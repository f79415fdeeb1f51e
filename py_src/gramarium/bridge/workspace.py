"""Texts and models that have been prepared, kept for the next request within a memory bound."""

import gc
from collections.abc import Callable, Hashable
from dataclasses import fields, replace
from functools import cached_property
from typing import Any, TypeVar

from gramarium import corpora
from gramarium.bridge import settings as names
from gramarium.bridge.settings import ModelSettings, TextSettings
from gramarium.errors import InputError
from gramarium.lm import training
from gramarium.lm.arpa import MAX_ARPA_BYTES, read_arpa
from gramarium.lm.budget import check_text_fits
from gramarium.lm.catalogue import kind_named
from gramarium.lm.counts import Counts, TrainingText
from gramarium.lm.model import Model
from gramarium.lm.stream import StreamModel, stream_counts
from gramarium.progress import report
from gramarium.text.corpus import Corpus
from gramarium.text.reading import check_size, normalise
from gramarium.text.tokenizer import Tokenizer
from gramarium.text.vocabulary import Vocabulary

Value = TypeVar("Value")

MAX_TEST_FILES = 20
notes: list[str] = []  # what the visitor should know about the current request's result


class Cache:
    """Forgets the least recently used. Room is made first, as the browser's heap never shrinks."""

    def __init__(self, entries: int, weight: int = 0) -> None:
        self._most_entries, self._most_weight = entries, weight
        self._entries: dict[Hashable, tuple[Any, int]] = {}

    def get(self, key: Hashable, make: Callable[[], Value], weight: int = 0) -> Value:
        entry = self._entries.pop(key, None)
        if entry is None:
            while self._entries and self._is_full(weight):
                freed = self._entries.pop(next(iter(self._entries)))[1]
                if freed > self._most_weight / 100:
                    gc.collect()
            entry = make(), weight
        self._entries[key] = entry
        value: Value = entry[0]
        return value

    def _is_full(self, coming: int) -> bool:
        held = sum(weight for _, weight in self._entries.values())
        # A small newcomer does not push out one oversized text that another widget still uses.
        heavy = held + coming > self._most_weight and coming > self._most_weight / 100
        return heavy or len(self._entries) >= self._most_entries

    def clear(self) -> None:
        self._entries.clear()


# Weighed in characters of text: the reviews fit, with room for a book or two.
shared = Cache(entries=16, weight=6_000_000)
_bundled_files = Cache(entries=6)


def clear() -> None:
    shared.clear()
    _bundled_files.clear()


def bundled_file(name: str) -> str:
    return corpora.registered.get(name) or _bundled_files.get(name, lambda: corpora.load(name))


def _source(settings: TextSettings) -> tuple[corpora.Bundled, str]:
    name = settings.corpus or (corpora.OWN_NAME if settings.text else names.DEFAULT_CORPUS)
    if name == corpora.OWN_NAME:
        return corpora.OWN, settings.text
    source = corpora.named(name)
    return source, bundled_file(source.train)


def _chosen(value: Value | None, default: Value) -> Value:
    return default if value is None else value


def tokenizer_of(settings: TextSettings) -> Tokenizer:
    usual = _source(settings)[0].tokenizer
    return Tokenizer(
        _chosen(settings.layout, usual.layout),
        _chosen(settings.lowercase, usual.lowercase),
        _chosen(settings.split_punctuation, usual.split_punctuation),
        settings.unit,
    )


def read(text: str, tokenizer: Tokenizer, name: str) -> Corpus:
    check_size(len(text) if text.isascii() else len(text.encode(errors="replace")), name)
    report("Reading the text")
    return Corpus.read(text, tokenizer, name)


class Texts:
    """The training text and test sets that a widget's settings describe."""

    def __init__(self, settings: TextSettings) -> None:
        source, self.written = _source(settings)
        self.tokenizer = tokenizer_of(settings)
        order = settings.order if isinstance(settings, ModelSettings) else 1
        check_text_fits(self.written, settings.unit, order)
        if len(settings.test_files) > MAX_TEST_FILES:
            raise InputError(f"At most {MAX_TEST_FILES} test files can be compared at once.")
        tests = [("your test text", settings.test)] * bool(settings.test.strip())
        tests += [(file.name, file.text) for file in settings.test_files]
        tests += [(name, bundled_file(file)) for name, file in source.tests]
        self.written_tests: dict[str, str] = {}
        for name, text in tests:
            while name in self.written_tests:
                name += "′"
            self.written_tests[name] = text
        self.tests = {
            name: read(text, self.tokenizer, f"The test text “{name}”")
            for name, text in self.written_tests.items()
        }
        corpus = read(self.written, self.tokenizer, "The training text")
        share = _chosen(settings.held_out, 0 if tests else source.held_out)
        if not 0 <= share < 1:
            raise InputError(f"The held-out share must be at least 0 and below 1, not {share:g}.")
        if share:
            count = max(1, min(round(share * corpus.sentence_count), corpus.sentence_count - 1))
            corpus, self.tests["held-out part"] = corpus.hold_out(count)
        self.train = TrainingText(corpus, _chosen(settings.min_count, source.min_count))
        self.models, self.results = Cache(entries=5), Cache(entries=200)
        self.diagnosers, self._full = Cache(entries=2), Cache(entries=1)

    def test_named(self, name: str) -> tuple[str, Corpus]:
        """That test set, or the first."""
        if not self.tests:
            raise InputError(
                "This needs a test text. Add one where the training text is chosen, or set a "
                "held-out share there, under “How the text is read”."
            )
        name = name if name in self.tests else next(iter(self.tests))
        return name, self.tests[name]

    @cached_property
    def stream(self) -> Counts:
        """The training text as CIS 530 reads it: no markers, and every word known."""
        corpus = self.train.corpus
        return stream_counts(Vocabulary.of(corpus, *self.tests.values()), corpus)

    def full_data(self, test_set: str) -> Counts:
        test = [self.test_named(test_set)[1]] if self.tests else []
        return self._full.get(
            tuple(test), lambda: stream_counts(self.stream.vocabulary, self.train.corpus, *test)
        )


def texts_of(settings: TextSettings) -> Texts:
    source, text = _source(settings)
    if settings.text and source is not corpora.OWN:
        # The visitor's text is set aside for now, and its test text belongs with it.
        settings = replace(settings, test="", test_files=())
    key = (
        *(source, text, tokenizer_of(settings), _chosen(settings.min_count, source.min_count)),
        *(settings.test, settings.test_files, settings.held_out),
    )
    weight = len(text) + len(settings.test) + sum(len(each.text) for each in settings.test_files)
    return shared.get(key, lambda: Texts(settings), weight)


def spec_of(settings: ModelSettings) -> training.ModelSpec:
    """Settings that the model has no use for are left out, as a visitor cannot see them."""
    if settings.model in (names.STREAM_MODEL, names.SMOOTHED_STREAM_MODEL, names.ARPA_MODEL):
        raise InputError("This needs a model trained on sentences, not CIS 530's or an ARPA file.")
    kind = kind_named(settings.model)
    numbers = {
        name: training.parse_numbers(getattr(settings, name), f"“{name}”")
        for name in training.settings_of(kind)
    }
    tune = settings.tune and training.can_tune(kind)
    return training.ModelSpec(kind.name, kind.order or settings.order, tune, **numbers)


def trained(texts: Texts, spec: training.ModelSpec) -> training.TrainedModel:
    model = texts.models.get(spec, lambda: training.train(texts.train, spec))
    notes.extend(f"{model.kind.title}. {fallback}" for fallback in model.fallbacks)
    return model


def model_of(settings: ModelSettings) -> Model:
    if settings.model == names.ARPA_MODEL:
        if not settings.arpa:
            raise InputError("Choose an ARPA file to load.")
        size = len(settings.arpa)
        check_size(size, "The ARPA file", MAX_ARPA_BYTES)
        return shared.get(settings.arpa, lambda: read_arpa(normalise(settings.arpa)), size)
    texts = texts_of(settings)
    if settings.model not in (names.STREAM_MODEL, names.SMOOTHED_STREAM_MODEL):
        return trained(texts, spec_of(settings))
    training.check_order(settings.order, texts.train.corpus.token_count)
    if settings.model == names.STREAM_MODEL:
        return StreamModel(texts.stream, settings.order)
    full = texts.full_data(settings.test_set)
    return StreamModel(texts.stream, settings.order, full, settings.gamma)


def text_part(settings: TextSettings) -> dict[str, Any]:
    """Just the text's settings, to pair with another model."""
    return {field.name: getattr(settings, field.name) for field in fields(TextSettings)}
