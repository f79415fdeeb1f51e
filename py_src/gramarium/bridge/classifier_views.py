"""What the classifier widget shows, and the two tasks that it comes with."""

from collections import defaultdict
from dataclasses import dataclass, replace
from math import fsum
from typing import Literal

from gramarium.bridge import workspace
from gramarium.bridge.token_views import example_sentence, scored_tokens, sentence_tokens
from gramarium.bridge.wire import Document
from gramarium.errors import InputError
from gramarium.lm import explanation
from gramarium.lm.catalogue import kind_named
from gramarium.lm.classifier import Classifier, labelled_texts, posterior, winner
from gramarium.lm.training import ModelSpec
from gramarium.text.corpus import Corpus
from gramarium.text.tokenizer import Tokenizer, Unit

_SNIPPET_WORDS = 4
_SNIPPETS = 25
_FEWEST_TO_MEASURE = 10
_MOST_HELD_OUT = 500


@dataclass(frozen=True)
class ClassifySettings:
    task: Literal["languages", "reviews", "own"] | None = None
    labels: tuple[Document, ...] = ()
    unit: Unit = "word"
    model: str = "kneser-ney"
    order: int | None = None
    sentence: str = ""


@dataclass(frozen=True)
class _Task:
    tokenizer: Tokenizer
    train: dict[str, Corpus]
    held_out: dict[str, Corpus]
    measured_on: str
    example: str
    order: int
    min_count: int = 1


def _languages() -> _Task:
    tokenizer = Tokenizer(lowercase=True, unit="char")
    paragraphs = defaultdict(list)
    for line in workspace.bundled_file("languages").splitlines():
        language, paragraph = line.split("\t")
        paragraphs[language].append(paragraph)
    train, held_out = {}, {}
    for language, lines in paragraphs.items():
        cut = len(lines) * 9 // 10
        words = " ".join(lines[cut:]).split()
        starts = range(0, _SNIPPETS * _SNIPPET_WORDS, _SNIPPET_WORDS)
        train[language] = Corpus.read("\n".join(lines[:cut]), tokenizer)
        held_out[language] = Corpus.read(
            "\n".join(" ".join(words[at : at + _SNIPPET_WORDS]) for at in starts), tokenizer
        )
    measured_on = f"held-out phrases of {_SNIPPET_WORDS} words"
    return _Task(tokenizer, train, held_out, measured_on, "waar is het station", 3)


def _reviews() -> _Task:
    tokenizer = Tokenizer(lowercase=True)
    files = {"positive": ("train", "pos-test"), "negative": ("neg-train", "neg-test")}
    train, held_out = (
        {
            label: workspace.read(workspace.bundled_file(f"reviews-{pair[part]}"), tokenizer, label)
            for label, pair in files.items()
        }
        for part in range(2)
    )
    typed = replace(tokenizer, split_punctuation=True)
    example = "a dull script wastes a wonderful cast ."
    return _Task(typed, train, held_out, "held-out single sentences", example, 2, min_count=2)


def _own(settings: ClassifySettings) -> _Task:
    tokenizer = Tokenizer(lowercase=True, split_punctuation=True, unit=settings.unit)
    train = {
        each.name.strip(): workspace.read(each.text, tokenizer, f"The text for “{each.name}”")
        for each in settings.labels
    }
    if len(train) < max(2, len(settings.labels)) or "" in train:
        raise InputError("Give two or more texts, each with a label of its own.")
    example, held_out = example_sentence(next(iter(train.values())), tokenizer), {}
    if all(corpus.sentence_count >= _FEWEST_TO_MEASURE for corpus in train.values()):
        for label, corpus in train.items():
            count = min(corpus.sentence_count // 10, _MOST_HELD_OUT)
            train[label], held_out[label] = corpus.hold_out(count)
    order = 3 if settings.unit == "char" else 2
    return _Task(tokenizer, train, held_out, "held-out lines", example, order)


class _Prepared:
    def __init__(self, task: _Task) -> None:
        self.task, self._texts = task, labelled_texts(task.train, task.min_count)
        self._classifiers = workspace.Cache(entries=1)

    def classifier(self, settings: ClassifySettings) -> tuple[Classifier, tuple[int, int]]:
        order = self.task.order if settings.order is None else settings.order
        spec = ModelSpec(settings.model, kind_named(settings.model).order or order)

        def make() -> tuple[Classifier, tuple[int, int]]:
            classifier = Classifier(self._texts, spec)
            return classifier, classifier.accuracy(self.task.held_out)

        return self._classifiers.get(spec, make)


def _prepared(settings: ClassifySettings) -> _Prepared:
    task = settings.task or ("own" if settings.labels else "languages")
    if task == "own":
        weight = sum(len(each.text) for each in settings.labels)
        key = settings.labels, settings.unit
        return workspace.shared.get(key, lambda: _Prepared(_own(settings)), weight)
    make, weight = (_reviews, 6_000_000) if task == "reviews" else (_languages, 0)
    return workspace.shared.get(make, lambda: _Prepared(make()), weight)


@dataclass(frozen=True)
class LabelView:
    name: str
    bits: float
    probability: float  # of the label, given the sentence
    by_token: list[float]


@dataclass(frozen=True)
class ContestedToken:
    gram: list[str]
    lead: float  # bits by which the first label beats the second here


@dataclass(frozen=True)
class ClassifyView:
    sentence: str
    order: int
    unit: Unit
    labels: list[LabelView]  # likeliest first
    tie: bool
    tokens: list[ContestedToken]
    right: int
    measured: int
    accuracy: float | None
    measured_on: str


def classify(settings: ClassifySettings) -> ClassifyView:
    prepared = _prepared(settings)
    (classifier, (right, measured)), task = prepared.classifier(settings), prepared.task
    sentence = settings.sentence if settings.sentence.strip() else task.example
    words = sentence_tokens(task.tokenizer, sentence)
    scored = [scored_tokens(model, words) for model in classifier.models]
    bits = [fsum(token.surprisal for token in tokens) for tokens in scored]
    chances, ranked = posterior(bits), sorted(range(len(bits)), key=bits.__getitem__)
    labels = [
        LabelView(classifier.labels[n], bits[n], chances[n], [t.probability for t in scored[n]])
        for n in ranked
    ]
    tokens = [
        ContestedToken([*a.context, a.word], b.surprisal - a.surprisal if a != b else 0.0)
        for a, b in zip(scored[ranked[0]], scored[ranked[1]], strict=True)
    ]
    return ClassifyView(
        sentence,
        classifier.models[0].order,
        task.tokenizer.unit,
        labels,
        winner(bits) is None,
        tokens,
        right,
        measured,
        right / measured if measured else None,
        task.measured_on,
    )


@dataclass(frozen=True)
class LabelGramSettings(ClassifySettings):
    label: str = ""
    gram: tuple[str, ...] = ()


def explain_label(settings: LabelGramSettings) -> explanation.Explanation:
    classifier, _ = _prepared(settings).classifier(settings)
    model = classifier.models[classifier.labels.index(settings.label)]
    return explanation.explain(model, settings.gram[:-1], settings.gram[-1])
