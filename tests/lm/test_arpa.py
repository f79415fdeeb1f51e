import pytest
from pytest import approx

import gramarium
from gramarium import InputError, Tokenizer, corpora
from samples import SAM, SMOOTHERS

FILE = """\\data\\
ngram 1=4
ngram 2=2

\\1-grams:
-99\t<s>\t-0.5
-1\t</s>
-0.5\ta
-2\t<unk>

\\2-grams:
-0.25\t<s> a
-0.75\ta a

\\end\\
"""


@pytest.mark.parametrize(
    "name", [*SMOOTHERS, "laplace-unigram", "bigram-ad", "bigram-kn", "unigram"]
)
def test_a_saved_model_loads_with_the_same_probabilities(name, tmp_path):
    model = gramarium.train(corpora.load("tiny-train"), name, min_count=2)
    model.save_arpa(tmp_path / "m.arpa")
    loaded = gramarium.load_arpa(tmp_path / "m.arpa")
    for context in ("<s>", "<s> the", "on the", "sat the", "zebra zebra", "new york"):
        for word in model.vocabulary:
            assert loaded.probability(word, context) == approx(model.probability(word, context))


@pytest.mark.parametrize(
    "saved",
    [
        FILE,
        "\ufeff" + FILE.replace("\n", "\r\n"),
        "Made by some toolkit, whose \\data\\ follows\n\n" + FILE.replace("\t", "  ") + "trailer",
        FILE.replace("ngram 1=4", "ngram  1 =   4 ")
        .replace("\n\n", "\n")
        .replace("<unk>", "<UNK>"),
        FILE.replace("-99", "-inf").replace("-0.75", "-7.5E-01").replace("\ta\n", "\ta\t0\n"),
        FILE.replace("2=2", "2=2\nngram 3=0")
        .replace("2=2", "2=3")
        .replace("-0.75", "-9 <s> <s>\n-0.75"),
    ],
)
def test_files_as_toolkits_write_them(saved, write):
    model = gramarium.load_arpa(write("m.arpa", saved))
    # a has no backoff weight, so its log weight is 0.
    assert model.probability("</s>", "a") == approx(10**-1)
    assert model.probability("zebra", "<s>") == approx(10**-2.5)
    assert model.perplexity("a a") == approx(10 ** (2 / 3))


def test_a_pruned_file_may_lack_a_shorter_context(write):
    pruned = FILE.replace("2=2", "2=2\nngram 3=1").replace(
        "\\end", "\\3-grams:\n-0.1 a <unk> a\n\\end"
    )
    assert gramarium.load_arpa(write("m.arpa", pruned)).probability("a", "a z") == approx(10**-0.1)


@pytest.mark.parametrize(
    ("damaged", "message"),
    [
        ("hello", "not an ARPA file"),
        (FILE.replace("-0.5\ta", "x\ta"), "Line 8: .*not a number"),
        (FILE.replace("-0.5\ta", "0.5\ta"), "Line 8: .*impossible"),
        (FILE.replace("-0.5\ta", "nan\ta"), "Line 8: .*impossible"),
        (FILE.replace("a a", "a b"), "Line 13: “b” is not among"),
        (FILE.replace("a a", "a"), "Line 13: Expected"),
        (FILE.replace("a a", "<s> a"), "Line 13: .*twice"),
        (FILE.replace("2=2", "2=3"), "Line 15: .*promises 3"),
        (FILE.replace("\\end\\\n", ""), "Line 15: .*cut short"),
    ],
)
def test_damage_is_named_with_its_line(damaged, message, write):
    with pytest.raises(InputError, match=message):
        gramarium.load_arpa(write("m.arpa", damaged))


@pytest.mark.parametrize(
    ("name", "options", "reason"),
    [
        ("mle", {}, "probability 0"),
        ("bigram", {"min_count": 2}, "probability 0"),
        ("bigram-kn", {}, "probability 0"),
        ("interpolated", {"weights": (0.5, 0.5, 1)}, "probability 0"),
        ("stupid-backoff", {}, "not probabilities"),
        ("katz", {"tokenizer": Tokenizer(unit="char")}, "space"),
    ],
)
def test_a_model_that_arpa_cannot_hold_is_refused_and_nothing_is_lost(name, options, reason, write):
    path = write("m.arpa", "earlier work")
    with pytest.raises(InputError, match=reason):
        gramarium.train(SAM, name, **options).save_arpa(path)
    assert path.read_text() == "earlier work"


def test_a_token_with_a_space_in_it_is_refused(tmp_path):
    with pytest.raises(InputError, match="holds a space"):
        gramarium.train([["new york", "is"]], order=2).save_arpa(tmp_path / "m.arpa")
