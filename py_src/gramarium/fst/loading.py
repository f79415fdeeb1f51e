"""Machines by name or from a file."""

import os
from functools import cache
from os import PathLike
from pathlib import Path

from gramarium.errors import InputError
from gramarium.fst.att import TABLE_SUFFIXES, parse_att_files
from gramarium.fst.english import FORMS, english_machine
from gramarium.fst.examples import TITLES, example
from gramarium.fst.limits import MAX_FILE_BYTES
from gramarium.fst.machine import Machine
from gramarium.fst.machine_text import parse_machine
from gramarium.text.reading import read_text

DEFAULT_MACHINE = "english-ing"
_ENGLISH = {f"english-{form}": form for form in FORMS}
MACHINE_NAMES = (*_ENGLISH, *TITLES)
_CHOICES = f"The bundled machines are: {', '.join(MACHINE_NAMES)}."


@cache
def bundled_machine(name: str) -> Machine:
    """Unlike `load_machine`, this never opens a user's file."""
    if name not in MACHINE_NAMES:
        raise InputError(f"There is no machine called {name}. {_CHOICES}")
    return (
        english_machine(_ENGLISH[name]) if name in _ENGLISH else parse_machine(example(name).text)
    )


def load_machine(source: str | PathLike[str] = DEFAULT_MACHINE) -> Machine:
    """A bundled machine, an .att file with any symbol tables beside it, or machine text."""
    if source in MACHINE_NAMES:
        return bundled_machine(str(source))
    path = Path(source)
    if not os.path.exists(path):  # noqa: PTH110 (Path.exists fails on a very long name)
        raise InputError(f"There is no machine or file called {source}. {_CHOICES}")
    text = read_text(path, MAX_FILE_BYTES)
    if path.suffix.lower() != ".att":
        return parse_machine(text)
    beside = {suffix: path.with_suffix(f".{suffix}") for suffix in TABLE_SUFFIXES}
    tables = {key: read_text(file, MAX_FILE_BYTES) for key, file in beside.items() if file.exists()}
    return parse_att_files(text, tables)
