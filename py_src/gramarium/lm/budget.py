"""Refuses a job whose index would not fit in memory, and says what would fit."""

from gramarium.errors import InputError
from gramarium.lm.index import POSITION_BYTES, id_width
from gramarium.text.corpus import MAX_TYPES
from gramarium.text.tokenizer import Unit

MAX_DEPTH = 100
MEMORY_BUDGET = 1_500_000_000

_SPACE_OR_LETTER = bytes(ord(" " if n < 128 and chr(n).isspace() else "x") for n in range(256))


def _most_tokens(id_count: int, depth: int) -> int:
    # A row's object and list slots, then its bytes in each copy that is alive at the peak.
    return MEMORY_BUDGET // (64 + 4 * (depth * id_width(id_count) + POSITION_BYTES))


def check_fits(tokens: int, id_count: int, depth: int) -> None:
    if depth > MAX_DEPTH:
        raise InputError(f"The order can be at most {MAX_DEPTH}, not {depth}.")
    fitting = [n for n in range(1, depth + 1) if tokens <= _most_tokens(id_count, n)]
    if depth not in fitting:
        lower = f", or all of it up to order {fitting[-1]}" if fitting else ""
        raise InputError(
            f"{tokens:,} tokens at order {depth} need more than the {MEMORY_BUDGET / 1e9:g} GB of "
            f"memory allowed. {_most_tokens(id_count, depth):,} tokens would fit at this "
            f"order{lower}."
        )


def check_text_fits(text: str, unit: Unit, order: int) -> None:
    """The same before tokenising, which takes seconds on a text that is too large."""
    depth = max(1, min(order, MAX_DEPTH))
    if unit == "char":
        check_fits(len(text) - text.count("\r"), 256, depth)
    elif len(text) > _most_tokens(MAX_TYPES, depth):
        marks = b" " + text.encode(errors="replace").translate(_SPACE_OR_LETTER)
        check_fits(marks.count(b" x"), MAX_TYPES, depth)
