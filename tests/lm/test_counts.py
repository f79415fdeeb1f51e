from collections import Counter

import pytest
from hypothesis import given

from gramarium import InputError
from gramarium.lm.budget import check_fits, check_text_fits
from gramarium.lm.counts import TrainingText
from gramarium.text.corpus import BOS, EOS, Corpus
from samples import small_corpora


def plain_counts(text, order, continuation):
    marked = [sentence + EOS for sentence in text.stream.split(EOS)[:-1]]

    def grams(n):
        return [s[i : i + n] for s in marked for i in range(len(s) - n + 1)]

    counts = Counter(grams(order))
    if continuation:
        counts = Counter(gram[1:] for gram in set(grams(order + 1)))
        counts.update(gram for gram in grams(order) if gram[0] == BOS)
    counts.pop(BOS, None)
    return counts


def assert_counts_are_plain(text, order, continuation):
    expected, table = plain_counts(text, order, continuation), text.table(order, continuation)
    histogram = Counter(expected.values())
    assert table.counts_of_counts == [len(expected), *(histogram[r] for r in range(1, 7))]
    found = {}
    for context in {gram[:-1] for gram in expected}:
        followers = table.followers(context)
        word = next(iter(followers.counts())) if context == "" else None
        assert word is None or followers.count(word) == expected[word]
        found |= {context + word: count for word, count in followers.counts().items()}
    assert found == expected


@given(small_corpora)
def test_the_index_agrees_with_plain_counting(corpus):
    text = TrainingText(Corpus.of([*corpus, []]))
    for order in (5, 1, 2, 3, 4):
        for continuation in (True, False):
            assert_counts_are_plain(text, order, continuation)


@pytest.mark.parametrize("types", [253, 254, 65_533, 65_534])
def test_ids_at_each_width_boundary(types):
    words = [str(n) for n in range(types)]
    text = TrainingText(Corpus.of([words, words[-3:], words[-2:] + words[:300]]))
    assert_counts_are_plain(text, 2, continuation=True)


def test_a_job_that_cannot_fit_is_refused_with_what_would():
    with pytest.raises(
        InputError, match=r"tokens would fit at this order, or all of it up to order \d"
    ):
        check_fits(12_000_000, 40_000, 10)


def test_an_oversized_text_is_refused_before_it_is_tokenised():
    # At order 10 a word costs 64 + 4 * (10 * 3 + 4) = 200 bytes, so 1.5 GB holds 7,500,000.
    check_text_fits("a \t b\r\n" * 3_750_000, "word", 10)
    with pytest.raises(InputError, match=r"7,500,002 tokens .* 7,500,000 .* up to order 9"):
        check_text_fits("a \t b\r\n" * 3_750_001, "word", 10)
