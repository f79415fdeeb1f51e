"""The settings that widgets share. Each field is an attribute; None means "as suits the text"."""

from dataclasses import dataclass

from gramarium.bridge.wire import Document
from gramarium.text.tokenizer import Layout, Unit

DEFAULT_CORPUS = "tiny"
STREAM_MODEL, SMOOTHED_STREAM_MODEL, ARPA_MODEL = "cis530", "cis530-add-gamma", "arpa"


@dataclass(frozen=True)
class TextSettings:
    corpus: str = ""
    text: str = ""
    test: str = ""
    test_files: tuple[Document, ...] = ()
    layout: Layout | None = None
    lowercase: bool | None = None
    split_punctuation: bool | None = None
    unit: Unit = "word"
    min_count: int | None = None
    held_out: float | None = None


@dataclass(frozen=True)
class ModelSettings(TextSettings):
    model: str = "kneser-ney"
    order: int = 2
    tune: bool = False
    k: str = ""
    weights: str = ""
    discounts: str = ""
    concentration: str = ""
    factor: str = ""
    gamma: float = 1.0
    arpa: str = ""
    test_set: str = ""


@dataclass(frozen=True)
class ExerciseSettings:
    prompt: str = ""
    hints: tuple[str, ...] = ()
    hints_shown: int = 0
