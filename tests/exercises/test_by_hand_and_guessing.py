import pytest
from pytest import approx

import gramarium
from gramarium import InputError
from gramarium.exercises import by_hand, guessing
from gramarium.exercises.by_hand import Question
from samples import COURSE_MODELS, SAM, SMOOTHERS


@pytest.mark.parametrize(
    ("kind", "typed", "correct", "remark"),
    [
        ("probability", "2/3", True, ""),
        ("probability", "0.67", True, ""),
        ("probability", "0.7", False, "two significant digits"),
        ("probability", "1", False, "count of the word"),
        ("probability", "2/17", False, "all tokens"),
        ("probability", "0.25", False, "Too low"),
        ("probability", "two", False, "not a number"),
        ("probability", " ", None, ""),
        ("count", "2", True, ""),
        ("count", "3", False, "counts the context"),
    ],
)
def test_marking_am_after_i(kind, typed, correct, remark):
    model = gramarium.train(SAM, "bigram")._core
    context, word = model.vocabulary.encode(["I", "am"])
    mark = by_hand.mark(model, Question(kind, context, word), word, typed)
    assert mark.correct is correct and remark in mark.remark


@pytest.mark.parametrize("name", [*COURSE_MODELS, *SMOOTHERS])
def test_the_last_hint_gives_an_answer_that_is_marked_right(name):
    model = gramarium.train(SAM, name)._core
    for seed in range(1, 10):
        question = by_hand.ask(model, None, seed)
        assert question == by_hand.ask(model, None, seed)
        for word in question.words:
            last = by_hand.hints(model, question, word)[-1]
            answer = (
                f"{last.equations[-1].formula.value:.5g}" if last.equations else last.text[13:-1]
            )
            assert by_hand.mark(model, question, word, answer).correct


def test_a_long_text_is_refused():
    with pytest.raises(InputError, match="too many to count"):
        by_hand.ask(gramarium.train("a " * 500)._core, None, 1)


def test_the_model_never_guesses_the_unknown_word():
    model = gramarium.train("a x\na y\na z\na b\na b", "bigram", min_count=2)._core
    turn = guessing.play(model, ["<s>", "a"], "q", " Q")
    assert (turn.model_guess, turn.you_right, turn.model_right) == ("b", True, False)
    assert turn.probability == approx(3 / 5)
