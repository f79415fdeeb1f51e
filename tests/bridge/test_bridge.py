import json
from math import inf

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gramarium import bridge, corpora
from gramarium.bridge import workspace
from gramarium.bridge.model_views import MODEL_CHOICES
from gramarium.bridge.operations import WIDGETS, find_operation
from gramarium.bridge.wire import default_attributes, from_attributes
from gramarium.fst.examples import TITLES

MODEL_NAMES = [choice.name for choice in MODEL_CHOICES]


def ask(operation, **attributes):
    given = {name.replace("_", "-"): value for name, value in attributes.items()}
    reply = bridge.handle(json.dumps({"operation": operation, "settings": given}))
    return json.loads(reply, parse_constant=lambda name: pytest.fail(f"{name} is not JSON"))


@pytest.mark.parametrize("name", WIDGETS)
def test_every_widget_opens_with_a_result_and_its_defaults_read_back(name):
    kind = find_operation(name).settings
    assert from_attributes(kind, default_attributes(kind)) == kind()
    assert ask(name)["result"]


@pytest.mark.parametrize(
    "name", [n for n in WIDGETS if "model" in default_attributes(find_operation(n).settings)]
)
def test_every_model_gives_a_result_or_a_reason_in_every_widget(name):
    task = {
        "labels": '[{"name": "x", "text": "a b"}, {"name": "y", "text": "c"}]',
        "sentence": "a c z",
    }
    for model in MODEL_NAMES:
        for unit in ("word", "char"):
            reply = ask(
                name,
                model=model,
                unit=unit,
                answer="3",
                answers='["1"]',
                steps="9",
                guesses='["a"]',
                **task,
            )
            assert reply.get("result") or reply["failure"]["kind"] == "input"


ODD = [
    "",
    " ",
    "0",
    "-1",
    "1",
    "3",
    "0.5",
    "1e400",
    "nan",
    "99999999999",
    "abc",
    "<s>",
    "</s>",
    "<s> </s>",
    "a",
    "a b\nb",
    "[]",
    '["a"]',
    "\ud800",
    "true",
]


@pytest.mark.parametrize("name", [name for name in WIDGETS if name != "classify"])
@settings(max_examples=120)
@given(st.data())
def test_odd_settings_never_crash(name, data):
    names = st.sampled_from(list(default_attributes(find_operation(name).settings)))
    attributes = data.draw(st.dictionaries(names, st.sampled_from(ODD), min_size=1, max_size=2))
    reply = ask(name, **{"model": data.draw(st.sampled_from(MODEL_NAMES))} | attributes)
    assert "result" in reply or reply["failure"]["message"]


def test_infinity_crosses_as_valid_json():
    rows = ask("perplexity", text="a b", test="b a")["result"]["rows"]
    assert rows[2]["cells"][0]["result"]["perplexity"] == inf


def test_a_fallback_is_noted_wherever_the_model_is_used():
    assert "fallback" in ask("score", text="a b", model="modified-kneser-ney")["notes"][0]


def test_a_file_that_is_not_there_yet_is_asked_for(monkeypatch, tmp_path):
    workspace.clear()
    monkeypatch.setattr(corpora, "DATA", tmp_path)
    assert ask("text", corpus="alice")["failure"] == {
        "kind": "needs",
        "message": "alice.txt.gz",
        "line": None,
    }


def test_typed_text_is_all_trained_on_unless_a_share_is_held_out():
    def sentences(**attributes):
        return [
            part["sentences"]
            for part in ask("text", text="a\nb\nc\nd", **attributes)["result"]["parts"]
        ]

    assert (sentences(), sentences(held_out="0.25")) == ([4], [3, 1])


def test_the_stream_models_full_data_is_the_training_and_test_text():
    # After a come b (in training) and c (in the test text), so B = 2.
    reply = ask("score", text="a b", test="a c", model="cis530-add-gamma", sentence="a c")
    assert reply["result"]["tokens"][0]["probability"] == pytest.approx(1 / 3)


def test_the_sweeps_minima_on_the_reviews():
    result = ask("sweep", corpus="reviews", range="log", lowest="0.5", highest="32", steps="7")[
        "result"
    ]
    assert [
        result["points"][result[least]]["gamma"] for least in ("least_divergence", "least_weighted")
    ] == [8, 2]


def test_the_cache_forgets_the_oldest_to_stay_within_its_weight():
    cache, made = workspace.Cache(entries=9, weight=100), []
    for key in "abacab":
        cache.get(key, lambda key=key: made.append(key), weight=50)
    assert made == list("abcb")


def test_the_shared_worker_cannot_run_code(tmp_path):
    marker = tmp_path / "ran"
    assert ask("code", code=f"open({str(marker)!r}, 'w')")["result"]["correct"] is None
    assert "failure" in ask("run-code") and not marker.exists()


@pytest.mark.parametrize("name", ["guess", "by-hand"])
def test_answers_are_dropped_when_the_text_changes_the_question(name):
    work = {"round": ask(name)["result"]["round"], "guesses": '["x"]', "answers": '["99"]'}
    assert ask(name, **work)["result"]["correct"] is False
    assert ask(name, text="a b", test="a b", **work)["result"]["correct"] is None


def test_characters_that_cannot_fit_are_refused_unread(monkeypatch):
    monkeypatch.delattr(workspace, "read")
    assert "would fit" in ask("model", text="a" * 20_000_000, unit="char")["failure"]["message"]


def test_a_test_text_is_set_aside_with_the_training_text_that_it_belongs_to():
    assert ask("perplexity", corpus="tiny", text="a", test="a")["result"]["tests"] == ["test"]
    assert ask("perplexity", corpus="tiny", test="a")["result"]["tests"] == [
        "your test text",
        "test",
    ]


def test_a_number_for_the_other_test_set_is_said_to_be_so():
    # P(a) = 1/2 and P(b) = P(</s>) = 1/4, so "b" has perplexity 4.
    tests = json.dumps([{"name": "first", "text": "a"}, {"name": "second", "text": "b"}])
    given = {"text": "a a b", "model": "unigram", "min-count": "1", "test-files": tests}
    result = ask("check-number", answer="4.0000", **given)["result"]
    assert result["correct"] is False and "it is for the test set “second”" in result["verdict"]


@pytest.mark.parametrize("name", TITLES)
def test_each_example_machine_opens_on_a_word_that_it_accepts(name):
    assert ask("machine", machine=name)["result"]["result"]["outputs"]
