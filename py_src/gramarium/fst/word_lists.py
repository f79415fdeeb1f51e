"""Lists of words with optional expected outputs, and how a machine does on one."""

import csv
import re
from collections.abc import Iterable
from dataclasses import dataclass

from gramarium.errors import InputError
from gramarium.fst.inverse import invert
from gramarium.fst.lines import blaming, numbered_lines
from gramarium.fst.machine import Machine
from gramarium.fst.search import Transduction, apply
from gramarium.progress import report

REJECTED = "FAIL"
# The course's summary, a comment, a Markdown fence, and a spreadsheet's note of its separator.
_NOT_A_ROW = re.compile(r"###|# (?!==>)|```|sep=.$")
_COMMENT = re.compile(r"\s# (?!==>).*")
_HEADER = re.compile(
    r"(word|verb|input|lemma|infinitive|stem|base|base form)s? (expected |correct )?"
    r"(expected|correct|answer|output|result|form|gerund|-?ing|past|participle)s?( form| tense)?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class ListedWord:
    line: int
    word: str
    expected: tuple[str, ...] | None
    """None when the list gives no answer; empty when the word should be rejected."""


@dataclass(frozen=True)
class CheckedWord:
    line: int
    result: Transduction
    expected: tuple[str, ...] | None
    correct: bool | None


@dataclass(frozen=True)
class ListCheck:
    rows: tuple[CheckedWord, ...]
    accepted: int
    answered: int
    """How many rows have an expected answer."""
    correct: int


def read_word_list(text: str) -> list[ListedWord]:
    words: list[ListedWord] = []
    for number, line in numbered_lines(text, "The word list"):
        with blaming(number):
            cells = [] if _NOT_A_ROW.match(line.strip()) else _cells(_COMMENT.sub("", line.strip()))
        is_header = not words and len(cells) == 2 and _HEADER.fullmatch(" ".join(cells))
        if cells and not is_header:
            words.append(ListedWord(number, cells[0], _answers(cells[1]) if cells[1:] else None))
    return words


def _cells(line: str) -> list[str]:
    line = line.rstrip()
    if "==>" in line:
        # A spreadsheet may have quoted the line and padded it with empty cells.
        cells = line.rstrip(",;\t").strip('"').split("==>")
    elif (separator := re.search(r"[\t,;]", line)) or line.startswith('"'):
        delimiter = separator[0] if separator else ","
        try:
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
        except csv.Error as error:
            raise InputError(f"This row cannot be read: {error}.") from None
        if not cells[0].strip() and "".join(cells).strip():
            raise InputError("The first column is empty. Put the word there.")
        cells = [cell for cell in cells if cell.strip()]
    else:
        cells = [line]
    if len(cells) > 2:
        raise InputError(
            f"Found {len(cells)} items. Put one word on each line, with its answer if you like: "
            "walk ==> walking"
        )
    return [cell.strip() for cell in cells]


def _answers(cell: str) -> tuple[str, ...]:
    return () if cell == REJECTED else tuple(answer.strip() for answer in cell.split("|"))


def check_words(
    machine: Machine, words: str | Iterable[ListedWord], *, inverse: bool = False
) -> ListCheck:
    """Run a list, or its text. A row is correct when its outputs are just the expected ones."""
    listed = read_word_list(words) if isinstance(words, str) else list(words)
    running = invert(machine) if inverse else machine
    rows = []
    for done, row in enumerate(listed):
        if done % 5000 == 4999:
            report("Transducing", done, len(listed))
        try:
            result = apply(running, row.word)
            expected = None if row.expected is None else tuple(map(machine.spell, row.expected))
        except InputError as error:
            raise InputError(str(error), line=row.line) from None
        correct = None
        if expected is not None:
            correct = set(expected) == set(result.outputs) and not result.truncated
        rows.append(CheckedWord(row.line, result, expected, correct))
    return ListCheck(
        tuple(rows),
        accepted=sum(bool(row.result.outputs) for row in rows),
        answered=sum(row.correct is not None for row in rows),
        correct=sum(row.correct is True for row in rows),
    )
