"""What the exercises show. Each result has `correct`, which is None until there is an answer."""

from dataclasses import dataclass, replace
from decimal import Decimal
from functools import lru_cache
from itertools import islice, zip_longest
from typing import Literal
from zlib import crc32

from gramarium import fst
from gramarium.bridge.settings import ExerciseSettings, ModelSettings
from gramarium.bridge.token_views import sentence_of, sentence_tokens
from gramarium.bridge.wire import Document
from gramarium.bridge.workspace import Texts, model_of, spec_of, texts_of, trained
from gramarium.errors import InputError
from gramarium.exercises import by_hand as pencil
from gramarium.exercises import diagnosis, guessing
from gramarium.exercises.answers import parse_answer
from gramarium.exercises.code.parts import SHORTEST_VERB, part_named
from gramarium.lm.formulas import rule_formula
from gramarium.lm.terms import Symbol
from gramarium.text.corpus import Corpus
from gramarium.text.reading import normalise

_MOST_TURNS = 100


@dataclass(frozen=True)
class CheckSettings(ExerciseSettings, ModelSettings):
    model: str = "bigram-kn"
    min_count: int | None = 2
    quantity: Literal["perplexity", "sentence"] = "perplexity"
    sentence: str = ""
    answer: str = ""
    reveal: bool = False


@dataclass(frozen=True)
class CheckView:
    correct: bool | None
    verdict: str
    causes: list[str]
    sentence: str
    tests: list[str]
    test: str
    right_value: str  # only once it is asked for


def _diagnoser(texts: Texts, settings: CheckSettings, subject: str) -> diagnosis.Diagnoser:
    """`subject` is the sentence, or the name of the test set."""
    of_sentence, tokenizer = settings.quantity == "sentence", texts.tokenizer
    test = Corpus.of([sentence_tokens(tokenizer, subject)]) if of_sentence else texts.tests[subject]
    written = texts.written, "" if of_sentence else texts.written_tests.get(subject, "")
    readings = diagnosis.both_blank_readings(
        diagnosis.Texts(texts.train, test), *map(tokenizer.blank_lines, written)
    )
    return diagnosis.Diagnoser(readings, spec_of(settings), of_sentence)


def _right_values(texts: Texts, settings: CheckSettings, test: str) -> list[Decimal]:
    # Only the numbers are kept, so that the diagnoser in use is not pushed out of its cache.
    key = "right values", spec_of(settings), test
    return texts.results.get(key, lambda: _diagnoser(texts, settings, test).values)


def check_number(settings: CheckSettings) -> CheckView:
    texts, spec, sentence, test = texts_of(settings), spec_of(settings), "", ""
    trained(texts, spec)  # A faulty model is the author's to hear of before anyone answers.
    if settings.quantity == "sentence":
        sentence = sentence_of(settings, settings.sentence)
    else:
        test, _ = texts.test_named(settings.test_set)
    view = CheckView(None, "", [], sentence, list(texts.tests), test, "")
    if not (settings.answer.strip() or settings.reveal):
        return view
    diagnoser = texts.diagnosers.get(
        (spec, sentence, test), lambda: _diagnoser(texts, settings, sentence or test)
    )
    if settings.reveal:
        view = replace(view, right_value=f"{diagnoser.value:.10g}")
    if not settings.answer.strip():
        return view
    try:
        answer = parse_answer(settings.answer)
    except InputError as error:
        return replace(view, verdict=str(error))
    found = diagnoser.diagnose(answer)
    for other in texts.tests if test and not found.correct else ():
        if other != test and any(map(answer.fits, _right_values(texts, settings, other))):
            verdict = f"That is not right for “{test}”, but it is for the test set “{other}”."
            return replace(view, correct=False, verdict=verdict, causes=found.causes)
    return replace(view, correct=found.correct, verdict=found.verdict, causes=found.causes)


def text_files(settings: ModelSettings) -> list[Document]:
    """The texts as they were tokenised, a sentence per line, for a student's own program."""
    texts = texts_of(settings)
    return [
        Document(
            f"{name.removesuffix('.txt')}.txt",
            "".join(f"{texts.tokenizer.join(corpus.spell(each))}\n" for each in corpus.sentences()),
        )
        for name, corpus in [("train", texts.train.corpus), *texts.tests.items()]
    ]


def _round(*question: object) -> str:
    """Names a question, so that answers to it are dropped when the text or model changes it."""
    return f"{crc32(ascii(question).encode()):x}"


@dataclass(frozen=True)
class ByHandSettings(ExerciseSettings, ModelSettings):
    model: str = "bigram"
    question: pencil.QuestionKind | None = None
    seed: int = 1
    answers: tuple[str, ...] = ()
    steps: int = 0
    round: str = ""


@dataclass(frozen=True)
class Blank:
    word: str
    mark: pencil.Mark


@dataclass(frozen=True)
class ByHandView:
    correct: bool | None
    round: str
    lines: list[list[str]]
    kind: pencil.QuestionKind
    is_score: bool
    context: list[str]
    blanks: list[Blank]
    givens: list[Symbol]
    steps: list[pencil.Hint]
    steps_left: int


