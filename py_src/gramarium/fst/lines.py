"""Numbered lines, for every format that blames a line."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from gramarium.errors import InputError
from gramarium.fst.limits import MAX_FILE_BYTES
from gramarium.text.reading import check_size, normalise

LINE_END = re.compile(r"\r\n?|\n")


def numbered_lines(text: str, name: str) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, numbered as an editor numbers them."""
    check_size(len(text), name, MAX_FILE_BYTES)
    for number, line in enumerate(LINE_END.split(normalise(text)), 1):
        if line.strip():
            yield number, line


@contextmanager
def blaming(line: int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(str(error), line=line) from None
