"""The two assignments on the reviews, beside NLTK in CPython."""

import json

from benchmarks.lab import Row, labs, medians, seconds
from benchmarks.rivals import fit_nltk
from gramarium import corpora
from gramarium.lm.catalogue import COURSE_KINDS


def run() -> list[Row]:
    train = corpora.load("reviews-train")
    tests = [
        {"name": each, "text": corpora.load(f"reviews-{each}-test")} for each in ("pos", "neg")
    ]
    text = {"text": "TRAIN", "test_files": "TESTS", "min_count": 2}
    rounds = []
    with labs({"TRAIN": train, "TESTS": json.dumps(tests)}) as fresh:
        for _ in range(3):
            lab = fresh()
            table = lab.ask("perplexity", **text)
            generating = [lab.ask("generate", **text, model=k.name, count=20) for k in COURSE_KINDS]
            figures = {"table": table.seconds, "heap": table.heap_mb}
            figures["generate"] = max(each.seconds for each in generating)
            figures["one"] = fresh().ask("sweep", **text, max=1).seconds
            figures["hundred"] = fresh().ask("sweep", **text, max=100).seconds
            rounds.append(figures | {"nltk": seconds(lambda: fit_nltk(train, 2))})
    found = medians(rounds)
    return [
        ("Five models on two test sets: seconds", found["table"], ""),
        ("NLTK fitting one Kneser-Ney bigram model: seconds", found["nltk"], ""),
        ("The table's time over NLTK's", found["table"] / found["nltk"], "at most 0.5"),
        ("The table's heap: MB", found["heap"], "at most 200"),
        (
            "20 sentences, slowest model, over the table",
            found["generate"] / found["table"],
            "at most 0.1",
        ),
        ("A sweep of 100 gammas over a sweep of one", found["hundred"] / found["one"], "at most 2"),
    ]
