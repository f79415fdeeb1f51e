import re

import pytest
from driving import button, downloaded, field, file, ready, type_code, unfold
from playwright.sync_api import expect

SWAP = "start s\nfinal s\ns -> s a : b\ns -> s b : a\n"


@pytest.mark.also_in_firefox
def test_verbs_show_the_path_and_where_the_course_differs(widget):
    verbs = widget("verbs")
    expect(verbs.locator(".outcome-line")).to_contain_text("visiting")
    expect(verbs.locator(".note mark")).to_have_text("visitting")
    field(verbs, "Course’s -ing").check()
    field(verbs, "Verb").fill("HOP")
    expect(verbs.locator(".outcome-line")).to_contain_text("hopping")
    expect(verbs.locator(".edge.route", has_text="[nprt]:**")).to_have_count(1)
    expect(verbs.locator(".edge", has_text="consonant")).not_to_have_count(0)


def test_a_dropped_list_of_verbs_is_marked(widget):
    verbs = widget("verbs")
    unfold(verbs, "A list of verbs")
    dropped = verbs.page.evaluate_handle(
        """(text) => {
            const data = new DataTransfer();
            data.items.add(new File([text], "v.txt"));
            return data;
        }""",
        " Die ==> dying\r\n\r\nsee ==> seing\r\nwalk\r\n",
    )
    verbs.locator(".area").dispatch_event("drop", {"dataTransfer": dropped})
    expect(verbs.locator("summary")).to_contain_text("1 of 2 correct")
    _, saved = downloaded(button(verbs, "Download the outputs"))
    assert saved == b"die ==> dying\nsee ==> seeing\nwalk ==> walking\n"


def test_editing_redraws_retests_and_marks_errors_at_their_line(widget):
    machine = widget("machine", code=SWAP, words="ab ==> ba\nc ==> c")
    expect(machine.locator("summary", has_text="Test words")).to_contain_text("1 of 2 correct")
    type_code(machine, SWAP + "s -> s vowel")
    expect(machine.locator(".problem")).to_contain_text(re.compile("Line 5.*vowel"))
    expect(machine.locator(".cm-lintRange-error")).to_have_text("s -> s vowel")
    type_code(machine, SWAP + "s -> s c\ns -> <b>x</b> d")
    expect(machine.locator("summary", has_text="Test words")).to_contain_text("2 of 2 correct")
    expect(machine.locator(".node", has_text="<b>x</b>")).to_have_count(1)
    unfold(machine, "Analysis")
    expect(machine.get_by_role("row", name="Dead states")).to_contain_text("<b>x</b>")
    assert b"&lt;b&gt;x" in downloaded(button(machine, "Download SVG"))[1]
    button(machine, "Zoom in").click()
    expect(machine.locator("gramarium-diagram .canvas")).to_have_attribute(
        "style", re.compile(r"scale\(1\.3")
    )


def test_stepping_through_a_rejected_word(widget):
    machine = widget("machine", code=SWAP, word="abz")
    paths = field(machine, "Live paths").last
    expect(machine.locator(".outcome-line")).to_contain_text("FAIL")
    expect(paths).to_contain_text(re.compile("ba.*Expected.*found “z”", re.DOTALL))
    button(machine, "Back").click()
    expect(paths.locator("td").first).to_have_text("b")
    expect(machine.locator(".node.live")).to_have_text("s")
    button(machine, "Forward").click()
    expect(machine.locator(".node.died")).to_have_text("s")


def test_ambiguity_has_a_witness_and_shows_where_paths_part(widget):
    machine = widget("machine", code=SWAP + "s -> s b : c", word="a")
    unfold(machine, "Analysis")
    button(machine.get_by_role("row", name="two accepting paths"), "b").click()
    expect(machine.locator(".outcome-line")).to_contain_text("a, c")
    expect(machine.locator(".note")).to_contain_text("accepting paths part at s")


def test_running_backwards_through_a_word_list(widget):
    machine = widget("machine", machine="course-ing", word="dying")
    field(machine, "Run backwards").check()
    expect(machine.locator(".outcome-line strong")).to_have_text("dy, die, dye")
    field(machine, "Keep only these words (optional)").fill("Die\ndye\ndog")
    expect(machine.locator(".outcome-line strong")).to_have_text("die, dye")


def test_long_words_and_endless_outputs_get_bounded_answers(widget):
    machine = widget("machine", machine="english-past", word="ab" * 4999 + "ke")
    expect(machine.locator(".outcome-line strong")).to_contain_text("abked")
    expect(machine).to_contain_text("Only the part around")
    field(machine, "Letters read").fill("7")
    expect(machine).to_contain_text("7 letters read")
    looping = widget("machine", id="other", code=SWAP + "s -> s _ : x", word="a")
    expect(looping.locator(".outcome-line")).to_contain_text("endless outputs")


def test_att_export_imports_again(widget):
    machine = widget("machine", code=SWAP, word="ab")
    unfold(machine, "Import and export")
    button(machine, "Export").click()
    files = [file(*downloaded(button(machine, f"machine.{kind}"))) for kind in ("att", "syms")]
    field(machine, "Import a machine").set_input_files(file("w.att", "0\t0\ta\tb\t0.5\n0\n"))
    expect(machine.locator(".problem")).to_contain_text("weight")
    type_code(machine, "start s\nfinal s")
    field(machine, "Import a machine").set_input_files(files)
    expect(machine.locator(".cm-content")).to_contain_text("a : b")
    field(machine, "Word").fill("abb")
    expect(machine.locator(".outcome-line strong")).to_have_text("baa")


def test_rules_load_pyfoma_only_when_needed_and_can_be_reordered(widget, site):
    widget("verbs")
    assert not any("pyfoma" in path for path, _ in site.sent)
    rules = widget("rules", rules="first: a -> b\nsecond: b -> c", word="ab", words="")
    steps = field(rules, "The word after each rule").last.locator("td:nth-child(2)")
    expect(steps).to_have_text(["ab", "bb", "cc"])
    button(rules, "Move “second” up").click()
    expect(steps).to_have_text(["ab", "ac", "bc"])
    ready(rules)
    unfold(rules, "as one machine")
    expect(rules.locator(".edge.route", has_text="a:b")).to_have_count(1)
    type_code(rules, "a -> b / $nasal _")
    expect(rules.locator(".problem")).to_contain_text(re.compile("Line 1.*nasal"))


def test_looking_at_an_example_does_not_cost_the_custom_machine(widget):
    machine = widget("machine")
    type_code(machine, SWAP)
    field(machine, "Machine").select_option("plural")
    expect(machine.locator(".cm-content")).to_contain_text("plurals")
    type_code(machine, " ")
    field(machine, "Machine").select_option("own")
    expect(machine.locator(".cm-content")).to_contain_text("s -> s a : b")
