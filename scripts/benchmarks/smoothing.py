"""Text to perplexity with modified Kneser-Ney, beside native KenLM and NLTK; and at scale."""

import json
from collections import Counter
from functools import partial
from math import isclose
from random import Random
from time import perf_counter

from benchmarks.lab import ROUNDS, Lab, Row, Timing, labs, medians, seconds
from benchmarks.rivals import fit_nltk, kenlm_perplexity
from gramarium import corpora
from gramarium.lm.catalogue import GENERAL_KINDS
from peers import build_kenlm

MODEL = "modified-kneser-ney"
NLTK_SAMPLE = 100


def _job(lab: Lab, order: int, text: str = "TRAIN") -> Timing:
    return lab.ask("perplexity", text=text, test="TEST", models=MODEL, order=order)


def _ten_times(text: str) -> str:
    """Ten copies, each with its words shuffled among others of like frequency, and its own rare
    words: the text keeps its shape, but its n-grams are new."""
    counts = Counter(text.split())
    ranked, random, copies = [word for word, _ in counts.most_common()], Random(0), [text]
    for copy in range(9):
        renamed = {}
        for start in range(0, len(ranked), 20):
            band = ranked[start : start + 20]
            for word, other in zip(band, random.sample(band, len(band)), strict=True):
                renamed[word] = f"{other}{copy}" if counts[word] == 1 else other
        lines = (" ".join([renamed[word] for word in line.split()]) for line in text.splitlines())
        copies.append("\n".join(lines))
    return "\n".join(copies)


def _after_training(lab: Lab) -> dict[str, float]:
    model = {"text": "TRAIN", "test": "TEST", "model": MODEL, "order": 3}
    training = lab.ask("model", **model).seconds
    sentence = "the film is one of the best that i have seen in a very long time ."
    asked = {
        "next word": lab.ask("next", **model, context="one of the"),
        "explanation": lab.ask("explain", **model, gram=json.dumps(["in", "a", "film"])),
        "scoring": lab.ask("score", **model, sentence=sentence),
    }
    others = [lab.ask("model", **model | {"model": kind.name}).seconds for kind in GENERAL_KINDS]
    shares = {name: each.seconds / training for name, each in asked.items()}
    return shares | {"another smoother, slowest": max(others) / training}


def _nltk_seconds(train: str, test: str) -> float:
    """Fitting in full; scoring timed on a sample of the tokens, and scaled up."""
    start = perf_counter()
    model = fit_nltk(train, 3)
    fitting = perf_counter() - start
    padded = [["<s>", "<s>", *line.split(), "</s>"] for line in test.splitlines()]
    grams = [each[at - 2 : at + 1] for each in padded for at in range(2, len(each))]
    sample = Random(0).sample(grams, NLTK_SAMPLE)
    scoring = seconds(lambda: [model.score(gram[-1], gram[:-1]) for gram in sample])
    return fitting + scoring * len(grams) / NLTK_SAMPLE


def _switching(lab: Lab) -> list[Row]:
    """Every text is new to the cache: the threshold differs each time."""
    heaps = [
        lab.ask("perplexity", corpus=("reviews", "persuasion")[n % 2], min_count=n + 1).heap_mb
        for n in range(50)
    ]
    return [
        ("Heap after 10 changes of corpus: MB", heaps[9], ""),
        ("Heap after 50 changes of corpus: MB", heaps[-1], "no more"),
    ]


def run() -> list[Row]:
    build_kenlm()
    train, test = corpora.load("reviews-train"), corpora.load("reviews-pos-test")
    rows: list[Row] = []
    with labs({"TRAIN": train, "TEST": test, "LARGE": _ten_times(train)}) as fresh:
        for order, target in (5, 2.0), (3, 2.5):
            rounds, theirs = [], kenlm_perplexity(train, test, order)
            for _ in range(ROUNDS):
                job = _job(fresh(), order)
                ours = job.result["rows"][0]["cells"][0]["result"]["perplexity"]
                if not isclose(ours, theirs, rel_tol=1e-5):
                    raise RuntimeError(f"We give {ours}, but KenLM gives {theirs}.")
                kenlm = seconds(partial(kenlm_perplexity, train, test, order))
                rounds.append({"ours": job.seconds, "heap": job.heap_mb, "kenlm": kenlm})
            found = medians(rounds)
            large = medians([vars(_job(fresh(), order, "LARGE")) | {"result": 0} for _ in range(3)])
            rows += [
                (f"Order {order}: seconds in Chromium", found["ours"], ""),
                (f"Order {order}: native KenLM's seconds", found["kenlm"], ""),
                (
                    f"Order {order}: our time over KenLM's",
                    found["ours"] / found["kenlm"],
                    f"at most {target}",
                ),
                (f"Order {order}: heap, MB", found["heap"], "at most 300"),
                (
                    f"Order {order}, ten times the text: time grows by",
                    large["seconds"] / found["ours"],
                    "at most 12",
                ),
                (
                    f"Order {order}, ten times the text: heap grows by",
                    large["heap_mb"] / found["heap"],
                    "at most 12",
                ),
            ]
        rows.append(
            (
                "Order 3: NLTK's time over ours",
                _nltk_seconds(train, test) / found["ours"],
                "at least 500",
            )
        )
        for name, share in medians([_after_training(fresh()) for _ in range(3)]).items():
            limit = "" if "smoother" in name else "at most 0.05"
            rows.append((f"Over the training time: {name}", share, limit))
        return rows + _switching(fresh())
