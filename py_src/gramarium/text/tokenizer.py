"""Text to sentences of tokens."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal

from gramarium.errors import InputError
from gramarium.text.reading import normalise

START, END, UNKNOWN = "<s>", "</s>", "<unk>"

Layout = Literal["lines", "prose"]
Unit = Literal["word", "char"]

_MARKER = re.compile(r"(?<!\S)</?s>(?!\S)", re.IGNORECASE)
_WRAPPED = re.compile(r"^\s*<s>(?:\s|$)|(?:^|\s)</s>\s*$", re.IGNORECASE)
_BETWEEN = re.compile(r"(?<!\S)</s>\s+<s>(?!\S)", re.IGNORECASE)
_PADDING = re.compile(r"(?<!\S)(</?s>)(?:\s+\1(?!\S))+", re.IGNORECASE)
_ENCLOSED = re.compile(r"<s>.*</s>", re.IGNORECASE)
_TOUCHING_A_MARKER = re.compile(r"(?<=\S)(?=</?s>)|(?:(?<=<s>)|(?<=</s>))(?=\S)", re.IGNORECASE)
_STOP = re.compile(r"(?<![.!?…])[.!?…؟।]+(?P<closers>[\"'”’»)\]]*) |[。！？]+[」』”）]*")
_ABBREVIATION = re.compile(r"\b(?:(?i:mrs?|ms|dr|prof|st|vs|e\.g|i\.e)|[A-HJ-Z])\.$")


@dataclass(frozen=True)
class Tokenizer:
    layout: Layout = "lines"
    lowercase: bool = False
    split_punctuation: bool = False
    unit: Unit = "word"

    def __post_init__(self) -> None:
        if self.layout not in ("lines", "prose"):
            raise InputError(f"The layout is “lines” or “prose”, not “{self.layout}”.")
        if self.unit not in ("word", "char"):
            raise InputError(f"The unit is “word” or “char”, not “{self.unit}”.")

    def sentences(self, text: str) -> Iterator[list[str]]:
        """Each sentence's tokens, without markers. Blank lines are skipped."""
        text = normalise(text)
        lines = text.splitlines() if self.layout == "lines" else _prose_sentences(text)
        for number, line in enumerate(lines, 1):
            if ">" in line and (_MARKER.search(line) or _ENCLOSED.fullmatch(line.strip())):
                yield from map(self._split, self._unwrap(line, number))
            elif line and not line.isspace():
                yield self._split(line)

    def tokens(self, fragment: str) -> list[str]:
        """The tokens of part of a sentence, such as a context."""
        sentence, *more = self._unwrap(" ".join(normalise(fragment).splitlines()), None)
        if more:
            raise InputError(f"Give one sentence here; the markers make {len(more) + 1} of this.")
        return self._split(sentence)

    def blank_lines(self, text: str) -> int:
        """How many lines `sentences` skips that another reader might take for empty sentences."""
        return sum(not line.strip() for line in text.splitlines()) if self.layout == "lines" else 0

    def join(self, tokens: list[str]) -> str:
        return (" " if self.unit == "word" else "").join(tokens)

    def _split(self, line: str) -> list[str]:
        if self.lowercase:
            line = line.lower()
        if self.unit == "char":
            return list(line)
        if self.split_punctuation:
            return _word_or_mark(line.isascii()).findall(line)
        return line.split()

    def _unwrap(self, line: str, number: int | None) -> list[str]:
        if _ENCLOSED.fullmatch(line.strip()):
            line = _TOUCHING_A_MARKER.sub(" ", line)
        line = _PADDING.sub(r"\1", line)
        parts = [_WRAPPED.sub("", part) for part in _BETWEEN.split(line)]
        parts = ["" if _MARKER.fullmatch(part.strip()) else part for part in parts]
        if any(map(_MARKER.search, parts)):
            raise InputError(
                f"{START} and {END} mark the start and end of a sentence, and cannot stand "
                "inside one. Remove the marker, or start a new line there.",
                line=number if self.layout == "lines" else None,
            )
        return parts


def without_markers(sentence: Sequence[str]) -> Sequence[str]:
    """A sentence that a program has already split, with or without its markers."""
    if isinstance(sentence, str):
        raise InputError(
            f"A sentence must be a list of tokens, not the string {sentence[:40]!r}. Split it."
        )
    start = 1 if sentence and sentence[0] == START else 0
    tokens = sentence[start : -1 if sentence and sentence[-1] == END else None]
    if START in tokens or END in tokens:
        raise InputError(f"{START} and {END} cannot stand inside a sentence.")
    return tokens


@cache
def _word_or_mark(ascii_only: bool) -> re.Pattern[str]:
    # \w leaves out combining marks and joiners, which are parts of words in many scripts.
    others = () if ascii_only else map(chr, range(0x80, 0x1F000))
    marks = "".join(c for c in others if unicodedata.category(c) in ("Mn", "Mc", "Me", "Cf"))
    letter = rf"[\w{marks}]"
    return re.compile(rf"{UNKNOWN}|{letter}+(?:(?:['’-]|(?<=\d)[.,:](?=\d)){letter}+)*|-+|\.+|\S")


def _prose_sentences(text: str) -> Iterator[str]:
    lines = "\n".join(line.strip() for line in text.splitlines())
    for block in lines.split("\n\n"):
        paragraph = " ".join(block.split())
        start = 0
        for stop in _STOP.finditer(paragraph):
            end = stop.end()
            quoted_speech = stop["closers"] and paragraph[end : end + 1].islower()
            abbreviation = _ABBREVIATION.search(paragraph, max(0, end - 7), end - 1)
            if not (quoted_speech or abbreviation or paragraph.startswith(END, end)):
                yield paragraph[start:end].strip()
                start = end
        yield paragraph[start:].strip()
