"""Finite-state transducers that explain themselves."""

from gramarium.fst.dot import Diagram, draw, write_dot
from gramarium.fst.examples import ING_STAGES, Example, example, gallery, sample_verbs
from gramarium.fst.inverse import apply_inverse, invert
from gramarium.fst.loading import DEFAULT_MACHINE, MACHINE_NAMES, bundled_machine, load_machine
from gramarium.fst.machine import Machine
from gramarium.fst.machine_text import parse_machine, write_machine
from gramarium.fst.search import Transduction, apply
from gramarium.fst.tracing import Fork, LivePath, Route, Step, Trace, trace
from gramarium.fst.word_lists import CheckedWord, ListCheck, ListedWord, check_words, read_word_list

__all__ = [
    "DEFAULT_MACHINE",
    "ING_STAGES",
    "MACHINE_NAMES",
    "CheckedWord",
    "Diagram",
    "Example",
    "Fork",
    "ListCheck",
    "ListedWord",
    "LivePath",
    "Machine",
    "Route",
    "Step",
    "Trace",
    "Transduction",
    "apply",
    "apply_inverse",
    "bundled_machine",
    "check_words",
    "draw",
    "example",
    "gallery",
    "invert",
    "load_machine",
    "parse_machine",
    "read_word_list",
    "sample_verbs",
    "trace",
    "write_dot",
    "write_machine",
]
