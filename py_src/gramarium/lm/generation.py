"""Generated sentences, with their probabilities and the parts that copy the training text."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from gramarium.errors import InputError
from gramarium.lm.counts import Counts
from gramarium.lm.model import Model
from gramarium.lm.sampling import DEFAULT_LENGTH_CAP, Ending, Shaping, extend, sampler
from gramarium.lm.scoring import probability_text, total_bits
from gramarium.progress import report
from gramarium.text.corpus import UNK
from gramarium.text.tokenizer import END, START, Tokenizer

MAX_SENTENCES = 100_000
MAX_LENGTH_CAP = 10_000
_FEW_OCCURRENCES = 2_000


@dataclass(frozen=True)
class Sentence:
    tokens: list[str]  # with the markers
    bits: float  # minus log2 of its probability under the model, whatever the shaping
    ending: Ending

    def line(self, tokenizer: Tokenizer) -> str:
        """As the CS447 output files have it: the probability, a space and the sentence."""
        spaced = {START: f"{START} ", END: f" {END}"} if tokenizer.unit == "char" else {}
        text = tokenizer.join([spaced.get(token, token) for token in self.tokens])
        return f"{probability_text(self.bits, 12)} {text}\n"


def generate(
    model: Model,
    count: int,
    random: Random,
    start: Sequence[str] = (),
    shaping: Shaping | None = None,
    length_cap: int = DEFAULT_LENGTH_CAP,
) -> list[Sentence]:
    if not 1 <= count <= MAX_SENTENCES:
        raise InputError(f"The count must be from 1 to {MAX_SENTENCES:,}, not {count}.")
    if not 1 <= length_cap <= MAX_LENGTH_CAP:
        raise InputError(f"The length cap must be from 1 to {MAX_LENGTH_CAP:,}, not {length_cap}.")
    next_word = sampler(model, random, shaping)
    opening = model.opening(start)
    sentences = []
    for done in range(count):
        report("Generating", done, count)
        sequence, ending = extend(model, opening, next_word, length_cap)
        tokens = model.vocabulary.decode(sequence)
        sentences.append(Sentence(tokens, total_bits(model, sequence), ending))
    return sentences


def copied_spans(counts: Counts, sequence: str, shortest: int) -> list[tuple[int, int]]:
    """The maximal runs of at least `shortest` tokens that stand verbatim in the training text.

    Runs may overlap. Markers and the unknown word are not text, so no run includes one.
    """
    spans: list[tuple[int, int]] = []
    covered = 0
    for start in range(len(sequence) - shortest + 1):
        stop = max(start + shortest, covered + 1)
        piece = sequence[start:stop]
        if stop > len(sequence) or min(piece) <= UNK or (found := _find(counts, piece)) < 0:
            continue
        while stop < len(sequence) and sequence[stop] > UNK:
            if (found := counts.stream.find(sequence[start : stop + 1], found)) < 0:
                break
            stop += 1
        spans.append((start, stop))
        covered = stop
    return spans


def _find(counts: Counts, piece: str) -> int:
    """`str.find`, but by way of the piece's rarest n-gram where that is quicker."""
    index = counts.index(1)
    depth = min(index.depth, len(piece))
    spans = [index.span(piece[at : at + depth]) for at in range(len(piece) - depth + 1)]
    size, offset = min((stop - start, at) for at, (start, stop) in enumerate(spans))
    if size > _FEW_OCCURRENCES:
        return counts.stream.find(piece)
    starts = (position - offset for position in index.positions[slice(*spans[offset])])
    return min((at for at in starts if at >= 0 and counts.stream.startswith(piece, at)), default=-1)
