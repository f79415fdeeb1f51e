from collections import Counter
from math import sqrt
from random import Random

import pytest
from hypothesis import given
from pytest import approx

import gramarium
from gramarium import InputError, corpora
from gramarium.lm.counts import TrainingText
from gramarium.lm.generation import copied_spans
from gramarium.lm.sampling import Shaping, sampler
from gramarium.lm.scoring import probability_text
from gramarium.text.corpus import Corpus
from samples import COURSE_MODELS, SMOOTHERS, sentences, small_corpora

TINY = corpora.load("tiny-train")
DRAWS = 6000


def assert_drawn_at_rates(model, context, rates, shaping=None):
    core = model._core
    draw, ids = sampler(core, Random(1), shaping), core.trim(core.vocabulary.encode(context))
    drawn = Counter(core.vocabulary.decode(draw(ids))[0] for _ in range(DRAWS))
    assert set(drawn) <= {word for word, rate in rates.items() if rate}
    total = sum(rates.values())
    for word, rate in rates.items():
        p = rate / total
        assert abs(drawn[word] - DRAWS * p) <= 4.5 * sqrt(DRAWS * p * (1 - p)) + 1, word


@pytest.mark.parametrize("name", [*SMOOTHERS, *COURSE_MODELS, "mle", "stupid-backoff"])
@pytest.mark.parametrize("context", [["<s>"], ["on", "the"]])
def test_words_come_at_their_scored_rates(name, context):
    model = gramarium.train(TINY, name)
    assert_drawn_at_rates(
        model, context, {w: model.probability(w, context) for w in model.vocabulary}
    )


def test_a_loaded_model_samples_at_its_scored_rates(tmp_path):
    gramarium.train(TINY, "kneser-ney").save_arpa(tmp_path / "m.arpa")
    model = gramarium.load_arpa(tmp_path / "m.arpa")
    rates = {word: model.probability(word, "on the") for word in model.vocabulary}
    assert_drawn_at_rates(model, ["on", "the"], rates)


@pytest.mark.parametrize(
    ("shaping", "rates"),
    [
        (Shaping(temperature=0.5), {"a": 25, "b": 9, "c": 4}),
        (Shaping(top_k=2), {"a": 5, "b": 3}),
        (Shaping(top_p=0.8), {"a": 5, "b": 3}),
        (Shaping(top_p=0.81), {"a": 5, "b": 3, "c": 2}),
        (Shaping(temperature=1e-9), {"a": 1}),
    ],
)
def test_shaping(shaping, rates):
    model = gramarium.train([[word] for word in "aaaaabbbcc"], "bigram")
    assert_drawn_at_rates(model, ["<s>"], rates, shaping)


def test_sentences_stop_at_the_end_marker_and_carry_their_probability():
    model = gramarium.train(TINY, "kneser-ney")
    generated = model.generate(30, seed=4, start="the cat")
    assert generated == model.generate(30, seed=4, start="the cat")
    for sentence in generated:
        assert sentence.tokens[:3] == ["<s>", "the", "cat"]
        assert sentence.tokens.index("</s>") == len(sentence.tokens) - 1
        assert sentence.bits == approx(sum(t.surprisal for t in model.score(sentence.tokens)))


def test_dead_ends_and_the_length_cap_are_reported():
    model = gramarium.train("a " * 500, "bigram")
    assert model.generate(seed=1, start="z")[0].ending == "dead end"
    [capped] = model.generate(seed=1, length_cap=3)
    assert (capped.tokens, capped.ending) == (["<s>", "a", "a", "a"], "length cap")


def test_a_probability_too_small_for_a_float_is_still_printed():
    assert probability_text(2000) == "8.710e-603"


@pytest.mark.parametrize("bad", [{"temperature": 0}, {"top_k": -1}, {"top_p": 1.5}, {"count": 0}])
def test_bad_sampling_options(bad):
    with pytest.raises(InputError, match="must be"):
        gramarium.train(TINY).generate(**bad)


@given(small_corpora, sentences)
def test_copied_spans_are_the_maximal_verbatim_runs(corpus, sentence):
    text = TrainingText(Corpus.of(corpus))
    text.index(2)
    lines, size = ["".join(each) for each in corpus], len(sentence)
    runs = [
        (start, stop)
        for start in range(size)
        for stop in range(start + 3, size + 1)
        if any("".join(sentence[start:stop]) in line for line in lines)
    ]
    maximal = [r for r in runs if not any(o != r and o[0] <= r[0] and r[1] <= o[1] for o in runs)]
    assert copied_spans(text, text.vocabulary.encode(sentence), 3) == maximal
