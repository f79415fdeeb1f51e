from collections import Counter
from math import inf

import pytest
from pytest import approx

from gramarium import InputError
from gramarium.courses import cs447

MODELS = [
    cs447.UnigramModel,
    cs447.SmoothedUnigramModel,
    cs447.BigramModel,
    cs447.SmoothedBigramModelAD,
    cs447.SmoothedBigramModelKN,
]


def corpus(text):
    return [line.split() for line in text.splitlines()]


def test_the_courses_test_script_values(shared):
    text = cs447.preprocess(cs447.readFileToCorpus(shared / "course/test.txt"))
    models = [model(text) for model in MODELS]
    assert [model.getCorpusPerplexity(text) for model in models] == approx(
        [6.2544778697, 6.3196272719, 2.0771150367, 2.4298397460, 2.4030098871], abs=1e-10
    )
    assert [
        model.getSentenceProbability(["<s>", "I", "UNK", "</s>"]) for model in models
    ] == approx([0.00384, 0.0036730946, 0, 0.0017699418, 0.0015170370], abs=1e-10)
    assert models[3]._model.rules[1].discount == approx(0.4)
    assert cs447.UnigramModel(text[:2]).getCorpusPerplexity(text[:2]) == approx(6.1368250747)


@pytest.fixture(scope="module")
def prepared(reviews):
    train = cs447.preprocess(corpus(reviews[0]))
    vocab = {word for sentence in train for word in sentence}
    return train, [cs447.preprocessTest(vocab, corpus(test)) for test in reviews[1:]]


@pytest.mark.parametrize(
    ("model", "expected"),
    list(
        zip(
            MODELS,
            [
                (628.6696007, 612.2628560),
                (631.5562305, 615.3626468),
                (inf, inf),
                (215.9194723, 226.4316181),
                (206.9975992, 217.2449444),
            ],
            strict=True,
        )
    ),
)
def test_perplexities_on_the_reviews(prepared, model, expected):
    trained = model(prepared[0])
    assert [trained.getCorpusPerplexity(test) for test in prepared[1]] == approx(expected, abs=1e-7)


def test_statistics_of_the_reviews(prepared):
    model = cs447.SmoothedBigramModelAD(prepared[0])._model
    assert model.counts.table(1).followers("").total == 748_530
    assert model.vocabulary.size == 19_466
    assert model.counts.table(2).counts_of_counts[0] == 246_589
    assert model.rules[1].discount == approx(0.7287791624, abs=1e-10)


def test_preprocessing_changes_the_corpus_in_place(write):
    text = cs447.readFileToCorpus(write("t.txt", "a b a\r\n\r\nc a\r\n"))
    assert cs447.preprocess(text) is text
    assert text == corpus("<s> a UNK a </s>\n<s> </s>\n<s> UNK a </s>")
    test = corpus("a z")
    assert cs447.preprocessTest({"a"}, test) is test
    assert test == corpus("<s> a UNK </s>")


def test_s_leaves_out_unk_when_no_word_is_rare():
    model = cs447.SmoothedUnigramModel(cs447.preprocess(corpus("a a")))
    assert model.getSentenceProbability(["<s>", "a", "</s>"]) == approx(3 / 5 * 2 / 5)
    assert "UNK" not in {word for _ in range(200) for word in model.generateSentence()}


def test_unigram_dist():
    dist = cs447.UnigramDist(cs447.preprocess(corpus("a a b")), seed=1)
    assert [dist.prob(word) for word in ("a", "UNK", "</s>", "<s>", "z")] == [0.5, 0.25, 0.25, 0, 0]
    assert Counter(dist.draw() for _ in range(4000))["a"] == approx(2000, abs=130)


def test_the_discounts_fallback_is_stated():
    with pytest.warns(UserWarning, match="fallback 0.75"):
        cs447.SmoothedBigramModelKN(cs447.preprocess(corpus("a\na")))


@pytest.mark.parametrize("model", MODELS)
def test_sentence_files(model, tmp_path):
    trained = model(cs447.preprocess(corpus("a b a\nb c\na b d")), seed=2)
    trained.generateSentencesToFile(20, tmp_path / "out.txt")
    lines = corpus((tmp_path / "out.txt").read_text())
    assert len(lines) == 20
    for probability, *sentence in lines:
        assert (sentence[0], sentence[-1]) == ("<s>", "</s>")
        assert set(sentence[1:-1]) <= {"a", "b", "UNK"}
        assert float(probability) == approx(trained.getSentenceProbability(sentence), rel=1e-10)


def test_a_string_is_not_a_sentence():
    with pytest.raises(InputError, match="list of tokens"):
        cs447.UnigramModel(corpus("a b")).getSentenceProbability("a b")
