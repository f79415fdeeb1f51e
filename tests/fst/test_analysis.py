"""Analysis over all inputs, and the checks of the exercise."""

from gramarium.fst import analyse, bundled_machine, check_machine, compare, example, parse_machine


def machine(*arcs, finals="t"):
    return parse_machine("\n".join(["start s", f"final {finals}", *arcs]))


def names(states):
    return [state.name for state in states]


def test_useless_states_and_empty_cycles():
    analysis = analyse(machine("s -> t a", "lost -> t a", "s -> u b", "u -> v _ : x", "v -> u _"))
    assert names(analysis.unreachable) == ["lost"]
    assert names(analysis.dead) == ["u", "v"]
    assert [(names(each.states), each.writes) for each in analysis.empty_cycles] == [
        (["u", "v"], True)
    ]
    assert analysis.ambiguity == "unambiguous"


def test_determinism():
    assert analyse(machine("s -> t [ab]", "s -> s [^ab]")).deterministic
    choice = analyse(machine("s -> t [ab]", "s -> t z", "s -> s [^az]")).choice
    assert (choice.state.name, choice.letter, choice.arcs) == ("s", "b", ("a0", "a2"))


def loops(*lengths):
    """Accepts a's in any multiple of one of the lengths."""
    arcs = [f"s -> {n}.1 a" for n in lengths]
    arcs += [f"{n}.{at} -> {n}.{(at + 1) % n} a" for n in lengths for at in range(n)]
    return machine(*arcs, finals=" ".join(f"{n}.0" for n in lengths))


def test_ambiguity_that_no_sample_of_short_words_would_find():
    assert analyse(loops(17, 19)).ambiguous_word == "a" * 17 * 19


def test_a_difference_that_no_sample_of_short_words_would_find():
    chain = [f"{n} -> {n + 1} a" for n in range(1, 60)]
    finals = "t " + " ".join(map(str, range(1, 61)))
    late = machine("s -> 1 a", *chain, "60 -> t a : b", "t -> t a", finals=finals)
    assert compare(late, machine("s -> t a", "t -> t a")).got.word == "a" * 61


def test_machines_that_write_at_different_times_are_proved_equal():
    early = machine("s -> s a : x", "s -> t b : _")
    late = machine("s -> u a : _", "u -> u a : x", "u -> t b : x", "s -> t b : _")
    assert compare(early, late).verdict == "proved"


def test_machines_with_several_outputs_are_only_checked():
    either = machine("s -> t a : x", "s -> t a : y", "s -> t [b-z]")
    comparison = compare(either, either)
    assert (comparison.verdict, comparison.checked_length) == ("checked", 3)


def test_letters_that_neither_machine_names_are_compared_too():
    assert compare(machine("s -> t any : a"), machine("s -> t any")).verdict == "different"


def test_a_wrong_machine_gets_a_shortest_word_and_its_trace():
    check = check_machine(
        bundled_machine("ing-drop-e"), bundled_machine("ing-ie-to-y"), min_length=3
    )
    assert not check.passed
    assert check.comparison.got.outputs == ("aieing",)
    assert check.comparison.expected.outputs == ("aying",)
    assert check.trace.result.word == "aie"


def test_right_outputs_do_not_excuse_a_broken_limit():
    text = example("course-ing").text + "stem -> end z\nstates " + " ".join(map(str, range(19)))
    check = check_machine(parse_machine(text), bundled_machine("course-ing"))
    assert [each.name for each in check.requirements if not each.met] == ["states", "one-path"]
    assert (check.comparison.verdict, check.trace.result.word) == ("proved", "z")


def test_a_wide_deterministic_machine_is_analysed_in_full():
    table = machine(*(f"s -> s {chr(0x4E00 + n)} : x{n}" for n in range(5000)), finals="s")
    analysis = analyse(table)
    assert (analysis.deterministic, analysis.ambiguity) == (True, "unambiguous")
