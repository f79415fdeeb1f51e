import sys
from pathlib import Path

import nltk
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gramarium import fst
from gramarium.exercises.code import nltk_stand_in, runner
from gramarium.exercises.code.parts import PARTS

# Both assignments, written as a student would and with none of our code.
SOLUTIONS = (Path(__file__).parent / "solutions.txt").read_text()


def run(part, source, text="", **options):
    return runner.run(part, source, text, fst.bundled_machine("course-ing"), **options)


@pytest.mark.parametrize("part", PARTS)
def test_a_right_solution_passes_and_the_starter_does_not(part):
    report = run(part, SOLUTIONS, "the cat sat\nthe cat ran\nthe dog")
    assert report.correct, report
    starter = run(part, PARTS[part].starter)
    assert not starter.correct
    assert part == "fst" or starter.mismatch.causes == ["This part is not written yet."]


@pytest.mark.parametrize(
    ("part", "right", "wrong", "cause"),
    [
        ("mle", "self.counts.freq(event)", "self.counts[event]", "That is the count"),
        ("mle", "return self.counts.freq(event)", "pass", "Nothing was returned"),
        ("add-gamma", "self.gamma * self.bins", "self.bins", "not gamma times B"),
        ("ngram-tuples", " or None", "", "context is None"),
        ("ngram-tuples", "len(samples))]", "len(samples) - 1)]", "last n-gram is missing"),
        ("ngram-model", "self.full[context].B()", "self.full[context].N()", "count tokens"),
        ("ngram-model", "len(words) < n", "len(words) <= n", "too long"),
        ("ngram-model", ", list(after.values())", "", "in proportion"),
        ("sweep", "math.log2", "math.log", "use base 2"),
        ("sweep", "max_smooth + 1", "max_smooth", "include max_smooth"),
        ("unigram", "in sentence[1:]", "in sentence", "<s> was counted"),
        ("unigram", "len(s) - 1", "len(s)", "counted in N"),
        ("laplace-unigram", "+ len(self.words)", "+ len(self.words) + 1", "vocabulary size"),
        ("bigram", "[self.p(sentence[-1], w) for", "[self.words[w] for", "was drawn"),
        ("bigram-kn", "pair[1] == w", "pair[0] == w", "words after a word"),
    ],
)
def test_a_slip_gets_its_likely_cause(part, right, wrong, cause):
    assert right in SOLUTIONS
    report = run(part, SOLUTIONS.replace(right, wrong))
    assert not report.correct and cause in " ".join(report.mismatch.causes)


def test_the_failing_input_is_the_smallest():
    wrong = SOLUTIONS.replace(
        "self.counts.freq(event)", "self.counts.freq(event) * (self.counts[event] < 3)"
    )
    assert run("mle", wrong).mismatch.input.split("\n")[0].count("'") == 6


def test_the_instructors_text_is_among_the_inputs():
    wrong = SOLUTIONS.replace("self.counts.freq(event)", "self.counts.freq(event.lower())")
    assert run("mle", wrong).correct
    assert "FreqDist(['Tea'])" in run("mle", wrong, "we like Tea").mismatch.input


def test_a_wrong_transducer_gets_a_shortest_word():
    report = run("fst", SOLUTIONS.replace('("e", "pt")', '("e", "p")'))
    assert not report.correct and report.trace.result.word[1:] == "et"


def test_tracebacks_hold_only_the_students_lines():
    mismatch = run(
        "fst", "from fst import FST\ndef buildFST():\n    FST('a').addSelfTransition('a', 'x', 'b')"
    ).mismatch
    assert mismatch.line == 3 and mismatch.error.startswith("Line 3, in buildFST")
    assert ".py" not in mismatch.error
    assert run("mle", "x = 1\ndef f(:").mismatch.line == 2
    assert sys.modules["nltk"] is nltk


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("while True:\n    try: pass\n    except Exception: pass", "endless loop"),
        ("def f(): f()\nf()", "recursion"),
        ("while True: print('x' * 1000)", "printed more"),
        ("raise SystemExit", "SystemExit"),
    ],
)
def test_runaways_are_stopped(source, message):
    report = run("mle", source, seconds=0.5)
    assert message in report.mismatch.error and len(report.output) < 5000


@given(st.lists(st.tuples(st.sampled_from("xy"), st.sampled_from("abc")), min_size=1))
def test_the_stand_in_agrees_with_nltk(pairs):
    def facts(module):
        table = module.ConditionalFreqDist(pairs)
        table["z"]["a"] += 2
        dists = [table[condition] for condition in (*table.conditions(), "unseen")]
        return (
            table.N(),
            table.conditions(),
            [
                (
                    d.N(),
                    d.B(),
                    d.freq("a"),
                    d["q"],
                    list(d),
                    d.hapaxes(),
                    d.most_common(2),
                    (d and d.max()) or None,
                )
                for d in dists
            ],
        )

    assert facts(nltk_stand_in) == facts(nltk)


def test_a_class_on_the_handouts_skeleton_finds_its_parent_and_must_do_its_own_work():
    source = """class UnigramModel(LanguageModel):
    def __init__(self, corpus):
        self.dist = UnigramDist(corpus)
    def getSentenceProbability(self, sen):
        return __import__("math").prod(self.dist.prob(word) for word in sen if word != start)
"""
    assert "getCorpusPerplexity" in run("unigram", source).mismatch.error
