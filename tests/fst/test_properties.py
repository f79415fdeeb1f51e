"""Search, inversion, tracing, analysis and comparison against brute force."""

import pytest

from fst.brute_force import RandomMachine, words
from gramarium.fst import (
    analyse,
    apply,
    apply_inverse,
    compare,
    parse_att,
    parse_machine,
    trace,
    write_att,
    write_machine,
)

SEEDS = range(300)


def test_search_finds_every_output_and_counts_paths():
    for seed in SEEDS:
        plain = RandomMachine(seed, open_classes=True)
        machine = plain.machine
        for word in words(3, "abz"):
            paths, result = plain.all_paths(word), apply(machine, word, limit=10_000)
            assert set(result.outputs) == set(paths), (seed, word)
            assert result.ambiguous == (len(paths) > 1), (seed, word)
            assert not result.truncated


def test_outputs_are_unbounded_just_when_longer_paths_keep_adding_some():
    unbounded = 0
    for seed in SEEDS:
        plain = RandomMachine(seed, cycles=True)
        if sum(reads == "_" for _, _, reads, _ in plain.arcs) > 2:
            continue
        for word in words(1):
            few, many = (set(plain.paths(word, empty_arcs=most)) for most in (4, 7))
            result = apply(plain.machine, word, limit=5)
            assert result.unbounded == (few != many), (seed, word)
            assert list(map(len, result.outputs[:1])) == sorted(map(len, many))[:1]
            unbounded += result.unbounded
    assert unbounded > 20


def test_the_inverse_finds_every_input():
    candidates = words(3, "abz")
    for seed in SEEDS:
        plain = RandomMachine(seed, open_classes=True)
        machine = plain.machine
        outputs = {word: plain.all_paths(word) for word in candidates}
        for output in words(2, "abz"):
            inputs = {word for word in candidates if output in outputs[word]}
            assert set(apply_inverse(machine, output, candidates).outputs) == inputs, seed
            unfiltered = apply_inverse(machine, output, limit=20)
            if not unfiltered.truncated:
                assert set(unfiltered.outputs) & set(candidates) == inputs, seed


def test_a_trace_keeps_the_accepting_paths_apart():
    for seed in SEEDS:
        plain = RandomMachine(seed)
        for word in words(3):
            traced, paths = trace(plain.machine, word), plain.all_paths(word)
            outputs = sorted(route.output for route in traced.routes)
            assert bool(outputs) == bool(paths), (seed, word)
            assert bool(traced.forks) == (len(paths) > 1), (seed, word)
            if not traced.notes:
                assert outputs == sorted(paths), (seed, word)


@pytest.mark.parametrize("cycles", [False, True])
def test_the_ambiguous_word_is_a_shortest_one(cycles):
    for seed in SEEDS:
        plain = RandomMachine(seed, cycles=cycles)
        found = analyse(plain.machine).ambiguous_word
        first = next((word for word in words(5) if plain.count_paths(word) > 1), None)
        assert (found is None) == (first is None), seed
        if first is not None:
            assert len(found) == len(first), seed
            assert plain.count_paths(found) > 1, seed


def test_comparison_finds_a_shortest_difference():
    verdicts = set()
    for seed in range(200):
        target, changed = RandomMachine(seed), RandomMachine(seed)
        changed.arcs[-1:] = RandomMachine(seed + 1).arcs[:1]
        letters = [each for each in "ab" if any(each in arc[2] for arc in target.arcs)]
        differing = (
            word
            for word in words(4, letters)
            if word and set(changed.all_paths(word)) != set(target.all_paths(word))
        )
        first = next(differing, None)
        if first is None and analyse(target.machine).ambiguity == "ambiguous" and seed > 30:
            continue
        comparison = compare(changed.machine, target.machine)
        verdicts.add(comparison.verdict)
        if first is None:
            assert comparison.got is None or len(comparison.got.word) > 4, seed
        else:
            assert len(comparison.got.word) == len(first), seed
    assert {"proved", "different"} <= verdicts


@pytest.mark.parametrize(
    "round_trip",
    [
        lambda machine: parse_machine(write_machine(machine)),
        lambda machine: parse_att(write_att(machine).att, write_att(machine).symbols),
    ],
    ids=["machine text", "AT&T"],
)
def test_formats_keep_outputs_and_paths(round_trip):
    for seed in SEEDS:
        plain = RandomMachine(seed, open_classes=True)
        machine = round_trip(plain.machine)
        for word in words(2, "abz"):
            paths, result = plain.all_paths(word), apply(machine, word, limit=10_000)
            assert set(result.outputs) == set(paths), (seed, word)
            assert result.ambiguous == (len(paths) > 1), (seed, word)
