import re
import subprocess
import sys
from itertools import product

import pytest

from gramarium.errors import InputError
from gramarium.fst import (
    apply,
    apply_inverse,
    bundled_machine,
    compare,
    compile_rules,
    move_rule,
    parse_machine,
    sample_rules,
    write_machine,
)


def test_the_word_after_each_rule():
    steps = compile_rules(sample_rules().text).run("fox").steps
    assert [(step.rule.name, *step.outputs, step.changed) for step in steps] == [
        ("add the suffix", "fox+s", True),
        ("y to ie", "fox+s", False),
        ("insert e", "fox+es", True),
        ("drop the boundary", "foxes", True),
    ]


def test_the_composed_rules_equal_the_machine_written_as_states():
    composed = parse_machine(write_machine(compile_rules(sample_rules().text).machine))
    assert compare(composed, bundled_machine("plural")).verdict == "proved"
    assert apply_inverse(composed, "cities", ["city", "cat"]).outputs == ("city",)


def test_order_matters():
    feeding = "a -> b\n# a comment\nb -> c"
    assert apply(compile_rules(feeding).machine, "abж").outputs == ("ccж",)
    assert apply(compile_rules(move_rule(feeding, 1, 0)).machine, "abж").outputs == ("bcж",)


@pytest.mark.parametrize(
    ("rule", "word", "output"),
    [
        ("a+ -> b", "caaac", "cbc"),
        ("a → b / c _ , _ #", "caaa", "cbab"),
        (r"\. -> \/", "a.b", "a/b"),
        (". -> _ / a _", "aéb", "ab"),
        ("a -> ∅", "cat", "ct"),
        (r"\ε -> e / (# | l) _", "εlεε", "eleε"),
        ("$^rewrite(a:b)", "aa", "bb"),
    ],
)
def test_rules(rule, word, output):
    assert apply(compile_rules(rule).machine, word).outputs == (output,)


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ("a -> b / $nasal _", r"class \$nasal is not defined"),
        ("a -> b / vowel _", r"Write \$vowel"),
        ("a -> b / $vowel_c", "space on each side"),
        ("a -> b / c", "marks the place"),
        ("a -> b # note", "comment on a line of its own"),
        ("e -> _ / _ # # drop a final e", "comment on a line of its own"),
        ("$nasal = [mn] # and no other", "comment on a line of its own"),
        ("a -> ε", "Write _ for nothing"),
        ("a b", "Expected a rule"),
        ("a -> (b", "parenthesis"),
        ("a -> b<2.0>", "Weights"),
        ("a -> .", "any letter"),
        ("[.,] -> b", "full stop"),
        (r"a -> \#", "edge of the word"),
        ("a{9999} -> b", "more than 50 repeats"),
        ("$^exec('x')", 'Function "exec" not defined'),
    ],
)
def test_an_error_names_its_line(rule, message):
    with pytest.raises(InputError, match=message) as caught:
        compile_rules(f"$vowel = [aeiou]\n{rule}")
    assert caught.value.line == 2


def test_pyfoma_is_needed_only_for_rules():
    program = """
import sys
sys.modules["pyfoma"] = None
from gramarium import fst
print(fst.apply(fst.load_machine(), "tie"))
fst.compile_rules("a -> b")
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout == "tie ==> tying\n"
    assert "InputError: Rewrite rules need pyfoma" in done.stderr


@pytest.mark.parametrize(
    ("context", "pattern"),
    [
        ("_ .", "a(?=.)"),
        (". . _", "(?<=..)a"),
        ("_ [^ac] #", "a(?=[^ac]$)"),
        ("$other _", "(?<=[^c])a"),
        ("_ (. - c) .", "a(?=[^c].)"),
    ],
)
def test_wildcards_match_letters_but_not_the_edge_of_the_word(context, pattern):
    machine = compile_rules(f"$other = [^c]\na -> b / {context}").machine
    for length in range(5):
        for word in map("".join, product("acx", repeat=length)):
            assert apply(machine, word).outputs == (re.sub(pattern, "b", word),)
