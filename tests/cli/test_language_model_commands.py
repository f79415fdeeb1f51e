import json
import subprocess
import sys

import pytest
from pytest import approx

from samples import COURSE_MODELS, SAM


def test_the_default_comparison_on_the_reviews(cli, write, reviews):
    paths = [write(name, text) for name, text in zip(("train", "pos", "neg"), reviews, strict=True)]
    status, out, err = cli("perplexity", *paths, "--json")
    rows = json.loads(out)
    assert status == 0
    assert [row["model"] for row in rows[::2]] == COURSE_MODELS
    assert list(rows[0]) == ["model", "order", "file", "perplexity", "tokens", "unknown", "zeros"]
    assert [(r["perplexity"], r["zeros"], r["tokens"]) for r in rows[4:6]] == [
        (None, 5685, 25542),
        (None, 5567, 24475),
    ]
    assert rows[8]["perplexity"] == approx(206.9975992)
    assert "5,685 of 25,542 tokens have probability 0" in err


def test_characters_as_tokens(cli, write):
    path = write("t", "a a\n")
    _, out, _ = cli(
        "perplexity", path, path, "--model=mle", "--order=1", "--unit=char", "--min-count=1"
    )
    assert out.splitlines()[1].split()[-4:] == [f"{64 ** (1 / 4):.7g}", "4", "0", "0"]


def test_train_then_score_the_arpa_file(cli, write, tmp_path):
    path, arpa = write("t", SAM), tmp_path / "m.arpa"
    status, out, err = cli("train", path, "--order=2", "--min-count=1", "--arpa", arpa)
    assert (status, out) == (0, "") and "fallback" in err
    assert json.loads(cli("perplexity", arpa, path, "--json")[1])[0]["perplexity"] == approx(
        2.578309
    )


def test_generate_is_seeded_and_runs_as_a_module(cli, write):
    arguments = ["generate", str(write("t", "a b\na b\n")), "--model=bigram", "--seed=3"]
    module = subprocess.run([sys.executable, "-m", "gramarium", *arguments], capture_output=True)
    assert cli(*arguments)[1] == module.stdout.decode() == "1 <s> a b </s>\n" * 20


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("perplexity missing good", "Cannot read"),
        ("perplexity empty good", "empty is empty"),
        ("perplexity good latin", "latin is not UTF-8"),
        ("perplexity good good --order 3", "needs a --model"),
        ("perplexity good good --model katz --order 0", "from 1 to 10"),
        ("perplexity good good --model add-k --k abc", "takes numbers"),
        ("perplexity good good --model stupid-backoff", "no perplexity"),
        ("perplexity bad.arpa good", "bad.arpa: Line 2"),
        ("generate good --top-p 0", "Top-p"),
        ("sweep good good --min 5 --max 2", "range"),
        ("sweep good good --order 50", "shorter than the order"),
        ("train good --arpa good", "would overwrite"),
        ("train good --arpa no/such/folder", "Cannot write"),
        ("diagnose good good --model bigram --perplexity many", "not a number"),
    ],
)
def test_bad_input_gets_one_message_and_status_2(
    arguments, cause, cli, write, monkeypatch, tmp_path
):
    files = {"good": SAM, "empty": "\n", "latin": b"caf\xe9", "bad.arpa": "\\data\\\nx"}
    for name, content in files.items():
        write(name, content)
    monkeypatch.chdir(tmp_path)
    status, out, err = cli(*arguments.split())
    assert (status, out) == (2, "")
    assert cause in err and len(err.splitlines()) == 1


def test_an_arpa_file_is_known_by_its_content(cli, write, tmp_path):
    text, arpa = write("sam", SAM), tmp_path / "sam.lm"
    cli("train", text, "--order", 2, "--min-count", 1, "--arpa", arpa)
    [row] = json.loads(cli("perplexity", arpa, text, "--json")[1])
    assert row["perplexity"] == pytest.approx(2.578309, rel=1e-5)  # KenLM's


def test_a_setting_goes_to_the_models_that_take_it(cli, write):
    text = write("text", "a")
    options = "--model add-k --model mle --order 1 --min-count 1 --k 2 --json"
    rows = json.loads(cli("perplexity", text, text, *options.split())[1])
    # N = 2 and V = 3, so add-2 gives a and </s> each 3/8.
    assert [row["perplexity"] for row in rows] == pytest.approx([8 / 3, 2])
