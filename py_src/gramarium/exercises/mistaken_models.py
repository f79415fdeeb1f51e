"""Models as students get them wrong, each built from the core with one thing changed."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache

from gramarium.lm import estimates
from gramarium.lm.counts import TrainingText
from gramarium.lm.model import Model, interpolate
from gramarium.lm.training import ModelSpec, TrainedModel, train
from gramarium.text.corpus import BOS, EOS, RESERVED, UNK, Corpus

Probability = Callable[[str, str], float]


@dataclass(frozen=True)
class Program:
    """What a student's program does, as far as it decides the result."""

    model: Model
    probability: Probability | None = None  # in place of the model's own
    unknown: str = UNK  # the id that it gives to a test word outside the vocabulary
    test_threshold: int = 1  # test words that are rarer in the test become the unknown word
    scores_start: bool = False
    scores_end: bool = True

    def probabilities(self, test: Corpus) -> list[list[tuple[str, float]]]:
        """For each sentence, each scored word with its probability."""
        probability, scored = self.probability or self.model.probability, []
        for sentence in self._encode(test).split(EOS)[:-1]:
            events = list(self.model.events(sentence + EOS))
            events = [("", BOS)] * self.scores_start + events[: None if self.scores_end else -1]
            scored.append([(word, probability(context, word)) for context, word in events])
        return scored

    def _encode(self, test: Corpus) -> str:
        counts, first = Counter(test.stream), len(RESERVED)
        ids = self.model.vocabulary.encode(test.words[first:]).replace(UNK, self.unknown)
        kept = (
            token if counts[chr(number)] >= self.test_threshold else UNK
            for number, token in enumerate(ids, first)
        )
        return test.stream.translate(BOS + EOS + UNK + "".join(kept))


Mistake = tuple[str, Program]

_OTHER_COUNTS = {
    "kneser-ney": ("absolute-discounting", "raw counts, not continuation counts"),
    "absolute-discounting": ("kneser-ney", "continuation counts, not raw counts"),
}


def mistaken_programs(model: TrainedModel, spec: ModelSpec, size: int) -> Iterator[Mistake]:
    """`model` is the right one, with a vocabulary of `size` types."""
    yield from _markers(model, spec, size)
    yield from _vocabulary_sizes(model, spec, size)
    yield from _unknown_words(model, spec)
    yield from _wrong_unigrams(model, spec, size)


def _markers(model: TrainedModel, spec: ModelSpec, size: int) -> Iterator[Mistake]:
    text, kind = model.counts, model.kind
    if not kind.continuation:
        with_start = train(text.counting_from(BOS), spec, size + 1)
        counted = "<s> was counted as a word in the unigram counts"
        yield (
            f"{counted}. It is only ever context, so it is in neither N nor V.",
            Program(with_start),
        )
        if model.order == 1:
            yield (
                f"{counted}, and was also scored. It starts every sentence with probability 1.",
                Program(with_start, scores_start=True),
            )
            yield (
                "<s> was scored as if it were a word. It is given, so it has no probability.",
                Program(model, scores_start=True),
            )
    if kind.order and text.corpus.token_count:
        if kind.lower and not spec.discounts:
            spec = replace(spec, discounts=_discount_without_end(text))
        cause = "</s> was left out of training and of scoring. A model must predict where to stop."
        endless = train(text.counting_from(UNK), spec, size - 1)
        yield cause, Program(endless, scores_end=False)
        if model.order == 2:
            yield cause, Program(endless, _over_word_counts(endless, text), scores_end=False)


def _over_word_counts(endless: TrainedModel, text: TrainingText) -> Probability:
    """Without </s>, a word's count is more than its followers' total, and the handout divides by
    the count."""

    @cache
    def share_followed(context: str) -> float:
        every, followed = (each.table(2).followers(context) for each in (text, endless.counts))
        return (followed.total if followed else 0) / every.total if every else 1

    return lambda context, word: endless.probability(context, word) * share_followed(context)


