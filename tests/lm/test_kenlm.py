import re
import subprocess
from random import Random

import pytest
from pytest import approx

import gramarium
from gramarium import Trainer, corpora
from peers import kenlm_program
from samples import SAM, SMOOTHERS

ALICE = [" ".join(s) for s in corpora.BUNDLED["alice"].tokenizer.sentences(corpora.load("alice"))]
TEXTS = {
    "alice": ("\n".join(ALICE[:-100]) + "\n", "\n".join(ALICE[-100:]) + "\n"),
    "tiny": (corpora.load("tiny-train"), corpora.load("tiny-test") + "the zebra sat\n"),
    "sam": (SAM, SAM + "Sam likes ham\n"),
}
for seed in range(3):
    random = Random(seed)
    lines = [
        " ".join(random.choices("aaabbcdefg", k=random.randint(1, 9))) + "\n" for _ in range(60)
    ]
    TEXTS[f"random{seed}"] = "".join(lines[:50]), "".join(lines[50:])


def run_kenlm(name, *arguments, text):
    program = kenlm_program(name) or pytest.skip("KenLM is not built; run scripts/peers.py")
    command = [program, *map(str, arguments)]
    return subprocess.run(command, input=text, capture_output=True, text=True, check=True)


def kenlm_perplexity(path, text):
    summary = run_kenlm("query", "-v", "summary", path, text=text).stdout
    return float(re.search(r"including OOVs:\s(\S+)", summary)[1])


@pytest.fixture(scope="module")
def reviews_trainer(reviews):
    return Trainer(reviews[0])


@pytest.mark.parametrize(
    ("order", "perplexities", "discounts"),
    [
        (5, (271.63510, 290.17308), (0.972493, 1.57901, 1.41677)),
        (3, (277.65851, 295.67864), (0.869135, 1.21236, 1.33911)),
        (2, (319.06582, 343.67763), (0.761953, 1.08774, 1.38097)),
    ],
)
def test_kenlms_published_values(reviews_trainer, reviews, order, perplexities, discounts):
    model = reviews_trainer.train("modified-kneser-ney", order)
    assert [model.perplexity(test) for test in reviews[1:]] == approx(perplexities, rel=1e-5)
    rule = model.fitted[order].rule
    assert (rule.d1, rule.d2, rule.d3) == approx(discounts, rel=1e-5)


def test_kenlms_value_on_three_sentences():
    assert gramarium.train(SAM, order=2).perplexity(SAM) == approx(2.578309, rel=1e-5)


def test_tuning_beats_kenlm_by_one_and_a_half_percent(reviews_trainer, reviews):
    model = reviews_trainer.train("modified-kneser-ney", 5, tune=True)
    assert model.perplexity(reviews[1]) < 271.63510 * 0.985
    assert model.perplexity(reviews[2]) < 290.17308 * 0.985


@pytest.mark.parametrize("order", range(2, 7))
@pytest.mark.parametrize("name", TEXTS)
def test_we_agree_with_kenlm_and_load_its_files(name, order, write):
    train, test = TEXTS[name]
    built = run_kenlm("lmplz", "-o", order, "-S", "50M", "--discount_fallback", text=train)
    path = write("kenlm.arpa", built.stdout)
    theirs = kenlm_perplexity(path, test)
    assert gramarium.load_arpa(path).perplexity(test) == approx(theirs, rel=1e-5)

    printed = re.findall(r"^\d+ \d+ D1=(\S+) D2=(\S+) D3\+=(\S+)", built.stderr, re.MULTILINE)
    discounts = [float(value) for row in printed for value in row]
    assert gramarium.train(train, order=order, discounts=discounts).perplexity(test) == approx(
        theirs, rel=1e-5
    )
    # KenLM's quirk can shift the lower orders' discounts, but never the top order's.
    ours = gramarium.train(train, order=order)
    top = ours.fitted[order].rule
    assert [top.d1, top.d2, top.d3] == approx(discounts[-3:], rel=1e-5)
    if name == "alice":
        assert ours.perplexity(test) == approx(theirs, rel=1e-5)


@pytest.mark.parametrize(
    ("name", "order"), [*((n, 3) for n in SMOOTHERS), ("bigram-ad", 2), ("katz", 6)]
)
@pytest.mark.parametrize("text", ["tiny", "random0"])
def test_kenlm_loads_our_files_and_gives_our_perplexity(name, order, text, tmp_path):
    train, test = TEXTS[text]
    model = gramarium.train(train, name, order)
    model.save_arpa(tmp_path / "ours.arpa")
    assert kenlm_perplexity(tmp_path / "ours.arpa", test) == approx(
        model.perplexity(test), rel=1e-5
    )
