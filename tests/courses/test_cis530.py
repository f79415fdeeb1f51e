import re
from ast import literal_eval
from collections import Counter
from math import inf, log2

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk import ConditionalFreqDist, FreqDist, LidstoneProbDist
from pytest import approx

from gramarium import InputError
from gramarium.courses.cis530 import (
    AddGammaProbDist,
    MLEProbDist,
    NGramModel,
    make_ngram_tuples,
    sweep_smoothing,
)
from gramarium.lm import index

words = st.lists(st.sampled_from(["a", "b", "<s>", "</s>", "<unk>"]), min_size=4, max_size=25)


@pytest.fixture(scope="module")
def assignment(shared):
    return (shared / "assignments/cis530-hw2.txt").read_text()


@pytest.mark.parametrize("counter", [Counter, FreqDist])
def test_estimators(counter):
    counts = counter("aab")
    assert [MLEProbDist(counts).prob(event) for event in "az"] == approx([2 / 3, 0])
    assert [AddGammaProbDist(counts, 4, 0.5).prob(event) for event in "az"] == approx([0.5, 0.1])
    assert MLEProbDist(counter()).prob("a") == 0
    assert AddGammaProbDist(counter(), 4, 0.5).prob("a") == 0.25


def test_the_assignments_window_examples(assignment):
    samples = literal_eval(re.search(r">>> samples = (.*)", assignment)[1])
    calls = re.findall(r">>> make_ngram_tuples\((.*), (\d)\)\n(\[[^\]]*\])", assignment)
    assert len(calls) == 3
    for argument, n, printed in calls:
        found = make_ngram_tuples(samples * argument.count("samples"), int(n))
        # The handout's brackets are unbalanced, so compare the words and the contexts' shape.
        assert [w for h, event in found for w in (*(h or ()), event)] == re.findall(
            r"'(\w+)'", printed
        )
        assert {h if h is None else len(h) for h, _ in found} == {int(n) - 1 or None}


def test_the_assignments_model_example(assignment):
    first, twice, _, last = text = literal_eval(re.search(r">>> words = (.*)", assignment)[1])
    model = NGramModel(text, 2, seed=0)
    assert model.prob((twice,), twice) == 0.5
    assert model.items() == literal_eval(re.search(r">>> model.items\(\)\n(.*)", assignment)[1])
    printed = re.findall(r">>> model.generate.*\n(.*)", assignment)
    generated = {tuple(model.generate(4, (first,))) for _ in range(100)}
    assert generated == {tuple(literal_eval(each)) for each in printed}
    assert (first, twice, last) in generated


@pytest.mark.parametrize(
    ("n", "plain"),
    [
        (1, [0.945816, 1.151242, 1.320444, 1.460816]),
        (2, [8.913407, 10.809549, 12.293471, 13.510732]),
    ],
)
def test_the_assignments_sweep(assignment, n, plain, cli, write):
    train, test = (part.lower() for part in re.findall(r'""([^"]+)""', assignment))
    found = sweep_smoothing((train + " " + test).split(), train.split(), test.split(), n, 1, 4)
    assert [gamma for gamma, _ in found] == [1, 1 / 2, 1 / 3, 1 / 4]
    assert [divergence for _, divergence in found] == approx(plain, abs=1e-6)
    if n == 2:
        _, out, _ = cli("sweep", write("a", train), write("b", test), "--max", 4, "--json")
        weighted = [row["weighted"] for row in literal_eval(out)]
        assert weighted == approx([0.345878, 0.427976, 0.493670, 0.548167], abs=1e-6)


def test_the_sweep_on_the_reviews_counts_once(reviews, monkeypatch):
    sorts, sort = [], index._sorted_windows
    monkeypatch.setattr(index, "_sorted_windows", lambda *args: sorts.append(1) or sort(*args))
    train, test = reviews[0].split(), reviews[1].split()
    found = [divergence for _, divergence in sweep_smoothing(train + test, train, test, 2, 1, 4)]
    assert found == approx([13783.3626, 15043.3138, 15965.4254, 16688.5262], abs=1e-4)
    assert len(sorts) == 2  # The training data and the full data.


@given(words, words, st.integers(1, 4))
def test_model_and_sweep_agree_with_nltks_estimators(train, test, n):
    seen, full, wanted = (
        ConditionalFreqDist(make_ngram_tuples(x, n)) for x in (train, train + test, test)
    )
    model = NGramModel(train, n, train + test, 0.5)
    expected = {
        (h, w): LidstoneProbDist(seen[h], 0.5, full[h].B()).prob(w) for h in full for w in full[h]
    }
    assert {(h, w): p for h, w, p in model.items()} == approx(expected)
    divergence = sum(
        wanted[h].freq(w) * log2(wanted[h].freq(w) / expected[h, w])
        for h in wanted
        for w in wanted[h]
    )
    assert sweep_smoothing(train + test, train, test, n, 2, 2)[0][1] == approx(divergence, abs=1e-9)


def test_unseen_contexts():
    model = NGramModel(list("ab"), 2, list("abxcxd"))
    assert (model.prob(("x",), "c"), model.prob(("q",), "c")) == (0.5, 0)
    assert sweep_smoothing(list("ab"), list("ab"), list("qc"), 2, 1, 1) == [(1, inf)]


def test_generation_counts_the_context_and_stops_at_a_dead_end():
    model = NGramModel(list("abcde"), 3)
    assert model.generate(4, ("a", "b")) == list("abcd")
    assert model.generate(9, ("b", "c")) == list("bcde")
    assert model.generate(9, ("x", "y")) == list("xy")
    assert NGramModel(["a"], 1).generate(3, None) == list("aaa")
    assert NGramModel(list("abcdefghijklmn"), 13).generate(99, tuple("abcdefghijkl"))[-1] == "n"


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: NGramModel(["a", "b"], 2, ["a", "b"]).generate(3, ("a",)), "cannot generate"),
        (lambda: NGramModel("a b", 2), "list of words"),
        (lambda: NGramModel(["a"], 0), "order"),
        (lambda: AddGammaProbDist(Counter("a"), 1, 0), "Gamma"),
        (lambda: sweep_smoothing(["a"], ["a"], ["a"], 1, 0, 3), "range"),
        (lambda: sweep_smoothing(["a"], ["a"], ["a"], 2, 1, 3), "shorter than the order"),
    ],
)
def test_bad_input(call, cause):
    with pytest.raises(InputError, match=cause):
        call()
