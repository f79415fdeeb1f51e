"""Questions to work out with pencil and paper, drawn from any small text and model."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Literal, TypeVar

from gramarium.errors import InputError
from gramarium.exercises.answers import parse_answer
from gramarium.lm.explanation import Explanation, explain
from gramarium.lm.terms import Formula, Symbol
from gramarium.lm.training import TrainedModel
from gramarium.text.corpus import EOS

MAX_TOKENS = 400
_ROW_LENGTH = 4
# The parameters are shown rounded, so an answer worked from them is a little off.
_ROUNDED_GIVENS = 1e-4

Item = TypeVar("Item")
QuestionKind = Literal["count", "probability", "row"]
KINDS: tuple[QuestionKind, ...] = ("count", "probability", "row")


@dataclass(frozen=True)
class Question:
    kind: QuestionKind
    context: str
    words: str  # a blank for each


@dataclass(frozen=True)
class Mark:
    correct: bool | None  # None until it is answered
    remark: str = ""


@dataclass(frozen=True)
class Equation:
    name: str  # TeX
    formula: Formula


@dataclass(frozen=True)
class Hint:
    text: str
    symbols: tuple[Symbol, ...] = ()
    equations: tuple[Equation, ...] = ()


def _choose(items: Sequence[Item], random: Random) -> Item:
    return items[int(random.random() * len(items))]


def ask(model: TrainedModel, kind: QuestionKind | None, seed: int) -> Question:
    corpus = model.counts.corpus
    if corpus.token_count > MAX_TOKENS:
        raise InputError(
            f"The text has {corpus.token_count:,} tokens, which is too many to count by hand. "
            f"The limit is {MAX_TOKENS}."
        )
    random = Random(seed)
    kind = kind or KINDS[(seed - 1) % len(KINDS)]
    events = [event for sequence in model.encode(corpus) for event in model.events(sequence)]
    context, word = _choose(events, random)
    words = [word]
    others = sorted({other for _, other in events} - {word})
    if kind == "row":
        while others and len(words) < _ROW_LENGTH:
            words.append(others.pop(others.index(_choose(others, random))))
    elif kind == "probability" and others and random.random() < 0.35:
        # Most likely unseen here, which is what smoothing is for.
        words = [_choose(others, random)]
    return Question(kind, context, "".join(sorted(words)))


def _count(model: TrainedModel, gram: str) -> int:
    return len(model.counts.positions(gram))


def truth(model: TrainedModel, question: Question, word: str) -> float:
    if question.kind == "count":
        return _count(model, question.context + word)
    return model.probability(question.context, word)


def _slips(model: TrainedModel, question: Question, word: str) -> dict[str, float]:
    """Wrong answers that have a likely cause."""
    context, count = question.context, _count(model, question.context + word)
    tokens = len(model.counts.stream) - model.counts.stream.count(EOS)
    of_context = _count(model, context) if context else tokens
    if question.kind == "count":
        backwards = word + context[::-1]
        return {
            "That counts the last word wherever it stands.": _count(model, word),
            "That counts the context, whatever follows it.": of_context if context else -1,
            "That is the count with the words the other way round.": _count(model, backwards),
        }
    top = model.levels(context)[-1]
    return {
        "That is the estimate before smoothing.": count / of_context,
        "That is only the part that the word keeps. Add its share of what is passed down.": (
            top.own(word) or 0.0
        ),
        "That divides by all tokens, not by the count of the context.": count / tokens,
        "That divides by the count of the word, not of its context.": count / _count(model, word),
    }


def mark(model: TrainedModel, question: Question, word: str, typed: str) -> Mark:
    if not typed.strip():
        return Mark(None)
    try:
        answer = parse_answer(typed)
    except InputError as error:
        return Mark(False, str(error))
    right = truth(model, question, word)
    if abs(float(answer.value) - right) <= right * _ROUNDED_GIVENS:
        return Mark(True)
    if answer.fits(right) and (answer.digits or 0) >= 2:
        return Mark(True)
    slips = _slips(model, question, word).items()
    causes = [cause for cause, value in slips if value != right and answer.fits(value)]
    if answer.fits(right) and not any(answer.is_exactly(value) for _, value in slips):
        return Mark(False, "Give two significant digits or more, or a fraction.")
    return Mark(False, causes[0] if causes else f"Too {'high' if answer.value > right else 'low'}.")


def hints(model: TrainedModel, question: Question, word: str) -> list[Hint]:
    """The explanation in the order that one would work it out. The last hint gives the answer."""
    decode = model.vocabulary.decode
    if question.kind == "count":
        gram, stream = question.context + word, model.counts.stream
        lines = [stream.count(EOS, 0, position) + 1 for position in model.counts.positions(gram)]
        return [
            Hint(
                "Count each place where these tokens stand together in this order. Markers count."
            ),
            Hint(f"Look in line {', '.join(map(str, dict.fromkeys(lines)))}."),
            Hint(f"The count is {len(lines)}."),
        ]
    return _worked(explain(model, decode(question.context), decode(word)[0]))


def _worked(why: Explanation) -> list[Hint]:
    found = []
    if why.floor and why.floor_supplied:
        found.append(Hint("Start from the uniform floor.", (), (Equation("P_0", why.floor),)))
    for step in reversed(why.steps):
        gram = " ".join([*step.context, why.word])
        if not (step.kept and step.passed and step.result):
            found.append(Hint(f"For “{gram}”: {step.note}"))
            continue
        found.append(Hint(f"Gather what you need for “{gram}”. {step.note}".strip(), step.symbols))
        if not step.smoothed:
            found.append(Hint("Divide.", (), (Equation(f"P_{{{step.order}}}", step.kept),)))
            continue
        masses = Equation(r"\text{kept}", step.kept), Equation(r"\text{passed}", step.passed)
        found += [
            Hint("Work out what the word keeps and what the context passes down.", (), masses),
            Hint("Put them together.", (), (Equation(f"P_{{{step.order}}}", step.result),)),
        ]
    return found
