"""What the text widget shows."""

from dataclasses import dataclass

from gramarium.bridge.settings import TextSettings
from gramarium.bridge.workspace import texts_of
from gramarium.text.corpus import UNK, Corpus
from gramarium.text.vocabulary import Vocabulary

_PREVIEW_SENTENCES = 3
_PREVIEW_TOKENS = 45


@dataclass(frozen=True)
class TextPart:
    name: str
    sentences: int
    tokens: int
    types: int
    unknown_rate: float


@dataclass(frozen=True)
class PreviewToken:
    word: str
    unknown: bool


@dataclass(frozen=True)
class TextView:
    parts: list[TextPart]
    vocabulary_size: int
    preview: list[list[PreviewToken]]


def _part(name: str, corpus: Corpus, unknown: int) -> TextPart:
    tokens = corpus.token_count
    return TextPart(name, corpus.sentence_count, tokens, corpus.type_count, unknown / (tokens or 1))


def _preview(corpus: Corpus, vocabulary: Vocabulary) -> list[list[PreviewToken]]:
    preview = []
    for sentence in corpus.sentences(_PREVIEW_SENTENCES):
        words = corpus.spell(sentence[:_PREVIEW_TOKENS])
        tokens = [PreviewToken(word, vocabulary.encode([word]) == UNK) for word in words]
        end = "…" if len(sentence) > _PREVIEW_TOKENS else "</s>"
        preview.append([PreviewToken("<s>", False), *tokens, PreviewToken(end, False)])
    return preview


def text(settings: TextSettings) -> TextView:
    texts = texts_of(settings)
    train, vocabulary = texts.train, texts.train.vocabulary
    parts = [_part("training", train.corpus, train.unknown_count)]
    for name, corpus in texts.tests.items():
        parts.append(_part(name, corpus, vocabulary.recode(corpus).count(UNK)))
    return TextView(parts, vocabulary.size, _preview(train.corpus, vocabulary))
