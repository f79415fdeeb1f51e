"""The same jobs, done by KenLM and by NLTK."""

import re
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from nltk.lm import KneserNeyInterpolated
from nltk.lm.preprocessing import padded_everygram_pipeline

from peers import PROGRAMS


def kenlm_perplexity(train: str, test: str, order: int) -> float:
    with TemporaryDirectory() as scratch:
        arpa = Path(scratch, "model.arpa")
        lmplz: list[str | Path] = [
            PROGRAMS / "lmplz",
            "-o",
            str(order),
            "-S",
            "300M",
            "--arpa",
            arpa,
        ]
        subprocess.run(lmplz, input=train, capture_output=True, text=True, check=True)
        query: list[str | Path] = [PROGRAMS / "query", "-v", "summary", arpa]
        summary = subprocess.run(
            query, input=test, capture_output=True, text=True, check=True
        ).stdout
    return float(re.findall(r"including OOVs:\s(\S+)", summary)[0])


def fit_nltk(train: str, order: int) -> Any:
    model = KneserNeyInterpolated(order)
    model.fit(*padded_everygram_pipeline(order, [line.split() for line in train.splitlines()]))
    return model
