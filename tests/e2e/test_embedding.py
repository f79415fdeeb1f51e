import json
import re
from random import Random

import pytest
from driving import (
    ROOT,
    all_ready,
    button,
    downloaded,
    element,
    field,
    file,
    fragment,
    guide_snippet,
    ready,
    type_code,
    unfold,
)
from playwright.sync_api import expect

from gramarium.publish.files import export
from static_host import StaticHost

TEA = "we like tea\nwe like hot soup"  # "we like tea" has probability 1/2 under the bigram model.
SCORE = {"text": TEA, "model": "bigram", "sentence": "we like tea"}
FORMATS = ROOT / "tests/formats"


def shows(score, probability="0.5"):
    expect(score.locator(".figures dd").first).to_have_text(probability)


def copy_from(panel, label):
    expect(field(panel, label)).to_have_value(re.compile("."))
    return field(panel, label).input_value()


@pytest.mark.also_in_firefox
def test_a_share_link_carries_what_a_widget_took_from_others(embed):
    page = embed(element("model", id="m", text=TEA, model="bigram") + element("score", from_="m"))
    score = page.locator("gram-score")
    field(score, "Sentence").fill("we like hot soup")
    button(score, "Share").click()
    page.goto(copy_from(score, "Link"))
    shows(score)
    expect(field(score, "Sentence")).to_have_value("we like hot soup")


@pytest.mark.parametrize("form", ["Iframe", "Script tag"])
def test_embed_code_works_when_pasted(widget, embed, form):
    score = widget("score", **SCORE | {"text": TEA + '\n"<b>&amp;'})
    button(score, "Embed").click()
    shows(score.frame_locator("iframe.preview").locator("gram-score"), "0.3333")
    field(score, form).check()
    page = embed(copy_from(score, "Embed code"), script=False)
    shows(
        (page.frame_locator("iframe") if form == "Iframe" else page).locator("gram-score"), "0.3333"
    )


@pytest.mark.also_in_firefox
@pytest.mark.parametrize("sandbox", ["", 'sandbox="allow-scripts"'])
def test_the_guides_iframe_resizes_and_reports(embed, site, sandbox):
    iframe = guide_snippet("iframe", site).replace("FRAGMENT", fragment("score", **SCORE))
    canvas = """<script>addEventListener("message", ({ data }) => {
        if (data.subject == "lti.frameResize") lti = data.height
    })</script>"""
    page = embed(
        canvas + guide_snippet("listener") + iframe.replace("<iframe", f"<iframe {sandbox}"),
        script=False,
    )
    score, frame = page.frame_locator("iframe").locator("gram-score"), page.locator("iframe")
    shows(score)
    score.locator(".chip").first.click()
    expect(score.locator(".claim")).to_be_visible()
    page.wait_for_function("lti > 480 && document.querySelector('iframe').height == lti")
    field(score, "Sentence").fill("we like")
    expect(frame).to_have_attribute("data-result", re.compile('"probability":"0"'))
    expect(score.get_by_text("not saving your changes")).to_have_count(1 if sandbox else 0)


@pytest.mark.also_in_firefox
def test_the_guides_script_form_with_an_own_file_theme_and_events(embed, site, host):
    host.pages["/week1.txt"] = b"\xef\xbb\xbf" + TEA.replace("\n", "\r\n").encode(), {}
    page = embed(guide_snippet("theme and events") + guide_snippet("script", site), script=False)
    score = page.locator("gram-score")
    shows(score)
    expect(page.locator("#latest")).to_have_text("0.5")
    expect(field(page.locator("gram-model"), "Model")).to_be_disabled()
    expect(button(score, "Share")).to_have_count(0)
    expect(score.locator(".column > span").first).to_have_css(
        "background-color", "rgb(154, 52, 18)"
    )
    score.evaluate("score => score.setAttribute('sentence', 'tea')")
    expect(page.locator("#latest")).to_have_text("0")


def test_the_guides_content_policy_is_enough(embed, site):
    policy = " ".join(guide_snippet("policy", site).split()) + "; img-src 'self'"
    page = embed(
        "".join(map(element, ["score", "perplexity", "machine"])),
        {"Content-Security-Policy": policy},
    )
    all_ready(page)
    page.locator(".chip").first.click()
    for part in (".katex", "gramarium-chart svg", ".node", ".cm-content"):
        expect(page.locator(part).first).to_be_visible()
    button(page.locator("gram-score"), "Embed").click()
    ready(page.frame_locator("iframe.preview").locator("gram-score"))


@pytest.mark.parametrize("missing", [" 'wasm-unsafe-eval'", " data:"])
def test_too_strict_a_policy_gives_a_message_not_a_hang(embed, site, errors, missing):
    policy = " ".join(guide_snippet("policy", site).split()).replace(missing, "")
    page = embed(element("score"), {"Content-Security-Policy": policy})
    expect(page.locator(".problem")).to_contain_text("Python could not be loaded")
    errors.clear()


