"""Reading and writing the ARPA text format for backoff models."""

import re
from collections.abc import Iterator
from math import isnan, log10

from gramarium.errors import InputError
from gramarium.lm.arpa_model import ArpaModel
from gramarium.lm.catalogue import MAX_ORDER
from gramarium.lm.model import CountedModel, Model
from gramarium.lm.rules import Interpolation, MaximumLikelihood
from gramarium.progress import report
from gramarium.text.corpus import BOS, EOS, RESERVED, UNK, word_numbering
from gramarium.text.tokenizer import END, START, UNKNOWN
from gramarium.text.vocabulary import Vocabulary

MAX_ARPA_BYTES = 200_000_000
_NEVER = "-99"  # The customary log probability of `<s>`.
# Toolkits that round in 32 bits print log probabilities a hair above 0.
_ROUNDING = 1e-4
_DECLARATION = re.compile(r"ngram\s+(\d{1,9})\s*=\s*(\d{1,12})", re.IGNORECASE)
_DATA = re.compile(r"^[ \t]*\\data\\[ \t]*$", re.IGNORECASE | re.MULTILINE)
_OPENING = re.compile(r"\\data\\\s+ngram\s+1\s*=", re.IGNORECASE)


def check_writable(model: Model) -> None:
    def refuse(reason: str) -> InputError:
        return InputError(f"ARPA cannot hold {model.name} exactly: {reason}.")

    if isinstance(model, ArpaModel):
        raise InputError("This model came from an ARPA file, which you already have.")
    if not isinstance(model, CountedModel):
        raise refuse("it has no sentence markers and no single vocabulary to back off to")
    if not model.gives_probabilities:
        raise refuse("its scores are not probabilities")
    if any(word.split() != [word] for word in model.vocabulary.words):
        raise refuse("a token is empty or holds a space, and ARPA separates tokens with spaces")
    passes_nothing = MaximumLikelihood(), Interpolation(1)
    if 0.0 in model.distribution("")[1:] or any(rule in passes_nothing for rule in model.rules[1:]):
        raise refuse("it gives some words probability 0, which has no logarithm")


def entry_counts(model: Model) -> list[int]:
    assert model.counts is not None
    higher = [model.counts.table(n).counts_of_counts[0] for n in range(2, model.order + 1)]
    return [len(model.vocabulary.words), *higher]


def write_arpa(model: Model) -> Iterator[str]:
    """The file, piece by piece. A model that cannot be written is refused before the first."""
    check_writable(model)
    return _pieces(model)


def _pieces(model: Model) -> Iterator[str]:
    assert model.counts is not None
    sizes = entry_counts(model)
    words = [*RESERVED, *model.vocabulary.words[len(RESERVED) :]]

    def in_use(context: str) -> bool:
        """A flat model skips from a whole context to the floor, so the orders between are even."""
        return not model.flat or len(context) == model.order - 1 or context.startswith(BOS)

    def entry(gram: str) -> str:
        context, word = gram[:-1], gram[-1]
        probability = model.probability(context, word) if in_use(context) else model.floor(context)
        fields = [_NEVER if gram == BOS else f"{log10(probability):.9g}"]
        fields.append(" ".join([words[ord(token)] for token in gram]))
        if len(gram) < model.order and word != EOS and in_use(gram):
            levels = model.levels(gram)
            if levels and levels[-1].context == gram:
                # Katz passes nothing from a context that has seen every word; none will ask.
                fields.append(f"{log10(levels[-1].passed or 1):.9g}")
        return "\t".join(fields) + "\n"

    yield "\\data\\\n"
    yield from (f"ngram {order}={size}\n" for order, size in enumerate(sizes, 1))
    done = 0
    for order in range(1, model.order + 1):
        yield f"\n\\{order}-grams:\n"
        for gram in model.counts.distinct(order) if order > 1 else map(chr, range(len(words))):
            if done % 10_000 == 0:
                report("Writing the ARPA file", done, sum(sizes))
            done += 1
            yield entry(gram)
    yield "\n\\end\\\n"


