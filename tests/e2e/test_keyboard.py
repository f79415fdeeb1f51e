"""Each widget's main job, done with nothing but keys."""

import pytest
from driving import ready
from playwright.sync_api import expect

from gramarium.bridge.operations import WIDGETS

MOST_TABS = 40
FOCUSED_NAME = """(widget) => {
    const focused = widget.shadowRoot.activeElement;
    const named = focused?.labels?.[0] ?? focused;
    return (focused?.ariaLabel ?? named?.textContent ?? "").trim();
}"""
TEXT = {"text": "a b\na c", "test": "a b", "min_count": 1}
BIGRAM = TEXT | {"model": "bigram"}
SWAP = "start s\nfinal s\ns -> s a : b\ns -> s b : a"
MLE = """class MLEProbDist:
  def __init__(self, d): self.d = d
  def prob(self, e): return self.d[e] / self.d.N()"""

# A step tabs to the control whose name starts so, then presses keys, or types what is in a list.
JOBS = {
    "text": (TEXT, [("Training text", "Tab", ["a b c d"])], "training 1 4 4"),
    "model": (BIGRAM, [("Model", "ArrowDown")], "Takes D from every seen pair"),
    "score": (BIGRAM, [("Sentence", ["a c"]), ("a", "ArrowRight", "Enter")], "P(c | a) = 0.5"),
    "next": (BIGRAM, [("a", "Enter")], "The likeliest next word is b, at 0.5"),
    "counts": (BIGRAM, [("Counts", "ArrowRight"), ("1", "Enter")], "P(a | <s>) = 1"),
    "generate": (BIGRAM, [("Start with", ["a c"]), ("0.5", "Space"), ("a", "Enter")], "| <s>) = 1"),
    "perplexity": (TEXT, [("3.78", "Enter")], "3.7797631"),  # (2/6 * 1/6 * 2/6) ** (-1/3)
    "sweep": (TEXT, [("Last x", ["20"]), ("As a table", "Enter")], "0.05263"),
    "curves": (TEXT, [("Order", "ArrowLeft"), ("As a table", "Enter")], "Count 1 a 2"),
    "classify": ({}, [("Text to classify", ["all human beings"])], "English ahead of"),
    "verbs": ({}, [("Verb", ["sing"]), ("-ing", "ArrowRight")], "sang"),
    "machine": (
        {},
        [("Machine text", [SWAP]), ("Word", ["ab"]), ("Back", "Enter")],
        "1 letter read",
    ),
    "rules": (
        {"rules": "one: a -> b\ntwo: b -> c", "word": "ab"},
        [("Move “two” up", "Enter")],
        "two ac",
    ),
    "check-number": (BIGRAM, [("Your perplexity", ["1.259921"], "Enter")], "That is right"),
    "by-hand": (
        {"text": "a a a", "model": "laplace-unigram", "question": "row"},
        [("P(", ["2/7"], "Tab", ["4/7"], "Enter")],
        "✓ Right.",
    ),
    "guess": (BIGRAM, [("Your guess", ["b"], "Enter")], "You 1"),
    "build": ({"target": SWAP}, [("Your machine", [SWAP])], "Your machine is right"),
    "code": ({}, [("Your code", [MLE], "Escape"), ("Run", "Enter")], "agrees with ours"),
}


def tab_to(widget, name):
    for _ in range(MOST_TABS):
        widget.page.keyboard.press("Tab")
        if widget.evaluate(FOCUSED_NAME).startswith(name):
            return
    pytest.fail(f"The Tab key never reached “{name}”")


@pytest.mark.parametrize("name", WIDGETS)
def test_the_keyboard_alone_does_the_job(widget, name):
    attributes, steps, outcome = JOBS[name]
    opened = widget(name, **attributes)
    keyboard = opened.page.keyboard
    expect(opened.locator("gramarium-editor:not(:has(.cm-editor))")).to_have_count(0)
    for control, *keys in steps:
        tab_to(opened, control)
        for key in keys:
            if isinstance(key, list):
                keyboard.press("ControlOrMeta+a")
                keyboard.insert_text(*key)
            else:
                keyboard.press(key)
        ready(opened)
    expect(opened.locator(".frame")).to_contain_text(outcome, use_inner_text=True)
