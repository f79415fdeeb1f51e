"""The parts of both assignments that can be written in the browser."""

from dataclasses import dataclass
from pathlib import Path

from gramarium.errors import InputError

# CS447 promises that no verb is shorter, so a machine may do as it likes with shorter words.
SHORTEST_VERB = 3


@dataclass(frozen=True)
class Part:
    title: str
    defines: str
    brief: str
    starter: str


def _starter(name: str) -> str:
    return (Path(__file__).parent / f"starters/{name}.txt").read_text("utf-8")


def _model_part(title: str, defines: str, estimate: str) -> Part:
    brief = (
        f"{estimate} The corpus already has its markers and UNK. <s> is never counted, scored or "
        "generated; </s> is. A probability of 0 makes the perplexity float('inf')."
    )
    return Part(title, defines, brief, _starter("language-model").replace("CLASS", defines))


PARTS = {
    "mle": Part(
        "MLEProbDist",
        "MLEProbDist",
        "Give each event its share of the total count.",
        _starter("mle"),
    ),
    "add-gamma": Part(
        "AddGammaProbDist",
        "AddGammaProbDist",
        "Add gamma to the count of every bin, seen or not, and normalise.",
        _starter("add-gamma"),
    ),
    "ngram-tuples": Part(
        "make_ngram_tuples",
        "make_ngram_tuples",
        "List every n-gram in order as (context, event), repeats included. The context is a tuple "
        "of n − 1 words, or None when n is 1.",
        _starter("ngram-tuples"),
    ),
    "ngram-model": Part(
        "NGramModel",
        "NGramModel",
        "Without full_data, use relative frequencies. With it, use add-gamma, where a context's "
        "bins are its distinct followers in full_data.",
        _starter("ngram-model"),
    ),
    "sweep": Part(
        "sweep_smoothing",
        "sweep_smoothing",
        "For gamma = 1/x, sum P log₂(P/Q) over the distinct test n-grams. P is an unsmoothed model "
        "of the test words and Q a smoothed model of the training words.",
        _starter("sweep"),
    ),
    "unigram": _model_part("Unigram", "UnigramModel", "P(w) is c(w) / N."),
    "laplace-unigram": _model_part(
        "Add-one unigram", "SmoothedUnigramModel", "P(w) is (c(w) + 1) / (N + S), for S types."
    ),
    "bigram": _model_part("Bigram", "BigramModel", "P(w | v) is c(v w) / c(v)."),
    "bigram-ad": _model_part(
        "Absolute discounting",
        "SmoothedBigramModelAD",
        "Take D = n₁ / (n₁ + 2 n₂) from each seen bigram, and share it by the add-one unigram.",
    ),
    "bigram-kn": _model_part(
        "Kneser-Ney",
        "SmoothedBigramModelKN",
        "Take D = n₁ / (n₁ + 2 n₂) from each seen bigram, and share it by continuation counts.",
    ),
    "fst": Part(
        "buildFST",
        "buildFST",
        "Return a transducer with at most 30 states and one path per word. It is compared with the "
        "target on every lower-case word of three letters or more.",
        _starter("fst"),
    ),
}


def part_named(name: str) -> Part:
    if name not in PARTS:
        raise InputError(f"There is no part called “{name}”. The parts are: {', '.join(PARTS)}.")
    return PARTS[name]
