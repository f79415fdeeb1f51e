"""Classifying text by which label's language model finds it likeliest."""

from collections.abc import Mapping, Sequence
from math import fsum, inf

from gramarium.errors import InputError
from gramarium.lm.counts import TrainingText
from gramarium.lm.scoring import total_bits
from gramarium.lm.training import ModelSpec, train
from gramarium.progress import report
from gramarium.text.corpus import Corpus
from gramarium.text.vocabulary import Vocabulary

MAX_LABELS = 12


def labelled_texts(corpora: Mapping[str, Corpus], min_count: int = 1) -> dict[str, TrainingText]:
    """One vocabulary serves every label, or the label with the fewest words would win unfairly."""
    if not 2 <= len(corpora) <= MAX_LABELS:
        raise InputError(f"A classifier takes 2 to {MAX_LABELS} differently labelled texts.")
    vocabulary = Vocabulary.of(*corpora.values(), min_count=min_count)
    return {label: TrainingText(each, min_count, vocabulary) for label, each in corpora.items()}


def winner(bits: Sequence[float]) -> int | None:
    """Which is likeliest; None for a tie."""
    least = min(bits)
    return bits.index(least) if bits.count(least) == 1 else None


def posterior(bits: Sequence[float]) -> list[float]:
    """Each label's probability, with every label equally likely beforehand."""
    if (least := min(bits)) == inf:
        return [0.0] * len(bits)
    odds = [2 ** (least - each) for each in bits]
    return [each / fsum(odds) for each in odds]


class Classifier:
    def __init__(self, texts: Mapping[str, TrainingText], spec: ModelSpec) -> None:
        self.labels = list(texts)
        self.models = [train(text, spec) for text in texts.values()]

    def bits(self, sequence: str) -> list[float]:
        return [total_bits(model, sequence) for model in self.models]

    def accuracy(self, held_out: Mapping[str, Corpus]) -> tuple[int, int]:
        """How many held-out sentences get their own label, and how many there are."""
        cases = [
            (self.labels.index(label), sequence)
            for label, corpus in held_out.items()
            for sequence in self.models[0].encode(corpus)
        ]
        right = 0
        for done, (label, sequence) in enumerate(cases):
            if done % 50 == 0:
                report("Measuring accuracy", done, len(cases))
            right += winner(self.bits(sequence)) == label
        return right, len(cases)
