"""Small texts and strategies that many tests share."""

from hypothesis import strategies as st

# Jurafsky and Martin's worked example.
SAM = "I am Sam\nSam I am\nI do not like green eggs and ham\n"

SMOOTHERS = [
    "add-k",
    "interpolated",
    "witten-bell",
    "absolute-discounting",
    "kneser-ney",
    "modified-kneser-ney",
    "katz",
]
COURSE_MODELS = ["unigram", "laplace-unigram", "bigram", "bigram-ad", "bigram-kn"]

sentences = st.lists(st.sampled_from("abcd"), min_size=1, max_size=8)
small_corpora = st.lists(sentences, min_size=2, max_size=12)


def contexts_of(corpus, order):
    """Every context that occurs, and some that do not."""
    found = {("<s>",), ("z",) * (order - 1), ("<s>", "z"), ("d", "d", "a")}
    for sentence in corpus:
        marked = ["<s>", *sentence]
        found |= {tuple(marked[max(0, end - order + 1) : end]) for end in range(1, len(marked) + 1)}
    return sorted(found)
