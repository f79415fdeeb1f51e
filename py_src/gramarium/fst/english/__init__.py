"""The inflections of English verbs, in American spelling."""

from gramarium.fst.english.assembly import assemble
from gramarium.fst.english.spelling import FORMS, RULES
from gramarium.fst.examples import read_data
from gramarium.fst.machine import Machine

__all__ = ["FORMS", "english_machine"]


def english_machine(form: str) -> Machine:
    header, *rows = (line.split("\t") for line in read_data("english/entries.tsv").splitlines())
    column = header.index(form)
    entries = {row[0]: row[column] for row in rows if row[column] != "-"}
    return assemble(RULES[form], entries, read_data("english/prefixes.txt").split())
