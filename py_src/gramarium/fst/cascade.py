"""Rewrite rules in cascade. pyfoma compiles them, and only this module imports it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from gramarium.errors import InputError
from gramarium.fst.limits import MAX_STATES, check_limit
from gramarium.fst.lines import blaming
from gramarium.fst.machine import Machine
from gramarium.fst.rule_text import Rule, read_definitions
from gramarium.fst.search import MAX_OUTPUTS, apply
from gramarium.fst.symbol_arcs import IDENTITY, UNKNOWN, SymbolArc, from_symbol_arcs
from gramarium.progress import report

# Editing or moving one rule should not compile the others again.
_remembered: dict[tuple[str, ...], tuple[Any, Machine]] = {}
_MAX_REMEMBERED = 100


@dataclass(frozen=True)
class RuleStep:
    rule: Rule
    outputs: tuple[str, ...]
    changed: bool
    truncated: bool


@dataclass(frozen=True)
class CascadeRun:
    word: str
    steps: tuple[RuleStep, ...]
    """The word after each rule."""


class Cascade:
    def __init__(self, rules: list[Rule], compiled: list[tuple[Any, Machine]]) -> None:
        self.rules = tuple(rules)
        self._compiled = compiled

    def run(self, word: str) -> CascadeRun:
        words: tuple[str, ...] = (word,)
        steps = []
        truncated = False
        for rule, (_, machine) in zip(self.rules, self._compiled, strict=True):
            results = [apply(machine, each) for each in words]
            outputs = tuple(dict.fromkeys(each for result in results for each in result.outputs))
            truncated |= len(outputs) > MAX_OUTPUTS or any(each.truncated for each in results)
            steps.append(RuleStep(rule, outputs[:MAX_OUTPUTS], outputs != words, truncated))
            words = outputs[:MAX_OUTPUTS]
        return CascadeRun(word, tuple(steps))

    @cached_property
    def machine(self) -> Machine:
        """All the rules composed into one."""
        composed = self._compiled[0][0]
        for done, (rule, _) in enumerate(self._compiled[1:]):
            report("Composing the rules", done, len(self.rules) - 1)
            composed = _pyfoma().re("$earlier @ $rule", {"earlier": composed, "rule": rule})
            check_limit(len(composed.states), MAX_STATES, "states in the composed machine")
        return _to_machine(composed)


def compile_rules(text: str) -> Cascade:
    classes, rules = read_definitions(text)
    if not rules:
        raise InputError("There are no rules. Add one, such as: y -> i e / _ s #")
    _pyfoma()  # Its absence is no line's fault.
    defined: dict[str, Any] = {}
    for each in classes:
        with blaming(each.line):
            defined[each.name] = _compile(each.expression, defined)
    if len(_remembered) > _MAX_REMEMBERED:
        _remembered.clear()
    compiled = []
    for done, rule in enumerate(rules):
        report("Compiling the rules", done, len(rules))
        key = (rule.expression, *(f"{each.name}={each.expression}" for each in classes))
        if key not in _remembered:
            with blaming(rule.line):
                transducer = _compile(rule.expression, defined)
                _remembered[key] = (transducer, _to_machine(transducer))
        compiled.append(_remembered[key])
    return Cascade(rules, compiled)


def _pyfoma() -> Any:
    try:
        from pyfoma import FST
    except ImportError:
        raise InputError(
            "Rewrite rules need pyfoma. Install it with: pip install pyfoma==1.1.1"
        ) from None
    return FST


def _compile(expression: str, classes: dict[str, Any]) -> Any:
    # pyfoma parses the text itself and calls only its own operators; nothing is evaluated.
    try:
        return _pyfoma().re(expression, classes)
    except SyntaxError as error:
        informative = any(word in error.msg for word in ("parenthes", "quote", "defined", "must"))
        problem = error.msg if informative else "An operator lacks something to work on."
    except (ValueError, TypeError, AttributeError, IndexError, KeyError):
        problem = "Its parts do not fit together."
    raise InputError(f"pyfoma cannot compile this. {problem} To use a sign as a letter, write \\+")


def _to_machine(compiled: Any) -> Machine:
    def symbol(label: str) -> str:
        return {".": UNKNOWN, r"\.": "."}.get(label, label)

    numbers = {compiled.initialstate: 0}
    states = [compiled.initialstate]
    arcs = []
    weights = [state.finalweight for state in compiled.finalstates]
    for state in states:
        # pyfoma keeps sets, and sorting them gives the same diagram every time.
        for label, transition in sorted(state.all_transitions(), key=lambda pair: pair[0]):
            if transition.targetstate not in numbers:
                numbers[transition.targetstate] = len(states)
                states.append(transition.targetstate)
            pair = (IDENTITY,) * 2 if label == (".",) else (symbol(label[0]), symbol(label[-1]))
            arcs.append(SymbolArc(numbers[state], numbers[transition.targetstate], *pair))
            weights.append(transition.weight)
    if any(weights):
        raise InputError("Weights are not supported. Remove the weight in angle brackets.")
    finals = [numbers[state] for state in compiled.finalstates if state in numbers]
    return from_symbol_arcs(arcs, 0, finals, map(symbol, compiled.alphabet))
