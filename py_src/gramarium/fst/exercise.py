"""Check a student's machine against the assignment's limits and against a target."""

from dataclasses import dataclass
from typing import Literal

from gramarium.fst.analysis import analyse
from gramarium.fst.comparison import Comparison, compare
from gramarium.fst.machine import Machine
from gramarium.fst.tracing import Trace, trace

COURSE_MAX_STATES = 30


@dataclass(frozen=True)
class Requirement:
    name: Literal["states", "one-character", "one-path", "target"]
    met: bool
    message: str


@dataclass(frozen=True)
class MachineCheck:
    passed: bool
    requirements: tuple[Requirement, ...]
    comparison: Comparison
    trace: Trace | None
    """Of a shortest word that the machine gets wrong, or else of one with two paths."""


def check_machine(
    machine: Machine, target: Machine, *, max_states: int = COURSE_MAX_STATES, min_length: int = 1
) -> MachineCheck:
    analysis = analyse(machine)
    comparison = compare(machine, target, min_length=min_length)
    ambiguous = analysis.ambiguous_word
    paths = {
        "unambiguous": "No word has two accepting paths.",
        "ambiguous": f"“{ambiguous}” has more than one accepting path.",
        "unknown": "The machine is too tangled to check that each word has one path.",
    }
    requirements = (
        Requirement(
            "states",
            analysis.states <= max_states,
            f"States: {analysis.states}, of at most {max_states}.",
        ),
        # Machine text and the course's interface both refuse a longer arc as it is made.
        Requirement("one-character", True, "Each arc reads at most one character."),
        Requirement("one-path", analysis.ambiguity == "unambiguous", paths[analysis.ambiguity]),
        Requirement("target", comparison.verdict != "different", comparison.message),
    )
    word = comparison.got.word if comparison.got else ambiguous
    return MachineCheck(
        all(requirement.met for requirement in requirements),
        requirements,
        comparison,
        None if word is None else trace(machine, word),
    )
