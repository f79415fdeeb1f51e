"""The general spelling rules of each form. The first that fits a verb's ending applies."""

from string import ascii_lowercase
from typing import NamedTuple

ALPHABET = ascii_lowercase + "àâäæçèéêëîïñôöœûü'’-"
CLASSES = {"V": "aeiou", "C": "bcdfghjklmnpqrstvwxyz"}


class SpellingRule(NamedTuple):
    name: str
    endings: str
    """Alternatives, apart by |. In each, a space separates the sets of letters, V and C are
    vowels and consonants, and a leading # stands for the word's start and any consonants."""
    add: str
    drop: str = ""
    doubles: bool = False


def _doubling(suffix: str) -> list[SpellingRule]:
    finals = "bdfgklmnprstvz"
    return [
        SpellingRule(
            "double the consonant after the only vowel",
            f"# V {finals} | # q u V {finals} | # C y {finals}",
            suffix,
            doubles=True,
        ),
        SpellingRule("keep the g of -alog, -ilog and -olog single", "aio l o g", suffix),
        # Spelling does not show stress, so the entries overrule this guess for known verbs.
        SpellingRule(
            "double the consonant of an ending that is usually stressed",
            "C V bfgkpvz | C aeou d | C ai m | C u nrt | C i r | C a nt",
            suffix,
            doubles=True,
        ),
        SpellingRule("add k after a final c", "C V c", "k" + suffix),
    ]


_PAST = [
    SpellingRule("add -d after e", "e", "d"),
    SpellingRule("change -y to -ied", "C y | q u y", "ied", drop="y"),
    *_doubling("ed"),
    SpellingRule("add -ed", "", "ed"),
]
RULES = {
    "ing": [
        SpellingRule("change -ie to -ying", "i e", "ying", drop="ie"),
        SpellingRule("keep the e of -ee, -oe and -ye", "eoy e", "ing"),
        SpellingRule("drop the final e", "C e | u e", "ing", drop="e"),
        *_doubling("ing"),
        SpellingRule("add -ing", "", "ing"),
    ],
    "past": _PAST,
    "participle": _PAST,
    "s": [
        SpellingRule("double s or z after the only vowel", "# V sz | q u i z", "es", doubles=True),
        SpellingRule("add -es after a hiss", "sxz | cs h", "es"),
        SpellingRule("change -y to -ies", "C y | q u y", "ies", drop="y"),
        SpellingRule("add -s", "", "s"),
    ],
}
FORMS = tuple(RULES)
