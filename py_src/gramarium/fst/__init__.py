"""Finite-state transducers that explain themselves."""

from gramarium.fst.analysis import Analysis, Choice, EmptyCycle, NamedState, analyse
from gramarium.fst.att import AttFiles, parse_att, write_att
from gramarium.fst.cascade import Cascade, CascadeRun, RuleStep, compile_rules
from gramarium.fst.comparison import Comparison, compare
from gramarium.fst.dot import Diagram, draw, write_dot
from gramarium.fst.examples import ING_STAGES, Example, example, gallery, sample_rules, sample_verbs
from gramarium.fst.exercise import MachineCheck, Requirement, check_machine
from gramarium.fst.inverse import apply_inverse, invert
from gramarium.fst.loading import DEFAULT_MACHINE, MACHINE_NAMES, bundled_machine, load_machine
from gramarium.fst.machine import Machine
from gramarium.fst.machine_text import parse_machine, write_machine
from gramarium.fst.rule_text import Rule, move_rule, read_rules
from gramarium.fst.search import Transduction, apply
from gramarium.fst.tracing import Fork, LivePath, Route, Step, Trace, trace
from gramarium.fst.word_lists import CheckedWord, ListCheck, ListedWord, check_words, read_word_list

__all__ = [
    "DEFAULT_MACHINE",
    "ING_STAGES",
    "MACHINE_NAMES",
    "Analysis",
    "AttFiles",
    "Cascade",
    "CascadeRun",
    "CheckedWord",
    "Choice",
    "Comparison",
    "Diagram",
    "EmptyCycle",
    "Example",
    "Fork",
    "ListCheck",
    "ListedWord",
    "LivePath",
    "Machine",
    "MachineCheck",
    "NamedState",
    "Requirement",
    "Route",
    "Rule",
    "RuleStep",
    "Step",
    "Trace",
    "Transduction",
    "analyse",
    "apply",
    "apply_inverse",
    "bundled_machine",
    "check_machine",
    "check_words",
    "compare",
    "compile_rules",
    "draw",
    "example",
    "gallery",
    "invert",
    "load_machine",
    "move_rule",
    "parse_att",
    "parse_machine",
    "read_rules",
    "read_word_list",
    "sample_rules",
    "sample_verbs",
    "trace",
    "write_att",
    "write_dot",
    "write_machine",
]
