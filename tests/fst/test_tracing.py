"""Traces and the diagrams that they light."""

import json
import re
from dataclasses import asdict

import pytest

from gramarium.errors import InputError
from gramarium.fst import apply, bundled_machine, draw, invert, parse_machine, trace

TWO_WAYS = """
start s
final t
s -> m  a
m -> t  b : x  (left)
m -> t  b : y  (right)
m -> dead  b
dead -> t  [cd]
"""
EXPONENTIAL = "start s\nfinal s\ns -> s a\ns -> s a : b"


def test_an_ambiguous_word_shows_where_its_paths_part():
    traced = trace(parse_machine(TWO_WAYS), "ab")
    assert [(route.output, route.rules) for route in traced.routes] == [
        ("ax", ("left",)),
        ("ay", ("right",)),
    ]
    assert [(fork.position, fork.state_name, fork.arcs) for fork in traced.forks] == [
        (1, "m", ("a1", "a2"))
    ]
    assert [(path.output, path.fate) for path in traced.steps[2].paths] == [
        ("ax", "accepted"),
        ("ay", "accepted"),
        ("ab", "died"),
    ]


def test_a_rejected_word_shows_where_each_path_died():
    traced = trace(parse_machine(TWO_WAYS), "abzzz")
    assert traced.last_position == 2
    assert {path.state_name: path.reason for path in traced.steps[-1].paths} == {
        "t": "Expected the end of the word, but found “z”.",
        "dead": "Expected [cd], but found “z”.",
    }


def test_exponential_paths_give_a_bounded_and_labelled_answer():
    traced = trace(parse_machine(EXPONENTIAL), "a" * 500)
    assert (traced.result.truncated, traced.result.unbounded) == (True, False)
    assert len(traced.result.outputs) == 100
    assert len(traced.steps[-1].paths) == 24
    assert any("too many paths" in note for note in traced.notes)


def test_the_accepting_path_survives_among_too_many_others():
    chain = "".join(f"\nc{n} -> c{n + 1} _" for n in range(40))
    text = "start go\nfinal c40\ngo -> s _\ns -> s a\ns -> s a : b\ngo -> k _\nk -> k a\nk -> c0 _"
    text += chain
    assert [route.output for route in trace(parse_machine(text), "a" * 9).routes] == ["a" * 9]


@pytest.mark.parametrize(("writes", "unbounded"), [("_", False), ("x", True)])
def test_a_cycle_of_empty_arcs_ends(writes, unbounded):
    traced = trace(parse_machine(f"start s\nfinal s\ns -> t _\nt -> s _ : {writes}"), "")
    assert (traced.result.ambiguous, traced.result.unbounded) == (True, unbounded)
    assert "cycle of empty arcs" in traced.notes[0]


def test_a_long_word_gives_a_small_trace():
    machine, word = bundled_machine("course-ing"), "ab" * 4999 + "op"
    traced = trace(machine, word)
    assert traced.routes[0].output == word + "ping"
    assert [traced.steps[0].position, traced.steps[-1].position] == [9801, 10_000]
    assert len(json.dumps(asdict(traced))) < 500_000
    assert trace(machine, word[:1000], first=7).steps[0].position == 7


def test_a_word_past_the_limit_is_refused():
    with pytest.raises(InputError, match="more than 100,000 letters"):
        apply(bundled_machine("course-ing"), "a" * 100_001)


@pytest.mark.parametrize("name", ["course-ing", "english-ing"])
@pytest.mark.parametrize(("word", "backwards"), [("overrun", False), ("tying", True)])
def test_everything_in_a_trace_is_on_the_diagram(name, word, backwards):
    machine = invert(bundled_machine(name)) if backwards else bundled_machine(name)
    traced = trace(machine, word)
    diagram = draw(machine, traced)
    used = {each for step in traced.steps for path in step.paths for each in (path.state, path.arc)}
    assert used - {None} <= set(re.findall(r'id="(\w+)"', diagram.dot))
    assert diagram.states_drawn <= 60
    assert bool(diagram.note) == (diagram.arcs_drawn < diagram.arcs)


def test_names_stay_text_in_the_diagram():
    dot = draw(parse_machine(r'start <b>"&lt;\\N' + "\nx -> x \\ε : _")).dot
    assert r'label="<b>\"&amp;lt;\\N"' in dot
    assert r'label="\\ε:ε"' in dot
