"""Lists of words with optional expected outputs, and how a machine does on one."""

import csv
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from gramarium.errors import InputError
from gramarium.fst.inverse import invert
from gramarium.fst.lines import numbered_lines
from gramarium.fst.machine import Machine
from gramarium.fst.search import Transduction, apply
from gramarium.progress import report

REJECTED = "FAIL"
# The course's summary, a comment, a Markdown fence, and a spreadsheet's note of its separator.
_NOT_A_ROW = re.compile(r"###|# (?!==>)|```|sep=.$")
_COMMENT = re.compile(r"\s# (?!==>).*")
_WORD_TITLE = re.compile(r"(word|verb|input|lemma|infinitive|stem|base|base form)s?", re.IGNORECASE)
_ANSWER_TITLE = re.compile(
    r"(expected |correct )?"
    r"(expected|correct|answer|output|result|form|gerund|-?ing|past|participle)s?( form| tense)?",
    re.IGNORECASE,
)
_MOST_TITLE_ROWS = 3


class _Row(NamedTuple):
    line: int
    cells: list[str]
    has_arrow: bool = False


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
    rows = [
        _row(number, _COMMENT.sub("", line).strip())
        for number, line in numbered_lines(text, "The word list")
        if not _NOT_A_ROW.match(line.strip())
    ]
    return [_listed(row) for row in _under_header(rows) if row.has_arrow or any(row.cells)]


def _row(number: int, line: str) -> _Row:
    cells = [line]
    if "==>" in line:
        # A spreadsheet may have quoted the line and padded it with empty cells.
        cells = line.rstrip(",;\t").strip('"').split("==>")
    elif (separator := re.search(r"[\t,;]", line)) or line.startswith('"'):
        delimiter = separator[0] if separator else ","
        try:
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
        except csv.Error as error:
            raise InputError(f"This row cannot be read: {error}.", line=number) from None
    return _Row(number, [cell.strip() for cell in cells], "==>" in line)


def _under_header(rows: list[_Row]) -> list[_Row]:
    """Where a header names the two columns, just those, without any title above them."""
    for place, header in enumerate(rows[: _MOST_TITLE_ROWS + 1]):
        words, answers = (
            [column for column, cell in enumerate(header.cells) if title.fullmatch(cell)]
            for title in (_WORD_TITLE, _ANSWER_TITLE)
        )
        if len(words) == len(answers) == 1 and not (place and header.has_arrow):
            return [_in_columns(row, words + answers) for row in rows[place + 1 :]]
        if sum(map(bool, header.cells)) > 1:
            break
    return rows


def _in_columns(row: _Row, columns: list[int]) -> _Row:
    if row.has_arrow or len(row.cells) == 1:
        return row
    return _Row(row.line, ["".join(row.cells[column : column + 1]) for column in columns])


def _listed(row: _Row) -> ListedWord:
    if not (row.has_arrow or row.cells[0]):
        raise InputError("The first column is empty. Put the word there.", line=row.line)
    word, *answers = row.cells if row.has_arrow else filter(None, row.cells)
    if answers[1:]:
        raise InputError(
            f"Found {len(answers) + 1} items. Put one word on each line, with its answer if you "
            "like: walk ==> walking",
            line=row.line,
        )
    return ListedWord(row.line, word, _answers(answers[0]) if answers else None)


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