def by_hand(settings: ByHandSettings) -> ByHandView:
    texts = texts_of(settings)
    model = trained(texts, spec_of(settings))
    question, decode = pencil.ask(model, settings.question, settings.seed), model.vocabulary.decode
    lines = [decode(sequence) for sequence in model.encode(texts.train.corpus)]
    this_round = _round(lines, question, settings.model, settings.seed)
    if settings.round not in ("", this_round):
        settings = replace(settings, answers=(), steps=0)
    answers = zip_longest(question.words, settings.answers[: len(question.words)], fillvalue="")
    marks = {word: pencil.mark(model, question, word, typed) for word, typed in answers}
    unsolved = next((word for word in marks if not marks[word].correct), question.words[0])
    steps = pencil.hints(model, question, unsolved)
    givens = [
        replace(
            each,
            meaning=f"{each.meaning}, at order {order}" if len(model.fitted) > 1 else each.meaning,
        )
        for order, fitted in reversed(model.fitted.items())
        for each in rule_formula(fitted.rule, order, False, model.flat).parameters
    ]
    if model.kind.has_floor and all(each.tex != "V" for each in givens):
        givens.append(Symbol("V", "number of possible words", model.vocabulary.size))
    verdicts = {each.correct for each in marks.values()}
    return ByHandView(
        None if verdicts == {None} else verdicts == {True},
        this_round,
        lines,
        question.kind,
        not model.gives_probabilities,
        decode(question.context),
        [Blank(decode(word)[0], mark) for word, mark in marks.items()],
        [] if question.kind == "count" else givens,
        steps[: max(0, settings.steps)],
        max(0, len(steps) - settings.steps),
    )


@dataclass(frozen=True)
class GuessSettings(ExerciseSettings, ModelSettings):
    seed: int = 1
    turns: int = 10
    guesses: tuple[str, ...] = ()
    guess: str = ""  # typed, but not yet made
    round: str = ""


@dataclass(frozen=True)
class GuessView:
    correct: bool | None  # the latest guess
    round: str
    played: list[guessing.Turn]
    turns: int
    context: list[str] | None  # None when the game is over
    your_score: int
    model_score: int


def guess(settings: GuessSettings) -> GuessView:
    if not 1 <= settings.turns <= _MOST_TURNS:
        raise InputError(f"“turns” must be from 1 to {_MOST_TURNS}, not {settings.turns}.")
    model, (_, test) = model_of(settings), texts_of(settings).test_named(settings.test_set)
    model.require_distribution()
    places = list(islice(guessing.positions(test, settings.seed), settings.turns))
    guesses = settings.guesses if settings.round in ("", _round(places)) else ()
    played = [
        guessing.play(model, context, word, normalise(said))
        for (context, word), said in zip(places, guesses, strict=False)
    ]
    return GuessView(
        played[-1].you_right if played else None,
        _round(places),
        played,
        len(places),
        places[len(played)][0] if len(played) < len(places) else None,
        sum(turn.you_right for turn in played),
        sum(turn.model_right for turn in played),
    )


@dataclass(frozen=True)
class BuildSettings(ExerciseSettings):
    target: str = "course-ing"
    code: str = fst.example("ing-append").text
    max_states: int = 30
    min_length: int | None = None
    step: int | None = None


@dataclass(frozen=True)
class BuildView:
    correct: bool
    check: fst.MachineCheck
    diagram: fst.Diagram


@lru_cache(maxsize=4)
def target_machine(target: str) -> fst.Machine:
    """A bundled machine's name, or machine text."""
    try:
        is_name = len(target.split()) < 2
        return fst.bundled_machine(target.strip()) if is_name else fst.parse_machine(target)
    except InputError as error:
        raise InputError(f"The author’s target machine has a fault. {error}") from None


def build(settings: BuildSettings) -> BuildView:
    target, machine = target_machine(settings.target), fst.parse_machine(settings.code)
    shortest = settings.min_length
    if shortest is None:
        shortest = SHORTEST_VERB if settings.target in fst.ING_STAGES else 1
    if not 0 <= shortest <= 20:
        raise InputError(f"“min-length” must be from 0 to 20, not {shortest}.")
    check = fst.check_machine(machine, target, max_states=settings.max_states, min_length=shortest)
    return BuildView(check.passed, check, fst.draw(machine, check.trace))


@dataclass(frozen=True)
class CodeSettings(ExerciseSettings):
    part: str = "mle"
    code: str = ""
    text: str = ""
    target: str = "course-ing"


@dataclass(frozen=True)
class CodeView:
    correct: None  # Only a run, in the sandbox, can say.
    title: str
    brief: str
    starter: str


def code(settings: CodeSettings) -> CodeView:
    """Describes the task. It never runs `settings.code`."""
    part = part_named(settings.part)
    target_machine(settings.target)
    return CodeView(None, part.title, part.brief, part.starter)
