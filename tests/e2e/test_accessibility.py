import pytest
from driving import PAGES, ROOT, all_ready, button, field
from playwright.sync_api import expect

AXE = ROOT / "site/node_modules/axe-core/axe.min.js"
RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
PARTS_DRAWN = (
    "gram-math:not(:has(.katex)), gramarium-chart:visible:not(:has(svg)), "
    "gramarium-editor:not(:has(.cm-editor))"
)


def violations(page):
    expect(page.locator(PARTS_DRAWN)).to_have_count(0)
    page.evaluate(AXE.read_text())
    found = page.evaluate("tags => axe.run({ runOnly: tags, iframes: false })", RULES)["violations"]
    return [
        (each["id"], node["target"], node["failureSummary"])
        for each in found
        for node in each["nodes"]
    ]


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("path", [*PAGES, "gramarium/", "gramarium/widget.html"])
def test_no_page_breaks_wcag_or_overflows_a_phone(page, site, path, scheme):
    page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    page.goto(site.url + path)
    all_ready(page)
    assert violations(page) == []
    page.set_viewport_size({"width": 375, "height": 700})
    page.wait_for_function("document.documentElement.scrollWidth <= 375", timeout=5000)


@pytest.mark.parametrize(("scheme", "width"), [("light", 375), ("dark", 1280)])
def test_opened_panels_and_verdicts_keep_to_wcag(page, site, scheme, width):
    page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    page.set_viewport_size({"width": width, "height": 900})
    page.goto(f"{site.url}playground/")
    all_ready(page)
    page.locator("[state] details").evaluate_all(
        "all => all.forEach((each) => { each.open = true })"
    )
    page.locator("gram-score .chip").first.click()
    button(page.locator("gram-model"), "Embed").click()
    button(page.locator("gram-by-hand"), "Show a step").click()
    button(page.locator("gram-guess"), "The sentence ends").click()
    button(page.locator("gram-code"), "Run").click()
    all_ready(page)
    expect(page.locator(".inspector .claim")).to_be_visible()
    expect(page.locator("gram-score .frame")).to_have_css(
        "background-color", {"light": "rgb(255, 255, 255)", "dark": "rgb(27, 29, 38)"}[scheme]
    )
    page.evaluate("scrollTo(0, 0)")
    assert violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_the_keyboard_alone_scores_and_explains(page, site):
    page.goto(f"{site.url}lessons/counting/")
    score = page.locator("gram-score")
    field(score, "Sentence").focus()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("the cat sat")
    expect(score.locator(".frame > [role=status]")).to_have_text("The sentence has probability 0.")
    # The theme would take n, p and s as shortcuts.
    for key in ("Tab", "ArrowRight", "n", "s", "Enter"):
        page.keyboard.press(key)
    expect(score.locator(".claim")).to_contain_text("P(cat | the)")
    for key in ("Tab", "Escape"):
        page.keyboard.press(key)
    expect(score.locator(".chip").nth(1)).to_be_focused()
    expect(score.locator(".inspector")).to_have_count(0)
    assert page.url.endswith("counting/")


def test_right_to_left_text_runs_from_the_right(widget):
    chips = widget("score", text="שלום עולם יפה").locator(".chip")
    lefts = [chip.bounding_box()["x"] for chip in chips.all()]
    assert len(lefts) == 4 and lefts == sorted(lefts, reverse=True)


def test_cjk_text_is_read_by_characters(widget):
    score = widget("score", text="我爱𠮷猫", unit="char", model="bigram")
    expect(score.locator(".chip .word")).to_have_text(["我", "爱", "𠮷", "猫", "</s>"])
