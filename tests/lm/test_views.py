"""Curves, concordance lines and the classifier."""

from math import inf

from pytest import approx

from gramarium import Tokenizer
from gramarium.lm import curves
from gramarium.lm.classifier import Classifier, labelled_texts, posterior, winner
from gramarium.lm.counts import TrainingText
from gramarium.lm.grid import Occurrence, occurrences
from gramarium.lm.stream import stream_counts
from gramarium.lm.training import ModelSpec
from gramarium.text.corpus import Corpus


def corpus(text):
    return Corpus.read(text, Tokenizer())


def test_perplexity_against_order_by_hand():
    points = curves.against_order(TrainingText(corpus("a b")), ModelSpec("mle"), corpus("b a"), 2)
    assert [(p.x, p.training, p.test) for p in points] == [(1, approx(3), approx(3)), (2, 1, inf)]


def test_every_training_size_uses_the_whole_texts_vocabulary():
    spec = ModelSpec("laplace-unigram")
    half, whole = curves.against_size(TrainingText(corpus("a\nb")), spec, corpus("b"))
    assert (half.x, half.test) == (1, approx((1 / 6 * 2 / 6) ** -0.5))
    assert (whole.x, whole.test) == (2, approx((2 / 8 * 3 / 8) ** -0.5))


def test_perplexity_against_k_by_hand():
    _, points = curves.against_parameter(
        TrainingText(corpus("a")), ModelSpec("add-k", 1), corpus("a")
    )
    assert [p.test for p in points] == approx([(2 + 3 * p.x) / (1 + p.x) for p in points])


def test_ranks_count_rare_words_as_themselves():
    ranks = curves.rank_frequency(TrainingText(corpus("b a a\nc a b"), min_count=2))
    assert [(r.rank, r.word, r.count) for r in ranks] == [(1, "a", 3), (2, "b", 2), (3, "c", 1)]


def test_occurrences_show_the_words_as_written():
    text = TrainingText(corpus("a a\nb a rare"), min_count=2)
    found = Occurrence(2, ["<s>", "b"], ["a", "rare"], ["</s>"])
    assert occurrences(text, text.corpus, ["a", "<unk>"]) == (1, [found])


def test_occurrences_in_a_stream_cross_lines():
    text = TrainingText(corpus("a b\nc d\ne"))
    found = Occurrence(2, ["<s>", "c"], ["d", "</s>", "<s>", "e"], ["</s>"])
    stream = stream_counts(text.vocabulary, text.corpus)
    assert occurrences(stream, text.corpus, ["d", "e"]) == (1, [found])


def test_classifier_by_hand():
    texts = labelled_texts({"x": corpus("a a"), "y": corpus("b c")})
    classifier = Classifier(texts, ModelSpec("laplace-unigram"))
    # Both labels have N = 3 and the shared V = 5, so "a" has 3/8 against 1/8.
    bits = classifier.bits(classifier.models[0].encode(corpus("a"))[0])
    assert posterior(bits) == approx([0.75, 0.25])
    assert classifier.accuracy({"x": corpus("a\nb\nz"), "y": corpus("c")}) == (2, 4)
    assert winner([inf, inf]) is None
