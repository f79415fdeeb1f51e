"""How letters, classes and outputs are spelt, in machine text and on diagrams."""

import re
from itertools import groupby
from unicodedata import combining

from gramarium.errors import InputError
from gramarium.fst.arcs import COPY, Arc, Writes
from gramarium.fst.letters import ANY, Letters

NOTHING_SIGN = "_"
SPECIAL = "\\#:()[]*_=>+-ε "
_CODE_POINT = r"\\u\{(?:10|0?[0-9a-fA-F]?)[0-9a-fA-F]{1,4}\}"
CHARACTER = re.compile(rf"{_CODE_POINT}|\\.|.", re.DOTALL)


def escape(text: str, special: str = SPECIAL) -> str:
    return "".join(
        f"\\{letter}" if letter in special else letter if _shows(letter) else _code_point(letter)
        for letter in text
    )


def _shows(letter: str) -> bool:
    # A bare combining mark would join its neighbour when the text is normalised.
    return letter.isprintable() and not combining(letter)


def _code_point(letter: str) -> str:
    return f"\\u{{{ord(letter):x}}}"


def check_not_epsilon(token: str) -> None:
    if token == "ε":
        raise InputError(f"Write {NOTHING_SIGN} for nothing, or \\ε for the Greek letter.")


def unescape(text: str) -> str:
    plain = "".join(
        chr(int(each[3:-1], 16)) if len(each) > 2 else each[-1] for each in CHARACTER.findall(text)
    )
    if re.search("[\ud800-\udfff]", plain):
        raise InputError("The numbers from d800 to dfff are not those of characters.")
    return plain


def spell_letters(letters: Letters, special: str = SPECIAL) -> str:
    if letters == ANY:
        return ANY.name
    if len(letters.listed) == 1 and not letters.open:
        return escape(min(letters.listed), special)
    spelt = []
    for _, run in groupby(enumerate(sorted(letters.listed)), lambda at: ord(at[1]) - at[0]):
        members = [escape(letter, "\\[]^- ") for _, letter in run]
        spelt += members if len(members) < 4 else [members[0], "-", members[-1]]
    return f"[{'^' if letters.open else ''}{''.join(spelt)}]"


def spell_writes(writes: Writes, special: str = SPECIAL) -> str:
    return "*".join(escape(piece, special) for piece in writes)


# A diagram has ε for nothing, as textbooks do, so there the Greek letter is the special one.
_SPECIAL_IN_LABELS = "\\:*[ε "


def letters_label(letters: Letters | None) -> str:
    if letters is None:
        return "ε"
    return letters.name or spell_letters(letters, _SPECIAL_IN_LABELS)


def arc_label(arc: Arc) -> str:
    reads = letters_label(arc.reads)
    if arc.writes == COPY:
        return reads
    return f"{reads}:{spell_writes(arc.writes, _SPECIAL_IN_LABELS) or 'ε'}"
