"""Whether a student's number is right, and if not, which known mistake gives it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property

from gramarium.errors import InputError
from gramarium.exercises.answers import Answer
from gramarium.exercises.mistaken_models import Program, mistaken_programs
from gramarium.exercises.mistaken_sums import mistaken_sums, result
from gramarium.lm.counts import TrainingText
from gramarium.lm.training import ModelSpec, train
from gramarium.progress import listening, report
from gramarium.text.corpus import Corpus

# With this many digits right, no mistake is worth looking for.
_CONCLUSIVE_DIGITS = 7
_SAME = Decimal("1e-12")


@dataclass(frozen=True)
class Diagnosis:
    correct: bool
    verdict: str
    causes: list[str]


@dataclass(frozen=True)
class Texts:
    """The training and test text under one way of reading blank lines."""

    train: TrainingText
    test: Corpus
    blank_lines: str = ""


class _Reading:
    """One legitimate way to do the assignment."""

    def __init__(self, texts: Texts, spec: ModelSpec, size: int, of_sentence: bool) -> None:
        self.model = train(texts.train, spec, size)
        self._test, self._spec, self._size, self._of_sentence = texts.test, spec, size, of_sentence
        self._scored = Program(self.model).probabilities(texts.test)
        self.value = result(self._scored, of_sentence)
        has_unknown = "includes" if size == texts.train.vocabulary.size else "leaves out"
        self.choices = (texts.blank_lines, f"a vocabulary size that {has_unknown} the unknown word")

    @cached_property
    def mistakes(self) -> list[tuple[str, Decimal]]:
        outcomes = list(mistaken_sums(self._scored, self._of_sentence))
        programs = mistaken_programs(self.model, self._spec, self._size)
        for done, (cause, program) in enumerate(programs):
            report("Trying known mistakes", done, done + 4)
            with listening(None):
                outcomes.append(
                    (cause, result(program.probabilities(self._test), self._of_sentence))
                )
        return [(cause, value) for cause, value in outcomes if not _same(value, self.value)]


def _same(first: Decimal, second: Decimal) -> bool:
    finite = first.is_finite() and second.is_finite()
    return abs(first - second) <= abs(second) * _SAME if finite else first == second


class Diagnoser:
    """With `of_sentence`, the test text is one sentence and the number is its probability."""

    def __init__(self, texts: Iterable[Texts], spec: ModelSpec, of_sentence: bool = False) -> None:
        self._readings = [
            _Reading(each, spec, size, of_sentence) for each in texts for size in _sizes(each.train)
        ]
        if not (self._readings[0].model.gives_probabilities or of_sentence):
            raise InputError(
                f"{spec.name} gives scores, not probabilities, so it has no perplexity."
            )

    @property
    def value(self) -> Decimal:
        """The right number by our own conventions."""
        return self._readings[0].value

    @property
    def values(self) -> list[Decimal]:
        """The right number under each reading."""
        return [reading.value for reading in self._readings]

    def diagnose(self, answer: Answer) -> Diagnosis:
        right = [reading for reading in self._readings if answer.fits(reading.value)]
        fitting: dict[str, list[_Reading]] = {}
        if not right or (answer.digits or _CONCLUSIVE_DIGITS) < _CONCLUSIVE_DIGITS:
            for reading in self._readings:
                for cause, value in reading.mistakes:
                    if answer.fits(value):
                        fitting.setdefault(cause, []).append(reading)
        causes = [cause + self._which(readings) for cause, readings in fitting.items()]
        return Diagnosis(bool(right), self._verdict(answer, right, len(causes)), causes)

    def _verdict(self, answer: Answer, right: Sequence[_Reading], causes: int) -> str:
        if right:
            digits = ", to the digits that you typed" * bool(answer.digits)
            caution = " With so few digits a mistake fits too: type more." if causes else ""
            return f"That is right{digits}.{self._which(right)}{caution}"
        if causes:
            count = (
                "One known mistake gives" if causes == 1 else f"{causes} known mistakes each give"
            )
            return f"That is not right. {count} this value."
        verdict = "That is not right, and no single mistake that we know gives this value."
        if any(map(replace(answer, margin=2 * answer.margin).fits, self.values)):
            return f"{verdict} Only the last digit is off: check your rounding."
        ways = {"high" if answer.value > value else "low" for value in self.values}
        direction = f" It is too {ways.pop()}." if len(ways) == 1 else ""
        return f"{verdict}{direction} Try a tiny text that you can check by hand."

    def _which(self, matched: Sequence[_Reading]) -> str:
        """Names each choice that the matching readings share and some other reading does not."""
        deciding: list[str] = []
        for position in range(2):
            chosen = {reading.choices[position] for reading in matched}
            if len(chosen) == 1 and chosen != {each.choices[position] for each in self._readings}:
                deciding += chosen
        return f" It matches the reading with {' and '.join(deciding)}." if deciding else ""


def _sizes(text: TrainingText) -> Iterator[int]:
    yield text.vocabulary.size
    if not text.unknown_count:
        yield text.vocabulary.size - 1


def both_blank_readings(skipping: Texts, train_blanks: int, test_blanks: int) -> list[Texts]:
    """Blank lines may be skipped or be empty sentences; where they stand makes no difference."""
    if not (train_blanks or test_blanks):
        return [skipping]
    text = skipping.train
    if train_blanks:
        text = TrainingText(text.corpus.with_empty_sentences(train_blanks), text.min_count)
    return [
        Texts(skipping.train, skipping.test, "blank lines skipped"),
        Texts(
            text,
            skipping.test.with_empty_sentences(test_blanks),
            "blank lines counted as empty sentences",
        ),
    ]