def test_styles_leak_neither_way_and_ten_widgets_share_one_runtime(embed, site):
    css = """* { color: red !important; font: 40px/3 cursive !important }
        * { letter-spacing: 9px; text-transform: uppercase } button, div { display: none }"""
    second_script = f'<script type="module" src="{site.url}gramarium/gramarium.js?again"></script>'
    page = embed(
        f'<style>{css}</style><p class="chip">host</p>{second_script}'
        + element("score", **SCORE) * 10
    )
    all_ready(page)
    chip = page.locator("gram-score .chip").first
    expect(chip).to_be_visible()
    look = {
        "color": "rgb(28, 30, 43)",
        "font-size": "16.5px",
        "letter-spacing": "normal",
        "text-transform": "none",
    }
    for name, value in look.items():
        expect(page.locator(".heading").first).to_have_css(name, value)
    expect(page.locator("p.chip")).to_have_css("display", "block")
    assert len(page.workers) == 1
    assert sum(path.endswith(".wasm") for path, _ in site.sent) == 1


def test_an_exported_folder_serves_a_registered_corpus_by_name(browsers, tmp_path):
    export(tmp_path, {"week1": TEA})
    with StaticHost(tmp_path, "/a/b/") as server, browsers("chromium").new_page() as page:
        state = fragment("score", corpus="week1", model="bigram", **{"held-out": "0"})
        page.goto(f"{server.url}widget.html#{state}")
        shows(page.locator("gram-score"))
        page.goto(server.url)
        expect(field(page.locator("gram-text"), "Text")).to_contain_text("week1")
        assert (
            len(set(page.locator("[state]").evaluate_all("all => all.map(w => w.localName)"))) == 18
        )


def test_bad_links_get_clear_messages(page, site):
    good = fragment("score", **SCORE)
    links = {
        good[:-12]: "damaged",
        "hello": "damaged",
        good[:20] + good[20:].swapcase(): "damaged",
        fragment("score", version=2): "newer version",
        fragment("hologram"): "newer version",
        fragment("score", text="a" * 3_000_000): "too large",
        "v1." + "A" * 40_000: "too large",
        fragment("score", src=f"{site.url}probe"): "newer version",
        fragment("score", presentation={"src": f"{site.url}probe"}): "damaged",
    }
    for link, message in links.items():
        page.goto("about:blank")
        page.goto(f"{site.url}gramarium/widget.html#{link}")
        expect(page.get_by_role("alert")).to_contain_text(message)
    page.goto(f"{site.url}gramarium/widget.html#{fragment('score', corpus='../probe')}")
    expect(page.locator(".problem")).to_contain_text("cannot name a corpus")
    assert not any("probe" in path for path, _ in site.sent)


def test_state_too_large_for_a_link_goes_through_a_file(widget, page, site):
    random = Random(0)
    noise = " ".join(f"{random.random():.9f}" for _ in range(20_000))
    score = widget("score", **SCORE | {"text": f"{TEA}\n{noise}"})
    button(score, "Share").click()
    expect(score.locator(".note")).to_contain_text("too much for a link")
    saved = file(*downloaded(button(score, "Save as a file")))
    page.goto(f"{site.url}gramarium/widget.html")
    page.get_by_label("Open a saved widget file").set_input_files(saved)
    shows(page.locator("gram-score"), "0.3333")


@pytest.mark.also_in_firefox
def test_work_survives_a_reload_and_the_visitor_decides_after_an_edit(widget):
    field(widget("score", **SCORE), "Sentence").fill("we like hot soup")
    for attributes, choice, sentence in [
        ({}, None, "we like hot soup"),
        ({"sentence": "tea"}, "Keep my work", "we like hot soup"),
        ({"sentence": "tea"}, None, "we like hot soup"),
        ({"sentence": "soup"}, "Reset to the new example", "soup"),
    ]:
        score = widget("score", **SCORE | attributes)
        expect(score.locator(".choice")).to_have_count(1 if choice else 0)
        if choice:
            button(score, choice).click()
        expect(field(score, "Sentence")).to_have_value(sentence)
    button(score, "Undo reset").click()
    expect(field(score, "Sentence")).to_have_value("we like hot soup")


def test_an_updated_iframe_of_the_same_name_offers_to_keep_work(page, site):
    score = page.locator("gram-score")
    page.goto(f"{site.url}gramarium/widget.html#{fragment('score', name='week1', **SCORE)}")
    field(score, "Sentence").fill("mine")
    ready(score)
    page.goto(f"{site.url}gramarium/widget.html#{fragment('score', name='week1', text='new')}")
    expect(button(score, "Keep my work")).to_be_visible()
    expect(field(score, "Sentence")).to_have_value("mine")


def test_version_1_links_open(page, site):
    for name, sample in json.loads((FORMATS / "links-v1.json").read_text()).items():
        page.goto(f"{site.url}gramarium/widget.html#{sample['fragment']}")
        expect(page.locator(f"gram-{name}")).to_contain_text(sample["shows"])
        ready(page.locator(f"gram-{name}"))


def test_a_version_1_state_file_opens(widget):
    score = widget("score")
    button(score, "Share").click()
    field(score, "Open a saved file").set_input_files(file("x.json", "{}"))
    expect(score.locator(".problem")).to_contain_text("damaged")
    field(score, "Open a saved file").set_input_files(FORMATS / "state-v1.json")
    shows(score)
    unfold(score, "Custom text")
    expect(field(score, "Training text")).to_have_value(TEA)


