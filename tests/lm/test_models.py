from math import fsum, inf, isfinite

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import gramarium
from gramarium import InputError, Tokenizer, Trainer, corpora
from gramarium.lm import estimates, index
from gramarium.lm.grid import bigram_grid
from samples import COURSE_MODELS, SAM, SMOOTHERS, contexts_of, small_corpora

CATS = "a b\na b\na c\nb c"  # Unigrams a 3, b 3, c 2, </s> 4, so N = 12; V = 5 with <unk>.


def test_textbook_bigrams():
    model = gramarium.train(SAM, "mle", 2)
    assert model.probability("I", "<s>") == approx(2 / 3)
    assert model.probability("Sam", "am") == approx(1 / 2)
    assert model.probability("do", "I") == approx(1 / 3)


def test_textbook_add_one_and_adjusted_count():
    fillers = [[f"w{n}"] for n in range(1446 - 4)]
    trainer = Trainer([["want", "to"]] * 608 + [["want"]] * (927 - 608) + fillers)
    assert round(trainer.train("mle", 2).probability("to", "want"), 2) == 0.66
    model = trainer.train("add-k", 2, k=1)._core
    [row] = bigram_grid(model, *(model.vocabulary.encode([word]) for word in ("want", "to")))
    assert (round(row.cells[0].probability, 2), round(row.cells[0].adjusted)) == (0.26, 238)
    assert row.taken == approx(927 - 927 * 929 / 2373)


def test_textbook_good_turing():
    n = [1, 3, 1, 1]  # One unseen kind; counts of 1, 1, 1, 2, 3 and 10 make 18.
    assert estimates.good_turing_count(0, n) / 18 == approx(3 / 18)
    assert estimates.good_turing_count(1, n) / 18 == approx(1 / 27)


def test_katz_ratios_give_up_exactly_the_singletons():
    n = [0, 1000, 300, 140, 80, 50, 35]
    ratios = estimates.katz_ratios(n)
    assert ratios[0] == approx((0.6 - 0.21) / (1 - 0.21))
    assert sum((1 - d) * r * n[r] for r, d in enumerate(ratios, 1)) == approx(1000)


@pytest.mark.parametrize(
    ("name", "settings", "seen", "unseen"),
    [
        # P(b | a) and P(a | a); after a come b twice and c once.
        ("mle", {}, 2 / 3, 0),
        ("add-k", {"k": 0.5}, 2.5 / 5.5, 0.5 / 5.5),
        ("interpolated", {"weights": (0.8, 0.6)}, 0.4 + 0.4 * 0.24, 0.4 * 0.24),
        ("witten-bell", {}, 2 / 5 + 2 / 5 * 3.8 / 16, 2 / 5 * 3.8 / 16),
        ("absolute-discounting", {"discounts": 0.5}, 0.5 + 2.9 / 36, 2.9 / 36),
        # Continuation counts: a 1, b 2, c 2, </s> 2.
        ("kneser-ney", {"discounts": 0.5}, 0.5 + 1.9 / 21, 0.9 / 21),
        ("modified-kneser-ney", {"discounts": (0.5, 1, 1.5)}, 1 / 3 + 1.7 / 14, 1.2 / 14),
        # Half of every count stays; unigrams b and c hold 2.5 / 12, and a holds 1.5 / 12.
        ("katz", {"discounts": (0.5,) * 5}, 1 / 3, 0.5 * 1.5 / 9.5),
        ("stupid-backoff", {}, 2 / 3, 0.4 * 3 / 12),
    ],
)
def test_each_rule_by_hand(name, settings, seen, unseen):
    model = gramarium.train(CATS, name, 2, **settings)
    assert (model.probability("b", "a"), model.probability("a", "a")) == approx((seen, unseen))


def test_a_context_at_the_sentence_start_keeps_raw_counts():
    # After <s>: a three times and b once. The continuation unigram of a is 0.9 / 7, as above.
    kneser_ney = gramarium.train(CATS, "kneser-ney", 3, discounts=(0.5, 0.25, 0.9))
    assert kneser_ney.probability("a", "<s>") == approx(2.75 / 4 + 0.5 / 4 * 0.9 / 7)
    assert gramarium.train(CATS, "mle", 4).probability("a", "<s>") == approx(3 / 4)
    assert gramarium.train(CATS, "add-k", 4, k=1).probability("a", "<s>") == approx(4 / 9)


@pytest.mark.parametrize("name", SMOOTHERS)
@given(small_corpora, st.integers(1, 5), st.integers(1, 2), st.booleans())
def test_every_context_sums_to_one_with_no_zero(name, corpus, order, min_count, tune):
    model = gramarium.train([*corpus, list("ab")], name, order, min_count=min_count, tune=tune)
    for context in contexts_of(corpus, order):
        probabilities = [model.probability(word, context) for word in model.vocabulary]
        assert fsum(probabilities) == approx(1, abs=1e-9)
        assert min(probabilities) > 0
        core = model._core
        assert core.distribution(core.trim(core.vocabulary.encode(context)))[1:] == probabilities


