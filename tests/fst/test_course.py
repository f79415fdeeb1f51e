"""The CS447 interface, and the machine that it builds."""

import random
import re
from string import ascii_lowercase

import pytest

from fst.brute_force import words
from gramarium.courses.cs447_fst import FST, buildFST
from gramarium.errors import InputError
from gramarium.fst import apply, apply_inverse, bundled_machine, check_machine, parse_machine


def by_the_rules(verb):
    if verb.endswith("ie"):
        return verb[:-2] + "ying"
    if re.search("[^aeio]e$", verb):
        return verb[:-1] + "ing"
    if re.search("(^|[^aeiou])[aeiou][nptr]$", verb) and not verb.endswith(("en", "er")):
        return verb + verb[-1] + "ing"
    return verb + "ing"


def test_the_machine_follows_a_plain_statement_of_the_rules():
    chance = random.Random(0)
    verbs = words(2, ascii_lowercase)[1:] + words(4, "aeiuybnrt")[1:]
    verbs += ["".join(chance.choices(ascii_lowercase, k=8)) for _ in range(2000)]
    machine = buildFST().machine()
    for verb in verbs:
        result = apply(machine, verb)
        assert (result.outputs, result.ambiguous) == ((by_the_rules(verb),), False)


def test_the_machine_keeps_the_assignments_limits():
    check = check_machine(buildFST().machine(), bundled_machine("course-ing"))
    assert (check.passed, check.comparison.verdict) == (True, "proved")


def test_the_courses_verbs_print_as_in_its_answer_file(shared, capsys):
    buildFST().parseInputFile(shared / "course/360verbs.txt")
    answers = (shared / "course/360verbsCorrect.txt").read_text()
    assert capsys.readouterr().out.splitlines() == answers.splitlines()


def test_dying_has_three_sources():
    machine = bundled_machine("course-ing")
    assert set(apply_inverse(machine, "dying").outputs) == {"die", "dye", "dy"}
    assert apply_inverse(machine, "dying", ["Die", "dye", "day"]).outputs == ("die", "dye")


@pytest.fixture
def fst():
    fst = FST("begin")
    fst.addState("middle")
    fst.addState("end", True)
    return fst


def test_each_kind_of_transition(fst, capsys, tmp_path):
    fst.addSetTransition("begin", set("ab"), "begin")
    fst.addSelfTransition("begin", "c", "begin")
    fst.addSetToStringTransition("begin", "de", "<>", "begin")
    fst.addSetEpsilonTransition("begin", ["f"], "begin")
    fst.addEpsilonTransition("begin", "middle")
    fst.addTransition("middle", "", "!", "end")
    (tmp_path / "words").write_text("abcdef\n\n z \n")
    fst.parseInputFile(tmp_path / "words")
    assert (
        capsys.readouterr().out
        == "abcdef ==> abc<><>!\nz ==> FAIL\n### 0.5 ( 1 out of 2 ) parsed\n"
    )
    fst.printFST()
    assert apply(parse_machine(capsys.readouterr().out), "fad").outputs == ("a<>!",)


def test_two_paths_are_never_glued_together(fst, capsys):
    fst.addTransition("begin", "a", "x", "end")
    fst.addTransition("begin", "a", "y", "end")
    for _ in range(2):
        fst.addSelfTransition("begin", "b", "end")
    assert [fst.parseInput(word) for word in "abc"] == [True, True, False]
    assert capsys.readouterr().out == "a ==> x | y\nb ==> b (by more than one path)\nc ==> FAIL\n"


def test_a_cycle_of_empty_arcs_ends(fst, capsys):
    fst.addSelfTransition("begin", "a", "end")
    fst.addTransition("end", "", "x", "end")
    assert fst.parseInput("a")
    assert re.fullmatch(r"a ==> a \| ax \| axx .* \(unbounded\)\n", capsys.readouterr().out)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("begin", "ie", "y", "end"), "at most one character"),
        (("begin", "a", "a", "nowhere"), "no state called 'nowhere'"),
        (("begin", {"a"}, "a", "end"), "use addSetTransition"),
    ],
)
def test_a_bad_transition_is_refused(fst, arguments, message):
    with pytest.raises(InputError, match=message):
        fst.addTransition(*arguments)
