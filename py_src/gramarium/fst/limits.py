"""The sizes past which a machine or a word is refused."""

from gramarium.errors import InputError

MAX_STATES = 20_000
MAX_ARCS = 200_000
MAX_WORD = 100_000
MAX_FILE_BYTES = 10_000_000


def check_limit(size: int, limit: int, what: str, line: int | None = None) -> None:
    if size > limit:
        raise InputError(f"There are more than {limit:,} {what}, which is the limit.", line=line)