@pytest.mark.parametrize("name", [*COURSE_MODELS, "mle"])
@given(small_corpora)
def test_seen_contexts_sum_to_one_without_a_floor(name, corpus):
    model = gramarium.train(corpus, name)
    for sentence in corpus:
        context = ["<s>", *sentence]
        assert fsum(model.probability(word, context) for word in model.vocabulary) == approx(1)


@pytest.mark.parametrize("order", [1, 2, 3, 10])
def test_backoff_on_letters_sums_to_one(order):
    text = "aaaababaaccbacb"
    model = gramarium.train(text, "katz", order, tokenizer=Tokenizer(unit="char"))
    for context in contexts_of([list(text)], order):
        assert fsum(model.probability(word, context) for word in model.vocabulary) == approx(1)


@pytest.mark.parametrize("name", SMOOTHERS)
@pytest.mark.parametrize("order", [1, 2, 3, 4])
def test_an_unknown_word_leaves_perplexity_finite(name, order):
    assert isfinite(gramarium.train("a b", name, order).perplexity("a z"))


def test_start_markers_are_never_scored():
    result = gramarium.train("a b", "mle", 3).evaluate([["<s>", "a", "b", "</s>"]])
    assert (result.perplexity, result.tokens) == (1, 3)


def test_zeros_give_infinity_and_are_named():
    result = gramarium.train(CATS, "bigram").evaluate("b a\nb a c")
    assert (result.perplexity, result.zeros, result.tokens) == (inf, 3, 7)
    assert "“b a”" in result.why_infinite()


def test_a_string_is_understood_or_refused_never_read_by_letter():
    model = gramarium.train(SAM, "mle", 3)
    assert model.probability("Sam", "I am") == model.probability("Sam", ["I", "am"]) == 0.5
    with pytest.raises(InputError, match="list of tokens"):
        gramarium.train(["I", "am", "Sam"])
    with pytest.raises(InputError, match="one token"):
        model.probability("am Sam", "I")


def test_continuation_probability_counts_contexts():
    model = gramarium.train("a x\nb x\nc y\nc y", "bigram-kn")
    assert model.probability("x", "unseen") == approx(2 * model.probability("y", "unseen"))


def test_tiny_text_falls_back_and_says_so():
    top = gramarium.train(SAM, "modified-kneser-ney", 2).fitted[2]
    assert top.fell_back and "0.5, 1, 1.5" in top.source
    assert gramarium.train("a\na", "bigram-ad").fitted[2].rule.discount == 0.75


def test_stupid_backoff_has_no_perplexity():
    with pytest.raises(InputError, match="no perplexity"):
        gramarium.train(SAM, "stupid-backoff").perplexity(SAM)


@pytest.mark.parametrize(
    ("text", "name", "settings", "cause"),
    [
        (" \n", "mle", {}, "empty"),
        ("a", "mle", {"order": 5}, "shorter than the order"),
        (SAM, "mle", {"order": 11}, "from 1 to 10"),
        (SAM, "bigram", {"order": 3}, "always has order 2"),
        (SAM, "nope", {}, "no model called"),
        (SAM, "mle", {"min_count": 0}, "threshold"),
        (SAM, "add-k", {"k": 0}, "above 0"),
        (SAM, "add-k", {"k": float("nan")}, "above 0"),
        (SAM, "katz", {"k": 1}, "no setting"),
        (SAM, "kneser-ney", {"discounts": 1.5}, "at most 1"),
        (SAM, "interpolated", {"weights": (0.5, 0.5)}, "3 orders"),
        ("a b c", "kneser-ney", {"tune": True}, "two sentences"),
    ],
)
def test_bad_input_names_its_cause(text, name, settings, cause):
    with pytest.raises(InputError, match=cause):
        gramarium.train(text, name, **settings)


def test_changing_the_smoother_does_not_recount(monkeypatch):
    sorts, sort = [], index._sorted_windows
    monkeypatch.setattr(index, "_sorted_windows", lambda *args: sorts.append(1) or sort(*args))
    trainer = Trainer(SAM)
    for name in SMOOTHERS + COURSE_MODELS:
        trainer.train(name).perplexity(SAM)
    assert len(sorts) == 1


@pytest.mark.parametrize(
    ("name", "setting", "grid"),
    [
        ("add-k", "k", (0.001, 0.01, 0.1, 1)),
        ("interpolated", "weights", (0.2, 0.4, 0.6, 0.8)),
        ("kneser-ney", "discounts", (0.5, 0.7, 0.8, 0.9)),
    ],
)
def test_estimates_and_tuning_rival_the_best_of_a_grid(name, setting, grid):
    sentences = list(corpora.BUNDLED["alice"].tokenizer.sentences(corpora.load("alice")))
    trainer, test = Trainer(sentences[:-150], min_count=2), sentences[-150:]
    best = min(trainer.train(name, **{setting: value}).perplexity(test) for value in grid)
    assert trainer.train(name).perplexity(test) < best * 1.04
    assert trainer.train(name, tune=True).perplexity(test) < best * 1.01


def test_tuning_leaves_hand_set_values_alone():
    model = gramarium.train(corpora.load("tiny-train"), "kneser-ney", tune=True, discounts=0.3)
    assert [each.rule.discount for each in model.fitted.values()] == [0.3] * 3
