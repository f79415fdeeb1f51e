"""Shannon's game: a person and a model each guess the next word of held-out text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from gramarium.lm.model import Model
from gramarium.text.corpus import BOS, EOS, UNK, Corpus


@dataclass(frozen=True)
class Turn:
    context: list[str]  # as written, from <s>
    word: str
    guess: str
    model_guess: str
    you_right: bool
    model_right: bool
    probability: float  # that the model gave to the word


def positions(test: Corpus, seed: int) -> Iterator[tuple[list[str], str]]:
    """Each context and its next word, through all the sentences from a seeded one."""
    sentences = test.sentences()
    first = int(Random(seed).random() * len(sentences))
    for sentence in sentences[first:] + sentences[:first]:
        tokens = test.spell(BOS + sentence + EOS)
        # Nobody could guess a sentence's first word, so it is given.
        for end in range(2, len(tokens)):
            yield tokens[:end], tokens[end]


def play(model: Model, context: Sequence[str], word: str, guess: str) -> Turn:
    history = model.trim(model.vocabulary.encode(context if model.start else context[1:]))
    probabilities = model.distribution(history)
    probability = probabilities[ord(model.vocabulary.encode([word]))]
    probabilities[ord(UNK)] = 0.0  # It names no word, so it is no guess.
    best = max(probabilities)
    model_guess = model.vocabulary.words[probabilities.index(best)] if best else ""
    said = guess if len(word) == 1 and word.isspace() else guess.strip()
    you_right = said.casefold() == word.casefold()
    model_right = model_guess.casefold() == word.casefold()
    return Turn(list(context), word, guess, model_guess, you_right, model_right, probability)
