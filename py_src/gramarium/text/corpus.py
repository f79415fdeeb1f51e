"""Tokenised text, held as one string with a character per token.

A sentence is then a `str` and an n-gram a slice, so that searching, hashing and recoding run in C.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from gramarium.errors import InputError
from gramarium.text.reading import refuse_binary
from gramarium.text.tokenizer import END, START, UNKNOWN, Tokenizer, without_markers

BOS, EOS, UNK = "\0", "\1", "\2"
RESERVED = (START, END, UNKNOWN)
MAX_TYPES = 1_000_000


def word_numbering() -> defaultdict[str, str]:
    """A table that gives each new word the next free id."""

    def next_id() -> str:
        if (number := next(numbers, None)) is None:
            raise InputError(f"The text has over {MAX_TYPES:,} distinct words, which is the limit.")
        return chr(number)

    numbers = iter(range(len(RESERVED), MAX_TYPES + len(RESERVED)))
    return defaultdict(next_id)


@dataclass(frozen=True, eq=False)
class Corpus:
    words: list[str]  # by id: the reserved three, then just the words that occur
    stream: str  # each sentence as BOS, its ids, EOS

    @classmethod
    def of(cls, sentences: Iterable[Iterable[str]], unknown: str = UNKNOWN) -> Self:
        ids = word_numbering()
        ids[unknown] = UNK
        look_up = ids.__getitem__
        stream = "".join([f"{BOS}{''.join(map(look_up, tokens))}{EOS}" for tokens in sentences])
        return cls([START, END, *ids], stream)

    @classmethod
    def read(cls, text: str, tokenizer: Tokenizer, name: str = "The text") -> Self:
        refuse_binary(text, name)
        try:
            corpus = cls.of(tokenizer.sentences(text))
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
        return corpus._unless_empty(name)

    @classmethod
    def of_token_lists(
        cls, sentences: Iterable[Sequence[str]], name: str, unknown: str = UNKNOWN
    ) -> Self:
        return cls.of(map(without_markers, sentences), unknown)._unless_empty(name)

    def _unless_empty(self, name: str) -> Self:
        if not self.stream:
            raise InputError(f"{name} is empty: it needs at least one sentence.")
        return self

    @cached_property
    def sentence_count(self) -> int:
        return self.stream.count(EOS)

    @property
    def token_count(self) -> int:
        """Tokens of the text itself, without the markers."""
        return len(self.stream) - 2 * self.sentence_count

    @property
    def type_count(self) -> int:
        return len(self.words) - len(RESERVED) + (UNK in self.stream)

    def spell(self, ids: str) -> list[str]:
        return [self.words[ord(token)] for token in ids]

    def sentences(self, limit: int = -1) -> list[str]:
        """Each sentence's ids, without the markers."""
        return [sentence[1:] for sentence in self.stream.split(EOS, limit)[:-1]]

    def with_sentences(self, sentences: Sequence[str]) -> Self:
        stream = "".join([f"{BOS}{sentence}{EOS}" for sentence in sentences])
        used = "".join(dict.fromkeys(BOS + EOS + UNK + stream))
        return type(self)(
            self.spell(used), stream.translate({ord(c): n for n, c in enumerate(used)})
        )

    def with_empty_sentences(self, count: int) -> Self:
        return type(self)(self.words, self.stream + (BOS + EOS) * count)

    def hold_out(self, count: int) -> tuple[Self, Self]:
        """All but the last `count` sentences, and those.

        A block from the end behaves like new text; scattered sentences would share their
        documents, and so their names and phrases, with the rest.
        """
        sentences = self.sentences()
        if not 0 < count < len(sentences):
            raise InputError("Holding text out takes at least two sentences.")
        return self.with_sentences(sentences[:-count]), self.with_sentences(sentences[-count:])

    def sample(self, tokens: int) -> Self:
        """Evenly spaced sentences with about this many tokens in all."""
        step = len(self.stream) // tokens
        return self.with_sentences(self.sentences()[::step]) if step > 1 else self
