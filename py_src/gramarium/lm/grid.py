"""The textbook bigram grid, and the training lines behind a count."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import fsum

from gramarium.lm.counts import Counts, TrainingText
from gramarium.lm.model import Model
from gramarium.text.corpus import BOS, EOS, UNK, Corpus

_LINES_SHOWN = 20
_TOKENS_AROUND = 12


@dataclass(frozen=True)
class Cell:
    count: int
    probability: float
    adjusted: float  # the count that would give this probability unsmoothed
    change: float


@dataclass(frozen=True)
class GridRow:
    word: str
    total: int
    cells: list[Cell]
    taken: float  # from all its seen followers, less what they got back; unseen words receive it


@dataclass(frozen=True)
class Occurrence:
    sentence: int  # from 1
    before: list[str]
    match: list[str]
    after: list[str]


def bigram_grid(model: Model, rows: str, columns: str) -> list[GridRow]:
    assert model.counts is not None
    grid = []
    for context in rows:
        followers = model.counts.table(2).followers(context)
        counts = followers.counts() if followers else {}
        total, seen_by_model = sum(counts.values()), model.trim(context)
        cells = []
        for word in columns:
            count, probability = counts.get(word, 0), model.probability(seen_by_model, word)
            adjusted = probability * total
            cells.append(Cell(count, probability, adjusted, round(adjusted - count, 9)))
        kept = total * fsum([model.probability(seen_by_model, word) for word in counts])
        word = model.vocabulary.words[ord(context)]
        grid.append(GridRow(word, total, cells, round(total - kept, 9)))
    return grid


def ranked_words(counts: Counts) -> list[tuple[str, int]]:
    """Word ids with their counts, commonest first, without markers or the unknown word."""
    unigrams = counts.table(1).followers("")
    pairs = unigrams.counts().items() if unigrams else ()
    return sorted((pair for pair in pairs if pair[0] > UNK), key=lambda pair: -pair[1])


def occurrences(
    counts: Counts, corpus: Corpus, gram: Sequence[str]
) -> tuple[int, list[Occurrence]]:
    """How often the n-gram occurs, and its first few places with the words as they were written."""
    positions = counts.positions(counts.vocabulary.encode(gram))
    stream, found = corpus.stream, []
    for position in positions[:_LINES_SHOWN]:
        start, stop = position, position + len(gram)
        if not isinstance(counts, TrainingText):
            start, stop = _with_markers(stream, start), _with_markers(stream, stop - 1) + 1
        left = max(stream.rfind(BOS, 0, start + 1), start - _TOKENS_AROUND)
        right = min(stream.find(EOS, stop - 1) + 1, stop + _TOKENS_AROUND)
        parts = (
            corpus.spell(stream[a:b]) for a, b in ((left, start), (start, stop), (stop, right))
        )
        found.append(Occurrence(stream.count(BOS, 0, start + 1), *parts))
    return len(positions), found


def _with_markers(stream: str, position: int) -> int:
    """Where the token at this position of the unmarked stream is in the marked one."""
    marked = position
    while True:
        markers = stream.count(BOS, 0, marked + 1) + stream.count(EOS, 0, marked + 1)
        if marked - markers == position:
            return marked
        marked = position + markers