def test_version_1_saved_work_opens(widget):
    widget("score", id="week1", **SCORE).page.evaluate(
        """({ key, value }) => new Promise((done) => {
            indexedDB.open("gramarium").onsuccess = ({ target }) => {
                const store = target.result.transaction("work", "readwrite").objectStore("work");
                store.put(value, key).onsuccess = done;
            };
        })""",
        json.loads((FORMATS / "saved-work-v1.json").read_text()),
    )
    score = widget("score", id="week1", **SCORE)
    expect(field(score, "Sentence")).to_have_value("we like hot soup")
    expect(score.locator(".choice")).to_have_count(0)


def test_an_embed_leaves_out_answers_and_text_that_is_set_aside(widget):
    check = widget("check-number", text="private draft", test="private test")
    unfold(check, "Change")
    field(check, "Text").select_option("tiny")
    field(check, "Your perplexity").fill("3.17")
    button(check, "Embed").click()
    field(check, "Script tag").check()
    assert not re.search("private|3.17", copy_from(check, "Embed code"))
    field(check, "Include my answers").check()
    expect(field(check, "Embed code")).to_have_value(re.compile('answer="3.17"'))


def test_opening_a_file_can_be_undone_and_never_changes_the_exercise(widget):
    code = widget("code", part="bigram", code="starter")
    name, saved = downloaded(button(code, "Download my work"))
    type_code(code, "mine")
    button(code, "Share").click()
    field(code, "Open a saved file").set_input_files(
        file(name, saved.replace(b"bigram", b"unigram"))
    )
    expect(code.locator(".problem")).to_contain_text("another exercise")
    field(code, "Open a saved file").set_input_files(file(name, saved))
    expect(code.locator(".cm-content")).to_have_text("starter")
    button(code, "Undo opening").click()
    expect(code.locator(".cm-content")).to_have_text("mine")
    assert name == "gramarium-code-bigram.json"


def test_two_tabs_follow_each_others_work(widget):
    first = widget("score", **SCORE)
    second = first.page.context.new_page()
    second.goto(first.page.url)
    ready(second.locator("gram-score"))
    field(first, "Sentence").fill("we like hot soup")
    expect(field(second.locator("gram-score"), "Sentence")).to_have_value("we like hot soup")
    button(second, "Reset").click()
    expect(field(first, "Sentence")).to_have_value("we like tea")


def test_own_text_survives_opening_a_file_and_looking_at_a_corpus(widget):
    text = widget("text")
    field(text, "Training text").fill("My Draft")
    field(text, "Training text: open a file").set_input_files(file("other.txt", "other"))
    button(text, "Undo opening").click()
    unfold(text, "How the text is read")
    field(text, "Lower-case").check()
    for corpus in ("tiny", "own"):
        field(text, "Text").select_option(corpus)
    expect(text.locator(".preview-tokens .word")).to_have_text(["<s>", "my", "draft", "</s>"])


def test_an_instructor_words_an_exercise_in_the_embed_panel(widget):
    build = widget("build", code="start s\nfinal s\ns -> s a")
    button(build, "Embed").click()
    unfold(build, "Your own question")
    wording = {
        "Question": "Turn a into b.",
        "Hints, one per line": "One arc.\n\nUse a colon.",
        "Target: a machine’s name or its text": "start s\nfinal s\ns -> s a : b",
    }
    for label, text in wording.items():
        field(build, label).fill(text)
    build.page.keyboard.press("Tab")
    preview = build.frame_locator("iframe.preview").locator("gram-build")
    expect(preview.locator(".verdict")).to_contain_text("the target gives “b”")
    expect(preview.locator(".prompt")).to_have_text("Turn a into b.")
    expect(button(preview, "Hint 1 of 2")).to_be_visible()


@pytest.mark.also_in_firefox
def test_an_instructors_wording_outlives_the_panel_and_the_page(widget):
    build = widget("build", prompt="As published.")
    button(build, "Embed").click()
    unfold(build, "Your own question")
    field(build, "Question").fill("Turn a into b.")
    button(build, "Embed").click()
    expect(field(build, "Question")).to_have_count(0)
    button(build, "Embed").click()
    expect(field(build, "Question")).to_have_value("Turn a into b.")

    build = widget("build", prompt="As published.")
    expect(build.locator(".prompt")).to_have_text("As published.")
    button(build, "Embed").click()
    preview = build.frame_locator("iframe.preview").locator("gram-build")
    expect(preview.locator(".prompt")).to_have_text("Turn a into b.")
    button(build, "Restore the original").click()
    expect(preview.locator(".prompt")).to_have_text("As published.")


def test_a_locked_workbench_keeps_its_machine(widget):
    machine = widget("machine", machine="plural")
    button(machine, "Embed").click()
    field(machine, "Lock the machine").check()
    preview = machine.frame_locator("iframe.preview").locator("gram-machine")
    expect(preview.get_by_role("combobox", name="Machine")).to_be_disabled()