def is_arpa(text: str) -> bool:
    return bool(_OPENING.search(text, 0, 10_000))


def read_arpa(text: str) -> ArpaModel:
    return _Reader(text).read()


class _Reader:
    def __init__(self, text: str) -> None:
        # Other Unicode line breaks and spaces may be inside words, as other toolkits see them.
        text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\t", " ")
        if not (header := _DATA.search(text)):
            raise InputError("This is not an ARPA file: it has no \\data\\ line.")
        self._lines = text.split("\n")
        self._number = text.count("\n", 0, header.start()) + 1
        self._ids = word_numbering()
        self._ids.update({START: BOS, END: EOS, UNKNOWN: UNK})
        for marker in RESERVED:
            if f" {marker}" not in text:
                self._ids[marker.upper()] = self._ids[marker]
        self._reserved = len(self._ids)
        self._backoffs: dict[str, float] = {}

    def _error(self, message: str) -> InputError:
        return InputError(message, line=self._number)

    def _next(self) -> str:
        while self._number < len(self._lines):
            self._number += 1
            if line := self._lines[self._number - 1].strip(" "):
                return line
        raise self._error("The file stops before \\end\\. It may have been cut short.")

    def read(self) -> ArpaModel:
        sizes: list[int] = []
        while declared := _DECLARATION.fullmatch(line := self._next()):
            if int(declared[1]) != len(sizes) + 1 or len(sizes) == MAX_ORDER:
                raise self._error(
                    f"Orders must be declared in turn, from 1 to at most {MAX_ORDER}."
                )
            sizes.append(int(declared[2]))
        if not sizes:
            raise self._error("Expected a count such as “ngram 1=100”.")
        entries = []
        for order, size in enumerate(sizes, 1):
            table: dict[str, float] = {}
            entries.append(table)
            if line.lower() != f"\\{order}-grams:":
                if not size:
                    continue
                raise self._error(f"Expected “\\{order}-grams:”, not “{line[:40]}”.")
            while not (line := self._next()).startswith("\\"):
                self._entry(line, order, table)
            if len(table) != size:
                raise self._error(f"The header promises {size} {order}-grams, not {len(table)}.")
            if order == 1:
                self._ids.default_factory = None
                if EOS not in table:
                    raise self._error(f"The 1-grams do not list {END}, so no sentence can end.")
        if line.lower() != "\\end\\":
            raise self._error(f"Expected “\\end\\”, not “{line[:40]}”.")
        return ArpaModel(Vocabulary(list(self._ids)[self._reserved :]), entries, self._backoffs)

    def _entry(self, line: str, order: int, table: dict[str, float]) -> None:
        if self._number % 20_000 == 0:
            report("Reading the ARPA file", self._number, len(self._lines))
        fields = [field for field in line.split(" ") if field]
        if len(fields) - order not in (1, 2):
            raise self._error(
                f"Expected a log probability, {order} word(s) and perhaps a backoff weight, "
                f"but found {len(fields)} field(s)."
            )
        try:
            gram = "".join(map(self._ids.__getitem__, fields[1 : order + 1]))
        except KeyError as missing:
            raise self._error(f"“{missing.args[0]}” is not among the 1-grams.") from None
        if gram in table:
            raise self._error(f"“{' '.join(fields[1 : order + 1])}” is listed twice.")
        table[gram] = min(1.0, self._power(fields[0], "log probability", _ROUNDING))
        if (
            len(fields) > order + 1
            and (weight := self._power(fields[-1], "backoff weight", 100)) != 1
        ):
            self._backoffs[gram] = weight

    def _power(self, field: str, what: str, most: float) -> float:
        try:
            exponent = float(field)
        except ValueError:
            raise self._error(f"The {what} “{field[:40]}” is not a number.") from None
        if isnan(exponent) or exponent > most:
            raise self._error(f"The {what} {field} is impossible: it must be at most {int(most)}.")
        return float(10**exponent)
