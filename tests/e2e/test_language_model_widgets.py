import csv
import io
import re
import zipfile

import pytest
from driving import all_ready, button, downloaded, element, field, file, ready, unfold
from playwright.sync_api import expect

import gramarium
from gramarium import corpora
from samples import SAM


@pytest.mark.also_in_firefox
def test_the_main_job_in_the_playground(page, site):
    page.goto(f"{site.url}playground/")
    text, model, score = (page.locator(f"gram-{name}") for name in ("text", "model", "score"))
    ready(text, score)
    field(text, "Training text").fill(SAM)
    field(text, "Test text").fill("I am Sam")
    field(model, "Model").select_option("bigram")
    expect(text.get_by_role("row", name="training")).to_have_text(re.compile(r"3\s*14\s*10\s*0%"))
    # 2/3 * 2/3 * 1/2 * 1/2, in four tokens.
    expect(score.locator(".figures")).to_contain_text("0.1111")
    expect(page.locator("gram-perplexity").get_by_role("row").nth(3)).to_contain_text("1.73")
    expect(page.locator("gram-generate .sentence")).to_have_count(5)
    field(page.locator("gram-verbs"), "Verb").fill(" Prefer ")
    expect(page.locator("gram-verbs .outcome-line")).to_contain_text("preferring")
    ready(page.locator("gram-sweep"))


@pytest.mark.also_in_firefox
def test_the_reviews_perplexities_are_read_off_the_page(embed, site):
    page = embed(element("text", id="t") + element("perplexity", from_="t"))
    table = page.locator("gram-perplexity")
    ready(table)
    assert not any("reviews" in path for path, _ in site.sent)
    field(page.locator("gram-text"), "Text").select_option("reviews")
    numbers = [
        "628.67",
        "612.26",
        "631.56",
        "615.36",
        "∞",
        "∞",
        "215.92",
        "226.43",
        "207.00",
        "217.24",
    ]
    expect(table.locator("td button")).to_have_text(numbers, timeout=90_000)
    expect(table).to_contain_text("5,685 of 25,542 tokens get 0")
    table.locator("td button").nth(8).click()
    expect(table).to_contain_text("206.9975992")
    table.locator("td button").nth(4).click()
    table.locator(".panel button").first.click()
    expect(table.locator(".inspector")).to_contain_text("never occurs in training")


def test_the_perplexity_table_downloads_with_names_kept_as_text(widget):
    table = widget("perplexity", text="a b", test_files='[{"name": "=1+1", "text": "a b"}]')
    name, content = downloaded(button(table, "Download CSV"))
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    assert (name, rows[0]["file"], float(rows[0]["perplexity"])) == (
        "perplexity.csv",
        "'=1+1",
        pytest.approx(3),
    )
    _, svg = downloaded(button(table, "Download SVG"))
    assert svg.startswith(b"<svg") and b"3.00" in svg and b"var(--" not in svg


def test_a_token_opens_its_formula_and_its_training_lines(widget):
    score = widget("score", text=SAM, model="bigram-ad", discounts="0.5", sentence="I am")
    score.locator(".chip").nth(1).click()
    expect(score.locator("annotation", has_text=r"\frac{2 - 0.5}{3}")).to_have_count(1)
    button(score, "count 2").first.click()
    expect(score.locator(".lines li")).to_have_text(
        [re.compile("sentence 1"), re.compile("sentence 2")]
    )


def test_a_zero_names_its_ngram_and_the_threshold_cures_it(widget):
    score = widget("score", text=SAM, model="bigram-kn", sentence="I zebra")
    expect(score.locator(".note")).to_contain_text("I zebra")
    score.locator(".chip").nth(1).click()
    button(score, "Use a threshold of 2").click()
    expect(score.locator(".setup summary").first).to_contain_text("threshold 2")
    expect(score.locator(".zero")).to_have_count(0)


def test_the_browser_generates_what_cpython_does(widget):
    for shaping in {}, {"temperature": 0.7, "top_p": 0.9}:
        generate = widget("generate", model="katz", order=3, seed=7, count=20, **shaping)
        model = gramarium.train(corpora.load("tiny-train"), "katz", 3)
        expected = [" ".join(each.tokens) for each in model.generate(20, seed=7, **shaping)]
        expect(generate.locator(".sentence")).to_have_text(expected)


def test_generation_marks_copies_and_dead_ends_and_saves_the_course_files(widget):
    generate = widget("generate", text="a b c d e", model="cis530", count=1)
    expect(generate.locator(".sentence mark")).to_have_text("a b c d e")
    expect(generate.locator(".tag")).to_have_text("dead end")
    generate.locator(".sentences .link").click()
    generate.locator(".chip").first.click()
    expect(generate.locator(".claim")).to_contain_text("P(b | a) = 1")
    unfold(generate, "CS447 output files")
    button(generate, "Make the five files").click()
    archive = zipfile.ZipFile(io.BytesIO(downloaded(button(generate, "Download all five"))[1]))
    stems = ["unigram", "smooth_unigram", "bigram", "smooth_bigram_ad", "smooth_bigram_kn"]
    assert archive.namelist() == [f"{stem}_output.txt" for stem in stems]
    assert archive.read("bigram_output.txt") == b"1 <s> a b c d e </s>\n" * 20


