"""The Python interface for people: words in, numbers out."""

from collections.abc import Iterable, Sequence
from os import PathLike
from random import Random

from gramarium.errors import InputError
from gramarium.lm import explanation, generation, scoring, training
from gramarium.lm.arpa import MAX_ARPA_BYTES, read_arpa, write_arpa
from gramarium.lm.counts import TrainingText
from gramarium.lm.model import Model
from gramarium.lm.sampling import DEFAULT_LENGTH_CAP, Shaping
from gramarium.text.corpus import BOS, EOS, Corpus
from gramarium.text.reading import check_size, read_text, write_text
from gramarium.text.tokenizer import END, START, UNKNOWN, Tokenizer, without_markers

Text = str | Iterable[Sequence[str]]
Tokens = str | Sequence[str]
Values = float | Sequence[float]


def _corpus(text: Text, tokenizer: Tokenizer, name: str) -> Corpus:
    if isinstance(text, PathLike):
        raise InputError(f"{name} must be the text itself, such as read_text({str(text)!r}).")
    if not isinstance(text, str):
        return Corpus.of_token_lists(text, name)
    check_size(len(text), name)
    return Corpus.read(text, tokenizer, name)


def _numbers(values: Values, name: str) -> training.Numbers:
    if isinstance(values, str):
        return training.parse_numbers(values, name)
    return tuple(values) if isinstance(values, Sequence) else (values,)


class LanguageModel:
    """Made by `train` or `load_arpa`. A string given for tokens goes through the tokenizer."""

    def __init__(self, core: Model, tokenizer: Tokenizer) -> None:
        self._core, self.tokenizer = core, tokenizer
        self.name, self.order = core.name, core.order

    def __repr__(self) -> str:
        return f"<LanguageModel {self.name}, order {self.order}>"

    @property
    def vocabulary(self) -> list[str]:
        """Every word that the model can predict, `</s>` and `<unk>` first."""
        return self._core.vocabulary.words[1:]

    @property
    def fitted(self) -> dict[int, training.Fitted]:
        """Each order's rule with its values, and where they came from."""
        return self._core.fitted if isinstance(self._core, training.TrainedModel) else {}

    def _tokens(self, tokens: Tokens) -> list[str]:
        if not isinstance(tokens, str):
            return list(tokens)
        opens = tokens.lower().split()[:1] == [START]
        return [START] * opens + self.tokenizer.tokens(tokens)

    def _event(self, word: str, context: Tokens) -> tuple[list[str], str]:
        words = [word] if word in (END, UNKNOWN) else self.tokenizer.tokens(word)
        if len(words) != 1:
            raise InputError(f"Expected one token that can be predicted, not {word!r}.")
        return self._tokens(context), words[0]

    def probability(self, word: str, context: Tokens = ()) -> float:
        """P(word | context). Begin the context with `<s>` for the start of a sentence."""
        history, word = self._event(word, context)
        encode = self._core.vocabulary.encode
        return self._core.probability(self._core.trim(encode(history)), encode([word]))

    def explain(self, word: str, context: Tokens = ()) -> explanation.Explanation:
        return explanation.explain(self._core, *self._event(word, context))

    def next_words(self, context: Tokens, count: int = 10) -> explanation.NextWords:
        history = self._core.vocabulary.encode(self._tokens(context))
        return explanation.next_words(self._core, history, count)

    def score(self, sentence: Tokens) -> list[scoring.ScoredToken]:
        ids = self._core.vocabulary.encode(without_markers(self._tokens(sentence)))
        return scoring.score(self._core, BOS + ids + EOS)

    def evaluate(self, text: Text) -> scoring.Evaluation:
        return scoring.evaluate(self._core, _corpus(text, self.tokenizer, "The test text"))

    def perplexity(self, text: Text) -> float:
        return self.evaluate(text).perplexity

    def generate(
        self,
        count: int = 1,
        *,
        seed: int | None = None,
        start: Tokens = (),
        temperature: float = 1.0,
        top_k: int = 0,
        top_p: float = 1.0,
        length_cap: int = DEFAULT_LENGTH_CAP,
    ) -> list[generation.Sentence]:
        opening, shaping = without_markers(self._tokens(start)), Shaping(temperature, top_k, top_p)
        return generation.generate(self._core, count, Random(seed), opening, shaping, length_cap)

    def save_arpa(self, path: str | PathLike[str]) -> None:
        write_text(path, write_arpa(self._core))


class Trainer:
    """A training text that is counted once, however many models are made from it."""

    def __init__(
        self, text: Text, *, min_count: int = 1, tokenizer: Tokenizer | None = None
    ) -> None:
        self._tokenizer = tokenizer or Tokenizer()
        self._text = TrainingText(_corpus(text, self._tokenizer, "The training text"), min_count)

    def train(
        self,
        model: str = "modified-kneser-ney",
        order: int | None = None,
        *,
        tune: bool = False,
        **settings: Values,
    ) -> LanguageModel:
        if unknown := settings.keys() - set(training.SETTINGS):
            known = ", ".join(training.SETTINGS)
            raise InputError(f"There is no setting “{min(unknown)}”. The settings are: {known}.")
        numbers = {name: _numbers(values, name) for name, values in settings.items()}
        spec = training.ModelSpec(model, order, tune, **numbers)
        return LanguageModel(training.train(self._text, spec), self._tokenizer)


def train(
    text: Text,
    model: str = "modified-kneser-ney",
    order: int | None = None,
    *,
    min_count: int = 1,
    tokenizer: Tokenizer | None = None,
    tune: bool = False,
    **settings: Values,
) -> LanguageModel:
    """Trains on a string with a sentence per line, or on lists of tokens."""
    trainer = Trainer(text, min_count=min_count, tokenizer=tokenizer)
    return trainer.train(model, order, tune=tune, **settings)


def load_arpa(path: str | PathLike[str], *, tokenizer: Tokenizer | None = None) -> LanguageModel:
    return LanguageModel(read_arpa(read_text(path, MAX_ARPA_BYTES)), tokenizer or Tokenizer())
