"""Machines as short text. docs/reference/transducers.md describes the format."""

import re
from dataclasses import replace

from gramarium.errors import InputError
from gramarium.fst.arcs import COPY, NOTHING, Arc, Writes
from gramarium.fst.letters import ANY, Letters
from gramarium.fst.limits import MAX_ARCS, check_limit
from gramarium.fst.lines import blaming, numbered_lines
from gramarium.fst.machine import Builder, Machine
from gramarium.fst.notation import (
    CHARACTER,
    NOTHING_SIGN,
    check_not_epsilon,
    escape,
    spell_letters,
    spell_writes,
    unescape,
)

VERSION = 1
MAX_CLASS = 5_000

_WORD = r"(?:\\.|(?!->)[^\s\\\#:()\[\]=])+"
_TOKEN = re.compile(
    rf"(?P<comment>\#.*)|\((?:\\.|[^\\)])*\)|\[(?:\\.|[^\\\]])*\]|->|[:=]|{_WORD}|(?P<stray>\S)"
)
_ARC_FORM = "An arc looks like: from -> to  e : ing"


def parse_machine(text: str) -> Machine:
    parser = _Parser()
    for number, line in numbered_lines(text, "The machine"):
        with blaming(number):
            if tokens := _tokens(line):
                parser.read(tokens)
    if parser.start is None:
        raise InputError("The machine has no start state. Add a line such as: start begin")
    return parser.builder.build(parser.start, ignores_case=parser.ignores_case)


def _tokens(line: str) -> list[str]:
    tokens = []
    for match in _TOKEN.finditer(line):
        if stray := match["stray"]:
            raise InputError(f"This {stray} has no partner. For the sign itself, write \\{stray}")
        if not match["comment"]:
            tokens.append(match[0])
    return tokens


class _Parser:
    def __init__(self) -> None:
        self.builder = Builder()
        self.classes = {ANY.name: ANY}
        self.start: int | None = None
        self.ignores_case = False

    def read(self, tokens: list[str]) -> None:
        match tokens:
            case [source, "->", target, *label]:
                self._add_arc(self._state(source), self._state(target), label)
            case ["class", name, "=", *terms] if terms:
                self._add_class(name, terms)
            case ["start", name] if self.start is None:
                self.start = self._state(name)
            case ["final", *names] if names:
                self.builder.finals.update(self._states(names))
            case ["states", *names]:
                self._states(names)
            case ["ignore", "case"]:
                self.ignores_case = True
            case ["version", number] if re.fullmatch(r"[1-9]\d{0,8}", number):
                if int(number) > VERSION:
                    raise InputError(
                        f"This machine is in version {number} of the format, and this Gramarium "
                        f"reads version {VERSION}. Update Gramarium."
                    )
            case _ if "->" in tokens:
                raise InputError(f"The arrow needs one state on each side. {_ARC_FORM}")
            case ["start", *_]:
                raise InputError("A machine has exactly one start state.")
            case ["class", *_]:
                raise InputError("A class looks like: class vowel = [aeiou]")
            case _:
                raise InputError(
                    f"Expected an arc, or start, final or class with a name. {_ARC_FORM}"
                )

    def _state(self, token: str) -> int:
        if not re.fullmatch(_WORD, token):
            raise InputError(f"{token} cannot name a state. {_ARC_FORM}")
        return self.builder.state(unescape(token))

    def _states(self, tokens: list[str]) -> list[int]:
        names = (re.sub(r"(?<!\\),$", "", token) for token in tokens)
        return [self._state(name) for name in names if name]

    def _add_class(self, name: str, terms: list[str]) -> None:
        if len(name) < 2 or not name.isidentifier():
            raise InputError(
                f"{name} cannot name a class. Use a word of two letters or more, such as vowel."
            )
        if name in self.classes:
            raise InputError(f"The class {name} is already defined.")
        self.classes[name] = replace(self._letters(terms), name=name)

    def _add_arc(self, source: int, target: int, label: list[str]) -> None:
        rule = unescape(label.pop()[1:-1]).strip() if label and label[-1][0] == "(" else ""
        colon = label.index(":") if ":" in label else len(label)
        terms = label[:colon]
        if not terms:
            raise InputError(f"Say what the arc reads, or _ for nothing. {_ARC_FORM}")
        reads = None if terms == [NOTHING_SIGN] else self._letters(terms)
        writes = NOTHING if reads is None else COPY
        if colon < len(label):
            writes = _writes(label[colon + 1 :])
        if reads is None and len(writes) > 1:
            raise InputError("* writes the letter that was read, but this arc reads nothing.")
        if reads is not None and reads.open and len(writes) > 2:
            raise InputError("An open class can be copied only once. List the letters to repeat.")
        self.builder.arcs.append(Arc(source, target, reads, writes, rule))
        check_limit(len(self.builder.arcs), MAX_ARCS, "arcs in the machine")

    def _letters(self, terms: list[str]) -> Letters:
        if terms[-1] in ("+", "-"):
            raise InputError(f"Letters must follow {terms[-1]}. For the sign, write \\{terms[-1]}")
        letters = Letters.of("")
        subtracting = False
        for term in terms:
            if term in ("+", "-"):
                subtracting = term == "-"
            else:
                letters = letters - self._term(term) if subtracting else letters | self._term(term)
        if not letters:
            raise InputError(f"{' '.join(terms)} holds no letter.")
        is_named = any(term in self.classes for term in terms)
        return replace(letters, name=" ".join(terms) if is_named else "")

    def _term(self, term: str) -> Letters:
        if term in self.classes:
            return self.classes[term]
        if term[0] == "[":
            return _bracketed(term[1:-1])
        if term in ("*", NOTHING_SIGN) or not re.fullmatch(_WORD, term):
            raise InputError(
                f"{term} does not belong here. Write any for every letter, or put \\ before a sign."
            )
        check_not_epsilon(term)
        if len(unescape(term)) > 1:
            raise InputError(
                f"The class {term} is not defined. Define it above this line, or write [{term}] "
                "for one of these letters: an arc reads one letter at a time."
            )
        return Letters.of(unescape(term))


