import pytest
from hypothesis import given
from hypothesis import strategies as st

from gramarium.courses.cs447_fst import FST
from gramarium.errors import InputError
from gramarium.fst import (
    ING_STAGES,
    analyse,
    apply,
    bundled_machine,
    check_words,
    gallery,
    parse_machine,
    write_machine,
)


@pytest.mark.parametrize("example", gallery(), ids=lambda example: example.name)
def test_each_example_gets_its_words_right_by_one_path(example):
    machine = parse_machine(example.text)
    checked = check_words(machine, example.words)
    assert checked.correct == len(checked.rows) > 0
    assert analyse(machine).ambiguity == "unambiguous"


def test_each_stage_mends_one_more_verb():
    verbs = "walk,walking\nbake,baking\ntie,tying\nhop,hopping"
    assert [check_words(bundled_machine(name), verbs).correct for name in ING_STAGES] == [
        1,
        2,
        3,
        4,
    ]


def test_binary_increment_adds_one():
    machine = bundled_machine("binary-increment")
    for number in range(300):
        assert apply(machine, f"{number:b}").outputs == (f"{number + 1:b}",)


@pytest.mark.parametrize(
    ("label", "word", "output"),
    [
        (r"\ε:ж", "ε", "ж"),
        ("é", "e\u0301", "é"),
        ("[a-c] - b : <**>  (a rule) # a comment", "c", "<cc>"),
        ("[a-c] - b", "b", None),
        ("any - [ab] + a", "a", "a"),
        ("[^a] : _", "語", ""),
        (r"\# : \*\ \u{9}", "#", "* \t"),
        ("A", "a", None),
    ],
)
def test_labels(label, word, output):
    machine = parse_machine(f"\ufeffstart s\r\n\r\nfinal t\rs->t {label}")
    assert apply(machine, word).outputs == (() if output is None else (output,))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("s -> t vowel", "class vowel is not defined"),
        ("s -> t", "Say what the arc reads"),
        ("s -> ", "one state on each side"),
        ("s -> t [ab", r"This \[ has no partner"),
        ("s -> t [z-a]", "runs backwards"),
        ("s -> t a - a", "holds no letter"),
        ("s -> t a : i n g", "without spaces"),
        ("s -> t _ : *", "reads nothing"),
        ("s -> t any : **", "only once"),
        (r"s -> t [a-\u{10ffff}]", "more than 5,000 letters"),
        ("class V = [ae]", "two letters or more"),
        ("class any = a", "already defined"),
        ("start t", "exactly one start"),
        ("version 2", "Update Gramarium"),
        ("hello", "Expected an arc"),
    ],
)
def test_an_error_names_its_line(line, message):
    with pytest.raises(InputError, match=message) as caught:
        parse_machine(f"start s\n\n{line}\n")
    assert caught.value.line == 3


def test_a_machine_needs_a_start():
    with pytest.raises(InputError, match="no start state"):
        parse_machine("")


def test_a_huge_machine_is_refused():
    with pytest.raises(InputError, match="more than 20,000 states"):
        parse_machine("start 0\nstates " + " ".join(map(str, range(30_000))))


AWKWARD = "ab #:()[]*_=>+-^\\\"'\t\nεé語,"


@given(
    st.text(AWKWARD, min_size=1, max_size=4),
    st.sets(st.sampled_from(AWKWARD), min_size=1),
    st.text(AWKWARD, max_size=3),
)
def test_any_name_and_symbol_can_be_written(name, letters, output):
    fst = FST(name)
    fst.addState("final", True)
    fst.addSetToStringTransition(name, letters, output, "final")
    machine = parse_machine(write_machine(fst.machine()))
    assert machine.names == (name, "final")
    for letter in AWKWARD:
        assert apply(machine, letter).outputs == ((output,) if letter in letters else ())


@given(st.lists(st.sampled_from([*AWKWARD, "->", "class ", "start ", "final ", "\\u{", "s -> s "])))
def test_any_text_is_read_or_refused(pieces):
    try:
        assert parse_machine("start s\n" + "".join(pieces)).names[0] == "s"
    except InputError as error:
        assert error.line is not None


def test_commas_may_separate_final_states():
    machine = parse_machine("start a\nfinal a, b\na -> b x")
    assert [apply(machine, word).outputs for word in ("", "x")] == [("",), ("x",)]


@pytest.mark.parametrize(
    ("label", "cause"), [("ε : x", "for nothing"), ("x : ε", "for nothing"), (r"\u{d800}", "d800")]
)
def test_a_label_that_would_be_misread_is_refused(label, cause):
    with pytest.raises(InputError, match=cause):
        parse_machine(f"start a\na -> a {label}")
