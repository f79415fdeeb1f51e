"""Every window of the text in sorted order: a suffix array cut off at a fixed depth.

The occurrences of any n-gram are then one run of rows, so a count is the length of a run. One sort
serves every order up to the depth and every smoother, and no n-gram is stored on its own. The work
is done on whole byte strings, because a Python-level step per token is too slow in a browser.
"""

import re
import sys
from array import array
from bisect import bisect_left, bisect_right
from functools import cached_property

from gramarium.progress import report
from gramarium.text.corpus import EOS

CACHE_ENTRIES = 150_000
POSITION_BYTES = 4

_ZERO = bytes([1] + [0] * 255)

Span = tuple[int, int]


def id_width(id_count: int) -> int:
    """Bytes per id."""
    return max(1, ((id_count - 1).bit_length() + 7) // 8)


class Index:
    """`columns[j][row]` is token j of a row's window; `positions[row]` is where it starts."""

    def __init__(self, stream: str, id_count: int, depth: int) -> None:
        self.size, self.depth = len(stream), depth
        id_bytes = id_width(id_count)
        width = depth * id_bytes + POSITION_BYTES
        matrix = _sorted_windows(stream, id_count, depth)
        planes = [matrix[offset::width] for offset in range(width)]
        del matrix
        tokens = [planes[j * id_bytes : (j + 1) * id_bytes] for j in range(depth)]
        self.columns = [_numbers(token) for token in tokens]
        self.positions = _numbers(planes[-POSITION_BYTES:])
        self.shared, self.overruns = _compare_neighbours(tokens, self.size)
        self._spans: dict[str, Span] = {}

    def span(self, gram: str) -> Span:
        """The rows that start with this n-gram."""
        if not gram:
            return 0, self.size
        span = self._spans.get(gram)
        if span is None:
            start, stop = self.span(gram[:-1])
            column, token = self.columns[len(gram) - 1], ord(gram[-1])
            start = bisect_left(column, token, start, stop)
            if len(self._spans) > CACHE_ENTRIES:
                self._spans.clear()
            span = self._spans[gram] = start, bisect_right(column, token, start, stop)
        return span

    @cached_property
    def shared_from_left(self) -> bytes:
        """For each row, `shared` of the window that starts one token earlier in the text."""
        by_position = bytearray(self.size + 1)
        one_later = memoryview(by_position)[1:]
        for position, shared in zip(self.positions, self.shared, strict=True):
            one_later[position] = shared
        return bytes([by_position[position] for position in self.positions])


def _sorted_windows(stream: str, id_count: int, depth: int) -> bytes:
    """A matrix with a row per token: its window's ids, then its position, all big-endian."""
    report("Counting n-grams")
    size, id_bytes = len(stream), id_width(id_count)
    width = depth * id_bytes + POSITION_BYTES
    ids = (stream + EOS * depth).encode("utf-32-be", "surrogatepass")
    id_planes = [ids[offset::4] for offset in range(4 - id_bytes, 4)]
    matrix = bytearray(width * size)
    for offset in range(depth * id_bytes):
        token, plane = divmod(offset, id_bytes)
        matrix[offset::width] = id_planes[plane][token : token + size]
    for offset in range(POSITION_BYTES):
        matrix[width - 1 - offset :: width] = _counter_plane(offset, size)
    # Latin-1 strings are the one type that list.sort compares with a bare memcmp.
    rows = re.findall(f".{{{width}}}", matrix.decode("latin-1"), re.DOTALL)
    del matrix

    # Sorting each first word's rows apart saves comparisons and stays in the processor's cache.
    buckets: list[list[str]] = [[] for _ in range(id_count)]
    for first, row in zip(_numbers(id_planes), rows, strict=False):
        buckets[first].append(row)
    del rows
    pieces, done = [], 0
    for bucket in buckets:
        bucket.sort()
        pieces.append("".join(bucket))
        done += len(bucket)
        if len(bucket) > 2000:
            report("Counting n-grams", done, size)
        bucket.clear()
    return "".join(pieces).encode("latin-1")


def _counter_plane(significance: int, size: int) -> bytes:
    """That byte of each of the numbers 0, 1, ..., size - 1."""
    run = 1 << 8 * significance
    cycle = b"".join(bytes([value]) * min(run, size) for value in range(min(256, size // run + 1)))
    return (cycle * (size // (256 * run) + 1))[:size]


def _numbers(planes: list[bytes]) -> "array[int]":
    """The numbers whose bytes, most significant first, are in these planes."""
    numbers = array("BHII"[len(planes) - 1])
    packed = bytearray(numbers.itemsize * len(planes[0]))
    for offset, plane in enumerate(reversed(planes)):
        packed[offset :: numbers.itemsize] = plane
    numbers.frombytes(packed)
    if sys.byteorder == "big":
        numbers.byteswap()
    return numbers


def _compare_neighbours(tokens: list[list[bytes]], size: int) -> tuple[bytes, list[int]]:
    """How many tokens each row shares with the row above, not counting any past a sentence's end;
    and for each order, how many windows run past one.

    A long integer serves as a vector with one byte per row.
    """

    def vector(values: bytes) -> int:
        return int.from_bytes(values, "little")

    def where_zero(values: int) -> int:
        return vector(values.to_bytes(size + 1, "little")[:size].translate(_ZERO))

    ones = vector(b"\1" * size)
    same, inside, shared, overruns = ones & ~1, ones, 0, []
    for planes in tokens:
        *high, low = map(vector, planes)
        differs, not_end = low ^ (low << 8), low ^ (ones * ord(EOS))
        for plane in high:
            differs |= plane ^ (plane << 8)
            not_end |= plane
        same &= where_zero(differs) & inside
        shared += same
        overruns.append(size - inside.bit_count())
        inside &= ~where_zero(not_end)
    return shared.to_bytes(size, "little"), overruns
