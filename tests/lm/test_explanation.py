import re
from math import fsum

import pytest
from pytest import approx

import gramarium
from gramarium import corpora
from samples import COURSE_MODELS, SAM, SMOOTHERS

TINY = corpora.load("tiny-train")


def evaluate_tex(tex):
    """Reads a typeset formula back as arithmetic."""
    text = re.sub(r" \\cdot 10\^\{(-?\d+)\}", r"e\1", tex.replace("{,}", ""))
    text = text.replace(r"\times", "*").replace(r"\frac", "").replace("}{", ")/(")
    return eval(text.replace("{", "(").replace("}", ")"))


@pytest.mark.parametrize("name", [*SMOOTHERS, *COURSE_MODELS, "mle", "stupid-backoff"])
@pytest.mark.parametrize("word", ["mat", "dog", "york", "zebra"])
def test_the_typeset_numbers_give_the_probability(name, word):
    model = gramarium.train(TINY, name)
    why = model.explain(word, "on the")
    assert why.probability == model.probability(word, "on the")
    assert why.steps[0].result.value == approx(why.probability, rel=1e-12)
    assert fsum([why.floor_supplied, *(step.supplied for step in why.steps)]) == approx(
        why.probability
    )
    for step in why.steps:
        for formula in (step.kept, step.passed, step.result):
            assert evaluate_tex(formula.numbers) == approx(formula.value, rel=1e-3)


def test_a_discounting_step_reads_like_the_textbook():
    step = gramarium.train(SAM, "bigram-ad", discounts=0.5).explain("am", "I").steps[0]
    assert (step.kept.symbols, step.kept.numbers) == (r"\frac{c - D}{N}", r"\frac{2 - 0.5}{3}")
    assert step.passed.numbers == r"\frac{0.5 \times 2}{3}"
    assert {each.tex: each.value for each in step.symbols} == {"c": 2, "D": 0.5, "N": 3, "T": 2}


def test_a_zero_names_its_ngram_and_offers_the_cure():
    assert "“Sam do”" in gramarium.train(SAM, "bigram").explain("do", "Sam").why_zero
    why = gramarium.train(SAM, "bigram-kn").explain("zebra", "I")
    assert why.offers_threshold and "threshold of 2" in why.why_zero
    assert gramarium.train(SAM, "bigram-kn", min_count=2).probability("zebra", "I") > 0


def test_asking_for_next_words_leaves_the_model_as_it_was():
    model = gramarium.train(TINY, "kneser-ney")
    first = model.next_words("on the")
    assert model.next_words("zebra") == model.next_words("zebra")
    assert model.next_words("on the") == first


def test_next_words_are_the_likeliest_and_account_for_everything():
    model = gramarium.train(TINY, "witten-bell")
    found = model.next_words("on the", 3)
    ranked = sorted((model.probability(word, "on the") for word in model.vocabulary), reverse=True)
    assert [each.probability for each in found.words] == ranked[:3]
    assert found.remainder == approx(1 - sum(ranked[:3]))
    # "on the" is followed by mat twice, rug and fence: N = 4 and T = 3.
    assert (found.words[0].word, found.words[0].by_order[3]) == ("mat", approx(2 / 7))


@pytest.mark.parametrize("name", ["kneser-ney", "add-k", "katz", "mle"])
def test_the_next_words_of_a_tiny_vocabulary_add_up_to_one(name):
    listed = gramarium.train("hi", name, 2).next_words("hi", 10)
    assert "<s>" not in [each.word for each in listed.words]
    assert sum(each.probability for each in listed.words) == pytest.approx(1)
