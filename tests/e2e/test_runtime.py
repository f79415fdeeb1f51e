"""Start-up, failure, stopping and bad input."""

import re
from threading import Event

import pytest
from driving import PAGES, WWW, all_ready, button, field, file, ready, unfold
from playwright.sync_api import expect


def assert_same(built, live, where):
    """Equal, but for the last bits of logarithms, which differ between maths libraries."""
    if isinstance(built, dict):
        assert built.keys() == live.keys(), where
        built, live = list(built.values()), list(live.values())
    if isinstance(built, list):
        for pair in zip(built, live, strict=True):
            assert_same(*pair, where)
    else:
        assert live == (pytest.approx(built, rel=1e-11) if isinstance(built, float) else built), (
            where
        )


@pytest.mark.parametrize(
    "path", [p for p in PAGES if not p.startswith(("reference", "teach", "changelog", "notices"))]
)
def test_opening_results_equal_the_live_ones(page, site, path):
    page.goto(site.url + path)
    all_ready(page)
    widgets = page.locator("[state]")
    built = widgets.evaluate_all("all => all.map((w) => JSON.parse(w.dataset.opening).reply)")
    assert built and built == widgets.evaluate_all("all => all.map((w) => w.query.success)")
    widgets.evaluate_all("all => all.forEach((w) => { w.query.clear(); w.refresh() })")
    all_ready(page)
    assert_same(built, widgets.evaluate_all("all => all.map((w) => w.query.success)"), path)


def test_results_show_before_the_runtime_and_typing_meanwhile_is_answered(page, site):
    arrived = Event()
    site.fault = lambda path: path.endswith(".wasm") and arrived.wait(60) and None
    page.goto(f"{site.url}lessons/counting/")
    all_ready(page)
    score = page.locator("gram-score")
    expect(score.locator(".chip")).not_to_have_count(0)
    field(score, "Sentence").fill("the cat")
    expect(score.locator(".working")).to_contain_text("Starting Python")
    arrived.set()
    expect(score.locator(".chip .word")).to_have_text(["the", "cat", "</s>"])


def test_a_page_with_no_widget_downloads_no_runtime(page, site):
    page.goto(f"{site.url}reference/models/")
    expect(page.locator(".katex")).to_be_visible()
    page.wait_for_load_state("networkidle")
    page.goto(f"{site.url}gramarium/widget.html", wait_until="networkidle")
    assert not any(re.search("pyodide|worker-|stdlib", path) for path, _ in site.sent)


def test_every_asset_is_named_by_its_content():
    names = [path.name for path in (WWW / "gramarium/assets").iterdir()]
    assert names and all(re.search(r"-\w{8,10}\.\w+$", name) for name in names)


@pytest.mark.parametrize(
    ("part", "fault"),
    [
        (".wasm", "block"),
        (".wasm", "cut"),
        ("stdlib", "cut"),
        ("worker-", "block"),
        (".whl", "block"),
        ("alice", "cut"),
    ],
)
def test_a_failed_download_gives_a_message_and_a_retry(page, site, errors, part, fault):
    site.fault = lambda path: fault if part in path else None
    page.goto(site.url)
    following = page.locator("gram-next")
    field(following, "The sentence so far").fill("the mock")
    expect(following.locator(".problem")).to_contain_text(
        re.compile("could not be loaded|download failed")
    )
    site.fault = lambda path: None
    button(following, "Try again").click()
    expect(following.locator(".choice").first).to_have_text("turtle")
    errors.clear()


def test_a_crashed_worker_gives_a_message_and_a_retry(page, site):
    page.goto(site.url)
    following = page.locator("gram-next")
    field(following, "The sentence so far").fill("the")
    ready(following)
    [worker] = [each for each in page.workers if "worker-" in each.url]
    worker.evaluate("() => { self.onmessage = () => { throw new Error('boom') } }")
    field(following, "The sentence so far").fill("the mock")
    expect(following.locator(".problem")).to_contain_text("stopped unexpectedly")
    button(following, "Try again").click()
    expect(following.locator(".choice").first).to_have_text("turtle")


def test_long_work_shows_progress_and_can_be_stopped(widget):
    model = widget("model", order=6, tune="true")
    unfold(model, "Change")
    field(model, "Text").select_option("reviews")
    expect(model.locator(".working")).to_contain_text("Fitting parameters", timeout=90_000)
    button(model, "Stop").click()
    expect(model.locator(".problem")).to_contain_text("Stopped.")
    field(model, "Text").select_option("tiny")
    ready(model)


def test_bad_text_names_its_cause_and_loses_nothing(widget, tmp_path):
    model = widget("model", order=5, text="a b c d")
    unfold(model, "Change")
    for typed, cause in (" ", "is empty"), ("a", "shorter than the order"):
        field(model, "Training text").fill(typed)
        expect(model.locator(".problem")).to_contain_text(cause)
    with (tmp_path / "big.txt").open("wb") as big:
        big.truncate(50_000_001)
    files = [
        (file("f.txt", b"caf\xe9"), "not UTF-8"),
        (tmp_path / "big.txt", "limit of 50 MB"),
        (file("g.txt", "a".encode("utf-16-le")), "g.txt is not UTF-8"),
    ]
    for bad, cause in files:
        field(model, "Training text: open a file").set_input_files(bad)
        expect(model.locator(".problem").first).to_contain_text(cause)
        expect(field(model, "Training text")).to_have_value("a")


def test_dropped_course_files_give_the_courses_numbers(widget, reviews):
    table = widget("perplexity")
    unfold(table, "Change")
    field(table, "Training text: open a file").set_input_files(file("train.txt", reviews[0]))
    field(table, "Test text: open a file").set_input_files(
        [file("pos.txt", reviews[1]), file("neg.txt", reviews[2])]
    )
    field(table, "Unknown-word threshold").fill("2")
    expect(table.locator("td button").last).to_have_text("217.24", timeout=90_000)
    table.page.reload()
    expect(table.locator("td button").last).to_have_text("217.24", timeout=90_000)


def test_markup_stays_text(widget):
    markup = r"<img/src=x/onerror=alert(1)> \frac{$}"
    score = widget("score", text=markup, sentence=markup, heading="<i>x</i>")
    score.locator(".chip").nth(1).click()
    expect(score.locator(".claim")).to_contain_text(r"P(\frac{$} | <img/src=x/onerror=alert(1)>)")
    expect(score.locator("img, i, .katex-error")).to_have_count(0)


def test_an_opening_diagram_needs_no_graphviz_until_it_changes(page, site):
    page.goto(f"{site.url}lessons/transducers/")
    verbs = page.locator("gram-verbs").first
    expect(verbs.locator(".node")).not_to_have_count(0)
    assert not any("layout-" in path for path, _ in site.sent)
    field(verbs, "Past").check()
    expect(verbs.locator(".node", has_text="done")).to_have_count(1)
    expect(verbs.locator(".edge", has_text="ed")).not_to_have_count(0)


def test_the_elements_take_over_the_worker_that_the_page_started(page, site):
    page.goto(site.url)
    following = page.locator("gram-next")
    field(following, "The sentence so far").fill("the mock")
    expect(following.locator(".choice").first).to_have_text("turtle")
    assert sum("worker-" in each.url for each in page.workers) == 1
