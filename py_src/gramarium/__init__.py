"""N-gram language models, smoothing and finite-state transducers that explain themselves."""

from gramarium.api import LanguageModel, Trainer, load_arpa, train
from gramarium.errors import InputError
from gramarium.text.reading import read_text
from gramarium.text.tokenizer import Tokenizer

__all__ = ["InputError", "LanguageModel", "Tokenizer", "Trainer", "load_arpa", "read_text", "train"]
