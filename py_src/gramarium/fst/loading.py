"""Machines by name or from a file."""

from functools import cache
from os import PathLike
from pathlib import Path

from gramarium.errors import InputError
from gramarium.fst.examples import TITLES, example
from gramarium.fst.limits import MAX_FILE_BYTES
from gramarium.fst.machine import Machine
from gramarium.fst.machine_text import parse_machine
from gramarium.text.reading import read_text

DEFAULT_MACHINE = "course-ing"
MACHINE_NAMES = (*TITLES,)


@cache
def bundled_machine(name: str) -> Machine:
    return parse_machine(example(name).text)


def load_machine(source: str | PathLike[str] = DEFAULT_MACHINE) -> Machine:
    """A bundled machine, an .att file, or a file of machine text."""
    if source in MACHINE_NAMES:
        return bundled_machine(str(source))
    path = Path(source)
    if not path.exists():
        raise InputError(
            f"There is no machine or file called {source}. The bundled machines are: "
            f"{', '.join(MACHINE_NAMES)}."
        )
    return parse_machine(read_text(path, MAX_FILE_BYTES))
