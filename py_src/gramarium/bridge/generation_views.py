"""What the generation widget shows and saves."""

from dataclasses import dataclass, replace
from random import Random

from gramarium.bridge.settings import ModelSettings
from gramarium.bridge.token_views import sentence_tokens
from gramarium.bridge.wire import Document
from gramarium.bridge.workspace import model_of, texts_of, tokenizer_of, trained
from gramarium.errors import InputError
from gramarium.lm import generation
from gramarium.lm.model import Model
from gramarium.lm.sampling import DEFAULT_LENGTH_CAP, Ending, Shaping
from gramarium.lm.scoring import probability_text
from gramarium.lm.training import ModelSpec
from gramarium.text.corpus import EOS
from gramarium.text.tokenizer import UNKNOWN

_MOST_SENTENCES = 100
_MOST_TOKENS = 100_000
_STREAM_LENGTH = 20
_SHORTEST_COPY = {"word": 4, "char": 16}
_COURSE_FILES = {
    "unigram": "unigram_output.txt",
    "laplace-unigram": "smooth_unigram_output.txt",
    "bigram": "bigram_output.txt",
    "bigram-ad": "smooth_bigram_ad_output.txt",
    "bigram-kn": "smooth_bigram_kn_output.txt",
}


@dataclass(frozen=True)
class GenerateSettings(ModelSettings):
    count: int = 5
    seed: int = 1
    start: str = ""
    temperature: float = 1.0
    top_k: int = 0
    top_p: float = 1.0
    length_cap: int | None = None


@dataclass(frozen=True)
class Run:
    start: int
    stop: int
    copied: bool


@dataclass(frozen=True)
class SentenceView:
    tokens: list[str]
    first_scored: int
    runs: list[Run]  # they cover the tokens, in order
    probability: str
    ending: Ending


@dataclass(frozen=True)
class Copying:
    shortest: int
    share: float
    longest: int


@dataclass(frozen=True)
class GenerateView:
    sentences: list[SentenceView]
    order: int
    length_cap: int
    is_score: bool
    copying: Copying | None  # None where there is no training text


def _runs(spans: list[tuple[int, int]], size: int) -> list[Run]:
    runs, reached = [], 0
    for start, stop in spans:
        runs += [Run(reached, start, False), Run(max(start, reached), stop, True)]
        reached = stop
    return [run for run in [*runs, Run(reached, size, False)] if run.start < run.stop]


def _view(model: Model, made: list[generation.Sentence], cap: int, shortest: int) -> GenerateView:
    sentences, words, copied, longest = [], 0, 0, 0
    for sentence in made:
        ids = model.vocabulary.encode(sentence.tokens)
        spans = generation.copied_spans(model.counts, ids, shortest) if model.counts else []
        runs = _runs(spans, len(ids))
        words += sum(token > EOS for token in ids)
        copied += sum(run.stop - run.start for run in runs if run.copied)
        longest = max([longest, *(stop - start for start, stop in spans)])
        first_scored = 1 if model.start else model.order - 1
        probability = probability_text(sentence.bits)
        sentences.append(
            SentenceView(sentence.tokens, first_scored, runs, probability, sentence.ending)
        )
    copying = Copying(shortest, copied / (words or 1), longest) if model.counts else None
    return GenerateView(sentences, model.order, cap, not model.gives_probabilities, copying)


def generate(settings: GenerateSettings) -> GenerateView:
    if not 1 <= settings.count <= _MOST_SENTENCES:
        raise InputError(f"The count must be from 1 to {_MOST_SENTENCES}, not {settings.count}.")
    shaping = Shaping(settings.temperature, settings.top_k, settings.top_p)
    model, tokenizer = model_of(settings), tokenizer_of(settings)
    usual = DEFAULT_LENGTH_CAP if model.start else _STREAM_LENGTH
    cap = usual if settings.length_cap is None else settings.length_cap
    if cap * settings.count > _MOST_TOKENS:
        raise InputError(f"The count times the length cap must be at most {_MOST_TOKENS:,}.")
    start = sentence_tokens(tokenizer, settings.start)
    made = generation.generate(model, settings.count, Random(settings.seed), start, shaping, cap)
    return _view(model, made, cap, _SHORTEST_COPY[tokenizer.unit])


def course_files(settings: GenerateSettings) -> list[Document]:
    texts, files = texts_of(settings), []
    for name, file in _COURSE_FILES.items():
        model, random = trained(texts, ModelSpec(name)), Random(settings.seed)
        lines = [
            replace(each, tokens=["UNK" if t == UNKNOWN else t for t in each.tokens]).line(
                texts.tokenizer
            )
            for each in generation.generate(model, 20, random, length_cap=generation.MAX_LENGTH_CAP)
        ]
        files.append(Document(file, "".join(lines)))
    return files
