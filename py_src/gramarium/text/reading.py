"""Bytes to text: the one place where users' files are read."""

import unicodedata
from os import PathLike
from pathlib import Path

from gramarium.errors import InputError

MAX_BYTES = 50_000_000


def check_size(size: int, name: str, limit: int = MAX_BYTES) -> None:
    if size > limit:
        raise InputError(
            f"{name} is over the limit of {limit // 1_000_000} MB: it is {size / 1e6:,.1f} MB. "
            "Use a part of it."
        )


def normalise(text: str) -> str:
    return unicodedata.normalize("NFC", text.removeprefix("\ufeff"))


def decode(data: bytes, name: str, limit: int = MAX_BYTES) -> str:
    check_size(len(data), name, limit)
    advice = "Save it as plain text with the UTF-8 encoding."
    # UTF-16 without a byte-order mark is valid UTF-8, but for its NUL bytes.
    if b"\0" in data:
        raise InputError(f"{name} is not UTF-8 text: it looks like UTF-16 or binary. {advice}")
    try:
        return normalise(data.decode("utf-8"))
    except UnicodeDecodeError as error:
        line = len(data[: error.start + 1].splitlines())
        raise InputError(f"{name} is not UTF-8 text (see line {line}). {advice}") from None


def read_text(path: str | PathLike[str], limit: int = MAX_BYTES) -> str:
    file = Path(path)
    try:
        check_size(file.stat().st_size, str(path), limit)
        return decode(file.read_bytes(), str(path), limit)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
