import json
from collections import Counter
from itertools import pairwise
from math import exp, log, log2
from random import Random

import pytest

from gramarium import InputError, corpora
from gramarium.exercises.answers import parse_answer
from gramarium.lm.catalogue import KINDS

TRAIN, TEST = corpora.load("tiny-train"), corpora.load("tiny-test") + "the zebra sat\n"


def student(model, mistake=None, train=TRAIN, test=TEST):
    """The assignment, written the way a student would, with one thing wrong."""
    lines = [line.split() for line in train.splitlines()]
    raw = Counter(word for line in lines for word in line)
    vocab = {word for word, count in raw.items() if count > (mistake != "no unk")}
    end = [] if mistake in ("no end", "no end, by c(w)") else ["</s>"]

    def marked(line, unk=True):
        return ["<s>", *(w if w in vocab or not unk else "UNK" for w in line), *end]

    sentences = [marked(line) for line in lines]
    unigrams = Counter(w for s in sentences for w in s[mistake != "start counted" :])
    bigrams = Counter(pair for s in sentences for pair in pairwise(s))
    size = {"size + 1": len(unigrams) + 1, "raw size": len(raw) + 1}.get(mistake, len(unigrams))
    n = Counter(bigrams.values())
    d = n[1] / (n[1] + 2 * n[2])

    def lower(w):
        if mistake == "plain unigram":
            return unigrams[w] / unigrams.total()
        if model == "bigram-kn" and mistake != "laplace":
            return sum(pair[1] == w for pair in bigrams) / len(bigrams)
        return (unigrams[w] + 1) / (unigrams.total() + size)

    def p(v, w):
        after = [count for pair, count in bigrams.items() if pair[0] == v]
        if model == "laplace-unigram" or not after:
            return lower(w)
        return (max(bigrams[v, w] - d, 0) + d * len(after) * lower(w)) / (
            unigrams[v] if mistake == "no end, by c(w)" and v != "<s>" else sum(after)
        )

    tests = [marked(line.split(), mistake != "test not mapped") for line in test.splitlines()]
    if mistake == "test preprocessed":
        counts = Counter(test.split())
        lines = [
            [w if counts[w] > 1 else "UNK" for w in line.split()] for line in test.splitlines()
        ]
        tests = [marked(line, unk=False) for line in lines]
    pairs = [list(pairwise(s)) for s in tests]
    if mistake == "end unscored":
        pairs = [each[:-1] for each in pairs]
    logs = [[(log2 if mistake == "bases" else log)(p(*pair)) for pair in each] for each in pairs]
    if mistake == "per sentence":
        return sum(exp(-sum(each) / len(each)) for each in logs) / len(logs)
    tokens = sum(map(len, tests if mistake == "start in N" else logs))
    return exp(-sum(map(sum, logs)) / tokens)


@pytest.fixture
def diagnose(cli, write):
    def run(model, value, train=TRAIN, test=TEST):
        paths = write("train", train), write("test", test)
        _, out, verdict = cli("diagnose", *paths, "--model", model, "--perplexity", value, "--json")
        result = json.loads(out)
        return result["correct"], " ".join(result["causes"]), verdict

    return run


@pytest.mark.parametrize("model", ["laplace-unigram", "bigram-ad", "bigram-kn"])
def test_a_right_number_is_right(diagnose, model):
    assert diagnose(model, student(model))[:2] == (True, "")
    assert diagnose(model, f"{student(model):.2f}")[0]


