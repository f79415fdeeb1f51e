import json
import re

import pytest
from driving import (
    button,
    downloaded,
    element,
    field,
    fragment,
    guide_snippet,
    ready,
    type_code,
    unfold,
)
from playwright.sync_api import expect

RECORD = """<script>results = [];
addEventListener("gram-result", (event) => results.push(event.detail.result.correct))</script>"""
MLE = """from nltk import FreqDist
class MLEProbDist:
  def __init__(self, d): self.d = d
  def prob(self, e): return self.d[e] / """


def run(code, source):
    type_code(code, source)
    button(code, "Run").click()
    expect(code).to_have_attribute("state", "ready", timeout=60_000)


@pytest.mark.also_in_firefox
def test_check_my_number_from_the_authors_guide(embed):
    page = embed(RECORD + guide_snippet("exercise", page="exercises"))
    check = page.locator("gram-check-number")
    ready(check)
    # 1/2 * 1/4 * 1/4 over three tokens; without </s> it would be 8 ** (1/2).
    field(check, "Your perplexity").fill("2.828427")
    page.keyboard.press("Enter")
    expect(check.locator(".verdict.wrong")).to_contain_text("</s> was not scored")
    button(check, "Hint 1 of 2").click()
    expect(check.locator(".note")).to_have_text("The end marker counts.")
    field(check, "Your perplexity").fill("3.1748")
    expect(check.locator(".verdict")).to_have_count(0)
    button(check, "Check").click()
    expect(check.locator(".verdict.right")).to_contain_text("That is right")
    assert page.evaluate("results") == [None, False, True]


def test_working_by_hand(widget):
    hand = widget("by-hand", text="a a a", model="laplace-unigram", question="row")
    # N = 4 and V = 3, so </s> has 2/7 and a has 4/7.
    field(hand, "P(</s>)").fill("2/7")
    field(hand, "P(a)").fill("0.75")
    button(hand, "Check").click()
    expect(hand.locator(".verdict.wrong")).to_contain_text("before smoothing")
    for shown in (1, 2):
        button(hand, "Show a step").click()
        expect(hand.locator(".steps > li")).to_have_count(shown)
    field(hand, "P(a)").fill("0.57")
    button(hand, "Check").click()
    expect(hand.locator(".verdict.right")).to_be_visible()
    work = json.loads(downloaded(button(hand, "Download my work"))[1])
    assert json.loads(work["settings"]["answers"]) == ["2/7", "0.57"]


def test_guessing_against_the_model(widget):
    guess = widget("guess", text="a b c", test="a b d", model="bigram")
    for said, outcome in ("x", "wrong"), (" D ", "right"):
        field(guess, "Your guess").fill(said)
        button(guess, "Guess").click()
        expect(guess.locator(f".verdict.{outcome}")).to_be_visible()
    button(guess, "The sentence ends").click()
    expect(guess.locator(".figures dd")).to_have_text(["2", "1", "3 of 3"])
    expect(guess).to_contain_text("You win.")


def test_building_the_machine(page, site):
    page.goto(f"{site.url}lessons/transducers/")
    build = page.locator("gram-build")
    type_code(build, "start s\nfinal s\ns -> s a : b\ns -> s b")
    expect(build.locator(".verdict.wrong")).to_contain_text("On “b” the machine gives “b”")
    unfold(build, "Step through")
    expect(field(build, "Live paths").last).to_contain_text("accepted")
    type_code(build, "start s\nfinal s\ns -> s b : a\ns -> s a : b")
    expect(build.locator(".verdict.right")).to_contain_text(re.compile("prove", re.IGNORECASE))


@pytest.mark.also_in_firefox
def test_writing_the_code(embed):
    page = embed(RECORD + element("code", part="mle"))
    code = page.locator("gram-code")
    run(code, MLE + "len(self.d)")
    expect(code.locator(".verdict.wrong")).to_contain_text("number of distinct events")
    run(code, MLE + "self.d.N()")
    expect(code.locator(".verdict.right")).to_contain_text("agrees with ours")
    assert page.evaluate("results") == [None, False, True]


