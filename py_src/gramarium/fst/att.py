"""AT&T text, as foma, HFST and OpenFst read and write it."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass

from gramarium.errors import InputError
from gramarium.fst.lines import blaming, numbered_lines
from gramarium.fst.machine import Machine
from gramarium.fst.symbol_arcs import SymbolArc, from_symbol_arcs, to_symbol_arcs

EPSILON = "@0@"
_SPELLINGS = {
    **dict.fromkeys([EPSILON, "@_EPSILON_SYMBOL_@", "<eps>", "<epsilon>"], ""),
    **dict.fromkeys(["@_SPACE_@", "<space>"], " "),
}
TABLE_SUFFIXES = ("syms", "isyms", "osyms")
_NUMBER = re.compile(r"[0-9]{1,9}")
_FORM = "An AT&T line is an arc (source, target, input, output) or the number of a final state."


@dataclass(frozen=True)
class AttFiles:
    att: str
    symbols: str
    """OpenFst's symbol table, for both inputs and outputs."""


def write_att(machine: Machine) -> AttFiles:
    arcs, finals = to_symbol_arcs(machine)
    symbols = sorted({symbol for arc in arcs for symbol in (arc.reads, arc.writes)} - {""})
    if set(symbols) & set("\t\r\n\0"):
        raise InputError("AT&T text cannot hold a tab, a line end or NUL as a symbol.")
    rows = [
        (arc.source, f"\t{arc.target}\t{arc.reads or EPSILON}\t{arc.writes or EPSILON}")
        for arc in arcs
    ]
    rows = sorted(rows + [(state, "") for state in finals], key=lambda row: row[0])
    if not rows or rows[0][0] != 0:
        # The first line names the start state, so even a start without arcs needs one.
        rows.insert(0, (0, f"\t0\t{EPSILON}\t{EPSILON}"))
    return AttFiles(
        "".join(f"{state}{rest}\n" for state, rest in rows),
        "".join(f"{symbol}\t{number}\n" for number, symbol in enumerate([EPSILON, *symbols])),
    )


def parse_att(
    text: str, input_symbols: str | None = None, output_symbols: str | None = None
) -> Machine:
    """A single symbol table serves both sides. Weights other than 0 are refused."""
    arcs: list[tuple[int, SymbolArc]] = []
    finals: list[int] = []
    start = None
    is_acceptor = False
    for number, line in numbered_lines(text, "The AT&T file"):
        fields = _fields(line)
        with blaming(number):
            if fields == ["--"]:
                raise InputError("A second machine begins here. Keep one machine in a file.")
            states = fields[: 1 if len(fields) < 3 else 2]
            if len(fields) > 5 or not all(map(_NUMBER.fullmatch, states)):
                raise InputError(_FORM)
            start = int(states[0]) if start is None else start
            if len(fields) < 3:
                # OpenFst lists a state that is not final, and has no arcs, with this weight.
                if fields[1:] != ["Infinity"]:
                    _refuse_weight(fields[1:])
                    finals.append(int(states[0]))
                continue
            _refuse_weight(fields[4:])
            is_acceptor |= len(fields) == 3
            writes = fields[2 if len(fields) == 3 else 3]
            arcs.append((number, SymbolArc(int(states[0]), int(states[1]), fields[2], writes)))
    if start is None:
        raise InputError(f"The AT&T file is empty. {_FORM}")

    for number, arc in arcs:
        # In an acceptor the fourth column is a weight, which must not pass for an output.
        if arc.reads != arc.writes and (is_acceptor or re.fullmatch(r"-?\d*\.\d+", arc.writes)):
            raise InputError(
                f"{arc.writes} stands where an acceptor has its weight, and weights are not "
                "supported. Give every arc an input and an output, and no weight.",
                line=number,
            )
    inputs = _symbols([(line, arc.reads) for line, arc in arcs], input_symbols or output_symbols)
    outputs = _symbols([(line, arc.writes) for line, arc in arcs], output_symbols or input_symbols)
    if not (input_symbols or output_symbols):
        _refuse_bare_numbers({*inputs, *outputs})
    named = [arc._replace(reads=inputs[arc.reads], writes=outputs[arc.writes]) for _, arc in arcs]
    return from_symbol_arcs(named, start, finals)


def parse_att_files(text: str, tables: Mapping[str, str]) -> Machine:
    """`tables` holds the texts of the symbol tables that came with it, by suffix."""
    shared, inputs, outputs = map(tables.get, TABLE_SUFFIXES)
    return parse_att(text, inputs or shared, outputs or shared)


def _fields(line: str) -> list[str]:
    # Between tabs, a lone space is a symbol.
    fields = line.lstrip().split("\t" if "\t" in line.strip() else None)
    return [field.strip(" ") or " " for field in fields if field]


def _refuse_weight(fields: list[str]) -> None:
    for field in fields:
        try:
            weight = float(field)
        except ValueError:
            weight = math.nan
        if math.isnan(weight):
            raise InputError(f"{field!r} stands where a weight belongs. {_FORM}")
        if weight != 0:
            raise InputError(
                f"Weights are not supported, and this line has the weight {field}. Remove them "
                "first, as with: fstmap --map_type=rmweight"
            )


def _refuse_bare_numbers(labels: set[str]) -> None:
    if all(map(_NUMBER.fullmatch, labels)) and any(len(label) > 1 for label in labels):
        raise InputError(
            "The arcs are labelled with numbers, so they need a symbol table. Beside name.att, "
            "that is name.syms, or name.isyms and name.osyms."
        )


def _symbols(labels: list[tuple[int, str]], table: str | None) -> dict[str, str]:
    """What each label on one side of the arcs stands for."""
    meanings = {label: label for _, label in labels}
    if table:
        numbers = _read_table(table)
        by_name = {name: name if number else EPSILON for name, number in numbers.items()}
        by_number = {str(number): by_name[name] for name, number in numbers.items()}
        are_numbers = all(map(_NUMBER.fullmatch, meanings)) and meanings.keys() - by_name.keys()
        meanings = by_number if are_numbers else by_name
    for line, label in labels:
        if label not in meanings:
            raise InputError(f"The symbol {label} is not in the symbol table.", line=line)
        if re.fullmatch(r"@[PNRDCUE]\..+@", meanings[label]):
            raise InputError(
                f"{meanings[label]} is a flag diacritic. Remove them first, as with foma's "
                "command: eliminate flags",
                line=line,
            )
    return {label: _SPELLINGS.get(meanings[label], meanings[label]) for _, label in labels}


def _read_table(table: str) -> dict[str, int]:
    numbers = {}
    for line_number, line in numbered_lines(table, "The symbol table"):
        entry = re.fullmatch(r"(.+)[ \t]([0-9]{1,9})", line.rstrip())
        if not entry:
            raise InputError(
                f"Line {line_number} of the symbol table is not a symbol and a number."
            )
        numbers[entry[1].strip() or entry[1][0]] = int(entry[2])
    return numbers