def test_the_smoothed_stream_model_says_what_it_cannot_do(embed):
    followers = element("generate", from_="m") + element("perplexity", from_="m")
    page = embed(element("model", id="m") + followers)
    field(page.locator("gram-model"), "Model").select_option("cis530-add-gamma")
    expect(page.locator("gram-generate .problem")).to_contain_text("cannot generate")
    expect(page.locator("gram-perplexity")).to_contain_text("Not comparable")
    field(page.locator("gram-model"), "Gamma").fill("-1")
    expect(page.locator("gram-model .problem")).to_contain_text("Gamma must be a number above 0")


def test_tuning_and_an_arpa_round_trip(embed):
    page = embed(element("model", id="m") + element("score", from_="m"))
    model, figures = page.locator("gram-model"), page.locator("gram-score .figures")
    button(model, "Tune").click()
    expect(model).to_contain_text("tuned on the last 1 of the 12 training sentences")
    all_ready(page)
    before = figures.text_content()
    unfold(model, "another toolkit")
    _, arpa = downloaded(button(model, "Download ARPA file"))
    field(model, "Model").select_option("arpa")
    field(model, "Open an ARPA file").set_input_files(file("m.arpa", arpa.replace(b"-99", b"oops")))
    expect(model.locator(".problem")).to_contain_text("Line 6")
    field(model, "Open another ARPA file").set_input_files(file("m.arpa", arpa))
    expect(model).to_contain_text("read from the file")
    expect(figures).to_have_text(before)


def test_the_sweep_marks_its_minimum_in_both_ranges(widget):
    sweep = widget("sweep", text="a a a b", test="a b", ngram=1, max=2)
    unfold(sweep, "As a table")
    # P is 1/2 each; with gamma = 1, Q is 4/6 and 2/6.
    expect(sweep.get_by_role("row").nth(1)).to_contain_text(re.compile(r"minimum\s+0\.084963"))
    field(sweep, "Logarithmic").check()
    expect(sweep.locator("svg").first).to_contain_text("minimum at 100")
    field(sweep, "Lowest γ").fill("500")
    expect(sweep.locator(".problem")).to_contain_text("lowest gamma below the highest")


def test_next_words_extend_the_sentence_beside_a_second_model(widget):
    following = widget("next", text=SAM, model="bigram", versus="laplace-unigram")
    first = following.locator(".bars").first
    expect(first.locator(".link")).to_have_text(["0.667", "0.333"])
    button(first, "I").click()
    expect(field(following, "The sentence so far")).to_have_value("I")
    expect(first.locator(".choice")).to_have_text(["am", "do"])
    following.locator(".bars").nth(1).locator(".link").first.click()
    expect(following.locator(".claim")).to_contain_text("0.137931")  # (3 + 1) / (17 + 12)


def test_the_count_table_shows_what_smoothing_took(widget):
    counts = widget("counts", text=SAM, model="add-k", k=1, words="I am")
    cell = counts.locator("tbody tr").nth(1).locator("button").nth(1)
    cell.click()
    expect(counts.locator(".claim")).to_contain_text("I am occurs 2 times")
    field(counts, "Adjusted counts").check()
    expect(cell).to_have_text(re.compile(r"0\.6\s+−1\.4"))  # 3 * (2 + 1) / (3 + 12)


def test_each_curve_is_drawn_and_downloads(widget):
    curves = widget("curves", model="add-k")
    tabs = {
        "Training size": "training tokens",
        "Parameter": "k",
        "Rank and frequency": "rank",
        "Order": "order",
    }
    for tab, axis in tabs.items():
        curves.get_by_role("radio", name=tab).check()
        ready(curves)
        expect(curves.locator("svg text", has_text=re.compile(f"^{axis}$"))).to_have_count(1)
        assert (
            downloaded(button(curves, "Download CSV"))[1].decode("utf-8-sig").startswith(f"{axis},")
        )


def test_the_classifier_on_languages_and_on_custom_texts(widget):
    classify = widget("classify", sentence="où est la gare")
    expect(classify.locator(".verdict strong")).to_have_text("French")
    expect(classify.locator(".accuracy")).to_contain_text("%")
    classify.locator(".chip").nth(3).click()
    classify.get_by_role("button", name="Spanish").click()
    expect(classify.locator(".claim")).to_contain_text("P(e |")
    field(classify, "Custom texts").check()
    field(classify, "Text 1, a sentence per line").fill("red green")
    field(classify, "Text 2, a sentence per line").fill("la gare")
    expect(classify.locator(".verdict strong")).to_have_text("second")
