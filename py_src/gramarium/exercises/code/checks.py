"""Comparing a student's code with ours on many inputs, and finding the smallest that fails."""

import random
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from math import isclose
from time import monotonic
from typing import Any

from gramarium.exercises.code.guard import CrashError, Guard

Data = list[list[str]]
Names = dict[str, Any]

_SHRINKING_SECONDS = 3
_CONFIRMATIONS = 4
_SHOWN = 600
_CRASH_CAUSES: dict[type, str] = {
    NotImplementedError: "This part is not written yet.",
    ZeroDivisionError: "A total is 0 here. What should happen when nothing was seen?",
    KeyError: "Something that training never saw is looked up. Its count is 0.",
    NameError: "Check the spelling of that name, and that it is defined before it is used.",
}


@dataclass(frozen=True)
class Probe:
    """An expression to evaluate with the student's code and with ours."""

    expression: str
    # Causes that fit a wrong value, given that value and the names that our own run made.
    causes: Callable[[Any, Names], Iterable[str]] = lambda got, ours: ()
    # For random results: says what is wrong with the value, in place of comparing it.
    judge: Callable[[Any, Names], str | None] | None = None


@dataclass(frozen=True)
class Case:
    setup: str
    probes: Sequence[Probe]


@dataclass(frozen=True)
class Mismatch:
    input: str  # Python that shows the fault
    expected: str = ""
    got: str = ""
    error: str = ""
    line: int | None = None
    causes: list[str] = field(default_factory=list)
    is_runaway: bool = False


def same(got: Any, expected: Any) -> bool:
    if isinstance(expected, float):
        return isinstance(got, int | float) and isclose(got, expected, rel_tol=1e-9, abs_tol=1e-300)
    if isinstance(expected, list | tuple):
        alike = isinstance(got, type(expected)) and len(got) == len(expected)
        return alike and all(map(same, got, expected))
    return bool(got == expected)


def fitting(wrong: Mapping[str, Callable[[Names], Any]]) -> Callable[[Any, Names], Iterator[str]]:
    """Causes from a table of what each mistake would have given."""

    def causes(got: Any, ours: Names) -> Iterator[str]:
        for cause, mistaken in wrong.items():
            try:
                if same(got, mistaken(ours)):
                    yield cause
            except (ZeroDivisionError, ValueError):
                continue  # That mistake would have crashed on this input.

    return causes


def crashed(shown: str, crash: CrashError) -> Mismatch:
    cause = _CRASH_CAUSES.get(crash.kind)
    if crash.kind is ValueError and ("math domain" in str(crash) or "positive input" in str(crash)):
        cause = "That is the logarithm of 0. Handle a probability of 0 before taking logs."
    causes = [cause] if cause else []
    return Mismatch(shown, "", "", str(crash), crash.line, causes, crash.is_runaway)


def try_case(guard: Guard, reference: Names, case: Case) -> Mismatch | None:
    theirs, ours, shown = reference | guard.namespace, dict(reference), case.setup
    exec(case.setup, ours)
    random.seed(0)
    try:
        guard.run(lambda: exec(case.setup, theirs))
        for probe in case.probes:
            shown = f"{case.setup}\n{probe.expression}"
            got = guard.run(partial(eval, probe.expression, theirs))
            if probe.judge:
                if fault := guard.run(partial(probe.judge, got, ours)):
                    return Mismatch(shown, causes=[fault])
            elif not guard.run(partial(same, got, expected := eval(probe.expression, ours))):
                causes = ["Nothing was returned."] if got is None else list(probe.causes(got, ours))
                return Mismatch(shown, repr(expected)[:_SHOWN], repr(got)[:_SHOWN], causes=causes)
    except CrashError as crash:
        return crashed(shown, crash)
    return None


def _smaller(data: Data) -> Iterator[Data]:
    for n, tokens in enumerate(data):
        yield data[:n] + data[n + 1 :]
        for at in range(len(tokens)):
            yield [*data[:n], tokens[:at] + tokens[at + 1 :], *data[n + 1 :]]


def smallest_failure(
    inputs: Iterable[Data],
    make_case: Callable[[Data], Case | None],
    attempt: Callable[[Case], Mismatch | None],
) -> tuple[int, Mismatch | None]:
    """How many inputs pass first, and the first failure with all that it can do without removed.

    `make_case` gives None for data on which the assignment leaves the answer open.
    """
    cases = [(data, make_case(data)) for data in sorted(inputs, key=lambda d: sum(map(len, d)))]
    outcomes = ((data, attempt(case)) for data, case in cases if case)
    passed = 0
    for data, failure in outcomes:
        if not failure:
            passed += 1
            continue
        deadline, candidates = monotonic() + _SHRINKING_SECONDS, _smaller(data)
        while not failure.is_runaway and monotonic() < deadline:
            if (candidate := next(candidates, None)) is None:
                break
            if (case := make_case(candidate)) and (again := attempt(case)):
                failure, candidates = again, _smaller(candidate)
        if failure.got and failure.causes:
            larger = (other for _, other in outcomes if other and other.got)
            failure = _confirmed(failure, islice(larger, _CONFIRMATIONS))
        return passed, failure
    return passed, None


def _confirmed(failure: Mismatch, others: Iterable[Mismatch]) -> Mismatch:
    """On a tiny input many mistakes give the same value by chance; the real one fits them all."""

    def kind(cause: str) -> str:
        return re.sub(r"\d", "", cause)

    causes = failure.causes
    for other in others:
        causes = [cause for cause in causes if kind(cause) in map(kind, other.causes)]
    return replace(failure, causes=causes)


def random_inputs(lists: Sequence[int], longest: int, count: int = 40) -> Iterator[Data]:
    """Seeded, with few enough distinct words that some repeat and some do not."""
    source = random.Random(0)
    for _ in range(count):
        sizes = [source.randint(1, longest) for _ in range(source.choice(lists))]
        yield [source.choices("aaaabbbccdef", k=size) for size in sizes]