def _discount_without_end(text: TrainingText) -> tuple[float, ...]:
    endings = Counter(Counter(part[-1] for part in text.stream.split(EOS)[:-1]).values())
    remaining = [n - endings[r] for r, n in enumerate(text.table(2).counts_of_counts)]
    return estimates.course_discount(remaining) or estimates.FALLBACK_DISCOUNT


def _vocabulary_sizes(model: TrainedModel, spec: ModelSpec, size: int) -> Iterator[Mistake]:
    if not model.kind.has_floor:
        return
    text = model.counts
    written = text.corpus.type_count + 1
    sizes = {
        size + 1: "it includes <s>, which is never predicted",
        size - 1: "it leaves out </s> or the unknown word",
        size - 2: "it leaves out both </s> and the unknown word",
        len(text.stream) - text.corpus.sentence_count: "that is the number of tokens, not of types",
    }
    if text.unknown_count:
        before = "the types were counted before rare words became the unknown word"
        sizes = dict.fromkeys((written - 1, written, written + 1), before) | sizes
    for wrong, reason in sizes.items():
        if 0 < wrong != size:
            cause = f"The vocabulary size was taken as {wrong:,}, not {size:,}: {reason}."
            yield cause, Program(train(text, spec, wrong))


def _unknown_words(model: TrainedModel, spec: ModelSpec) -> Iterator[Mistake]:
    text = model.counts
    outside = chr(len(text.vocabulary.words))
    if text.unknown_count:
        for unknown in UNK, outside:
            yield (
                "Words that are rare in the test text became the unknown word. Only the training "
                "vocabulary decides that, as in preprocessTest.",
                Program(model, unknown=unknown, test_threshold=text.min_count),
            )
        yield (
            "Test words outside the vocabulary were not turned into the unknown word, so they "
            "were scored with a count of 0.",
            Program(model, unknown=outside),
        )
    thresholds = {
        1: "Rare training words were not turned into the unknown word.",
        text.min_count + 1: f"Words with a count of {text.min_count} also became the unknown word; "
        "the threshold is off by one.",
    }
    for threshold, cause in thresholds.items():
        if threshold != text.min_count:
            other = TrainingText(text.corpus, threshold)
            for size in {other.vocabulary.size, other.vocabulary.size - (not other.unknown_count)}:
                yield cause, Program(train(other, spec, size))


def _wrong_unigrams(model: TrainedModel, spec: ModelSpec, size: int) -> Iterator[Mistake]:
    text, kind = model.counts, model.kind
    if kind.name in _OTHER_COUNTS:
        swapped, used = _OTHER_COUNTS[kind.name]
        yield (
            f"The lower orders used {used}.",
            Program(train(text, replace(spec, name=swapped), size)),
        )
    if not kind.lower:
        return

    def backing_off_to(unigram: Probability) -> Program:
        def probability(context: str, word: str) -> float:
            *_, top = model.levels(context)
            lower = unigram(context, word)
            return interpolate(top.own(word) or 0.0, top.passed, lower) if top.context else lower

        return Program(model, probability)

    def using(other: Model) -> Program:
        return backing_off_to(lambda _, word: other.probability("", word))

    unigrams = {
        "the unsmoothed unigram": train(text, ModelSpec("unigram")),
        "the add-one unigram": train(text, ModelSpec("laplace-unigram"), size),
        "the continuation probability": train(text, ModelSpec("bigram-kn")),
    }
    right = "the continuation probability" if kind.continuation else "the add-one unigram"
    for name, unigram in unigrams.items():
        if name != right:
            yield f"The model backed off to {name}; it should use {right}.", using(unigram)
    yield (
        f"The model backed off to {right} of the previous word, not of the word being predicted.",
        backing_off_to(lambda context, _: model.probability("", context)),
    )
    if kind.continuation:
        bigrams = text.table(2)

        def share_of_followers(_: str, word: str) -> float:
            followers = bigrams.followers(word)
            return followers.types / bigrams.counts_of_counts[0] if followers else 0.0

        yield (
            "The continuation probability counted the words after a word, not the words before it.",
            backing_off_to(share_of_followers),
        )
