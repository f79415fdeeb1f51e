"""The words that a model knows; every other word is the unknown word."""

from collections import Counter
from collections.abc import Iterable
from typing import Self

from gramarium.errors import InputError
from gramarium.text.corpus import BOS, EOS, RESERVED, UNK, Corpus
from gramarium.text.tokenizer import END, START, UNKNOWN


class Vocabulary:
    def __init__(self, kept: Iterable[str], unknown: str = UNKNOWN) -> None:
        self.words = [START, END, unknown, *kept]
        self._ids = dict(zip(self.words, map(chr, range(len(self.words))), strict=True))

    @classmethod
    def of(cls, *corpora: Corpus, min_count: int = 1) -> Self:
        """The words that occur at least `min_count` times in the corpora together."""
        if min_count < 1:
            raise InputError(f"The unknown-word threshold must be 1 or more, not {min_count}.")
        unknown = corpora[0].words[ord(UNK)]
        if min_count == 1:
            words = (word for corpus in corpora for word in corpus.words[len(RESERVED) :])
            return cls(dict.fromkeys(words), unknown)
        counts: Counter[str] = Counter()
        for corpus in corpora:
            for token, count in Counter(corpus.stream).items():
                if token > UNK:
                    counts[corpus.words[ord(token)]] += count
        return cls((word for word, count in counts.items() if count >= min_count), unknown)

    @property
    def size(self) -> int:
        """V: the kept words, `</s>` and the unknown word. `<s>` is never predicted."""
        return len(self.words) - 1

    def encode(self, tokens: Iterable[str]) -> str:
        if isinstance(tokens, str):
            raise InputError(f"Expected a sequence of tokens, not the string {tokens!r}.")
        return "".join([self._ids.get(token, UNK) for token in tokens])

    def decode(self, ids: str) -> list[str]:
        return [self.words[ord(token)] for token in ids]

    def recode(self, corpus: Corpus) -> str:
        """The corpus's stream in this vocabulary's ids."""
        if corpus.words == self.words:
            return corpus.stream
        return corpus.stream.translate(BOS + EOS + UNK + self.encode(corpus.words[len(RESERVED) :]))