def test_a_language_model_and_a_transducer_are_checked_in_the_sandbox(widget):
    code = widget("code", part="bigram-kn")
    run(code, "from gramarium.courses.cs447 import SmoothedBigramModelAD as SmoothedBigramModelKN")
    expect(code.locator(".verdict.wrong")).to_contain_text("backed off to the add-one unigram")
    run(code, "from gramarium.courses.cs447 import SmoothedBigramModelKN")
    expect(code.locator(".verdict.right")).to_be_visible()
    code = widget("code", id="other", part="fst")
    button(code, "Run").click()
    expect(code.locator(".verdict.wrong")).to_contain_text("but the target gives")


def test_runaway_code_is_stopped_and_everything_else_survives(embed, errors):
    page = embed(element("code") + element("score", text="a", model="unigram"))
    code, score = page.locator("gram-code"), page.locator("gram-score")
    runaways = {
        "x = 1\nwhile True: pass": "Line 2.*endless loop",
        "def f(): f()\nf()": "recursion went too deep",
        "import functools\n@functools.cache\ndef f(n): return f(n + 1)\nf(0)": "recursion",
        "x = []\nwhile True: x.append(' ' * 10**7 + str(len(x)))": "out of memory",
        "while True: print('x' * 99)": "printed more than",
        "sum(range(10**12))": "ran for 20 seconds",
    }
    for source, message in runaways.items():
        run(code, source)
        expect(code.locator(".verdict, .problem")).to_contain_text(re.compile(message, re.DOTALL))
        assert code.evaluate("code => code.settings.code") == source
    errors.clear()  # Pyodide logs the recursion that kills it.
    button(code, "Run").click()
    button(code, "Stop").click()
    expect(code.locator(".problem")).to_contain_text("Stopped.")
    expect(code.locator("iframe")).to_have_count(0)
    field(score, "Sentence").fill("a a")
    expect(score.locator(".figures")).to_contain_text("0.125")


@pytest.mark.also_in_firefox
def test_the_sandbox_reaches_neither_the_network_nor_the_page(widget, host, site, errors):
    code = widget("code")
    code.page.evaluate("document.cookie = 'secret=1'; localStorage.secret = 1")
    host.pages["/probe.js"] = b"", {"Access-Control-Allow-Origin": "*"}
    attempts = {
        "xhr": f"r = XHR.new(); r.open('GET', '{host.origin}/probe.js', False); r.send()",
        "site": f"r = XHR.new(); r.open('GET', '{site.url}probe', False); r.send()",
        "storage": "js.indexedDB.open('gramarium')",
        "page": "js.document.cookie",
        "local": "js.localStorage.secret",
    }
    tries = "".join(
        f"try: {attempt}; print('{name} reached')\nexcept Exception: print('{name} refused')\n"
        for name, attempt in attempts.items()
    )
    later = f"js.fetch('{host.origin}/probe.js').catch(lambda error: None)\n"
    run(code, f"import js\nXHR = js.XMLHttpRequest\nprint('origin', js.origin)\n{later}{tries}")
    printed = field(code, "Printed").text_content().split("\n")
    assert printed[:-1] == ["origin null", *(f"{name} refused" for name in attempts)]
    assert not any("probe" in path for path, _ in host.sent + site.sent)
    errors.clear()  # The browser reports each refusal.


def test_opening_a_link_runs_no_code(page, site):
    page.goto(f"{site.url}gramarium/widget.html#{fragment('code', code='print(6 * 7)')}")
    code = page.locator("gram-code")
    expect(code.locator(".cm-content")).to_have_text("print(6 * 7)")
    ready(code)
    assert not any("sandbox" in path for path, _ in site.sent)
    button(code, "Run").click()
    expect(field(code, "Printed")).to_have_text("42")


@pytest.mark.parametrize(
    ("html", "cause"),
    [
        (element("build", target="start a\na => b"), "target machine has a fault. Line 2"),
        (element("by-hand", modle="bigram"), "no attribute “modle”"),
        (element("by-hand", hide="setpu"), "no “setpu” to hide"),
        (element("guess", hints="not a list"), "must be a list"),
        (element("check-number", from_="nobody"), "must be the id of another widget"),
        (element("by-hand", corpus="week9"), "no corpus called “week9”"),
    ],
)
def test_an_authors_mistake_is_addressed_to_the_author(embed, html, cause):
    problem = embed(html).locator(".problem")
    expect(problem).to_contain_text("For the page’s author")
    expect(problem).to_contain_text(cause)