@pytest.mark.parametrize(
    ("model", "mistake", "cause"),
    [
        ("laplace-unigram", "start counted", "<s> was counted as a word"),
        ("bigram-ad", "start counted", "<s> was counted as a word"),
        ("bigram-kn", "start in N", "<s> was counted in N"),
        ("laplace-unigram", "no end", "</s> was left out"),
        ("bigram-ad", "no end", "</s> was left out"),
        ("bigram-kn", "no end", "</s> was left out"),
        ("bigram-ad", "no end, by c(w)", "</s> was left out"),
        ("bigram-kn", "no end, by c(w)", "</s> was left out"),
        ("bigram-ad", "test preprocessed", "rare in the test text"),
        ("bigram-kn", "end unscored", "</s> was not scored"),
        ("bigram-ad", "bases", "taken in base 2 and undone in base e"),
        ("laplace-unigram", "size + 1", "vocabulary size"),
        ("bigram-ad", "raw size", "before rare words"),
        ("bigram-ad", "no unk", "Rare training words"),
        ("bigram-ad", "test not mapped", "Test words outside"),
        ("bigram-ad", "plain unigram", "backed off to the unsmoothed unigram"),
        ("bigram-kn", "laplace", "backed off to the add-one unigram"),
        ("bigram-kn", "per sentence", "per sentence"),
    ],
)
def test_each_mistake_is_named(diagnose, model, mistake, cause):
    correct, causes, verdict = diagnose(model, student(model, mistake))
    assert not correct and cause in causes and "One known mistake" in verdict


@pytest.mark.parametrize(
    ("model", "value", "correct", "words"),
    [
        ("unigram", "6.2544778697", True, "counted as empty sentences"),
        ("unigram", "6.1368250747", True, "blank lines skipped"),
        ("unigram", "7.005015214", False, "only ever context"),
        ("laplace-unigram", "7.0856426988", False, "only ever context"),
        ("unigram", "7.2237390648", False, "also scored"),
        ("laplace-unigram", "7.2909206567", False, "also scored"),
    ],
)
def test_the_courses_published_values(shared, diagnose, model, value, correct, words):
    text = (shared / "course/test.txt").read_text()
    found, causes, verdict = diagnose(model, value, text, text)
    assert found == correct and words in (verdict if correct else causes)


def test_either_vocabulary_size_is_right_when_no_word_is_rare(diagnose):
    # "a a" has N = 3, and S is 2 without the unknown word or 3 with it.
    for size, reading in (2, "leaves out"), (3, "includes"):
        value = (3 + size) / (3 * 2) ** 0.5
        correct, _, verdict = diagnose("laplace-unigram", value, "a a", "a")
        assert correct and reading in verdict
        assert reading in diagnose("laplace-unigram", exp(log2(value)), "a a", "a")[1]


def test_several_explanations_or_none(diagnose):
    correct, causes, verdict = diagnose("bigram-ad", f"{student('bigram-ad'):.0f}")
    assert correct and causes and "type more" in verdict
    correct, causes, verdict = diagnose("bigram-ad", "123.456789")
    assert (correct, causes) == (False, "") and "no single mistake" in verdict
    assert diagnose("bigram", "inf")[0]


@pytest.mark.parametrize(
    "typed", ["0.375", " 3 / 8 ", "0,375", ".38", "3.75E-1", "3.75 × 10^−1", "1.5/4"]
)
def test_numbers_as_people_type_them(typed):
    assert parse_answer(typed).fits(0.375) and not parse_answer(typed).fits(0.39)


@pytest.mark.parametrize(
    ("typed", "cause"), [("1,234", "could be"), ("1/0", "zero"), ("nan", "not a")]
)
def test_unclear_numbers_are_refused(typed, cause):
    with pytest.raises(InputError, match=cause):
        parse_answer(typed)


def test_rounding_is_judged_under_every_reading(diagnose):
    # With the blank line as a sentence, P(a) = P(</s>) = 1/2; without, the perplexity is 1.89.
    assert "last digit" in diagnose("unigram", "1.9999", "a a\n\n", "a a\n\n")[2]


@pytest.mark.parametrize("model", [name for name in KINDS if KINDS[name].gives_probabilities])
def test_every_mistake_can_be_tried_on_every_model(diagnose, model):
    random = Random(model)
    for words in ("ab", "abcd", "abcdefghijkl"):
        lines = [" ".join(random.choices(words, k=random.randint(1, 4))) for _ in range(12)]
        correct, _, verdict = diagnose(model, "-7.123456", "\n".join(lines), "a b z\nz a")
        assert not correct and "not right" in verdict
