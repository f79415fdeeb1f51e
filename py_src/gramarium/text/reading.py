"""The one place where users' files are read and written."""

import unicodedata
from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from gramarium.errors import InputError

MAX_BYTES = 50_000_000
_ADVICE = "Save it as plain, uncompressed text with the UTF-8 encoding."


def check_size(size: int, name: str, limit: int = MAX_BYTES) -> None:
    if size > limit:
        raise InputError(
            f"{name} is over the limit of {limit // 1_000_000} MB: it is {size / 1e6:,.1f} MB. "
            "Use a part of it."
        )


def normalise(text: str) -> str:
    return unicodedata.normalize("NFC", text.removeprefix("\ufeff"))


def refuse_binary(text: str, name: str) -> None:
    # UTF-16 without a byte-order mark is valid UTF-8, but for its NUL bytes.
    if "\0" in text:
        raise InputError(f"{name} is not UTF-8 text: it looks like UTF-16 or binary. {_ADVICE}")


def decode(data: bytes, name: str, limit: int = MAX_BYTES) -> str:
    check_size(len(data), name, limit)
    try:
        text = data.decode("utf-8")
    except UnicodeDecodeError as error:
        line = len(data[: error.start + 1].splitlines())
        raise InputError(f"{name} is not UTF-8 text (see line {line}). {_ADVICE}") from None
    refuse_binary(text, name)
    return normalise(text)


def read_text(path: str | PathLike[str], limit: int = MAX_BYTES) -> str:
    file = Path(path)
    try:
        check_size(file.stat().st_size, str(path), limit)
        return decode(file.read_bytes(), str(path), limit)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None


def write_text(path: str | PathLike[str], pieces: Iterable[str]) -> None:
    try:
        with Path(path).open("w", encoding="utf-8", newline="\n") as file:
            file.writelines(pieces)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None
