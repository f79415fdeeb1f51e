import random
from string import ascii_lowercase

import pytest

from benchmarks.transducers import accuracies
from gramarium.fst import (
    analyse,
    apply,
    apply_inverse,
    bundled_machine,
    check_words,
    sample_verbs,
    trace,
)

FORMS = ("ing", "past", "participle", "s")
PARADIGMS = """
visit visiting visited visited visits
quit quitting quit quit quits
prefer preferring preferred preferred prefers
stab stabbing stabbed stabbed stabs
panic panicking panicked panicked panics
travel traveling traveled traveled travels
annul annulling annulled annulled annuls
hurry hurrying hurried hurried hurries
obey obeying obeyed obeyed obeys
watch watching watched watched watches
stomach stomaching stomached stomached stomachs
echo echoing echoed echoed echoes
solo soloing soloed soloed solos
quiz quizzing quizzed quizzed quizzes
tie tying tied tied ties
dye dyeing dyed dyed dyes
be being was been is
have having had had has
undo undoing undid undone undoes
undergo undergoing underwent undergone undergoes
overrun overrunning overran overrun overruns
rebegin rebeginning rebegan rebegun rebegins
reset resetting reset reset resets
become becoming became become becomes
forget forgetting forgot forgotten forgets
misunderstand misunderstanding misunderstood misunderstood misunderstands
co-write co-writing co-wrote co-written co-writes
misbehave misbehaving misbehaved misbehaved misbehaves
delight delighting delighted delighted delights
welcome welcoming welcomed welcomed welcomes
describe describing described described describes
dogsit dogsitting dogsat dogsat dogsits
birdie birdieing birdied birdied birdies
psych psyching psyched psyched psychs
"""


def inflect(form, verb):
    return apply(bundled_machine(f"english-{form}"), verb).outputs


@pytest.mark.parametrize("paradigm", PARADIGMS.strip().splitlines())
def test_paradigm(paradigm):
    verb, *forms = paradigm.split()
    assert [inflect(form, verb) for form in FORMS] == [(each,) for each in forms]


@pytest.mark.parametrize("form", FORMS)
def test_every_word_has_exactly_one_path(form):
    assert analyse(bundled_machine(f"english-{form}")).ambiguity == "unambiguous"
    chance = random.Random(0)
    pieces = [*ascii_lowercase, "re", "over", "sing", "go", "ie"]
    for _ in range(2000):
        assert len(inflect(form, "".join(chance.choices(pieces, k=chance.randint(1, 4))))) == 1


@pytest.mark.parametrize("text", ["", "give up", "123", "re-"])
def test_what_is_no_verb_is_rejected(text):
    assert inflect("ing", text) == ()


def test_the_trace_names_the_rule_or_entry():
    past = bundled_machine("english-past")
    assert trace(past, "outsing").routes[0].rules == ("entry: sing → sang",)
    assert trace(past, "try").routes[0].rules == ("change -y to -ied",)


def test_backwards():
    assert set(apply_inverse(bundled_machine("english-past"), "found").outputs) == {"find"}


def test_the_sample_verbs_show_where_the_courses_rules_fall_short():
    english = check_words(bundled_machine("english-ing"), sample_verbs())
    course = check_words(bundled_machine("course-ing"), sample_verbs())
    assert english.correct == len(english.rows) == 60
    wrong = {row.result.outputs[0] for row in course.rows if not row.correct}
    assert {"visitting", "quiting", "prefering", "stabing", "panicing"} <= wrong


@pytest.mark.parametrize("form", FORMS)
def test_at_least_as_accurate_as_lemminflect(form, shared):
    _, ours, theirs = accuracies(shared / "verbs/english-sample.tsv", form, "held-out")
    assert ours >= theirs
