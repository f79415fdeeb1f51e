"""Rewrite rules as linguists write them, turned into pyfoma's regular expressions."""

import re
from dataclasses import dataclass

from gramarium.errors import InputError
from gramarium.fst.limits import check_limit
from gramarium.fst.lines import LINE_END, blaming, numbered_lines
from gramarium.fst.machine_text import MAX_CLASS
from gramarium.fst.notation import check_not_epsilon

MAX_RULES = 30
MAX_RULE_LENGTH = 500
MAX_REPEAT = 50

_RULE_FORM = "A rule looks like: e -> _ / $consonant _ #"
# Escaped, quoted or bracketed text, in which pyfoma's signs are only letters.
_LITERAL = re.compile(r"\\.|'(?:\\'|[^'])*'|\[(?:\\\]|[^\]])+\]")
_WILDCARD = re.compile(rf"{_LITERAL.pattern}|\.")
# pyfoma marks the word's edges and each change with these, and its wildcards would match them.
_MARKS = "(# | '@<@' | '@>@')"
_EDGE_BETWEEN_LETTERS = re.compile(r"[^\s(|,&-]\s*#\s*[^\s)|,?*]")
_MISPLACED_EDGE = (
    "In a rule # is the edge of the word, so it stands only at the outer end of a context. "
    "Put a comment on a line of its own."
)


@dataclass(frozen=True)
class Rule:
    line: int
    name: str
    text: str
    expression: str
    """What pyfoma compiles."""


def read_definitions(text: str) -> tuple[list[Rule], list[Rule]]:
    """The classes and the rules, each in the order written."""
    classes: list[Rule] = []
    rules: list[Rule] = []
    for number, raw in numbered_lines(text, "The rules"):
        line = raw.strip()
        with blaming(number):
            if line.startswith("#"):
                continue
            _check_size(line)
            _check_literals(line)
            if definition := re.fullmatch(r"\$(\w+)\s*=\s*(.+)", line):
                name, body = definition.groups()
                if name in (each.name for each in classes):
                    raise InputError(f"The class ${name} is already defined.")
                _check_names(body, classes)
                classes.append(Rule(number, name, body, _pattern(body)))
            else:
                named = re.fullmatch(r"(\w(?:(?!->)[\w -])*):\s+(.+)", line)
                name, body = named.groups() if named else (f"Rule {len(rules) + 1}", line)
                rules.append(Rule(number, name.strip(), body, _expression(body)))
                check_limit(len(rules), MAX_RULES, "rules")
    for rule in rules:
        with blaming(rule.line):
            _check_names(rule.text, classes)
    return classes, rules


def read_rules(text: str) -> list[Rule]:
    return read_definitions(text)[1]


def move_rule(text: str, old: int, new: int) -> str:
    """The text with rule number `old`, counted from 0, moved to place `new`."""
    places = [rule.line - 1 for rule in read_rules(text)]
    if not (0 <= old < len(places) and 0 <= new < len(places)):
        raise InputError(f"There are {len(places)} rules, so rule {old} cannot move to {new}.")
    lines = LINE_END.split(text)
    ordered = [lines[place] for place in places]
    ordered.insert(new, ordered.pop(old))
    for place, line in zip(places, ordered, strict=True):
        lines[place] = line
    return "\n".join(lines)


def _masked(text: str) -> str:
    return _LITERAL.sub(lambda literal: "'" * len(literal[0]), text)


def _expression(rule: str) -> str:
    if rule.startswith("$^"):
        return rule
    parts = re.fullmatch(r"(.*?)(?:->|→)([^/]*)(?:/(.*))?", _masked(rule))
    if not parts:
        raise InputError(f"Expected a rule, or a class such as $vowel = [aeiou]. {_RULE_FORM}")
    old, new, context = (rule[slice(*parts.span(group))].strip() for group in (1, 2, 3))
    if not old or not new:
        raise InputError(f"Each side of the arrow needs letters, or _ for nothing. {_RULE_FORM}")
    if "->" in _masked(new) or "->" in _masked(context):
        raise InputError("Put each rule on a line of its own.")
    if parts[3] is not None and "_" not in parts[3]:
        raise InputError(f"After the slash, _ marks the place of the change. {_RULE_FORM}")
    change = f"{_side(old)}:{_side(new)}"
    where = f" / {_pattern(context)}" if context else ""
    # Without these, a rule such as a+ -> b has several outputs. They slow the compiler down.
    flags = "" if len(_masked(old)) == 1 else ", leftmost=True, longest=True"
    return f"$^rewrite({change}{where}{flags})"


def _side(text: str) -> str:
    if "#" in text:
        raise InputError(_MISPLACED_EDGE)
    check_not_epsilon(text)
    return "('')" if text in ("_", "∅") else f"({text})"


def _pattern(text: str) -> str:
    """A context or a class, with wildcards that match letters only."""
    if _EDGE_BETWEEN_LETTERS.search(_masked(text)):
        raise InputError(_MISPLACED_EDGE)
    return _WILDCARD.sub(
        lambda part: f"({part[0]} - {_MARKS})" if part[0].startswith((".", "[^")) else part[0], text
    )


def _check_size(line: str) -> None:
    check_limit(len(line), MAX_RULE_LENGTH, "characters in the line")
    for repeat in re.findall(r"\{[\d,]+\}", _masked(line)):
        check_limit(max(map(int, re.findall(r"\d+", repeat)), default=0), MAX_REPEAT, "repeats")


def _check_literals(line: str) -> None:
    """Refuse what pyfoma would silently read as something else."""
    for literal in _LITERAL.findall(line):
        if "#" in literal:
            raise InputError("In a rule # is always the edge of the word. Use another sign.")
        if literal[0] == "[" and "." in literal:
            raise InputError("A full stop cannot stand in brackets. Write it apart: [,;] | \\.")
        for first, last in re.findall(r"(.)-(.)", literal) if literal[0] == "[" else ():
            check_limit(ord(last) - ord(first), MAX_CLASS, "letters in the class")


def _check_names(text: str, classes: list[Rule]) -> None:
    defined = {each.name for each in classes}
    for sign, name in re.findall(r"(\$?)(?<!\^)\b(\w+)", _masked(text)):
        if sign and name not in defined and name.partition("_")[0] in defined:
            raise InputError(f"The class ${name} is not defined. Put a space on each side of _.")
        if sign and name not in defined:
            raise InputError(f"The class ${name} is not defined. Add a line: ${name} = [...]")
        if not sign and name in defined:
            raise InputError(f"Write ${name} for the class, or \\{name} for these very letters.")