def _bracketed(inside: str) -> Letters:
    members = [each for each in CHARACTER.findall(inside.removeprefix("^")) if not each.isspace()]
    listed: set[str] = set()
    place = 0
    while place < len(members):
        is_range = place + 2 < len(members) and members[place + 1] == "-"
        first, last = unescape(members[place]), unescape(members[place + 2 * is_range])
        if first > last:
            raise InputError(f"The range {first}-{last} runs backwards.")
        check_limit(len(listed) + ord(last) - ord(first) + 1, MAX_CLASS, "letters in the class")
        listed.update(map(chr, range(ord(first), ord(last) + 1)))
        place += 3 if is_range else 1
    return Letters(frozenset(listed), open=inside.startswith("^"))


def _writes(tokens: list[str]) -> Writes:
    if len(tokens) != 1 or not re.fullmatch(_WORD, tokens[0]):
        raise InputError(
            "After the colon, write the output without spaces: letters, * for the letter that "
            "was read, or _ for nothing."
        )
    if tokens[0] == NOTHING_SIGN:
        return NOTHING
    check_not_epsilon(tokens[0])
    pieces: list[list[str]] = [[]]
    for character in CHARACTER.findall(tokens[0]):
        if character == "*":
            pieces.append([])
        else:
            pieces[-1].append(unescape(character))
    return tuple(map("".join, pieces))


def write_machine(machine: Machine) -> str:
    """Text that `parse_machine` reads back as the same machine."""
    if any(arc.guesses for arc in machine.arcs):
        raise InputError("An inverse that guesses letters cannot be written as machine text.")
    names = [escape(name, "\\#:()[]=>, ") for name in machine.names]
    classes: dict[Letters, str] = {}
    for arc in machine.arcs:
        if arc.reads and arc.reads != ANY and arc.reads.name.isidentifier():
            classes.setdefault(arc.reads, arc.reads.name)

    lines = [f"version {VERSION}"]
    if machine.ignores_case:
        lines.append("ignore case")
    lines += [f"class {name} = {spell_letters(letters)}" for letters, name in classes.items()]
    lines += ["", f"start {names[machine.start]}"]
    mentioned = {machine.start, *machine.finals, *(end for arc in machine.arcs for end in arc[:2])}
    for keyword, states in ("final", machine.finals), ("states", {*range(len(names))} - mentioned):
        if states:
            lines.append(" ".join([keyword, *(names[state] for state in sorted(states))]))
    lines.append("")
    for arc in machine.arcs:
        reads = NOTHING_SIGN
        if arc.reads is not None:
            reads = classes.get(arc.reads) or spell_letters(arc.reads)
        line = f"{names[arc.source]} -> {names[arc.target]}  {reads}"
        if arc.writes != COPY:
            line += f" : {spell_writes(arc.writes) or NOTHING_SIGN}"
        if arc.rule:
            line += "  (" + escape(arc.rule, "\\()") + ")"
        lines.append(line)
    return "\n".join(lines) + "\n"
