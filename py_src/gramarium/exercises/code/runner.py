"""One press of Run: load the student's code, check it, and report."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

from gramarium import fst
from gramarium.courses.cs447_fst import FST
from gramarium.exercises.code import cis530_cases, cs447_cases
from gramarium.exercises.code.checks import (
    Case,
    Data,
    Mismatch,
    crashed,
    random_inputs,
    smallest_failure,
    try_case,
)
from gramarium.exercises.code.guard import SECONDS, CrashError, Guard
from gramarium.exercises.code.parts import SHORTEST_VERB, part_named
from gramarium.text.tokenizer import Tokenizer

_OUTPUT_SHOWN = 4_000
_OWN_SENTENCES, _OWN_TOKENS = 12, 20
# Each part's checks, and how many lists of words one of its inputs has.
_STREAM_CHECKS: dict[str, tuple[Callable[[Data], Case | None], int]] = {
    "mle": (cis530_cases.mle, 1),
    "add-gamma": (cis530_cases.add_gamma, 1),
    "ngram-tuples": (cis530_cases.ngram_tuples, 1),
    "ngram-model": (cis530_cases.ngram_model, 2),
    "sweep": (cis530_cases.sweep, 2),
}


@dataclass(frozen=True)
class RunReport:
    correct: bool
    summary: str
    mismatch: Mismatch | None = None
    trace: fst.Trace | None = None
    output: str = ""


def _check_functions(guard: Guard, part: str, text: str) -> RunReport:
    own = [each[:_OWN_TOKENS] for each in islice(Tokenizer().sentences(text), _OWN_SENTENCES)]
    if part in _STREAM_CHECKS:
        (make_case, lists), reference = _STREAM_CHECKS[part], cis530_cases.REFERENCE
        words = [word for sentence in own for word in sentence]
        own = [words] if lists == 1 else [words[: len(words) // 2], words[len(words) // 2 :]]
        inputs = list(random_inputs([lists], 12, 25))
        inputs.append([[]])  # An empty FreqDist, for the parts that take one.
    else:
        make_case, reference = partial(cs447_cases.language_model, part), cs447_cases.REFERENCE
        inputs = list(random_inputs([3, 4, 5], 4))
    inputs += [own] if any(own) else []
    passed, mismatch = smallest_failure(inputs, make_case, partial(try_case, guard, reference))
    if mismatch:
        return RunReport(
            False, "Not yet. This is the smallest failing input that we found.", mismatch
        )
    return RunReport(True, f"Right: your code agrees with ours on all {passed} inputs.")


def _check_transducer(guard: Guard, target: fst.Machine) -> RunReport:
    built = guard.run(lambda: guard.namespace["buildFST"]())
    if not isinstance(built, FST):
        return RunReport(False, "buildFST() must return the FST that it builds.")
    check = fst.check_machine(built.machine(), target, min_length=SHORTEST_VERB)
    unmet = " ".join(each.message for each in check.requirements if not each.met)
    summary = f"Right. {check.comparison.message}" if check.passed else f"Not yet. {unmet}"
    return RunReport(check.passed, summary, trace=check.trace)


def run(
    part: str, source: str, text: str, target: fst.Machine, seconds: float = SECONDS
) -> RunReport:
    guard, defines = Guard(source, seconds), part_named(part).defines
    if part in cs447_cases.CLASSES:
        guard.namespace |= cs447_cases.PROVIDED
    try:
        guard.load()
        if defines not in guard.namespace:
            report = RunReport(False, f"Your code must define {defines}.")
        elif part == "fst":
            report = _check_transducer(guard, target)
        else:
            report = _check_functions(guard, part, text)
    except CrashError as crash:
        report = RunReport(False, "Your code did not finish.", crashed("", crash))
    output = guard.output.getvalue()
    return replace(report, output=output[:_OUTPUT_SHOWN] + "…" * (len(output) > _OUTPUT_SHOWN))
